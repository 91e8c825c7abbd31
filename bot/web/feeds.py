"""Server-sent events. Each is rendered once, however many spectators get it."""

import asyncio
import socket
import time
from collections.abc import Awaitable, Callable, Hashable
from contextlib import suppress
from dataclasses import dataclass, field
from typing import NamedTuple

import structlog
from aiohttp import web

from bot.web.visit import TurnedAwayError, busy

log = structlog.get_logger()

MOST_SPECTATORS = 500
STALL_SECONDS = 30.0
_HEARTBEAT_SECONDS = 15.0
# After a change a feed waits this long, so the chat hears first and quick changes share a read.
_PACE_SECONDS = 0.2
# An event that replaces the last is larger, and may be read again for every duel's turn.
_REPLACING_PACE_SECONDS = 1.0
_WINDOW_BYTES = 32 * 1024


def event(name: str, html: str, number: int | None = None) -> bytes:
    data = "".join(f"data: {line}\n" for line in html.splitlines() or [""])
    return (("" if number is None else f"id: {number}\n") + f"event: {name}\n{data}\n").encode()


class News(NamedTuple):
    events: list[bytes]
    replaces: bool = False  # its one event makes all earlier ones needless
    more: bool = False  # there is more to read already
    last: bool = False


# Given how many events there have been, reads those that follow.
Source = Callable[[int], Awaitable[News]]


@dataclass(eq=False)
class _Spectator:
    response: web.StreamResponse
    transport: asyncio.Transport
    position: int
    has_ending: bool = False  # everyone gets the last event, whatever position they claimed
    served: float = field(default_factory=time.monotonic)
    done: asyncio.Event = field(default_factory=asyncio.Event)


class _Feed:
    def __init__(self, source: Source) -> None:
        self.visitors = 0
        self.closed = False
        self.spectators: set[_Spectator] = set()
        self.wake = asyncio.Event()
        self._source = source
        self._events: list[bytes] = []
        self._stale = self._over = False
        self._pace = _PACE_SECONDS
        self.opening = asyncio.create_task(self._read())
        self._running = asyncio.create_task(self._run())

    def touch(self) -> None:
        self._stale = True
        self.wake.set()

    def close(self) -> None:
        self.closed = True
        self.opening.cancel()
        self._running.cancel()
        for spectator in self.spectators:
            spectator.done.set()

    async def _read(self) -> None:
        self._stale = False
        news = await self._source(len(self._events))
        self._over = news.last
        if news.more:
            self.touch()
        if not news.replaces:
            self._events += news.events
        elif news.events != self._events:
            self._events, self._pace = news.events, _REPLACING_PACE_SECONDS
            for spectator in self.spectators:
                spectator.position = 0

    async def _run(self) -> None:
        with suppress(Exception):  # each visitor is told why
            await asyncio.shield(self.opening)
        try:
            while True:
                await self._round()
        except TurnedAwayError:
            pass  # browsers come back by themselves, and resume
        except Exception:
            log.exception("A bug stopped a live page")
        self.close()

    async def _round(self) -> None:
        with suppress(TimeoutError):
            async with asyncio.timeout(_HEARTBEAT_SECONDS / 3):
                await self.wake.wait()
        await asyncio.sleep(self._pace)
        self.wake.clear()
        if self._stale and not self._over:
            await self._read()
        for spectator in list(self.spectators):
            await self._serve(spectator)
            await asyncio.sleep(0)  # a turn waits for one spectator at most

    async def _serve(self, spectator: _Spectator) -> None:
        """Never waits: whoever has not taken the last write gets no other, and is soon dropped."""
        now = time.monotonic()
        if spectator.transport.get_write_buffer_size():
            if now - spectator.served > STALL_SECONDS:
                spectator.transport.abort()
            self.wake.set()
            return
        if self._over and not spectator.has_ending:
            spectator.position = min(spectator.position, len(self._events) - 1)
        due = b""
        while spectator.position < len(self._events) and len(due) < _WINDOW_BYTES:
            due += self._events[spectator.position]
            spectator.position += 1
        if spectator.done.is_set():
            return
        if due or now - spectator.served > _HEARTBEAT_SECONDS:
            spectator.served = now
            with suppress(ConnectionError):
                await spectator.response.write(due or b":\n\n")
        spectator.has_ending = self._over and spectator.position == len(self._events)
        if spectator.position < len(self._events) or spectator.transport.get_write_buffer_size():
            self.wake.set()
        elif self._over:
            spectator.done.set()


class Feeds:
    """A feed exists only while someone watches it."""

    def __init__(self) -> None:
        self.spectators = 0
        self._feeds: dict[Hashable, _Feed] = {}

    def touch(self, subject: Hashable) -> None:
        if feed := self._feeds.get(subject):
            feed.touch()

    def close(self) -> None:
        for feed in self._feeds.values():
            feed.close()

    async def watch(
        self, request: web.Request, subject: Hashable, source: Source, position: int = 0
    ) -> web.StreamResponse:
        """Send a subject's events from `position` on, until they end or the spectator leaves."""
        if self.spectators >= MOST_SPECTATORS:
            raise busy()
        feed = self._feeds[subject] = self._feeds.get(subject) or _Feed(source)
        self.spectators += 1
        feed.visitors += 1
        try:
            await asyncio.shield(feed.opening)
            return await _stream(request, feed, position)
        finally:
            self.spectators -= 1
            feed.visitors -= 1
            if not feed.visitors:
                self._feeds.pop(subject).close()


async def _stream(request: web.Request, feed: _Feed, position: int) -> web.StreamResponse:
    response = web.StreamResponse(
        headers={"Content-Type": "text/event-stream", "X-Accel-Buffering": "no"}
    )
    response.force_close()
    if (transport := request.transport) is None or transport.is_closing():
        return response
    # The kernel holds little for a stalled spectator, and aiohttp never waits for one.
    transport.get_extra_info("socket").setsockopt(
        socket.SOL_SOCKET, socket.SO_SNDBUF, _WINDOW_BYTES
    )
    transport.set_write_buffer_limits(high=2**30)
    await response.prepare(request)
    spectator = _Spectator(response, transport, position)
    feed.spectators.add(spectator)
    feed.wake.set()
    try:
        if not feed.closed:
            await spectator.done.wait()
    finally:
        feed.spectators.discard(spectator)
    return response
