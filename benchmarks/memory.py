"""Memory with IRC alone, idle and with 10,000 live duels: `python -m benchmarks.memory`.

Every decker is a connection to ngIRCd, and challenges, bids and takes a turn as anyone would.
"""

import argparse
import asyncio
import multiprocessing
import resource
import sys
from contextlib import AsyncExitStack
from pathlib import Path

from benchmarks import load
from benchmarks.figures import Report, peak_mib, scratch
from bot.store import database
from tests.live.process import Netduel

_DUELS_IN_A_CHANNEL = 10
# Each has a server and a process of players, so that none of them needs 20,000 open files.
_NETWORKS = 4
_held: list[load.Pair] = []  # the players' connections, which last as long as their process


def _begin_duels(port: int, first: int, channels: list[str]) -> None:
    for at, channel in enumerate(channels * _DUELS_IN_A_CHANNEL):
        _held.append(pair := load.Pair(port, first + at, channel=channel))
        pair.begin_duel()
        pair.time()


async def measure(report: Report, folder: Path, duels: int) -> None:
    share = duels // _NETWORKS
    channels = [f"#b{number}" for number in range(share // _DUELS_IN_A_CHANNEL)]
    async with AsyncExitStack() as stack:
        ports = [stack.enter_context(load.PatientNgircd()).port for _ in range(_NETWORKS)]
        async with Netduel(folder / "idle", load.config(ports[0], channels[:1])) as bot:
            idle = peak_mib(bot.process.pid)
            await bot.stop()
        report.check("idle, in one channel", f"{idle:.1f} MiB", "under 60", idle < 60)
        networks = {f"net{port}": load.network(port) for port in ports}
        rooms = [f"{name}/{channel}" for name in networks for channel in channels]
        config = {"networks": networks, "arenas": load.arenas(rooms)}
        bot = await stack.enter_async_context(Netduel(folder, config))
        for at, port in enumerate(ports):
            crowd = stack.enter_context(multiprocessing.get_context("spawn").Pool(1))
            crowd.apply(_begin_duels, (port, at * share, channels))
        busy = peak_mib(bot.process.pid)
        with database.reader(bot.data) as db:
            live = db.execute("SELECT count(*) FROM bouts").fetchone()[0]
        what = f"{live:,} live duels in {len(rooms):,} channels"
        report.check(what, f"{busy:.0f} MiB", "under 200", busy < 200 and live == duels)


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument(
        "--duels", type=int, default=10_000, help="rounded down to a multiple of 40"
    )
    step, report = _NETWORKS * _DUELS_IN_A_CHANNEL, Report()
    duels = max(1, parser.parse_args().duels // step) * step
    files, most = 2 * duels // _NETWORKS + 200, resource.getrlimit(resource.RLIMIT_NOFILE)[1]
    if files > most:
        parser.error(f"this needs {files:,} open files, and `ulimit -Hn` is {most:,}")
    resource.setrlimit(resource.RLIMIT_NOFILE, (files, most))
    print("Memory: the most that was ever resident, with IRC alone and the web off")
    with scratch() as folder:
        asyncio.run(measure(report, folder, duels))
    return report.close()


if __name__ == "__main__":
    sys.exit(main())
