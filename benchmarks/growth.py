"""What a long history costs, against a tenth of it: `python -m benchmarks.growth`."""

import argparse
import asyncio
import sys
from collections import defaultdict
from contextlib import AsyncExitStack, closing
from pathlib import Path
from statistics import median

from adapters.events import Person
from benchmarks import load
from benchmarks.figures import Report, scratch, start_up
from benchmarks.load import Pair
from benchmarks.population import handle_of, populate
from bot.store import database
from bot.store.store import Store
from tests.live.process import Netduel

_ROUNDS, _EACH = 9, 100


class Arena:
    """The two busiest deckers are the ones who duel."""

    def __init__(self, stack: AsyncExitStack, folder: Path, deckers: int) -> None:
        self.times: dict[str, list[float]] = defaultdict(list)
        port = stack.enter_context(load.PatientNgircd()).port
        commands = {
            "a turn": (load.TURN, load.TURN_TOLD),
            "!top": ("!top", "Season"),
            "!rep of the busiest decker": (f"!rep {handle_of(1)}", "budget"),
            "!rep of the last to join": (f"!rep {handle_of(deckers)}", "budget"),
        }
        self._pairs = {
            name: stack.enter_context(closing(Pair(port, number, *command)))
            for number, (name, command) in enumerate(commands.items())
        }
        self._duel = self._pairs["a turn"]
        self._bot = Netduel(folder, load.config(port, [p.channel for p in self._pairs.values()]))
        stack.push_async_callback(self._bot.kill)
        populate(self._bot.data, deckers, 10 * deckers)
        with database.writer(self._bot.data) as db:
            store = Store(db)
            network = store.places.claim("network", "net", None)
            for decker, talker in enumerate((self._duel.due, self._duel.waiting), 1):
                mask = f"{talker.nick}!~{talker.nick}@{load.HOST}".lower()
                store.deckers.add_identity(decker, network, Person(talker.nick, mask=mask))

    async def time_start(self) -> None:
        self.times["start-up"].append(await start_up(self._bot))

    def begin_duel(self) -> None:
        self._duel.due.say("!rep")
        self._duel.due.expect(f"{handle_of(1)[1:]}: ")
        self._duel.begin_duel("friendly")  # whatever their RP, so that the bids are the same

    def time_commands(self) -> None:
        for name, pair in self._pairs.items():
            self.times[name] += [pair.time() for _ in range(_EACH)]


async def measure(report: Report, folder: Path, deckers: int) -> None:
    async with AsyncExitStack() as stack:
        large = Arena(stack, folder / "large", deckers)
        small = Arena(stack, folder / "small", deckers // 10)
        for _ in range(_ROUNDS):
            await small.time_start()
            await large.time_start()
        small.begin_duel()
        large.begin_duel()
        for _ in range(_ROUNDS):
            small.time_commands()
            large.time_commands()
    for name in large.times:
        less, more = (1000 * median(arena.times[name]) for arena in (small, large))
        figure = f"{more / less:.2f} ({more:.2f} ms against {less:.2f})"
        report.check(name, figure, "under 1.5", more / less < 1.5)
    start = median(large.times["start-up"])
    report.check(
        "start-up with IRC alone, until in the rooms", f"{start:.2f} s", "under 1", start < 1
    )


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--deckers", type=int, default=10_000, help="with ten duels for each")
    deckers, report = max(100, parser.parse_args().deckers), Report()
    print(f"Growth: {deckers:,} deckers and {10 * deckers:,} finished duels, against a tenth")
    with scratch() as folder:
        asyncio.run(measure(report, folder, deckers))
    return report.close()


if __name__ == "__main__":
    sys.exit(main())
