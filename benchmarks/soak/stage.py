"""The real process with duels going on, for a fault to happen to."""

import asyncio
import time
from collections.abc import AsyncIterator, Callable
from contextlib import asynccontextmanager
from pathlib import Path
from random import Random
from typing import Any

from benchmarks.soak import books
from benchmarks.soak.duellists import Match
from bot.store import database
from tests.live.duelling import Player
from tests.live.process import Netduel
from tests.live.scene import Scene
from tests.servers.ircd import Ircd
from tests.servers.ngircd import Ngircd

# Small stakes and equal budgets keep a pair rated for hundreds of duels.
_RULES = {"equal_budgets": True, "style_cap": 20, "turn_limit": 30}
_PATIENCE = 120


class Stage(Scene):
    def __init__(self, folder: Path, seed: int) -> None:
        super().__init__(folder)
        self.random = Random(seed)
        self.matches: list[Match] = []
        self.arena: dict[str, Any] = {"all_in_room": True}  # further keys of its config
        self._plays: list[asyncio.Task[None]] = []

    def pair(self, *players: Player, think: float = 0.02, kind: type[Match] = Match) -> None:
        self.matches.append(kind(players, Random(self.random.random()), think))

    async def pair_on_irc(self, server: Ircd, pairs: int, kind: type[Match] = Match) -> None:
        """Each pair has a channel."""
        self.add_irc(server)
        self.rooms = [f"net/{self.channel}-{number}" for number in range(pairs)]
        for room in self.rooms:
            channel = room.removeprefix("net/")
            self.pair(*await self.on_irc("Moth", "Razor", channel=channel), kind=kind)

    def cast(self, turn: str = "1h", **options: Any) -> Netduel:
        """By default no clock runs out, so a duel that is left without a prompt stays stuck."""
        clocks = dict.fromkeys(("turn", "bid", "match_call", "match_bid", "match_turn"), turn)
        self.bot: Netduel = self.prepare(
            self.config(voice="plain", rules=_RULES, clocks=clocks, **self.arena), **options
        )
        return self.bot

    async def begin(self) -> None:
        await self.bot.start()
        await self.play()

    async def play(self) -> None:
        for match in self.matches:
            self._plays.append(asyncio.create_task(match.play()))
            self.callback(self._plays[-1].cancel)
        await self.goes_on()

    async def goes_on(self, steps: int = 5) -> None:
        """Wait until every pair has been told so many more steps."""
        goals = {match: match.told.total() + steps for match in self.matches}
        await self.until(lambda: [m for m, goal in goals.items() if m.told.total() < goal])

    async def until(self, laggards: Callable[[], list[Match]]) -> None:
        deadline = time.monotonic() + _PATIENCE
        while late := laggards():
            for play in filter(asyncio.Task.done, self._plays):
                play.result()
            if time.monotonic() > deadline or self.bot.process.poll() is not None:
                lines = [*late[0].players[0].heard()[-8:], "In private:"]
                lines += [w for each in late[0].players for w in each.heard(private=True)[-3:]]
                raise AssertionError("\n".join(["A duel is stuck:", *lines, self.bot.log[-1500:]]))
            await asyncio.sleep(0.02)

    async def crash(self) -> None:
        await self.bot.kill()
        await asyncio.sleep(0.05)  # for its last words to reach the players
        books.check_announced(self.bot, self.matches)

    async def finish(self) -> str:
        """Let the duels end, stop the bot and check its books."""
        for match in self.matches:
            match.winding_up = True
        for match in self.matches:
            # By the answer, any `!accept` which was still on its way has been stored.
            accepter = match.players[1]
            await accepter.asks("!rep", rf"{accepter.name}\b.*budget")
        await self.until(self._unfinished)
        assert await self.bot.stop() == 0, self.bot.log[-1500:]
        return await books.check_all(self.bot, self.matches)

    def _unfinished(self) -> list[Match]:
        """An answer can overtake a duel's opening, so the store is asked as well."""
        if fighting := [match for match in self.matches if match.is_fighting]:
            return fighting
        with database.reader(self.bot.data) as db:
            return self.matches if db.execute("SELECT 1 FROM bouts").fetchone() else []


@asynccontextmanager
async def on_ngircd(
    folder: Path, seed: int = 1, pairs: int = 1, kind: type[Match] = Match
) -> AsyncIterator[Stage]:
    async with Stage(folder, seed) as stage:
        await stage.pair_on_irc(stage.enter_context(Ngircd()), pairs, kind)
        yield stage
