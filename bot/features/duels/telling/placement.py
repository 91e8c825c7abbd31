"""Choosing where a duel is told, so that a room hears no more than a spectator can follow."""

from enum import Enum, auto

from bot.engine import capacity
from bot.engine.places import Room
from bot.engine.relayed import is_relayed
from bot.engine.unit_of_work import UnitOfWork
from bot.store.live_duels import LiveDuel, Participant

_MOST_IN_A_ROOM = 3


class Place(Enum):
    ROOM = auto()
    BRIEF = auto()  # in the room, in the fewest words, since the network can afford nowhere else
    THREAD = auto()
    PRIVATE = auto()

    @property
    def is_apart(self) -> bool:
        return self in (Place.THREAD, Place.PRIVATE)


def place_in(work: UnitOfWork, live: LiveDuel, room: Room) -> Place:
    """Return where the duel's deckers from this room are told it.

    One that has been moved out of the room stays out, so that its deckers have one place to look.
    """
    settings, adapter = work.world.settings(room.arena), room.network.adapter
    if settings.threads and adapter.has_threads:
        return Place.THREAD
    if live.slow or settings.all_in_room or adapter.is_local:
        return Place.ROOM
    gives_way = is_crowded(work, room) and not is_featured(work, live, room)
    if gives_way or room.id in live.moved_from:
        if capacity.affords_threads(room.network):
            return Place.THREAD
        players = [each for each in live.people if each.room_id == room.id]
        if capacity.affords_private_telling(room.network) and all(
            _takes_private(work, each) for each in players
        ):
            return Place.PRIVATE
    return Place.BRIEF if gives_way else Place.ROOM


def place_for(work: UnitOfWork, live: LiveDuel, participant: Participant) -> Place:
    room = work.world.rooms.get(participant.room_id)
    return Place.PRIVATE if live.private else place_in(work, live, room) if room else Place.ROOM


def shares_lines(work: UnitOfWork, live: LiveDuel, participant: Participant) -> bool:
    """Whether a decker's duel is one of the crowd that their room is told."""
    room = work.world.rooms.get(participant.room_id)
    if room is None or place_for(work, live, participant).is_apart:
        return False
    return is_crowded(work, room) and not features(work, live, room)


def is_told_privately(work: UnitOfWork, live: LiveDuel, participant: Participant) -> bool:
    return place_for(work, live, participant) is Place.PRIVATE


def is_crowded(work: UnitOfWork, room: Room) -> bool:
    """A match counts from its call, so that a round's first duels do not begin in the room."""
    return work.store.live_duels.places_taken(room.id) + len(_called(work, room)) > _MOST_IN_A_ROOM


def is_featured(work: UnitOfWork, live: LiveDuel, room: Room) -> bool:
    """Whether it has the room's top billing. A match that has been called keeps that for itself."""
    top = work.store.live_duels.top_billing(room.id)
    if top is None or top.duel_id != live.id:
        return False
    return all(billing <= top.billing for billing in _called(work, room))


def features(work: UnitOfWork, live: LiveDuel, room: Room) -> bool:
    """Whether a room hears this duel in place of others."""
    if work.world.settings(room.arena).all_in_room or room.network.adapter.is_local:
        return False
    return (room.id in live.moved_from or is_crowded(work, room)) and is_featured(work, live, room)


def _called(work: UnitOfWork, room: Room) -> list[int]:
    """Return the billing of each match that waits for its deckers to accept."""
    return [
        each.summons.billing
        for each in work.store.challenges.called_in(room.arena.id)
        if each.summons and not each.slow and any(p.room_id == room.id for p in each.parties)
    ]


def _takes_private(work: UnitOfWork, participant: Participant) -> bool:
    identity = work.store.deckers.identity(participant.identity_id or 0)
    return not (participant.no_private or is_relayed(identity.key))
