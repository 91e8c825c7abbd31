"""An operator's rights, and the record of how they were used."""

from collections.abc import Iterable
from contextlib import suppress

import structlog

from adapters.events import Person
from bot.chat import lookup
from bot.chat.request import Request
from bot.deckers.enrolment import recognise
from bot.durations import parse_duration
from bot.engine.places import Room
from bot.engine.unit_of_work import UnitOfWork
from bot.narration.line import Field, Line, RefusedError, quoted
from bot.narration.voice_files import built_in
from bot.store.discipline import AuditEntry
from bot.store.words import with_mentions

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


def take_args(request: Request, count: int) -> tuple[list[str], str]:
    """So many words, and the reason that may follow them."""
    words = request.args
    if len(words) < count:
        request.misused()
    return words[:count], " ".join(words[count:])[:_LONGEST_REASON]


def take_who(request: Request, names: int = 1, more: int = 0) -> tuple[list[str], str]:
    """As `take_args`: so many WHOs, each of one word or several, and then `more` words."""
    taken: list[str] = []
    words = request.args
    for _ in range(names):
        if _is_a_small_word(request, words, after_a_name=bool(taken)):
            words = words[1:]
        name, words = lookup.take(request, words)
        taken.append(name)
    if len(words) < more:
        request.misused()
    return [*taken, *words[:more]], " ".join(words[more:])[:_LONGEST_REASON]


def _is_a_small_word(request: Request, words: list[str], *, after_a_name: bool) -> bool:
    """As in `duel 3` and `Razor and Moth`, unless someone is called that."""
    if len(words) < 2:
        return False
    first, is_number = words[0].lower(), words[1].removeprefix("#").isdigit()
    is_small = first in ("and", "with", "vs") if after_a_name else first == "duel" and is_number
    return is_small and not lookup.candidates(request, first)


def take_duration(words: str) -> tuple[float | None, str]:
    """The length of time that starts these words, however many it takes, and what is left."""
    parts = words.split()
    parts = parts[1:] if parts[1:] and parts[0].lower() in ("for", "by", "to") else parts
    for count in range(min(len(parts), 6), 0, -1):
        with suppress(ValueError):
            return parse_duration(" ".join(parts[:count]).rstrip(",:")), " ".join(parts[count:])
    return None, words


def enter(request: Request, deed: Line, reason: str) -> Field:
    """Put a deed in the audit trail, and return its announcement."""
    entry = record(request.work, request.room, request.person, deed, reason)
    because = Line("ref.because", reason=list(map(quoted, filter(None, entry.reason))))
    return Line(
        "ref.announcement", name=request.person.name, deed=deed, reason=because if reason else ""
    )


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
