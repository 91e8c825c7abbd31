"""Outages, refusals and rate limits: back-off, and nothing lost or said twice."""

import asyncio
import contextlib
import itertools
import json

import pytest

from adapters.events import CaughtUp, Delivered, Filtered, LinkDown, PrivateBlocked, RoomUp, Said
from adapters.interface import UnreachableError
from adapters.matrix.server.homeserver import Homeserver
from adapters.matrix.sync.history import MAX_MISSED
from tests.adapters.matrix_stage import MatrixStage
from tests.adapters.stage import OUTAGE_TIMEOUT, until
from tests.servers.proxy import FaultyProxy
from tests.servers.synapse import Synapse, scratch_folder


@pytest.fixture
async def proxy(matrix):
    async with FaultyProxy(matrix.server.url) as proxy:
        await matrix.make_room()
        await matrix.start(url=proxy.url, password=None, access_token=matrix.bot.token)
        yield proxy
        await matrix.stop()


async def assert_backs_off(proxy, path):
    """The first wait is 0.1 s and each is double the last, less up to a quarter for jitter."""
    proxy.requests.clear()

    def times():
        return [request.time for request in proxy.requests if path in request.path]

    await until(lambda: len(times()) >= 4)
    gaps = [after - before for before, after in itertools.pairwise(times())]
    assert all(gap >= least for gap, least in zip(gaps, (0.07, 0.14, 0.29), strict=False))


async def test_a_502_means_back_off_and_then_a_catch_up(matrix, proxy):
    proxy.fail(502)
    assert not await matrix.adapter.round_trip()
    assert "502" in (await matrix.events.next(LinkDown)).reason
    with pytest.raises(UnreachableError):
        await matrix.announce("nobody hears")
    await assert_backs_off(proxy, "/sync")
    await matrix.host.say(matrix.room, "meanwhile")
    assert len(matrix.events.of(LinkDown)) == 1

    proxy.mend()
    await matrix.events.next(RoomUp)
    assert [(said.words, said.backlog) for said in matrix.events.of(Said)] == [("meanwhile", True)]


async def test_the_most_that_can_be_missed_is_read_where_paging_skips_one(matrix, monkeypatch):
    """As on Dendrite, whose sync has no cap, and whose `/messages` starts one event late."""
    room_id = await matrix.make_room()
    await matrix.start()
    position, ask = await matrix.stop(), Homeserver.ask
    words = [f"chatter {n}" for n in range(MAX_MISSED)]
    each = {"type": "m.room.message", "sender": matrix.host.id}
    missed = [
        each | {"event_id": f"${w}", "content": {"msgtype": "m.text", "body": w}} for w in words
    ]

    async def ask_dendrite(server, method, where, body=None, query=None, seconds=60):
        if where.endswith("/messages"):
            return {"chunk": missed[1:]}
        answer = await ask(server, method, where, body, query, seconds)
        if where == "/sync" and query.get("full_state") == "true":
            most = json.loads(query["filter"])["room"]["timeline"]["limit"]
            timeline = answer["rooms"]["join"][room_id]["timeline"]
            timeline |= {"events": missed[-most:], "limited": len(missed) > most}
        return answer

    monkeypatch.setattr(Homeserver, "ask", ask_dendrite)
    await matrix.start(position)
    assert await matrix.said() == words


async def test_a_revoked_token_without_a_password_means_back_off(matrix, proxy):
    matrix.server.revoke(matrix.bot.id)
    assert not await matrix.adapter.round_trip()
    await assert_backs_off(proxy, "/whoami")
    assert "give a new `access_token`" in matrix.events.of(LinkDown)[-1].reason


async def test_a_message_whose_answer_was_lost_is_said_once(matrix, proxy):
    proxy.fail(502, path="/send/", forward=True)
    with pytest.raises(UnreachableError):
        await matrix.announce("once", "t1")
    assert matrix.events.of(LinkDown)
    proxy.mend()
    await matrix.events.next(RoomUp)
    await matrix.announce("once", "t1")
    await matrix.host.catch_up()
    assert matrix.host.heard() == ["once"]


@pytest.mark.parametrize("status", [403, 500])
async def test_a_message_that_is_always_rejected_does_not_jam_the_room(matrix, proxy, status):
    proxy.fail(status, path="/poison", json={"errcode": "M_UNKNOWN", "error": "Not that one"})
    while not matrix.events.of(Filtered):
        try:
            await matrix.announce("rejected", "poison")
        except UnreachableError:
            await matrix.events.next(RoomUp)
    assert not matrix.events.of(Delivered)
    await matrix.announce("next", "t2")
    await matrix.host.expect("next")
    assert matrix.host.heard() == ["next"]


async def test_retry_after_is_honoured(matrix, proxy):
    proxy.fail(429, path="/send/", headers={"Retry-After": "1"})
    sending = asyncio.create_task(matrix.announce("patient"))

    def sends():
        return [request.time for request in proxy.requests if "/send/" in request.path]

    await until(sends)
    proxy.mend()
    await sending
    assert sends()[1] - sends()[0] >= 1


async def test_privacy_is_checked_again_after_a_wait_for_the_rate_limit(matrix, proxy):
    moth = matrix.host
    room = await moth.open_private(matrix.bot.id, encrypted=False)
    await matrix.adapter.round_trip()
    proxy.fail(429, path="/send/", json={"errcode": "M_LIMIT_EXCEEDED", "retry_after_ms": 100})
    sending = asyncio.create_task(matrix.tell(moth, "a secret"))
    await until(lambda: any("/send/" in request.path for request in proxy.requests))
    await moth.set_state(room, "m.room.join_rules", {"join_rule": "public"})
    await sending
    proxy.mend()
    assert (await moth.expect("a secret")).room != room


