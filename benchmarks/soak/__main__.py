"""Faults, against the real process and real servers. All of them take about half an hour."""

import argparse
import asyncio
import sys
import time
import traceback
from collections.abc import Awaitable, Callable
from pathlib import Path

from benchmarks.figures import Report, scratch
from benchmarks.soak import flood, kills, limits, melee, migration, mishaps, queued, slow, swiss
from tests.servers.synapse import shared

_LONGEST_RUN = 1800
_KILLED = "nothing announced is lost, no RP is paid twice, all duels finish and verify"
_TOLD = "a clear message, and nothing lost"

RUNS: dict[str, tuple[Callable[[Path, int], Awaitable[str]], str]] = {
    "limits": (lambda folder, _: limits.run(folder), "a clear refusal for each"),
    "full-disk": (lambda folder, _: mishaps.full_disk(folder), _TOLD),
    "file-size-limit": (lambda folder, _: mishaps.file_size_limit(folder), _TOLD),
    "locked": (lambda folder, _: mishaps.locked(folder), _TOLD),
    "unusable": (lambda folder, _: mishaps.unusable(folder), _TOLD),
    "damaged-inside": (lambda folder, _: mishaps.damaged_inside(folder), _TOLD),
    "clock-jump": (lambda folder, _: mishaps.clock_jump(folder), _TOLD),
    "silent-link": (lambda folder, _: mishaps.silent_link(folder), _TOLD),
    "irc-kills": (kills.on_irc_in_shards, _KILLED),
    "swiss-kills": (swiss.run, f"{_KILLED}; no pairing or result changes"),
    "melee-kills": (melee.run, f"{_KILLED}; no pairing, result or bell changes"),
    "queue-kills": (queued.run, f"{_KILLED}; nobody loses their place"),
    "slow-kills": (slow.run, _KILLED),
    "migration-kills": (
        migration.from_each_format,
        "the database is whole, old or new",
    ),
    "matrix-kills": (lambda folder, seed: kills.on_matrix(folder, seed, shared()), _KILLED),
    "merged-kills": (lambda folder, seed: kills.on_limited_matrix(folder, seed, shared()), _KILLED),
    "flood": (flood.run, "the bot is never dropped, and nobody times out"),
}


def main() -> int:
    parser = argparse.ArgumentParser(prog="python -m benchmarks.soak", description=__doc__)
    parser.add_argument("names", nargs="*", metavar="NAME", help=f"of {', '.join(RUNS)}")
    parser.add_argument("--seed", type=int, default=1, help="for kills and play; not for dice")
    asked, report = parser.parse_args(), Report()
    if unknown := set(asked.names) - set(RUNS):
        parser.error(f"there is no run called {min(unknown)}")
    for name in asked.names or RUNS:
        (run, target), began = RUNS[name], time.monotonic()
        with scratch() as folder:
            try:
                figure = asyncio.run(asyncio.wait_for(run(folder, asked.seed), _LONGEST_RUN))
            except mishaps.UnavailableError as error:
                report.note(name, f"not run: {error}")
            except (AssertionError, TimeoutError):
                traceback.print_exc()
                report.check(name, "failed", target, met=False)
            else:
                report.check(f"{name} ({time.monotonic() - began:.0f} s)", figure, target, met=True)
    return report.close()


if __name__ == "__main__":
    sys.exit(main())
