"""A duel turn against a bare nio echo bot, and start-up: `python -m benchmarks.matrix`.

Both are on one Synapse, in unencrypted rooms, and are asked in turn. A time runs from the
start of the player's send until the answer is in the player's sync.
"""

import argparse
import asyncio
import subprocess
import sys
import uuid
from contextlib import AsyncExitStack
from pathlib import Path
from statistics import median
from time import perf_counter
from typing import Any

import aiohttp

from benchmarks import load
from benchmarks.figures import CHECKOUT, Report, peak_mib, scratch, start_up
from tests.live.process import Netduel
from tests.servers.synapse import Synapse, shared

_WARM_UP, _STARTS = 10, 5


class Talker:
    def __init__(self, server: Synapse, session: aiohttp.ClientSession, name: str) -> None:
        self.user = server.register(server.unique(name))
        self.room = ""
        self._session = session
        self._since: dict[str, str] = {}

    async def call(self, method: str, path: str, **options: Any) -> Any:
        headers = {"Authorization": f"Bearer {self.user.token}"}
        path = f"/_matrix/client/v3{path}"
        async with self._session.request(method, path, headers=headers, **options) as reply:
            return await reply.json()

    async def sync(self, wait_ms: int) -> list[str]:
        sync = await self.call("GET", "/sync", params={"timeout": wait_ms, **self._since})
        self._since = {"since": sync["next_batch"]}
        room = sync.get("rooms", {}).get("join", {}).get(self.room, {})
        return [e["content"].get("body", "") for e in room.get("timeline", {}).get("events", ())]

    async def time(self, words: str, marker: str) -> float:
        await self.sync(0)
        await asyncio.sleep(0.02)  # for the server to finish with the last message
        began = perf_counter()
        path = f"/rooms/{self.room}/send/m.room.message/{uuid.uuid4().hex}"
        async with asyncio.timeout(load.TIMEOUT):
            await self.call("PUT", path, json={"msgtype": "m.text", "body": words})
            while not any(marker in body for body in await self.sync(10_000)):
                pass
        return perf_counter() - began


async def _room(server: Synapse, session: aiohttp.ClientSession) -> list[Talker]:
    first, second = (Talker(server, session, name) for name in ("al", "bo"))
    made = await first.call("POST", "/createRoom", json={"preset": "public_chat"})
    first.room = second.room = made["room_id"]
    await second.call("POST", f"/join/{first.room}", json={})
    return [first, second]


async def _begin_duel(first: Talker, second: Talker) -> None:
    for talker, words, marker in (
        (first, f"!challenge {second.user.id}", "!decline"),
        (second, "!accept", "Duel #"),
        (first, "!bid style 40 armor 30", " bids "),
        (second, "!bid style 35 armor 30 wires 30 chrome rest", " bids "),
        (first, "!bid wires 30 chrome rest", load.TURN_TOLD),
    ):
        await talker.time(words, marker)


async def measure(report: Report, server: Synapse, folder: Path, turns: int) -> None:
    async with AsyncExitStack() as stack:
        session = aiohttp.ClientSession(server.url, raise_for_status=True)
        await stack.enter_async_context(session)
        ours, theirs = await _room(server, session), await _room(server, session)
        referee, parrot = (server.register(server.unique(name)) for name in ("referee", "parrot"))
        network = {"type": "matrix", "url": server.url, "user": referee.id, "throttle": False}
        network["password"] = referee.password
        config = {"networks": {"home": network}, "arenas": load.arenas([f"home/{ours[0].room}"])}
        bot = Netduel(folder, config)
        stack.push_async_callback(bot.kill)
        first_start = await start_up(bot)
        command = ["-m", "benchmarks.echo_bot", server.url, parrot.id, parrot.token, theirs[0].room]
        echo = stack.enter_context(subprocess.Popen([sys.executable, *command], cwd=CHECKOUT))
        stack.callback(echo.kill)
        await _begin_duel(*ours)
        pairs = [
            (
                await ours[turn % 2].time(load.TURN, load.TURN_TOLD),
                await theirs[turn % 2].time(load.TURN, "echo"),
            )
            for turn in range(_WARM_UP + turns)
        ]
        memory = peak_mib(bot.process.pid)
        start = median([await start_up(bot) for _ in range(_STARTS)])
    turn, echoed = (1000 * median(times) for times in zip(*pairs[_WARM_UP:], strict=True))
    report.note("median", f"Netduel {turn:.1f} ms, echo bot {echoed:.1f} ms")
    ratio = turn / echoed
    report.check("latency, to the echo bot's", f"{ratio:.2f}", "at most 1.15", ratio <= 1.15)
    report.check("start-up, until in the room", f"{start:.2f} s", "under 2", start < 2)
    report.note("first start, with a login and new keys", f"{first_start:.2f} s")
    report.note("peak memory", f"{memory:.0f} MiB")


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--turns", type=int, default=200, help="900 at most (default 200)")
    turns, report = min(900, max(2, parser.parse_args().turns)), Report()
    print(f"Matrix: a committed, narrated Trick against an echo, {turns} times each")
    with scratch() as folder:
        asyncio.run(measure(report, shared(), folder, turns))
    return report.close()


if __name__ == "__main__":
    sys.exit(main())
