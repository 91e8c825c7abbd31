import os
import signal

import pytest

from adapters.text import bare
from rules.duel.state import NO_STATS
from tests.referee.club import ROOM


async def play_out(player, send):
    await send("!bid style 30 armor 40")
    await send("!bid chrome 50 wires rest")
    while player.live_duel:
        await send("!attack")


@pytest.mark.parametrize("words", ["!practice", "!practice HARD", "!challenge Netduel easy"])
async def test_the_house_fights_a_friendly_to_the_end(club, razor, words):
    assert (await razor.say(words)).has("stakes.practice_*")
    await play_out(razor, razor.say)
    assert club.store.history.get(1).end == "flatline"
    assert razor.rp == 15_000


async def test_a_private_practice_leaves_no_trace_in_the_room(club, razor, moth, op):
    await razor.msg("practice")
    assert (await moth.msg("status")).has("status.none")
    told = await op.msg("ref list")
    assert told.has("ref.list")
    assert not told.has("ref.listed_duel")
    await club.restart()
    await play_out(razor, razor.msg)
    assert (await moth.msg("replay 1")).has("replay.unknown", number=1)
    assert (await moth.msg("history razor")).has("history.none")
    assert bare(club.store.history.steps(1)[1].narration[0]) in await razor.msg("replay 1")
    assert club.told(ROOM) == ""


async def test_the_house_is_never_shown_a_sealed_bid_a_reserve_or_the_secret(club, razor):
    await club.open(rules={"bidding": "sealed"})
    thoughts = []
    club.world.worker.start = lambda think, done: thoughts.append(think)
    await razor.say("!practice")
    await razor.msg("bid a 1 c 1 s 20 w 1")
    level, view, seat, luck = thoughts[-1].args
    assert (view.challenger.bid, view.challenger.reserve) == (NO_STATS, 0)
    assert (level, seat, type(luck)) == ("lesson", "defender", int)


async def test_the_house_moves_after_a_restart_and_after_its_process_dies(club, razor):
    await razor.say("!practice normal")
    club.world.worker.start = lambda think, done: None
    await razor.say("!bid style 30 armor 40")
    assert (await club.restart()).has("duel.bid", actor="House")
    (pid,) = club.world.worker._pool._processes
    os.kill(pid, signal.SIGKILL)
    await razor.say("!bid chrome 1 wires 1")
    while razor.live_duel:
        await razor.say("!trick")
    assert club.store.history.get(1).winner == "defender"
