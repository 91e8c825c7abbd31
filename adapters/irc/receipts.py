"""Which room messages the server has taken."""

from collections import deque
from functools import partial
from typing import NamedTuple

from adapters.events import Delivered, Sink
from adapters.irc.lines import unformat
from adapters.irc.pacing import Outlet


class Sent(NamedTuple):
    number: int
    room: str
    words: str
    transaction: str | None


class Receipts:
    """A server answers in order: an echo or a PONG vouches for all before it, if not refused."""

    def __init__(self, outlet: Outlet, sink: Sink) -> None:
        self._outlet = outlet
        self._sink = sink
        self._unconfirmed: deque[Sent] = deque()
        self._count = 0
        self._wait = 0.0
        self._checking = False

    def sent(self, room: str, words: str, transaction: str | None, wait: float) -> None:
        """`wait` is how long lines may gather, and echoes come, before a PING is spent on them."""
        self._count += 1
        self._wait = wait
        self._unconfirmed.append(Sent(self._count, room, words, transaction))
        if not self._checking:
            self._checking = True
            self._outlet.later(wait, self._check)

    def echoed(self, room: str, words: str) -> None:
        words = unformat(words).strip()
        for sent in self._unconfirmed:
            if sent.room == room and unformat(sent.words).strip() == words:
                self._confirm(sent.number)
                return

    def refused(self, room: str) -> list[Sent]:
        """A refusal does not say which line it means, so return all of the room's as in doubt."""
        doubted = [sent for sent in self._unconfirmed if sent.room == room]
        self._unconfirmed = deque(sent for sent in self._unconfirmed if sent.room != room)
        return doubted

    def confirm_all(self) -> None:
        """The server has answered a PING, and nothing was sent after it."""
        self._confirm(self._count)

    def _check(self) -> None:
        self._checking = bool(self._unconfirmed)
        if self._checking:
            self._outlet.fence(partial(self._answered, self._count))

    def _answered(self, number: int) -> None:
        self._confirm(number)
        self._outlet.later(self._wait, self._check)

    def _confirm(self, number: int) -> None:
        while self._unconfirmed and self._unconfirmed[0].number <= number:
            if (transaction := self._unconfirmed.popleft().transaction) is not None:
                self._sink(Delivered(transaction))
