"""Configured rooms on a real Synapse: reading, speaking, moderators, kicks and upgrades."""

import asyncio

import pytest

from adapters.events import (
    CaughtUp,
    Delivered,
    Person,
    Position,
    RoomDown,
    RoomUp,
    Said,
    Visibility,
)
from adapters.interface import ToRoom, UnreachableError
from adapters.text import Look, Span
from tests.adapters.stage import until


@pytest.fixture
def stage(matrix_stage):
    return matrix_stage


async def test_nothing_from_before_a_join_or_a_first_start_is_obeyed(matrix):
    await matrix.make_room()
    await matrix.host.say(matrix.room, "before the join")
    await matrix.start()
    await matrix.host.say(matrix.room, "live")
    assert await matrix.said() == ["live"]

    # Twice, because Synapse would answer the second first sync from its cache.
    for _ in range(2):
        await matrix.stop()
        await matrix.host.say(matrix.room, "before the start")
        await matrix.start(None)
        assert await matrix.said() == []


async def test_a_move_and_150_more_messages_sent_while_down_come_once_in_order(matrix):
    await matrix.make_room(encrypted=True)
    await matrix.start()
    position = await matrix.stop()
    await matrix.host.say(matrix.room, "!attack")
    room, chatter = matrix.host.room_id(matrix.room), [f"chatter {n}" for n in range(150)]
    for n, words in enumerate(chatter):
        message = {"msgtype": "m.text", "body": words}
        await matrix.host.api("PUT", f"/rooms/{room}/send/m.room.message/{n}", message)

    await matrix.start(position)
    assert await matrix.said() == ["!attack", *chatter]
    first = matrix.events.of(Said)
    assert all(said.backlog and said.room == matrix.room for said in first)
    after = [type(event) for event in matrix.events.all[151:155]]
    assert after == [Position, CaughtUp, Visibility, RoomUp]

    # As after a crash before the commit: the server has dropped the room key, but the bot has it.
    later = await matrix.stop()
    await matrix.host.say(matrix.room, "one more")
    await matrix.start(position)
    assert matrix.events.of(Said)[:-1] == first
    assert matrix.events.of(Said)[-1].words == "one more"

    await matrix.stop()
    await matrix.start(later)
    assert await matrix.said() == ["one more"]


async def test_a_position_follows_each_message_and_not_the_bots_own(stage):
    before = len(stage.events.all)
    await stage.announce("an echo")
    await stage.adapter.round_trip()
    await stage.host.say(stage.room, "a move")
    await stage.adapter.round_trip()
    assert [type(event) for event in stage.events.all[before:]] == [Said, Position]
    assert not stage.events.of(Said)[0].backlog


async def test_a_transaction_is_said_once_across_a_restart(stage):
    await stage.announce("Moth attacks", "t1")
    await stage.start(await stage.stop())
    await stage.announce("Moth attacks", "t1")
    await stage.host.catch_up()
    assert stage.host.heard() == ["Moth attacks"]
    assert stage.events.of(Delivered) == [Delivered("t1")]


async def test_a_cancelled_send_finishes_and_is_not_overtaken(matrix):
    await matrix.make_room(encrypted=True)
    await matrix.start()
    first = asyncio.create_task(matrix.announce("first", "t1"))
    await asyncio.sleep(0)
    first.cancel()
    await matrix.announce("second", "t2")
    assert (await matrix.host.expect("second")).encrypted
    assert matrix.host.heard() == ["first", "second"]


async def test_only_a_call_notifies_and_a_huge_message_is_split(stage):
    host = stage.host
    quote = Span(f"@room {host.id} {host.name}", Look.QUOTED)
    await stage.adapter.send(ToRoom(stage.room, (quote,)))
    await stage.adapter.send(ToRoom(stage.room, (Span("Host", Look.CALL, host.id), Span(", go"))))
    await stage.announce("é" * 30_000)
    await host.catch_up()
    assert "".join(host.heard("é")) == "é" * 30_000

    async def notified():
        found = (await host.api("GET", "/notifications"))["notifications"]
        return [n["event"]["content"].get("body") for n in found if "body" in n["event"]["content"]]

    assert await notified() == ["Host, go"]


@pytest.mark.parametrize("version", ["10", "12"])
async def test_creators_and_moderators_are_operators_until_removed(matrix, version):
    await matrix.make_room(room_version=version)
    await matrix.start()
    moth = await matrix.client("moth")
    await moth.join(matrix.room)

    async def is_operator(client):
        await matrix.adapter.round_trip()
        return matrix.adapter.is_operator(matrix.room, Person(client.name, client.id))

    assert await is_operator(matrix.host)
    for level, expected in [(49, False), (50, True), (None, False)]:
        await matrix.host.set_power(matrix.room, moth.id, level)
        assert await is_operator(moth) is expected


