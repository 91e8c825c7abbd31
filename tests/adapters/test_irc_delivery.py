"""Taken is not seen: lines that a server drops, defers, diverts or kills the bot for."""

import asyncio
import contextlib
from dataclasses import replace

import pytest

from adapters.events import (
    Delivered,
    Filtered,
    LinkDown,
    NeedsVoice,
    Position,
    PrivateBlocked,
    RoomDown,
    RoomUp,
)
from adapters.interface import ToPerson, ToRoom
from adapters.irc.adapter import IrcAdapter
from adapters.irc.protocol.complaints import read_complaint
from adapters.irc.protocol.lines import parse
from adapters.irc.sending.pace import PaceEstimate
from adapters.irc.settings import Pace
from adapters.text import Span
from tests.adapters.irc_stage import IrcStage, unique
from tests.adapters.stage import Recorder, running, send_when_open, until
from tests.servers.relay import Bouncer, Dropper, IrcuPace, Relay

QUICK = Pace(per_second=200, burst=50)
THROTTLED = ":irc.test NOTICE {me} :*** Message to {target} throttled due to flooding"
SOLANUM_707 = ":irc.test 707 {me} {target} :Targets changing too fast, message dropped"
IRCU_439 = ":irc.test 439 {me} {target} :Target change too fast. Please wait 1 seconds."
UNREAL_439 = ":irc.test 439 {me} {target} :Message target change too fast. Please wait 1 seconds"
OFTC_415 = ":irc.test 415 {me} {target} :Cannot send to channel (You are not registered)"


@contextlib.asynccontextmanager
async def behind(relay, **settings):
    """Yield a stage whose bot has no rank, and the channel's operator."""
    async with relay, IrcStage(relay.server) as stage:
        boss = await stage.enter("boss")
        await stage.start(**{"port": relay.port, "pace": QUICK, "first_retry": 0.02} | settings)
        yield stage, boss


def words(text):
    return (Span(text),)


async def reaches_two_readers_with_one_line(stage):
    razor, moth, zed = [await stage.enter(name) for name in ("razor", "moth", "zed")]
    assert stage.adapter.allowance.readers == 4
    pacer, written = stage.adapter._link.pacer, []
    write = pacer._write
    pacer._write = lambda line: (written.append(line), write(line))
    await stage.adapter.send(ToPerson(razor.person.key, words("a hit"), "t", (moth.person.key,)))
    await stage.events.next(Delivered, transaction="t")
    assert [await each.hears("a hit", private=True) for each in (razor, moth)] == ["a hit"] * 2
    assert "a hit" not in await zed.overheard()
    assert [line for line in written if "hit" in line] == [
        f"PRIVMSG {razor.name},{moth.name} :a hit"
    ]


async def test_one_line_reaches_two_readers_on_ngircd(ngircd_stage):
    await reaches_two_readers_with_one_line(ngircd_stage)


async def test_one_line_reaches_two_readers_on_inspircd(inspircd_stage):
    await reaches_two_readers_with_one_line(inspircd_stage)


async def test_lines_to_two_readers_share_a_ping_as_far_as_their_bytes_allow(ngircd):
    relay = Relay(ngircd)
    async with behind(relay, pace=Pace(per_second=1, burst=50)) as (stage, boss):
        readers = boss.person.key, (await stage.enter("moth")).person.key
        relay.heard.clear()
        for number in range(4):
            message = ToPerson(readers[0], words("x" * 200), number, readers[1:])
            await stage.adapter.send(message)
        await stage.events.next(Delivered, transaction=3)
        assert [line.split()[0] for line in relay.heard] == ["PRIVMSG"] * 4 + ["PING"]


def delivered(stage):
    return [each.transaction for each in stage.events.of(Delivered)]


@pytest.mark.parametrize("caps", ["", "echo-message"])
async def test_a_backlog_of_long_lines_never_overfills_the_servers_queue(ngircd, caps):
    relay = IrcuPace(ngircd, caps=caps)
    async with behind(relay) as (stage, boss):
        for number in range(15):
            await stage.adapter.send(ToRoom(stage.room, words(f"{number} " + "x" * 400), number))
        await stage.events.next(Delivered, transaction=14)
        assert (relay.kills, delivered(stage)) == (0, list(range(15)))
        assert (await boss.overheard()).count("x" * 400) == 15


async def test_after_a_flood_kill_the_bot_is_slower_even_after_a_restart(ngircd):
    relay = IrcuPace(ngircd)
    async with behind(relay, pace=None) as (stage, _):
        assert stage.adapter.allowance.seconds_per_message == 0
        await stage.adapter.send(ToRoom(stage.room, words("word " * 1500), "t"))
        assert "Excess Flood" in (await stage.events.next(LinkDown)).reason
        assert stage.adapter.allowance.seconds_per_message == 1
        await stage.events.next(RoomUp)
        await stage.adapter.round_trip()
        relay.hang_up("Excess Flood")
        await stage.events.next(LinkDown)
        assert stage.adapter.allowance.seconds_per_message == 2
        settings, position = stage.adapter._settings, stage.events.of(Position)[-1].token

    for changes, stored, seconds in [
        ({}, position, 2),
        ({"pace": Pace(4)}, position, 0.25),
        ({}, "another network's", 0),
    ]:
        restarted = IrcAdapter(replace(settings, **changes), Recorder())
        async with running(restarted, [], stored):
            await asyncio.sleep(0)
            assert restarted.allowance.seconds_per_message == seconds


