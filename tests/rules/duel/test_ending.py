import hashlib
import hmac

import pytest

from rules.duel import dice
from rules.duel import events as ev
from rules.duel import refusals as no
from rules.duel.actions import Abort, Forfeit, Jackout, Reprogram, Roll, Rolled, Timeout
from rules.duel.ruleset import CEILING
from rules.duel.state import End, Result, Stats
from rules.duel.step import step
from tests.rules.duel.scenes import (
    ANN,
    ARMOR,
    BOB,
    EVEN,
    STYLE,
    WIRES,
    after,
    altered,
    attempt,
    fight,
    throw,
)

FRAIL = Stats(10, 10, 21, 10)


def worked_example(**terms):
    """Ann has Style 35 left of 40. Bob, who started on 41 and has 25 left, is to act."""
    duel = fight(EVEN._replace(style=40), EVEN._replace(style=41), **terms)
    return altered(altered(duel, ANN, style=35), BOB, style=25)


def test_a_decker_flatlines_at_four_zeros_whatever_is_in_reserve():
    assert throw(fight(bob=FRAIL), Rolled.ATTACK, 30).result is None
    duel = throw(fight(bob=FRAIL), Rolled.ATTACK, 31)
    assert (duel.defender.stats, duel.defender.reserve) == (Stats(), 99)
    assert duel.result == Result(End.FLATLINE, ANN, 630, 630, 15_630, 14_370)


def test_the_last_blow_is_told_before_the_end():
    stepped = attempt(fight(bob=FRAIL), Roll(ANN, Rolled.ATTACK), 100, 1)
    assert [type(event) for event in stepped.events] == [ev.Attacked, ev.Ended]
    assert stepped.duel.defender.stats == Stats()


@pytest.mark.parametrize(
    ("rp", "award", "penalty"),
    [
        ((15_000, 15_000), 1_435, 718),
        ((31_000, 15_000), 717, 359),
        ((15_000, 31_000), 2_870, 1_435),
    ],
)
def test_the_worked_example(rp, award, penalty):
    result = after(worked_example(rp=rp), Jackout(BOB)).result
    assert result == Result(End.JACKOUT, ANN, award, penalty, rp[0] + award, rp[1] - penalty)


@pytest.mark.parametrize(
    ("rp", "award"),
    [
        ((30_000, 15_000), 1_435),
        ((30_001, 15_000), 717),
        ((15_000, 30_000), 1_435),
        ((15_000, 30_001), 2_870),
    ],
)
def test_a_mismatch_begins_at_over_double(rp, award):
    assert after(worked_example(rp=rp), Jackout(BOB)).result.award == award


def test_pose_rp_makes_no_mismatch():
    duel = altered(worked_example(rp=(30_000, 15_000)), ANN, pose_rp=50)
    assert after(duel, Jackout(BOB)).result.award == 1_435


def test_equal_budgets_mean_no_mismatch():
    duel = worked_example(rp=(90_000, 15_000), equal_budgets=True)
    assert after(duel, Jackout(BOB)).result.award == 1_435


def test_the_award_can_be_zero():
    result = after(fight(), Reprogram(ANN, STYLE, ARMOR, 30), Jackout(BOB)).result
    assert result == Result(End.JACKOUT, ANN, 0, 0, 15_000, 15_000)


@pytest.mark.parametrize(("grudge", "penalty"), [(False, 718), (True, 1_435)])
@pytest.mark.parametrize(
    ("leave", "end"), [(Jackout, End.JACKOUT), (Timeout, End.TIMEOUT), (Forfeit, End.FORFEIT)]
)
def test_a_jackout_timeout_or_forfeit_costs_half_except_in_a_grudge(leave, end, grudge, penalty):
    result = after(worked_example(grudge=grudge), leave(BOB)).result
    assert result == Result(end, ANN, 1_435, penalty, 16_435, 15_000 - penalty)


