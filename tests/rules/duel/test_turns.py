import pytest

from rules.duel import refusals as no
from rules.duel.actions import Jackout, Reprogram, Roll, Rolled, Tap
from rules.duel.ruleset import CEILING
from rules.duel.state import End, Stats
from tests.rules.duel.scenes import (
    ANN,
    ARMOR,
    BOB,
    CHROME,
    EVEN,
    STYLE,
    WIRES,
    after,
    altered,
    attempt,
    fight,
    throw,
)

ATTACK, MOVES, TRICK, TAUNT, POSE = Rolled


def wait(duel):
    """The actor spends a turn on a tie."""
    clash = attempt(duel, Roll(duel.actor, ATTACK), 1, 1).events[0].clash
    return throw(duel, ATTACK, -clash.margin)


def clash(duel, kind):
    return attempt(duel, Roll(duel.actor, kind), 7, 3).events[0].clash


def posed(margin, **terms):
    """The turn straight after Ann's Pose."""
    return wait(throw(fight(**terms), POSE, margin))


def test_turns_alternate():
    assert attempt(fight(), Roll(BOB, ATTACK)) == no.OutOfTurn()
    duel = wait(fight())
    assert attempt(duel, Roll(ANN, ATTACK)) == no.OutOfTurn()
    assert (duel.due, wait(duel).due) == ((BOB,), (ANN,))


@pytest.mark.parametrize(
    ("kind", "actor", "responder"),
    [(ATTACK, 12, 21), (MOVES, 14, 24), (TRICK, 14, 24), (TAUNT, 43, 23), (POSE, 43, 22)],
)
def test_each_side_adds_the_actions_stat_to_its_roll(kind, actor, responder):
    rolled = clash(fight(Stats(11, 12, 43, 14), Stats(21, 22, 23, 24)), kind)
    assert (rolled.actor.value, rolled.responder.value) == (7 + actor, 3 + responder)
    assert rolled.margin == 4 + actor - responder


def test_rolls_add_the_current_stat_and_not_the_bid():
    duel = wait(throw(fight(), ATTACK, 12))
    assert clash(duel, ATTACK).responder.stat == 18


@pytest.mark.parametrize(
    ("kind", "margin"), [*((k, 0) for k in Rolled), *((k, -1) for k in Rolled if k is not POSE)]
)
def test_a_tie_does_nothing_and_nor_does_a_loss_except_in_pose(kind, margin):
    before = fight()
    duel = throw(before, kind, margin)
    assert (duel.challenger, duel.defender) == (before.challenger, before.defender)
    assert (duel.turns, duel.rolls) == (1, 2)


@pytest.mark.parametrize(
    ("damage", "left"),
    [
        (1, Stats(armor=9, wires=10, chrome=10, style=20)),
        (10, Stats(wires=10, chrome=10, style=20)),
        (11, Stats(wires=9, chrome=10, style=20)),
        (20, Stats(chrome=10, style=20)),
        (21, Stats(chrome=9, style=20)),
        (30, Stats(style=20)),
        (31, Stats(style=19)),
        (49, Stats(style=1)),
    ],
)
def test_damage_empties_armor_then_wires_then_chrome_then_style(damage, left):
    duel = throw(fight(bob=Stats(10, 10, 20, 10)), ATTACK, damage - 20)
    assert (duel.defender.stats, duel.defender.reserve, duel.result) == (left, 100, None)


@pytest.mark.parametrize("kind", Rolled)
def test_moves_banks_twice_the_margin_for_any_roll_next_turn(kind):
    duel = wait(throw(fight(), MOVES, 1))
    assert clash(duel, kind).actor.bonus == 2


@pytest.mark.parametrize("kind", Rolled)
def test_a_moves_bonus_never_helps_a_response(kind):
    assert clash(throw(fight(), MOVES, 20), kind).responder.bonus == 0


