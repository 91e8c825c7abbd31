"""Why an action is illegal. A refused action changes nothing and does not use the turn."""

from dataclasses import dataclass

from rules.duel.state import Stat


@dataclass(frozen=True, slots=True)
class AlreadyOver:
    pass


@dataclass(frozen=True, slots=True)
class OutOfTurn:
    pass


@dataclass(frozen=True, slots=True)
class StillBidding:
    pass


@dataclass(frozen=True, slots=True)
class BiddingOver:
    pass


@dataclass(frozen=True, slots=True)
class WrongOpeningBid:
    """The first staged bid is Style and exactly one other stat."""


@dataclass(frozen=True, slots=True)
class WrongStats:
    wanted: tuple[Stat, ...]


@dataclass(frozen=True, slots=True)
class UnderOne:
    stat: Stat


@dataclass(frozen=True, slots=True)
class StyleTooLow:
    pass


@dataclass(frozen=True, slots=True)
class StyleOverCap:
    cap: int


@dataclass(frozen=True, slots=True)
class OverBudget:
    asked: int
    limit: int


@dataclass(frozen=True, slots=True)
class NeedsStyle:
    style: int


@dataclass(frozen=True, slots=True)
class StyleMayNotRise:
    pass


@dataclass(frozen=True, slots=True)
class SameStat:
    pass


@dataclass(frozen=True, slots=True)
class NoPoints:
    pass


@dataclass(frozen=True, slots=True)
class NotEnough:
    stat: Stat
    has: int


@dataclass(frozen=True, slots=True)
class TapClosed:
    pass


@dataclass(frozen=True, slots=True)
class TapTooLarge:
    limit: int


Refusal = (
    AlreadyOver
    | OutOfTurn
    | StillBidding
    | BiddingOver
    | WrongOpeningBid
    | WrongStats
    | UnderOne
    | StyleTooLow
    | StyleOverCap
    | OverBudget
    | NeedsStyle
    | StyleMayNotRise
    | SameStat
    | NoPoints
    | NotEnough
    | TapClosed
    | TapTooLarge
)
