"""Where the site reads and renders: one thread, with a read-only connection of its own."""

import asyncio
import sqlite3
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from typing import TypeVar

from bot.engine.world import World
from bot.store.spectators import Spectators
from bot.store.store import Store
from bot.web.clocks import PublicClocks
from bot.web.page_request import Address, PageRequest, busy
from bot.web.venues import venues_of

T = TypeVar("T")

MOST_WAITING = 256


class PageThread:
    """The event loop hands over one job at a time, and cannot while it plays a turn.

    So however many pages are asked for, a turn shares the interpreter with one of them at most.
    """

    def __init__(self, world: World, db: sqlite3.Connection) -> None:
        self._world = world
        self._db = db
        self._thread = ThreadPoolExecutor(1, "web")
        self._turn = asyncio.Lock()
        self._waiting = 0

    async def run(self, job: Callable[[PageRequest], T], address: Address) -> T:
        if self._waiting >= MOST_WAITING:
            raise busy()
        self._waiting += 1
        try:
            async with self._turn:
                if not self._world.arenas:
                    raise busy()  # the service is still starting
                request = PageRequest(
                    address,
                    venues_of(self._world),
                    Store(self._db),
                    Spectators(self._db),
                    self._world.public_url,
                    self._world.timers.wall(),
                    PublicClocks(self._world),
                )
                loop = asyncio.get_running_loop()
                return await loop.run_in_executor(self._thread, self._read, job, request)
        finally:
            self._waiting -= 1

    def close(self) -> None:
        self._db.interrupt()
        self._thread.shutdown(cancel_futures=True)

    def _read(self, job: Callable[[PageRequest], T], request: PageRequest) -> T:
        self._db.execute("BEGIN")
        try:
            return job(request)
        finally:
            self._db.rollback()
