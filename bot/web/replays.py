"""Where whole records are reviewed or verified, which takes too long for a page to wait."""

import asyncio
from collections.abc import Callable
from typing import Any, TypeVar

from bot.engine.worker import Worker
from bot.web.page_request import busy

T = TypeVar("T")

MOST_REPLAYS = 32


class Replays:
    """Runs replays in a process, since a busy thread would slow each query of a turn.

    It is not the house's process, or the house's moves would wait for charts.
    """

    def __init__(self) -> None:
        self._worker = Worker()
        self._jobs: set[asyncio.Task[Any]] = set()

    async def run(self, job: Callable[[], T]) -> T:
        """`job` must be picklable. It counts until it is done, even if its asker hangs up."""
        if len(self._jobs) >= MOST_REPLAYS:
            raise busy()
        task = asyncio.create_task(self._worker.result(job))
        self._jobs.add(task)
        task.add_done_callback(self._jobs.discard)
        return await asyncio.shield(task)

    def close(self) -> None:
        for task in self._jobs:
            task.cancel()
        self._worker.close()
