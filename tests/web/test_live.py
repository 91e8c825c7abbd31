"""Server-sent events."""

import asyncio
import socket
from contextlib import AsyncExitStack

from bot.web.pages import duels
from bot.web.site import serving
from tests.web.visitor import TIMEOUT, Visitor, until, words_of


async def watching(site, count):
    async def counted():
        return await site.metric("netduel_spectators") == count

    await until(counted)


async def test_each_step_arrives_once_and_then_the_ending(club, site, razor, moth):
    await club.fight(razor, moth)
    async with site.stream("/duels/1/events?after=3") as stream:
        await razor.say("!trick now you see me")
        step = await stream.next()
        assert (step.name, step.id) == ("step", 4)
        assert "now you see me" in step.data
        await moth.say("!trick")
        await razor.say("!jackout")
        rest = await stream.rest()
    assert [event[:2] for event in rest] == [("step", 5), ("step", 6), ("end", None)]
    assert "Moth wins by jack-out" in words_of(rest[-1].data)
    await watching(site, 0)


async def test_a_spectator_resumes_where_they_left_off(club, site, razor, moth, monkeypatch):
    monkeypatch.setattr(duels, "STEPS_PER_PAGE", 3)
    await club.beat(razor, moth)
    for last, steps in [("1", [2, 3, 4]), ("4", []), ("99", [])]:
        async with site.stream(
            "/duels/1/events?after=0", headers={"Last-Event-ID": last}
        ) as stream:
            assert [event.id or event.name for event in await stream.rest()] == [*steps, "end"]


async def test_a_cancelled_duel_says_so_and_is_gone(club, site, razor, moth):
    await club.accepted(razor, moth)
    async with site.stream("/duels/1/events?after=0") as stream:
        await razor.say("!withdraw")
        assert [event.name for event in await stream.rest()] == ["cancelled"]
    assert await site.status("/duels/1") == 404


async def test_the_arena_is_sent_again_only_when_something_public_changed(club, site, razor, moth):
    async with site.stream("/arenas/main/events") as stream:
        assert "Nobody is duelling" in (await stream.next()).data
        await club.join("Nyx").msg("practice")
        async with site.stream("/arenas/main/events") as later:
            await later.next()  # so the feed has looked again since the practice began
        await club.accepted(razor, moth)
        assert "Live #2 · Bidding Razor" in words_of((await stream.next()).data)


async def test_a_turn_is_read_once_for_all_spectators(club, site, razor, moth, monkeypatch):
    reads, news = [], duels.news
    monkeypatch.setattr(duels, "news", lambda seen, at: reads.append(seen.events) or news(seen, at))
    await club.fight(razor, moth)
    async with AsyncExitStack() as stack:
        path = "/duels/1/events?after=3"
        streams = [await stack.enter_async_context(site.stream(path)) for _ in range(30)]
        await razor.say("!trick")
        assert {(await stream.next()).id for stream in streams} == {4}
    assert reads == [0, 4]


async def test_a_stalled_spectator_is_dropped_and_holds_up_nobody(
    club, site, razor, moth, monkeypatch
):
    await club.fight(razor, moth)
    for player in [razor, moth] * 70:
        await player.say("!trick " + "<" * 200)
    with socket.socket() as stalled:
        stalled.setsockopt(socket.SOL_SOCKET, socket.SO_RCVBUF, 1024)
        stalled.connect(("127.0.0.1", site.port))
        stalled.sendall(b"GET /duels/1/events HTTP/1.0\r\n\r\n")
        await watching(site, 1)
        async with site.stream("/duels/1/events") as stream:
            assert [(await stream.next()).id for _ in range(144)] == list(range(144))
            await watching(site, 2)
            monkeypatch.setattr("bot.web.feeds.STALL_SECONDS", 0)
            await watching(site, 1)
            await razor.say("!trick")
            assert (await stream.next()).id == 144


async def test_spectators_past_the_limit_are_asked_to_come_back(site, monkeypatch):
    monkeypatch.setattr("bot.web.feeds.MOST_SPECTATORS", 1)
    async with site.stream("/arenas/main/events"):
        response = await site.get("/arenas/main/events")
        assert (response.status, response.headers["Retry-After"]) == (503, "2")


async def test_stopping_ends_the_streams(club):
    async with asyncio.timeout(TIMEOUT), AsyncExitStack() as stack:
        async with serving(club.service, "127.0.0.1", 0) as port:
            site = await stack.enter_async_context(Visitor(port))
            stream = await stack.enter_async_context(site.stream("/arenas/main/events"))
            await stream.next()
        assert await stream.rest() == []
    assert not club.world.changes.listeners
