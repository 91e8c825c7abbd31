"""Joining, speaking and listening, against real servers."""

import pytest

from adapters.events import Delivered, Filtered, Left, LinkDown, RoomDown, RoomUp, Said, Visibility
from adapters.interface import ToRoom, UnreachableError
from adapters.irc.settings import Pace
from adapters.text import Look, Span
from tests.adapters.irc_stage import IrcStage, unique
from tests.adapters.stage import until
from tests.servers.inspircd import Inspircd

QUICK = Pace(per_second=200, burst=50)


async def test_a_refused_join_and_a_kick_are_reported_and_retried(ngircd):
    async with IrcStage(ngircd) as stage:
        boss = await stage.enter("boss")
        boss.client.send(f"MODE {stage.room} +k wrong")
        await boss.client.sync()
        await stage.start(wait=False, channel_keys={stage.room.lower(): "sesame"})
        assert "channel_keys" in (await stage.events.next(RoomDown, room=stage.room)).reason
        with pytest.raises(UnreachableError):
            await stage.adapter.send(ToRoom(stage.room, (Span("x"),)))

        await boss.do(f"MODE {stage.room} +k sesame")
        await stage.events.next(RoomUp)
        person = boss.person
        await boss.do(f"KICK {stage.room} {stage.adapter.own_name} :out")
        await stage.events.next(RoomDown, reason=f"kicked by {boss.name}: out", by=person)
        await stage.events.next(RoomUp)
        assert stage.adapter.members(stage.room) == [boss.person]
        assert not stage.events.of(Left)


async def test_rooms_can_be_changed_while_running(ngircd_stage):
    stage, second = ngircd_stage, unique("#second")
    moth = await stage.enter("moth")
    await moth.client.join(second)
    stage.adapter.set_rooms([stage.room, second])
    await stage.events.next(RoomUp, room=second)
    await moth.do(f"PART {second}", f"JOIN {second}")
    assert not stage.events.of(Left)

    stage.adapter.set_rooms([second])
    await moth.client.expect(f"{stage.adapter.own_name}!.* PART {stage.room}")
    assert not stage.adapter.members(stage.room)
    assert [member.name for member in stage.adapter.members(second)] == [moth.name]


@pytest.mark.parametrize("server", ["ngircd", "inspircd"])
async def test_a_muted_message_is_not_delivered_and_a_voice_brings_the_room_back(server, request):
    async with IrcStage(request.getfixturevalue(server)) as stage:
        await stage.start(pace=QUICK, first_retry=600)
        boss = await stage.enter("boss", operator=True)
        bot = stage.adapter.own_name
        message = ToRoom(stage.room, (Span("turn", Look.BAD),), "t")
        await boss.do(f"MODE {stage.room} +m-o {bot}")
        await stage.adapter.send(message)
        assert "cannot speak" in (await stage.events.next(RoomDown, by=boss.person)).reason
        assert await stage.adapter.round_trip()
        assert not stage.events.of(Delivered)

        await boss.do(f"MODE {stage.room} +v {bot}")
        await stage.events.next(RoomUp)
        await stage.adapter.send(message)
        await stage.events.next(Delivered, transaction="t")
        await boss.hears("turn")
        assert not stage.events.of(Said)


async def test_a_room_that_blocks_colour_is_tried_again_without_it(inspircd_stage):
    stage = inspircd_stage
    boss = await stage.enter("boss", operator=True)
    await boss.do(f"MODE {stage.room} +c-o {stage.adapter.own_name}")
    message = ToRoom(stage.room, (Span("turn", Look.BAD),), "t")
    await stage.adapter.send(message)
    await stage.events.next(Delivered)
    await boss.hears("turn")
    assert not stage.events.of(RoomDown)


async def test_a_filtered_line_is_given_up_and_those_around_it_keep_their_order(inspircd_stage):
    stage = inspircd_stage
    boss = await stage.enter("boss", operator=True)
    await boss.do(f"MODE {stage.room} +g-o *ice* {stage.adapter.own_name}")
    for words in ("before", "black ice", "after"):
        await stage.adapter.send(ToRoom(stage.room, (Span(words),), words))
    await stage.events.next(Delivered, transaction="after")
    assert [each.transaction for each in stage.events.of(Delivered)] == ["before", "after"]
    assert stage.events.of(Filtered) == [Filtered("black ice")]
    for words in ("before", "refused one of my lines", "after"):
        await boss.hears(words)
    assert "ice" not in await boss.overheard()
    assert not stage.events.of(RoomDown)


