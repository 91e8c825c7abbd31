"""A finished duel, step by step: how the chances moved, and whether by choice or by luck.

Every chance is `hard`'s estimate, and supposes that both deckers play well from there on. A turn
is compared with the best one, and a bid with the one that the decker was offered. In a rated duel
they are compared by the RP to expect, since a win that has spent all its Style pays nothing.
"""

from collections.abc import Iterable
from dataclasses import dataclass, replace
from functools import lru_cache
from typing import Final, NamedTuple

from rules.duel.actions import Abort, Action, Bid, Forfeit, Reprogram, Roll, Rolled, Tap
from rules.duel.ruleset import CEILING
from rules.duel.settlement import defeat
from rules.duel.state import Duel, End, Seat
from rules.duel.step import Stepped, step
from rules.house.builds import GEAR
from rules.house.hard import bids
from rules.house.hard.judge import glance
from rules.house.hard.position import ATTACK, after, damaged
from rules.house.hard.turns import position_of, turn_worths
from rules.house.luck import Luck
from rules.house.suggestion import suggested
from rules.house.throws import banded, chance, gain
from rules.house.view import as_seen_by

# A smaller cost than this is within the error of the estimates.
SLIGHT: Final = 0.03
_SLIGHT_RP: Final = 25


@dataclass(frozen=True, slots=True)
class Judged:
    """One step. `chance` and `luck` are the challenger's; `cost` is to whoever took the step."""

    number: int  # in the record's log, from 1
    turn: int  # from 1, or 0 during the bidding
    action: Action
    chance: float  # afterwards
    cost: float = 0.0  # before any dice
    better: Action | None = None  # unless the cost is slight
    luck: float = 0.0  # what the dice, or the guess at a sealed bid, added
    rp_cost: int = 0  # in a rated duel, how much more RP `better` would have led them to expect


@dataclass(frozen=True, slots=True)
class Review:
    start: float  # the challenger's chance before any bid
    steps: tuple[Judged, ...]

    def chances(self, seat: Seat) -> list[float]:
        """Before any bid, and then after each step."""
        return [_for(seat, each) for each in (self.start, *(step.chance for step in self.steps))]

    def costliest(self, seat: Seat) -> Judged | None:
        """None if no choice of theirs cost more than a slight amount."""
        slips = (s for s in self.steps if s.better and getattr(s.action, "by", None) is seat)
        return max(slips, key=lambda slip: (slip.rp_cost, slip.cost), default=None)

    def cost(self, seat: Seat) -> float:
        return sum(s.cost for s in self.steps if getattr(s.action, "by", None) is seat)

    def luck(self, seat: Seat) -> float:
        return sum(step.luck for step in self.steps) * (1 if seat is Seat.CHALLENGER else -1)


class Advice(NamedTuple):
    action: Action
    chance: float  # of the decker who is advised


@lru_cache(maxsize=8)  # a review asks about each state twice
def advise(view: Duel, seat: Seat) -> Advice:
    """The best bid or turn for a seat that is due. It uses nothing that the seat may not know."""
    if view.actor:
        found = [Advice(*each) for each in turn_worths(view, seat).items()]
        if limit := view.side(seat).tap_limit:
            for tap in (Tap(seat, {stat: limit}) for stat in GEAR):
                found.append(
                    Advice(tap, 1 - glance(position_of(without_dice(view, tap), seat.other)))
                )
        # Plans that are all but equal go by their order, which puts Attack first.
        most = max(each.chance for each in found)
        return next(each for each in found if each.chance >= most - 0.002)
    if view.rules.bidding == "sealed":
        mix = bids.sealed_mix(view, seat, Luck(0))
        bid = bids.as_bid(view, seat, max(mix, key=mix.__getitem__))
        return Advice(bid, _blind(view, bid))
    best = bids.staged_choices(view, seat, Luck(0))[0]
    return Advice(bids.as_bid(view, seat, best.build), best.chance)


def advise_for_rp(view: Duel, seat: Seat) -> Action:
    """The bid or turn to advise in a rated duel."""
    if not view.actor:
        return suggested(view, seat, rated=True)
    worths = turn_worths(view, seat)
    expected = {turn: _prospect(view, turn, worth).rp for turn, worth in worths.items()}
    most = max(expected.values())
    # Between turns that are worth the same, as when nothing is at stake, play to win.
    return max((turn for turn in worths if expected[turn] >= most - 1), key=worths.__getitem__)


def review(played: Iterable[tuple[Duel, Action, Duel]], *, rated: bool = False) -> Review:
    """From each step of a duel: the state before it, the action, and the state after it."""
    judged: list[Judged] = []
    start = 0.5
    for number, (before, action, later) in enumerate(played, 1):
        if not judged:
            start = _outlook(before)
        last = judged[-1].chance if judged else start
        one = _judge(number, before, action, later, last, rated)
        judged.append(_by_rp(one, before) if rated else one)
    return Review(start, tuple(judged))


def _judge(
    number: int, before: Duel, action: Action, later: Duel, last: float, rated: bool
) -> Judged:
    turn = before.turns + 1 if before.actor else 0
    if isinstance(action, Abort):
        return Judged(number, turn, action, last)
    seat, now = action.by, _outlook(later)
    if isinstance(action, Forfeit):
        return Judged(number, turn, action, now)
    best, luck = advise(before, seat), 0.0
    if isinstance(action, Roll):
        taken = _expected(before, action)
        luck = now - _for(seat, taken)
    elif isinstance(action, Bid) and before.rules.bidding == "sealed":
        taken = _blind(before, action)
        expected = min(1.0, max(0.0, _for(seat, _for(seat, last) + taken - best.chance)))
        now, luck = (now, now - expected) if later.actor else (expected, 0.0)
    else:
        taken = _for(seat, now)
        if not isinstance(best.action, Roll):  # so that both are weighed on the same scale
            best = best._replace(chance=_for(seat, _outlook(without_dice(before, best.action))))
    if isinstance(action, Bid):
        best = _offered(before, seat, rated)
    cost = max(0.0, best.chance - taken)
    return Judged(number, turn, action, now, cost, best.action if cost >= SLIGHT else None, luck)


