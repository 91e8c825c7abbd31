"""What outlives one event, beside the store."""

import secrets
from collections import Counter
from collections.abc import Callable
from dataclasses import dataclass, field

from bot.engine.clocks import Clocks, Job
from bot.engine.places import Arena, Network, Room, Settings
from bot.engine.timers import Timers
from bot.engine.worker import Worker
from bot.narration.voice import Voice
from bot.store.store import Store
from rules.duel.dice import SECRET_BYTES, Dice, committed
from rules.duel.state import Duel


class Chance:
    """All the randomness that bears on a game."""

    def secret(self) -> bytes:
        return secrets.token_bytes(SECRET_BYTES)

    def dice(self, secret: bytes, duel: Duel) -> Dice:
        return committed(secret, duel)

    def roll(self, sides: int) -> int:
        return secrets.randbelow(sides) + 1


@dataclass
class World:
    store: Store
    timers: Timers
    chance: Chance
    clocks: Clocks
    worker: Worker
    submit: Callable[[Job], None]
    timed: bool = True  # the terminal arena has no clocks
    public_url: str | None = None
    networks: dict[int, Network] = field(default_factory=dict)
    rooms: dict[int, Room] = field(default_factory=dict)
    arenas: dict[int, Arena] = field(default_factory=dict)
    voices: dict[str, Voice] = field(default_factory=dict)
    # Each is told a duel's id after a commit that changed it.
    watchers: list[Callable[[int], None]] = field(default_factory=list)
    counts: Counter[str] = field(default_factory=Counter)

    def settings(self, arena: Arena) -> Settings:
        return arena.settings(self.store.places.overrides(arena.id))

    def voice(self, name: str) -> Voice:
        """A stored name may be of a voice file that has since left the config."""
        return self.voices.get(name) or self.voices["street"]

    def voice_of(self, arena: Arena) -> Voice:
        return self.voice(self.settings(arena).voice)
