"""Private rooms on a real Synapse: a secret goes to one person, or nowhere."""

import pytest

from adapters.events import CaughtUp, PrivateBlocked, PrivateOpen, Said, Unreadable
from adapters.matrix.rooms import private
from adapters.matrix.sending import private_routes
from tests.clients.matrix import MatrixClient


@pytest.fixture
async def stage(matrix):
    await matrix.start()
    return matrix


@pytest.mark.parametrize(("encrypted", "is_direct"), [(True, True), (False, False)])
async def test_a_players_room_is_accepted_with_its_first_message(stage, encrypted, is_direct):
    moth = stage.host
    room = await moth.open_private(stage.bot.id, encrypted=encrypted, is_direct=is_direct)
    await moth.say(room, "bid style 40")
    assert await stage.said() == ["bid style 40"]
    said = stage.events.of(Said)[0]
    assert (said.room, said.sender.key, said.backlog) == (None, moth.id, False)
    await stage.tell(moth, "noted")
    assert (await moth.expect("noted", room=room)).encrypted is encrypted


@pytest.mark.parametrize("encryption", [True, False])
async def test_the_bot_opens_one_room_and_has_a_route_once_they_join(matrix, encryption):
    await matrix.start(encryption=encryption)
    moth, bot = matrix.host, matrix.bot
    moth.accepts_invitations = False
    assert not matrix.adapter.reach(moth.id)
    await matrix.tell(moth, "two")
    await matrix.events.next(PrivateBlocked, person=moth.id, invited=True)

    room = await moth.join(await moth.private_room(bot.id))
    await moth.expect("two")
    await matrix.tell(moth, "three")
    assert (await moth.expect("three")).encrypted is encryption
    await moth.say(room, "bid")
    await matrix.events.next(Said, words="bid", room=None)

    await matrix.start(await matrix.stop())
    await matrix.tell(moth, "four")
    await moth.expect("four")
    assert moth.heard(room=room) == ["two", "three", "four"]
    assert moth.invitations == [room]
    direct = f"/_matrix/client/v3/user/{bot.id}/account_data/m.direct"
    assert matrix.server.request("GET", direct, token=bot.token) == {moth.id: [room]}


async def test_an_invitation_and_first_messages_sent_while_down_are_backlog(stage):
    position = await stage.stop()
    await stage.host.msg(stage.bot.id, "bid style 40")
    await stage.host.msg(stage.bot.id, "hello?")
    await stage.start(position)
    before = stage.events.all[: stage.events.all.index(CaughtUp())]
    assert [(e.words, e.room, e.backlog) for e in before if isinstance(e, Said)] == [
        ("bid style 40", None, True),
        ("hello?", None, True),
    ]


async def test_what_was_missed_comes_in_order_across_rooms(matrix_stage):
    stage = matrix_stage
    room = await stage.host.open_private(stage.bot.id, encrypted=False)
    await stage.adapter.round_trip()
    position = await stage.stop()
    for where, words in [(stage.room, "!accept"), (room, "bid"), (stage.room, "!attack")]:
        await stage.host.say(where, words)
    await stage.start(position)
    assert await stage.said() == ["!accept", "bid", "!attack"]


async def test_an_invitation_from_before_the_first_start_is_accepted_but_not_obeyed(matrix):
    room = await matrix.host.open_private(matrix.bot.id)
    await matrix.host.say(room, "too early")
    await matrix.start()
    await matrix.host.say(room, "now")
    assert await matrix.said() == ["now"]
    assert not matrix.events.of(Unreadable)


@pytest.mark.parametrize("change", ["third", "public", "world_readable", "left"])
async def test_a_room_that_stops_being_private_gets_no_secret(stage, change):
    moth = stage.host
    room = await moth.open_private(stage.bot.id, encrypted=False)
    await moth.sees(room, stage.bot.id)
    if change == "third":
        third = await stage.client("third")
        await moth.invite(room, third.id)
        await third.say(room, "from the third")
    elif change == "public":
        await moth.set_state(room, "m.room.join_rules", {"join_rule": "public"})
    elif change == "world_readable":
        await moth.set_state(room, "m.room.history_visibility", {"history_visibility": change})
    if change == "left":
        await moth.leave(room)
    else:
        await moth.say(room, "no longer private")
        await moth.sees_gone(room, stage.bot.id)
    assert await stage.said() == []

    await stage.tell(moth, "a secret")
    secret = await moth.expect("a secret")
    assert secret.room != room
    assert secret.encrypted


