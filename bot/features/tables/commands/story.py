"""The commands for the journal, the party and the turn order."""

from dataclasses import replace

from bot.chat.arguments import WORDS, after, one_of, pattern, spare
from bot.chat.grammar import FreeText, Usage, optional
from bot.chat.registry import Command
from bot.chat.request import Request
from bot.features.tables import journal_entries, nights
from bot.features.tables.narrate import journal_text, status
from bot.features.tables.own_words import own_words
from bot.features.tables.parse.characters import ANY_PARTY, CHARACTER, party
from bot.features.tables.table_request import (
    TableRequest,
    for_anyone,
    for_players,
    open_table,
)
from bot.narration.line import Line, RefusedError
from bot.store.journal import Entry, Topic
from rules.table import actions

LONGEST_NOTE = 400

_CHANGE = one_of("add", "remove", "off", drop="remove", clear="off", end="off")
_NIGHT = after("night", pattern("NIGHT", r"\d+", int), or_alone=True)


def show_party(request: Request) -> None:
    request.reply(status.party(open_table(request)))


def order(request: Request) -> None:
    change, members = request.get(_CHANGE), tuple(party(request, able=True))
    if not (change or members):
        request.reply(status.order(open_table(request)))
        return
    at_table = TableRequest.of_gm(request)
    if bool(members) == (change == "off"):
        request.misused()
    if change == "add":
        at_table.play(actions.ChangeOrder(at_table.me, add=members))
    elif change == "remove":
        at_table.play(actions.ChangeOrder(at_table.me, remove=members))
    else:
        at_table.play(actions.SetOrder(at_table.me, members))


def next_turn(request: Request) -> None:
    at_table = TableRequest.of_player(request)
    at_table.play(actions.NextTurn(at_table.me))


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
    night = last.night if request.get(_NIGHT) is None else request.arg(_NIGHT)
    if not 1 <= night <= last.night:
        raise RefusedError("table.recap.which", nights=last.night)
    for message in journal_text.recap(store, campaign, night, last.night):
        request.reply(message)


def _write(at_table: TableRequest, entry: Entry) -> None:
    request = at_table.request
    if len(request.text) > LONGEST_NOTE:
        raise RefusedError("table.journal.too_long", most=LONGEST_NOTE)
    if not (words := own_words(request, request.text, LONGEST_NOTE)):
        raise RefusedError("table.bad.no_words")
    if request.private:
        at_table.doubts.append(Line("table.doubt.journal_is_open"))
        at_table.ask()
    entry = replace(entry, author_id=at_table.me, words=words)
    request.store.journal.write(at_table.cast.campaign.id, [entry], request.work.now)
    nights.watch(at_table.cast)
    request.reply(Line("table.journal.kept"))


_ORDER = Usage(optional(_CHANGE), *ANY_PARTY, spare("set", "show"), text=WORDS)
_NEXT = Usage(
    spare("turn"), text=FreeText(not_like=(CHARACTER,)), effect=lambda _: Line("table.would.pass")
)
_WRITTEN = Usage(text=FreeText(is_needed=True))

COMMANDS = [
    for_anyone("party", show_party, Usage()),
    for_anyone("order", order, _ORDER, "table order"),
    replace(for_players("next", next_turn, _NEXT), everyday=("next",)),
    for_players("note", note, _WRITTEN),
    for_players("flourish", flourish, _WRITTEN, "describe"),
    Command("table recap", recap, ("table journal",), Usage(optional(_NIGHT), spare("last night"))),
]
