"""How many games a room may hold, and how many its network's allowance can carry."""

import json
from collections.abc import Collection

from adapters.interface import Allowance
from bot.engine.places import Network, Room
from bot.engine.unit_of_work import UnitOfWork
from bot.features.duels.clock_kinds import turn_clock
from bot.store.live_duels import LiveDuel

_ROUND_SECONDS = 4  # in which every duel of a network should be able to tell a turn
_TERSE_TURN_BYTES = 150
_BID_SECONDS = 40  # in which every duel should be able to ask for a bid, each in private
_PRACTICE_SECONDS = 8  # for a round of every game, if all their deckers answer at once
_GAME_MESSAGES = 1.5  # that one game takes of such a round
_LIGHT_LOAD = 0.6
_GAMES_WITH_A_MATCH = 2  # quick deckers in a third would fill a network of a line a second
_IDLE_SECONDS = 30  # a decker who takes this long is leaving their part to others


def duels_carried(allowance: Allowance) -> float:
    """Turns share a message, and requests for bids cannot."""
    pace = allowance.seconds_per_message
    if not pace:
        return float("inf")
    turns = max(1, _ROUND_SECONDS / pace) * (allowance.longest // _TERSE_TURN_BYTES)
    return max(1, int(min(turns, _BID_SECONDS / pace)))


def has_place(work: UnitOfWork, room: Room, *, summoned: bool = False) -> bool:
    """A limit that was set is the only one. The default binds no summoned match."""
    if not summoned and work.store.tournaments.is_about_to_call(room.arena.id):
        return False
    within_limit = _taken(work, room) < work.world.settings(room.arena).max_duels_per_room
    if has_set_limit(work, room):
        return within_limit
    if not summoned and _would_slow_a_match(work, room):
        return False
    carried = duels_carried(room.network.adapter.allowance)
    return (summoned or within_limit) and _duels_on(work, room.network) < carried


def has_set_limit(work: UnitOfWork, room: Room) -> bool:
    overrides = json.loads(work.store.places.overrides(room.arena.id))
    return "max_duels_per_room" in {*room.arena.config.model_fields_set, *overrides}


def has_practice_place(work: UnitOfWork, room: Room) -> bool:
    """With its coach and the house's quick answers it says more than a duel, and can wait."""
    return has_place(work, room) and not (room.network.outbox.is_saturated and _taken(work, room))


def has_private_place(work: UnitOfWork, network: Network, *, stretch: bool = False) -> bool:
    """Practices in private have what the rooms leave over, and one place unless an event needs it.

    With `stretch` they have twice that, while people are so slow that the network has time.
    """
    pace = network.adapter.allowance.seconds_per_message
    if not pace:
        return True
    if network.outbox.load >= _LIGHT_LOAD and _has_matches(work, network.rooms.values()):
        return False
    duels = _duels_in(work, network.rooms.values())
    playing = sum(live.private and not _is_idle(work, live) for live in duels)
    if network.outbox.is_saturated:
        return not playing
    places = max(1, _PRACTICE_SECONDS / pace // _GAME_MESSAGES - _duels_on(work, network))
    return playing < places * (2 if stretch and network.outbox.load < _LIGHT_LOAD else 1)


def _taken(work: UnitOfWork, room: Room) -> int:
    """A summoned match holds its place from the moment that it is called."""
    called = [each for each in work.store.challenges.called_in(room.arena.id) if not each.slow]
    held = sum(any(party.room_id == room.id for party in each.parties) for each in called)
    return work.store.live_duels.places_taken(room.id) + held


def _duels_on(work: UnitOfWork, network: Network) -> int:
    return sum(_taken(work, room) for room in network.rooms.values())


def _duels_in(work: UnitOfWork, rooms: Collection[Room]) -> list[LiveDuel]:
    return [live for room in rooms for live in work.store.live_duels.in_room(room.id)]


def _would_slow_a_match(work: UnitOfWork, room: Room) -> bool:
    is_busy = room.network.outbox.load >= _LIGHT_LOAD
    return is_busy and _taken(work, room) >= _GAMES_WITH_A_MATCH and _has_matches(work, [room])


def _has_matches(work: UnitOfWork, rooms: Collection[Room]) -> bool:
    """Whether a tournament is playing. All its entrants wait for the slowest match."""
    arenas = {room.arena.id for room in rooms}
    called = (each for arena in arenas for each in work.store.challenges.called_in(arena))
    return any(live.summons and not live.slow for live in _duels_in(work, rooms)) or any(
        not each.slow for each in called
    )


def _is_idle(work: UnitOfWork, live: LiveDuel) -> bool:
    clock = turn_clock(work, live)
    return clock is not None and clock.seconds - work.world.clocks.left(clock) >= _IDLE_SECONDS
