"""The commands for the journal, the party and the turn order."""

from dataclasses import replace

from bot.chat.registry import Command
from bot.chat.request import Request
from bot.features.tables import journal_entries
from bot.features.tables.narrate import journal_text, status
from bot.features.tables.own_words import own_words
from bot.features.tables.parse import cast_lookup
from bot.features.tables.parse.command_words import as_typed, number, tokens, without
from bot.features.tables.table_request import TableRequest, open_table
from bot.narration.line import Line, RefusedError
from bot.store.journal import Entry, Topic
from rules.table import actions

LONGEST_NOTE = 400


def party(request: Request) -> None:
    request.reply(status.party(open_table(request)))


def order(request: Request) -> None:
    words = without(tokens(request.words), "then", ">", "->", "set")
    if not without(words, "show"):
        request.reply(status.order(open_table(request)))
        return
    at_table = TableRequest.of_gm(request)
    if not without(words, "off", "clear", "end", "none", "stop"):
        at_table.play(actions.SetOrder(at_table.me, ()))
        return
    members, flavour = cast_lookup.several_then_words(request, at_table.cast, words)
    if not members:
        raise RefusedError("table.status.new")
    at_table.play(actions.SetOrder(at_table.me, members), flavour)


def next_turn(request: Request) -> None:
    at_table, words = TableRequest.of_player(request), tokens(request.words)
    if len(words) == 1 and cast_lookup.is_known(request, at_table.cast, words):
        request.misused()  # it would not make it their turn
    at_table.play(actions.NextTurn(at_table.me), as_typed(words) if without(words, "turn") else "")


def note(request: Request) -> None:
    at_table = TableRequest.of_player(request)
    _write(at_table, Entry(Topic.NOTE))


def flourish(request: Request) -> None:
    at_table = TableRequest.of_player(request)
    _write(at_table, journal_entries.about(at_table.table, at_table.me, Topic.FLOURISH))


def recap(request: Request) -> None:
    """Sum up a game night of the open campaign, or else of the one that was last played."""
    store = request.store
    listing = store.tables.listing(request.room.id)
    campaign = store.tables.get(listing[0].id) if listing else None
    if campaign is None:
        campaign = open_table(request).campaign
    last = store.journal.last(campaign.id)
    if last is None:
        raise RefusedError("table.recap.nothing")
    words = without(request.args, "night", "last", "please")
    night = number(words[0]) if len(words) == 1 else None if words else last.night
    if night is None or not 1 <= night <= last.night:
        raise RefusedError("table.recap.which", nights=last.night)
    for message in journal_text.recap(store, campaign, night, last.night):
        request.reply(message)


def _write(at_table: TableRequest, entry: Entry) -> None:
    request = at_table.request
    if not request.words:
        request.misused()
    if len(request.words) > LONGEST_NOTE:
        raise RefusedError("table.journal.too_long", most=LONGEST_NOTE)
    if not (words := own_words(request, request.words, LONGEST_NOTE)):
        raise RefusedError("table.bad.no_words")
    if request.private:
        at_table.confirm(Line("table.doubt.journal_is_open"))
    entry = replace(entry, author_id=at_table.me, words=words)
    request.store.journal.write(at_table.cast.campaign.id, [entry], request.work.now)
    request.reply(Line("table.journal.kept"))


COMMANDS = [
    Command("party", party),
    Command("order", order, aliases=("table order",)),
    Command("next", next_turn, everyday=("next",)),
    Command("note", note),
    Command("flourish", flourish, aliases=("describe",)),
    Command("table recap", recap, aliases=("table journal",)),
]