def test_a_forfeit_may_come_out_of_turn_and_a_timeout_may_not():
    assert after(fight(), Forfeit(BOB)).result.winner is ANN
    assert attempt(fight(), Timeout(BOB)) == no.OutOfTurn()


def test_pose_rp_is_kept_whoever_wins():
    duel = throw(throw(fight(), Rolled.POSE, 7), Rolled.POSE, 9)
    result = after(duel, Jackout(ANN)).result
    assert (result.rp(ANN), result.rp(BOB)) == (15_007 - 450, 15_009 + 900)


def test_rp_may_go_below_zero():
    duel = fight(Stats(1, 1, 147, 1), Stats(1, 1, 77, 1), rp=(15_000, 8_000), grudge=True)
    assert after(duel, Forfeit(BOB)).result.rp(BOB) == 8_000 - 147 * 77


@pytest.mark.parametrize(
    ("style", "award"), [(10**8 - 1, CEILING - 10**7), (10**8, CEILING), (10**8 + 1, CEILING)]
)
def test_awards_and_rp_stop_at_the_ceiling(style, award):
    duel = fight(Stats(1, 1, style, 1), Stats(1, 1, 10**7, 1), rp=(CEILING, CEILING), grudge=True)
    result = after(duel, Forfeit(BOB)).result
    assert result == Result(End.FORFEIT, ANN, award, award, CEILING, CEILING - award)


@pytest.mark.parametrize("limit", [1, 2, 200])
def test_after_the_turn_limit_the_duel_is_a_draw_that_keeps_pose_rp(limit):
    duel = fight(turn_limit=limit)
    for _ in range(limit):
        assert duel.result is None
        duel = throw(duel, Rolled.POSE, 1)
    rp = 15_000 + (limit + 1) // 2, 15_000 + limit // 2
    assert duel.result == Result(End.DRAW, None, 0, 0, *rp)


def test_a_reprogram_counts_towards_the_turn_limit():
    assert after(fight(turn_limit=1), Reprogram(ANN, ARMOR, WIRES, 1)).result.end is End.DRAW


def test_a_flatline_on_the_last_turn_is_no_draw():
    assert throw(fight(bob=FRAIL, turn_limit=1), Rolled.ATTACK, 31).result.end is End.FLATLINE


def test_without_a_turn_limit_the_duel_goes_on():
    duel = fight(turn_limit=None)
    for _ in range(201):
        duel = throw(duel, Rolled.ATTACK, 0)
    assert duel.result is None


def test_an_abort_pays_nothing_and_takes_pose_rp_back():
    result = after(throw(fight(), Rolled.POSE, 50), Abort()).result
    assert result == Result(End.ABORTED, None, 0, 0, 15_000, 15_000)


@pytest.mark.parametrize("action", [Roll(ANN, Rolled.ATTACK), Jackout(ANN), Forfeit(BOB), Abort()])
def test_nothing_follows_the_end(action):
    assert attempt(after(fight(), Jackout(ANN)), action) == no.AlreadyOver()


def test_the_commitment_is_the_secrets_sha256():
    secret = bytes(range(32))
    assert dice.commitment(secret) == hashlib.sha256(secret).hexdigest()


def test_rolls_come_in_order_from_the_secret_and_the_starting_bids():
    secret = bytes(range(32))
    duel, rolled = fight(Stats(11, 12, 43, 14), Stats(21, 22, 23, 24)), []
    duel = after(duel, Reprogram(ANN, ARMOR, WIRES, 5))
    for _ in range(3):
        stepped = step(duel, Roll(duel.actor, Rolled.TRICK), dice.committed(secret, duel))
        duel, clash = stepped.duel, stepped.events[0].clash
        rolled += [clash.actor.roll, clash.responder.roll]
    texts = [f"11,12,43,14;21,22,23,24;{n}".encode() for n in range(6)]
    assert rolled == [int(hmac.new(secret, t, "sha256").hexdigest(), 16) % 100 + 1 for t in texts]
