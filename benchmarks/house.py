"""How well and how fast the house plays: `python -m benchmarks.house [--duels N]`.

It exits with 1 if a target is missed. Times are CPU time, so that a busy machine does not count.
"""

import argparse
import sys
from collections.abc import Iterator
from dataclasses import replace
from functools import partial
from itertools import product
from math import ceil
from random import Random
from time import process_time
from typing import Final

from benchmarks.house_rivals import RIVALS
from bot.simulation.duels import Player, play, series
from bot.simulation.report import Tally, margin_of_error
from rules.duel.actions import Action
from rules.duel.ruleset import CEILING, MIN_RP, STARTING_RP, WRITTEN
from rules.duel.state import Duel, Seat
from rules.house.players import choose

# A player, its opponent, and the range that its win rate must fall in.
TARGETS: Final = (
    ("hard", "random", 0.97, 1.0),
    ("hard", "attack", 0.80, 1.0),
    ("hard", "normal", 0.60, 1.0),
    ("easy", "attack", 0.0, 0.5),
)
MOST_MS: Final = {"move": 50, "bid": 250}
FORTUNES: Final = (MIN_RP, 6_000, STARTING_RP, 100_000, 10**7, CEILING)


def match(player: Player, opponent: Player, duels: int) -> tuple[float, str]:
    """The player's win rate, over half the duels in each seat."""
    first, second = (
        Tally.of(series({seat: player, seat.other: opponent}, WRITTEN, duels // 2, Random(seat)))
        for seat in Seat
    )
    wins, count = first.challenger_wins + second.defender_wins, first.duels + second.duels
    return wins / count, (
        f"{wins / count:6.1%} ±{margin_of_error(wins, count):.1%}"
        f"  (challenging {first.challenger_wins / first.duels:.0%},"
        f" defending {second.defender_wins / second.duels:.0%},"
        f" draws {first.draws + second.draws},"
        f" turns {(first.mean_turns + second.mean_turns) / 2:.1f})"
    )


def strength(duels: int) -> Iterator[bool]:
    print(f"Win rates over {duels:,} duels")
    for player, opponent, least, most in TARGETS:
        rate, text = match(partial(choose, player), partial(choose, opponent), duels)
        target = f"at least {least:.0%}" if least else f"under {most:.0%}"
        print(f"  {player} against {opponent:<7}{text}  target: {target}", flush=True)
        yield rate >= least if least else rate < most


def breadth(duels: int) -> None:
    print(f"hard against scripted styles, over {duels:,} duels each (no target)")
    for name, rival in RIVALS.items():
        print(f"  {name:<22}{match(partial(choose, 'hard'), rival, duels)[1]}", flush=True)


def speed() -> Iterator[bool]:
    taken: dict[str, list[float]] = {kind: [] for kind in MOST_MS}

    def timed(view: Duel, seat: Seat, luck: int) -> Action:
        began = process_time()
        action = choose("hard", view, seat, luck)
        taken["move" if view.actor else "bid"].append(1000 * (process_time() - began))
        return action

    random = Random(1)
    pairs = [*product(FORTUNES, repeat=2), *[(rp, rp) for rp in FORTUNES] * 8]
    for (one, other), rules in product(pairs, (WRITTEN, replace(WRITTEN, bidding="sealed"))):
        play(Duel.between(one, other, rules), dict.fromkeys(Seat, timed), random)
    print("hard's thinking time, at budgets from 23 to 10^13, staged and sealed")
    for kind, times in taken.items():
        times.sort()
        p99 = times[ceil(0.99 * len(times)) - 1]
        figures = f"median {times[len(times) // 2]:.0f} ms, p99 {p99:.0f} ms of {len(times):,}"
        print(f"  {kind:<5}{figures}  target: p99 under {MOST_MS[kind]} ms", flush=True)
        yield p99 < MOST_MS[kind]


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--duels", type=int, default=2000, help="for each target (default 2000)")
    duels = max(20, parser.parse_args().duels)
    met = [*strength(duels), *speed()]
    breadth(duels // 10)
    print("All targets are met." if all(met) else "A target was missed.")
    return 0 if all(met) else 1


if __name__ == "__main__":
    sys.exit(main())
