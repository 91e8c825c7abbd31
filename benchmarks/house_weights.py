"""Fit and print the weights in `rules.house.judgement`: `python -m benchmarks.house_weights`.

Each round looks a turn ahead from sample positions with the weights so far, then fits the
judgement to what that found. It starts from no knowledge, and the opponent is only ever itself.
"""

from collections.abc import Iterator
from itertools import islice
from math import exp
from operator import mul
from random import Random
from typing import Final

from rules.duel.ruleset import DIE, MIN_STYLE, WRITTEN
from rules.duel.state import Duel, Seat, Side, Stats
from rules.duel.step import Stepped, step
from rules.house import judgement, search, turns
from rules.house.judgement import Fighter, fighter
from rules.house.luck import Luck

# Positions in each round: rough at first, and fine once the weights have settled.
ROUNDS: Final = (2_500,) * 10 + (12_000,) * 3
BUDGETS: Final = (150,) * 12 + (30, 60, 100, 250, 400, 1_000, 10_000)
LEAST_BID: Final = MIN_STYLE + 3
RIDGE: Final = 0.5

Weights = tuple[float, ...]
# The chance of a flatline now, the signs, and the chance of winning that the search found.
Sample = tuple[float, tuple[float, ...], float]


def side(random: Random, budget: int) -> Side:
    style = MIN_STYLE + int((budget - LEAST_BID) * random.random() ** 4)
    lopsided = random.choice((1, 2, 6))
    shares = [random.uniform(0.01, 1) ** lopsided for _ in range(3)]
    armor, chrome, wires = (1 + int((budget - style - 3) * s / sum(shares)) for s in shares)
    stats = Stats(armor, chrome, style, wires)
    return Side(0, sum(stats), stats, stats)


def positions(random: Random) -> Iterator[tuple[Fighter, Fighter]]:
    """From duels in which most turns are considered, and the rest random."""
    luck = Luck(random.getrandbits(64))
    while True:
        budget = random.choice(BUDGETS)
        ratio = 1 if random.random() < 0.85 else 2 ** random.uniform(-1, 1)
        sides = side(random, budget), side(random, max(LEAST_BID, int(budget * ratio)))
        duel = Duel(WRITTEN, False, *sides, Seat.CHALLENGER)
        while duel.due and duel.turns < 8:
            seat = duel.due[0]
            actor, responder = (
                fighter(s.stats, s.moves_bonus, s.trick_bonus)
                for s in (duel.side(seat), duel.side(seat.other))
            )
            yield actor, responder
            if random.random() < 0.7:
                turn = turns.considered(duel, seat, luck, depth=1)
            else:
                turn = turns.at_random(duel, seat, luck)
            stepped = step(duel, turn, lambda _: random.randint(1, DIE))
            assert isinstance(stepped, Stepped)
            duel = stepped.duel


def solve(rows: list[list[float]]) -> list[float]:
    """Gauss-Jordan, on an augmented matrix that is positive definite and so needs no pivoting."""
    for i in range(len(rows)):
        pivot = [x / rows[i][i] for x in rows[i]]
        rows = [[x - row[i] * p for x, p in zip(row, pivot, strict=True)] for row in rows]
        rows[i] = pivot
    return [row[-1] for row in rows]


def improve(weights: Weights, samples: list[Sample]) -> tuple[Weights, float]:
    """One Newton step of logistic regression, and the root mean square error before it."""
    errors, slopes = [], []
    for kill, signs, worth in samples:
        guess = 1 / (1 + exp(-sum(map(mul, weights, signs))))
        errors.append(worth - kill - (1 - kill) * guess)
        slopes.append((1 - kill) * guess * (1 - guess))
    columns = list(zip(*(signs for _, signs, _ in samples), strict=True))
    rows = []
    for i, column in enumerate(columns):
        scaled = list(map(mul, column, slopes))
        row = [sum(map(mul, scaled, other)) for other in columns]
        row[i] += RIDGE
        rows.append([*row, sum(map(mul, column, errors)) - RIDGE * weights[i]])
    better = tuple(w + change for w, change in zip(weights, solve(rows), strict=True))
    return better, (sum(map(mul, errors, errors)) / len(errors)) ** 0.5


def main() -> None:
    stream = positions(Random(1))
    judgement.WEIGHTS = (0.0,) * len(judgement.read((1,) * 6, (1,) * 6)[1])
    for count in ROUNDS:
        samples = [(*judgement.read(*p), search.value(*p, 1)) for p in islice(stream, count)]
        for _ in range(3):
            judgement.WEIGHTS, error = improve(judgement.WEIGHTS, samples)
        print(f"{count:,} positions, error {error:.3f}", flush=True)
    print(*(f"{weight:.2f}" for weight in judgement.WEIGHTS), sep=", ")


if __name__ == "__main__":
    main()
