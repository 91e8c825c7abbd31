"""Duels on Matrix, and between Matrix and IRC."""

import re

from tests.live.duelling import Duel, up
from tests.servers.synapse import Synapse, scratch_folder


async def test_bids_are_encrypted_whoever_opens_the_private_room(scene, synapse):
    moth, razor = await scene.add_matrix(synapse, "moth", "razor", encrypted=True)
    bot = await scene.start()
    opened = await moth.client.open_private(moth.bot)
    await moth.client.sees(opened, moth.bot)
    await (await Duel.begin(moth, razor)).fight()

    assert (moth.client.invitations, len(razor.client.invitations)) == ([], 1)
    for player, private in [(moth, opened), (razor, razor.client.invitations[0])]:
        messages = [each for each in player.client.messages if each.sender == player.bot]
        assert {each.room for each in messages if "your budget" in each.body} == {private}
        assert all(each.encrypted for each in messages)
        stored = await player.client.api("GET", f"/rooms/{private}/messages?dir=b&limit=50")
        assert "m.room.message" not in {event["type"] for event in stored["chunk"]}
    for message in moth.client.messages:
        if "you're up" in message.body:
            (called,) = [p.client.id for p in (moth, razor) if f"{p.name}, you're" in message.body]
            assert message.content["m.mentions"] == {"user_ids": [called]}

    (record,) = await bot.export()
    assert record["result"]["end"] == "flatline"
    for secret in [scene.account.password, "syt_", "style", "chrome", record["dice"]["secret"]]:
        assert secret not in bot.log.lower()


async def test_an_irc_player_fights_a_matrix_player(scene, ngircd, synapse):
    scene.add_irc(ngircd)
    (moth,) = await scene.on_irc("Moth")
    (razor,) = await scene.add_matrix(synapse, "razor")
    bot = await scene.start()
    duel = await Duel.begin(moth, razor)
    await duel.turn("!moves eat static")
    await duel.turn("!trick <b>@room</b>")
    await duel.fight()

    assert razor.heard("“eat static”") and moth.heard("“<b>@.?room</b>”")
    assert len(moth.heard(r"\d vs \d")) == len(razor.heard(r"\d vs \d")) > 2
    (record,) = await bot.export()
    rp = record["result"]["rp"]
    assert await razor.rp(moth.name) == rp["challenger"]
    assert await moth.rp(razor.name) == rp["defender"]


async def test_a_link_makes_one_decker_with_the_lower_rp(scene, ngircd, synapse):
    scene.add_irc(ngircd)
    moth, razor = await scene.on_irc("Moth", "Razor")
    (also_moth,) = await scene.add_matrix(synapse, "nightmoth")
    bot = await scene.start()
    await (await Duel.begin(moth, razor)).lost_by(razor)
    duel = await Duel.begin(also_moth, razor)
    await also_moth.asks("!link", "in a duel", private=True)
    await duel.lost_by(also_moth)

    link = (await moth.asks("!link", r"!link \w+", private=True))[0]
    await also_moth.asks(link, "RP become 14,790.*!confirm", private=True)
    await also_moth.asks("!confirm", "Linked", private=True)
    await moth.hears("Linked", private=True)
    await razor.asks(link, "wrong, used or expired", private=True)
    assert link.split()[1] not in bot.log

    await bot.restart()
    assert await moth.rp() == await also_moth.rp() == 14_790
    await moth.asks("!challenge", "challenges anyone")
    await also_moth.asks("!accept", "can't duel yourself")


async def test_default_rate_limits_lose_nothing_and_cost_no_clock(scene):
    server = scene.enter_context(Synapse(scratch_folder(), limits="default"))
    moth, razor = await scene.add_matrix(server, "moth", "razor")
    for player in (moth, razor):
        server.limit(player.client.id, per_second=0, burst=0)
    clock = 4
    bot = await scene.start(clocks={"turn": clock})
    for player in (moth, razor):
        await player.client.sees(await player.client.open_private(player.bot), player.bot)
    duel = await Duel.begin(moth, razor)
    # Once the burst is used up, a prompt waits for longer than a clock runs.
    spare_turns = 30
    while ' 429 "PUT' not in (server.folder / "synapse.log").read_text():
        assert (spare_turns := spare_turns - 1), "the limit was never met"
        await duel.turn()
    for _ in range(3):
        await duel.turn()
    await duel.lost_by(razor)

    story = ["!accept or !decline", *["bids"] * 3, *[up(moth), up(razor)] * 2]
    assert re.search(".*".join(story), " ".join(razor.heard()), re.DOTALL)
    assert not razor.heard("missed the turn")
    assert [record["result"]["end"] for record in await bot.export()] == ["jackout"]


async def test_a_duel_follows_its_room_through_an_upgrade(scene, synapse):
    moth, razor = await scene.add_matrix(synapse, "moth", "razor", room_version="10")
    bot = await scene.start()
    duel = await Duel.begin(moth, razor)
    await duel.turn()
    await moth.client.upgrade(scene.alias)
    await bot.logged("following a room upgrade")
    await bot.logged('"room up"')
    await razor.client.join(scene.alias)
    await duel.resumed()
    await duel.fight()


async def test_an_undecryptable_bid_is_asked_for_again(scene, synapse):
    moth, razor = await scene.add_matrix(synapse, "moth", "razor")
    await scene.start()
    duel = await Duel.accepted(moth, razor)
    await moth.hears("Bid Style", private=True)
    await moth.client.say_unreadable(await moth.client.private_room(moth.bot))
    await moth.asks("hello?", "couldn't decrypt.*send it again", private=True)
    await moth.whisper("bid style 40 armor 30")
    await duel.defender.hears(f"{razor.name}, send me your bid")


async def test_commands_are_read_as_typed_and_a_line_at_a_time(scene, synapse):
    moth, razor = await scene.add_matrix(synapse, "moth", "razor")
    await scene.start()
    pill = f'<a href="https://matrix.to/#/{razor.client.id}">Someone</a>'
    await moth.client.say(
        moth.room,
        "!roll 1d1*2+1d1*3\n!challenge Someone friendly",
        format="org.matrix.custom.html",
        formatted_body=f"!roll 1d1<em>2+1d1</em>3<br>!challenge {pill} friendly",
    )
    await moth.client.expect(r"rolls .* = 5\b", room=moth.room)
    await razor.client.expect(rf"{razor.name}\b.* Friendly, by request", room=razor.room)
