"""What makes a good handle."""

import re
import unicodedata
from collections.abc import Collection

from adapters.events import Person
from bot.config.prefix import MARKS
from bot.engine.places import Room
from bot.engine.relayed import is_relayed
from bot.engine.unit_of_work import UnitOfWork
from bot.names import fold
from bot.narration.line import RefusedError
from bot.store.store import Store
from bot.unicode import visible, without_joiners

LONGEST = 24
HOUSE = "House"
_LONGEST_SHOWN = 60
_RESERVED = {"anyone", "me", "house", "friendly", "netduel", "rated"}
# Narration starts with a handle, so one must not start like a command to another bot.
_BAD_START, _BAD_END, _BAD_ANYWHERE = f"{MARKS}#", ".!?", " @:,/"


def check_handle(
    work: UnitOfWork, room: Room, person: Person, handle: str, command_words: Collection[str]
) -> None:
    """Refuse one that could be taken for a number, a command, the bot or someone else."""
    folded = fold(handle)
    if len(handle) > LONGEST:
        raise RefusedError("handle.too_long", most=LONGEST)
    if not _is_legible(without_joiners(handle)) or not _is_legible(folded):
        raise RefusedError("handle.illegible")
    if re.fullmatch(r"[\d_.]+", folded):
        raise RefusedError("handle.number")
    own_names = {fold(network.adapter.own_name) for network in work.world.networks.values()}
    if folded in command_words or folded in _RESERVED or folded in own_names:
        raise RefusedError("handle.reserved")
    is_own = folded == fold(person.name) and not is_relayed(person.key)
    if not is_own and _is_a_members_name(work, room, person, folded):
        raise RefusedError("handle.is_a_nick")


def check_unused(store: Store, handle: str, decker_id: int) -> None:
    if (owner := store.deckers.by_handle(handle)) and owner.id != decker_id:
        raise RefusedError("handle.taken")


def shown_name(room: Room, person: Person) -> str:
    """Their display name, if it is legible and no other member's; else their nick or localpart."""
    adapter = room.network.adapter
    shown = adapter.display_name(room.name, person.key)
    stem = _stem(shown)
    is_own = all(each.key == person.key for each in adapter.find(room.name, shown))
    is_legible = _is_legible(without_joiners(stem)) and any(map(str.isalpha, stem))
    return shown[:_LONGEST_SHOWN] if is_own and is_legible else person.name


def first_handle(
    work: UnitOfWork, room: Room, person: Person, command_words: Collection[str]
) -> str:
    """Their display name, or else their nick or localpart, made legal and unique."""
    stem, number = _stem(shown_name(room, person)), 1
    while True:
        suffix = str(number) if number > 1 else ""
        handle = stem[: LONGEST - len(suffix)] + suffix
        try:
            if not work.store.deckers.by_handle(handle):
                check_handle(work, room, person, handle, command_words)
                return handle
        except RefusedError as refusal:
            if refusal.line.key in ("handle.illegible", "handle.number"):  # no suffix mends these
                stem, number = "decker", 0
        number += 1


def _stem(name: str) -> str:
    name = unicodedata.normalize("NFC", visible(name))
    is_spelt_well = without_joiners(name).isprintable()
    kept = "".join(c for c in name if (is_spelt_well or c.isprintable()) and c not in _BAD_ANYWHERE)
    return kept.lstrip(_BAD_START)[:LONGEST].rstrip(_BAD_END)


def _is_legible(handle: str) -> bool:
    return (
        handle.isprintable()
        and any(c.isalnum() for c in handle)
        and not any(c in _BAD_ANYWHERE for c in handle)
        and handle[0] not in _BAD_START
        and handle[-1] not in _BAD_END
    )


def _is_a_members_name(work: UnitOfWork, room: Room, person: Person, folded: str) -> bool:
    own = work.store.deckers.identify(room.network.id, person.key)
    for other in room.arena.rooms:
        for member in other.network.adapter.members(other.name):
            if fold(member.name) != folded:
                continue
            theirs = work.store.deckers.identify(other.network.id, member.key)
            if not (own and theirs and own.decker_id == theirs.decker_id):
                return True
    return False