@pytest.mark.parametrize(("pace", "seconds"), [(Pace(), 2), (Pace(4), 0.25)])
async def test_libera_chats_advice_replaces_only_the_default_throttle(ngircd, pace, seconds):
    async with behind(Relay(ngircd, tokens="NETWORK=Libera.Chat"), pace=pace) as (stage, _):
        assert stage.adapter.allowance.seconds_per_message == seconds


def test_an_answer_that_names_someone_is_no_complaint():
    assert read_complaint(parse(":s 671 Bot al :is using a secure connection")) is None


def test_the_pace_follows_the_lag_and_recovers_to_its_ceiling():
    estimate = PaceEstimate("net", Pace())
    estimate.answered(1, took=0.05, waited=0.05)
    estimate.answered(2, took=60, waited=60)
    assert estimate.seconds == 2  # one stall
    for _ in range(3):
        estimate.answered(1, took=5, waited=9)
    assert estimate.seconds == pytest.approx(5.5)
    for _ in range(100):
        estimate.answered(1, took=0.05, waited=0.05)
    assert estimate.pace == Pace()


@pytest.mark.parametrize("answer", [THROTTLED, SOLANUM_707])
async def test_a_throttled_line_is_said_again_more_slowly_and_voice_is_asked_for_once(
    ngircd, answer
):
    relay = Dropper(ngircd, caps="echo-message")
    async with behind(relay, first_retry=0.1) as (stage, boss):
        for turn in "first", "second":
            relay.drops[stage.room] = answer
            await stage.adapter.send(ToRoom(stage.room, words(turn), turn))
            await until(lambda turn=turn: len(relay.wrote(turn)) == 2)
            assert turn not in delivered(stage)
            relay.drops.clear()
            await stage.events.next(Delivered, transaction=turn)
        assert [line.rpartition(":")[2] for line in (await boss.overheard()).split("\n")] == [
            "first",
            "second",
        ]
        razor = await stage.enter("razor")
        assert stage.adapter.may_have_dropped(razor.person.key, stage.room, 60) is (
            answer == THROTTLED
        )
        assert stage.events.of(NeedsVoice) == [NeedsVoice(stage.room)]
        assert stage.adapter.allowance.seconds_per_message > 1 / QUICK.per_second
        assert not stage.events.of(RoomDown)


@pytest.mark.parametrize(
    "answer", [THROTTLED, OFTC_415, ":irc.test 999 {me} {target} :Never met before", None]
)
async def test_a_room_that_keeps_losing_lines_is_down_until_it_takes_one(ngircd, answer):
    relay = Dropper(ngircd, caps="" if answer else "echo-message")
    async with behind(relay) as (stage, boss):
        relay.drops[stage.room] = answer
        prompt = ToRoom(stage.room, words("you're up"), "t")
        await stage.adapter.send(prompt)
        await stage.events.next(RoomDown)
        assert not delivered(stage)
        relay.drops.clear()
        await stage.events.next(RoomUp)
        await stage.adapter.send(prompt)
        await stage.events.next(Delivered)
        assert (await boss.overheard()).count("you're up") == 1


@pytest.mark.parametrize("answer", [SOLANUM_707, IRCU_439, UNREAL_439, THROTTLED])
async def test_a_deferred_private_prompt_is_sent_again_and_holds_up_nobody(ngircd, answer):
    relay = Dropper(ngircd)
    async with behind(relay, first_retry=0.05) as (stage, boss):
        await stage.adapter.send(ToPerson(boss.person.key, words("hello")))
        razor = await stage.enter("razor")
        relay.drops[razor.name] = answer
        await stage.adapter.send(ToPerson(razor.person.key, words("your bid"), "bid"))
        await stage.adapter.round_trip()
        assert not stage.adapter.reach(razor.person.key)
        assert stage.adapter.reach(boss.person.key)
        await stage.adapter.send(ToPerson(boss.person.key, words("yours"), "other"))
        await stage.events.next(Delivered, transaction="other")
        assert delivered(stage) == ["other"]
        relay.drops.clear()
        then = ToPerson(razor.person.key, words("and then"), "then")
        await send_when_open(stage.adapter, stage.events, then)
        await stage.events.next(Delivered, transaction="then")
        await razor.hears("your bid", private=True)
        await razor.hears("and then", private=True)
        assert delivered(stage) == ["other", "bid", "then"]


