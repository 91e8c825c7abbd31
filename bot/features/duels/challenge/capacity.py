"""Whether there is a place for another duel or practice.

This counts the games that are on, and `bot.engine.capacity` says whether their network has room.
"""

import json
from collections.abc import Collection

from bot.engine import capacity
from bot.engine.places import Network, Room
from bot.engine.unit_of_work import UnitOfWork
from bot.features.duels.clock_kinds import turn_clock
from bot.store.live_duels import LiveDuel

_IDLE_SECONDS = 30  # a decker who takes this long is leaving their part to others


def has_place(work: UnitOfWork, room: Room, *, summoned: bool = False) -> bool:
    """Return whether the room can take another duel.

    A limit that an operator set replaces the network's. A `summoned` match, such as a
    tournament's, ignores the default limit but not one that was set.
    """
    if not summoned and work.world.is_reserved(room.arena):
        return False
    taken = _taken(work, room)
    within_limit = taken < work.world.settings(room.arena).max_duels_per_room
    if has_set_limit(work, room):
        return within_limit
    is_welcome = summoned or (
        within_limit
        and (capacity.fits_beside_event(room.network, taken) or not _has_matches(work, [room]))
    )
    games, apart = _duels_on(work, room.network), not work.world.settings(room.arena).all_in_room
    return is_welcome and capacity.fits_game(room.network, games, apart=apart)


def has_set_limit(work: UnitOfWork, room: Room) -> bool:
    """Whether the config or an operator has set `max_duels_per_room`."""
    overrides = json.loads(work.store.places.overrides(room.arena.id))
    return "max_duels_per_room" in {*room.arena.config.model_fields_set, *overrides}


def has_practice_place(work: UnitOfWork, room: Room) -> bool:
    """As `has_place`, but a practice says a lot, so it joins no game on a busy network."""
    return has_place(work, room) and not (capacity.is_busy(room.network) and _taken(work, room))


def has_private_place(work: UnitOfWork, network: Network, *, stretch: bool = False) -> bool:
    """Return whether another practice in private fits. One whose decker is idle is not counted."""
    if not capacity.is_limited(network):
        return True
    rooms = network.rooms.values()
    playing = sum(live.private and not _is_idle(work, live) for live in _duels_in(work, rooms))
    games, event = _duels_on(work, network), _has_matches(work, rooms)
    return capacity.fits_private_game(network, games, playing, event=event, stretch=stretch)


def _taken(work: UnitOfWork, room: Room) -> int:
    """Count the room's places in use. A summoned match has one from the moment it is called."""
    called = [each for each in work.store.challenges.called_in(room.arena.id) if not each.slow]
    held = sum(any(party.room_id == room.id for party in each.parties) for each in called)
    return work.store.live_duels.places_taken(room.id) + held


def _duels_on(work: UnitOfWork, network: Network) -> int:
    return sum(_taken(work, room) for room in network.rooms.values())


def _duels_in(work: UnitOfWork, rooms: Collection[Room]) -> list[LiveDuel]:
    return [live for room in rooms for live in work.store.live_duels.in_room(room.id)]


def _has_matches(work: UnitOfWork, rooms: Collection[Room]) -> bool:
    """Whether a summoned match, such as a tournament's, is called or under way in these rooms."""
    arenas = {room.arena.id for room in rooms}
    called = (each for arena in arenas for each in work.store.challenges.called_in(arena))
    return any(live.summons and not live.slow for live in _duels_in(work, rooms)) or any(
        not each.slow for each in called
    )


def _is_idle(work: UnitOfWork, live: LiveDuel) -> bool:
    clock = turn_clock(work, live)
    return clock is not None and clock.seconds - work.world.clocks.left(clock) >= _IDLE_SECONDS
