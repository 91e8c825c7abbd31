"""What one connection has to send, in two lanes that are each fair between destinations."""

import asyncio
from collections import OrderedDict, deque
from collections.abc import Callable
from dataclasses import dataclass
from itertools import count

import structlog

from adapters import events as net
from adapters.interface import Adapter, Outgoing, ToRoom, UnreachableError
from bot.engine.timers import Timers
from bot.store.traffic import Unsent

log = structlog.get_logger()

_REPLY_SECONDS, _PROMPT_SECONDS = 60, 600
_MOST_REPLIES_EACH, _MOST_ASKERS = 50, 1000
# A backlog is long once this many messages wait, and the oldest has for this many seconds.
_LONG_COUNT, _LONG_SECONDS = 8, 5
_ATTEMPTS = 5


@dataclass(slots=True)
class _Letter:
    message: Outgoing
    queue: tuple[str | None, str]  # the room (None: private), and whom it is for
    lane: "_Lane"
    serial: int
    queued: float
    keeps: float
    row: Unsent | None = None
    attempts: int = 0


_Lane = OrderedDict[tuple[str | None, str], deque[_Letter]]


class Outbox:
    """The adapter sets the pace; this chooses what goes next, and keeps what did not arrive."""

    def __init__(self, timers: Timers, delivered: Callable[[Unsent], None]) -> None:
        self.linked = False
        self.rooms_up: set[str] = set()
        self._timers = timers
        self._delivered = delivered
        self._narration: _Lane = OrderedDict()
        self._replies: _Lane = OrderedDict()
        self._unconfirmed: dict[str, _Letter] = {}
        self._sending: _Letter | None = None
        self._serials = count()
        self._work = asyncio.Event()

    def narrate(self, room: str, row: Unsent) -> None:
        message = ToRoom(room, row.text, row.transaction)
        self._add(self._narration, message, "", float("inf"), row)

    def prompt(self, message: Outgoing) -> None:
        """As urgent as narration, but kept only in memory."""
        self._add(self._narration, message, "", _PROMPT_SECONDS)

    def reply(self, message: Outgoing, asker: str) -> None:
        """Askers take turns, so that one who floods delays only their own answers."""
        waiting = self._replies.get(_queue_for(message, asker), ())
        if len(waiting) < _MOST_REPLIES_EACH and len(self._replies) < _MOST_ASKERS:
            self._add(self._replies, message, asker, _REPLY_SECONDS)

    def forget_room(self, room: str) -> None:
        """Its narration stays in the store, in case the room returns to the config."""
        self.notice(net.RoomDown(room, ""))
        for lane in (self._narration, self._replies):
            for queue in [queue for queue in lane if queue[0] == room]:
                del lane[queue]

    def queues(self, room: str, transaction: str) -> bool:
        """Whether this narration has still to be sent."""
        rows = (letter.row for letter in self._narration.get((room, ""), ()))
        return any(row and row.transaction == transaction for row in rows)

    def holds(self, room: str, transaction: str) -> bool:
        """Whether this narration has still to be delivered."""
        return transaction in self._unconfirmed or self.queues(room, transaction)

    @property
    def waiting(self) -> int:
        return sum(map(len, self._narration.values())) + sum(map(len, self._replies.values()))

    @property
    def is_backlogged(self) -> bool:
        queues = [letters for (room, _), letters in self._narration.items() if self._open(room)]
        if sum(map(len, queues)) < _LONG_COUNT:
            return False
        return self._timers.monotonic() - min(q[0].queued for q in queues) > _LONG_SECONDS

    @property
    def is_idle(self) -> bool:
        """Whether all that can be sent now has been."""
        queues = (*self._narration, *self._replies)
        return not self._sending and not any(self._open(room) for room, _ in queues)

    @property
    def is_confirmed(self) -> bool:
        return not self._unconfirmed

    def notice(self, event: net.Event) -> None:
        match event:
            case net.Delivered(transaction):
                if (letter := self._unconfirmed.pop(transaction, None)) and letter.row:
                    self._delivered(letter.row)
                return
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
        for letter in list(self._unconfirmed.values()):
            if letter is not self._sending and not self._open(letter.queue[0]):
                self._put_back(letter)
        self._work.set()

    async def run(self, adapter: Adapter) -> None:
        while True:
            letter = self._next(self._narration) or self._next(self._replies)
            if letter is None:
                self._work.clear()
                await self._work.wait()
                continue
            self._sending = letter
            if letter.row:
                self._unconfirmed[letter.row.transaction] = letter
            try:
                await adapter.send(letter.message)
            except UnreachableError:
                self._put_back(letter)
                await asyncio.sleep(0.05)
            except asyncio.CancelledError:
                self._put_back(letter)
                raise
            except Exception:
                log.exception("A message could not be sent")
                self._retry_or_drop(letter)
                await asyncio.sleep(1)
            finally:
                self._sending = None

    def _open(self, room: str | None) -> bool:
        return self.linked if room is None else room in self.rooms_up

    def _add(
        self, lane: _Lane, message: Outgoing, asker: str, keeps: float, row: Unsent | None = None
    ) -> None:
        queue, now = _queue_for(message, asker), self._timers.monotonic()
        letter = _Letter(message, queue, lane, next(self._serials), now, keeps, row)
        lane.setdefault(queue, deque()).append(letter)
        self._work.set()

    def _next(self, lane: _Lane) -> _Letter | None:
        while queue := next((queue for queue in lane if self._open(queue[0])), None):
            letter = lane[queue].popleft()
            if lane[queue]:
                lane.move_to_end(queue)
            else:
                del lane[queue]
            if self._timers.monotonic() - letter.queued < letter.keeps:
                return letter
        return None

    def _put_back(self, letter: _Letter) -> None:
        if letter.row and not self._unconfirmed.pop(letter.row.transaction, None):
            return
        letters = (letter, *letter.lane.get(letter.queue, ()))
        letter.lane[letter.queue] = deque(sorted(letters, key=lambda each: each.serial))

    def _retry_or_drop(self, letter: _Letter) -> None:
        """One message that can never be sent must not silence its room."""
        letter.attempts += 1
        if letter.attempts < _ATTEMPTS:
            self._put_back(letter)
        elif letter.row:
            self.notice(net.Delivered(letter.row.transaction))


def _queue_for(message: Outgoing, asker: str) -> tuple[str | None, str]:
    return (message.room, asker) if isinstance(message, ToRoom) else (None, message.person)
