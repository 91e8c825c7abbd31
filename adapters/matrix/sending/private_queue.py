"""Private messages, which wait in memory until their reader has a private room."""

import asyncio
import time
import uuid
from collections import deque
from functools import partial
from typing import NamedTuple

from adapters.backoff import Backoff
from adapters.events import Delivered, PrivateBlocked
from adapters.interface import ToPerson
from adapters.matrix.link import Link
from adapters.matrix.room_state import Room
from adapters.matrix.rooms.invitations import invite
from adapters.matrix.rooms.private import PrivateRooms
from adapters.matrix.sending.sender import Sender
from adapters.matrix.server.homeserver import LimitedError, MatrixError, RejectedError
from adapters.text import Look, Span, Text

MAX_HELD_EACH = 20
MAX_PEOPLE = 200

_YIELD_SECONDS = 2  # so that a prompt gets the next new room before a mere sign-up does


class _Queued(NamedTuple):
    text: Text  # empty if only the room is wanted
    transaction: str
    expires: float
    receipts: tuple[str, ...]  # the transactions whose `Delivered` is wanted
    tried: bool = False  # the server may have it, so it must be sent again unchanged


class PrivateQueue:
    def __init__(self, link: Link, rooms: PrivateRooms, sender: Sender) -> None:
        self._link = link
        self._rooms = rooms
        self._sender = sender
        self._held: dict[str, deque[_Queued]] = {}
        self._unhinted: set[str] = set()

    async def send(self, message: ToPerson) -> None:
        """Send now if that waits for no other server and no earlier message; else hold."""
        person = message.person
        if any(message.transaction in queued.receipts for queued in self._held.get(person, ())):
            self._unhinted.add(person)
            self._link.notify()
            return
        queued = self._queued(message.text, message.transaction)
        room = self._route(person)
        if person not in self._held and room and self._sender.is_ready(room):
            if await self._attempt(person, queued):
                return
            queued = queued._replace(tried=True)
        if self._hold(person, queued):
            self._unhinted.add(person)
        else:
            self._link.report(PrivateBlocked(person))

    def open(self, person: str) -> None:
        """Invite them, unless they have a room or an invitation."""
        if person not in self._held and not self._rooms.expects(person):
            self._hold(person, self._queued((), None))

    def _queued(self, text: Text, transaction: str | None) -> _Queued:
        expires = time.monotonic() + self._link.settings.hold_seconds
        receipts = (transaction,) if transaction else ()
        return _Queued(text, transaction or uuid.uuid4().hex, expires, receipts)

    def _hold(self, person: str, queued: _Queued) -> bool:
        if person not in self._held and len(self._held) >= MAX_PEOPLE:
            return False
        self._held.setdefault(person, deque(maxlen=MAX_HELD_EACH)).append(queued)
        self._link.start(f"deliver {person}", partial(self._deliver, person))
        self._link.notify()
        return True

    def _route(self, person: str) -> Room | None:
        return self._rooms.ready(person) if self._link.up else None

    async def _attempt(self, person: str, queued: _Queued) -> bool:
        """Return whether the message is dealt with."""
        room = self._route(person)
        if room is None:
            return False
        route, thread = partial(self._route, person), None if queued.tried else room.last_thread
        try:
            sent = await self._sender.post(route, queued.text, queued.transaction, thread)
        except RejectedError as refusal:
            self._link.log.warning("private message refused", to=person, reason=str(refusal))
            if refusal.status == 403 and not room.may_speak(self._link.user):
                self._rooms.abandon(room.id, "I may not speak here")
                return False
            if thread:
                return False
            self._link.report(PrivateBlocked(person))
            return True
        except MatrixError as error:
            self._link.log.warning("private message delayed", to=person, reason=str(error))
            return False
        for transaction in queued.receipts if sent else ():
            self._link.report(Delivered(transaction))
        return sent

    async def _deliver(self, person: str) -> None:
        link, rooms, held = self._link, self._rooms, self._held[person]
        backoff, retries = link.backoff(), Backoff(5 * link.settings.retry_seconds)
        invited = False  # once is enough for someone who turns invitations down
        again = False
        try:
            while held:
                left = held[0].expires - time.monotonic()
                opened = invited or rooms.expects(person) or rooms.ready(person)
                if left <= 0 or (opened and not held[0].text):
                    held.popleft()
                elif not link.up:
                    await link.until(lambda: link.up, left)
                elif room := rooms.ready(person):
                    invited = False
                    if not await self._flush(person, room):
                        self._hint(person)
                        await asyncio.sleep(backoff.next())
                elif rooms.expects(person) or invited:
                    await self._wait_for(person, left)
                else:
                    invited = await self._invite(person, retries, again)
                    again = not invited
        finally:
            del self._held[person]
            self._unhinted.discard(person)

    async def _flush(self, person: str, room: Room) -> bool:
        """Send all that waits as one message."""
        held = self._held[person]
        if not await self._sender.prepare(room):
            return False
        await self._link.pace.ready()
        if not held[0].tried:
            merged = _merged([queued for queued in held if queued.text])
            held.clear()
            held.append(merged)
        first = held[0]
        held[0] = tried = first._replace(tried=True)
        done = await self._attempt(person, first)
        if done and held and held[0] is tried:
            held.popleft()
        return done

    async def _wait_for(self, person: str, seconds: float) -> None:
        link, rooms = self._link, self._rooms
        expected = rooms.expects(person)

        def moved() -> bool:
            return bool(rooms.ready(person)) or rooms.expects(person) != expected

        if person not in self._unhinted:
            await link.until(lambda: moved() or person in self._unhinted, seconds)
        elif not await link.until(moved, min(link.settings.hint_seconds, seconds)):
            joining = not link.joining.isdisjoint(rooms.rooms_of(person))
            self._hint(person, invited=rooms.has_invited(person), delayed=joining)

    def _hint(self, person: str, *, invited: bool = False, delayed: bool = False) -> None:
        if person in self._unhinted:
            self._unhinted.discard(person)
            self._link.report(PrivateBlocked(person, invited, delayed))

    async def _invite(self, person: str, retries: Backoff, again: bool) -> bool:
        """Invite them, and return False if it is time for another try."""
        link, held = self._link, self._held[person]
        try:
            await invite(link, self._rooms, person, again=again)
        except MatrixError as error:
            wait = error.wait if isinstance(error, LimitedError) else retries.next()
            if isinstance(error, RejectedError):  # perhaps for good, so only a new message retries
                wait = link.settings.hold_seconds
            elif not any(queued.text for queued in held):
                wait += _YIELD_SECONDS * link.settings.retry_seconds
            link.log.warning("cannot invite to a private room", to=person, reason=str(error))
            hint = partial(self._hint, person, delayed=isinstance(error, LimitedError))
            hint()
            refused, until = isinstance(error, RejectedError), time.monotonic() + wait
            while await link.until(
                lambda: self._rooms.expects(person) or person in self._unhinted,
                until - time.monotonic(),
            ):
                if refused or self._rooms.expects(person):
                    break
                hint()
            invited = False
        else:
            invited = True
        if (invited or self._rooms.expects(person)) and any(queued.text for queued in held):
            self._unhinted.add(person)
        return invited


def _merged(messages: list[_Queued]) -> _Queued:
    first, *rest = messages
    text = first.text
    for queued in rest:
        text += (Span(" ", Look.BREAK), *queued.text)
    receipts = tuple([receipt for queued in messages for receipt in queued.receipts])
    return _Queued(text, first.transaction, messages[-1].expires, receipts)
