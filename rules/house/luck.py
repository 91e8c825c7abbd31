"""Variety without randomness: a stream of choices drawn from one number."""

import hashlib
from collections.abc import Sequence
from itertools import accumulate, count, pairwise
from typing import TypeVar

T = TypeVar("T")


class Luck:
    def __init__(self, seed: int) -> None:
        self._draws = (hashlib.sha256(f"{seed};{n}".encode()).digest() for n in count())

    def between(self, low: int, high: int) -> int:
        """Both ends are included."""
        return low + int.from_bytes(next(self._draws)) % (high - low + 1)

    def pick(self, choices: Sequence[T]) -> T:
        return choices[self.between(0, len(choices) - 1)]

    def weighted(self, weights: dict[T, int]) -> T:
        ticket = self.between(1, sum(weights.values()))
        running = zip(weights, accumulate(weights.values()), strict=True)
        return next(choice for choice, total in running if ticket <= total)

    def split(self, total: int, parts: int) -> list[int]:
        """Parts of 1 or more that add up to `total`, each such split as likely as any other."""
        cuts: set[int] = set()
        while len(cuts) < parts - 1:
            cuts.add(self.between(1, total - 1))
        return [high - low for low, high in pairwise([0, *sorted(cuts), total])]
