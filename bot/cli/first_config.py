"""The config that carries on from `netduel run URL`, with the names that its data has."""

import json
import re
from pathlib import Path
from typing import Any

import yaml

from bot.config.model import Config
from bot.config.networks import IrcSection
from bot.store import database
from bot.store.places import Places
from bot.store.store import Store
from bot.store.traffic import Notes

_NOTE = "run by url"
_HEAD = """\
# Netduel's config, written to carry on with the data in the folder below.
# That data belongs to the names of the network and the arena: to change one, add `was: OLD_NAME`.
# Check it with `netduel check --connect`. Its other keys are in docs/config.md.

"""


def remember(store: Store, config: Config) -> None:
    """Keep what a URL and its flags said. A channel key is a secret, so only its use is kept."""
    ((name, network),), (arena,) = config.networks.items(), config.arenas.values()
    if isinstance(network, IrcSection):
        own: dict[str, Any] = network.model_dump(include={"type", "url", "nick", "guests"})
        if network.channel_keys:
            own["channel_keys"] = dict.fromkeys(network.channel_keys, "${CHANNEL_KEY}")
        rules = {"preset": arena.rules.preset} | arena.rules.model_dump(exclude_unset=True)
        store.notes.set(_NOTE, json.dumps(_config(name, own, arena.rooms, rules)))


def carried_on(data: Path) -> tuple[str, str] | None:
    """The config and what to check in it, if the folder holds the data of a run by URL."""
    if not (data / database.FILE_NAME).exists():
        return None
    with database.reader(data, any_format=True) as db:
        places = Places(db)
        networks, noted = places.with_data("network"), Notes(db).get(_NOTE)
        if len(networks) != 1:
            return None
        ((network_id, name),) = networks.items()
        rooms = [f"{name}/{room}" for room in places.room_names(network_id)]
    config = json.loads(noted) if noted else {"networks": {}}
    if name.lower() in config["networks"]:
        advice = "Export the channel's key as CHANNEL_KEY." if "CHANNEL_KEY" in str(noted) else ""
    elif re.fullmatch(r"localhost|.+[._].+", name) and not any(":" in each for each in rooms):
        # Format 1 kept only the host's name. A room with a colon would be on Matrix.
        network = {"type": "irc", "url": f"ircs://{name}", "nick": "Netduel"}
        config = _config(name, network, rooms, {"preset": "standard"})
        advice = "The data does not say which port, nick or rules you used: check those in it."
    else:
        return None
    config = {"data": str(data.absolute()).replace("${", "$${")} | config
    return _HEAD + yaml.safe_dump(config, sort_keys=False, allow_unicode=True), advice


def _config(
    name: str, network: dict[str, Any], rooms: list[str], rules: dict[str, Any]
) -> dict[str, Any]:
    return {"networks": {name: network}, "arenas": {"main": {"rooms": rooms, "rules": rules}}}
