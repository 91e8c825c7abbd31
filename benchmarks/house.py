"""How well and how fast the house plays: `python -m benchmarks.house [--duels N] [PART ...]`.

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

from benchmarks.house_review import calibration
from benchmarks.house_styles import STYLES
from benchmarks.house_yardstick import yardstick
from bot.features.duels.practice.advice import LESSON, for_a_learner
from bot.simulation.duels import Player, play, series
from bot.simulation.report import Tally, margin_of_error
from rules.duel.actions import Action
from rules.duel.ruleset import CEILING, LEAGUE, MIN_RP, STARTING_RP, WRITTEN
from rules.duel.state import Duel, Seat
from rules.house.players import choose
from rules.house.rivals import EASY_TO_HARD

# A player, its opponent, and the range that its win rate must fall in.
TARGETS: Final = (
    ("hard", "yardstick", 0.56, 1.0),
    ("hard", "attack", 0.83, 1.0),
    ("hard", "normal", 0.752, 1.0),
    ("hard", "random", 0.97, 1.0),
    ("easy", "attack", 0.0, 0.5),
)
MOST_MS: Final = {"move": 50, "bid": 250}
SEALED: Final = replace(WRITTEN, bidding="sealed")
_CASUAL: Final = ("attack", "normal")
FORTUNES: Final = (MIN_RP, 6_000, STARTING_RP, 100_000, 10**7, CEILING)


def player_called(name: str) -> Player:
    return yardstick if name == "yardstick" else partial(choose, name)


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
        rate, text = match(player_called(player), player_called(opponent), duels)
        target = f"at least {least:.1%}" if least else f"under {most:.0%}"
        print(f"  {player} against {opponent:<10}{text}  target: {target}", flush=True)
        yield rate >= least if least else rate < most


def breadth(duels: int) -> Iterator[bool]:
    print(f"hard against scripted styles, over {duels // 20:,} duels each")
    for name, style in STYLES.items():
        rate, text = match(player_called("hard"), style, duels // 20)
        print(f"  {name:<22}{text}  target: over half", flush=True)
        yield rate > 0.5


def rivals(duels: int) -> Iterator[bool]:
    print(f"Rivals, defending against attack and normal by turns, over {duels // 4:,} duels each")
    rates = []
    for name in EASY_TO_HARD:
        pairs = [dict(zip(Seat, map(player_called, (c, name)), strict=True)) for c in _CASUAL]
        tally = Tally.of(d for pair in pairs for d in series(pair, WRITTEN, duels // 8, Random(1)))
        rates.append(tally.defender_wins / tally.duels)
        print(f"  {name:<12}{rates[-1]:.0%}", flush=True)
    yield rates == sorted(rates)


def lesson(duels: int) -> Iterator[bool]:
    print(f"The first lesson, doing as the coach says, over {duels:,} duels each")
    players: dict[Seat, Player] = {
        Seat.CHALLENGER: lambda view, seat, _: for_a_learner(view, seat),
        Seat.DEFENDER: player_called(LESSON),
    }
    for name, rules in (("written", WRITTEN), ("league", LEAGUE), ("sealed", SEALED)):
        played = list(series(players, rules, duels, Random(1)))
        rate = Tally.of(played).challenger_wins / duels
        own = sorted((duel.turns + 1) // 2 for duel in played)
        length = f"median {own[duels // 2]}, p95 {own[duels * 95 // 100]} turns of one's own"
        print(f"  {name:<8}won {rate:.1%}, {length}  target: at least 90%", flush=True)
        yield rate >= 0.9


def speed(duels: int) -> Iterator[bool]:
    print("Thinking times, at budgets from 23 to 10^13, staged and sealed")
    for name in ("yardstick", "hard"):
        for kind, times in _thinking_times(player_called(name)).items():
            times.sort()
            median, p99 = times[len(times) // 2], times[ceil(0.99 * len(times)) - 1]
            figures = f"median {median:.1f} ms, p99 {p99:.0f} ms of {len(times):,}"
            print(f"  {name:<10}{kind:<5}{figures}  target: p99 under {MOST_MS[kind]} ms")
            yield p99 < MOST_MS[kind]


def _thinking_times(player: Player) -> dict[str, list[float]]:
    taken: dict[str, list[float]] = {kind: [] for kind in MOST_MS}

    def timed(view: Duel, seat: Seat, luck: int) -> Action:
        began = process_time()
        action = player(view, seat, luck)
        taken["move" if view.actor else "bid"].append(1000 * (process_time() - began))
        return action

    random = Random(1)
    pairs = [*product(FORTUNES, repeat=2), *[(rp, rp) for rp in FORTUNES] * 8]
    for (one, other), rules in product(pairs, (WRITTEN, SEALED)):
        play(Duel.between(one, other, rules), dict.fromkeys(Seat, timed), random)
    return taken


def main() -> int:
    parts = {f.__name__: f for f in (strength, speed, lesson, rivals, calibration, breadth)}
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("parts", nargs="*", metavar="PART", help=f"of {', '.join(parts)}")
    parser.add_argument("--duels", type=int, default=2000, help="for each target (default 2000)")
    options = parser.parse_args()
    if unknown := set(options.parts) - set(parts):
        parser.error(f"there is no part called {min(unknown)}")
    met = [each for name in options.parts or parts for each in parts[name](max(40, options.duels))]
    print("All targets are met." if all(met) else "A target was missed.")
    return 0 if all(met) else 1


if __name__ == "__main__":
    sys.exit(main())
