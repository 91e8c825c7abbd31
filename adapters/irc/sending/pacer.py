"""Holding each line back until the server can take it.

After the login, a line needs a token from the bucket and room in the window. A fence is a question,
usually a PING, whose answer shows that the server has read all that came before it.
"""

import asyncio
from collections import deque
from collections.abc import Callable
from typing import NamedTuple, Protocol

from adapters.irc.sending.pace import Bucket, PaceEstimate, Window

# What servers charge against their flood limit, where that is more than one.
_COSTS = {"JOIN": 2, "WHOIS": 2, "WHOWAS": 2, "PART": 5, "NICK": 4}
_FENCE_GAP = 0.05
_MOST_FENCES = 2  # unanswered at once, since they do not wait for the window
_ECHO_PATIENCE = 3  # lines' worth of time

Callback = Callable[[], None]


class Outlet(Protocol):
    """What the code that reads the server's lines may do in reply. Tests fake it."""

    def queue(self, line: str) -> None:
        """Send a line when the pace allows."""

    def fence(self, then: Callback) -> None:
        """Call back when the server has answered all that was queued or sent before."""

    def later(self, seconds: float, then: Callback) -> None:
        """Call back after a time, unless the link has ended."""

    def echoed(self, serial: int) -> None:
        """Note that the server has read the line with this number."""

    def slow_down(self) -> None:
        """Lower the pace, because the server has dropped a line as too fast."""


class Clock(Protocol):
    """The time, and a way to wait. An event loop is one."""

    def time(self) -> float: ...

    def call_later(self, seconds: float, callback: Callback, /) -> object: ...


class _Fence(NamedTuple):
    serial: int
    at: float
    callbacks: list[Callback]


class Pacer:
    """The `Outlet` of a live link. With no estimate it is unthrottled.

    Commands wait in its queue, and messages in the `Sender`. Each reserves tokens for one line at a
    time, so they take turns.
    """

    def __init__(
        self, estimate: PaceEstimate | None, write: Callable[[str], None], clock: Clock
    ) -> None:
        self.on_answer: Callable[[int], None] = lambda serial: None
        # A fence's line, which is sent only for the sake of its answer.
        self.question: Callable[[int], str] = lambda serial: f"PING :fence{serial}"
        self._estimate = estimate
        self._bucket = Bucket(estimate.pace, clock.time) if estimate else None
        self._window = Window(estimate) if estimate else None
        self._write = write
        self._clock = clock
        self._queue: deque[str | list[Callback]] = deque()  # a list is a fence, and who awaits it
        self._fences: deque[_Fence] = deque()
        self._progress: asyncio.Future[None] | None = None
        self._serial = 0
        self._last_fence = 0.0
        self._watched: int | None = None
        self._head_is_paid = self._waiting = self._stopped = False

    @property
    def seconds_per_line(self) -> float:
        return self._estimate.seconds if self._estimate else 0.0

    @property
    def unanswered_for(self) -> float:
        return self._clock.time() - self._fences[0].at if self._fences else 0.0

    def reserve(self, cost: int = 1) -> float:
        """Take tokens, and return the seconds until they may be used."""
        if self._bucket is None or self._estimate is None:
            return 0.0
        self._bucket.pace = self._estimate.pace
        return self._bucket.reserve(cost)

    def delay(self) -> float:
        """Return how long another line would have to wait for its token."""
        return self._bucket.delay() if self._bucket else 0.0

    def blocked(self, size: int) -> asyncio.Future[None] | None:
        """If the window has no room for this many bytes, return what to wait for."""
        window = self._window
        if window is None or window.fits(size):
            return None
        if self._watched != window.oldest:
            self._watched = oldest = window.oldest
            wait = _ECHO_PATIENCE * self.seconds_per_line if window.awaits_echo else 0
            self.later(wait, lambda: self._ask_if_stuck(oldest))
        self._progress = self._progress or asyncio.Future()
        return self._progress

    def write(self, line: str, *, echoes: bool = False) -> int:
        """Send a line that has its token and fits, and return its number."""
        self._serial += 1
        if self._window:
            self._window.add(self._serial, size_of(line), self._clock.time(), echoes)
        self._write(line)
        return self._serial

    def queue(self, line: str) -> None:
        self._queue.append(line)
        self._pump()

    def fence(self, then: Callback) -> None:
        if self._queue and isinstance(last := self._queue[-1], list):
            last.append(then)
        else:
            self._queue.append([then])
            self._pump()

    def fence_now(self) -> None:
        """Ask for an answer ahead of the queue, with a token taken on credit."""
        self.reserve()
        self._ask([])

    def later(self, seconds: float, then: Callback) -> None:
        self._clock.call_later(seconds, lambda: None if self._stopped else then())

    def answered(self, token: str | None) -> None:
        """Take the answer to a fence, and so to all before it. With no token, it is the oldest."""
        tokens = [f"fence{fence.serial}" for fence in self._fences]
        if tokens and (token is None or token in tokens):
            for _ in range(tokens.index(token) + 1 if token else 1):
                fence = self._fences.popleft()
                self.on_answer(fence.serial)
                for then in fence.callbacks:
                    then()
            self.echoed(fence.serial)

    def echoed(self, serial: int) -> None:
        if self._window:
            self._window.answered(serial, self._clock.time())
            progress, self._progress = self._progress, None
            if progress:
                progress.set_result(None)
            self._pump()

    def slow_down(self) -> None:
        if self._estimate:
            self._estimate.complained()

    def stop(self) -> None:
        self._stopped = True

    def _ask_if_stuck(self, oldest: int | None) -> None:
        if self._window and self._window.oldest == oldest and not self._fences:
            self.fence_now()

    def _pump(self) -> None:
        while self._queue and not self._waiting:
            head = self._queue[0]
            if not self._head_is_paid:
                self._head_is_paid = True
                if (wait := self._pay_for(head)) > 0:
                    self._waiting = True
                    self.later(wait, self._resume)
                    return
            if self._must_wait(head):
                return  # until the next answer
            self._queue.popleft()
            self._head_is_paid = False
            if isinstance(head, str):
                self.write(head)
            else:
                self._ask(head)

    def _pay_for(self, head: str | list[Callback]) -> float:
        if isinstance(head, str):
            return self.reserve(_COSTS.get(head.partition(" ")[0], 1))
        return max(self.reserve(), self._last_fence + _FENCE_GAP - self._clock.time())

    def _must_wait(self, head: str | list[Callback]) -> bool:
        if isinstance(head, str):
            return self.blocked(size_of(head)) is not None
        return self._window is not None and len(self._fences) >= _MOST_FENCES

    def _resume(self) -> None:
        self._waiting = False
        self._pump()

    def _ask(self, callbacks: list[Callback]) -> None:
        self._last_fence = self._clock.time()
        serial = self.write(self.question(self._serial + 1))
        self._fences.append(_Fence(serial, self._last_fence, callbacks))


def size_of(line: str) -> int:
    return len(line.encode("utf-8", "replace")) + 2
