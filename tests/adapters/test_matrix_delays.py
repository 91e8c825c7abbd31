"""A private room that only waits on the rate limit is reported as delayed."""

import asyncio

from adapters.events import PrivateBlocked
from tests.adapters.stage import until
from tests.servers.proxy import FaultyProxy


async def test_a_new_room_that_is_over_the_limit(matrix):
    async with FaultyProxy(matrix.server.url) as proxy:
        await matrix.make_room()
        await matrix.start(url=proxy.url, password=None, access_token=matrix.bot.token)
        proxy.fail(429, path="/createRoom", headers={"Retry-After": "60"})
        await matrix.tell(matrix.host, "a secret")
        assert (await matrix.events.next(PrivateBlocked)).delayed
        await matrix.stop()


async def test_a_join_that_waits_for_its_turn(matrix, monkeypatch):
    await matrix.make_room()
    await matrix.start()
    moth, waits, turn = matrix.host, asyncio.Event(), asyncio.Event()

    async def wait_for_turn(pace):
        waits.set()
        await turn.wait()

    monkeypatch.setattr("adapters.matrix.server.pace.Pace.spend_between_messages", wait_for_turn)
    opening = asyncio.create_task(moth.open_private(matrix.bot.id))
    await until(waits.is_set)
    await matrix.tell(moth, "a secret")
    assert await matrix.events.next(PrivateBlocked) == PrivateBlocked(moth.id, delayed=True)
    turn.set()
    await opening
    await moth.expect("a secret", private=True)