async def test_a_room_stays_down_for_as_long_as_the_mute_lasts(ngircd_stage):
    stage = ngircd_stage
    boss = await stage.enter("boss", operator=True)
    await boss.do(f"MODE {stage.room} +m-o {stage.adapter.own_name}")
    await stage.adapter.send(ToRoom(stage.room, (Span("turn"),), "t"))
    await stage.events.next(RoomDown)
    for _ in range(3):
        await boss.do(f"MODE {stage.room} +t", f"MODE {stage.room} -t")
    assert len(stage.events.of(RoomUp)) == 1

    await boss.do(f"MODE {stage.room} -m")
    await stage.events.next(RoomUp)
    await stage.adapter.send(ToRoom(stage.room, (Span("turn"),), "t"))
    await stage.events.next(Delivered)
    assert (await boss.overheard()).count("turn") == 1


@pytest.mark.parametrize("without", [[], ["ircv3_batch"], ["ircv3_batch", "ircv3_servertime"]])
async def test_history_replayed_on_join_is_not_obeyed(without):
    with Inspircd(services=False, without=without) as server:
        async with IrcStage(server) as stage:
            await stage.start()
            boss, witness = await stage.enter("boss", operator=True), await stage.stranger("w")
            await boss.do(f"MODE {stage.room} +H 10:1h", f"KICK {stage.room} {witness.name}")
            stage.adapter.set_rooms([])
            await boss.client.expect(" PART ")
            await boss.say("!jackout")
            witness.client.send(f"JOIN {stage.room}")
            await witness.client.expect("PRIVMSG .*!jackout")

            stage.adapter.set_rooms([stage.room])
            await stage.events.next(RoomUp)
            await boss.do(f"PRIVMSG {stage.room} :!attack")
            assert [said.words for said in stage.events.of(Said)] == ["!attack"]


async def test_odd_input_is_cleaned_and_only_real_messages_are_reported(inspircd_stage):
    stage = inspircd_stage
    moth, bot = await stage.enter("moth", operator=True), stage.adapter.own_name
    await moth.do(
        f"PRIVMSG @{stage.room} :bid style 40",
        f"NOTICE {bot} :help",
        f"NOTICE {stage.room} :!help",
        f"PRIVMSG {bot} :\x01VERSION\x01",
        f"PRIVMSG {stage.room} :".encode() + b"caf\xe9",
        f"PRIVMSG {stage.room} :\x02!tap\x02 \x0304,01chrome\x03 \x031210\x0f",
        f"PRIVMSG {stage.room} :x\x10r\x10nTOPIC {stage.room} :owned",
    )
    words = [said.words for said in stage.events.of(Said)]
    assert words == ["caf\ufffd", "!tap chrome 10", f"xrnTOPIC {stage.room} :owned"]
    assert not stage.events.of(LinkDown)

    stage.adapter._link.write(f"PRIVMSG {stage.room} :raw\rTOPIC {stage.room} :a\nQUIT")
    assert await moth.hears("raw") == f"rawTOPIC {stage.room} :aQUIT"


@pytest.mark.parametrize("server", ["ngircd", "inspircd"])
async def test_a_long_message_arrives_whole(server, request):
    async with IrcStage(request.getfixturevalue(server)) as stage:
        await stage.start()
        moth = await stage.enter("moth")
        text = (Span("é" * 301), Span("⚡" * 400, Look.GOOD), Span("x" * 1000), Span("|end"))
        await stage.adapter.send(ToRoom(stage.room, text, "t"))
        await moth.hears("|end")
        bodies = [line.split(" :", 1)[1] for line in moth.client.heard(" PRIVMSG ")]
        assert "".join(bodies).replace("... ", "") == "".join(span.text for span in text)
        assert max(len(line.encode()) for line in moth.client.lines) == 510
        await stage.events.next(Delivered)
        assert len(stage.events.of(Delivered)) == 1


@pytest.mark.parametrize("server", ["ngircd", "inspircd"])
async def test_the_bot_knows_whether_a_channel_is_public_and_whom_it_silences(server, request):
    async with IrcStage(request.getfixturevalue(server)) as stage:
        boss, troll = await stage.enter("boss"), await stage.enter("troll")
        boss.client.send(f"MODE {stage.room} +sb {troll.name}!*@*")
        await boss.client.sync()
        await stage.start()
        await stage.events.next(Visibility, public=False)

        def silenced():
            return [stage.adapter.is_silenced(stage.room, each.person) for each in (boss, troll)]

        await until(lambda: silenced() == [False, True])
        await boss.do(f"MODE {stage.room} -sb {troll.name}!*@*")
        await stage.events.next(Visibility, public=True)
        assert silenced() == [False, False]
        await boss.do(f"MODE {stage.room} +mi")
        await stage.events.next(Visibility, public=False)
        assert silenced() == [False, True]
        await boss.do(f"MODE {stage.room} +v {troll.name}")
        assert silenced() == [False, False]
