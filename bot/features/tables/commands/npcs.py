"""`!npc`: the GM's own characters."""

import re

from bot.chat.registry import Command
from bot.chat.request import Request
from bot.features.tables.commands import sheets
from bot.features.tables.narrate import status
from bot.features.tables.narrate.cast import titled
from bot.features.tables.parse import cast_lookup, sheet_words
from bot.features.tables.parse.command_words import number, sheet_pieces, tokens, without
from bot.features.tables.parse.near_names import resembled
from bot.features.tables.table_request import TableRequest
from bot.narration.line import Line, RefusedError, quoted
from rules.table import Kind, actions

_NAME_THEN_COLON = re.compile(r'([^:="“\d]+):\s+(?![\d+-])')
_SLIPPED = ("list", "delete", "remove", "copy", "rename")
_TIMES = re.compile(r"[x×*]?(\d+)[x×]?", re.IGNORECASE)


def npc(request: Request) -> None:
    at_table, text = TableRequest.of_gm(request), request.words
    if named := _NAME_THEN_COLON.match(text):
        text = f'"{named[1]}" {text[named.end() :]}'
    words = tokens(text)
    if not words or words[0].lower() in sheet_words.VERBS:
        request.misused()
    name, rest = cast_lookup.take_npc(at_table.cast, words) or _new_name(at_table, words)
    if len(rest) == 1 and rest[0].lower() in sheet_words.VERBS:
        request.misused()
    if rest or not at_table.table.character(name):
        doubt = None if text.startswith(('"', "“")) else _longer_name(at_table, name, rest)
        entries = sheet_words.read(at_table, name, rest, doubt=doubt)
        at_table.play(actions.SetSheet(at_table.me, entries, name, hidden=request.private))
    else:
        sheets.show_sheet(request, at_table.cast, name)


def list_(request: Request) -> None:
    at_table = TableRequest.of_gm(request)
    if without(request.args, "all"):
        sheets.show_sheet(request, at_table.cast, _existing(at_table, tokens(request.words))[0])
    else:
        request.reply(status.npcs(at_table.cast), privately=True)


def copy(request: Request) -> None:
    at_table, words = TableRequest.of_gm(request), tokens(request.words)
    count = words[:1] if words and _TIMES.fullmatch(words[0]) else []
    name, rest = _existing(at_table, words[len(count) :])
    count += without(rest, "x", "times", "copies", "more")
    times = _TIMES.fullmatch(count[0] if count else "1")
    if not times or count[1:]:
        request.misused()
    at_table.play(actions.CopyCharacter(at_table.me, name, int(times[1]), request.private))


def rename(request: Request) -> None:
    at_table = TableRequest.of_gm(request)
    old, rest = _existing(at_table, tokens(request.words))
    if not (rest := without(rest[:1], "to", "as") + rest[1:]):
        request.misused()
    name = sheet_words.character_name(at_table, " ".join(rest))
    at_table.play(actions.NameCharacter(at_table.me, name, old))


def _existing(at_table: TableRequest, words: list[str]) -> tuple[str, list[str]]:
    if not words:
        at_table.request.misused()
    if found := cast_lookup.take_npc(at_table.cast, words):
        return found
    if isinstance(short := cast_lookup.called(at_table.cast, words[0]), str):
        return short, words[1:]
    raise RefusedError("table.npc.unknown", word=quoted(words[0], 40))


def _new_name(at_table: TableRequest, words: list[str]) -> tuple[str, list[str]]:
    """Split off a new character's name: one word, unless more plainly belong to it."""
    length = 1
    if not any(c.isdigit() for word in words[1:] for c in word):
        length = len(words)
    elif at_table.table.kind is Kind.SPELLPUNK:
        length = next((at for at in (1, 2, 3) if sheet_words.starts_with_an_entry(words[at:])), 1)
    if length == len(words) > 1 and number(words[-1]) is None and words[-1] in sheet_words.VERBS:
        at_table.request.misused()  # as in: !npc Goon delete
    verb = resembled(words[0], _SLIPPED) if words[0].islower() and len(words[0]) > 3 else None
    if verb and (not words[1:] or cast_lookup.take_npc(at_table.cast, words[1:])):
        at_table.confirm(Line("table.doubt.new_npc", verb=verb))
    return sheet_words.character_name(at_table, " ".join(words[:length])), words[length:]


def _longer_name(at_table: TableRequest, name: str, rest: list[str]) -> Line | None:
    """Ask about `Big Sal driving 30`, which at a plain table could be Big's `Sal driving`."""
    skill = next(iter(sheet_pieces(rest)), None)
    if at_table.table.kind is Kind.SPELLPUNK or not isinstance(skill, str) or " " not in skill:
        return None
    is_known = any(c.skill(skill) for c in at_table.table.characters)
    if is_known or (name[0].isupper() and skill[0].islower()):  # as in: Sal lock picking 3
        return None
    return Line("table.doubt.long_name", name=quoted(name), skill=titled(skill))


COMMANDS = [
    Command("npc", npc, aliases=("npc set", "npc new", "npc create", "npc add")),
    Command("npc list", list_, aliases=("npcs", "npc show", "npc ls")),
    Command("npc copy", copy, aliases=("npc clone", "npc duplicate")),
    Command("npc rename", rename),
]
