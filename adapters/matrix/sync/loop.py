"""Logging in and syncing for ever, with back-off.

nio's own loop spins on errors, and moves on before events are handled.
"""

import asyncio
import json
import time
import uuid
from collections.abc import Awaitable, Callable
from contextlib import suppress
from functools import partial

from adapters.events import CaughtUp
from adapters.matrix import profile
from adapters.matrix.crypto.keys import Keys
from adapters.matrix.link import Link
from adapters.matrix.login import log_in
from adapters.matrix.room_state import STATE_TYPES
from adapters.matrix.rooms.configured import ConfiguredRooms
from adapters.matrix.rooms.private import PrivateRooms
from adapters.matrix.server.homeserver import (
    LimitedError,
    LoggedOutError,
    MatrixError,
    OutageError,
    RejectedError,
)
from adapters.matrix.server.wire import Json, objects, part, server_of, string, strings
from adapters.matrix.sync.history import MAX_MISSED, News, find_news
from adapters.matrix.sync.reader import SyncReader

_POLL_SECONDS = 30
_JOIN_SECONDS = 5  # how long catching up waits for joins on the bot's own server
_HELD_SECONDS = 4.5  # Tuwunel holds a sync that has no news for 5 s, unless it asks for all state
_PRUNE_SECONDS = 3600
_STEADY_SECONDS = 30  # a link that lasted this long starts its back-off afresh


def _filter(*, unique: bool, events: int = MAX_MISSED) -> str:
    # Synapse answers a request that it has seen in the last two minutes from a cache.
    nothing = {"not_types": ["*"]}
    wanted = {
        "presence": nothing,
        "account_data": {"types": ["m.direct", uuid.uuid4().hex]} if unique else nothing,
        "room": {
            "account_data": nothing,
            "ephemeral": {"types": ["m.receipt"]},
            "state": {"types": STATE_TYPES},
            "timeline": {"limit": events},
        },
    }
    return json.dumps(wanted, separators=(",", ":"))


_POLL_FILTER = _filter(unique=False)


