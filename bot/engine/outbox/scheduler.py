"""One network's outbox: it sends what waits at the network's pace, and again if that fails."""

import asyncio
from collections import deque
from collections.abc import Callable, Collection, Iterable, Iterator, Sequence
from contextlib import contextmanager
from functools import partial
from operator import attrgetter

import structlog
from msgspec.structs import replace

from adapters import events as net
from adapters.interface import Adapter, Allowance, Route, UnreachableError
from adapters.text import Text
from bot.engine.outbox.backlog import Backlog, Lane
from bot.engine.outbox.deliveries import Deliveries, Keeper
from bot.engine.outbox.merge import draft, same_words
from bot.engine.outbox.message import Destination, Kind, Message, Packet, Reply, new_transaction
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
# So many messages are kept, for so long, for someone who cannot be reached in private.
_MOST_KEPT, _KEPT_SECONDS = 20, 600
_MOST_LIMITED_SECONDS = 1800  # or a server that always says to wait could hold a clock for ever
_ATTEMPTS = 5
_LOAD_MESSAGES, _FULL_LOAD = 15, 0.85


@contextmanager
def _despite_faults() -> Iterator[None]:
    """Dropping and merging read the store, and must not hide the news that it is damaged."""
    try:
        yield
    except Exception:
        log.exception("Messages could not be merged")


