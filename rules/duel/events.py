"""What a step made happen."""

from dataclasses import dataclass

from rules.duel.state import Result, Seat, Stat


@dataclass(frozen=True, slots=True)
class Total:
    """One side's arithmetic."""

    roll: int
    stat: int
    bonus: int

    @property
    def value(self) -> int:
        return self.roll + self.stat + self.bonus


@dataclass(frozen=True, slots=True)
class Clash:
    by: Seat
    actor: Total
    responder: Total

    @property
    def margin(self) -> int:
        return self.actor.value - self.responder.value


@dataclass(frozen=True, slots=True)
class BidSealed:
    by: Seat


@dataclass(frozen=True, slots=True)
class BidShown:
    by: Seat
    points: dict[Stat, int]


@dataclass(frozen=True, slots=True)
class FightBegan:
    first: Seat


@dataclass(frozen=True, slots=True)
class Attacked:
    clash: Clash
    damage: int


@dataclass(frozen=True, slots=True)
class Moved:
    clash: Clash
    bonus: int


@dataclass(frozen=True, slots=True)
class Tricked:
    clash: Clash
    bonus: int


@dataclass(frozen=True, slots=True)
class Taunted:
    clash: Clash
    style_lost: int


@dataclass(frozen=True, slots=True)
class Posed:
    clash: Clash
    rp: int
    backfire: int


@dataclass(frozen=True, slots=True)
class Reprogrammed:
    by: Seat
    source: Stat
    target: Stat
    points: int


@dataclass(frozen=True, slots=True)
class Tapped:
    by: Seat
    points: dict[Stat, int]


@dataclass(frozen=True, slots=True)
class Ended:
    result: Result


Clashed = Attacked | Moved | Tricked | Taunted | Posed
Event = BidSealed | BidShown | FightBegan | Clashed | Reprogrammed | Tapped | Ended
