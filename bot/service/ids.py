"""The config has names, and the store has permanent ids."""

from typing import NamedTuple

import structlog

from bot.config.loader import name_for_url
from bot.config.model import Config, split_entry
from bot.config.networks import IrcSection
from bot.errors import UserError
from bot.store.places import Kind
from bot.store.store import Store

log = structlog.get_logger()

FIRST_SEASON = "1"


class Ids(NamedTuple):
    networks: dict[str, int]  # by name, in lower case
    arenas: dict[str, int]
    rooms: dict[str, int]  # by entry, as the config writes it


def claim_ids(store: Store, config: Config, now: float) -> Ids:
    places, ids = store.places, Ids({}, {}, {})
    with store.db:
        store.db.execute("BEGIN")
        for name, network in config.networks.items():
            ids.networks[name.lower()] = places.claim("network", name, network.was)
        _check_url_data_is_kept(store, config, ids)
        for name, arena in config.arenas.items():
            arena_id = ids.arenas[name] = places.claim("arena", name, arena.was)
            if not places.seasons(arena_id):
                places.begin_season(arena_id, FIRST_SEASON, now)
            for entry in arena.rooms:
                where, room = split_entry(entry)
                ids.rooms[entry] = places.claim_room(ids.networks[where.lower()], room)
    _report_strays(store, "network", ids.networks)
    _report_strays(store, "arena", ids.arenas)
    return ids


def _check_url_data_is_kept(store: Store, config: Config, ids: Ids) -> None:
    """Refuse a config that renames the network of a run by URL, as it would strand its players."""
    used = store.places.with_data("network")
    strays = {name.lower() for key, name in used.items() if key not in ids.networks.values()}
    for name, network in config.networks.items():
        if isinstance(network, IrcSection) and ids.networks[name.lower()] not in used:
            host = name_for_url(network.url)
            if host in strays:
                raise UserError(
                    f"This server's players are stored under the network name {host}, and the"
                    f" config calls it {name}. To keep them, add the line `was: {host}` under"
                    f" `{name}:` in `networks:`. To start afresh, use another data folder."
                )


def _report_strays(store: Store, kind: Kind, configured: dict[str, int]) -> None:
    used = store.places.with_data(kind)
    unused = " or ".join(f"`{name}:`" for name, key in configured.items() if key not in used)
    place = f"{unused} in `{kind}s:`, before anyone plays there" if unused else "its new name"
    for stray_id, name in used.items():
        if stray_id not in configured.values():
            log.warning(
                f"The {kind} {name} has stored data, but is not in the config. It is kept. If the"
                f" {kind} was renamed, add `was: {name}` under {place}."
            )