async def test_a_private_message_that_fails_is_tried_again_under_one_id(matrix, proxy):
    moth = matrix.host
    await moth.open_private(matrix.bot.id, encrypted=False)
    await matrix.adapter.round_trip()
    proxy.fail(502, path="/send/")
    await matrix.tell(moth, "a secret")
    await matrix.events.next(PrivateBlocked, person=moth.id)
    proxy.mend()
    await moth.expect("a secret", private=True)
    sends = [request.path for request in proxy.requests if "/send/" in request.path]
    assert len(sends) > 2 and len(set(sends)) == 1


async def test_a_limit_on_new_rooms_holds_up_nothing_else(matrix, proxy):
    moth = matrix.host
    proxy.fail(429, path="/createRoom", headers={"Retry-After": "600"})
    await matrix.tell(moth, "a secret")
    await matrix.events.next(PrivateBlocked, invited=False)
    await matrix.announce("narration")
    await moth.open_private(matrix.bot.id)
    await moth.expect("a secret", private=True)
    assert sum("/createRoom" in request.path for request in proxy.requests) == 1


async def test_narration_that_uses_up_the_limit_does_not_starve_a_private_message(matrix):
    matrix.server.limit(matrix.bot.id, per_second=2, burst=1)
    await matrix.make_room()
    await matrix.start()
    moth, narration = matrix.host, ["turn 0"]
    await matrix.announce("turn 0")
    await matrix.tell(moth, "a secret")
    while not moth.heard("a secret"):
        assert len(narration) < 40
        narration.append(f"turn {len(narration)}")
        await matrix.announce(narration[-1])
    await moth.expect(narration[-1])
    assert PrivateBlocked(moth.id, invited=False) not in matrix.events.all
    assert moth.heard(private=False) == narration


async def test_an_expired_token_keeps_its_device(matrix):
    async with FaultyProxy(matrix.server.url) as proxy:
        await matrix.start(url=proxy.url)
        position, devices = await matrix.stop(), matrix.server.devices(matrix.bot.id)
        proxy.fail(401, path="/whoami", json={"errcode": "M_UNKNOWN_TOKEN", "soft_logout": True})
        await matrix.start(position, wait=False)
        await matrix.events.next(LinkDown)
        proxy.mend()
        await matrix.events.next(CaughtUp)
        await matrix.stop()
    assert sum("/login" in request.path for request in proxy.requests) > 1
    assert matrix.server.devices(matrix.bot.id) == devices


async def test_an_invitation_seen_just_before_a_crash_is_still_accepted(matrix, proxy):
    proxy.fail(502, path="/join/")
    await matrix.host.msg(matrix.bot.id, "a bid")
    await matrix.host.say(matrix.room, "moves the position on")
    await matrix.events.next(Said)
    position = await matrix.stop()
    proxy.mend()
    await matrix.start(position)
    assert await matrix.said() == ["a bid"]


async def test_a_command_and_its_reply_cost_no_extra_request(matrix, proxy):
    await matrix.host.msg(matrix.bot.id, "warm up")
    await matrix.events.next(Said)
    await matrix.tell(matrix.host, "warm")
    await matrix.host.expect("warm")
    await matrix.adapter.round_trip()
    await until(lambda: not matrix.adapter._link._chores)
    proxy.requests.clear()
    await matrix.host.msg(matrix.bot.id, "!status")
    await matrix.events.next(Said)
    await matrix.tell(matrix.host, "in private")
    await matrix.announce("in the room")
    others = [request.path for request in proxy.requests if "/sync" not in request.path]
    assert ["/send/" in path for path in others] == [True, True]


async def test_a_position_from_another_server_means_starting_from_now(matrix):
    await matrix.make_room()
    await matrix.start("not-a-token")
    await matrix.host.say(matrix.room, "hello")
    assert await matrix.said() == ["hello"]


async def test_default_rate_limits_and_a_restart_of_the_homeserver(tmp_path):
    server = Synapse(scratch_folder(), limits="default")
    async with contextlib.AsyncExitStack() as stack:
        stack.callback(server.stop)
        await asyncio.to_thread(server.start)
        stage = await stack.enter_async_context(MatrixStage(server, tmp_path))
        moth = stage.host
        await stage.make_room()
        await stage.start()

        # It is heard before the next is told, since all that waits for a room is merged.
        await stage.tell(moth, "secret 0")
        await moth.expect("secret 0")
        narration = []
        while not stage.adapter.allowance.seconds_per_message:
            assert len(narration) < 100, "the limit was never met"
            narration.append(f"turn {len(narration)}")
            await stage.announce(narration[-1], narration[-1])
        await stage.tell(moth, "secret 1")
        await moth.expect("secret 1")
        await moth.catch_up()
        assert moth.heard(private=False) == narration
        assert moth.heard(private=True) == ["secret 0", "secret 1"]
        assert ' 429 "PUT' in (server.folder / "synapse.log").read_text()
        assert not stage.events.of(LinkDown)

        server.stop()
        await stage.events.next(LinkDown)
        await asyncio.to_thread(server.start)
        await moth.msg(stage.bot.id, "a bid")
        await stage.events.next(CaughtUp, timeout=OUTAGE_TIMEOUT)
        await stage.events.next(RoomUp)
        assert await stage.said() == ["a bid"]
        await stage.announce("back")
        await moth.expect("back")
