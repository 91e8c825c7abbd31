"""`!table`: showing, closing and handing over a table; its options; undo and cancel."""

from dataclasses import replace
from functools import partial

from bot.chat import lookup
from bot.chat.arguments import REASON, WHO, after, listed_word, spare
from bot.chat.grammar import Arg, Fit, Found, Usage, optional
from bot.chat.request import Request
from bot.deckers import enrolment
from bot.features.tables import changes
from bot.features.tables.narrate import status
from bot.features.tables.narrate.cast import sentences
from bot.features.tables.narrate.refusal_text import objection
from bot.features.tables.parse.characters import CHARACTER, named
from bot.features.tables.parse.names import OPTIONS, read_option
from bot.features.tables.table_request import (
    TableRequest,
    for_anyone,
    for_players,
    open_table,
)
from bot.narration.line import Line, RefusedError, quoted
from bot.store.tables import UNDO_DEPTH
from rules import table as rules
from rules.table import Option, actions


def _read_value(request: Request, text: str) -> Found | None:
    value = text.lstrip("= ").removeprefix("to ").rstrip(".")
    return Found(value, len(text), Fit.ANY) if request.get(_OPTION) else None


_OPTION = Arg[str]("OPTION", lambda request, text: listed_word(text, OPTIONS), tuple(Option))
_VALUE = Arg[str]("VALUE", _read_value)
_HEIR = after("to", WHO, or_alone=True)


def show(request: Request) -> None:
    cast = open_table(request)
    request.reply(status.table(cast, for_gm=request.private and request.is_me(cast.table.gm)))


def close(request: Request) -> None:
    at_table = _host(request)
    ruling = partial(at_table.ruling, "closed", request.text)
    at_table.play(actions.Close(at_table.me, request.is_operator), holds_words=True, ruling=ruling)


def hand_over(request: Request) -> None:
    at_table = _host(request)
    heir = lookup.as_decker(request, lookup.find(request, request.arg(_HEIR)))
    identity = at_table.cast.in_room(heir.id)
    if identity is None:
        raise RefusedError("table.heir_absent", name=heir.handle, room=request.room.name)
    enrolment.admit(request.work, request.arena, identity)
    action = actions.HandOver(at_table.me, heir.id, request.is_operator)
    ruling = partial(at_table.ruling, "handed_over", request.text, name=heir.handle)
    at_table.play(action, holds_words=True, ruling=ruling)


def set_option(request: Request) -> None:
    name, value = request.get(_OPTION), request.get(_VALUE)
    if name is None:
        request.reply(status.options(open_table(request).table.options))
        return
    at_table = TableRequest.of_gm(request)
    if not value:
        request.misused()
    at_table.play(actions.SetOption(at_table.me, *read_option(name, value)))


def undo(request: Request) -> None:
    at_table = TableRequest.of_player(request)
    if refusal := rules.refuse_undo(at_table.table, at_table.me):
        raise objection(refusal, at_table.cast)
    earlier = request.store.tables.take_back(at_table.cast.campaign.id)
    if earlier is None:
        raise RefusedError("table.undo.nothing", depth=UNDO_DEPTH)
    table, deed = earlier
    request.store.journal.strike(deed.journal)
    cast = replace(at_table.cast, table=table)
    if deed.decker_id is None:
        undone = Line("table.undo.clock")
    else:
        undone = Line("table.undo.deed", name=cast.handle(deed.decker_id), words=quoted(deed.words))
    waiting = (
        status.reminder(cast, wait) for wait in table.waits if wait not in at_table.table.waits
    )
    if deed.unheard and request.private:
        changes.record(cast, at_table.table, "")
        request.reply(undone)
    else:
        changes.record(cast, at_table.table, sentences(undone, *waiting))


def cancel(request: Request) -> None:
    at_table = TableRequest.of_player(request)
    at_table.play(actions.Cancel(at_table.me, named(request, CHARACTER)))


def _host(request: Request) -> TableRequest:
    """Accept the GM, or an operator, who need not be a player."""
    if request.is_operator:
        return TableRequest(request, open_table(request), request.enrol().decker_id)
    return TableRequest.of_gm(request)


COMMANDS = [
    for_anyone("table", show, Usage(spare("status", "show"))),
    for_anyone("table close", close, Usage(text=REASON)),
    for_anyone("table gm", hand_over, Usage(_HEIR, text=REASON)),
    for_anyone(
        "table set", set_option, Usage(optional(_OPTION), optional(_VALUE)), "table options"
    ),
    for_players("table undo", undo, Usage(), "undo"),
    for_players("table cancel", cancel, Usage(optional(CHARACTER)), "cancel"),
]
