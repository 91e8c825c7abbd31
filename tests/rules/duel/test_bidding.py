from dataclasses import astuple

import pytest

from rules.duel import events as ev
from rules.duel import refusals as no
from rules.duel.actions import Abort, Forfeit, Jackout, Roll, Rolled, Timeout
from rules.duel.ruleset import LEAGUE, MIN_RP, STARTING_RP
from rules.duel.state import End, Result, Stats
from rules.duel.step import Stepped
from tests.rules.duel.scenes import (
    ANN,
    ARMOR,
    BOB,
    CHROME,
    EVEN,
    STYLE,
    WIRES,
    after,
    attempt,
    bid,
    fight,
    fresh,
)

OPENING = bid(ANN, style=30, armor=30)
ANSWER = bid(BOB, **EVEN._asdict())
ANN_WHOLE = bid(ANN, **EVEN._asdict())


@pytest.mark.parametrize(("rp", "budget"), [(STARTING_RP, 150), (15_099, 150), (15_100, 151)])
def test_the_budget_is_a_hundredth_of_rp_rounded_down(rp, budget):
    assert fresh((rp, 9_999)).challenger.budget == budget
    assert fresh((rp, 9_999)).defender.budget == 99


def test_a_decker_under_2300_rp_cannot_bid():
    least = bid(ANN, style=20, armor=1)
    assert MIN_RP == 2_300
    assert isinstance(attempt(fresh((2_300, STARTING_RP)), least), Stepped)
    assert attempt(fresh((2_299, STARTING_RP)), least) == no.OverBudget(21, 20)


def test_what_is_left_unspent_is_the_reserve():
    assert fight().challenger.reserve == 30
    assert fight(Stats(40, 40, 30, 40)).challenger.reserve == 0


@pytest.mark.parametrize("other", ["armor", "chrome", "wires"])
def test_the_challenger_opens_with_style_and_any_one_other_stat(other):
    duel = after(fresh(), bid(ANN, style=20, **{other: 1}))
    assert duel.challenger.bid == Stats(style=20, **{other: 1})
    assert duel.due == (BOB,)


@pytest.mark.parametrize(
    "points",
    [{}, {"style": 30}, {"armor": 5, "wires": 5}, {"style": 30, "armor": 5, "wires": 5}],
)
def test_no_other_opening_will_do(points):
    assert attempt(fresh(), bid(ANN, **points)) == no.WrongOpeningBid()


def test_the_opening_leaves_a_point_for_each_of_the_other_two():
    assert after(fresh(), bid(ANN, style=100, armor=48)).challenger.reserve == 2
    assert attempt(fresh(), bid(ANN, style=100, armor=49)) == no.OverBudget(149, 148)


def test_style_starts_at_20_or_more():
    assert attempt(fresh(), bid(ANN, style=19, armor=1)) == no.StyleTooLow()
    answer = bid(BOB, armor=1, chrome=1, style=19, wires=1)
    assert attempt(after(fresh(), OPENING), answer) == no.StyleTooLow()


@pytest.mark.parametrize("points", [0, -1])
def test_each_stat_starts_at_1_or_more(points):
    assert attempt(fresh(), bid(ANN, style=20, wires=points)) == no.UnderOne(WIRES)
    closing = bid(ANN, chrome=points, wires=1)
    assert attempt(after(fresh(), OPENING, ANSWER), closing) == no.UnderOne(CHROME)


def test_the_defender_bids_all_four_within_budget():
    duel = after(fresh(), OPENING)
    assert attempt(duel, bid(BOB, style=30, armor=30)) == no.WrongStats(
        (ARMOR, CHROME, STYLE, WIRES)
    )
    assert after(duel, bid(BOB, armor=1, chrome=128, style=20, wires=1)).defender.reserve == 0
    assert attempt(duel, bid(BOB, armor=1, chrome=129, style=20, wires=1)) == no.OverBudget(
        151, 150
    )


def test_the_challenger_closes_with_the_remaining_two_and_bids_are_final():
    duel = after(fresh(), OPENING, ANSWER)
    assert attempt(duel, bid(ANN, armor=1, wires=1)) == no.WrongStats((CHROME, WIRES))
    assert attempt(duel, bid(ANN, chrome=45, wires=46)) == no.OverBudget(91, 90)
    duel = after(duel, bid(ANN, chrome=45, wires=45))
    assert duel.challenger.stats == Stats(30, 45, 30, 45)
    assert attempt(duel, ANN_WHOLE) == no.BiddingOver()


