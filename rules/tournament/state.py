"""A tournament between two actions. This is a stored shape: a new field needs a default."""

from dataclasses import dataclass
from enum import StrEnum, auto

MIN_ENTRANTS = 2
MAX_ENTRANTS = 64
MAX_ROUNDS = 15  # of a Swiss
MOST_SPOILT = 3  # matches in a row, in a melee


class Format(StrEnum):
    KNOCKOUT = auto()
    ROUNDROBIN = auto()
    SWISS = auto()
    MELEE = auto()


class Verdict(StrEnum):
    WIN = auto()
    DRAW = auto()  # Not in a knockout; there is no winner.
    DRAW_ON_STATS = auto()
    DRAW_ON_SEED = auto()
    WALKOVER = auto()
    WITHDRAWAL = auto()
    ADVANCED = auto()  # By an operator.
    BYE = auto()
    BOTH_ABSENT = auto()  # Both lose; there is no winner.
    EMPTY = auto()  # Nobody came through to this place in the bracket.
    ABORTED = auto()  # In a melee, which pairs its players afresh. Nobody wins or loses.


_LAST_STAGES = {0: "final", 1: "semifinal", 2: "quarterfinal"}
_FOUGHT = (Verdict.WIN, Verdict.DRAW, Verdict.DRAW_ON_STATS, Verdict.DRAW_ON_SEED)


@dataclass(frozen=True, slots=True)
class Match:
    number: int
    round: int
    players: tuple[int, ...] = ()
    """Those known so far. The first challenges: in a bracket or a round robin, the higher seed."""
    called: bool = False
    """It stays set on a match that was decided while it was being played."""
    verdict: Verdict | None = None
    winner: int | None = None
    duel: int | None = None
    """The duel that decided it, if one did."""
    interrupted: bool = False
    """An operator awarded it in the middle of its duel."""
    corrected: bool = False
    """The result is an operator's, in place of an earlier one."""
    played_by: tuple[int, ...] = ()
    """`players` as they were when it was decided, if one has been replaced since."""
    is_final: bool = False
    """It follows a melee or a Swiss, between their top two. It earns no points."""
    unearned: bool = False
    """In a melee, it was won with no real fight, and so earns no points."""

    @property
    def played(self) -> bool:
        return self.verdict in _FOUGHT or self.duel is not None or self.interrupted

    @property
    def playable(self) -> bool:
        return self.verdict is None and len(self.players) == 2

    @property
    def losers(self) -> tuple[int, ...]:
        if self.verdict in (None, Verdict.DRAW, Verdict.ABORTED):
            return ()
        return tuple(player for player in self.players if player != self.winner)


@dataclass(frozen=True, slots=True)
class Tournament:
    format: Format
    entrants: tuple[int, ...]
    """In seed order. Those who joined late come last."""
    matches: tuple[Match, ...]
    """In the order of their rounds, numbered from 1. A Swiss has those that are paired so far."""
    withdrawn: tuple[int, ...] = ()
    expelled: tuple[int, ...] = ()
    """Those of the withdrawn whom an operator dropped."""
    planned: int = 0
    """The rounds of a Swiss."""
    cut_short: bool = False
    """A Swiss ended early, as no further round could be paired."""
    has_final: bool = False
    """A melee or a Swiss ends with a match between its top two."""
    rung: bool = False
    """A melee's bell has gone, so no new match starts."""
    line: tuple[int, ...] = ()
    """Those in a melee who are free, the one who has waited longest first."""
    aside: tuple[int, ...] = ()
    """Those of the withdrawn who did not turn up in a melee, and are back once they speak."""

    @property
    def is_open(self) -> bool:
        """Whether it is of a format that people can join and leave while it runs."""
        return self.format in (Format.SWISS, Format.MELEE)

    @property
    def final(self) -> Match | None:
        """The last match of a knockout, or the final of another format once it is drawn."""
        last = self.matches[-1] if self.matches else None
        return last if last and (last.is_final or self.format is Format.KNOCKOUT) else None

    @property
    def drawn(self) -> int:
        """How many rounds have their matches."""
        return self.matches[-1].round if self.matches else 0

    @property
    def length(self) -> int:
        return self.planned or self.drawn

    @property
    def awaits_pairing(self) -> bool:
        more = self.drawn < self.planned and not self.cut_short
        return more and all(match.verdict for match in self.matches)

    @property
    def finished(self) -> bool:
        more = self.awaits_pairing or (self.format is Format.MELEE and not self.rung)
        return not more and all(match.verdict for match in self.matches)

    @property
    def was_played(self) -> bool:
        return any(match.played for match in self.matches)

    @property
    def rounds(self) -> tuple[tuple[Match, ...], ...]:
        """The bracket. In a knockout each two neighbours feed one match of the next round."""
        numbers = range(1, self.drawn + 1)
        return tuple(tuple(m for m in self.matches if m.round == number) for number in numbers)

    @property
    def in_play(self) -> tuple[Match, ...]:
        return tuple(match for match in self.matches if match.called and match.playable)

    def between(self, one: int, other: int, *, decided: bool = False) -> Match | None:
        """Their latest match. With `decided`, the latest that has a result, if any has."""
        both = [m for m in reversed(self.matches) if set(m.players) == {one, other}]
        return next((m for m in both if decided and m.verdict), next(iter(both), None))

    def is_void(self, match: Match) -> bool:
        """Whether it counts for nothing, as a melee's match does that was not really fought."""
        if self.format is not Format.MELEE or match.is_final or match.verdict is None:
            return False
        return match.unearned or not (match.played or match.verdict is Verdict.ADVANCED)

    def is_barred(self, who: int) -> bool:
        """Whether `who` made each of their last few matches void, and may not come back unaided.

        Otherwise one entrant could keep a melee's opponents from scoring, one after another.
        """
        spoilt = [
            self.is_void(match)
            for match in self.matches
            if who in match.losers
            or (who in match.players and match.verdict and not self.is_void(match))
        ]
        return spoilt[-MOST_SPOILT:] == [True] * MOST_SPOILT

    def stage(self, number: int) -> str:
        """What kind of round this is: a "round", the "melee", or one of the last three of a cup."""
        if self.format is Format.KNOCKOUT:
            return _LAST_STAGES.get(self.length - number, "round")
        if self.final and number == self.final.round:
            return "final"
        return "melee" if self.format is Format.MELEE else "round"

    def seed(self, who: int) -> int:
        return self.entrants.index(who) + 1

    def remains(self, who: int) -> bool:
        """Whether `who` entered, and has neither withdrawn nor been knocked out."""
        if who not in self.entrants or who in self.withdrawn:
            return False
        return self.format is not Format.KNOCKOUT or all(who not in m.losers for m in self.matches)

    def may_return(self, who: int) -> bool:
        """Whether `who` remains, or has left a Swiss or a melee and is free to join it again."""
        if self.is_open:
            return who in self.entrants and who not in self.expelled
        return self.remains(who)
