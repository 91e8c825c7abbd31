"""Removing bans, mutes and the digests of forgotten people when their time is up."""

from bot.engine.unit_of_work import UnitOfWork


def sweep(work: UnitOfWork, cause: object = None) -> None:
    """The ladder goes by which bans are stored, so one must go when it ends."""
    store = work.store
    ends = [each.expire(work.now) for each in (store.bans, store.mutes, store.forgotten)]
    if due := min(filter(None, ends), default=None):
        work.later("expiry", due - work.now, sweep)
