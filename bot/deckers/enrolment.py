"""From a person on a network to their decker."""

from collections.abc import Collection

from adapters.events import Person
from bot.deckers.handles import first_handle
from bot.deckers.mutes import is_muted
from bot.durations import show_duration
from bot.engine.places import Arena, Network, Room
from bot.engine.unit_of_work import UnitOfWork
from bot.narration.line import Line, RefusedError, listed, quoted
from bot.store.people.deckers import Decker, Identity
from bot.store.people.discipline import Ban
from bot.store.people.words import owned_handle
from bot.store.store import Store


def recognise(store: Store, network: Network, person: Person) -> Identity | None:
    """Return someone's identity, if they have one.

    That is their account's, unless they logged in during a duel that they began as a guest.
    """
    identity = store.deckers.identify(network.id, person.key)
    if not (person.account and person.mask):
        return identity
    guest = store.deckers.identify(network.id, person.mask)
    if guest is None or identity is None:
        return identity or guest
    is_fighting = store.live_duels.is_fighting
    return (
        guest if is_fighting(guest.decker_id) and not is_fighting(identity.decker_id) else identity
    )


def enrol(work: UnitOfWork, room: Room, person: Person, command_words: Collection[str]) -> Identity:
    """Their identity, with a new decker if they have none."""
    store = work.store
    _take_back(work, room, person, command_words)
    follow(store, room.network, person, person)  # they may have logged in out of sight
    if identity := recognise(store, room.network, person):
        return identity
    if room.network.visits.is_waiting(person.mask):
        raise RefusedError("guest.checking", name=listed(person.name))
    decker = store.deckers.create(first_handle(work, room, person, command_words), work.now)
    identity = store.deckers.add_identity(decker.id, room.network.id, person)
    store.deckers.remember_room(identity.id, room.id)
    _inherit(work, identity, person)
    if identity.origin and is_muted(work, room.arena.id, identity):  # under another nick
        store.deckers.rename(decker.id, first_handle(work, room, Person("decker"), command_words))
        return store.deckers.identity(identity.id)
    return identity


def enrol_named(
    work: UnitOfWork, room: Room, person: Person, command_words: Collection[str]
) -> Identity:
    """As `enrol`, for someone whom another's command names. That never undoes a `!forget`."""
    if not work.store.forgotten.former(room.network.id, person.key):
        return enrol(work, room, person, command_words)
    if identity := recognise(work.store, room.network, person):
        return identity
    raise RefusedError("who.not_playing", name=listed(person.name))


def _take_back(work: UnitOfWork, room: Room, person: Person, words: Collection[str]) -> None:
    """Give someone who was forgotten within the day their old decker, and so no fresh RP."""
    store, network_id = work.store, room.network.id
    former = store.forgotten.former(network_id, person.key)
    if former and work.now < former.until:
        decker = store.deckers.get(former.decker_id)
        store.forgotten.drop_digest(network_id, person.key)
        if store.forgotten.take_back(decker.id):
            # A locked handle was an operator's doing, so the nick is not to come back with them.
            named = Person("decker") if store.deckers.is_locked(decker.id) else person
            store.deckers.rename(decker.id, first_handle(work, room, named, words))
        store.deckers.add_identity(decker.id, network_id, person)


def _inherit(work: UnitOfWork, new: Identity, person: Person) -> None:
    """Pass the blocks, bans and mutes of someone who was forgotten on to their new decker."""
    store = work.store
    if former := store.forgotten.former(new.network_id, person.key):
        store.blocks.inherit(new.decker_id, former.decker_id)
        for sanctions in (store.bans, store.mutes):
            sanctions.copy(former.decker_id, new.decker_id)
        store.forgotten.drop_digest(new.network_id, person.key)
        store.forgotten.expire(work.now)
    elif new.origin and (neighbour_id := store.forgotten.formerly_at(new.network_id, person)):
        store.blocks.inherit(new.decker_id, neighbour_id, unless_at=new.origin)


def follow(store: Store, network: Network, before: Person, after: Person) -> None:
    """Keep a guest's decker through a change of nick, or a login to an account that has none."""
    guest = store.deckers.identify(network.id, before.mask) if before.mask else None
    if guest is None:
        return
    if after.account and not (
        store.deckers.identify(network.id, after.account)
        or store.forgotten.former(network.id, after.account)
    ):
        store.deckers.rekey(guest, after)
    elif after.mask != before.mask:
        store.deckers.rekey(guest, Person(after.name, mask=after.mask))


def admit(work: UnitOfWork, arena: Arena, identity: Identity) -> None:
    """Refuse someone who may not play in this arena."""
    network = work.world.networks.get(identity.network_id)
    policy = work.world.settings(arena).guests or (network and network.config.guests)
    if identity.origin and policy == "refused":
        raise RefusedError("decker.guests_refused", name=identity.handle)
    if ban := work.store.bans.against(arena.id, identity, work.now):
        # Others may hear this, and the reason may well quote what the ban hides.
        raise RefusedError.of(ban_notice(work, identity.handle, ban._replace(reason="")))


def ban_notice(work: UnitOfWork, name: str, ban: Ban) -> Line:
    left = ban.until and show_duration(ban.until - work.now)
    return Line(
        "decker.banned",
        name=name,
        length=Line("decker.ban_length", time=left) if left else "",
        reason=Line("ref.because", reason=quoted(ban.reason)) if ban.reason else "",
    )


def spoken_name(store: Store, identity: Identity | None, person: Person) -> str:
    """What to call someone in a room: their nick, unless an operator has renamed them."""
    if identity is None:
        return person.name
    is_renamed = store.deckers.is_nameless(identity.decker_id)
    return identity.handle if is_renamed else owned_handle(identity.decker_id, person.name)


def check_not_fighting(work: UnitOfWork, decker: Decker, *, own: bool) -> None:
    """With `own`, the refusal is worded for that decker themselves."""
    if work.store.live_duels.is_fighting(decker.id):
        raise RefusedError("decker.own_duel" if own else "decker.in_duel", name=decker.handle)
