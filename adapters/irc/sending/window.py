"""The lines that the server has not yet answered for, which may be waiting in its queue."""

from collections import deque
from typing import NamedTuple

from adapters.irc.sending.pace import PaceEstimate

# ircu kills at 1,024 waiting bytes, and Solanum at 20 lines. The rest is left for PING and PONG.
_MOST_BYTES = 940
_MOST_LINES = 10


class _Written(NamedTuple):
    serial: int
    size: int
    at: float
    echoes: bool


class Window:
    def __init__(self, estimate: PaceEstimate) -> None:
        self._estimate = estimate
        self._lines: deque[_Written] = deque()
        self._answered_at = 0.0

    @property
    def oldest(self) -> int | None:
        return self._lines[0].serial if self._lines else None

    @property
    def awaits_echo(self) -> bool:
        return any(line.echoes for line in self._lines)

    def fits(self, size: int) -> bool:
        waiting = sum(line.size for line in self._lines)
        return not waiting or (waiting + size <= _MOST_BYTES and len(self._lines) < _MOST_LINES)

    def add(self, serial: int, size: int, now: float, echoes: bool) -> None:
        self._lines.append(_Written(serial, size, now, echoes))

    def answered(self, serial: int, now: float) -> None:
        """A server reads in order, so it has read this line and all before it."""
        read = []
        while self._lines and self._lines[0].serial <= serial:
            read.append(self._lines.popleft())
        if read:
            took = now - max(self._answered_at, read[0].at)
            self._estimate.answered(len(read), took, now - read[-1].at)
            self._answered_at = now
