"""Slow thinking, in another process so that it holds up no duel."""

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


class Worker:
    def __init__(self) -> None:
        self._pool: Executor | None = None
        self._tasks: set[asyncio.Task[None]] = set()

    @property
    def is_idle(self) -> bool:
        return not self._tasks

    def start(self, think: Callable[[], T], done: Callable[[T], None]) -> None:
        """`think` must be picklable. `done` is called on the event loop."""

        async def run() -> None:
            try:
                done(await self._think(think))
            except Exception:
                log.exception("The house could not choose a move")

        task = asyncio.create_task(run())
        self._tasks.add(task)
        task.add_done_callback(self._tasks.discard)

    def close(self) -> None:
        for task in self._tasks:
            task.cancel()
        if self._pool:
            self._pool.shutdown(cancel_futures=True)

    async def _think(self, think: Callable[[], T]) -> T:
        try:
            self._pool = self._pool or _open_pool()
            return await asyncio.wrap_future(self._pool.submit(think))
        except (BrokenExecutor, OSError):
            log.warning("The house's process is gone; this move is chosen in a thread")
            self._pool = None
            return await asyncio.to_thread(think)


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
