import json
from pathlib import Path

import pytest

from bot.records.review import review_record
from rules.duel.actions import Abort, Jackout, Reprogram, Roll, Rolled, Tap
from rules.duel.state import Seat, Stat
from rules.duel.step import step
from rules.house.review import advise, advise_for_rp, review
from rules.house.suggestion import suggested
from tests.rules.duel.scenes import ANN, BOB, altered, bid, fight, fresh

ATTACK = Roll(ANN, Rolled.ATTACK)
STRIKER = {"armor": 1, "chrome": 108, "style": 40, "wires": 1}
PLAIN = {"armor": 40, "chrome": 60, "style": 30, "wires": 20}
BIDS = (bid(ANN, style=40, armor=1), bid(BOB, **PLAIN), bid(ANN, chrome=108, wires=1))


def reviewed(*actions, rolls=(50, 50), duel=None, rated=False):
    played, duel = [], duel or fresh()
    for action in actions:
        later = step(duel, action, lambda n: rolls[n % 2]).duel
        played.append((duel, action, later))
        duel = later
    return review(played, rated=rated)


def test_the_dice_are_luck_and_never_a_mistake():
    lucky, unlucky = (reviewed(*BIDS, ATTACK, rolls=rolls) for rolls in ((100, 1), (1, 100)))
    assert lucky.luck(ANN) > 0.1 > -0.3 > unlucky.luck(ANN)
    assert lucky.luck(BOB) == -lucky.luck(ANN)
    assert lucky.steps[-1].cost == unlucky.steps[-1].cost < 0.01
    assert (lucky.chances(ANN)[-1], lucky.chances(BOB)[-1]) == (1, 0)


@pytest.mark.parametrize("blunder", [Roll(ANN, Rolled.POSE), Roll(ANN, Rolled.TAUNT), Jackout(ANN)])
def test_the_costliest_turn_comes_with_what_was_better(blunder):
    worst = reviewed(*BIDS, blunder).costliest(ANN)
    assert (worst.number, worst.turn, worst.action, worst.better) == (4, 1, blunder, ATTACK)
    assert worst.cost > 0.4


@pytest.mark.parametrize("bidding", ["staged", "sealed"])
def test_a_feeble_bid_is_the_costliest_step(bidding):
    first = BIDS[0] if bidding == "staged" else bid(ANN, **STRIKER)
    feeble = bid(BOB, armor=1, chrome=1, style=20, wires=1)
    seen = reviewed(first, feeble, duel=fresh(bidding=bidding))
    worst = seen.costliest(BOB)
    assert (worst.turn, worst.action, sum(worst.better.points.values())) == (0, feeble, 150)
    assert seen.chances(BOB)[-1] < 0.1 < 0.4 < seen.chances(BOB)[0]


def test_following_the_advice_costs_nothing():
    duel, actions = fresh(), []
    while duel.due and duel.turns < 6:
        actions.append(advise(duel, duel.due[0]).action)
        duel = step(duel, actions[-1], lambda _: 50).duel
    seen = reviewed(*actions)
    assert seen.cost(ANN) + seen.cost(BOB) < 0.02
    assert seen.costliest(ANN) is seen.costliest(BOB) is None


@pytest.mark.parametrize("rated", [False, True])
@pytest.mark.parametrize("rules", [{}, {"style_cap": 60}, {"bidding": "sealed"}])
def test_the_bids_that_are_offered_are_no_slips_and_are_near_the_best(rules, rated):
    duel, actions = fresh(**rules), []
    while not duel.actor:
        actions.append(suggested(duel, duel.due[0], rated=rated))
        duel = step(duel, actions[-1], None).duel
    seen = reviewed(*actions, duel=fresh(**rules), rated=rated)
    assert seen.costliest(ANN) is seen.costliest(BOB) is None
    assert rated or seen.start - seen.steps[0].chance < 0.05


def test_a_win_that_would_pay_nothing_is_advised_only_in_a_friendly():
    bids = bid(ANN, style=116, chrome=7), bid(BOB, armor=100, chrome=29, style=20, wires=1)
    bids += (bid(ANN, armor=26, wires=1),)
    spend_all = Reprogram(ANN, Stat.STYLE, Stat.WIRES, 116)
    assert reviewed(*bids, spend_all).steps[-1].better is None
    rated = reviewed(*bids, spend_all, rated=True).steps[-1]
    assert rated.rp_cost > 500
    assert getattr(rated.better, "points", 0) < 116


def test_advice_for_rp_stakes_little_on_an_opening_that_is_likely_to_lose():
    assert advise(fresh(), ANN).action.points[Stat.STYLE] > 100
    assert advise_for_rp(fresh(), ANN).points[Stat.STYLE] == 20


def test_an_abort_changes_nothing():
    *_, before, last = reviewed(*BIDS, Abort()).chances(ANN)
    assert before == last


def test_a_tap_is_advised_only_from_a_reserve():
    opened = altered(fight(), ANN, pose_margin=200)
    rich = altered(opened, ANN, budget=350)
    assert isinstance(advise(rich, ANN).action, Tap)
    spent = altered(opened, ANN, tapped=opened.challenger.reserve)
    assert not isinstance(advise(spent, ANN).action, Tap)


def test_every_sample_record_is_reviewed_to_its_result():
    lines = (Path(__file__).parents[1] / "records/valid.jsonl").read_text().splitlines()
    for line in lines[:: max(1, len(lines) // 8)]:
        record, seen = json.loads(line), review_record(line)
        assert len(seen.steps) == len(record["log"])
        assert all(0 <= chance <= 1 + 1e-9 for chance in seen.chances(ANN))
        if winner := record["result"]["winner"]:
            assert seen.chances(Seat(winner))[-1] == 1
