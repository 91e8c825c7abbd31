"""The networks, rooms and arenas that the config names, as they are while running."""

import json
import re
from dataclasses import dataclass, field

from cachetools import LRUCache

from adapters.events import Person
from adapters.interface import Adapter
from bot.config.model import ArenaSection
from bot.config.networks import NetworkSection
from bot.config.settings import Settings, settings_of
from bot.engine.outbox.scheduler import Outbox
from bot.engine.relayed import is_relayed, relay_and_name
from bot.engine.visits import Visits
from bot.names import fold
from bot.narration.voice_files import voice_name

_MOST_RELAYED = 500


@dataclass(eq=False)
class Network:
    id: int
    name: str
    config: NetworkSection
    outbox: Outbox
    adapter: Adapter = field(init=False)
    rooms: dict[str, "Room"] = field(default_factory=dict)
    hears_talk: bool = False  # a feature waits for someone to speak, so each line is `Spoke` news
    visits: Visits = field(default_factory=Visits)

    def locate(self, key: str) -> Person | None:
        """Return the person with this key, if present. One behind a relay is while the relay is."""
        if not is_relayed(key):
            return self.adapter.locate(key)
        known = Person(relay_and_name(key)[1].partition("/")[0], key)
        rooms = (room for room in self.rooms.values() if room.holds(known))
        return next((room.relayed.get(key, known) for room in rooms), None)


@dataclass(eq=False)
class Room:
    id: int
    name: str
    network: Network
    arena: "Arena"
    is_public: bool = False  # anyone can join it
    # Those behind a relay who spoke last, by key: there is no other way to know of them.
    relayed: LRUCache[str, Person] = field(default_factory=lambda: LRUCache(_MOST_RELAYED))

    @property
    def is_up(self) -> bool:
        return self.name in self.network.outbox.rooms_up

    def holds(self, person: Person) -> bool:
        """Whether the person, or the relay that speaks for them, is in the room."""
        if is_relayed(person.key):
            return self._has_relay(relay_and_name(person.key)[0])
        return any(p.key == person.key for p in self.network.adapter.find(self.name, person.name))

    def find_relayed(self, name: str) -> list[Person]:
        wanted = fold(name)
        return [
            person
            for key, person in self.relayed.items()
            if wanted in (fold(person.name), relay_and_name(key)[1]) and self.holds(person)
        ]

    def _has_relay(self, entry: str) -> bool:
        if entry not in map(str.lower, self.arena.config.on(self.network.name, "relays")):
            return False
        members = self.network.adapter.members(self.name)
        # An entry such as `*/discord` names senders, who are never members.
        return "/" in entry.partition("!")[0] or any(_names(entry, each) for each in members)


@dataclass(eq=False)
class Arena:
    id: int
    name: str
    config: ArenaSection
    rooms: list[Room] = field(default_factory=list)
    _latest: tuple[str, Settings] | None = None

    @property
    def is_public(self) -> bool:
        """Whether the site may show it: as its config says, or else if all its rooms are public."""
        if self.config.public is not None:
            return self.config.public
        return all(room.is_public for room in self.rooms)

    def settings(self, overrides: str) -> Settings:
        """Return the config's settings with `overrides`, the JSON of what operators have set.

        Raises `ValidationError` for a wrong value.
        """
        if not self._latest or self._latest[0] != overrides:
            voice = voice_name(self.config.voice)
            self._latest = overrides, settings_of(self.config, json.loads(overrides), voice)
        return self._latest[1]

    def has_admin(self, network: Network, person: Person) -> bool:
        """Whether the config names their account or mask. A nick is too easy to take."""
        if network.adapter.is_local:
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
        return any(_names(entry, person) for entry in self.config.on(network.name, "ignore"))

    def relay_entry(self, network: Network, person: Person) -> str | None:
        """Return the entry of the config's `relays` that names this person, if any does."""
        if not self.config.relays or is_relayed(person.key):
            return None
        return next((e for e in self.config.on(network.name, "relays") if _names(e, person)), None)


def _names(entry: str, person: Person) -> bool:
    return any(_matches(entry, name) for name in (person.account, person.mask, person.name) if name)


def _matches(pattern: str, name: str) -> bool:
    """Match a name against a pattern in which only * and ? are wild: nicks can hold brackets."""
    expression = re.escape(pattern).replace(r"\*", ".*").replace(r"\?", ".")
    return re.fullmatch(expression, name, re.IGNORECASE) is not None
