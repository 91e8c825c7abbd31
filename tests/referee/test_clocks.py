import asyncio

from structlog.testing import capture_logs

from adapters import events as net
from tests.referee.club import ROOM


async def test_a_refused_command_does_not_reset_the_clock(club, razor, moth):
    await club.fight(razor, moth)
    await club.wait(119)
    await razor.say("!tap armor 1")
    assert (await club.wait(2)).has("clock.attack_for")


async def test_a_timeout_cancels_a_duel_that_is_not_binding(club, razor, moth):
    await club.accepted(razor, moth)
    assert (await club.wait(180 + 60)).has("duel.cancelled.*")
    assert razor.rp == 15_000


async def test_a_challenge_expires(club, razor, moth):
    await razor.say("!challenge moth")
    assert (await club.wait(299)).has("challenge.warning", names="Moth", time="1m15s")
    assert (await club.wait(2)).has("challenge.expired")
    assert (await moth.say("!accept")).has("challenge.none")


async def test_a_clock_starts_when_its_prompt_has_gone_out(club, razor, moth):
    await club.fight(razor, moth)
    club.net.receipts = False
    await razor.say("!trick")
    assert await club.wait(1000) == ""
    club.net.confirm_all()
    assert not (await club.wait(119)).has("clock.attack_for")
    assert (await club.wait(2)).has("clock.attack_for", name="Moth")


async def test_a_move_that_is_on_its_way_beats_the_clock(club, razor, moth):
    await club.fight(razor, moth)
    club.net.gate = asyncio.Event()
    await club.wait(125)
    club.net.sink(net.Said(razor.person, ROOM, "!trick"))
    club.net.gate.set()
    assert not (await club.settle()).has("clock.attack_for")
    assert razor.live_duel.duel.turns == 1


async def test_an_expiry_in_the_same_commit_as_a_move_is_stale(club, razor, moth):
    await club.fight(razor, moth)
    (clock,) = club.world.clocks.current.values()
    club.net.sink(net.Said(razor.person, ROOM, "!trick"))
    club.world.clocks._expire(clock)
    await club.settle()
    assert razor.live_duel.duel.turns == 1


async def test_one_who_is_off_the_network_gets_one_grace_a_duel(club, razor, moth):
    await club.fight(razor, moth)
    await razor.leave()
    assert (await club.wait(121)).has("clock.grace")
    await razor.come_back()
    await razor.say("!trick")
    assert not (await club.wait(119)).has("clock.attack_for")
    await moth.say("!trick")
    await razor.leave()
    assert (await club.wait(121)).has("clock.attack_for", name="Razor")


async def test_a_netsplit_stops_the_clock_until_the_return(club, razor, moth):
    await club.fight(razor, moth)
    await club.wait(100)
    assert (await razor.leave(netsplit=True)).has("clock.split")
    assert await club.wait(1000) == ""
    told = await razor.come_back()
    assert told.has("prompt.turn", name="Razor")
    assert told.has("prompt.clock", time="1m")
    assert not (await club.wait(59)).has("clock.attack_for")
    assert (await club.wait(2)).has("clock.attack_for")


async def test_a_duel_cut_off_for_half_an_hour_is_aborted_and_its_pose_rp_taken_back(
    club, razor, moth
):
    await club.fight(razor, moth)
    club.roll(100, 1)
    await razor.say("!pose")
    club.net.go_down()
    await club.wait(1000)
    club.net.go_down()
    await club.wait(799)
    assert razor.live_duel
    await club.wait(2)
    club.net.come_up()
    assert (await club.settle()).has("duel.end.aborted")
    assert razor.rp == 15_000


async def test_a_restart_gives_a_new_prompt_and_time_to_answer(club, razor, moth):
    await club.accepted(razor, moth)
    await club.wait(170)
    told = await club.restart(down_for=86_400)
    assert len(told.lines("clock.back")) == 1
    assert told.has("prompt.opening", opponent="Moth", budget=150, to="razor")
    assert not (await club.wait(59)).has("clock.missed_bid")
    assert (await club.wait(2)).has("clock.missed_bid")


async def test_deckers_who_vanished_with_the_referee_are_waited_for(club, razor, moth):
    await club.fight(razor, moth)
    club.net.people[ROOM].clear()
    await club.restart()
    await moth.come_back()
    assert await club.wait(1000) == ""
    assert (await razor.come_back()).has("prompt.turn")


async def test_one_who_quits_during_an_outage_gains_nothing(club, razor, moth):
    await club.fight(razor, moth)
    club.net.people[ROOM].remove(razor.person)
    await club.restart()
    assert (await club.wait(241)).has("clock.attack_for", name="Razor")


async def test_a_jump_of_the_system_clock_times_nobody_out(club, razor, moth):
    await club.fight(razor, moth)
    for jump in (10**7, -(10**8)):
        club.timers.epoch += jump
        assert await club.wait(10) == ""
    with capture_logs() as logs:
        assert (await razor.say("!trick")).has("action.trick")
    assert "system clock jumped" in logs[0]["event"]


async def test_narration_that_was_not_confirmed_is_sent_again_after_a_restart(club, razor, moth):
    await club.fight(razor, moth)
    club.net.receipts = False
    turn = await razor.say("!trick")
    club.net.receipts = True
    assert (await club.restart()).splitlines()[0] == turn
    assert turn not in await club.restart()


async def test_of_a_backlog_each_due_move_counts_once_and_nothing_else(club, razor, moth, op):
    await club.fight(razor, moth)
    lines = [
        (op, "!ref abort 1"),
        (moth, "!taunt"),
        (razor, "!trick"),
        (moth, "!trick"),
        (razor, "!moves"),
    ]
    club.net.backlog = [
        net.Said(player.person, ROOM, words, event_id=f"${number}", backlog=True)
        for number, (player, words) in enumerate([*lines, (op, "!challenge")])
    ]
    told = await club.restart()
    assert [step["action"] for step in club.store.history.log(1)[3:]] == ["trick", "trick"]
    assert not told.has("refusal.out_of_turn")
    assert not club.store.challenges.in_arena(1)


async def test_an_event_that_comes_twice_has_one_effect(club, razor, moth):
    await club.fight(razor, moth)
    await razor.say("!trick", event_id="$a")
    club.net.sink(net.Position("after a"))
    await moth.say("!trick")
    await club.restart()
    assert await razor.say("!trick", event_id="$a") == ""
    assert club.net.position == "after a"


async def test_a_flapping_link_piles_up_no_prompts(club, razor, moth):
    await club.fight(razor, moth)
    club.net.receipts = False
    for _ in range(3):
        club.net.go_down()
        club.net.come_up()
        await club.settle()
    await club.wait(2)
    assert len(club.store.traffic.unsent(1)) == 1
    club.net.confirm_all()
    assert (await club.wait(121)).has("clock.attack_for")
