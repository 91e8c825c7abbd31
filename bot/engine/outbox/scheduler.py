"""One connection's scheduler: it spends the network's allowance, and keeps what did not arrive."""

import asyncio
from collections import deque
from collections.abc import Iterable, Sequence
from functools import partial
from itertools import count
from operator import attrgetter
from typing import Protocol

import structlog
from msgspec.structs import replace

from adapters import events as net
from adapters.interface import Adapter, Allowance, UnreachableError
from bot.engine.outbox.backlog import Backlog, Queue
from bot.engine.outbox.filtered import said_plainly
from bot.engine.outbox.merge import draft
from bot.engine.outbox.message import Destination, Message, Share, new_transaction
from bot.engine.timers import Timers
from bot.store.traffic import Unsent

log = structlog.get_logger()

# Messages that have waited this long are merged, even on a network with no known limit.
_LATE_SECONDS = 1
# Narration may be terse while the load is full, or the backlog would take this long to say.
_TERSE_SECONDS = 3
# What one person's commands have waiting counts against them once it is this old.
_OWED_SECONDS = 5
_MOST_WAITING = 20_000  # a bound on memory, which takes hundreds of people at their own limits
_ATTEMPTS = 5
_LOAD_MESSAGES, _FULL_LOAD = 15, 0.85


class Keeper(Protocol):
    """The outbox's way to the clocks and the store."""

    def delivered(self, receipts: Iterable[str], row: Unsent | None) -> None:
        """Start the clocks that wait for these, and forget the row."""

    def merge(self, rows: Sequence[Unsent], merged: Unsent) -> bool:
        """Commit one row in place of these, and return whether that worked."""


