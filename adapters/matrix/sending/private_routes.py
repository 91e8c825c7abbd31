"""Getting a private message to its reader: inviting them to a room, and sending once they join.

No words wait here. The outbox keeps them until `PrivateOpen` is reported.
"""

import asyncio
import time
import uuid
from contextlib import suppress
from dataclasses import dataclass, field
from functools import partial

from cachetools import LRUCache

from adapters.backoff import Backoff
from adapters.events import Delivered, PrivateBlocked, PrivateOpen
from adapters.interface import Route, ToPerson
from adapters.matrix.link import Link
from adapters.matrix.room_state import Room
from adapters.matrix.rooms.private import PrivateRooms
from adapters.matrix.sending.sender import Sender
from adapters.matrix.server.homeserver import LimitedError, MatrixError, RejectedError, path

MAX_PEOPLE = 200  # for whom a route is being made at one time

_SHORT_WAIT = 6.0  # the limit on messages asks for no more; those on rooms and invitations do
_PROBE_SECONDS = 10


@dataclass
class _Wanted:
    """A route that is being made."""

    until: float = 0  # when to give up
    owes_hint: bool = False  # a `PrivateBlocked` is due if the route is not ready soon
    is_limited: bool = False  # their invitation waits for the bot's own allowance


@dataclass
class _Retry:
    """A message whose request failed. The server may have it, so its transaction id is kept."""

    message: ToPerson
    backoff: Backoff
    transaction: str = field(default_factory=lambda: uuid.uuid4().hex)
    failures: int = 0
    is_paused: bool = False


