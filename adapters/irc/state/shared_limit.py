"""Telling when a server may be dropping other people's lines, which it tells only them.

On Solanum and its relatives, everyone without voice shares one allowance in a channel: ten lines,
and then one a second. Once it is spent they are all blocked until it has drained. Their private
messages to one reader share another.
"""

import math
import time

_NEARLY_FULL = 7  # lines. A server can be set to allow fewer than ten
_DRAIN_SECONDS = 15  # in which nothing is seen of the lines that are dropped


class SharedLimit:
    """A copy of the server's count, kept from the lines that did get through."""

    def __init__(self) -> None:
        self._level = 0.0
        self._counted_at = 0.0
        self._dropping_until = -math.inf

    def count(self) -> None:
        """Note a line from someone without voice."""
        now = time.monotonic()
        self._level = max(0, self._level - (now - self._counted_at)) + 1
        self._counted_at = now
        if self._level >= _NEARLY_FULL:
            self.reached()

    def reached(self) -> None:
        self._dropping_until = time.monotonic() + _DRAIN_SECONDS

    def was_reached_within(self, seconds: float) -> bool:
        return time.monotonic() - seconds < self._dropping_until
