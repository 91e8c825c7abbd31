"""The adapter on one Synapse and people on another, with trouble between them."""

import asyncio
import time

import pytest

from adapters.events import CaughtUp, Delivered, PrivateBlocked, RoomDown, RoomUp, Said
from adapters.matrix.rooms.private import PrivateRooms
from tests.adapters.matrix_stage import MatrixStage
from tests.adapters.stage import until
from tests.servers.federation import shared_federation
from tests.servers.proxy import FaultyProxy

KEYS = "/user/(devices|keys)"


@pytest.fixture
async def stage(tmp_path):
    home, away = await asyncio.to_thread(shared_federation)
    async with MatrixStage(home, tmp_path) as stage:
        stage.away = away
        yield stage


async def begin(stage, **room):
    """Return someone from the other server, who is in the room."""
    await stage.make_room(**room)
    await stage.start()
    moth = await stage.client("moth", stage.away)
    await moth.join(stage.room)
    await until(lambda: stage.adapter.locate(moth.id))
    return moth


async def assert_unhindered(stage):
    """Whatever is held stays held until the test ends, so to be answered at all is the proof."""
    async with asyncio.timeout(12):
        # In the clear, so that only the bot's own key handling can get stuck.
        where = f"/rooms/{stage.host.room_id(stage.room)}/send/m.room.message/1"
        await stage.host.api("PUT", where, {"msgtype": "m.text", "body": "!status"})
        await stage.events.next(Said, words="!status")
        await stage.announce("the answer")
        await stage.host.expect("the answer")
        assert await stage.adapter.round_trip()


@pytest.mark.parametrize("step", ["/make_join/", "/backfill/"])
async def test_a_chat_opened_from_a_slow_server_holds_up_only_itself(stage, step):
    await stage.make_room()
    await stage.start()
    moth = await stage.client("moth", stage.away)
    with stage.away.relay.holding(step) as held:
        with stage.away.relay.holding("/make_join/"):
            room = await moth.open_private(stage.bot.id, encrypted=False)
            await moth.say(room, "first")
        await until(lambda: held)
        await assert_unhindered(stage)
        await moth.say(room, "second")
    await stage.events.next(Said, words="second")
    assert [said.words for said in stage.events.of(Said)] == ["!status", "first", "second"]


async def test_a_server_that_gives_no_keys_delays_only_its_own_users(stage):
    with stage.away.relay.holding(KEYS) as held:
        moth = await begin(stage, encrypted=True)
        await assert_unhindered(stage)
        await until(lambda: held)
        await stage.tell(moth, "a secret")
        await stage.tell(stage.host, "another")
        await stage.host.expect("another", private=True)
        await moth.expect("unable to decrypt", room=stage.room)
    await moth.expect("the answer")
    assert (await moth.expect("a secret", private=True)).encrypted
    await moth.msg(stage.bot.id, "a bid")
    await stage.events.next(Said, words="a bid")


async def test_a_join_that_outruns_its_invitation_is_tried_again(stage):
    moth = await stage.client("moth", stage.away)
    async with FaultyProxy(stage.server.url) as proxy:
        await stage.start(url=proxy.url, retry_seconds=0.5)
        proxy.fail(403, path="/join/", json={"errcode": "M_FORBIDDEN"})
        room = await moth.open_private(stage.bot.id, encrypted=False)
        await until(lambda: any("/join/" in request.path for request in proxy.requests))
        proxy.mend()
        await moth.sees(room, stage.bot.id)
        await stage.stop()


async def test_an_invitation_that_hangs_holds_up_nothing(stage):
    moth = await begin(stage)
    with stage.away.relay.holding("/invite/") as held:
        await stage.tell(moth, "a secret")
        await until(lambda: held)
        await assert_unhindered(stage)
    await moth.expect("a secret", private=True)


async def test_a_failed_invitation_is_retried_in_the_same_room(stage):
    moth = await begin(stage)
    with stage.away.relay.failing("/invite/") as failed:
        await stage.tell(moth, "your bid?", "t1")
        await stage.events.next(PrivateBlocked, invited=False)
        await until(lambda: len(failed) >= 2)
        assert not stage.events.of(Delivered)
    assert (await moth.expect("your bid")).room != moth.room_id(stage.room)
    await stage.events.next(Delivered, transaction="t1")
    assert len(stage.joined_rooms()) == 2


async def test_a_decker_is_vouched_for_only_with_evidence_in_both_directions(stage):
    moth = await begin(stage)
    await stage.announce("your move")
    start = time.monotonic()

    def vouched(deadline, who=moth):
        now = time.monotonic()
        return stage.adapter.could_have_answered(who.id, stage.room, now - start, now - deadline)

    async def hears_from_them(words):
        await moth.say(stage.room, words)
        await stage.events.next(Said, words=words)

    assert vouched(start, stage.host)
    await hears_from_them("their server reaches ours")
    assert not vouched(start - 60)

    await moth.read(await moth.expect("your move"))
    await until(lambda: stage.adapter._link.evidence._readings)
    took = time.monotonic() - start
    await asyncio.sleep(took)
    deadline = time.monotonic()
    assert not vouched(deadline)

    await stage.announce("time is up")
    await moth.read(await moth.expect("time is up"))
    await until(lambda: vouched(deadline))
    assert not vouched(start + took / 100)  # for a short clock, the prompt came too late


async def test_a_remote_room_is_joined_by_a_link_and_a_bare_id_says_what_it_lacks(stage):
    moth = await stage.client("moth", stage.away)
    stage.room = room = await moth.create_room(room_version="12")
    await stage.start(wait=False)
    assert "?via=" in (await stage.events.next(RoomDown)).reason
    link = f"https://matrix.to/#/{room}?via={stage.away.name}"
    stage.adapter.set_rooms([link])
    await stage.events.next(RoomUp, room=link)
    await moth.sees(room, stage.bot.id)
    await moth.say(room, "hello")
    await stage.events.next(Said, room=link)


async def test_a_room_on_a_dead_server_does_not_delay_the_start(stage):
    await stage.make_room()
    with stage.away.relay.holding() as held:
        await stage.start(wait=False)
        stage.adapter.set_rooms([stage.room, f"!elsewhere:{stage.away.name}"])
        await stage.events.next(RoomUp, room=stage.room)
        await until(lambda: any("/make_join/" in path for path in held))
        await assert_unhindered(stage)


async def test_a_user_id_is_enough_to_find_the_homeserver(stage, monkeypatch):
    monkeypatch.setenv("SSL_CERT_FILE", str(stage.server.certificate))
    # A test cannot have the usual port.
    monkeypatch.setattr(
        "adapters.matrix.login.host_origin", lambda user: f"https://{user.split(':', 1)[1]}"
    )
    await stage.start(url=None)
    assert stage.server.url in (stage.settings.folder / "login.json").read_text()
    with stage.server.relay.failing("well-known") as failed:
        await stage.start(await stage.stop())
    assert failed and stage.events.of(CaughtUp)


async def test_a_new_room_whose_invitation_silently_failed_is_invited_to(stage, monkeypatch):
    """As on Tuwunel, where `/createRoom` succeeds even so."""
    new_room = PrivateRooms._new_room
    monkeypatch.setattr(PrivateRooms, "_new_room", lambda *given: new_room(*given) | {"invite": []})
    moth = await begin(stage)
    await stage.tell(moth, "your bid?", "t1")
    assert (await moth.expect("your bid")).room != moth.room_id(stage.room)