class PrivateRoutes:
    def __init__(self, link: Link, rooms: PrivateRooms, sender: Sender) -> None:
        self._link = link
        self._rooms = rooms
        self._sender = sender
        self._wanted: dict[str, _Wanted] = {}
        self._retries: LRUCache[str, _Retry] = LRUCache(MAX_PEOPLE)

    def reach(self, person: str) -> bool:
        """Return whether they can be written to now. If not, start to make a route."""
        if self._is_open(person):
            return True
        if wanted := self._want(person):
            wanted.owes_hint = True
        else:
            self._link.report(PrivateBlocked(person))
        return False

    def route(self, person: str) -> Route:
        if self._is_open(person):
            return Route.OPEN
        if self._rooms.expects(person):
            is_limited = self._rooms.is_joining(person)
        elif wanted := self._wanted.get(person):
            is_limited = wanted.is_limited
        else:
            is_limited = not self._link.pace.affords_room
        return Route.LIMITED if is_limited else Route.CLOSED

    async def send(self, message: ToPerson) -> bool:
        """Return whether the message is done with: sent, or refused for good."""
        person, retry = message.person, self._retries.pop(message.person, None)
        if retry is None or retry.message != message:
            retry = _Retry(message, self._link.backoff())
        try:
            return await self._post(message, message.transaction or retry.transaction)
        except MatrixError as error:
            self._link.log.warning("private message delayed", to=person, reason=str(error))
            retry.failures, retry.is_paused = retry.failures + 1, True
            self._retries[person] = retry
            return False

    async def _post(self, message: ToPerson, transaction: str) -> bool:
        link, person = self._link, message.person
        find_room = partial(self._room, person)
        if (room := find_room()) is None:
            return False
        for thread in dict.fromkeys([room.last_thread, None]):  # the server may refuse the thread
            try:
                sent = await self._sender.post(find_room, message.text, transaction, thread)
            except RejectedError as refusal:
                link.log.warning("private message refused", to=person, reason=str(refusal))
                if refusal.status == 403 and not room.may_speak(link.user):
                    self._rooms.abandon(room.id, link.settings.phrases.muted)
                    return False
            else:
                if sent and message.transaction:
                    link.report(Delivered(message.transaction))
                return sent
        link.report(PrivateBlocked(person))
        return True

    def _room(self, person: str) -> Room | None:
        return self._rooms.ready(person) if self._link.up else None

    def _is_open(self, person: str) -> bool:
        room, retry = self._room(person), self._retries.get(person)
        return room is not None and not (retry and retry.is_paused) and self._sender.is_ready(room)

    def _want(self, person: str) -> _Wanted | None:
        """Start to make a route, or give that more time. None if too many are being made."""
        if person not in self._wanted and len(self._wanted) >= MAX_PEOPLE:
            return None
        wanted = self._wanted.setdefault(person, _Wanted())
        wanted.until = time.monotonic() + self._link.settings.hold_seconds
        self._link.start(f"reach {person}", partial(self._make_route, person, wanted))
        self._link.notify()
        return wanted

    async def _make_route(self, person: str, wanted: _Wanted) -> None:
        link, rooms = self._link, self._rooms
        backoff, retries = link.backoff(), Backoff(5 * link.settings.retry_seconds)
        invited = False  # once is enough for someone who turns invitations down
        again = False
        try:
            while not self._is_open(person) and (left := wanted.until - time.monotonic()) > 0:
                if not link.up:
                    await link.until(lambda: link.up, left)
                elif room := rooms.ready(person):
                    invited = False
                    await self._get_ready(person, room, backoff)
                elif invited or rooms.expects(person):
                    await self._wait_for_join(person, left)
                else:
                    invited = await self._invite(person, retries, again)
                    again = not invited
        finally:
            del self._wanted[person]
        link.report(PrivateOpen(person))

    async def _get_ready(self, person: str, room: Room, backoff: Backoff) -> None:
        """They have a room. Sit out the pause after a failed request, or wait for their keys."""
        if (retry := self._retries.get(person)) and retry.is_paused:
            if retry.failures > 1:
                self._hint(person)
            await asyncio.sleep(retry.backoff.next())
            retry.is_paused = False
        elif not await self._sender.prepare(room):
            self._hint(person)
            await asyncio.sleep(backoff.next())

    async def _wait_for_join(self, person: str, seconds: float) -> None:
        link, rooms, wanted = self._link, self._rooms, self._wanted[person]
        expected = rooms.expects(person)

        def moved() -> bool:
            return bool(rooms.ready(person)) or rooms.expects(person) != expected

        if not wanted.owes_hint:
            await link.until(lambda: moved() or wanted.owes_hint, seconds)
        elif not await link.until(moved, min(link.settings.hint_seconds, seconds)):
            self._hint(person, invited=rooms.has_invited(person), delayed=rooms.is_joining(person))

    def _hint(self, person: str, *, invited: bool = False, delayed: bool = False) -> None:
        if (wanted := self._wanted[person]).owes_hint:
            wanted.owes_hint = False
            self._link.report(PrivateBlocked(person, invited, delayed))

    async def _invite(self, person: str, retries: Backoff, again: bool) -> bool:
        """Invite them. If that fails, return False when it is time for another try."""
        link, wanted = self._link, self._wanted[person]
        try:
            if again and not link.is_local(person):
                # Synapse allows five invitations to one person, failed or not, and then one in
                # five minutes. Asking for their profile shows for free if their server is back.
                with suppress(RejectedError):
                    await link.server.ask("GET", path("profile", person), seconds=_PROBE_SECONDS)
            await self._invite_in_turn(person)
        except MatrixError as error:
            wanted.is_limited = isinstance(error, LimitedError)
            link.log.warning("cannot invite to a private room", to=person, reason=str(error))
            await self._wait_to_invite_again(person, error, retries)
            wanted.owes_hint |= self._rooms.expects(person)
            return False
        wanted.owes_hint = True
        return True

    async def _invite_in_turn(self, person: str) -> None:
        """A new room or an invitation costs as much as a message, so it queues with them."""
        pace, wanted = self._link.pace, self._wanted[person]
        while True:
            wanted.is_limited = True
            await pace.spend_between_messages()
            wanted.is_limited = False
            try:
                await self._rooms.invite(person)
            except LimitedError as limit:
                if limit.wait > max(_SHORT_WAIT, pace.interval):
                    pace.room_refused(limit.wait)
                    raise
                pace.refused(limit.wait)
            else:
                return pace.made_room()

    async def _wait_to_invite_again(self, person: str, why: MatrixError, retries: Backoff) -> None:
        """The wait ends early if they open a room themselves."""
        link, rooms, wanted = self._link, self._rooms, self._wanted[person]
        wait = why.wait if isinstance(why, LimitedError) else retries.next()
        is_refused = isinstance(why, RejectedError)
        if is_refused:  # perhaps for good, so only a new message brings another try
            wait = link.settings.hold_seconds
        until = time.monotonic() + wait
        while not rooms.expects(person) and (left := until - time.monotonic()) > 0:
            self._hint(person, delayed=isinstance(why, LimitedError))
            await link.until(lambda: rooms.expects(person) or wanted.owes_hint, left)
            if is_refused:
                return
