"""Whether two deckers may fight here and now, and whether it counts."""

import hashlib
from contextlib import suppress
from ipaddress import IPv6Address, IPv6Network

from bot.deckers.enrolment import check_not_fighting
from bot.durations import DAY
from bot.engine.places import Arena, Room
from bot.engine.relayed import is_relayed
from bot.engine.unit_of_work import UnitOfWork
from bot.narration.line import Line, RefusedError
from bot.store.challenges import Friendly
from bot.store.deckers import Identity
from bot.store.live_duels import LiveDuel
from rules.duel.ruleset import MIN_RP


def why_friendly(work: UnitOfWork, arena: Arena, identities: list[Identity]) -> Friendly | None:
    """Return why a duel between these cannot be rated, or None if it can.

    An open challenge passes only its challenger.
    """
    if any(is_relayed(each.key) for each in identities):
        return Friendly.RELAYED
    guests = [each for each in identities if each.origin]
    for guest in guests:
        network = work.world.networks.get(guest.network_id)
        if network is None:
            return Friendly.GUEST
        policy = work.world.settings(arena).guests or network.config.guests
        if policy == "friendly" or (policy == "auto" and network.adapter.has_accounts):
            return Friendly.GUEST
        twins = [g for g in guests if (g.network_id, g.origin) == (guest.network_id, guest.origin)]
        if policy == "auto" and len(twins) > 1:
            return Friendly.SAME_ORIGIN
    most = work.world.settings(arena).rules.rated_per_pair_per_day
    if most is not None and len(identities) == 2:
        first, second = (each.decker_id for each in identities)
        if work.store.careers.meetings_since(arena.id, first, second, work.now - DAY) >= most:
            return Friendly.DAILY_LIMIT
        if _guest_meetings_today(work, arena.id, identities) >= most:
            return Friendly.HOST_LIMIT
    return None


def stakes(friendly: Friendly | None, *, grudge: bool = False) -> Line:
    if friendly:
        return Line(f"stakes.{friendly}")
    return Line("stakes.grudge" if grudge else "stakes.rated")


def is_grudge(work: UnitOfWork, arena: Arena, first: int, second: int) -> bool:
    """Whether either decker's last opponent was the other."""
    latest_is = work.store.careers.latest_opponent_is
    return latest_is(arena.id, first, second) or latest_is(arena.id, second, first)


def rp_of(work: UnitOfWork, arena: Arena, decker_id: int) -> int:
    return work.store.ledger.standing(work.store.places.season(arena.id).id, decker_id).rp


def check_can_bid(work: UnitOfWork, arena: Arena, identity: Identity) -> None:
    if (rp := rp_of(work, arena, identity.decker_id)) < MIN_RP:
        raise RefusedError("challenge.broke", name=identity.handle, rp=rp, least=MIN_RP)


def is_called(work: UnitOfWork, decker_id: int) -> bool:
    """Whether a match, such as a tournament's, is waiting for the decker to accept it."""
    involved = work.store.challenges.involving(decker_id)
    return any(c.summons and not c.slow and c.arena_id in work.world.arenas for c in involved)


def is_engaged(work: UnitOfWork, decker_id: int) -> bool:
    """Whether the decker is in a duel or called to one. Slow ones do not count."""
    return work.store.live_duels.is_fighting(decker_id) or is_called(work, decker_id)


def check_free(work: UnitOfWork, identity: Identity, *, own: bool = False) -> None:
    """Refuse if the decker is in a duel or called to one. `own` words it for them to read."""
    check_not_fighting(work, identity.decker, own=own)
    if is_called(work, identity.decker_id):
        raise RefusedError(
            "challenge.own_call" if own else "challenge.called", name=identity.handle
        )


def check_open(work: UnitOfWork, arena: Arena) -> None:
    if work.store.places.is_closed(arena.id):
        raise RefusedError("challenge.closed")


def check_in_reach(room: Room) -> None:
    if not room.is_up:
        raise RefusedError("challenge.room_down", room=room.name)


def _guest_meetings_today(work: UnitOfWork, arena_id: int, both: list[Identity]) -> int:
    """Count these two's rated duels in the last day, or return 0 if neither is a guest."""
    pair = _pair(both)
    return work.store.host_meetings.today(arena_id, pair, work.now) if pair else 0


def count_guest_meeting(work: UnitOfWork, live: LiveDuel) -> None:
    """Count a new rated duel by its guests' hosts: a guest can be a new decker at each visit."""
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
