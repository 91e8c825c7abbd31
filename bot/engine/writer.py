"""The queue of jobs that change the store. They run one at a time, and share commits."""

import asyncio
import os
import sqlite3
from collections import deque
from collections.abc import Callable, Iterable, Sequence
from contextlib import nullcontext, suppress
from dataclasses import dataclass
from functools import partial

import structlog
from msgspec import Struct

from bot.chance import Chance
from bot.engine.changes import Changes
from bot.engine.clocks import Clock, Clocks, Owner
from bot.engine.handlers import Handlers, prompt_again, restart_clocks
from bot.engine.news import News
from bot.engine.timers import Cancellable, Timers
from bot.engine.unit_of_work import Job, UnitOfWork
from bot.engine.worker import Worker
from bot.engine.world import World
from bot.narration.line import Line, RefusedError
from bot.store.database import describe, is_damage, is_storage_fault
from bot.store.store import Store
from bot.store.traffic import Unsent

log = structlog.get_logger()

_BATCH = 200
_MOST_HELD = 10_000
_MARK_SECONDS, _RETRY_SECONDS, _JUMP_SECONDS = 1, 2, 60
_PROMPT_AGAIN_SECONDS = 60

# Tells the sender why their job came to nothing. It must not write.
Apology = Callable[[UnitOfWork, Line], None]


class _Entry(Struct, frozen=True):
    job: Job
    apology: Apology | None


@dataclass
class _Batch:
    clocks: dict[Owner, Clock | None]
    effects: list[Callable[[], object]]
    undos: list[Callable[[], object]]


