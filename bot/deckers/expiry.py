"""Removing bans, mutes and the digests of forgotten people when their time is up."""

from bot.engine.unit_of_work import UnitOfWork


def sweep(work: UnitOfWork, cause: object = None) -> None:
    """Remove what has run out, and plan the next sweep: the ladder heeds any stored ban."""
    store = work.store
    ends = [each.expire(work.now) for each in (store.bans, store.mutes, store.forgotten)]
    if due := min(filter(None, ends), default=None):
        work.later("expiry", due - work.now, sweep)
