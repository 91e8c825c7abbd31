"""Games on a Synapse with its default limits: `python -m benchmarks.matrix_pace`.

The players answer at once, and only to what they see. Each scene has a bot account of its own,
so they run side by side. Nearly all of the time is spent waiting for the server's limit.
"""

import asyncio
import re
import sys
from pathlib import Path
from time import monotonic

from benchmarks.figures import Report, scratch
from tests.live.duelling import MatrixPlayer, up
from tests.live.scene import Scene
from tests.servers.synapse import Synapse

_NAMES = ["razor", "moth", "jinx", "kite", "vex", "nyx", "juno", "sable"]
_SIGN_UP_SECONDS = 60
_TURNS, _TIMED = 10, 6  # the first ones may still have the server's burst
_LONGEST = 600


async def _bid_when_asked(player: MatrixPlayer) -> None:
    while True:
        asked = await player.hears(r"For example: (bid [\w ]+)", private=True, timeout=_LONGEST)
        await player.whisper(asked[1])


async def _bid_in_the_room(player: MatrixPlayer) -> None:
    reader = MatrixPlayer(player.client, player.room, player.bot)  # with a place of its own
    while True:
        asked = rf"\b{player.name}, you have.*For example: (!bid [\w ]+)"
        await player.say((await reader.hears(asked, timeout=_LONGEST))[1])


async def _first_turn(player: MatrixPlayer) -> float:
    await player.hears(rf"\b{player.name}\b.*!accept", timeout=_LONGEST)
    await player.say("!accept")
    await player.hears(up(player), timeout=_LONGEST)
    return monotonic()


async def knockout(folder: Path, server: Synapse) -> list[float]:
    """The seconds from the start until each match that was called at once has its first turn."""
    async with Scene(folder) as scene:
        op, *players = await scene.add_matrix(server, "op", *_NAMES)
        await scene.start()
        await op.asks("!ref tourney open knockout", "tourney join")
        for player in players:
            await player.say("!tourney join")
            scene.callback(asyncio.create_task(_bid_when_asked(player)).cancel)
            scene.callback(asyncio.create_task(_bid_in_the_room(player)).cancel)
        await asyncio.sleep(_SIGN_UP_SECONDS)
        op.skip()
        turns = [asyncio.create_task(_first_turn(player)) for player in players]
        for turn in turns:
            scene.callback(turn.cancel)
        began = monotonic()
        await op.say("!ref tourney start")
        call = (await op.hears(".*!accept"))[0]
        matches = sum(bool(re.search(rf"\b{player.name}\b", call)) for player in players) // 2
        arrivals = asyncio.as_completed(turns)
        return [await next(arrivals) - began for _ in range(matches)]


async def duels(folder: Path, server: Synapse, count: int, *, threads: bool) -> float:
    """The seconds that a turn takes in the slowest duel, once all have finished bidding."""
    async with Scene(folder) as scene:
        players = await scene.add_matrix(server, *_NAMES[: 2 * count])
        await scene.start(threads=threads, max_duels_per_room=count)
        for player in players:
            scene.callback(asyncio.create_task(_bid_when_asked(player)).cancel)
            scene.callback(asyncio.create_task(_bid_in_the_room(player)).cancel)
        all_have_bid = asyncio.Barrier(count)

        async def play(first: MatrixPlayer, second: MatrixPlayer) -> float:
            await first.say(f"!challenge {second.name}")
            await second.hears(rf"\b{second.name}\b.*!accept", timeout=_LONGEST)
            await second.say("!accept")
            called = await first.hears(f"{up(first)}|{up(second)}", timeout=_LONGEST)
            due, other = (first, second) if first.name in called[0] else (second, first)
            await all_have_bid.wait()
            times = []
            for _ in range(_TURNS):
                await due.say("!moves")
                await first.hears(up(other), timeout=_LONGEST)
                due, other = other, due
                times.append(monotonic())
            return (times[-1] - times[-1 - _TIMED]) / _TIMED

        return max(await asyncio.gather(*map(play, players[::2], players[1::2])))


async def measure(report: Report, folder: Path, server: Synapse) -> None:
    firsts, alone, three, threaded = await asyncio.gather(
        knockout(folder / "knockout", server),
        duels(folder / "alone", server, 1, threads=False),
        duels(folder / "three", server, 3, threads=False),
        duels(folder / "threaded", server, 3, threads=True),
    )
    figure = ", ".join(f"{seconds:.0f}" for seconds in firsts) + " s"
    report.check("a knockout of 8: first turns after", figure, "within 60", max(firsts) <= 60)
    report.note("a turn of one duel", f"{alone:.1f} s")
    report.check("of each of three", f"{three:.1f} s", "as fast, within 5%", three <= 1.05 * alone)
    report.note("of each of three, with threads", f"{threaded:.1f} s")


def main() -> int:
    report = Report()
    print("Matrix at Synapse's default limits")
    with scratch() as folder, Synapse(folder / "synapse", limits="default") as server:
        asyncio.run(measure(report, folder, server))
    return report.close()


if __name__ == "__main__":
    sys.exit(main())