class Writer:
    def __init__(self, store: Store, timers: Timers, chance: Chance, handlers: Handlers) -> None:
        changes = Changes()
        clocks = Clocks(
            timers,
            warn=lambda clock: self.submit(partial(handlers.warn, clock)),
            expire=lambda clock: self.submit(partial(handlers.expire, clock)),
            keep=lambda clock: self.submit(lambda work: work.keep_time(clock)),
            changed=changes.note,
        )
        self.world = World(
            store, timers, chance, clocks, Worker(), self.post, changes, handlers.reservers
        )
        self.fault: str | None = None
        self._db = store.db
        self._memo = store.memo
        self._memo.watch()
        self._handlers = handlers
        self._queue: deque[_Entry] = deque()
        self._held: deque[_Entry] = deque(maxlen=_MOST_HELD)
        self._sent: list[Unsent] = []
        self._marking: Cancellable | None = None
        self._retrying: Cancellable | None = None
        self._skew = timers.skew()
        self._draining = False
        self._damaged = False
        self._closed = False

    @property
    def is_idle(self) -> bool:
        return not self._queue

    def submit(self, job: Job, apology: Apology | None = None) -> None:
        """Queue a job. If it cannot be saved, `apology` says so, or else it waits until it can."""
        if self._closed:
            return
        self._queue.append(_Entry(job, apology))
        if not self._draining:
            self._draining = True
            asyncio.get_running_loop().call_soon(self._drain)

    def post(self, news: News) -> None:
        self.submit(lambda work: work.news.append(news))

    def delivered(self, receipts: Iterable[str], row: Unsent | None) -> None:
        """Start the clocks that wait for a message, and record that it was delivered.

        To save a disk write, the record waits for the next commit if one is near.
        """
        for transaction in receipts:
            self.world.clocks.delivered(transaction)
        if row:
            self._sent.append(row)
            if not self._marking:
                self._marking = self.world.timers.call_later(_MARK_SECONDS, self._mark)

    def lost(self, receipts: Iterable[str]) -> None:
        for transaction in receipts:
            for clock in self.world.clocks.abandon(transaction):
                again = partial(self.submit, partial(prompt_again, clock))
                self.world.timers.call_later(_PROMPT_AGAIN_SECONDS, again)

    def merge(self, rows: Sequence[Unsent], merged: Unsent) -> bool:
        """Store one message in place of several, at once since the outbox waits for it."""

        def job(work: UnitOfWork) -> None:
            work.store.traffic.mark_sent(row for row in rows if row.id != merged.id)
            work.store.traffic.reword(merged)

        return not self.fault and self._try([_Entry(job, None)])

    def stop_taking_jobs(self) -> None:
        """Finish the queue and stop the clocks. Matrix offers later events again at a start."""
        self.submit(_keep_all_time)
        self._closed = True
        while self._queue:
            self._drain()
        self.world.clocks.stop_all()

    def close(self) -> None:
        self.stop_taking_jobs()
        for timer in (self._marking, self._retrying):
            if timer:
                timer.cancel()
        self._mark()
        self.world.worker.close()

    def _mark(self) -> None:
        self._marking = None
        if self._sent:
            self._try([], mark=True)

    def _drain(self) -> None:
        entries = [self._queue.popleft() for _ in range(min(_BATCH, len(self._queue)))]
        try:
            self._watch_system_clock()
            if not self._try(entries):
                for entry in entries:
                    self._try_alone(entry)
        finally:
            self._draining = bool(self._queue)
            if self._draining:
                asyncio.get_running_loop().call_soon(self._drain)

    def _watch_system_clock(self) -> None:
        before, self._skew = self._skew, self.world.timers.skew()
        if abs(self._skew - before) > _JUMP_SECONDS:
            log.warning(
                "The system clock jumped. Duel clocks are not affected; bans and daily limits are",
                seconds=round(self._skew - before),
            )

    def _try_alone(self, entry: _Entry) -> None:
        """Run one job of a batch that failed. One that only reads works even on a full disk."""
        if self._try([entry]):
            return
        if apology := entry.apology:
            line = Line("fault.damaged" if self._damaged else "fault.storage")
            self._try([_Entry(lambda work: apology(work, line), None)])
        else:
            self._held.append(entry)

    def _try(self, entries: list[_Entry], *, mark: bool = False) -> bool:
        """Run jobs in one transaction, then their clocks and effects. Return whether it saved."""
        batch, db = _Batch({}, [], []), self._db
        try:
            db.execute("BEGIN")
            wrote = False
            with self._memo if entries else nullcontext():
                for entry in entries:
                    wrote |= self._run(entry, batch)
            marked = mark or wrote
            if marked and self._sent:
                self.world.store.traffic.mark_sent(self._sent)
            db.execute("COMMIT" if marked else "ROLLBACK")
        except sqlite3.Error as error:
            with suppress(sqlite3.Error):
                db.rollback()
            for undo in reversed(batch.undos):
                undo()
            self._fail(error)
            return False
        if marked:
            self._sent.clear()
        if wrote:
            self.world.changes.note()
        for owner, clock in batch.clocks.items():
            self.world.clocks.set(owner, clock)
        for effect in batch.effects:
            try:
                effect()
            except Exception:
                log.exception("A bug followed a commit")
        return True

    def _run(self, entry: _Entry, batch: _Batch) -> bool:
        """Run one job under its own savepoint, and return whether it wrote."""
        work = UnitOfWork(self.world, batch.clocks)
        work.undos = batch.undos
        self._db.execute("SAVEPOINT job")
        try:
            entry.job(work)
            if work.news:
                self._handlers.follow_up(work)
        except Exception as error:
            if is_storage_fault(error):
                raise
            self._db.execute("ROLLBACK TO job")
            self._db.execute("RELEASE job")
            # Only a sender can be refused. Anywhere else a refusal would vanish, so it is a bug.
            refusal = error.line if isinstance(error, RefusedError) and entry.apology else None
            line = refusal or self._report_bug()
            if apology := entry.apology:
                self._run(_Entry(lambda work: apology(work, line), None), batch)
            return False
        self._db.execute("RELEASE job")
        batch.clocks.update(work.clock_changes)
        batch.effects += work.effects
        return work.has_written

    def _report_bug(self) -> Line:
        reference = os.urandom(4).hex()
        self.world.counts["bugs"] += 1
        log.exception("A bug stopped one command; nothing was changed", reference=reference)
        return Line("fault.bug", reference=reference)

    def _fail(self, error: sqlite3.Error) -> None:
        """Stop the clocks after a storage error, and plan a retry unless the file is damaged."""
        self.world.counts["failed_commits"] += 1
        self.world.clocks.stop_all()
        if is_damage(error) and not self._damaged:
            # Damage does not mend, and nobody may time out for a move that it swallowed.
            self._damaged, self.world.timed, self.fault = True, False, None
        if not self.fault:
            self.fault = describe(error)
            log.error("Cannot save, so the clocks are stopped", cause=self.fault)
        if not (self._retrying or self._closed or self._damaged):
            self._retrying = self.world.timers.call_later(_RETRY_SECONDS, self._retry)

    def _retry(self) -> None:
        """Try a write. If it works, run the jobs that were held and restart the clocks."""
        self._retrying = None
        # A turn's worth of pages, so that a nearly full disk does not pass for a mended one.
        probe = _Entry(lambda work: work.store.notes.set("probe", os.urandom(2**14).hex()), None)
        if not self._damaged and self._try([probe]):
            log.info("Saving works again")
            self.fault = None
            self._queue.extendleft(reversed(self._held))
            self._held.clear()
            self.submit(lambda work: work.store.notes.remove("probe"))
            self.submit(restart_clocks)


def _keep_all_time(work: UnitOfWork) -> None:
    for clock in work.world.clocks.current.values():
        work.keep_time(clock)
