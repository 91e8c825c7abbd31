"""`!sheet`: showing, editing, naming and dropping a character sheet."""

import re

from bot.chat.grammar import Arg, Fit, Found, FreeText, Usage, optional
from bot.chat.request import Request
from bot.features.tables.narrate import status
from bot.features.tables.narrate.cast import Cast
from bot.features.tables.parse import sheets
from bot.features.tables.parse.characters import (
    CHARACTER,
    Named,
    cast_of,
    named,
    read_character,
    read_uncounted,
)
from bot.features.tables.parse.sheets import ENTRIES, are_entries, starts_with_an_entry
from bot.features.tables.table_request import TableRequest, for_anyone, for_players, open_table
from bot.narration.line import RefusedError
from rules.table import Kind, Who, actions


def _read_owner(request: Request, text: str) -> Found | None:
    """`Moth climb 3` starts with WHO, and `lock picking 3` does not."""
    found, cast = read_uncounted(request, text), cast_of(request)
    if found is None or not are_entries(rest := text[found.end :]):
        return None
    if cast.table.kind is Kind.SPELLPUNK and starts_with_an_entry(text):
        return None
    if cast.table.kind is Kind.SPELLPUNK and starts_with_an_entry(rest):
        return found if rest.split()[0][0].isalpha() else None
    # In the terminal the GM can make a sheet for someone who has yet to speak.
    is_absent = cast.for_gm and request.network.adapter.is_local and text[0].isupper()
    return found if found.fit > Fit.ANY or text[0] in '@"“' or is_absent else None


def _read_numbers(request: Request, text: str) -> Found | None:
    has_numbers = re.search(r"[\s=+-]\d", text) and not re.match(r"(?i)(set|add)\b", text)
    return Found(text, len(text), Fit.START) if has_numbers else None


def _read_bearer(request: Request, text: str) -> Found | None:
    """Only the GM names another's character."""
    return read_character(request, text) if cast_of(request).for_gm else None


_NUMBERS = Arg[str]("", _read_numbers)
_OWNER = Arg[Named]("WHO", _read_owner)
_BEARER = Arg[Named]("WHO", _read_bearer, is_marked=True)


def show(request: Request) -> None:
    if request.get(_NUMBERS):  # they left out the word `set`
        request.run_as("sheet set", request.words)
        return
    who = named(request, CHARACTER) or request.enrol().decker_id
    show_sheet(request, open_table(request), who)


def edit(request: Request) -> None:
    at_table, who = TableRequest.of_player(request), named(request, _OWNER)
    if not request.get(ENTRIES) and at_table.table.character(who or at_table.me):
        request.misused()
    entries = sheets.entries(at_table, who, changes=request.command.name == "sheet add")
    at_table.play(actions.SetSheet(at_table.me, entries, who))


def name(request: Request) -> None:
    at_table = TableRequest.of_player(request)
    who = named(request, _BEARER) or at_table.me
    if who == at_table.table.gm:
        request.misused()
    is_none = request.text.lower() in ("none", "off") and isinstance(who, int)
    chosen = None if is_none else sheets.character_name(at_table, request.text, who)
    at_table.play(actions.NameCharacter(at_table.me, chosen, who), holds_words=True)


def drop(request: Request) -> None:
    at_table, who = TableRequest.of_player(request), named(request, CHARACTER)
    if who is None and request.first == "npc":
        request.misused()
    at_table.play(actions.DropSheet(at_table.me, who))


def show_sheet(request: Request, cast: Cast, who: Who) -> None:
    character = cast.table.character(who)
    if character is None:
        raise RefusedError("table.unable.no_sheet", name=cast.listed(who))
    if isinstance(who, str) and not request.is_me(cast.table.gm):
        raise RefusedError("table.sheet.behind_screen", name=cast.listed(who))
    request.reply(status.sheet(cast, character), privately=character.hidden)


_WHOSE, _EDIT = Usage(optional(CHARACTER)), Usage(optional(_OWNER), optional(ENTRIES))
_NAME = Usage(optional(_BEARER), text=FreeText("NAME", is_needed=True))
_DROPS = ("sheet delete", "npc drop", "npc delete", "npc remove", "npc del", "npc rm")

COMMANDS = [
    for_anyone("sheet", show, Usage(optional(CHARACTER), optional(_NUMBERS)), "sheet show"),
    for_players("sheet set", edit, _EDIT),
    for_players("sheet add", edit, _EDIT, "sheet change", "sheet adjust"),
    for_players("sheet name", name, _NAME, "sheet rename"),
    for_players("sheet drop", drop, _WHOSE, *_DROPS),
]