def _offered(duel: Duel, seat: Seat, rated: bool) -> Advice:
    bid = suggested(as_seen_by(duel, seat), seat, rated=rated)
    if duel.rules.bidding == "sealed":
        return Advice(bid, _blind(duel, bid))
    return Advice(bid, _for(seat, _outlook(without_dice(duel, bid))))


class _Prospect(NamedTuple):
    rp: float  # to expect
    swing: float = 0  # between a win and a loss


def _by_rp(judged: Judged, before: Duel) -> Judged:
    """Judge a step of a rated duel again, by the RP that it would win and risk."""
    action = judged.action
    if isinstance(action, Abort | Forfeit):
        return judged
    better = advise_for_rp(as_seen_by(before, action.by), action.by)
    taken, best = (_rp_after(before, each) for each in (action, better))
    is_slip = best.rp - taken.rp >= max(_SLIGHT_RP, SLIGHT * best.swing)
    if not is_slip:
        return replace(judged, better=None)
    return replace(judged, better=better, rp_cost=round(best.rp - taken.rp))


def _rp_after(duel: Duel, action: Action) -> _Prospect:
    """The prospect of whoever takes a step, before its dice."""
    assert not isinstance(action, Abort)
    seat = action.by
    if isinstance(action, Roll):
        prospect = _prospect(duel, action, _expected(duel, action))
        return prospect._replace(rp=prospect.rp + _pose_rp(duel, action))
    if isinstance(action, Bid) and duel.rules.bidding == "sealed":  # the other bid is unknown
        duel = Duel.between(duel.challenger.rp, duel.defender.rp, duel.rules)
    later = without_dice(duel, action)
    if later.result:
        return _Prospect(later.result.rp(seat) - duel.side(seat).rp_with_poses)
    if not isinstance(action, Bid):
        known = turn_worths(duel, seat).get(action) if isinstance(action, Reprogram) else None
        return _prospect(duel, action, known or 1 - glance(position_of(later, seat.other)))
    while not later.actor:
        later = without_dice(later, advise_for_rp(as_seen_by(later, later.due[0]), later.due[0]))
    first = _rp_after(later, advise_for_rp(later, later.actor))
    return first if later.actor is seat else first._replace(rp=-first.rp)


def _prospect(duel: Duel, turn: Action, odds: float) -> _Prospect:
    """From the chance of winning after a turn, and the Styles that it leaves."""
    assert duel.actor
    later = without_dice(duel, turn) if isinstance(turn, Reprogram) else duel
    won, lost = (
        defeat(later, loser, End.FLATLINE).award for loser in (duel.actor.other, duel.actor)
    )
    return _Prospect(odds * won - (1 - odds) * lost, won + lost)


def _pose_rp(duel: Duel, roll: Roll) -> float:
    """The RP to expect of the roll itself."""
    if roll.kind is not Rolled.POSE:
        return 0
    side, other, cap = duel.side(roll.by), duel.side(roll.by.other), duel.rules.pose_rp_cap
    mean = gain(side.stats.style + side.moves_bonus - other.stats.chrome - other.trick_bonus)
    return mean if cap is None else min(mean, max(0, cap - (side.rp_with_poses - side.rp)))


def _outlook(duel: Duel) -> float:
    """The challenger's chance. A draw counts as half."""
    if duel.result:
        return {Seat.CHALLENGER: 1.0, Seat.DEFENDER: 0.0, None: 0.5}[duel.result.winner]
    return _for(duel.due[0], advise(duel, duel.due[0]).chance)


def _expected(duel: Duel, roll: Roll) -> float:
    """The actor's chance once they have chosen a roll, and before its dice."""
    position = position_of(duel, roll.by)
    theirs, banked, mine, _, _ = missed = after(position, ATTACK, 0)
    if roll.kind is not Rolled.POSE:
        return turn_worths(duel, roll.by).get(roll, 1 - glance(missed))
    behind = theirs[2] + position[4] - mine[3] - position[1]
    return (1 - chance(behind)) * (1 - glance(missed)) + sum(
        odds * (1 - glance((theirs, banked, left, 0, 0)))
        for odds, damage in banded(behind, 4 * CEILING, 8)
        if any(left := damaged(mine, damage))
    )


def _blind(duel: Duel, bid: Bid) -> float:
    """A sealed bid's chance against the mix that a good opponent draws from."""
    mine = bids.points_of(duel.side(bid.by).bid.plus(bid.points))
    mix = bids.sealed_mix(duel, bid.by.other, Luck(0))
    weighed = (share * bids.chance_for(bid.by, mine, build) for build, share in mix.items())
    return sum(weighed) / sum(mix.values())


def without_dice(duel: Duel, action: Action) -> Duel:
    """The duel after a legal action that rolls nothing."""
    stepped = step(duel, action, lambda _: 1)
    assert isinstance(stepped, Stepped)
    return stepped.duel


def _for(seat: Seat, chance: float) -> float:
    """Turns the challenger's chance into this seat's, and back."""
    return chance if seat is Seat.CHALLENGER else 1 - chance