def test_a_moves_bonus_is_gone_after_that_turn_used_or_not():
    duel = wait(throw(fight(), MOVES, 20))
    assert throw(duel, ATTACK, -99).challenger.moves_bonus == 0
    assert after(duel, Reprogram(ANN, ARMOR, WIRES, 1)).challenger.moves_bonus == 0


def test_chained_moves_double_until_the_ceiling():
    duel, banked = throw(fight(), MOVES, 1), []
    for _ in range(51):
        banked.append(duel.challenger.moves_bonus)
        duel = throw(wait(duel), MOVES, 0)
    assert banked == [*(2**n for n in range(1, 50)), 10**15, 10**15]


@pytest.mark.parametrize("kind", Rolled)
def test_trick_banks_the_margin_for_any_response_next_turn(kind):
    assert clash(throw(fight(), TRICK, 9), kind).responder.bonus == 9


def test_a_trick_bonus_is_gone_after_that_turn_used_or_not():
    duel = throw(fight(), TRICK, 9)
    for spent in (wait(duel), after(duel, Reprogram(BOB, ARMOR, WIRES, 1))):
        assert spent.challenger.trick_bonus == 0
        assert clash(spent, ATTACK).actor.bonus == 0


@pytest.mark.parametrize(("gap", "banked"), [(-1, CEILING - 1), (0, CEILING), (1, CEILING)])
def test_a_trick_bonus_stops_at_the_ceiling(gap, banked):
    duel = altered(fight(), ANN, moves_bonus=CEILING)
    assert throw(duel, TRICK, gap).challenger.trick_bonus == banked


@pytest.mark.parametrize(
    ("style", "left"), [(30, 20), (21, 11), (20, 10), (19, 10), (11, 10), (10, 10), (9, 9), (0, 0)]
)
def test_taunt_takes_10_style_but_not_below_10(style, left):
    duel = throw(altered(fight(), BOB, style=style), TAUNT, 1)
    assert duel.defender.stats == EVEN._replace(style=left)


@pytest.mark.parametrize("kind", [TAUNT, POSE])
def test_taunt_and_pose_need_a_current_style_of_20(kind):
    assert clash(altered(fight(), ANN, style=20), kind).actor.stat == 20
    assert attempt(altered(fight(), ANN, style=19), Roll(ANN, kind)) == no.NeedsStyle(19)


@pytest.mark.parametrize("kind", [ATTACK, MOVES, TRICK])
def test_the_other_rolls_need_no_points_at_all(kind):
    assert clash(altered(fight(), ANN, style=0, chrome=0, wires=0), kind).actor.value == 7


def test_pose_pays_the_margin_at_once_and_leaves_stats_and_budget_alone():
    ann = throw(fight(), POSE, 99).challenger
    assert (ann.rp_with_poses, ann.stats, ann.budget) == (15_099, EVEN, 150)


def test_a_losing_pose_backfires_as_damage():
    ann = throw(fight(), POSE, -31).challenger
    assert (ann.stats, ann.pose_rp) == (Stats(armor=0, chrome=30, style=30, wires=29), 0)


@pytest.mark.parametrize(("margin", "ended"), [(-49, False), (-50, True)])
def test_a_backfire_can_end_the_duel(margin, ended):
    duel = throw(fight(Stats(10, 5, 30, 5)), POSE, margin)
    assert (duel.result is not None) == ended
    assert not ended or (duel.result.end, duel.result.winner) == (End.FLATLINE, BOB)


@pytest.mark.parametrize(("second", "total"), [(9, 49), (10, 50), (11, 50)])
def test_the_pose_rp_cap_is_for_the_whole_duel(second, total):
    assert throw(posed(40, pose_rp_cap=50), POSE, second).challenger.pose_rp == total


def test_each_decker_has_a_pose_rp_cap_of_their_own():
    duel = throw(throw(fight(pose_rp_cap=50), POSE, 60), POSE, 60)
    assert (duel.challenger.pose_rp, duel.defender.pose_rp) == (50, 50)


