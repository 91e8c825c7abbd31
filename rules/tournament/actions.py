"""What can happen to a tournament. `match` is a match's number."""

from dataclasses import dataclass

from rules.tournament.state import Verdict


@dataclass(frozen=True, slots=True)
class Call:
    """The match is under way, so its players are offered no other."""

    match: int


@dataclass(frozen=True, slots=True)
class Replay:
    """The duel was aborted or the call was taken back, and the match is to be called again."""

    match: int


@dataclass(frozen=True, slots=True)
class Win:
    match: int
    winner: int
    duel: int | None = None
    unearned: bool = False
    """There was no real fight, which in a melee earns no points."""
    missed: bool = False
    """The loser's clock ran out, so a melee sets them aside."""


@dataclass(frozen=True, slots=True)
class Draw:
    match: int
    totals: tuple[int, int]
    """The stat totals at the end of the duel, in the order of `Match.players`."""
    duel: int | None = None


@dataclass(frozen=True, slots=True)
class Walkover:
    """Only the winner showed up."""

    match: int
    winner: int
    conceded: bool = False
    """The loser answered, so a Swiss goes on pairing them. A melee sets them aside even so."""


@dataclass(frozen=True, slots=True)
class BothAbsent:
    match: int


@dataclass(frozen=True, slots=True)
class Withdraw:
    who: int
    expelled: bool = False
    duel: int | None = None
    """The binding duel that they forfeit by it."""


@dataclass(frozen=True, slots=True)
class Advance:
    """An operator awards `who` the match that they are playing, or else their next."""

    who: int
    interrupts: bool = False
    """Its duel is binding already."""


@dataclass(frozen=True, slots=True)
class Join:
    """Enter a Swiss or a melee, or come back to it, from the next pairing on."""

    who: int


@dataclass(frozen=True, slots=True)
class Replace:
    who: int
    by: int


@dataclass(frozen=True, slots=True)
class Pair:
    """The next round of a Swiss, from `swiss.pair`. One who is alone has the bye."""

    players: tuple[tuple[int, ...], ...]


@dataclass(frozen=True, slots=True)
class Meet:
    """A new match of a melee, from `melee.next_pair`."""

    challenger: int
    defender: int


@dataclass(frozen=True, slots=True)
class Ring:
    """A melee's time is up. Those who are `away` are set aside, so the final does not wait."""

    away: tuple[int, ...] = ()


@dataclass(frozen=True, slots=True)
class Plan:
    """Change how many rounds a Swiss has, and whether a final follows them."""

    rounds: int
    has_final: bool


@dataclass(frozen=True, slots=True)
class Correct:
    """A decided match becomes a win or a draw or, with no verdict, is to be played again."""

    match: int
    verdict: Verdict | None
    winner: int | None = None
    live: frozenset[int] = frozenset()
    """The matches whose duels are being fought."""


Result = Win | Draw | Walkover | BothAbsent
OnEntrant = Withdraw | Advance
OnTheWhole = Join | Replace | Pair | Meet | Ring | Plan
Action = Call | Replay | Result | Correct | OnEntrant | OnTheWhole
