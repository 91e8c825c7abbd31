"""A tournament between two actions. This is a stored shape: a new field needs a default."""

from dataclasses import dataclass
from enum import StrEnum, auto

MIN_ENTRANTS = 2
MAX_ENTRANTS = 64


class Format(StrEnum):
    KNOCKOUT = auto()
    ROUNDROBIN = auto()


class Verdict(StrEnum):
    WIN = auto()
    DRAW = auto()  # In a round robin; there is no winner.
    DRAW_ON_STATS = auto()
    DRAW_ON_SEED = auto()
    WALKOVER = auto()
    WITHDRAWAL = auto()
    ADVANCED = auto()  # By an operator.
    BYE = auto()
    BOTH_ABSENT = auto()  # Both lose; there is no winner.
    EMPTY = auto()  # Nobody came through to this place in the bracket.


@dataclass(frozen=True, slots=True)
class Match:
    number: int
    round: int
    players: tuple[int, ...] = ()
    """Those known so far, in seed order. The first challenges."""
    called: bool = False
    """It stays set on a match that was decided while it was being played."""
    verdict: Verdict | None = None
    winner: int | None = None

    @property
    def playable(self) -> bool:
        return self.verdict is None and len(self.players) == 2

    @property
    def losers(self) -> tuple[int, ...]:
        if self.verdict in (None, Verdict.DRAW):
            return ()
        return tuple(player for player in self.players if player != self.winner)


@dataclass(frozen=True, slots=True)
class Tournament:
    format: Format
    entrants: tuple[int, ...]
    """In seed order."""
    matches: tuple[Match, ...]
    """Every match to the last, in the order of their rounds and numbered from 1."""
    withdrawn: tuple[int, ...] = ()

    @property
    def finished(self) -> bool:
        return all(match.verdict for match in self.matches)

    @property
    def rounds(self) -> tuple[tuple[Match, ...], ...]:
        """The bracket. In a knockout each two neighbours feed one match of the next round."""
        numbers = range(1, self.matches[-1].round + 1)
        return tuple(tuple(m for m in self.matches if m.round == number) for number in numbers)

    @property
    def in_play(self) -> tuple[Match, ...]:
        return tuple(match for match in self.matches if match.called and match.playable)

    def seed(self, who: int) -> int:
        return self.entrants.index(who) + 1

    def remains(self, who: int) -> bool:
        """Whether `who` entered, and has neither withdrawn nor been knocked out."""
        if who not in self.entrants or who in self.withdrawn:
            return False
        return self.format is Format.ROUNDROBIN or all(who not in m.losers for m in self.matches)
