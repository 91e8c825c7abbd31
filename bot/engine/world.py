"""What every job shares besides the store: the networks, rooms, voices, clocks and dice."""

from collections import Counter, defaultdict
from collections.abc import Callable, Hashable, Sequence
from dataclasses import dataclass, field

from cachetools import LRUCache

from adapters.text import Text
from bot.chance import Chance
from bot.config.settings import Settings
from bot.engine.changes import Changes
from bot.engine.clocks import Clocks
from bot.engine.news import News
from bot.engine.places import Arena, Network, Room
from bot.engine.timers import Timers
from bot.engine.worker import Worker
from bot.narration.shown import Shown
from bot.narration.teller import Heard
from bot.narration.voice import Voice
from bot.store.store import Store

# Whether a feature is about to need an arena's free places, so that no other game may take them.
Reserves = Callable[[Store, Arena], bool]


@dataclass
class World:
    store: Store
    timers: Timers
    chance: Chance
    clocks: Clocks
    worker: Worker
    post: Callable[[News], None]  # news from outside the queue, followed up in its turn
    changes: Changes
    reservers: Sequence[Reserves]
    timed: bool = True  # the terminal arena has no clocks
    has_site: bool = False
    public_url: str | None = None
    networks: dict[int, Network] = field(default_factory=dict)
    rooms: dict[int, Room] = field(default_factory=dict)
    arenas: dict[int, Arena] = field(default_factory=dict)
    voices: dict[str, Voice] = field(default_factory=dict)
    heard: defaultdict[int | None, Heard] = field(default_factory=lambda: defaultdict(Heard))
    done_at: LRUCache[Hashable, float] = field(default_factory=lambda: LRUCache(10_000))
    counts: Counter[str] = field(default_factory=Counter)

    def settings(self, arena: Arena) -> Settings:
        return arena.settings(self.store.places.overrides(arena.id))

    def is_reserved(self, arena: Arena) -> bool:
        """Whether a feature is about to need the arena's free places."""
        return any(reserves(self.store, arena) for reserves in self.reservers)

    def site_of(self, arena_id: int) -> str | None:
        """The site's public address, if it shows this arena."""
        arena = self.arenas.get(arena_id)
        return self.public_url if arena and arena.is_public else None

    def shown(self, arena: Arena, *, private: bool = False) -> Shown:
        """Whether flourishes are on is a room's affair, so it has no bearing in `private`."""
        flourishes = private or self.settings(arena).flourishes
        return Shown(self.store, arena.id, self.timers.wall(), flourishes=flourishes)

    def as_shown(self, network: Network, room: str | None, text: Text) -> Text:
        """A private message keeps to what every arena on its network shows."""
        if room in network.rooms:
            return self.shown(network.rooms[room].arena).text(text)
        for arena in {each.arena for each in network.rooms.values()}:
            text = self.shown(arena, private=True).text(text)
        return text

    def voice(self, name: str) -> Voice:
        """Return the voice with this name, or the default if its file has left the config."""
        return self.voices.get(name) or self.voices["street"]

    def voice_of(self, arena: Arena) -> Voice:
        settings = self.settings(arena)
        return self.voice(settings.voice).with_prefix(settings.prefix)

    def voice_in(self, arena_id: int, name: str) -> Voice:
        """Return the voice that a game began with, using its arena's present prefix."""
        voice, arena = self.voice(name), self.arenas.get(arena_id)
        return voice.with_prefix(self.settings(arena).prefix) if arena else voice
