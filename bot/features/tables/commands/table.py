"""`!table`: showing, closing and handing over a table; its options; undo and cancel."""

from dataclasses import replace

from bot.chat import lookup, rights
from bot.chat.registry import Command
from bot.chat.request import Request
from bot.deckers import enrolment
from bot.features.tables import changes
from bot.features.tables.narrate import status
from bot.features.tables.narrate.cast import sentences
from bot.features.tables.narrate.refusal_text import objection
from bot.features.tables.parse import cast_lookup
from bot.features.tables.parse.command_words import tokens, without
from bot.features.tables.parse.proper_names import read_option
from bot.features.tables.table_request import TableRequest, open_table
from bot.narration.line import Line, RefusedError, quoted
from bot.store.tables import UNDO_DEPTH
from rules import table as rules
from rules.table import Option, actions


def show(request: Request) -> None:
    if without(request.args, "status", "show"):
        request.misused()
    cast = open_table(request)
    request.reply(status.table(cast, for_gm=request.private and request.is_me(cast.table.gm)))


def close(request: Request) -> None:
    at_table = _host(request)
    done = at_table.attempt(actions.Close(at_table.me, request.is_operator))
    reason = "" if at_table.is_gm else rights.take_args(request, 0)[1]
    at_table.announce(done, preface=at_table.ruling("closed", reason))


def hand_over(request: Request) -> None:
    at_table = _host(request)
    (word,), reason = rights.take_who(request)
    if word.lower() == "me":
        heir = request.enrol().decker
    else:
        heir = lookup.as_decker(request, lookup.find(request, word))
    identity = at_table.cast.in_room(heir.id)
    if identity is None:
        raise RefusedError("table.heir_absent", name=heir.handle, room=request.room.name)
    enrolment.admit(request.work, request.arena, identity)
    done = at_table.attempt(actions.HandOver(at_table.me, heir.id, request.is_operator))
    at_table.announce(done, preface=at_table.ruling("handed_over", reason, name=heir.handle))


def set_option(request: Request) -> None:
    words = without(tokens(request.words.replace("=", " ").replace(":", " ")), "to")
    if not words:
        request.reply(status.options(open_table(request).table.options))
        return
    at_table = TableRequest.of_gm(request)
    if len(words) < 2:
        request.misused()
    # An option's name may be typed as two words, and dice as several.
    cut = 1 if words[0].lower() in ("dice", "die") else len(words) - 1
    option, value = read_option(" ".join(words[:cut]), " ".join(words[cut:]))
    if option is Option.DICE and request.words.endswith("!"):
        value = f"{value}!"  # exploding dice, which must not pass for plain ones
    at_table.play(actions.SetOption(at_table.me, option, value))


def undo(request: Request) -> None:
    at_table = TableRequest.of_player(request)
    if refusal := rules.refuse_undo(at_table.table, at_table.me):
        raise objection(refusal, at_table.cast)
    if request.args:
        request.misused()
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
    at_table, words = TableRequest.of_player(request), tokens(request.words)
    at_table.play(
        actions.Cancel(
            at_table.me, cast_lookup.only(request, at_table.cast, words) if words else None
        )
    )


def _host(request: Request) -> TableRequest:
    """Accept the GM, or an operator, who need not be a player."""
    if request.is_operator:
        return TableRequest(request, open_table(request), request.enrol().decker_id)
    return TableRequest.of_gm(request)


COMMANDS = [
    Command("table", show),
    Command("table close", close),
    Command("table gm", hand_over),
    Command("table set", set_option, aliases=("table options",)),
    Command("table undo", undo, aliases=("undo",)),
    Command("table cancel", cancel, aliases=("cancel",)),
]
