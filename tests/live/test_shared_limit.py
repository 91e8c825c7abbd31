"""A server on which everyone without voice shares one allowance, and a troll who spends it."""

import pytest

from tests.adapters.stage import until
from tests.live.duelling import Duel, up
from tests.servers.shared_bucket import SharedBucket


@pytest.fixture
async def relay(scene, ngircd):
    relay = await scene.enter_async_context(SharedBucket(ngircd))
    scene.add_irc(relay)
    return relay


async def set_mode(scene, op, change):
    op.client.send(f"MODE {scene.channel} {change}")
    await op.client.sync()


async def flood(troll):
    while not troll.client.heard("throttled due to flooding"):
        await troll.say("lol")
        await troll.client.sync()  # one by one, since ngIRCd reads a burst slowly


async def test_as_an_op_it_voices_players_and_takes_back_only_that(scene, relay):
    op, moth, razor, troll = await scene.on_irc("Op", "Moth", "Razor", "Troll")
    await set_mode(scene, op, f"+v {razor.name}")
    bot = await scene.start()
    await set_mode(scene, op, f"+o {scene.nick}")
    duel = await Duel.begin(moth, razor)
    await until(lambda: relay.voiced(scene.channel) == {moth.name, razor.name})
    await flood(troll)
    await duel.turn()
    assert {nick for nick, _ in relay.dropped} == {troll.name}

    await bot.stop()  # what it gave is still its own after a restart
    await bot.start()
    await set_mode(scene, op, f"+o {scene.nick}")
    await duel.resumed()
    await duel.lost_by(razor)
    await until(lambda: moth.name not in relay.voiced(scene.channel))
    assert relay.voiced(scene.channel) == {razor.name}


async def test_otherwise_it_says_what_to_do_and_a_dropped_move_is_no_miss(scene, relay):
    op, moth, razor, troll = await scene.on_irc("Op", "Moth", "Razor", "Troll")
    bot = await scene.start(clocks={"turn": "3s"})
    await set_mode(scene, op, f"+v {scene.nick}")
    await op.asks("!ref tourney open swiss", "make me an op")
    assert "op the bot" in (await bot.command("check", "--connect")).stdout

    duel = await Duel.accepted(moth, razor)
    await flood(troll)
    await duel.bid()
    await moth.say("!moves")
    await moth.hears("may have dropped your answer", private=True)
    assert (moth.name, "!moves") in relay.dropped
    await moth.whisper("!moves")
    await razor.hears(rf"Moves \d.*{up(razor)}")
    assert not razor.heard("missed the turn")
