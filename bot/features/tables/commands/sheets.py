"""`!sheet`: showing, editing, naming and dropping a character sheet."""

from msgspec.structs import replace

from bot.chat import lookup
from bot.chat.registry import Command
from bot.chat.request import Request
from bot.features.tables.narrate import status
from bot.features.tables.narrate.cast import Cast
from bot.features.tables.parse import cast_lookup, sheet_words
from bot.features.tables.parse.command_words import number, tokens, without
from bot.features.tables.parse.sheet_words import are_entries, starts_with_an_entry
from bot.features.tables.table_request import TableRequest, open_table
from bot.narration.line import RefusedError
from rules.table import Kind, Who, actions


def show(request: Request) -> None:
    cast, words = open_table(request), tokens(request.words)
    npc = cast_lookup.take_character(cast, words)
    if (npc[1] if npc else words[1:]) and any(c.isdigit() for c in request.words):
        replace(request, command=_SET).run()  # they left out the word `set`
    else:
        show_sheet(request, cast, cast_lookup.only(request, cast, words or ["me"]))


def set_(request: Request) -> None:
    _edit(request, changes=False)


def add(request: Request) -> None:
    _edit(request, changes=True)


def name(request: Request) -> None:
    at_table, words = TableRequest.of_player(request), tokens(request.words)
    who: Who = at_table.me
    if at_table.is_gm:
        who, words = cast_lookup.take(request, at_table.cast, words)
    if not words or who == at_table.table.gm:
        request.misused()
    text = " ".join(words)
    is_none = text.lower() in ("none", "off") and isinstance(who, int)
    chosen = None if is_none else sheet_words.character_name(at_table, text, who)
    at_table.play(actions.NameCharacter(at_table.me, chosen, who))


def drop(request: Request) -> None:
    at_table, words = TableRequest.of_player(request), tokens(request.words)
    if not words and "npc" in request.said.words.lower():
        request.misused()
    who = cast_lookup.only(request, at_table.cast, words) if words else None
    at_table.play(actions.DropSheet(at_table.me, who))


def show_sheet(request: Request, cast: Cast, who: Who) -> None:
    character = cast.table.character(who)
    if character is None:
        raise RefusedError("table.unable.no_sheet", name=cast.listed(who))
    if isinstance(who, str) and not request.is_me(cast.table.gm):
        raise RefusedError("table.sheet.behind_screen", name=cast.listed(who))
    request.reply(status.sheet(cast, character), privately=character.hidden)


def _edit(request: Request, *, changes: bool) -> None:
    at_table, words = TableRequest.of_player(request), tokens(request.words)
    changes |= len(words) > 2 and words[1].lower() == "add"
    words[1:2] = without(words[1:2], "set", "add")  # as in: !sheet Moth set moxy 3
    who: Who | None = None
    if _starts_with_a_name(at_table, words):
        who, words = cast_lookup.take(request, at_table.cast, words)
    if not words and at_table.table.character(who or at_table.me):
        request.misused()
    entries = sheet_words.read(at_table, who, words, changes=changes)
    at_table.play(actions.SetSheet(at_table.me, entries, who))


def _starts_with_a_name(at_table: TableRequest, words: list[str]) -> bool:
    """`Moth climb 3` starts with WHO, and `lock picking 3` does not."""
    if not words:
        return False
    request = at_table.request
    if npc := cast_lookup.take_character(at_table.cast, words):
        return are_entries(npc[1])
    first, rest = lookup.take(request, words)
    if not are_entries(rest):
        return False
    if first.lower() == "me" or first.startswith("@"):
        return True
    spellpunk = at_table.table.kind is Kind.SPELLPUNK
    if cast_lookup.is_someone(request, first):
        return not (spellpunk and first.isalpha() and starts_with_an_entry(words))
    if not first.rstrip(":").isalpha() or (words[1:] and number(words[1]) is not None):
        return False
    if spellpunk:
        return not starts_with_an_entry(words) and starts_with_an_entry(words[1:])
    # In the terminal the GM can make a sheet for someone who has yet to speak.
    return at_table.is_gm and len(words) > 1 and bool(lookup.candidates(request, first))


_DROPS = ("sheet delete", "npc drop", "npc delete", "npc remove", "npc del", "npc rm")
_SET = Command("sheet set", set_)

COMMANDS = [
    Command("sheet", show, aliases=("sheet show",)),
    _SET,
    Command("sheet add", add, aliases=("sheet change", "sheet adjust")),
    Command("sheet name", name, aliases=("sheet rename",)),
    Command("sheet drop", drop, aliases=_DROPS),
]
