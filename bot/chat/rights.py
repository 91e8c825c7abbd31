"""An operator's rights, and the record of how they were used."""

from collections.abc import Iterable

import structlog

from adapters.events import Person
from bot.chat.request import Request
from bot.deckers.enrolment import recognise
from bot.deckers.handles import shown_name
from bot.engine.places import Room
from bot.engine.unit_of_work import UnitOfWork
from bot.narration.line import Field, Line, RefusedError, quoted
from bot.narration.voice_files import built_in
from bot.store.people.discipline import AuditEntry
from bot.store.people.words import with_mentions

log = structlog.get_logger()

_LONGEST_REASON = 200


def operators_only(request: Request) -> None:
    if not request.is_operator:
        raise RefusedError("ref.operators_only", room=request.room.name)


def admins_only(request: Request) -> None:
    if not request.is_admin:
        raise RefusedError("ref.admins_only")


def check_impartial(request: Request, *decker_ids: int | None) -> None:
    """Logging out of services keeps an op's rank, so every name of this connection counts."""
    if request.is_admin:
        return
    keys = {request.person.key, request.person.mask, *request.memory.logins.get(request.sender, ())}
    own = (request.store.deckers.identify(request.network.id, key) for key in keys if key)
    if any(identity and identity.decker_id in decker_ids for identity in own):
        raise RefusedError("ref.own_affair")


def enter(request: Request, deed: Line, reason: str) -> Field:
    """Put a deed in the audit trail, and return its announcement."""
    entry = record(request.work, request.room, request.person, deed, reason)
    because = Line("ref.because", reason=list(map(quoted, filter(None, entry.reason))))
    return announcement(request, deed, because if reason else "")


def announcement(request: Request, deed: Line, because: Field) -> Line:
    """Say what an operator did, under the name by which the room sees them."""
    name = shown_name(request.room, request.person)
    return Line("ref.announcement", name=name, deed=deed, reason=because)


def record(
    work: UnitOfWork, room: Room, operator: Person, deed: Line, reason: str = ""
) -> AuditEntry:
    """Add to the audit trail. The log gets only numbers, since nothing can be erased from it."""
    store, network = work.store, room.network
    text = built_in("plain").render(deed)
    named = sorted({span.whose.decker_id for span in text if span.whose})
    names = {each: who for who in named for each in store.names.of(who)}
    own = recognise(store, network, operator)
    entry = AuditEntry(
        work.now,
        operator.name,
        f"{network.name}/{operator.key}",
        [span.text for span in text],
        with_mentions(reason[:_LONGEST_REASON], names),
        own and own.decker_id,
    )
    number = store.audit.add(room.arena.id, entry)
    work.afterwards(
        lambda: log.info(
            "Operator", arena=room.arena.name, entry=number, deed=deed.key, deckers=named
        )
    )
    return entry


def announce(request: Request, deed: Line, reason: str, also: Iterable[Room] = ()) -> None:
    request.work.announce([request.room, *also], enter(request, deed, reason))