def test_tapping_goes_by_the_margin_even_over_the_cap():
    duel = after(posed(25, pose_rp_cap=0), Tap(ANN, {CHROME: 25}))
    assert (duel.challenger.pose_rp, duel.challenger.stats.chrome) == (0, 55)


@pytest.mark.parametrize(("margin", "rp"), [(4, CEILING - 1), (5, CEILING), (6, CEILING)])
def test_pose_rp_stops_at_the_ceiling(margin, rp):
    ann = throw(fight(rp=(CEILING - 5, 15_000)), POSE, margin).challenger
    assert ann.rp + ann.pose_rp == rp


@pytest.mark.parametrize("source", [ARMOR, STYLE, WIRES])
def test_reprogram_rolls_nothing_and_may_empty_its_source(source):
    duel = after(fight(), Reprogram(ANN, source, CHROME, 30))
    assert duel.challenger.stats == EVEN._replace(chrome=60, **{source: 0})
    assert (duel.rolls, duel.turns, duel.due) == (0, 1, (BOB,))


@pytest.mark.parametrize(
    ("source", "target", "points", "refusal"),
    [
        (ARMOR, WIRES, 31, no.NotEnough(ARMOR, 30)),
        (ARMOR, WIRES, 0, no.NoPoints()),
        (ARMOR, WIRES, -1, no.NoPoints()),
        (ARMOR, ARMOR, 1, no.SameStat()),
        (ARMOR, STYLE, 1, no.StyleMayNotRise()),
    ],
)
def test_reprogram_moves_real_points_and_never_to_style(source, target, points, refusal):
    assert attempt(fight(), Reprogram(ANN, source, target, points)) == refusal


def test_a_tap_moves_points_from_the_reserve_into_any_gear():
    ann = after(posed(6), Tap(ANN, {ARMOR: 1, CHROME: 2, WIRES: 3})).challenger
    assert (ann.stats, ann.reserve, ann.bid) == (Stats(31, 32, 30, 33), 24, EVEN)


@pytest.mark.parametrize(("margin", "limit"), [(1, 1), (29, 29), (30, 30), (31, 30)])
def test_a_tap_is_no_more_than_the_margin_or_the_reserve(margin, limit):
    duel = posed(margin)
    assert after(duel, Tap(ANN, {ARMOR: limit})).challenger.reserve == 30 - limit
    assert attempt(duel, Tap(ANN, {ARMOR: limit, WIRES: 1})) == no.TapTooLarge(limit)


@pytest.mark.parametrize(
    ("points", "refusal"),
    [
        ({STYLE: 1}, no.StyleMayNotRise()),
        ({ARMOR: 1, WIRES: 0}, no.UnderOne(WIRES)),
        ({ARMOR: 20, WIRES: -15}, no.UnderOne(WIRES)),
        ({}, no.NoPoints()),
    ],
)
def test_a_tap_gives_each_named_stat_a_point_and_never_style(points, refusal):
    assert attempt(posed(10), Tap(ANN, points)) == refusal


def test_tapping_is_open_only_straight_after_ones_own_winning_pose():
    tap = Tap(ANN, {ARMOR: 1})
    too_late, twice = wait(wait(posed(10))), wait(after(posed(10), tap))
    theirs = throw(wait(fight()), POSE, 10)
    for duel in (fight(), posed(0), posed(-1), too_late, twice, theirs):
        assert attempt(duel, tap) == no.TapClosed()


def test_a_turn_is_a_tap_or_a_transfer_and_not_both():
    duel = after(posed(10), Tap(ANN, {ARMOR: 1}))
    assert attempt(duel, Reprogram(ANN, ARMOR, WIRES, 1)) == no.OutOfTurn()


def test_nobody_jacks_out_out_of_turn():
    assert attempt(fight(), Jackout(BOB)) == no.OutOfTurn()
    assert after(fight(), Jackout(ANN)).result.winner is BOB
