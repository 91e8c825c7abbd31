import os
import signal

import pytest

from rules.duel.state import NO_STATS
from tests.referee.club import ROOM


async def play_out(player, send):
    await send("!bid style 30 armor 40")
    await send("!bid chrome 50 wires rest")
    while player.bout:
        await send("!attack")


@pytest.mark.parametrize("words", ["!practice", "!practice HARD", "!challenge Netduel easy"])
async def test_the_house_fights_a_friendly_to_the_end(club, razor, words):
    assert "Practice, on" in await razor.say(words)
    await play_out(razor, razor.say)
    assert club.store.history.get(1).end == "flatline"
    assert razor.rp == 15_000


async def test_only_a_first_practice_explains_each_step(club, razor):
    await razor.say("!practice")
    await play_out(razor, razor.say)
    lessons = club.told(ROOM).count("Coach:") + club.told(ROOM).count("New here?")
    assert lessons == len(club.store.history.log(1))
    await razor.say("!practice")
    await play_out(razor, razor.say)
    assert club.told(ROOM).count("Coach:") + 1 == lessons


async def test_a_private_practice_leaves_no_trace_in_the_room(club, razor, moth, op):
    await razor.msg("practice")
    assert "No duel is on" in await moth.msg("status")
    assert "Duels: none" in await op.msg("ref list")
    await club.restart()
    await play_out(razor, razor.msg)
    assert "no duel #1" in await moth.msg("replay 1")
    assert "finished no duel" in await moth.msg("history razor")
    assert "Duel #1" in await razor.msg("replay 1")
    assert club.told(ROOM) == ""


async def test_the_house_is_never_shown_a_sealed_bid_a_reserve_or_the_secret(club, razor):
    await club.open(rules={"bidding": "sealed"})
    thoughts = []
    club.world.worker.start = lambda think, done: thoughts.append(think)
    await razor.say("!practice")
    await razor.msg("bid a 1 c 1 s 20 w 1")
    level, view, seat, luck = thoughts[-1].args
    assert (view.challenger.bid, view.challenger.reserve) == (NO_STATS, 0)
    assert (level, seat, type(luck)) == ("normal", "defender", int)


async def test_the_house_moves_after_a_restart_and_after_its_process_dies(club, razor):
    await razor.say("!practice")
    club.world.worker.start = lambda think, done: None
    await razor.say("!bid style 30 armor 40")
    assert "House bids" in await club.restart()
    (pid,) = club.world.worker._pool._processes
    os.kill(pid, signal.SIGKILL)
    await razor.say("!bid chrome 1 wires 1")
    while razor.bout:
        await razor.say("!trick")
    assert club.store.history.get(1).winner == "defender"
