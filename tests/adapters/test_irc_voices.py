"""Lending voice, seeing that a shared limit is near, and asking a client for a sign of life."""

import contextlib

import pytest

from adapters.events import Alive
from adapters.interface import Exemption
from tests.adapters.irc_stage import IrcStage
from tests.adapters.stage import until
from tests.servers.relay import Relay
from tests.servers.shared_bucket import SharedBucket


@pytest.fixture
async def stage(ngircd):
    """The bot is the channel's op."""
    async with contextlib.AsyncExitStack() as stack:
        relay = await stack.enter_async_context(SharedBucket(ngircd))
        yield await (await stack.enter_async_context(IrcStage(relay))).start()


async def exempt(stage, *actors):
    """Return who has voice once the adapter has done all that it will."""
    for _ in range(4):
        stage.adapter.exempt(stage.room, {actor.person.key for actor in actors})
        await stage.adapter.round_trip()
    return stage.server.voiced(stage.room)


async def test_a_server_with_no_shared_limit_needs_nothing(ngircd_stage):
    razor = await ngircd_stage.enter("razor")
    for _ in range(12):
        await razor.say("hello")
    await ngircd_stage.adapter.round_trip()
    assert ngircd_stage.adapter.exemption(ngircd_stage.room) is Exemption.NEEDLESS
    assert not ngircd_stage.adapter.may_have_dropped(razor.person.key, ngircd_stage.room, 60)


async def test_a_loan_follows_a_nick_and_an_ops_gift_is_kept(stage):
    boss = await stage.enter("boss", operator=True)
    razor, moth = await stage.enter("razor"), await stage.enter("moth")
    await boss.do(f"MODE {stage.room} +v {moth.name}")
    assert await exempt(stage, razor, moth, boss) == {razor.name, moth.name}
    old = razor.name
    await razor.client.rename(f"{old}x")
    await stage.adapter.round_trip()
    await exempt(stage)
    await boss.client.sync()
    assert [line.split(" ", 3)[3] for line in boss.client.heard(r"netduel@\S+ MODE \S+ .v")] == [
        f"+v {old}",
        f"-v {razor.name}",
    ]


@pytest.mark.parametrize("change", ["-v {}", "+b {}!*@*"])
async def test_voice_is_not_given_against_an_op(stage, change):
    boss, razor = await stage.enter("boss", operator=True), await stage.enter("razor")
    assert await exempt(stage, razor) == {razor.name}
    await boss.do(f"MODE {stage.room} {change.format(razor.name)}")
    assert await exempt(stage, razor) == set()


@pytest.mark.parametrize(
    ("version", "numeric", "listed"),
    [("solanum-1.0-dev", 728, "q razor*!*@*"), ("hybrid-7.2.2+oftc1.7.3", 344, "razor*!*@*")],
)
async def test_voice_is_not_given_against_a_quiet_from_before(ngircd, version, numeric, listed):
    class WithQuiets(Relay):
        def from_bot(self, line):
            if line == f"MODE {stage.room} bq":
                self.reply(numeric, f"{stage.room} {listed} op 1")
            else:
                super().from_bot(line)

        def from_server(self, line):  # on ngIRCd, q is a rank
            line = line.replace("PREFIX=(qaohv)~&@%+", "PREFIX=(ov)@+")
            super().from_server(line.replace("CHANMODES=beI", "CHANMODES=beIq"))

    async with WithQuiets(ngircd, version=version) as relay, IrcStage(ngircd) as stage:
        await stage.start(port=relay.port)
        razor, moth = await stage.enter("razor"), await stage.enter("moth")
        for _ in range(4):
            stage.adapter.exempt(stage.room, {razor.person.key, moth.person.key})
            await stage.adapter.round_trip()
        assert relay.wrote(r"MODE \S+ \+v") == [f"MODE {stage.room} +v {moth.name}"]


async def test_nobody_is_voiced_in_a_moderated_channel_or_without_the_rank(stage):
    boss, razor = await stage.enter("boss", operator=True), await stage.enter("razor")
    await boss.do(f"MODE {stage.room} +m")
    assert await exempt(stage, razor) == set()
    assert stage.adapter.exemption(stage.room) is Exemption.POSSIBLE
    await boss.do(f"MODE {stage.room} -o {stage.adapter.own_name}")
    assert stage.adapter.exemption(stage.room) is Exemption.NEEDS_RANK


@pytest.mark.parametrize("private", [False, True])
async def test_a_nearly_full_bucket_puts_only_the_unvoiced_in_doubt(stage, private):
    razor, moth, troll = [await stage.enter(name) for name in ("razor", "moth", "troll")]
    await exempt(stage, moth)

    async def in_doubt(speaker, lines):
        target = stage.adapter.own_name if private else stage.room
        for _ in range(lines):  # one by one, since ngIRCd reads a burst slowly
            await speaker.do(f"PRIVMSG {target} :hello")
        return [stage.adapter.may_have_dropped(e.person.key, stage.room, 0) for e in (razor, moth)]

    assert await in_doubt(moth, 12) == [False, False]
    assert await in_doubt(troll, 3) == [False, False]
    assert await in_doubt(troll, 12) == [True, False]


async def test_a_clients_answer_to_a_probe_is_reported(ngircd_stage):
    stage, razor = ngircd_stage, await ngircd_stage.enter("razor")
    stage.adapter.probe(razor.person.key)
    ping = (await razor.client.expect(r"PRIVMSG \S+ :(\x01PING .*\x01)$"))[1]
    assert not stage.events.of(Alive)
    await razor.do(f"NOTICE {stage.adapter.own_name} :{ping}")
    await until(lambda: stage.events.of(Alive) == [Alive(razor.person)])