class Outbox:
    def __init__(self, timers: Timers, keeper: Keeper) -> None:
        self.linked = False
        self.rooms_up: set[str] = set()
        self._timers = timers
        self._keeper = keeper
        self._backlog = Backlog()
        self._unconfirmed: dict[str, Message] = {}
        self._sending: Message | None = None
        self._pace = 0.0  # seconds a message, as it was at the latest
        self._spent: deque[float] = deque(maxlen=_LOAD_MESSAGES)  # when the latest were sent
        self._serials = count()
        self._work = asyncio.Event()

    def add(self, message: Message) -> None:
        if message.topic is not None:
            self._replace_older(message)
        if self._backlog.count >= _MOST_WAITING and message.share is Share.ANSWERS:
            log.warning("Too many messages wait, so an answer was dropped")
            return
        message.serial, message.queued = next(self._serials), self._timers.monotonic()
        self._backlog.add(message)
        self._work.set()

    def answer(self, messages: Sequence[Message]) -> None:
        """One command's answers. Whoever asks again while they still wait hears them once."""
        since = self._timers.monotonic() - (0 if self._pace else _LATE_SECONDS)
        waiting = [each.text for each in self._backlog.beside(messages[0]) if each.queued <= since]
        if any(message.unique or message.text not in waiting for message in messages):
            for message in messages:
                self.add(message)

    def recover(self, room: str, row: Unsent) -> None:
        """Unless it was held, it may have been sent just before a crash, and goes unchanged."""
        to, receipts = Destination(room, "", row.thread), (row.transaction,)
        fixed = not row.held
        self.add(Message(to, row.text, Share.ROOMS, row.transaction, receipts, row, fixed=fixed))

    def may_delay(self, room: str) -> bool:
        """Whether narration is worth storing as held, which costs a commit when it is sent."""
        return self._pace > 0 or room not in self.rooms_up

    def forget_room(self, room: str) -> None:
        """Its narration stays in the store, in case the room returns to the config."""
        self.notice(net.RoomDown(room, ""))
        for message in [each for each in self._backlog if each.to.room == room]:
            self._backlog.remove(message)

    def holds(self, room: str, transaction: str) -> bool:
        """Whether this narration has still to be delivered."""
        messages = (*self._unconfirmed.values(), *self._backlog)
        return any(each.to.room == room and transaction in each.receipts for each in messages)

    def unheard_by(self, person: str) -> set[str]:
        """The transactions of the private messages that have still to reach someone."""
        messages = (*self._unconfirmed.values(), *self._backlog)
        return {receipt for m in messages if m.to.person == person for receipt in m.receipts}

    def owes(self, asker: str, least: int) -> bool:
        """Whether this person's own commands have so many messages held up."""
        if self._backlog.owed.get(asker, 0) < least:
            return False
        since = self._timers.monotonic() - _OWED_SECONDS
        return any(m.asker == asker and m.queued < since for m in self._backlog)

    @property
    def waiting(self) -> int:
        return self._backlog.count

    @property
    def load(self) -> float:
        """The part of the allowance that has been used lately."""
        since = self._timers.monotonic() - _LOAD_MESSAGES * self._pace
        return sum(at > since for at in self._spent) / _LOAD_MESSAGES

    @property
    def is_saturated(self) -> bool:
        """The load shows a crowd after a while, and a line that has to wait shows it at once."""
        return self.load > _FULL_LOAD or (self._pace > 0 and not self.is_idle)

    @property
    def is_idle(self) -> bool:
        """Whether all that can be sent now has been."""
        return not self._sending and not self._backlog.has_open(self._open)

    @property
    def is_confirmed(self) -> bool:
        return not any(message.row for message in self._unconfirmed.values())

    def notice(self, event: net.Event) -> None:
        match event:
            case net.Delivered(transaction):
                self._confirm(transaction)
                return
            case net.PrivateBlocked(person, invited=True):
                # The invitation has reached them, so any further delay is theirs.
                for transaction, message in list(self._unconfirmed.items()):
                    if message.to.person == person:
                        self._confirm(transaction)
                return
            case net.Filtered(transaction):
                self._say_plainly(transaction)
            case net.CaughtUp():
                self.linked = True
            case net.RoomUp(room):
                self.rooms_up.add(room)
            case net.RoomDown(room):
                self.rooms_up.discard(room)
            case net.LinkDown():
                self.linked = False
                self.rooms_up.clear()
            case _:
                return
        # Private prompts are not put back: they are made again with their clocks.
        for message in list(self._unconfirmed.values()):
            if message is not self._sending and message.to.room and not self._open(message.to.room):
                self._put_back(message)
        self._work.set()

    async def run(self, adapter: Adapter) -> None:
        while True:
            if not self._backlog.has_open(self._open):
                self._work.clear()
                await self._work.wait()
                continue
            try:
                await adapter.ready()
                if message := self._next(adapter.allowance):
                    await self._send(adapter, message)
            except UnreachableError:
                await asyncio.sleep(0.05)
            except Exception:
                log.exception("A message could not be sent")
                await asyncio.sleep(1)

    async def _send(self, adapter: Adapter, message: Message) -> None:
        if message.to.room and not message.transaction:
            message.transaction = new_transaction()  # by which the network says that it filtered it
        self._sending, transaction = message, message.transaction
        if transaction:
            self._unconfirmed[transaction] = message
            message.fixed = True
        try:
            await adapter.send(message.outgoing)
        except (UnreachableError, asyncio.CancelledError):
            self._put_back(message)
            raise
        except Exception:
            # One message that can never be sent must not silence its room.
            message.failures += 1
            if message.failures < _ATTEMPTS:
                self._put_back(message)
            elif transaction:
                self._confirm(transaction)
            raise
        finally:
            self._sending = None
        if message.to.room is None and transaction and transaction in self._unconfirmed:
            # Or whoever blocks private messages could hold their clock for ever.
            self._timers.call_later(message.patience, partial(self._confirm, transaction))

    def _next(self, allowance: Allowance) -> Message | None:
        """With no limit and no delay, a message goes as it is, at no further cost."""
        now = self._timers.monotonic()
        pace = self._pace = allowance.seconds_per_message
        if pace:
            self._spent.append(now)
        queue = self._backlog.next_queue(self._open, now, allowance.longest)
        if queue is None:
            return None
        first = queue.messages[0]
        if pace or now - first.queued >= _LATE_SECONDS:
            try:
                self._drop_stale()
                if not queue.messages:
                    return None
                first = queue.messages[0]
                backlog = max(now - first.queued, pace * (self._backlog.count - 1))
                behind = backlog >= _TERSE_SECONDS or self.load > _FULL_LOAD
                if merged := self._merge(queue, allowance.longest, behind):
                    return merged
            except Exception:
                # Both read the store, and must not keep anyone from hearing that it is damaged.
                log.exception("Messages could not be merged")
        self._backlog.remove(first)
        if first.row and first.row.held and not first.fixed:
            self._release(first, first.row)
        return first

    def _release(self, message: Message, row: Unsent) -> None:
        released = replace(row, held=False)
        if self._keeper.merge([row], released):
            message.row = released
        else:
            # A start would give its transaction other words, which a homeserver would then drop.
            message.transaction = new_transaction()

    def _merge(self, queue: Queue, longest: int, behind: bool) -> Message | None:
        """None if the queue's first message is to go as it is."""
        if queue.messages[0].fixed:
            return None
        queues = self._backlog.sharing(queue)
        made = draft(queues, longest, terse=False)
        if behind and not made.is_whole:
            made = max(made, draft(queues, longest, terse=True), key=attrgetter("lines_saved"))
        parts, merged = made.parts, made.merged()
        if len(parts) == 1 and merged.text == parts[0].text:
            return None
        if merged.row:
            # Stored before it is said, so that its transaction has the same words after a crash.
            merged.row = replace(merged.row, text=merged.text, held=False)
            if not self._keeper.merge([each.row for each in parts if each.row], merged.row):
                return None
        for part in parts:
            self._backlog.remove(part)
        return merged

    def _drop_stale(self) -> None:
        for message in [each for each in self._backlog if each.wanted and not each.wanted()]:
            self._backlog.remove(message)
            self._keeper.delivered(message.receipts, message.row)

    def _replace_older(self, newer: Message) -> None:
        for older in [each for each in self._backlog.beside(newer) if each.topic == newer.topic]:
            if newer.transaction or not older.transaction:
                self._backlog.remove(older)
                self._keeper.delivered((), older.row)
                newer.receipts += older.receipts

    def _open(self, room: str | None) -> bool:
        return self.linked if room is None else room in self.rooms_up

    def _confirm(self, transaction: str) -> None:
        if message := self._unconfirmed.pop(transaction, None):
            self._keeper.delivered(message.receipts, message.row)

    def _put_back(self, message: Message) -> None:
        if message.transaction and self._unconfirmed.pop(message.transaction, None) is None:
            return  # it has been confirmed after all
        self._backlog.add(message)

    def _say_plainly(self, transaction: str) -> None:
        if refused := self._unconfirmed.pop(transaction, None):
            plainer = said_plainly(refused)
            for message in plainer:
                self._backlog.add(message)
            if not plainer:
                log.warning("The network's filter refuses even a plain line", room=refused.to.room)
                self._keeper.delivered((), refused.row)
