"""What a simulation found, as figures and as text."""

from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from math import sqrt
from statistics import median_low
from typing import Final, Self

from rules.duel.ruleset import MIN_RP, STARTING_RP
from rules.duel.state import Duel, Seat

_Z_95: Final = 1.96


def margin_of_error(wins: int, duels: int) -> float:
    """How far the true win rate may be from the one seen, at 95%.

    This is the longer arm of Wilson's interval. The textbook formula would claim no error at all
    after a clean sweep.
    """
    rate, pull = wins / duels, _Z_95**2 / duels
    spread = sqrt(pull * rate * (1 - rate) + pull**2 / 4)
    return (pull * abs(0.5 - rate) + spread) / (1 + pull)


def _met_a_cap(duel: Duel) -> bool:
    rules, result = duel.rules, duel.result
    if any(duel.side(seat).pose_rp == rules.pose_rp_cap for seat in Seat):
        return True
    if not (rules.table_stakes and result and result.winner):
        return False
    return result.award == duel.side(result.winner.other).rp


@dataclass(frozen=True)
class Tally:
    duels: int
    challenger_wins: int
    defender_wins: int
    draws: int
    mean_turns: float
    margin_of_error: float  # of either seat's win rate, as a share of 1
    capped: int  # duels in which a decker reached the cap on Pose RP, or the table stakes

    @classmethod
    def of(cls, duels: Iterable[Duel]) -> Self:
        winners: Counter[Seat | None] = Counter()
        turns = capped = 0
        for duel in duels:
            assert duel.result
            winners[duel.result.winner] += 1
            turns += duel.turns
            capped += _met_a_cap(duel)
        count = winners.total()
        error = max(margin_of_error(winners[seat], count) for seat in Seat)
        challenger, defender = winners[Seat.CHALLENGER], winners[Seat.DEFENDER]
        mean_turns = round(turns / count, 2)
        return cls(count, challenger, defender, winners[None], mean_turns, round(error, 4), capped)

    def rows(self) -> list[tuple[str, str]]:
        def share(count: int) -> str:
            return f"{count:,} ({count / self.duels:.1%})"

        return [
            ("Duels", f"{self.duels:,}"),
            ("Challenger wins", share(self.challenger_wins)),
            ("Defender wins", share(self.defender_wins)),
            ("Draws", share(self.draws)),
            ("Margin of error", f"{self.margin_of_error:.1%} either way, at 95% confidence"),
            ("Mean turns", f"{self.mean_turns:.1f}"),
            ("Met an RP cap", share(self.capped)),
        ]


@dataclass(frozen=True)
class Fortunes:
    population: int
    unable_to_bid: int
    lowest_rp: int
    median_rp: int
    highest_rp: int
    total_rp: int

    @classmethod
    def of(cls, rp: Sequence[int]) -> Self:
        unable = sum(amount < MIN_RP for amount in rp)
        return cls(len(rp), unable, min(rp), median_low(rp), max(rp), sum(rp))

    def rows(self) -> list[tuple[str, str]]:
        return [
            (
                "Unable to bid",
                f"{self.unable_to_bid:,} of {self.population:,} (under {MIN_RP:,} RP)",
            ),
            ("Lowest RP", f"{self.lowest_rp:,}"),
            ("Median RP", f"{self.median_rp:,}"),
            ("Highest RP", f"{self.highest_rp:,}"),
            ("Total RP", f"{self.total_rp:,}, from {self.population * STARTING_RP:,}"),
        ]
