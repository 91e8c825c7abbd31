"""Operators' commands over what players have written: handles, flourishes and the rest."""

import unicodedata

from adapters.events import Person
from bot.chat import lookup
from bot.chat.arguments import REASON, WHO, after, any_word
from bot.chat.grammar import Arg, Usage
from bot.chat.request import Request
from bot.chat.rights import announce, announcement, check_impartial, record
from bot.deckers import erasure
from bot.deckers.handles import check_handle, check_unused
from bot.features.duels.play.duel_lookup import DUEL, duel_number, stored_duel
from bot.features.operators.ref import ONE_DECKER, ref
from bot.features.tables import erasure as table_erasure
from bot.names import fold
from bot.narration.line import Line, RefusedError, quoted
from bot.store.people.deckers import Decker

_HANDLE = after("to|as|into|->", Arg[str]("NAME", any_word), or_alone=True)


def rename(request: Request) -> None:
    who, typed, reason = request.arg(WHO), request.arg(_HANDLE), request.text
    work, deckers = request.work, request.store.deckers
    handle = unicodedata.normalize("NFC", typed)
    decker, person = _of_this_arena(request, who)
    check_handle(work, request.room, person or Person(""), handle, request.registry.words)
    check_unused(request.store, handle, decker.id)
    old_names = {
        each for each in request.store.names.of(decker.id) if fold(each) not in fold(handle)
    }
    deckers.impose_handle(decker.id, handle)
    erasure.erase_names(work, decker.id, old_names)
    # Only the audit trail gets the old handle, and the reason, which may well quote it.
    old, new = str(decker.handle), deckers.get(decker.id).handle
    record(work, request.room, request.person, Line("ref.renamed_from", old=old, new=new), reason)
    quotes_it = fold(decker.handle) in fold(reason)
    because = Line("ref.because", reason=quoted(reason)) if reason and not quotes_it else ""
    work.announce([request.room], announcement(request, Line("ref.renamed", new=new), because))


def unlock(request: Request) -> None:
    who, reason = request.arg(WHO), request.text
    decker, _ = _of_this_arena(request, who)
    if not request.store.deckers.unlock_handle(decker.id):
        raise RefusedError("ref.not_locked", name=decker.handle)
    announce(request, Line("ref.unlocked", name=decker.handle), reason)


def redact(request: Request) -> None:
    who, reason = request.arg(DUEL), request.text
    if (number := duel_number(who)) is None:
        decker, _ = _of_this_arena(request, who)
        erasure.erase_words(request.work, decker.id, request.arena.id)
        table_erasure.redact(request.work, decker.id, [room.id for room in request.arena.rooms])
        announce(request, Line("ref.redacted", name=decker.handle), reason)
        return
    duel = stored_duel(request, number)
    # The words may be the evidence against them.
    check_impartial(request, *(seated.decker_id for seated in duel.seats.values()))
    erasure.erase_words_of_duel(request.work, duel)
    announce(request, Line("ref.redacted_duel", number=str(number)), reason)


def _of_this_arena(request: Request, who: str) -> tuple[Decker, Person | None]:
    """Deckers are shared by all arenas, and an operator's rights reach only their own."""
    someone, store = lookup.find(request, who), request.store
    decker = lookup.as_decker(request, someone)
    check_impartial(request, decker.id)
    rooms = {room.id for room in request.arena.rooms}
    was_here = any(each.room_id in rooms for each in store.deckers.identities(decker.id))
    if not (
        someone.person or was_here or store.careers.has_duelled_in([request.arena.id], decker.id)
    ):
        raise RefusedError("ref.not_of_this_arena", name=decker.handle)
    return decker, someone.person


COMMANDS = [
    ref("rename", rename, Usage(WHO, _HANDLE, text=REASON)),
    ref("unlock", unlock, ONE_DECKER),
    ref("redact", redact, Usage(DUEL, text=REASON)),
]
