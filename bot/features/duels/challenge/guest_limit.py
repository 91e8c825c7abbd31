"""Counting guests' rated duels by their host, since a guest can be a new decker at each visit."""

import hashlib
from contextlib import suppress
from ipaddress import IPv6Address, IPv6Network

from bot.engine.unit_of_work import UnitOfWork
from bot.store.deckers import Identity
from bot.store.live_duels import LiveDuel


def meetings_today(work: UnitOfWork, arena_id: int, both: list[Identity]) -> int:
    """Count these two's rated duels in the last day, or return 0 if neither is a guest."""
    pair = _pair(both)
    return work.store.host_meetings.today(arena_id, pair, work.now) if pair else 0


def note(work: UnitOfWork, live: LiveDuel) -> None:
    """Count a rated duel that has just begun."""
    both = [work.store.deckers.identity(each.identity_id or 0) for each in live.people]
    if pair := _pair(both):
        work.store.host_meetings.add(live.id, pair, work.now)


def _pair(both: list[Identity]) -> str | None:
    """Return a key for the two, if either is a guest. It is a digest, as it outlasts `!forget`."""
    if not any(each.origin for each in both):
        return None
    return hashlib.sha256(" ".join(sorted(map(_side, both))).encode()).hexdigest()


def _side(identity: Identity) -> str:
    """Identify one of them: by their decker or, for a guest, by their host."""
    if identity.origin is None:
        return str(identity.decker_id)
    host = identity.origin.rpartition("@")[2].lower()
    with suppress(ValueError):  # one subscriber has a whole /64
        address = IPv6Address(host)
        host = str(address.ipv4_mapped or IPv6Network((address, 64), strict=False))
    return f"{identity.network_id}@{host}"
