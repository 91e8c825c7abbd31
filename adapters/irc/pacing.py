"""Everything that the bot says after logging in passes through one token bucket."""

import asyncio
import time
from collections import deque
from collections.abc import Callable
from typing import Protocol

from adapters.irc.settings import Pace

# What servers charge against their flood limit, where that is more than one.
_COSTS = {"JOIN": 2, "WHOIS": 2, "WHOWAS": 2, "PART": 5, "NICK": 4}
_FENCE_GAP = 0.05

Callback = Callable[[], None]


class Bucket:
    def __init__(self, pace: Pace, clock: Callable[[], float] = time.monotonic) -> None:
        self._pace = pace
        self._clock = clock
        self._tokens = float(pace.burst)
        self._counted_at = clock()

    def reserve(self, cost: int) -> float:
        """Take tokens, on credit if need be, and return the seconds until they may be used."""
        now = self._clock()
        earned = (now - self._counted_at) * self._pace.per_second
        self._tokens = min(self._tokens + earned, self._pace.burst) - cost
        self._counted_at = now
        return max(0.0, -self._tokens / self._pace.per_second)

    def is_empty(self) -> bool:
        self.reserve(0)
        return self._tokens < 1


class Outlet(Protocol):
    """All that reading the server's lines may do, besides reporting events."""

    def queue(self, line: str) -> None:
        """Send a line when the pace allows."""

    def fence(self, then: Callback) -> None:
        """Call back when the server has answered all that was queued or sent before."""

    def later(self, seconds: float, then: Callback) -> None:
        """Call back after a time, unless the link has ended."""


class Pacer:
    """The `Outlet` of a live link.

    Its queue and the sender of messages each reserve for one line at a time, so they take turns.
    """

    def __init__(self, pace: Pace | None, write: Callable[[str], None]) -> None:
        self._bucket = Bucket(pace) if pace else None
        self._write = write
        self._loop = asyncio.get_running_loop()
        self._queue: deque[str | list[Callback]] = deque()  # a list is a PING, and who awaits it
        self._unanswered: dict[str, list[Callback]] = {}
        self._pings = 0
        self._last_ping = 0.0
        self._waiting = False
        self._stopped = False

    def reserve(self, cost: int = 1) -> float:
        return self._bucket.reserve(cost) if self._bucket else 0.0

    def is_strained(self) -> bool:
        """Whether another line now would have to wait."""
        return self._bucket is not None and self._bucket.is_empty()

    def queue(self, line: str) -> None:
        self._queue.append(line)
        self._pump()

    def fence(self, then: Callback) -> None:
        if self._queue and isinstance(last := self._queue[-1], list):
            last.append(then)
        else:
            self._queue.append([then])
            self._pump()

    def fence_now(self, then: Callback) -> None:
        """Ahead of the queue and of the pace, for a link that is about to end."""
        self._ping([then])

    def later(self, seconds: float, then: Callback) -> None:
        self._loop.call_later(seconds, self._unless_stopped, then)

    def answered(self, token: str) -> None:
        for then in self._unanswered.pop(token, ()):
            then()

    def stop(self) -> None:
        self._stopped = True

    def _unless_stopped(self, then: Callback) -> None:
        if not self._stopped:
            then()

    def _pump(self) -> None:
        while self._queue and not self._waiting:
            head = self._queue[0]
            if isinstance(head, str):
                wait = self.reserve(_COSTS.get(head.partition(" ")[0], 1))
            else:
                wait = max(self.reserve(), self._last_ping + _FENCE_GAP - self._loop.time())
            if wait > 0:
                self._waiting = True
                self.later(wait, self._resume)
            else:
                self._write_head()

    def _resume(self) -> None:
        self._waiting = False
        self._write_head()
        self._pump()

    def _write_head(self) -> None:
        head = self._queue.popleft()
        if isinstance(head, str):
            self._write(head)
        else:
            self._ping(head)

    def _ping(self, callbacks: list[Callback]) -> None:
        self._pings += 1
        self._last_ping = self._loop.time()
        self._unanswered[f"fence{self._pings}"] = callbacks
        self._write(f"PING :fence{self._pings}")
