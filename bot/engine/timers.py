"""The time and timers, behind one class so that tests can replace them."""

import asyncio
import time
from collections.abc import Callable
from typing import Protocol


class Cancellable(Protocol):
    def cancel(self) -> object: ...


class Timers:
    """Clocks run on `monotonic`, so that a jump of the system clock cannot time anybody out."""

    def monotonic(self) -> float:
        return time.monotonic()

    def wall(self) -> float:
        return time.time()

    def skew(self) -> float:
        """Return a number that changes only when the system clock is set or the machine sleeps."""
        return self.wall() - self.monotonic()

    def call_later(self, seconds: float, callback: Callable[[], object]) -> Cancellable:
        return asyncio.get_running_loop().call_later(seconds, callback)
