"""The limits on sending: a token bucket, the rate that fills it, and unanswered lines."""

from collections import deque
from collections.abc import Callable
from typing import NamedTuple

import structlog

from adapters.irc.settings import Pace

_LAG = 2.0  # seconds beyond the quickest answer; servers that throttle count in whole seconds
_RECOVERY = 0.97  # of the interval, for each line that is answered promptly
_SLOWEST = 10.0
_SLOWEST_FOR_COMPLAINTS = 3.0
# ircu kills at 1,024 waiting bytes, and Solanum at 20 lines. The rest is left for PING and PONG.
_MOST_BYTES = 940
_MOST_LINES = 10

log = structlog.get_logger()


class Bucket:
    """A token bucket. A line costs a token, and `pace` says how fast they come back."""

    def __init__(self, pace: Pace, clock: Callable[[], float]) -> None:
        self.pace = pace
        self._clock = clock
        self._tokens = float(pace.burst)
        self._counted_at = clock()

    def reserve(self, cost: int) -> float:
        """Take tokens, on credit if need be, and return the seconds until they may be used."""
        now = self._clock()
        earned = (now - self._counted_at) * self.pace.per_second
        self._tokens = min(self._tokens + earned, self.pace.burst) - cost
        self._counted_at = now
        return max(0.0, -self._tokens / self.pace.per_second)

    def delay(self) -> float:
        """Return the seconds until there is a token."""
        self.reserve(0)
        return max(0.0, (1 - self._tokens) / self.pace.per_second)


class PaceEstimate:
    """How fast the server takes lines, judged by its lag and its complaints.

    It outlives a link, and is never faster than its ceiling.
    """

    def __init__(self, network: str, ceiling: Pace) -> None:
        self._network = network
        self._burst = ceiling.burst
        self._fastest = self._logged = self.seconds = 1 / ceiling.per_second
        self._quickest_answer = _LAG

    @property
    def pace(self) -> Pace:
        return Pace(1 / self.seconds, self._burst)

    def answered(self, lines: int, took: float, waited: float) -> None:
        """Speed up after a prompt answer, and slow down after a late one.

        The server `took` this long over some lines, the last of which `waited` this long.
        """
        self._quickest_answer = min(self._quickest_answer, waited)
        if waited < self._quickest_answer + _LAG / 2:
            self._set(self.seconds * _RECOVERY**lines, "the server keeps up")
        elif waited > self._quickest_answer + _LAG:
            # One stall in the network must not pass for the server's pace.
            shown = min(1.1 * took / lines, 2 * max(self.seconds, 0.5), _SLOWEST)
            self._set(max(self.seconds, shown), "the server lags")

    def complained(self) -> None:
        slower = min(self.seconds * 1.5, _SLOWEST_FOR_COMPLAINTS)
        self._set(max(self.seconds, slower), "the server dropped a line as too fast")

    def killed(self) -> Pace:
        """Lower the ceiling after a flood kill, and return it."""
        seconds = max(self._fastest, min(max(2 * self._fastest, 1), _SLOWEST))
        burst = max(1, min(self._burst, 2 * Pace().burst) // 2)
        self.limit(Pace(1 / seconds, burst), "the server killed the bot for flooding")
        return Pace(1 / self._fastest, self._burst)

    def limit(self, ceiling: Pace, why: str) -> None:
        """Lower the ceiling. `why` is for the log."""
        self._fastest = max(self._fastest, 1 / ceiling.per_second)
        self._burst = min(self._burst, ceiling.burst)
        self._set(self.seconds, why)

    def _set(self, seconds: float, why: str) -> None:
        self.seconds = max(seconds, self._fastest)
        is_back = self.seconds == self._fastest != self._logged
        if is_back or not 2 / 3 < self.seconds / self._logged < 3 / 2:
            self._logged = self.seconds
            shown = round(self.seconds, 2)
            log.info("pace", network=self._network, seconds_per_line=shown, reason=why)


class _Written(NamedTuple):
    serial: int
    size: int
    at: float
    echoes: bool


class Window:
    """The lines that the server has not answered for. Too many in its queue get a bot killed."""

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
        """Whether a line of this many bytes may be written now."""
        waiting = sum(line.size for line in self._lines)
        return not waiting or (waiting + size <= _MOST_BYTES and len(self._lines) < _MOST_LINES)

    def add(self, serial: int, size: int, now: float, echoes: bool) -> None:
        self._lines.append(_Written(serial, size, now, echoes))

    def answered(self, serial: int, now: float) -> None:
        """Remove a line and all before it, since a server reads in order, and note the lag."""
        read = []
        while self._lines and self._lines[0].serial <= serial:
            read.append(self._lines.popleft())
        if read:
            took = now - max(self._answered_at, read[0].at)
            self._estimate.answered(len(read), took, now - read[-1].at)
            self._answered_at = now
