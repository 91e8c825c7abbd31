"""What a duel on IRC survives."""

import asyncio

import pytest

from tests.adapters.stage import until
from tests.live.duelling import Duel, up
from tests.servers.inspircd import Inspircd
from tests.servers.ngircd import Ngircd


def has_seen(player, nick):
    return player.client.heard(f" (353 .*|JOIN ).*{nick}|{nick}!.* JOIN ")


@pytest.mark.parametrize("kind", [Ngircd, Inspircd])
async def test_a_duel_waits_out_a_server_restart(scene, kind):
    server = scene.enter_context(kind())
    scene.add_irc(server)
    moth, razor = await scene.on_irc("Moth", "Razor")
    if kind is Inspircd:
        await moth.client.register("hunter2")
    bot = await scene.start()
    duel = await Duel.begin(moth, razor)
    await duel.turn()

    await asyncio.to_thread(server.restart)
    await bot.logged("link down")
    login = {"sasl": (moth.name, "hunter2")} if kind is Inspircd else {}
    await asyncio.gather(scene.reconnect(moth, **login), scene.reconnect(razor))
    await bot.logged("room up")
    for player in (moth, razor):
        await player.asks("!status", f"{razor.name} is up, .* left")
    await duel.fight()
    assert not moth.heard("netsplit")
    assert [record["result"]["end"] for record in await bot.export()] == ["flatline"]


@pytest.mark.parametrize("kind", [Ngircd, Inspircd])
async def test_a_netsplit_stops_the_clock_until_the_decker_is_back(scene, kind):
    hub = scene.enter_context(kind())
    leaf = scene.enter_context(kind(hub=hub))
    scene.add_irc(hub)
    (near,), (far,) = await asyncio.gather(scene.on_irc("Near"), scene.on_irc("Far", server=leaf))
    if kind is Inspircd:
        far.client.send("OPER root root")
        far.client.send("CONNECT irc.test")
    await scene.start()
    await until(lambda: has_seen(near, far.name) and has_seen(far, scene.nick))
    duel = await Duel.begin(far, near)

    leaf.close()
    await near.hears(f"{far.name} is cut off by a netsplit")
    await near.asks("!status", "clock stopped")
    await scene.reconnect(far)
    await duel.resumed()
    await near.asks("!status", f"{far.name} is up, .* left")
    await duel.fight()


async def test_a_mute_holds_the_narration_and_ends_with_one_prompt(scene, ngircd):
    scene.add_irc(ngircd)
    boss, moth, razor = await scene.on_irc("Boss", "Moth", "Razor")
    bot = await scene.start()
    duel = await Duel.begin(moth, razor)
    await boss.hears("New here")
    boss.client.send(f"MODE {scene.channel} +mvv {moth.name} {razor.name}")
    await boss.client.sync()
    await moth.say("!moves")
    await bot.logged("cannot speak")
    for change in ("-t", "-n", "-i"):  # each could have lifted the mute
        boss.client.send(f"MODE {scene.channel} +{change[1]}")
        boss.client.send(f"MODE {scene.channel} {change}")
        await boss.client.sync()
        await moth.asks("status", "clock stopped", private=True)

    boss.client.send(f"MODE {scene.channel} -m")
    await duel.turn_told()
    await duel.resumed()
    await duel.lost_by(razor)
    assert len(moth.heard(r"Moves \d")) == len(moth.heard("is back on")) == 1


async def test_a_kick_loop_piles_up_no_prompts(scene, ngircd):
    scene.add_irc(ngircd)
    boss, moth, razor = await scene.on_irc("Boss", "Moth", "Razor")
    bot = await scene.start()
    duel = await Duel.begin(moth, razor)
    await boss.hears("New here")
    boss.client.send(f"MODE {scene.channel} +m")
    for _ in range(2):
        boss.client.send(f"KICK {scene.channel} {scene.nick} :out")
        await bot.logged("kicked by")
        await bot.logged("room up")
    # A mute that ends in the middle of a burst leaves all its lines in doubt, to be said again.
    await bot.logged("cannot speak")

    boss.client.send(f"MODE {scene.channel} -m")
    await duel.resumed()
    await duel.lost_by(moth)
    assert len(moth.heard("is back on")) == 1


async def test_a_filtered_line_is_given_up_and_its_player_is_told(scene, inspircd):
    scene.add_irc(inspircd, throttle={"per_second": 100, "burst": 100})
    boss, moth, razor = await scene.on_irc("Boss", "Moth", "Razor")
    bot = await scene.start()
    duel = await Duel.begin(moth, razor)
    await boss.hears("New here")
    boss.client.send(f"MODE {scene.channel} +g *Moves*vs*")
    await boss.client.sync()
    await moth.say("!moves")
    await razor.hears("refused one of my lines")
    await bot.logged("given up")
    await razor.hears(f"{razor.name}: .*refused my message")

    await razor.say("!trick")
    await razor.hears(up(moth))
    await duel.lost_by(moth)
    assert len(razor.heard("refused one of my lines")) == 1
    assert len(razor.heard()) == len(set(razor.heard()))
    assert not bot.entries("room down")
