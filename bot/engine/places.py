"""The networks, rooms and arenas that the config names, as they are while running."""

import json
import re
from dataclasses import dataclass, field
from typing import Any, NamedTuple

from adapters.events import Person
from adapters.interface import Adapter
from bot.config.model import ArenaSection, ClocksSection
from bot.config.networks import NetworkSection
from bot.config.rulesets import RulesSection
from bot.engine.outbox import Outbox
from bot.narration.loading import voice_name
from rules.duel.ruleset import Ruleset


@dataclass(eq=False)
class Network:
    id: int
    name: str
    config: NetworkSection
    outbox: Outbox
    adapter: Adapter = field(init=False)
    rooms: dict[str, "Room"] = field(default_factory=dict)


@dataclass(eq=False)
class Room:
    id: int
    name: str
    network: Network
    arena: "Arena"

    @property
    def is_up(self) -> bool:
        return self.name in self.network.outbox.rooms_up

    def holds(self, person: Person) -> bool:
        return any(p.key == person.key for p in self.network.adapter.find(self.name, person.name))


class Settings(NamedTuple):
    """An arena's config, with what its operators have set over it."""

    preset: str
    rules: Ruleset
    clocks: ClocksSection
    voice: str
    max_duels_per_room: int


@dataclass(eq=False)
class Arena:
    id: int
    name: str
    config: ArenaSection
    rooms: list[Room] = field(default_factory=list)
    _latest: tuple[str, Settings] | None = None

    def settings(self, overrides: str) -> Settings:
        """`overrides` is the stored JSON. Raises `ValidationError` for a wrong value."""
        if not self._latest or self._latest[0] != overrides:
            self._latest = overrides, _settings(self.config, json.loads(overrides))
        return self._latest[1]

    def has_admin(self, network: Network, person: Person) -> bool:
        """Never by nick alone, which anyone can take."""
        if network.config.type == "console":
            return True
        for entry in self.config.on(network.name, "admins"):
            if "!" in entry and person.mask and _matches(entry, person.mask):
                return True
            if person.account and entry.lower() == person.account.lower():
                return True
        return False

    def ignores(self, network: Network, person: Person) -> bool:
        if not self.config.ignore:
            return False
        names = [name for name in (person.account, person.mask, person.name) if name]
        entries = self.config.on(network.name, "ignore")
        return any(_matches(entry, name) for entry in entries for name in names)


def _matches(pattern: str, name: str) -> bool:
    """Only * and ? are wild: brackets are letters in a nick."""
    expression = re.escape(pattern).replace(r"\*", ".*").replace(r"\?", ".")
    return re.fullmatch(expression, name, re.IGNORECASE) is not None


def _settings(config: ArenaSection, overrides: dict[str, Any]) -> Settings:
    def over(section: RulesSection | ClocksSection) -> dict[str, Any]:
        own = {key: overrides[key] for key in type(section).model_fields if key in overrides}
        # A preset that an operator chose replaces the config's options too.
        return own if "preset" in own else section.model_dump(exclude_unset=True) | own

    rules = RulesSection.model_validate(over(config.rules))
    places = overrides.get("max_duels_per_room", config.max_duels_per_room)
    checked = ArenaSection.model_validate({"rooms": config.rooms, "max_duels_per_room": places})
    return Settings(
        rules.preset,
        rules.ruleset,
        ClocksSection.model_validate(over(config.clocks)),
        overrides.get("voice", voice_name(config.voice)),
        checked.max_duels_per_room,
    )
