"""Records that visitors send share a bounded amount of memory."""

import asyncio

import pytest

from bot.textfiles import MAX_BYTES
from bot.web import uploads
from tests.web.visitor import until


async def stall(site, sent):
    """Announce a whole MiB, send some of it, and wait."""
    reader, writer = await asyncio.open_connection("127.0.0.1", site.port)
    head = f"POST /api/verify HTTP/1.1\r\nHost: x\r\nContent-Length: {MAX_BYTES}\r\n\r\n"
    writer.write(head.encode() + b" " * sent)
    await writer.drain()
    return reader, writer


@pytest.mark.parametrize("sent", [0, MAX_BYTES - 1])
async def test_idle_uploads_turn_nobody_away(club, site, razor, moth, sent):
    await club.beat(razor, moth)
    idle = [await stall(site, sent) for _ in range(8)]
    slowest = asyncio.create_task(idle[0][0].readline())

    async def is_served():
        async with site.session.post("/api/verify", data=club.store.history.record(1)) as answer:
            assert (await answer.json())["ok"]
        return slowest.done() or not sent

    await until(is_served)
    assert b" 408 " in slowest.result() if sent else not slowest.done()
    slowest.cancel()
    for _, writer in idle:
        writer.close()


async def test_an_upload_that_finds_no_room_is_turned_away(site, monkeypatch):
    monkeypatch.setattr(uploads, "MOST_HELD", 10)
    for content, status in [(" " * 11, 503), (" " * 10, 200)]:
        async with site.session.post("/api/verify", data=content) as response:
            assert response.status == status


async def test_a_record_that_stops_arriving_is_given_up(site, monkeypatch):
    monkeypatch.setattr(uploads, "_SECONDS_TO_SEND", 0.05)
    reader, writer = await stall(site, 12)
    assert b" 408 " in await reader.readline()
    writer.close()
