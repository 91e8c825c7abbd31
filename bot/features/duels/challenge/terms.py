"""Whether two deckers may fight here and now, and whether it counts."""

from collections.abc import Sequence

from bot.deckers.enrolment import check_not_fighting
from bot.durations import DAY
from bot.engine.places import Arena, Room
from bot.engine.relayed import is_relayed
from bot.engine.unit_of_work import UnitOfWork
from bot.features.duels.challenge import guest_limit
from bot.narration.line import Field, Line, RefusedError
from bot.store.challenges import Friendly
from bot.store.people.deckers import Identity
from rules.duel.ruleset import MIN_RP
from rules.duel.settlement import most_at_stake
from rules.duel.state import Duel, Seat
from rules.tournament import Tournament, current_match


def why_friendly(
    work: UnitOfWork, arena: Arena, identities: list[Identity], *, summoned: bool = False
) -> Friendly | None:
    """Return why a duel between these cannot be rated, or None if it can.

    An open challenge passes only its challenger.
    """
    if any(is_relayed(each.key) for each in identities):
        return Friendly.RELAYED
    if not summoned and any(is_due_a_match(work, each.decker_id) for each in identities):
        return Friendly.ENTERED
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
    return Friendly.HOST_LIMIT if guest_limit.is_reached(work, arena, identities) else None


def stakes(friendly: Friendly | None, *, grudge: bool = False) -> Line:
    if friendly:
        return Line(f"stakes.{friendly}")
    return Line("stakes.grudge" if grudge else "stakes.rated")


def at_stake(duel: Duel, handles: Sequence[str]) -> Field:
    """What the poorer decker of a mismatch could lose. The challenger's handle comes first."""
    if duel.richer is None:
        return ""
    poorer = duel.richer.other
    name = handles[list(Seat).index(poorer)]
    return Line("stakes.could_lose", name=name, rp=most_at_stake(duel, poorer))


def is_grudge(work: UnitOfWork, arena: Arena, first: int, second: int) -> bool:
    """Whether either decker's last opponent was the other."""
    latest_is = work.store.careers.latest_opponent_is
    return latest_is(arena.id, first, second) or latest_is(arena.id, second, first)


def rp_of(work: UnitOfWork, arena: Arena, decker_id: int) -> int:
    return work.store.ledger.standing(work.store.places.season(arena.id).id, decker_id).rp


def check_can_bid(work: UnitOfWork, arena: Arena, identity: Identity) -> None:
    if (rp := rp_of(work, arena, identity.decker_id)) < MIN_RP:
        raise RefusedError("challenge.broke", name=identity.handle, rp=rp, least=MIN_RP)


def is_due_a_match(work: UnitOfWork, decker_id: int, *, or_entered: bool = False) -> bool:
    """Whether a tournament that has begun, and is not slow, may still call on the decker.

    With `or_entered`, one that is still signing up counts too.
    """
    for tourney in work.store.tournaments.all_live():
        if tourney.slow or tourney.arena_id not in work.world.arenas:
            continue
        if tourney.holds(decker_id) and (
            _may_call(tourney.draw, decker_id) if tourney.draw else or_entered
        ):
            return True
    return False


def _may_call(draw: Tournament, decker_id: int) -> bool:
    has_more_to_draw = draw.drawn < draw.planned or (draw.has_final and not draw.final)
    return has_more_to_draw or current_match(draw, decker_id) is not None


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
