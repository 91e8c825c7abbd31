"""Late keys, whose word an encrypted message is, and the key store's size."""

import contextlib
import sqlite3
import uuid

import pytest

from adapters.events import Said, Unreadable
from adapters.matrix.crypto import stale_keys
from tests.adapters.stage import until


@pytest.fixture
async def room(matrix):
    """The host's encrypted private room."""
    await matrix.start()
    room = await matrix.host.open_private(matrix.bot.id)
    await matrix.host.sees(room, matrix.bot.id)
    await matrix.adapter.round_trip()
    return room


@pytest.mark.parametrize("restart", [False, True])
async def test_a_message_is_kept_until_its_key_comes(matrix, room, restart):
    moth = matrix.host
    share = await moth.say_before_its_key(room, "bid style 40")
    await matrix.adapter.round_trip()
    if restart:
        await matrix.start(await matrix.stop())
    assert await matrix.said() == []
    assert not matrix.adapter.could_have_answered(moth.id, "", 60, 0)
    await share()
    assert await matrix.said() == ["bid style 40"]
    assert not matrix.events.of(Unreadable)
    assert matrix.adapter.could_have_answered(moth.id, "", 60, 0)


async def test_a_late_message_does_not_act_after_a_newer_one(matrix, room):
    share = await matrix.host.say_before_its_key(room, "!attack")
    await matrix.host.say(room, "!pose")
    await matrix.events.next(Unreadable, why="no key")
    await share()
    assert await matrix.said() == ["!pose"]


async def test_a_withheld_key_is_reported_with_its_reason(matrix, room):
    moth = matrix.host
    share = await moth.say_before_its_key(room, "bid style 40")
    notice = {"code": "m.unverified", "room_id": room, "session_id": share.session}
    where = f"/sendToDevice/m.room_key.withheld/{uuid.uuid4().hex}"
    await moth.api("PUT", where, {"messages": {matrix.bot.id: {"*": notice}}})
    await matrix.adapter.round_trip()
    assert [event.why for event in matrix.events.of(Unreadable)] == ["unverified"]


async def test_a_message_in_another_members_session_is_not_obeyed(matrix):
    await matrix.make_room(encrypted=True)
    await matrix.start(key_seconds=0.3)
    moth = await matrix.client("moth")
    await moth.join(matrix.room)
    await matrix.host.say_before_its_key(matrix.room, "!jackout", sender=moth, shared=True)
    await matrix.events.next(Unreadable, why="unknown device")
    assert await matrix.said() == []


async def test_plain_text_in_an_encrypted_private_room_is_not_obeyed(matrix, room):
    plain = {"msgtype": "m.text", "body": "!jackout"}
    await matrix.host.api("PUT", f"/rooms/{room}/send/m.room.message/1", plain)
    await matrix.events.next(Unreadable, why="plain", room=None)
    assert await matrix.said() == []


async def test_someone_who_has_left_cannot_read_on(matrix):
    await matrix.make_room(encrypted=True)
    await matrix.start()
    moth = await matrix.client("moth")
    await moth.join(matrix.room)
    await matrix.adapter.round_trip()
    await matrix.announce("before")
    await moth.expect("before")
    await moth.leave(matrix.room)
    await matrix.adapter.round_trip()
    await matrix.announce("after")
    await matrix.host.expect("after")
    where = f"/rooms/{matrix.host.room_id(matrix.room)}/messages?dir=b"
    events = (await matrix.host.api("GET", where))["chunk"]
    after, before = [e["content"]["session_id"] for e in events if "session_id" in e["content"]]
    assert after != before


async def test_the_key_store_keeps_only_what_is_in_use(matrix, room, monkeypatch):
    monkeypatch.setattr(stale_keys, "_KEPT_EACH", 1)
    moth, razor = matrix.host, await matrix.client("razor")
    await moth.say_before_its_key(room, "in an old session", shared=True)
    await moth.say(room, "in the latest")
    await razor.msg(matrix.bot.id, "passing by")
    await matrix.events.next(Said, words="passing by")
    await razor.leave(await razor.private_room(matrix.bot.id))
    await until(lambda: len(matrix.joined_rooms()) == 1)

    def stored(query):
        (file,) = matrix.settings.folder.glob("*.db")
        with contextlib.closing(sqlite3.connect(file)) as store:
            return [row[0] for row in store.execute(query)]

    assert len(stored("SELECT room_id FROM megolminboundsessions")) == 3
    await matrix.start(await matrix.stop())
    await moth.say(room, "still read")
    assert await matrix.said() == ["still read"]
    assert stored("SELECT room_id FROM megolminboundsessions") == [room]
    assert stored("SELECT user_id FROM devicekeys") == [moth.id]
