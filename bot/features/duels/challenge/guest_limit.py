"""The daily pair limit for guests, who can be a new decker with every connection."""

import hashlib
from contextlib import suppress
from ipaddress import IPv6Address, IPv6Network

from bot.engine.unit_of_work import UnitOfWork
from bot.store.deckers import Identity
from bot.store.live_duels import LiveDuel


def meetings_today(work: UnitOfWork, arena_id: int, both: list[Identity]) -> int:
    pair = _pair(both)
    return work.store.host_meetings.today(arena_id, pair, work.now) if pair else 0


def note(work: UnitOfWork, live: LiveDuel) -> None:
    """Count a rated duel that has just begun."""
    both = [work.store.deckers.identity(each.identity_id or 0) for each in live.people]
    if pair := _pair(both):
        work.store.host_meetings.add(live.id, pair, work.now)


def _pair(both: list[Identity]) -> str | None:
    """A digest, as it may outlast the identities by a day."""
    if not any(each.origin for each in both):
        return None
    return hashlib.sha256(" ".join(sorted(map(_side, both))).encode()).hexdigest()


def _side(identity: Identity) -> str:
    if identity.origin is None:
        return str(identity.decker_id)
    host = identity.origin.rpartition("@")[2].lower()
    with suppress(ValueError):  # one subscriber has a whole /64
        address = IPv6Address(host)
        host = str(address.ipv4_mapped or IPv6Network((address, 64), strict=False))
    return f"{identity.network_id}@{host}"