class SyncLoop:
    def __init__(self, link: Link, configured: ConfiguredRooms, private: PrivateRooms) -> None:
        self.has_state = False
        self._link = link
        self._configured = configured
        self._private = private
        self.reader = SyncReader(link, configured, private)
        self._since = ""
        self._saved_state_is_lost = False
        self._failure: MatrixError | None = None
        self._poll: asyncio.Timeout | None = None
        self._trips_asked = 0
        self._trips_made = 0
        self._outages = 0
        self._is_held = False
        self._unsettled = False  # the last catch-up may have missed what a join brings
        self._refill_due = 0.0
        self._prune_due = 0.0

    async def run(self, position: str | None) -> None:
        link, backoff = self._link, self._link.backoff()
        self._since = position or ""
        self.reader.first_start = 0.0 if position else time.time()
        while True:
            began, self._failure = time.monotonic(), None
            try:
                await self._connect()
                await self._listen()
            except (MatrixError, OSError) as error:
                failure: Exception = error
            except Exception as error:
                link.log_bug()
                failure = MatrixError(f"unexpected {type(error).__name__}; see the log")
            if (link.up or self._failure) and time.monotonic() - began > _STEADY_SECONDS:
                backoff.reset()
            if isinstance(failure, LoggedOutError) and link.keys:
                link.keys.close()
                link.keys = None
            wait = max(backoff.next(), failure.wait if isinstance(failure, LimitedError) else 0)
            link.log.warning("Matrix is down", reason=str(failure), retry_in=round(wait, 1))
            self._outages += 1
            link.went_down(str(failure))
            await asyncio.sleep(wait)

    def fail(self, error: MatrixError) -> None:
        """Take the link down, because some other request has failed."""
        if self._link.up:
            self._failure = error
            self._link.went_down(str(error))
            self._end_poll()

    async def round_trip(self) -> bool:
        return await self._settled(self._trip)

    async def _settled(self, catch_up: Callable[[], Awaitable[bool]]) -> bool:
        """Catch up, and do so again after any joins under way, so that those rooms count too."""
        link, deadline = self._link, time.monotonic() + _JOIN_SECONDS
        while (done := await catch_up()) and self._unsettled and time.monotonic() < deadline:
            await link.until(lambda: not link.joining, deadline - time.monotonic())
        return done

    async def _trip(self) -> bool:
        link, outages = self._link, self._outages
        if not link.up:
            return False
        self._trips_asked = trip = self._trips_asked + 1
        self._end_poll()
        await link.until(lambda: self._trips_made >= trip or not link.up or self._outages > outages)
        return self._trips_made >= trip and self._outages == outages

    def _end_poll(self) -> None:
        if self._poll and not self._poll.expired():
            self._poll.reschedule(0)

    async def _connect(self) -> None:
        link = self._link
        if not link.folder.is_open:
            link.folder.open()
            memory = link.folder.memory()
            self._saved_state_is_lost = memory is None
            link.memory = memory or link.memory
            if link.memory.first_start is None:
                link.memory.first_start = self.reader.first_start
            self.reader.first_start = self.reader.first_start or link.memory.first_start
        if link.keys is None:
            await log_in(link)
        await self._configured.look_up(wait_for_all=self._saved_state_is_lost)
        await self._settled(self._catch_up)
        link.went_up()
        link.report(CaughtUp())
        self._configured.announce()
        if not link.settings.only_looking:
            link.start("profile", partial(profile.fill_in, link))

    async def _listen(self) -> None:
        while True:
            if self._failure:
                raise self._failure
            if self._trips_made < (trip := self._trips_asked):
                await self._catch_up()
                self._trips_made = trip
                self._link.notify()
            elif sync := await self._long_poll():
                await self._take(sync)

    async def _long_poll(self) -> Json | None:
        """Wait for news; return None if something could not wait."""
        query = {"since": self._since, "timeout": f"{_POLL_SECONDS}000", "filter": _POLL_FILTER}
        try:
            async with asyncio.timeout(None) as self._poll:
                return await self._ask(query, _POLL_SECONDS + 15)
        except TimeoutError:
            return None
        finally:
            self._poll = None

    async def _catch_up(self) -> bool:
        """Report all that the server has now."""
        link = self._link
        was_joining = bool(link.joining)
        await self._take(await self._snapshot())
        if not self.has_state:
            self.has_state = True
            self._private.resume()
        self._configured.review()
        self._unsettled = was_joining or bool(link.joining)
        return True

    async def _snapshot(self) -> Json:
        query = {
            "timeout": "0",
            "filter": _filter(unique=True, events=MAX_MISSED if self._since else 1),
        }
        if self._since:
            is_full = self._is_held or not self.has_state
            query |= {"since": self._since, "full_state": "true" if is_full else "false"}
        try:
            asked = time.monotonic()
            sync = await self._ask(query, 45 if self.has_state else 300)
            self._is_held |= time.monotonic() - asked > _HELD_SECONDS and not sync.get("rooms")
            return sync
        except RejectedError as refusal:
            if refusal.status != 400 or not self._since:
                raise
        self._link.log.warning("the homeserver does not know the read position; starting from now")
        self._since = ""
        self.reader.first_start = time.time()
        self._link.rooms.clear()
        return await self._snapshot()

    async def _ask(self, query: dict[str, str], seconds: float) -> Json:
        sync = await self._link.server.ask("GET", "/sync", query=query, seconds=seconds)
        if not string(sync, "next_batch"):
            raise OutageError("the answer to a sync is not a homeserver's: check `url`")
        return sync

    async def _take(self, sync: Json) -> None:
        if self._saved_state_is_lost:
            self._private.recall(sync)
            self._saved_state_is_lost = False
        news = await self._news(sync) if self._since else {}
        await self._learn_senders(sync, news)
        if self._failure:
            raise self._failure
        self.reader.take(sync, news)
        self._since = sync["next_batch"]
        await self._upkeep()

    async def _news(self, sync: Json) -> dict[str, News]:
        news = {}
        for section in ("join", "leave"):
            for room, update in part(sync, "rooms", section).items():
                configured = self._configured.name_of(room) is not None
                timeline = part(update, "timeline")
                if not configured and room not in self._private:
                    timeline = {**timeline, "limited": False}  # not worth a request
                private = not configured and room in self._private
                news[room] = await find_news(self._link, room, timeline, self._since, private)
        return news

    async def _learn_senders(self, sync: Json, news: dict[str, News]) -> None:
        """Fetch the devices of senders on the bot's own server. The inbox does so for others."""
        link = self._link
        if not link.keys:
            return
        for change in ("changed", "left"):
            link.keys.devices.forget(strings(part(sync, "device_lists"), change))
        senders = {
            string(event, "sender")
            for room, found in news.items()
            for event in found.earlier
            + objects(part(sync, "rooms", "join", room, "timeline"), "events")
            if event.get("type") == "m.room.encrypted"
        }
        local = set(filter(link.is_local, senders)) - {link.user}
        with suppress(MatrixError):
            await link.keys.devices.learn(server_of(link.user), local)

    async def _upkeep(self) -> None:
        """Mend broken Olm sessions, prune old keys, and publish new ones, as each falls due."""
        link, keys, now = self._link, self._link.keys, time.monotonic()
        if not keys:
            return
        for server in keys.wedged():
            link.start(f"mend {server}", partial(self._mend, keys, server))
        if link.up and now >= self._prune_due:
            self._prune_due = now + _PRUNE_SECONDS
            members = {user for room in link.rooms.values() for user in room.joined}
            keys.prune({*link.rooms, *link.memory.private}, members)
        if now >= self._refill_due:
            try:
                await keys.refill()
            except MatrixError as error:
                # Play goes on with the keys there are; if the link is at fault, a sync will tell.
                self._refill_due = now + 30 * link.settings.retry_seconds
                link.log.warning("cannot renew encryption keys", reason=str(error))

    async def _mend(self, keys: Keys, server: str) -> None:
        try:
            await keys.mend(server)
        except MatrixError as error:
            self._link.log.warning("cannot mend a session", server=server, reason=str(error))
