"""What a duel pays, whether it counts, and what the ledger remembers of it."""

import re

import pytest

from bot.store.ledger import Cause
from rules.duel.ruleset import CEILING, MIN_RP

START, DAY = 15_000, 86_400


def standing(club, player):
    """RP, wins, losses and draws."""
    return tuple(club.store.ledger.standing(1, player.decker.id))


def entries(club, decker):
    sql = "SELECT cause, change FROM ledger WHERE decker_id = ? ORDER BY id"
    return club.store.db.execute(sql, (decker.id,)).fetchall()


def changes(club, number):
    return [seated.rp_change for seated in club.store.history.get(number).seats.values()]


async def pose(club, player):
    """Win a Pose, and return the RP that it paid."""
    before = player.rp
    club.roll(100, 1)
    await player.say("!pose")
    return player.rp - before


async def link(keeper, absorbed):
    code = re.search(r"\b[A-Z2-9]{10}\b", await keeper.msg("link"))[0]
    await absorbed.msg(f"link {code}")
    await absorbed.msg("confirm")
    assert keeper.decker == absorbed.decker


async def reboot(op, player):
    """Go broke, ask for a reboot, and return whether it was given."""
    await op.say(f"!ref rp {player.person.name} -14000 fine")
    assert player.rp < MIN_RP
    await player.say("!reboot")
    await player.say("!confirm")
    return player.rp == START


@pytest.mark.parametrize("moved_on", ["challenger", "defender"])
async def test_a_grudge_holds_while_either_has_fought_nobody_else(club, razor, moth, moved_on):
    await club.beat(razor, moth)
    await club.beat(razor, club.join("Zed"))
    await club.accepted(*((razor, moth) if moved_on == "challenger" else (moth, razor)))
    assert razor.live_duel.duel.grudge


@pytest.mark.parametrize(
    ("kept", "absorbed", "until"),
    [("1d", "3d", 3 * DAY), ("3d", "1d", 3 * DAY), ("1d", "", None), ("", "1d", None)],
)
async def test_the_longer_ban_survives_a_merge(club, razor, moth, op, boss, kept, absorbed, until):
    await op.say(f"!ref ban razor {kept}")
    await op.say(f"!ref ban moth {absorbed}")
    await boss.say("!ref merge razor moth")
    await boss.say("!confirm")
    assert moth.decker == razor.decker
    await club.wait(3 * DAY - 1)
    await razor.say("!challenge")
    assert not club.store.challenges.in_arena(1)
    await club.wait(2)
    await razor.say("!challenge")
    assert bool(club.store.challenges.in_arena(1)) == bool(until)


