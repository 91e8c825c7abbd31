"""Whole duels on IRC, between real clients and the real process."""

import re

import pytest

from tests.clients.irc import IrcClient
from tests.live.duelling import STURDY_BIDS, Duel, up


@pytest.fixture(params=["ngircd", "inspircd"])
def ircd(request):
    return request.getfixturevalue(request.param)


async def test_a_url_is_enough_for_a_duel_whose_rp_and_record_last(scene, ngircd):
    moth, razor = await scene.on_irc("Moth", "Razor", server=ngircd)
    bot = await scene.prepare(ngircd.url(scene.channel), "--nick", scene.nick).start()
    duel = await Duel.begin(moth, razor)
    await duel.lost_by(moth)
    assert f"{razor.name} wins" in duel.ending

    await bot.restart()
    assert (await moth.rp(), await razor.rp()) == (15_000 - 210, 15_000 + 20 * 21)
    exported = await bot.command("export")
    verified = await bot.command("verify", "-", stdin=exported.stdout)
    assert (verified.returncode, verified.stdout) == (0, "1 ok\n")


async def test_a_duel_to_the_flatline_with_a_move_out_of_turn_and_a_nick_change(scene, ircd):
    scene.add_irc(ircd, guests="rated")
    moth, razor, thief = await scene.on_irc("Moth", "Razor", "Thief")
    bot = await scene.start()
    duel = await Duel.begin(moth, razor)
    assert not thief.heard("(?i)your budget|your reserve") + thief.heard(private=True)
    await razor.asks("!attack", rf"not your turn\. {moth.name} is up")
    await duel.turn()

    handle = moth.name
    await moth.client.rename(f"{handle}_away")
    await thief.client.rename(handle)
    assert f"{handle}_away, you're up" in await duel.turn()
    await thief.asks("!jackout", "not in a duel")
    await duel.fight()

    (record,) = await bot.export()
    assert (record["challenger"]["handle"], record["result"]["end"]) == (handle, "flatline")
    assert [step["action"] for step in record["log"][3:6]] == ["moves", "moves", "attack"]
    rp = record["result"]["rp"]
    assert (await moth.rp(), await razor.rp()) == (rp["challenger"], rp["defender"])
    assert rp["challenger"] != 15_000


async def test_a_timeout_is_warned_of_and_costs_what_a_jackout_does(scene, ircd):
    scene.add_irc(ircd, guests="rated")
    moth, razor = await scene.on_irc("Moth", "Razor")
    bot = await scene.start(clocks={"turn": "1s"})
    await (await Duel.accepted(moth, razor)).send_bids(STURDY_BIDS)
    await moth.hears("1s left to act", private=True)
    await razor.hears(f"{moth.name} missed the turn")
    await razor.hears(f"{razor.name} wins.*half penalty 210")
    assert await moth.rp() == 15_000 - 210
    assert [record["result"]["end"] for record in await bot.export()] == ["timeout"]


async def test_quitting_earns_one_grace_and_then_loses(scene, ngircd):
    scene.add_irc(ngircd)
    moth, razor = await scene.on_irc("Moth", "Razor")
    await scene.start(clocks={"turn": "1s", "grace": "1s"})
    await (await Duel.accepted(moth, razor)).send_bids(STURDY_BIDS)
    await moth.client.quit("irc.test leaf.test")
    await razor.hears("gets one grace period")
    await razor.hears(f"{razor.name} wins")
    assert not razor.heard("netsplit")


async def test_a_killed_bot_finishes_the_same_duel(scene, ircd):
    scene.add_irc(ircd, guests="rated")
    moth, razor = await scene.on_irc("Moth", "Razor")
    bot = await scene.start()
    duel = await Duel.accepted(moth, razor)
    await moth.hears("Bid Style", private=True)
    await bot.kill()
    await bot.start()
    await duel.resumed()
    await duel.bid()
    told = await duel.turn()
    await bot.kill()
    await bot.start()
    await duel.resumed(up(razor))  # a kill may have the last outage's lines said again
    await duel.fight()

    (record,) = await bot.export()
    rolls = [int(roll) for roll in re.findall(r"(?:Moves|vs) (\d+)\+", told)]
    assert record["log"][3] == {**record["log"][3], "action": "moves", "rolls": rolls}
    assert record["log"][4]["by"] == "defender"
    assert moth.heard(record["dice"]["commitment"][:32])
    assert await razor.rp() == record["result"]["rp"]["defender"]


async def test_bad_input_changes_nothing_even_if_it_is_not_utf8(scene, ircd):
    scene.add_irc(ircd)
    moth, razor = await scene.on_irc("Moth", "Razor")
    bot = await scene.start()
    duel = await Duel.accepted(moth, razor)
    await razor.asks("!attack", "bids aren't all in")
    await moth.hears("Bid Style", private=True)
    moth.client.send(f"PRIVMSG {moth.bot} :bid st".encode() + b"\xff\xfele 40 armor 30")
    await moth.hears("can't read", private=True)
    await moth.asks("bid style 140 armor 30", "adds up to 170", private=True)
    await moth.whisper("status")
    await duel.bid()

    moth.client.send(f"PRIVMSG {moth.room} :!jackout caf".encode() + b"\xe9")
    await duel.turn_told()
    (record,) = await bot.export()
    assert [step["action"] for step in record["log"]] == ["bid", "bid", "bid", "jackout"]
    assert record["log"][-1]["says"] == "caf\ufffd"
    assert not bot.entries("link down")


async def test_sasl_over_tls_with_accounts_guests_and_no_secret_in_the_log(scene, inspircd):
    password = "swordfish-of-the-bot"
    scene.add_irc(
        inspircd,
        url=inspircd.url(tls=True),
        tls_ca=str(inspircd.ca),
        sasl={"account": scene.nick, "password": "${IRC_PASSWORD}"},
    )
    owner = await IrcClient.connect(inspircd, scene.nick)
    await owner.register(password)
    await owner.quit()
    moth, razor, guest = await scene.on_irc("Moth", "Razor", "Guest")
    for player in (moth, razor):
        await player.client.register("hunter2")
    bot = await scene.prepare(scene.config(), env={"IRC_PASSWORD": password}).start()
    moth.client.send(f"WHOIS {scene.nick}")
    await moth.client.expect(rf" 330 \S+ {scene.nick} {scene.nick} ")
    assert await moth.client.expect(" 318 ")
    assert moth.client.heard(rf" 671 \S+ {scene.nick} ")

    await (await Duel.begin(guest, moth)).lost_by(guest)
    assert moth.heard("Friendly, as a guest is playing")
    assert await moth.rp() == 15_000

    duel = await Duel.begin(moth, razor)
    account = razor.name
    await razor.client.quit()
    razor.client.nick = f"{account}_phone"
    await scene.reconnect(razor, username="phone", sasl=(account, "hunter2"))
    await duel.lost_by(razor)
    assert await moth.rp(account) == 15_000 - 210

    secrets = [record["dice"]["secret"] for record in await bot.export()]
    for secret in [password, "AUTHENTICATE", "style", "chrome", *secrets]:
        assert secret.lower() not in bot.log.lower()
