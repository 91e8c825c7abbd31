"""`!npc`: the GM's own characters."""

import re

from bot.chat.arguments import in_quotes, pattern, spare
from bot.chat.grammar import Arg, Fit, Found, FreeText, Usage, optional
from bot.chat.request import Request
from bot.features.tables.commands.sheets import show_sheet
from bot.features.tables.narrate import status
from bot.features.tables.narrate.cast import titled
from bot.features.tables.parse import sheets
from bot.features.tables.parse.characters import cast_of, own_name_at, part_name_at
from bot.features.tables.table_request import TableRequest, for_gm
from bot.narration.line import Line, RefusedError, quoted
from rules.table import Kind, actions

_NAME_THEN_COLON = re.compile(r'([^:="“\d]+):\s+(?![\d+-])')


def _read_existing(request: Request, text: str) -> Found:
    npcs = cast_of(request).table.npcs
    if found := own_name_at(npcs, text) or part_name_at(npcs, text):
        return Found(found.value.who, found.end, Fit.NAME)
    raise RefusedError("table.npc.unknown", word=quoted(text.partition(" ")[0], 40))


def _read_name(request: Request, text: str) -> Found | None:
    """Read a character's name, old or new: one word, unless more plainly belong to it."""
    table = cast_of(request).table
    if marked := _NAME_THEN_COLON.match(text):
        return Found(marked[1].strip(), marked.end())
    if found := own_name_at(table.npcs, text):
        return Found(found.value.who, found.end)
    if found := in_quotes(text):
        return found
    ends = [word.end() for word in re.finditer(r"\S+", text)]
    if not any(map(str.isdigit, text[ends[0] :])):
        return Found(text, len(text))
    is_spellpunk = table.kind is Kind.SPELLPUNK
    end = next(
        (e for e in ends[:3] if is_spellpunk and sheets.starts_with_an_entry(text[e:])), ends[0]
    )
    return Found(text[:end].rstrip(","), end)


_NAME, _EXISTING = Arg[str]("NAME", _read_name), Arg[str]("NAME", _read_existing)
_COPIES = pattern("N", r"x? ?\d+(?:x| times| copies)?", lambda text: int(re.sub(r"\D", "", text)))


def npc(request: Request) -> None:
    at_table = TableRequest.of_gm(request)
    name = request.arg(_NAME)
    typed = request.get(sheets.ENTRIES)
    known = at_table.table.character(name)
    if known and not typed:
        show_sheet(request, at_table.cast, known.who)
        return
    name = str(known.who) if known else sheets.character_name(at_table, name)
    if not typed:
        at_table.doubts.append(Line("table.doubt.new_npc", name=quoted(name)))
    elif re.match(rf"{re.escape(name)}\s", request.words, re.IGNORECASE):
        _ask_where_the_name_ends(at_table, name, typed)
    entries = sheets.entries(at_table, name)
    at_table.play(actions.SetSheet(at_table.me, entries, name, hidden=request.private))


def _ask_where_the_name_ends(at_table: TableRequest, name: str, typed: str) -> None:
    """Ask about `Big Sal driving 30`, which at a plain table could be Big's `Sal driving`."""
    skill = next(iter(sheets.pieces(typed)), None)
    if at_table.table.kind is Kind.SPELLPUNK or not isinstance(skill, str) or " " not in skill:
        return
    is_known = any(c.skill(skill) for c in at_table.table.characters)
    if not is_known and not (name[0].isupper() and skill[0].islower()):  # Sal lock picking 3
        at_table.doubts.append(
            Line("table.doubt.long_name", name=quoted(name), skill=titled(skill))
        )


def list_(request: Request) -> None:
    cast = TableRequest.of_gm(request).cast
    if name := request.get(_EXISTING):
        show_sheet(request, cast, name)
    else:
        request.reply(status.npcs(cast), privately=True)


def copy(request: Request) -> None:
    at_table = TableRequest.of_gm(request)
    name = request.arg(_EXISTING)
    copies = request.get(_COPIES)
    count = 1 if copies is None else copies
    at_table.play(actions.CopyCharacter(at_table.me, name, count, request.private))


def rename(request: Request) -> None:
    at_table = TableRequest.of_gm(request)
    name = sheets.character_name(at_table, request.text)
    at_table.play(
        actions.NameCharacter(at_table.me, name, request.arg(_EXISTING)), holds_words=True
    )


# A new name may well hold a number or an old name, as in Goon 2, and is not asked about.
_RENAME = Usage(
    _EXISTING, spare("to", "as"), text=FreeText("NEW", is_needed=True, starts_at=re.compile(""))
)

COMMANDS = [
    for_gm(
        "npc",
        npc,
        Usage(_NAME, optional(sheets.ENTRIES)),
        "npc set",
        "npc new",
        "npc create",
        "npc add",
    ),
    for_gm(
        "npc list", list_, Usage(optional(_EXISTING), spare("all")), "npcs", "npc show", "npc ls"
    ),
    for_gm("npc copy", copy, Usage(_EXISTING, optional(_COPIES)), "npc clone", "npc duplicate"),
    for_gm("npc rename", rename, _RENAME),
]
