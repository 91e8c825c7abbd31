"""The exact odds of each rolled action, found by asking `step` what each throw would do."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass, replace
from fractions import Fraction
from functools import cache
from operator import mul
from typing import Final, NamedTuple

from rules.duel import events as ev
from rules.duel.actions import Roll, Rolled
from rules.duel.legality import can_roll
from rules.duel.ruleset import DIE
from rules.duel.state import Duel, Seat
from rules.duel.step import Stepped, step

# Only the gap between the two dice matters, and this many pairs of rolls show each gap.
_PAIRS: Final = tuple(DIE - abs(gap) for gap in range(1 - DIE, DIE))


@dataclass(frozen=True, slots=True)
class Odds:
    """Means are taken over all throws, those that miss included."""

    kind: Rolled
    chance: Fraction  # of a positive margin
    expected: Fraction  # damage taken, bonus banked, Style lost, or Pose RP
    flatline: Fraction  # the responder's after an Attack, the actor's own after a Pose
    backfire: Fraction  # the chance that a Pose backfires
    backfire_damage: Fraction


class _Outcome(NamedTuple):
    won: int
    effect: int
    flatline: int
    backfired: int
    backfire_damage: int


def odds(duel: Duel, seat: Seat) -> tuple[Odds, ...]:
    """What `seat` could roll for if it acted now; nothing unless the fight is on."""
    if duel.result or not duel.actor:
        return ()
    duel = replace(duel, actor=seat)
    return tuple(_odds(duel, Roll(seat, k)) for k in Rolled if can_roll(duel.side(seat), k))


def _odds(duel: Duel, roll: Roll) -> Odds:
    outcome = cache(lambda gap: _outcome(duel, roll, gap))
    columns = zip(*_sweep(outcome, 1 - DIE, DIE - 1), strict=True)
    return Odds(roll.kind, *(Fraction(sum(map(mul, _PAIRS, c)), DIE**2) for c in columns))


def _sweep(outcome: Callable[[int], _Outcome], low: int, high: int) -> Iterable[Iterable[int]]:
    """The outcome of every gap from `low` to `high`.

    Each figure is flat, then changes evenly, then is flat again. So where the first change,
    kept up, lands on the last outcome, the gaps between need no step of their own.
    """
    first, count = outcome(low), high - low + 1
    if count == 1:
        return [first]
    lines = [
        range(start, start + (second - start) * count, second - start)
        if second != start
        else [start] * count
        for start, second in zip(first, outcome(low + 1), strict=True)
    ]
    if tuple(line[-1] for line in lines) == outcome(high):
        return zip(*lines, strict=True)
    middle = (low + high) // 2
    return [*_sweep(outcome, low, middle), *_sweep(outcome, middle + 1, high)]


def _outcome(duel: Duel, roll: Roll, gap: int) -> _Outcome:
    faces = {duel.rolls: 1 + max(gap, 0), duel.rolls + 1: 1 + max(-gap, 0)}
    stepped = step(duel, roll, faces.__getitem__)
    assert isinstance(stepped, Stepped)
    event = stepped.events[0]
    assert isinstance(event, ev.Clashed)
    victim = roll.by if roll.kind is Rolled.POSE else roll.by.other
    left = sum(stepped.duel.side(victim).stats)
    lost = sum(duel.side(victim).stats) - left
    won = event.clash.margin > 0
    match event:
        case ev.Posed():
            return _Outcome(won, event.rp, not left, event.backfire > 0, lost)
        case ev.Moved() | ev.Tricked():
            return _Outcome(won, event.bonus, 0, 0, 0)
        case ev.Attacked() | ev.Taunted():
            return _Outcome(won, lost, not left, 0, 0)
