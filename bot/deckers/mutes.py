"""Whose own words the referee passes on."""

from bot.engine.places import Arena
from bot.engine.unit_of_work import UnitOfWork
from bot.narration.line import RefusedError
from bot.store.people.deckers import Identity


def is_muted(work: UnitOfWork, arena_id: int, identity: Identity | None) -> bool:
    """A ban mutes too."""
    lists = (work.store.mutes, work.store.bans)
    return bool(identity and any(each.against(arena_id, identity, work.now) for each in lists))


def has_a_voice(work: UnitOfWork, arena: Arena, identity: Identity) -> bool:
    """Whether they could say it themselves: they are in the arena, and no room there mutes them."""
    network = work.world.networks.get(identity.network_id)
    if network is None or (person := network.locate(identity.key)) is None:
        return False
    rooms = [room for room in arena.rooms if room.network is network]
    is_silenced = any(network.adapter.is_silenced(room.name, person) for room in rooms)
    return not is_silenced and any(room.holds(person) for room in rooms)


def is_heard(work: UnitOfWork, arena: Arena | None, identity: Identity | None) -> bool:
    """Whether words that they type now are told and stored."""
    if arena is None or not work.world.settings(arena).flourishes:
        return False
    return identity is None or _may_speak(work, arena, identity)


def check_not_muted(work: UnitOfWork, arena: Arena, identity: Identity | None) -> None:
    if identity and not _may_speak(work, arena, identity):
        raise RefusedError("decker.muted")


def _may_speak(work: UnitOfWork, arena: Arena, identity: Identity) -> bool:
    return not is_muted(work, arena.id, identity) and has_a_voice(work, arena, identity)
