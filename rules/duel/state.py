"""A duel at one moment. Live duels are stored in this shape, so fields are only ever added."""

from dataclasses import dataclass, replace
from enum import StrEnum
from typing import NamedTuple, Self

from rules.duel.ruleset import RP_PER_POINT, Ruleset, clamp


class Seat(StrEnum):
    CHALLENGER = "challenger"
    DEFENDER = "defender"

    other: "Seat"


# A turn asks for these dozens of times, and looking up an enum's member is slow.
CHALLENGER, DEFENDER = Seat.CHALLENGER, Seat.DEFENDER
CHALLENGER.other, DEFENDER.other = DEFENDER, CHALLENGER


class Stat(StrEnum):
    ARMOR = "armor"
    CHROME = "chrome"
    STYLE = "style"
    WIRES = "wires"


class Stats(NamedTuple):
    """Points in each stat. In a bid, 0 stands for a stat that is still to come."""

    armor: int = 0
    chrome: int = 0
    style: int = 0
    wires: int = 0

    def of(self, stat: Stat) -> int:
        points: int = getattr(self, stat)
        return points

    def plus(self, points: dict[Stat, int]) -> "Stats":
        return Stats(*[self.of(stat) + points.get(stat, 0) for stat in Stat])

    def after_damage(self, damage: int) -> "Stats":
        armor = min(self.armor, damage)
        wires = min(self.wires, damage - armor)
        chrome = min(self.chrome, damage - armor - wires)
        style = min(self.style, damage - armor - wires - chrome)
        return Stats(
            self.armor - armor, self.chrome - chrome, self.style - style, self.wires - wires
        )


NO_STATS = Stats()


@dataclass(frozen=True, slots=True)
class Side:
    """One decker's part of a duel."""

    rp: int  # at the start
    budget: int
    bid: Stats = NO_STATS
    stats: Stats = NO_STATS
    tapped: int = 0
    pose_rp: int = 0
    moves_bonus: int = 0
    trick_bonus: int = 0
    pose_margin: int = 0  # of a winning Pose on the turn before; it opens the tap

    def banking(self, moves: int, trick: int, pose: int) -> "Side":
        """With these bonuses and this margin. Most turns need it, and `replace` is slow."""
        if (moves, trick, pose) == (self.moves_bonus, self.trick_bonus, self.pose_margin):
            return self
        kept = self.rp, self.budget, self.bid, self.stats, self.tapped, self.pose_rp
        return Side(*kept, moves, trick, pose)

    @property
    def reserve(self) -> int:
        return self.budget - sum(self.bid) - self.tapped

    @property
    def tap_limit(self) -> int:
        return min(self.pose_margin, self.reserve)

    @property
    def unbid(self) -> tuple[Stat, ...]:
        return tuple(stat for stat in Stat if not self.bid.of(stat))

    @property
    def rp_with_poses(self) -> int:
        return clamp(self.rp + self.pose_rp)


class End(StrEnum):
    FLATLINE = "flatline"
    JACKOUT = "jackout"
    TIMEOUT = "timeout"
    FORFEIT = "forfeit"
    DRAW = "draw"
    ABORTED = "aborted"
    CANCELLED = "cancelled"  # before it was binding: it leaves no record


@dataclass(frozen=True, slots=True)
class Result:
    end: End
    winner: Seat | None
    award: int
    penalty: int
    challenger_rp: int
    defender_rp: int

    def rp(self, seat: Seat) -> int:
        return self.challenger_rp if seat is Seat.CHALLENGER else self.defender_rp


@dataclass(frozen=True, slots=True)
class Duel:
    rules: Ruleset
    grudge: bool
    challenger: Side
    defender: Side
    actor: Seat | None = None  # None until the bids are in
    turns: int = 0
    rolls: int = 0
    result: Result | None = None

    @classmethod
    def between(
        cls, challenger_rp: int, defender_rp: int, rules: Ruleset, *, grudge: bool = False
    ) -> Self:
        def side(rp: int) -> Side:
            wealth = min(challenger_rp, defender_rp) if rules.equal_budgets else rp
            return Side(rp, wealth // RP_PER_POINT)

        return cls(rules, grudge, side(challenger_rp), side(defender_rp))

    def side(self, seat: Seat) -> Side:
        return self.challenger if seat is CHALLENGER else self.defender

    def with_side(self, seat: Seat, side: Side) -> Self:
        if seat is Seat.CHALLENGER:
            return replace(self, challenger=side)
        return replace(self, defender=side)

    @property
    def binding(self) -> bool:
        return bool(self.challenger.bid.style and self.defender.bid.style)

    @property
    def awaits_sealed_bids(self) -> bool:
        return self.rules.bidding == "sealed" and not self.actor

    @property
    def due(self) -> tuple[Seat, ...]:
        """Who may bid or act now. Only sealed bidding has two."""
        if self.result:
            return ()
        if self.actor:
            return (self.actor,)
        silent = tuple(seat for seat in Seat if not self.side(seat).bid.style)
        if self.rules.bidding == "sealed":
            return silent
        return silent[:1] or (Seat.CHALLENGER,)

    @property
    def richer(self) -> Seat | None:
        """The richer decker of a mismatch."""
        if not self.rules.equal_budgets:
            for seat in Seat:
                if self.side(seat).rp > 2 * self.side(seat.other).rp:
                    return seat
        return None
