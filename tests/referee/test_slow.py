"""Slow duels, and clocks that are longer than the host's uptime."""

import pytest

from bot.features.duels.clocks import slow
from tests.referee.club import ROOM

HOUR, DAY = 3600, 86_400


def duel(club, number=1):
    return club.store.live_duels.get(number)


@pytest.fixture
def kit(club):
    return club.join("Kit")


async def test_each_move_has_a_day_and_no_rp_is_at_stake(club, razor, moth):
    await razor.say("!challenge moth slow")
    await club.wait(DAY - 1)
    await moth.say("!accept")
    await club.wait(DAY - 1)
    await club.bid(razor, moth)
    await club.wait(DAY - 1)
    assert duel(club)
    await club.wait(2)
    assert (club.store.history.get(1).end, razor.rp, moth.rp) == ("timeout", 15_000, 15_000)


async def test_someone_who_is_away_is_told_when_next_seen_and_only_once(club, razor, moth):
    await moth.say("!handle Moth")
    await moth.leave()
    await razor.say("!challenge moth slow")
    await razor.leave()
    assert (await moth.come_back()).has("slow.challenge", name="Razor", to="moth")
    await moth.leave()
    assert await moth.come_back() == ""
    await moth.say("!accept")
    await club.wait(HOUR)
    assert (await razor.come_back()).has("prompt.opening", to="razor")


async def test_whoever_is_due_is_told_even_if_they_came_while_the_referee_was_away(
    club, razor, moth
):
    await club.fight(razor, moth, "slow")
    await moth.leave()
    await razor.say("!trick")
    await club.close()
    club.net.people[ROOM].append(moth.person)
    assert (await club.open()).has("slow.turn", number="1", to="moth")
    assert await club.restart() == ""


async def test_the_clock_of_a_bid_runs_for_someone_who_stays_away(club, razor, moth):
    await razor.say("!challenge moth slow")
    await razor.leave()
    await moth.say("!accept")
    await club.wait(DAY + 1)
    assert duel(club) is None


async def test_it_takes_no_place_and_runs_beside_a_live_duel(club, razor, moth, kit):
    await club.open(max_duels_per_room=1)
    await club.fight(razor, moth, "slow")
    await club.fight(razor, kit)
    await razor.say("!trick")
    assert (duel(club, 1).duel.turns, duel(club, 2).duel.turns) == (0, 1)
    await razor.say("!trick #1 by post")
    assert duel(club, 1).duel.turns == 1
    assert club.last_flourish(1) == "by post"
    assert (await razor.say("!jackout #3")).has("slow.not_yours")


async def test_one_can_begin_and_be_bid_during_a_live_duel(club, razor, moth, kit):
    await club.fight(razor, kit)
    await club.accepted(moth, razor, "slow")
    await moth.msg("bid style 40 armor 30")
    await razor.msg("bid #2 armor 30 chrome 60 style 35 wires 15")
    assert duel(club, 2).duel.binding


async def test_a_move_that_could_be_for_another_duel_is_asked_about(club, razor, moth, kit):
    await club.fight(razor, moth, "slow")
    await club.fight(kit, razor)
    await kit.say("!jackout")
    assert (await razor.say("!jackout")).has("slow.which")
    await club.wait(601)
    await razor.say("!trick")
    await club.accepted(razor, kit, "slow")
    await moth.say("!trick")
    assert (await razor.say("!trick")).has("slow.which")
    assert duel(club).duel.turns == 2


async def test_one_can_be_withdrawn_by_number_before_it_binds(club, razor, moth, kit):
    await club.accepted(razor, moth, "slow")
    await club.accepted(razor, kit)
    await razor.say("!withdraw #1")
    assert (duel(club, 1), duel(club, 2).id) == (None, 2)


async def test_a_number_is_only_words_to_someone_with_no_slow_duel(club, razor, moth):
    await club.fight(razor, moth)
    await razor.say("!trick #7 fan")
    assert club.last_flourish(1) == "#7 fan"


async def test_a_number_within_a_flourish_names_no_duel(club, razor, moth, kit):
    await club.fight(razor, moth, "slow")
    await club.fight(razor, kit)
    await razor.say("!trick from your #1 fan")
    assert (duel(club, 1).duel.turns, duel(club, 2).duel.turns) == (0, 1)


async def test_a_decker_called_slow_can_still_be_challenged(club, razor):
    slow = club.join("Slow")
    await razor.say("!challenge @Slow")
    await slow.say("!accept")
    assert razor.live_duel.rated


async def test_their_number_is_bounded(club, razor, moth):
    await razor.say("!challenge moth slow")
    assert (await moth.say("!challenge razor slow")).has("slow.already")
    for number in range(slow.MOST_EACH):
        club.join(f"pen{number}x")
        told = await razor.say(f"!challenge pen{number}x slow")
    assert told.has("slow.too_many", name="Razor")


async def test_an_outage_of_any_length_does_not_abort_one(club, razor, moth):
    await club.fight(razor, moth, "slow")
    club.net.go_down()
    await club.settle()
    await club.wait(9 * DAY)
    club.net.come_up()
    await club.settle()
    await club.wait(DAY - 1)
    assert duel(club)
    await club.wait(2)
    assert duel(club) is None


@pytest.mark.parametrize("crash", [False, True])
async def test_a_long_clock_runs_out_on_a_host_that_restarts_daily(club, razor, moth, crash):
    await club.open(clocks={"turn": "3d"})
    await club.fight(razor, moth)
    for _ in range(3):
        await club.wait(DAY - HOUR)
        if crash:
            club.world.clocks.stop_all()  # so that nothing is stored on the way down
        await club.restart(down_for=HOUR)
    await club.wait(3 * HOUR - 1)
    assert duel(club)
    await club.wait(3 * 1.5 * HOUR if crash else 2)
    assert club.store.history.log(1)[-1]["missed"]


async def test_an_outage_leaves_time_to_answer_and_the_next_turn_is_whole(club, razor, moth):
    await club.fight(razor, moth, "slow")
    await club.wait(DAY - 5)
    await club.restart(down_for=DAY)
    await club.wait(HOUR - 1)
    await razor.say("!trick")
    club.world.clocks.stop_all()
    await club.restart()
    await club.wait(DAY - 1)
    assert duel(club).duel.turns == 1


async def test_a_tournament_can_be_slow(club, razor, moth, kit, op):
    await club.open(max_duels_per_room=1)
    entrants = [razor, moth, kit, club.join("Ash")]
    await op.say("!ref tourney open knockout slow")
    for player in entrants:
        await player.say("!tourney join")
    await op.say("!ref tourney start")
    await club.wait(HOUR)
    for player in entrants:
        await player.say("!accept")
    assert [each.slow for each in club.store.live_duels.in_arena(1)] == [True, True]
    await club.wait(DAY + 1)
    assert len(club.store.challenges.called_in(1)) == 1