async def test_while_targets_are_refused_no_new_one_is_tried_until_they_write(ngircd):
    relay = Dropper(ngircd)
    async with behind(relay, first_retry=600) as (stage, _):
        razor, moth, kite = [await stage.enter(name) for name in ("razor", "moth", "kite")]
        relay.drops = {razor.name: IRCU_439, moth.name: None}
        for actor in razor, moth:
            await stage.adapter.send(ToPerson(actor.person.key, words("bid"), actor.name))
        await stage.events.next(PrivateBlocked, person=moth.person.key)
        await stage.adapter.send(ToPerson(kite.person.key, words("bid"), kite.name))
        await stage.adapter.round_trip()
        assert not delivered(stage) and not relay.wrote(kite.name)
        assert not stage.adapter.could_have_answered(kite.person.key, stage.room, 60, 0)

        relay.drops.clear()
        await moth.whisper("status")
        await moth.hears("bid", private=True)
        await stage.events.next(Delivered, transaction=moth.name)
        assert delivered(stage) == [moth.name]


async def test_with_voice_a_private_line_goes_by_cprivmsg(ngircd):
    relay = Dropper(ngircd, tokens="CPRIVMSG")
    async with behind(relay, first_retry=600) as (stage, boss):
        relay.drops[boss.name] = IRCU_439
        await stage.adapter.send(ToPerson(boss.person.key, words("bid"), "t"))
        await stage.events.next(NeedsVoice)
        await boss.do(f"MODE {stage.room} +v {stage.adapter.own_name}")
        await stage.events.next(Delivered)
        await boss.hears("bid", private=True)
        assert relay.wrote("CPRIVMSG") == [f"CPRIVMSG {boss.name} {stage.room} :bid"]


@pytest.mark.parametrize(
    ("answer", "outcome"),
    [
        (":irc.test 531 {me} {target} :Your message to this user was blocked: spam", [Filtered]),
        (":irc.test 716 {me} {target} :is in +g mode", [PrivateBlocked]),
        (THROTTLED, [PrivateBlocked]),
    ],
)
async def test_a_private_prompt_that_can_never_arrive_does_not_wait_for_ever(
    ngircd, answer, outcome
):
    relay = Dropper(ngircd)
    async with behind(relay, first_retry=0.005) as (stage, boss):
        relay.drops[boss.name] = answer
        await stage.adapter.send(ToPerson(boss.person.key, words("bid"), "t"))
        await stage.events.next(outcome[-1])
        assert [type(e) for e in stage.events.of(Filtered | PrivateBlocked | Delivered)] == outcome


async def test_a_message_is_filtered_if_any_of_its_lines_is(inspircd_stage):
    stage = inspircd_stage
    boss = await stage.enter("boss", operator=True)
    await boss.do(f"MODE {stage.room} +g-o *ice* {stage.adapter.own_name}")
    await stage.adapter.send(ToRoom(stage.room, words("black ice " + "x " * 300), "t"))
    await stage.events.next(Filtered, transaction="t")
    assert not delivered(stage)


@pytest.mark.parametrize("mute", ["+m", "+q *!~netduel@*", "+q $~a"])
async def test_under_z_a_muted_bot_is_down_until_it_is_voiced(ngircd, mute):
    relay = Relay(ngircd, version="solanum-1.0-dev", tokens="X")
    async with behind(relay) as (stage, boss):
        relay.reply("005", "PREFIX=(ov)@+ CHANMODES=eIbq,k,flj,mnz :are supported")
        source = f":{boss.name}!{boss.person.origin} MODE {stage.room}"
        relay.tell(f"{source} +zq someone!*@*")
        await stage.adapter.round_trip()
        assert not stage.events.of(RoomDown)
        relay.tell(f"{source} {mute}")
        assert "only the ops" in (await stage.events.next(RoomDown, by=boss.person)).reason
        await boss.do(f"MODE {stage.room} +t")
        assert len(stage.events.of(RoomUp)) == 1
        await boss.do(f"MODE {stage.room} +v {stage.adapter.own_name}")
        assert len(stage.events.of(RoomUp)) == 2


async def test_a_bouncers_pong_vouches_for_nothing(ngircd):
    relay = Bouncer(ngircd)
    async with behind(relay) as (stage, _):
        await stage.adapter.send(ToRoom(stage.room, words("seen"), "seen"))
        await stage.events.next(Delivered)
        relay.upstream = False
        await stage.adapter.send(ToRoom(stage.room, words("lost"), "lost"))
        trip = asyncio.create_task(stage.adapter.round_trip())
        assert not (await asyncio.wait([trip], timeout=0.3))[0]
        relay.tell(":*status!znc@znc.in PRIVMSG me :Disconnected from IRC. Reconnecting...")
        assert "bouncer" in (await stage.events.next(LinkDown)).reason
        assert not await trip
        assert delivered(stage) == ["seen"]


async def test_a_bouncer_whose_network_falls_silent_is_down(ngircd):
    relay = Bouncer(ngircd)
    async with behind(relay, ping_after=0.1, patience=1) as (stage, _):
        relay.upstream = False
        await stage.events.next(LinkDown)


async def test_channels_that_come_with_the_welcome_are_kept(ngircd):
    async with Bouncer(ngircd) as relay, IrcStage(ngircd) as stage:
        boss = await stage.enter("boss")
        relay.channels = [unique("#own"), stage.room]
        await stage.start(port=relay.port)
        assert stage.adapter.is_operator(stage.room, boss.person)
        await stage.adapter.round_trip()
        assert not relay.wrote("^(PART|JOIN)")
