"""Running slow work, such as the house's thinking, in another process so that no game waits."""

import asyncio
import os
import signal
import threading
from collections.abc import Callable
from concurrent.futures import BrokenExecutor, Executor
from typing import TypeVar

import structlog

log = structlog.get_logger()

T = TypeVar("T")

PATIENCE_SECONDS = 30.0


class Worker:
    def __init__(self) -> None:
        self._pool: Executor | None = None
        self._turn = asyncio.Lock()  # so that a job's time does not run while it queues
        self._tasks: set[asyncio.Task[None]] = set()

    @property
    def is_idle(self) -> bool:
        return not self._tasks

    def start(self, think: Callable[[], T], done: Callable[[T | None], None]) -> None:
        """Run `think`, which must be picklable, and give `done` its result: None if it failed."""

        async def run() -> None:
            result = None
            try:
                result = await self.result(think)
            except TimeoutError:
                log.error("A background job hung, and was stopped")
            except Exception:
                log.exception("A background job failed")
            done(result)

        task = asyncio.create_task(run())
        self._tasks.add(task)
        task.add_done_callback(self._tasks.discard)

    async def result(self, think: Callable[[], T]) -> T:
        """Run `think` and return its result. Raises what it does, or `TimeoutError` if it hung."""
        try:
            async with self._turn, asyncio.timeout(PATIENCE_SECONDS):
                return await self._think(think)
        except TimeoutError:
            self._kill()
            raise

    def close(self) -> None:
        for task in self._tasks:
            task.cancel()
        if self._turn.locked():
            self._kill()
        elif self._pool:
            self._pool.shutdown()

    async def _think(self, think: Callable[[], T]) -> T:
        try:
            self._pool = self._pool or _open_pool()
            return await asyncio.wrap_future(self._pool.submit(think))
        except (BrokenExecutor, OSError):
            log.warning("The background process is gone; this job runs in a thread")
            self._pool = None
            return await asyncio.to_thread(think)

    def _kill(self) -> None:
        pool, self._pool = self._pool, None
        if pool:
            # An executor has no public way to end a job that is running.
            for process in vars(pool)["_processes"].values():
                process.kill()
            pool.shutdown(wait=False, cancel_futures=True)


def _open_pool() -> Executor:
    from concurrent.futures import ProcessPoolExecutor
    from multiprocessing import get_context

    return ProcessPoolExecutor(1, get_context("spawn"), _follow_parent)


def _follow_parent() -> None:
    """Leave signals to the service, and end when it does, even by `kill -9`."""
    from multiprocessing import parent_process

    def wait() -> None:
        if parent := parent_process():
            parent.join()
        os._exit(0)

    for number in (signal.SIGINT, signal.SIGHUP):
        signal.signal(number, signal.SIG_IGN)
    os.nice(5)
    threading.Thread(target=wait, daemon=True).start()
