"""What can happen to a tournament. `match` is a match's number."""

from dataclasses import dataclass


@dataclass(frozen=True, slots=True)
class Call:
    """The match is under way, so its players are offered no other."""

    match: int


@dataclass(frozen=True, slots=True)
class Replay:
    """The duel was aborted, and the match is to be called again."""

    match: int


@dataclass(frozen=True, slots=True)
class Win:
    match: int
    winner: int


@dataclass(frozen=True, slots=True)
class Draw:
    match: int
    totals: tuple[int, int]
    """The stat totals at the end of the duel, in the order of `Match.players`."""


@dataclass(frozen=True, slots=True)
class Walkover:
    """Only the winner showed up."""

    match: int
    winner: int


@dataclass(frozen=True, slots=True)
class BothAbsent:
    match: int


@dataclass(frozen=True, slots=True)
class Withdraw:
    who: int


@dataclass(frozen=True, slots=True)
class Advance:
    """An operator awards `who` the match that they are playing, or else their next."""

    who: int


@dataclass(frozen=True, slots=True)
class Relink:
    """An entrant's id changed, as two deckers became one."""

    old: int
    new: int


Result = Win | Draw | Walkover | BothAbsent
Action = Call | Replay | Result | Withdraw | Advance | Relink
