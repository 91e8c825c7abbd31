"""How long a turn waits while another room has long work done: `python -m benchmarks.stalls`."""

import argparse
import asyncio
import signal
import sys
import time
from collections.abc import Callable, Iterable
from concurrent.futures import Future, ThreadPoolExecutor
from contextlib import AsyncExitStack
from functools import partial
from itertools import cycle
from pathlib import Path
from random import Random
from statistics import median

from benchmarks import load
from benchmarks.figures import Report, scratch
from benchmarks.load import Talker
from benchmarks.long_history import SLOW_ROOM, LongHistory, described
from benchmarks.population import handle_of
from bot.store import database

_WORST_MS = 100
_TURNS_A_DUEL, _REPEATS, _WATCHED_SECONDS = 900, 3, 0.5
_PATIENCE_SECONDS = 900
_OTHER_ROOM = "#other"


class Bystanders:
    """A duel in a room of its own, with a turn about every 10 ms."""

    def __init__(self, history: LongHistory) -> None:
        self._history, self._random = history, Random(1)
        self._pair, self._left = history.pair(load.TURN, load.TURN_TOLD, _OTHER_ROOM), 0

    def waits(self, begin: Callable[[], object], is_done: Callable[[], bool]) -> list[float]:
        """In milliseconds, from `begin` until a little after the work is done."""
        self._have_turns(_TURNS_A_DUEL // 2)
        begin()
        times, began = [], time.monotonic()
        last_busy = began
        while True:
            now = time.monotonic()
            assert now < began + _PATIENCE_SECONDS, "the work never came to an end"
            last_busy = last_busy if is_done() else now
            if now > last_busy + _WATCHED_SECONDS:
                return times
            self._have_turns(1)
            times.append(1000 * self._pair.time())
            self._left -= 1
            time.sleep(self._random.uniform(0.005, 0.015))

    def _have_turns(self, count: int) -> None:
        if self._left < count:
            self._pair.close()
            self._pair = self._history.pair(load.TURN, load.TURN_TOLD, _OTHER_ROOM)
            self._pair.begin_duel("friendly")
            self._left = _TURNS_A_DUEL


class Trial:
    def __init__(self, report: Report, stack: AsyncExitStack, folder: Path, deckers: int) -> None:
        self.history = LongHistory(stack, folder, deckers)
        self.operator, self.busiest = self.history.slow.due, self.history.table.waiting
        self.history.is_decker(self.busiest, 1)
        self._report, self._stack, self._bystanders = report, stack, Bystanders(self.history)

    async def start(self) -> None:
        await self.history.fill()
        await self.history.bot.start()

    def commands(self, name: str, talker: Talker, lines: Iterable[str], *answers: str) -> None:
        times = []
        for words, answer in zip(lines, cycle(answers)):
            times += self._bystanders.waits(partial(talker.say, words), lambda: True)
            talker.expect(answer)
        self._check(name, times)

    def event(self, name: str, begin: Callable[[], object], logged: str) -> None:
        bot, times = self.history.bot, []
        for _ in range(_REPEATS):
            seen = bot.log.count(logged)
            times += self._bystanders.waits(begin, lambda seen=seen: bot.log.count(logged) > seen)
        self._check(name, times)

    def erasure(self, name: str, talker: Talker, words: str, answer: str) -> None:
        with database.reader(self.history.bot.data) as db:
            (duels,) = db.execute("SELECT count(*) FROM seats WHERE decker_id = 1").fetchone()

        def erase() -> float:
            began = time.monotonic()
            talker.say(words, load.BOT)
            talker.expect(answer)
            return time.monotonic() - began

        with ThreadPoolExecutor(1) as thread:
            jobs: list[Future[float]] = []
            times = self._bystanders.waits(
                lambda: jobs.append(thread.submit(erase)), lambda: jobs[0].done()
            )
        self._check(name, times)
        seconds = jobs[0].result()
        self._report.check("", f"{duels:,} duels in {seconds:.2f} s", "under 1", seconds < 1)

    def _check(self, name: str, times: list[float]) -> None:
        worst, most = max(times), sorted(times)[int(0.99 * len(times))]
        figure = f"{median(times):5.1f} {most:5.1f} {worst:6.1f}  of {len(times):<6,}"
        self._report.check(name, figure, f"worst under {_WORST_MS}", worst < _WORST_MS)


def _brief_work(trial: Trial) -> None:
    history, operator = trial.history, trial.operator
    mutes = [f"!ref mute {handle_of(history.slow_duellist(2 * n))}" for n in range(_REPEATS)]
    kick = partial(operator.send, f"KICK {SLOW_ROOM} {load.BOT}")
    trial.commands("!rep, for comparison", operator, ["!rep"] * _REPEATS, "budget")
    trial.commands("!table recap", history.table.due, ["!table recap"] * _REPEATS, "Notes end")
    trial.commands("!ref mute", operator, mutes, "they play on")
    back = f'"room up", "network": "net", "room": "{SLOW_ROOM}"'
    trial.event("the slow duels' room goes down and up", kick, back)
    trial.event("a reload", partial(history.bot.process.send_signal, signal.SIGHUP), "Reloaded")
    trial.commands("!ref set flourishes off", operator, ["!ref set flourishes off"], "to off")
    operator.say("!ref set flourishes default")
    operator.expect("to default")
    busiest, second = handle_of(1), handle_of(2)
    merges = [f"!ref merge {second} {busiest}", "!confirm", f"!ref unmerge {second}"] * _REPEATS
    trial.commands("!ref merge and unmerge", operator, merges, "!confirm", " merged ", "parted")


async def measure(report: Report, folder: Path, deckers: int, *, erasures: bool) -> None:
    report.note("a turn's wait in another room (ms), during", "  p50   p99  worst")
    async with AsyncExitStack() as stack:
        trial = Trial(report, stack, folder / "first", deckers)
        await trial.start()
        _brief_work(trial)
        if not erasures:
            return
        busiest, operator = handle_of(1), trial.operator
        trial.erasure("!ref redact", operator, f"!ref redact {busiest}", "removed all")
        trial.erasure("!ref rename", operator, f"!ref rename {busiest} Fresh", "everywhere")
    async with AsyncExitStack() as stack:  # afresh, so that there are words to remove
        trial = Trial(report, stack, folder / "second", deckers)
        await trial.start()
        trial.busiest.say("!forget", load.BOT)
        trial.busiest.expect("for good")
        trial.erasure("!forget", trial.busiest, "!confirm", "I have forgotten you")


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--deckers", type=int, default=10_000, help="500 or more")
    parser.add_argument("--brief", action="store_true", help="without the three erasures")
    asked, report = parser.parse_args(), Report()
    deckers = max(500, asked.deckers)
    print(f"Stalls: {described(deckers)}")
    with scratch() as folder:
        asyncio.run(measure(report, folder, deckers, erasures=not asked.brief))
    return report.close()


if __name__ == "__main__":
    sys.exit(main())