async def test_pose_rp_is_paid_once_to_winner_and_loser_and_a_void_takes_it_back(
    club, razor, moth, op
):
    await club.fight(razor, moth)
    first, second = await pose(club, razor), await pose(club, moth)
    award = moth.live_duel.duel.defender.stats.style * 40
    await razor.say("!jackout")
    assert entries(club, razor.decker)[1:] == [("pose", first), ("penalty", -award // 2)]
    assert entries(club, moth.decker)[1:] == [("pose", second), ("award", award)]
    assert changes(club, 1) == [first - award // 2, second + award]
    await op.say("!ref void 1")
    assert standing(club, razor) == standing(club, moth) == (START, 0, 0, 0)


async def test_a_draw_keeps_the_pose_rp_of_both(club, razor, moth):
    await club.open(rules={"turn_limit": 3})
    await club.fight(razor, moth)
    first, second = await pose(club, razor), await pose(club, moth)
    assert min(first, second) > 0
    await razor.say("!trick")
    assert standing(club, razor) == (START + first, 0, 0, 1)
    assert standing(club, moth) == (START + second, 0, 0, 1)


async def test_an_abort_takes_back_the_pose_rp_of_both_and_is_no_draw(club, razor, moth, op):
    await club.fight(razor, moth)
    assert min(await pose(club, razor), await pose(club, moth)) > 0
    await op.say("!ref abort 1")
    assert standing(club, razor) == standing(club, moth) == (START, 0, 0, 0)


async def test_a_cancelled_duel_puts_nobody_on_the_ladder(club, razor, moth):
    await club.accepted(razor, moth)
    await razor.say("!withdraw")
    assert (razor.live_duel, club.store.ledger.ladder(1, 10)) == (None, [])


async def test_a_friendly_pays_nothing_even_for_a_pose(club, razor, moth):
    await club.fight(razor, moth, "friendly")
    await pose(club, razor)
    await moth.say("!jackout")
    assert entries(club, razor.decker) == entries(club, moth.decker) == []
    assert changes(club, 1) == [0, 0]


@pytest.mark.parametrize(("fine", "may"), [(START - MIN_RP, True), (START - MIN_RP + 1, False)])
async def test_the_least_rp_that_can_bid_is_enough_for_a_rated_duel(
    club, razor, moth, op, fine, may
):
    await op.say(f"!ref rp razor -{fine} fine")
    await club.accepted(razor, moth)
    assert bool(razor.live_duel and razor.live_duel.rated) == may


async def test_the_daily_limit_counts_each_duel_for_a_whole_day(club, razor, moth, op):
    await club.open(rules={"rated_per_pair_per_day": 2})

    async def is_rated():
        await club.accepted(razor, moth)
        rated = razor.live_duel.rated
        await razor.say("!withdraw")
        return rated

    await club.beat(razor, moth)
    assert await is_rated()
    await op.say("!ref rp moth +5000 enough to keep bidding")
    await club.beat(moth, razor)
    await club.wait(DAY - 1)
    assert not await is_rated()
    await club.wait(2)
    assert await is_rated()


async def test_rp_stops_at_the_ceiling_and_the_ledger_still_adds_up(club, razor, op):
    await op.say("!ref rp razor +1 prize")
    club.store.ledger.pay(1, razor.decker.id, CEILING - razor.rp - 1, Cause.ADJUSTMENT, 0)
    await op.say("!ref rp razor +500 prize")
    assert razor.rp == sum(change for _, change in entries(club, razor.decker)) == CEILING


async def test_a_tie_has_the_same_order_on_the_ladder_and_in_a_rank(club, razor, moth, op):
    for name in ("razor", "moth"):
        await op.say(f"!ref rp {name} +5 prize")
    ledger = club.store.ledger
    assert [ledger.rank(1, rung.decker_id) for rung in ledger.ladder(1, 10)] == [1, 2]


async def test_the_wait_for_a_reboot_runs_from_the_latest_one(club, razor, op):
    assert await reboot(op, razor)
    await club.wait(DAY)
    assert await reboot(op, razor)
    assert not await reboot(op, razor)


async def test_a_reboot_in_one_arena_does_not_use_up_anothers(club, razor, op):
    await club.open(arenas={"main": {"rooms": ["net/#arena"]}, "b": {"rooms": ["net/#b"]}})
    assert await reboot(op, razor)
    assert await reboot(club.join("Chief", room="#b", op=True), club.join("Razor", room="#b"))


async def test_a_link_sheds_no_wait_for_a_reboot_and_closes_the_old_ledger(club, razor, moth, op):
    assert await reboot(op, moth)
    absorbed = moth.decker
    await link(razor, moth)
    assert sum(change for _, change in entries(club, absorbed)) == 0
    assert not await reboot(op, razor)


async def test_a_duel_after_a_reboot_can_be_voided(club, razor, moth, op):
    assert await reboot(op, moth)
    await club.beat(razor, moth)
    await op.say("!ref void 1")
    assert (club.store.history.get(1).voided, razor.rp, moth.rp) == (True, START, START)


async def test_a_win_that_pays_nothing_is_still_in_the_ledger(club, razor, moth):
    await club.fight(razor, moth)
    await razor.say("!reprogram 40 style to armor")
    await moth.say("!jackout")
    assert entries(club, razor.decker)[1:] == [("award", 0)]
    assert entries(club, moth.decker)[1:] == [("penalty", 0)]
