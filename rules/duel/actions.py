"""What can be done in a duel."""

from dataclasses import dataclass
from enum import StrEnum
from typing import Final

from rules.duel.state import Seat, Stat


class Rolled(StrEnum):
    """The five actions that both sides roll for."""

    ATTACK = "attack"
    MOVES = "moves"
    TRICK = "trick"
    TAUNT = "taunt"
    POSE = "pose"


# What the actor adds, and what the responder adds.
STATS_ROLLED: Final = {
    Rolled.ATTACK: (Stat.CHROME, Stat.ARMOR),
    Rolled.MOVES: (Stat.WIRES, Stat.WIRES),
    Rolled.TRICK: (Stat.WIRES, Stat.WIRES),
    Rolled.TAUNT: (Stat.STYLE, Stat.STYLE),
    Rolled.POSE: (Stat.STYLE, Stat.CHROME),
}


@dataclass(frozen=True, slots=True)
class Bid:
    by: Seat
    points: dict[Stat, int]


@dataclass(frozen=True, slots=True)
class Roll:
    by: Seat
    kind: Rolled


@dataclass(frozen=True, slots=True)
class Reprogram:
    by: Seat
    source: Stat
    target: Stat
    points: int


@dataclass(frozen=True, slots=True)
class Tap:
    by: Seat
    points: dict[Stat, int]


@dataclass(frozen=True, slots=True)
class Jackout:
    by: Seat


@dataclass(frozen=True, slots=True)
class Timeout:
    by: Seat


@dataclass(frozen=True, slots=True)
class Forfeit:
    by: Seat


@dataclass(frozen=True, slots=True)
class Abort:
    pass


Turn = Roll | Reprogram | Tap
Action = Bid | Turn | Jackout | Timeout | Forfeit | Abort
