"""How fast the bot may speak: the configured ceiling, and what the server will take."""

from collections.abc import Callable

import structlog

from adapters.irc.settings import Pace

_LAG = 2.0  # seconds beyond the quickest answer; servers that throttle count in whole seconds
_RECOVERY = 0.97  # of the interval, for each line that is answered promptly
_SLOWEST = 10.0
_SLOWEST_FOR_COMPLAINTS = 3.0

log = structlog.get_logger()


class Bucket:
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
        """The seconds until there is a token."""
        self.reserve(0)
        return max(0.0, (1 - self._tokens) / self.pace.per_second)


class PaceEstimate:
    """It outlives a link, and is never faster than its ceiling."""

    def __init__(self, network: str, ceiling: Pace) -> None:
        self._network = network
        self._burst = ceiling.burst
        self._fastest = self._logged = self.seconds = 1 / ceiling.per_second
        self._quickest_answer = _LAG

    @property
    def pace(self) -> Pace:
        return Pace(1 / self.seconds, self._burst)

    def answered(self, lines: int, took: float, waited: float) -> None:
        """The server `took` this long over some lines, the last of which `waited` this long."""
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
