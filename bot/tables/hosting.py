"""`!table`: opening, closing, setting up, and going back."""

from dataclasses import replace

from bot.commands.request import Request
from bot.commands.table import Command
from bot.deckers import enrolling, finding
from bot.narration.line import Field, Line, RefusedError, quoted
from bot.operators import office
from bot.spelling import nearest
from bot.store.tables import UNDO_DEPTH
from bot.tables import keeping, naming, showing, telling
from bot.tables.cast import Cast, sentences
from bot.tables.objections import misread, objection
from bot.tables.reading import tokens, without
from bot.tables.seat import Seat, open_table
from rules import table as rules
from rules.table import Kind, Stepped, actions

_KINDS = {
    "spellpunk": Kind.SPELLPUNK,
    "cyberfight": Kind.SPELLPUNK,
    "checks": Kind.CHECKS,
    "plain": Kind.CHECKS,
}


def show(request: Request) -> None:
    if without(request.args, "status", "show"):
        request.misused()
    cast = open_table(request)
    request.reply(showing.table(cast, for_gm=request.private and request.is_me(cast.table.gm)))


def open_(request: Request) -> None:
    moment, room = request.moment, request.room
    if table := request.store.tables.open_in(room.id):
        raise RefusedError("table.no.already_open", gm=Cast(moment, room, table).listed(table.gm))
    kind, dice = _read_kind(request)
    me = request.player().decker_id
    if kept := request.store.tables.get(room.id, kind):
        seat = Seat(request, Cast(moment, room, kept), me)
        if not (seat.is_gm or request.is_operator):
            raise RefusedError("table.not_last_gm", gm=seat.cast.listed(kept.gm), kind=kind)
        done = seat.attempt(actions.Reopen(me, dice, operator=True))
        seat.announce(done, preface=_ruling(seat, "reopened"))
        return
    first = rules.open_table(kind, me, dice)
    if not isinstance(first, Stepped):
        raise misread(first)
    cast = Cast(moment, room, first.state)
    request.store.tables.save(room.id, first.state)
    moment.announce([room], telling.tell(cast, first.events))


def close(request: Request) -> None:
    seat = _host(request)
    done = seat.attempt(actions.Close(seat.me, request.is_operator))
    reason = "" if seat.is_gm else office.take_args(request, 0)[1]
    seat.announce(done, preface=_ruling(seat, "closed", reason))


def hand_over(request: Request) -> None:
    seat = _host(request)
    (word,), reason = office.take_args(request, 1)
    if word.lower() == "me":
        heir = request.enrol().decker
    else:
        heir = finding.as_decker(request, finding.find(request, word))
    identity = seat.cast.in_room(heir.id)
    if identity is None:
        raise RefusedError("table.heir_absent", name=heir.handle, room=request.room.name)
    enrolling.admit(request.moment, request.arena, identity)
    done = seat.attempt(actions.HandOver(seat.me, heir.id, request.is_operator))
    seat.announce(done, preface=_ruling(seat, "handed_over", reason, name=heir.handle))


def set_option(request: Request) -> None:
    words = without(tokens(request.words.replace("=", " ").replace(":", " ")), "to")
    if not words:
        request.reply(showing.options(open_table(request).table.options))
        return
    seat = Seat.of_gm(request)
    if len(words) < 2:
        request.misused()
    # An option's name may be typed as two words, and dice as several.
    cut = 1 if words[0].lower() in ("dice", "die") else len(words) - 1
    seat.play(actions.SetOption(seat.me, " ".join(words[:cut]), " ".join(words[cut:])))


def undo(request: Request) -> None:
    seat = Seat.of_player(request)
    if refusal := rules.refuse_undo(seat.table, seat.me):
        raise objection(refusal, seat.cast)
    if request.args:
        request.misused()
    earlier = request.store.tables.take_back(request.room.id)
    if earlier is None:
        raise RefusedError("table.undo.nothing", depth=UNDO_DEPTH)
    table, deed = earlier
    cast = replace(seat.cast, table=table)
    if deed.decker_id is None:
        undone = Line("table.undo.clock")
    else:
        undone = Line("table.undo.deed", name=cast.name(deed.decker_id), words=quoted(deed.words))
    waiting = (showing.reminder(cast, wait) for wait in table.waits if wait not in seat.table.waits)
    keeping.record(cast, seat.table, sentences(undone, *waiting))


def cancel(request: Request) -> None:
    seat, words = Seat.of_player(request), tokens(request.words)
    seat.play(actions.Cancel(seat.me, naming.only(request, seat.cast, words) if words else None))


def _read_kind(request: Request) -> tuple[Kind, str | None]:
    first, *rest = request.args or [""]
    word = first.lower().rstrip(",:")
    started = next((name for name in _KINDS if word and name.startswith(word)), None)
    if name := started or nearest(word, _KINDS):
        kind = _KINDS[name]
        rest = without(rest, "with", "checks", "cyberfight", "cyberfight:", "revised")
        if rest and kind is Kind.SPELLPUNK:
            raise RefusedError("table.no.plain_only")
        return kind, " ".join(rest) or None
    if not any(c.isdigit() for c in word):
        request.misused()
    return Kind.CHECKS, " ".join(request.args)


def _host(request: Request) -> Seat:
    """The GM, or an operator, who need not be a player."""
    if request.is_operator:
        return Seat(request, open_table(request), request.enrol().decker_id)
    return Seat.of_gm(request)


def _ruling(seat: Seat, deed: str, reason: str = "", **fields: Field) -> Field:
    """What an operator does to another's table is announced as theirs, and audited."""
    if seat.is_gm:
        return ""
    gm, room = seat.cast.name(seat.table.gm), seat.request.room.name
    return office.enter(seat.request, Line(f"table.ref.{deed}", gm=gm, room=room, **fields), reason)


COMMANDS = [
    Command("table", show),
    Command("table open", open_, aliases=("table start", "table reopen"), loud=True),
    Command("table close", close),
    Command("table gm", hand_over),
    Command("table set", set_option, aliases=("table options",), loud=True),
    Command("table undo", undo, aliases=("undo",)),
    Command("table cancel", cancel, aliases=("cancel",)),
]
