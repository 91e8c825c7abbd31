"""The daily limit on rated duels between guests from one host.

A guest can be a new decker with every connection, and so feed their own RP. The limit is each
decker's own, so a hall behind one address does not share it.
"""

from contextlib import suppress
from ipaddress import IPv6Address, IPv6Network

from bot.engine.places import Arena
from bot.engine.unit_of_work import UnitOfWork
from bot.store.live_duels import LiveDuel
from bot.store.people.deckers import Identity

MOST_A_DAY = 3


def is_reached(work: UnitOfWork, arena: Arena, identities: list[Identity]) -> bool:
    """Whether these share a host, and one of them has had all such duels for today."""
    if work.world.settings(arena).preset == "written" or not _share_a_host(identities):
        return False
    today = work.store.host_meetings.today
    return any(today(arena.id, each.decker_id, work.now) >= MOST_A_DAY for each in identities)


def note(work: UnitOfWork, live: LiveDuel) -> None:
    """Count a rated duel that has just begun."""
    if _share_a_host([work.store.deckers.identity(each.identity_id or 0) for each in live.people]):
        work.store.host_meetings.add(live.id, work.now)


def _share_a_host(identities: list[Identity]) -> bool:
    hosts = [(each.network_id, _host(each.origin)) for each in identities if each.origin]
    return len(hosts) == 2 and hosts[0] == hosts[1]


def _host(origin: str) -> str:
    host = origin.rpartition("@")[2].lower()
    with suppress(ValueError):  # one subscriber has a whole /64
        address = IPv6Address(host)
        host = str(address.ipv4_mapped or IPv6Network((address, 64), strict=False))
    return host