def test_staged_bids_go_in_order_and_before_any_action():
    assert attempt(fresh(), ANSWER) == no.OutOfTurn()
    assert attempt(after(fresh(), OPENING), bid(ANN, chrome=1, wires=1)) == no.OutOfTurn()
    assert attempt(after(fresh(), OPENING, ANSWER), Roll(ANN, Rolled.ATTACK)) == no.StillBidding()


def test_each_staged_bid_is_announced_when_it_is_in():
    assert attempt(fresh(), OPENING).events == (ev.BidShown(ANN, OPENING.points),)
    closing = bid(ANN, chrome=2, wires=3)
    events = attempt(after(fresh(), OPENING, ANSWER), closing).events
    assert events == (ev.BidShown(ANN, closing.points), ev.FightBegan(ANN))


@pytest.mark.parametrize(("style", "first"), [(29, ANN), (30, ANN), (31, BOB)])
def test_the_higher_style_acts_first_and_a_tie_goes_to_the_challenger(style, first):
    assert fight(bob=EVEN._replace(style=style)).due == (first,)


@pytest.mark.parametrize("leave", [Jackout(BOB), Timeout(BOB), Forfeit(ANN), Abort()])
def test_until_the_defender_has_bid_any_ending_just_cancels(leave):
    result = after(fresh(), OPENING, leave).result
    assert result == Result(End.CANCELLED, None, 0, 0, STARTING_RP, STARTING_RP)


def test_the_defenders_bid_makes_the_duel_binding():
    duel = after(fresh(), OPENING, ANSWER)
    assert after(duel, Jackout(ANN)).result == Result(End.JACKOUT, BOB, 900, 450, 14_550, 15_900)
    assert attempt(duel, Jackout(BOB)) == no.OutOfTurn()


@pytest.mark.parametrize(("first", "second"), [(ANN_WHOLE, ANSWER), (ANSWER, ANN_WHOLE)])
def test_sealed_bids_come_in_either_order_and_are_announced_together(first, second):
    duel = fresh(bidding="sealed")
    assert duel.due == (ANN, BOB)
    sealed = attempt(duel, first)
    assert sealed.events == (ev.BidSealed(first.by),)
    assert attempt(sealed.duel, first) == no.OutOfTurn()
    assert attempt(sealed.duel, second).events == (
        ev.BidShown(ANN, ANN_WHOLE.points),
        ev.BidShown(BOB, ANSWER.points),
        ev.FightBegan(ANN),
    )


def test_a_sealed_bid_names_all_four():
    assert isinstance(attempt(fresh(bidding="sealed"), OPENING), no.WrongStats)


def test_a_sealed_duel_is_binding_once_both_bids_are_in():
    duel = after(fresh(bidding="sealed"), ANSWER)
    assert after(duel, Timeout(ANN)).result.end is End.CANCELLED
    assert after(duel, ANN_WHOLE, Timeout(ANN)).result.end is End.TIMEOUT


@pytest.mark.parametrize("rp", [(40_000, 9_000), (9_000, 40_000)])
def test_equal_budgets_give_both_the_smaller(rp):
    duel = fresh(rp, equal_budgets=True)
    assert (duel.challenger.budget, duel.defender.budget) == (90, 90)


def test_the_style_cap_is_the_highest_style_bid():
    assert after(fresh(style_cap=60), bid(ANN, style=60, armor=1)).challenger.bid.style == 60
    assert attempt(fresh(style_cap=60), bid(ANN, style=61, armor=1)) == no.StyleOverCap(60)
    answer = bid(BOB, armor=1, chrome=1, style=61, wires=1)
    assert attempt(after(fresh(style_cap=60), OPENING), answer) == no.StyleOverCap(60)


def test_the_presets_hold_the_published_options():
    assert astuple(fresh().rules) == ("staged", False, None, None, 200, None, False)
    assert astuple(LEAGUE) == ("staged", True, 60, 500, 60, 3, False)