class Outbox:
    def __init__(self, timers: Timers, keeper: Keeper) -> None:
        self.linked = False
        self.rooms_up: set[str] = set()
        self._closed: set[str] = set()  # people whom the adapter cannot reach in private just now
        self._timers = timers
        self._keeper = keeper
        self._backlog = Backlog()
        self._deliveries = Deliveries(keeper)
        self._sending: Packet | None = None
        self._pace = 0.0  # seconds a message, as it was at the latest
        self._spent: deque[float] = deque(maxlen=_LOAD_MESSAGES)  # when the latest were sent
        self._work = asyncio.Event()

    def add(self, message: Message) -> None:
        if message.topic is not None:
            self._replace_older(message)
        is_reply = isinstance(message, Reply) and message.kind is not Kind.URGENT
        if is_reply and len(self._backlog) >= _MOST_WAITING:
            log.warning("Too many messages wait, so an answer was dropped")
            return
        self._deliveries.awaited |= dict.fromkeys(message.receipts, message.to)
        self._closed.discard(message.to.person)  # asking again renews the adapter's hint
        self._backlog.add(message, self._timers.monotonic())
        self._work.set()

    def answer(self, replies: Sequence[Reply]) -> None:
        """Add one command's replies, unless the same ones still wait for the same asker."""
        least = 0 if self._pace else _LATE_SECONDS
        waiting = [m.text for m in self._backlog.beside(replies[0]) if self._age(m) >= least]
        self._closed.discard(replies[0].to.person)
        self._work.set()
        if any(reply.unique or reply.text not in waiting for reply in replies):
            for reply in replies:
                self.add(reply)

    def recover(self, room: str, rows: Sequence[Unsent]) -> None:
        """Take up a room's stored narration after a start.

        A row that is not `held` may have been sent just before a crash. It goes unchanged, and so
        do those before it, to keep their order.
        """
        unchanged = max((at + 1 for at, row in enumerate(rows) if not row.held), default=0)
        for at, row in enumerate(rows):
            to = Destination(room, "", row.thread)
            message = Message(to, row.text, Kind.NARRATION, (row.transaction,), row)
            if at < unchanged:
                self._deliveries.awaited[row.transaction] = to
                self._deliveries.again.append(Packet.of((message,), row.text))
            else:
                self.add(message)

    def reword(self, room: str | None, change: Callable[[Text], Text]) -> None:
        """Change all that may still be sent to a room, or in private. The store is the caller's."""
        self._deliveries.reword(room, change)
        for message in self._backlog:
            if message.to.room == room:
                message.reword(change)

    def may_delay(self, room: str) -> bool:
        """Whether narration is worth storing as held, which costs a commit when it is sent."""
        return self._pace > 0 or room not in self.rooms_up

    def forget_room(self, room: str) -> None:
        """Drop what waits for a room. Its narration stays stored, in case the room returns."""
        self.notice(net.RoomDown(room, ""))
        self._deliveries.forget_room(room)
        for message in [each for each in self._backlog if each.to.room == room]:
            self._backlog.remove(message)

    def holds(self, room: str, transaction: str) -> bool:
        """Whether this narration has still to be delivered."""
        return (
            transaction in self._deliveries.awaited
            and self._deliveries.awaited[transaction].room == room
        )

    def unheard_by(self, person: str) -> set[str]:
        """Return the transaction ids of the private messages that clocks still wait for."""
        return {receipt for receipt, to in self._deliveries.awaited.items() if to.person == person}

    def owes(self, asker: str, least: int) -> bool:
        """Whether this person's own commands have so many messages held up."""
        if self._backlog.owed[asker] < least:
            return False
        owed = [m for m in self._backlog if m.asker == asker and m.to.person not in self._closed]
        return len(owed) >= least and self._age(owed[0]) > _OWED_SECONDS

    @property
    def waiting(self) -> int:
        return len(self._backlog) + len(self._deliveries.again)

    @property
    def load(self) -> float:
        """The part of the allowance that has been used lately. Features ask `capacity` instead."""
        since = self._timers.monotonic() - _LOAD_MESSAGES * self._pace
        return sum(at > since for at in self._spent) / _LOAD_MESSAGES

    @property
    def is_saturated(self) -> bool:
        """Whether the allowance is nearly used up, or a message is having to wait for it."""
        return self.load > _FULL_LOAD or (self._pace > 0 and not self.is_idle)

    @property
    def is_idle(self) -> bool:
        """Whether all that can be sent now has been."""
        return not (
            self._sending or self._deliveries.next_again(self._is_open) or any(self._open_lanes())
        )

    @property
    def is_confirmed(self) -> bool:
        """Whether all stored narration that was sent is known to have arrived."""
        return not any(packet.row for packet in self._deliveries.unconfirmed.values())

    def notice(self, event: net.Event) -> None:
        """Follow the adapter's news of receipts, and of what can be reached."""
        match event:
            case net.Delivered(transaction):
                self._deliveries.confirm(transaction)
                return
            case net.PrivateBlocked(person, invited=True):
                # The invitation has reached them, so any further delay is theirs.
                self._deliveries.release(self.unheard_by(person))
            case net.PrivateOpen(person):
                self._closed.discard(person)
            case net.Filtered(transaction):
                self._deliveries.say_plainly(transaction)
            case net.CaughtUp():
                self.linked = True
                self._closed.clear()
            case net.RoomUp(room):
                self.rooms_up.add(room)
            case net.RoomDown(room):
                self.rooms_up.discard(room)
            case net.LinkDown():
                self.linked = False
                self.rooms_up.clear()
            case _:
                return
        self._take_back_unconfirmed()
        self._work.set()

    async def run(self, adapter: Adapter) -> None:
        """Send until cancelled. Each packet is chosen only once the network can take it."""
        while True:
            if self.is_idle:
                self._work.clear()
                await self._work.wait()
                continue
            try:
                await adapter.ready()
                if packet := self._next(adapter):
                    await self._send(adapter, packet)
            except UnreachableError:
                await asyncio.sleep(0.05)
            except Exception:
                log.exception("A message could not be sent")
                await asyncio.sleep(1)

    def _next(self, adapter: Adapter) -> Packet | None:
        allowance = adapter.allowance
        self._pace = allowance.seconds_per_message
        if packet := self._deliveries.next_again(self._is_open):
            if not self._reach(adapter, packet.to):
                return None
            self._deliveries.again.remove(packet)
            return packet
        lane = self._backlog.next_lane(self._is_open, allowance.longest)
        if lane is None:
            return None
        is_late = self._pace or self._age(lane.messages[0]) >= _LATE_SECONDS
        if is_late:
            with _despite_faults():
                self._drop([each for each in self._backlog if each.wanted and not each.wanted()])
        if not (lane.messages and self._reach(adapter, lane.to)):
            return None
        if is_late:
            with _despite_faults():
                if packet := self._merge(lane, allowance):
                    return self._with_other_readers(adapter, packet)
        first = lane.messages[0]
        self._backlog.remove(first)
        return self._with_other_readers(adapter, Packet.of((first,), first.text))

    def _with_other_readers(self, adapter: Adapter, packet: Packet) -> Packet:
        """Send a private packet also to others who are next due its words, if that is free."""
        if packet.to.room is not None or (spare := adapter.allowance.readers - 1) < 1:
            return packet
        alike = [m for m in same_words(packet, self._open_lanes()) if self._reach(adapter, m.to)]
        for message in alike[:spare]:
            self._backlog.remove(message)
        # Delivery is confirmed for the first reader, so one whose clock waits for it goes first.
        parts = sorted([*packet.parts, *alike[:spare]], key=lambda part: not part.receipts)
        return Packet.of(tuple(parts), packet.text) if alike else packet

    def _merge(self, lane: Lane, allowance: Allowance) -> Packet | None:
        """Pack what waits for the lane's destination, or return None to send its first as it is."""
        first, lanes = lane.messages[0], self._backlog.sharing(lane)
        if first.opens_thread:
            return None
        made = draft(lanes, allowance.longest, terse=False)
        others = sum(len(each.messages) for each in self._open_lanes()) - 1
        delay = max(self._age(first), self._pace * others)
        if not made.is_whole and (delay >= _TERSE_SECONDS or self.load > _FULL_LOAD):
            terse = draft(lanes, allowance.longest, terse=True)
            made = max(made, terse, key=attrgetter("lines_saved"))
        taken = [*made.texts, *made.repeats]
        packet = made.packet(self._backlog.arrivals.__getitem__)
        if len(taken) == 1 and packet.text == first.text:
            return None
        if packet.row:
            # Stored before it is said, so that its transaction has the same words after a crash.
            packet.row = replace(packet.row, text=packet.text, held=False)
            if not self._keeper.merge([each.row for each in taken if each.row], packet.row):
                return None
        for message in taken:
            self._backlog.remove(message)
        return packet

    async def _send(self, adapter: Adapter, packet: Packet) -> None:
        if (row := packet.row) and row.held and row.transaction == packet.transaction:
            packet.row = replace(row, held=False)
            if not self._keeper.merge([row], packet.row):
                # A start would give its transaction other words, which a homeserver would drop.
                packet.transaction = new_transaction()
        if packet.to.room and not packet.transaction:
            packet.transaction = new_transaction()  # by which the network says that it filtered it
        self._sending, transaction = packet, packet.transaction
        if transaction:
            self._deliveries.unconfirmed[transaction] = packet
        if self._pace:
            self._spent.append(self._timers.monotonic())
        try:
            await adapter.send(packet.outgoing)
        except (UnreachableError, asyncio.CancelledError):
            self._deliveries.take_back([packet])
            raise
        except Exception:
            # One message that can never be sent must not silence its room.
            packet.failures += 1
            if packet.failures < _ATTEMPTS:
                self._deliveries.take_back([packet])
            elif transaction:
                self._deliveries.say_plainly(transaction)
            raise
        finally:
            self._sending = None
        if packet.to.room is None and transaction and transaction in self._deliveries.unconfirmed:
            patience = max(part.patience for part in packet.parts)
            person = packet.to.person  # so that the timer does not keep the whole packet
            is_ours = lambda: adapter.route(person) is Route.LIMITED  # noqa: E731
            self._wait_patiently(patience, is_ours, partial(self._deliveries.confirm, transaction))

    def _wait_patiently(
        self, patience: float, is_ours: Callable[[], bool], give_up: Callable[[], None]
    ) -> None:
        """Give up on a private message once it has waited so long, unless the delay `is_ours`.

        Without that, whoever blocks private messages could hold their clock for ever.
        """
        end, step = self._timers.monotonic() + _MOST_LIMITED_SECONDS, max(patience, 1)

        def look() -> None:
            if is_ours() and self._timers.monotonic() < end:
                self._timers.call_later(step, look)
            else:
                give_up()

        self._timers.call_later(patience, look)

    def _reach(self, adapter: Adapter, to: Destination) -> bool:
        """Return whether it can be written to. If not, what waits for it does so for a while."""
        if to.room is not None or adapter.reach(to.person):
            return True
        self._closed.add(to.person)
        kept = [
            part for packet in self._deliveries.again if packet.to == to for part in packet.parts
        ]
        kept += [message for message in self._backlog if message.to == to]
        self._drop(kept[:-_MOST_KEPT])

        def is_ours(message: Message) -> bool:
            is_awaited = bool(self._deliveries.still_awaited(message.receipts))
            return is_awaited and adapter.route(to.person) is not Route.CLOSED

        for message in kept[-_MOST_KEPT:]:
            ours = partial(is_ours, message)
            if message.receipts:
                release = partial(self._deliveries.release, message.receipts)
                self._wait_patiently(message.patience, ours, release)
            self._wait_patiently(_KEPT_SECONDS, ours, partial(self._drop, [message]))
        return False

    def _drop(self, messages: Collection[Message]) -> None:
        """Give up on those that still wait, and let their clocks start without them."""
        for packet in [each for each in self._deliveries.again if each.parts[0] in messages]:
            self._deliveries.again.remove(packet)
            self._deliveries.release(packet.receipts, packet.row)
        for message in messages:
            if message in self._backlog.arrivals:
                self._backlog.remove(message)
                self._deliveries.release(message.receipts, message.row)

    def _replace_older(self, newer: Message) -> None:
        for older in [each for each in self._backlog.beside(newer) if each.topic == newer.topic]:
            if newer.receipts or not older.receipts:
                self._backlog.remove(older)
                self._deliveries.release((), older.row)
                newer.receipts += self._deliveries.still_awaited(older.receipts)

    def _take_back_unconfirmed(self) -> None:
        """Take back what went to rooms that are down. Private prompts are made again instead."""
        sent = (each for each in self._deliveries.unconfirmed.values() if each is not self._sending)
        self._deliveries.take_back(
            [each for each in sent if each.to.room and not self._is_open(each.to)]
        )

    def _is_open(self, to: Destination) -> bool:
        if to.room is None:
            return self.linked and to.person not in self._closed
        return to.room in self.rooms_up

    def _open_lanes(self) -> Iterable[Lane]:
        return self._backlog.open_lanes(self._is_open)

    def _age(self, message: Message) -> float:
        return self._timers.monotonic() - self._backlog.arrivals[message].time