async def test_a_configured_room_of_two_is_not_private(matrix):
    room = await matrix.make_room(public=False, invite=[matrix.bot.id], is_direct=True)
    await matrix.start()
    await matrix.host.say(room, "hello")
    assert (await matrix.events.next(Said)).room == matrix.room
    await matrix.tell(matrix.host, "a secret")
    assert (await matrix.host.expect("a secret")).room != room


async def test_invitations_to_other_rooms_are_turned_down(stage):
    host, third = stage.host, await stage.client("third")
    public = await host.create_room()
    group = await host.create_room(public=False, invite=[third.id])
    for room in (public, group):
        await host.invite(room, stage.bot.id)
        await host.say(room, "!help")
        await host.sees_gone(room, stage.bot.id)
    assert await stage.said() == []


async def test_someone_who_declines_is_not_pestered_and_can_open_their_own_room(stage):
    moth = stage.host
    moth.accepts_invitations = False
    assert not stage.adapter.reach(moth.id)
    await stage.events.next(PrivateBlocked, invited=True)
    await moth.leave(await moth.private_room(stage.bot.id))
    await stage.adapter.round_trip()
    await stage.tell(moth, "two")
    await stage.events.next(PrivateBlocked, invited=False)
    await moth.open_private(stage.bot.id)
    await moth.expect("two")
    assert (moth.heard(), len(moth.invitations)) == (["two"], 1)


async def test_someone_who_cannot_be_invited_is_reported_as_blocked(stage):
    assert not stage.adapter.reach("not a user id")
    await stage.events.next(PrivateBlocked, person="not a user id", invited=False)


async def test_the_wait_for_private_rooms_is_bounded_in_people_and_in_time(matrix, monkeypatch):
    monkeypatch.setattr(private_routes, "MAX_PEOPLE", 1)
    await matrix.start(hold_seconds=0.5)
    moth, razor = matrix.host, await matrix.client("razor")
    moth.accepts_invitations = False
    assert not matrix.adapter.reach(moth.id)
    assert not matrix.adapter.reach(razor.id)
    assert PrivateBlocked(razor.id) in matrix.events.all
    await matrix.events.next(PrivateOpen, person=moth.id)
    assert not razor.invitations
    await matrix.tell(razor, "your turn")
    await razor.expect("your turn", private=True)


async def test_one_person_cannot_keep_the_bot_in_many_rooms(stage, monkeypatch):
    monkeypatch.setattr(private, "MAX_ROOMS_EACH", 1)
    rooms = []
    for _ in range(2):
        rooms.append(await stage.host.open_private(stage.bot.id, encrypted=False))
        await stage.host.sees(rooms[-1], stage.bot.id)
    await stage.host.sees_gone(rooms[0], stage.bot.id)
    await stage.tell(stage.host, "here")
    await stage.host.expect("here", room=rooms[1])


async def test_a_players_new_device_can_read_the_next_message(stage):
    await stage.tell(stage.host, "one")
    await stage.host.expect("one")
    async with await MatrixClient.connect(
        stage.server, stage.server.log_in(stage.host.user)
    ) as new:
        await stage.adapter.round_trip()
        await stage.tell(stage.host, "two")
        await new.expect("two")


async def test_an_undecryptable_message_is_reported_and_the_next_is_read(matrix):
    await matrix.start(key_seconds=0.3)
    stage, moth = matrix, matrix.host
    room = await moth.open_private(stage.bot.id)
    await moth.say_unreadable(room)
    unreadable = await stage.events.next(Unreadable)
    assert (unreadable.sender.key, unreadable.room) == (moth.id, None)

    # A client with a bug may send a key message that is no such thing.
    keys = await moth.api("POST", "/keys/query", {"device_keys": {stage.bot.id: []}})
    ((device, listed),) = keys["device_keys"][stage.bot.id].items()
    broken = {
        "algorithm": "m.olm.v1.curve25519-aes-sha2",
        "sender_key": "x",
        "ciphertext": {listed["keys"][f"curve25519:{device}"]: {"type": 0, "body": "?"}},
    }
    messages = {"messages": {stage.bot.id: {device: broken}}}
    await moth.api("PUT", "/sendToDevice/m.room.encrypted/1", messages)
    await moth.say(room, "again")
    assert await stage.said() == ["again"]
