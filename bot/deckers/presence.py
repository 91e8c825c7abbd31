"""Whether someone is around, can be written to, and can be heard."""

from math import inf
from typing import Literal

from adapters.interface import Route
from bot.engine.places import Room
from bot.engine.relayed import is_relayed
from bot.engine.unit_of_work import UnitOfWork
from bot.store.people.deckers import Identity

# Why someone's silence may not be their own. Each names a line under `lag`.
Doubt = Literal["waiting", "dropped"]


def is_here(work: UnitOfWork, identity_id: int | None) -> bool:
    """Whether they are in one of their network's rooms now. The house never is."""
    if identity_id is None:
        return False
    identity = work.store.deckers.identity(identity_id)
    network = work.world.networks.get(identity.network_id)
    return bool(network and network.locate(identity.key))


def private_route(work: UnitOfWork, identity: Identity) -> Route | None:
    """Return how a private message to them would fare, or None if they are away or relayed."""
    network = work.world.networks.get(identity.network_id)
    if network is None or is_relayed(identity.key) or not network.locate(identity.key):
        return None
    return network.adapter.route(identity.key)


def doubt_of_silence(room: Room, key: str, asked: float, due: float) -> Doubt | None:
    """Return why an answer may not have come, to a prompt `asked` and `due` so many seconds ago."""
    adapter = room.network.adapter
    if adapter.may_have_dropped(key, room.name, asked):
        return "dropped"
    return None if adapter.could_have_answered(key, room.name, asked, due) else "waiting"


def note_command(work: UnitOfWork, decker_id: int) -> None:
    """Note that a decker is there. It is kept in memory, so that a refusal does not undo it."""
    work.note_time(("command", decker_id))


def expect_command(work: UnitOfWork, decker_id: int | None) -> None:
    work.afterwards(lambda: work.world.done_at.pop(("command", decker_id), None))


def has_spoken(work: UnitOfWork, decker_id: int | None) -> bool:
    """Whether they have given any command since `expect_command`."""
    return work.seconds_since(("command", decker_id)) < inf


def players_in(work: UnitOfWork, room: Room) -> list[Identity]:
    """Return, for the room's network, those who are in a duel there or in its tournament."""
    store = work.store
    duels = (live for live in store.live_duels.in_room(room.id) if not live.private)
    deckers = {each.decker_id for live in duels for each in live.people}
    if (tourney := store.tournaments.live(room.arena.id)) and not tourney.slow:
        deckers |= {each.decker_id for each in tourney.entrants if tourney.holds(each.decker_id)}
    identities = (each for who in filter(None, deckers) for each in store.deckers.identities(who))
    return [each for each in identities if each.network_id == room.network.id]
