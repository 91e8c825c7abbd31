"""How long to wait before trying again."""

import random


class Backoff:
    """Doubling waits, with jitter so that many clients do not return at the same moment."""

    def __init__(self, first: float = 1.0, cap: float = 60.0) -> None:
        self._first = first
        self._cap = cap
        self._wait = first

    def next(self) -> float:
        """Return the seconds to wait now."""
        wait = min(self._wait, self._cap)
        self._wait = wait * 2
        return wait * random.uniform(0.75, 1.25)

    def reset(self) -> None:
        self._wait = self._first