async def test_a_display_name_finds_people_but_never_stands_for_a_user_id(stage):
    moth = await stage.client("moth")
    await moth.join(stage.room)

    async def found(shown, name):
        member = {"membership": "join", "displayname": shown}
        await moth.set_state(stage.room, "m.room.member", member, moth.id)
        await stage.adapter.round_trip()
        return {person.key for person in stage.adapter.find(stage.room, name)}

    assert await found("Lady Moth", "lady moth") == {moth.id}
    assert await found(stage.host.name, stage.host.name) == {moth.id, stage.host.id}
    assert await found(stage.host.id, stage.host.id) == {stage.host.id}


async def test_after_a_kick_it_returns_and_obeys_nothing_that_it_missed(matrix):
    await matrix.make_room(public=False, invite=[matrix.bot.id])
    await matrix.start()
    await matrix.host.say(matrix.room, "before")
    await matrix.host.kick(matrix.room, matrix.bot.id)
    down = await matrix.events.next(RoomDown)
    assert matrix.host.id in down.reason
    assert down.by.key == matrix.host.id
    with pytest.raises(UnreachableError):
        await matrix.announce("anyone?")
    assert "invite the bot" in (await matrix.events.next(RoomDown)).reason
    await matrix.host.say(matrix.room, "behind its back")

    await matrix.host.invite(matrix.room, matrix.bot.id)
    await matrix.events.next(RoomUp)
    await matrix.host.say(matrix.room, "after")
    assert await matrix.said() == ["before", "after"]


async def test_a_muted_bot_keeps_its_message_until_it_may_speak(stage):
    await stage.host.set_power(stage.room, stage.bot.id, -1)
    with pytest.raises(UnreachableError):
        await stage.announce("kept", "t1")
    assert "power level" in stage.events.of(RoomDown)[0].reason
    assert stage.events.of(RoomDown)[0].by.key == stage.host.id
    assert not stage.events.of(Delivered)
    await stage.host.set_power(stage.room, stage.bot.id, 0)
    await stage.events.next(RoomUp)
    await stage.announce("kept", "t1")
    await stage.host.expect("kept")


async def test_a_room_that_does_not_exist_yet_is_joined_once_it_does(matrix):
    alias = matrix.server.unique("later")
    matrix.room = f"#{alias}:localhost"
    await matrix.start(wait=False)
    assert "M_NOT_FOUND" in (await matrix.events.next(RoomDown)).reason
    await matrix.host.create_room(alias=alias, public=False, invite=[matrix.bot.id])
    await matrix.events.next(RoomUp)
    await matrix.host.say(matrix.room, "hello")
    assert (await matrix.events.next(Said)).room == matrix.room


@pytest.mark.parametrize("named_by", ["alias", "id"])
async def test_upgrades_are_followed_live_and_while_down(matrix, named_by):
    host, first = matrix.host, await matrix.make_room(room_version="10")
    if named_by == "id":
        matrix.room = first
    await matrix.start()
    second = await host.upgrade(first, "11")
    await matrix.events.next(RoomUp)
    await host.say(second, "in the second")
    await matrix.events.next(Said, words="in the second", room=matrix.room)

    position = await matrix.stop()
    await host.say(second, "just before")
    third = await host.upgrade(second, "12")
    await matrix.start(position)
    await host.say(second, "in a dead room")
    await host.say(third, "in the third")
    assert await matrix.said() == ["just before", "in the third"]
    assert {said.room for said in matrix.events.of(Said)} == {matrix.room}
    await matrix.announce("still here")
    await host.expect("still here", room=third)


async def test_a_reload_joins_new_rooms_and_leaves_old_ones(stage):
    old = stage.room
    await stage.host.sees(old, stage.bot.id)
    await stage.make_room()
    stage.adapter.set_rooms([stage.room])
    await stage.events.next(RoomUp, room=stage.room)
    await stage.host.sees_gone(old, stage.bot.id)

    # The same room under another name is not left.
    by_id = stage.host.room_id(stage.room)
    stage.adapter.set_rooms([by_id])
    await stage.events.next(RoomUp, room=by_id)
    await stage.host.say(by_id, "renamed")
    await until(lambda: stage.events.of(Said))
    assert stage.events.of(Said)[0].room == by_id
    assert not stage.events.of(RoomDown)


async def test_the_bot_knows_whether_a_room_is_public_and_whom_it_silences(matrix):
    await matrix.make_room()
    await matrix.start()
    troll = await matrix.enter("troll")
    state = f"/rooms/{matrix.host.room_id(matrix.room)}/state"
    for rule, public in (("public", True), ("invite", False)):
        await matrix.host.api("PUT", f"{state}/m.room.join_rules", {"join_rule": rule})
        await matrix.events.next(Visibility, public=public)
    (person,) = matrix.adapter.find(matrix.room, troll.name)
    assert not matrix.adapter.is_silenced(matrix.room, person)
    levels = await matrix.host.api("GET", f"{state}/m.room.power_levels")
    levels["users"][person.key] = -1
    await matrix.host.api("PUT", f"{state}/m.room.power_levels", levels)
    await until(lambda: matrix.adapter.is_silenced(matrix.room, person))
