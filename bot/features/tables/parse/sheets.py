"""The names and numbers that are typed for a sheet."""

import re
from enum import Enum, auto
from typing import NamedTuple

from bot.chat.grammar import Arg, Fit, Found, plain
from bot.features.tables.narrate.cast import titled
from bot.features.tables.parse import names
from bot.features.tables.parse.characters import EVERYONE, is_a_players_name
from bot.features.tables.table_request import TableRequest
from bot.narration.line import Line, RefusedError, quoted
from rules.table import Kind, Who
from rules.table.names import key

_NOT_NAMES = names.KEYWORDS | {"me", "myself", *EVERYONE, "and"}
_LEADS = ("but", "except", "for", "i", "the", "then", "to")  # of a table's arguments
# Narration can start with it, so it must not look like a command to another bot.
_CHARACTER_NAME = re.compile(r"[^\W\d_][^@:,;!]*")
_THOUSANDS = re.compile(r"(?<=\d),(?=\d{3}\b)")
_NOT_WHOLE = re.compile(r"\d+[./]\d+|(?<!\w)\d*d\d+(?!\w)", re.IGNORECASE)
_PIECE = re.compile(
    r"""(?:(?P<change>[+-])=\s*|(?P<equals>=\s*|(?:to|is|at)\s+))?(?P<number>(?:[+-]\s*)?\d+)(?!\w)
      | (?P<word>[^\s:=+(),;"“”](?:[^\s:=+(),;"“”-]|-(?![\d=]))*)""",
    re.VERBOSE | re.IGNORECASE,
)
_GLUED = re.compile(r"([^\W\d]+)(\d+)")

ENTRIES = Arg[str]("moxy 3 gym 2", lambda request, text: Found(text, len(text), Fit.ANY))


class Manner(Enum):
    BARE = auto()
    SET = auto()  # = or `to`
    CHANGE = auto()  # += or -=
    SIGNED = auto()  # it could be either
    DASHED = auto()  # `gym - 2`, where the dash may be no sign at all


class Number(NamedTuple):
    value: int
    manner: Manner = Manner.BARE


def pieces(text: str) -> list[str | Number]:
    """Return the names and numbers of `moxy 3, gym=2, luck1`, with each name's words together."""
    found: list[str | Number] = []
    for piece in _PIECE.finditer(_THOUSANDS.sub("", plain(text)).replace("–", "-").rstrip(".!? ")):
        if piece["number"]:
            found.append(_number(piece))
            continue
        glued = _GLUED.fullmatch(piece["word"])
        word = glued[1] if glued else piece["word"]
        if found and isinstance(found[-1], str):
            found[-1] += f" {word}"
        elif word.lower() == "to" and found and isinstance(found[0], Number):
            continue  # `2 to gym`, whereas `to hit 2` names a skill
        elif word.lower() not in ("and", "-", "my"):
            found.append(word)
        if glued:
            found.append(Number(int(glued[2])))
    return found


def _number(piece: re.Match[str]) -> Number:
    value = int("".join(piece["number"].split()))
    if piece["change"]:
        return Number(value * int(piece["change"] + "1"), Manner.CHANGE)
    if piece["equals"]:
        return Number(value, Manner.SET)
    if piece["number"].startswith("- "):
        return Number(value, Manner.DASHED)
    return Number(value, Manner.SIGNED if piece["number"][0] in "+-" else Manner.BARE)


def are_entries(text: str) -> bool:
    return len(pieces(text)) % 2 == 0


def starts_with_an_entry(text: str) -> bool:
    """Whether it starts with something from a Spellpunk sheet, and has a number for each name."""
    name = next((piece for piece in pieces(text) if isinstance(piece, str)), "")
    try:
        return bool(names.meant(name, names.ENTRIES)) and are_entries(text)
    except RefusedError:  # it is the start of several
        return are_entries(text)


def _pairs(text: str) -> list[tuple[str, Number]]:
    """Each name has its number after it, or each has it before."""
    if other := _NOT_WHOLE.search(text):
        raise RefusedError("table.bad.whole", word=quoted(other[0], 20))
    found = pieces(text)
    words, values = found[::2], found[1::2]
    if found and isinstance(found[0], Number):
        words, values = values, words
    pairs = [
        (name, value)
        for name, value in zip(words, values, strict=False)
        if isinstance(name, str) and isinstance(value, Number)
    ]
    if 2 * len(pairs) != len(found):
        raise RefusedError("table.bad.entries")
    for name, _ in pairs:
        if clash := names.KEYWORDS.intersection(name.lower().split()):
            raise RefusedError("table.bad.keyword", word=min(clash))
    return pairs


def entries(
    at_table: TableRequest, who: Who | None, *, changes: bool = False
) -> tuple[tuple[str, int], ...]:
    """Return each entry under its proper name, with the value that it is to have."""
    request, spellpunk = at_table.request, at_table.table.kind is Kind.SPELLPUNK
    # The rules refuse a player another's sheet. No question may show it first.
    may_see = at_table.is_gm or who in (None, at_table.me)
    character = at_table.table.character(who or at_table.me) if may_see else None
    # `change gym 3` may mean to 3, or by 3.
    says_change = changes and re.search(r"(?i)sheet\s+change\b", request.said.words)
    found: dict[str, tuple[str, int]] = {}
    for typed, (value, manner) in _pairs(request.get(ENTRIES) or ""):
        name, now = names.sheet_entry(typed) if spellpunk else typed, 0
        if character:
            now = character.entry(name) if spellpunk else character.skill(name)
        if key(name) in found:
            raise RefusedError("table.bad.entry_twice", name=titled(name))
        is_signed = manner in (Manner.SIGNED, Manner.DASHED) and not changes
        if now and (manner is Manner.BARE if says_change else is_signed):
            raise RefusedError(
                "table.bad.signed",
                name=titled(name),
                now=now,
                change=quoted(f"{typed} {'-' if value < 0 else '+'}= {abs(value)}"),
                set=quoted(f"{typed} = {value}"),
            )
        if manner is Manner.DASHED and not changes:
            plus, minus = quoted(f"{typed} {-value}", 60), quoted(f"{typed} {value}", 60)
            raise RefusedError("table.bad.dash", plain=plus, minus=minus)
        if manner is Manner.CHANGE or (changes and manner is not Manner.SET):
            value += now
        found[key(name)] = name if spellpunk or now else at_table.new_name(name), value
    if not spellpunk:
        skills = [skill for skill, _ in character.skills] if character else []
        _ask_about_new_skills(at_table, found, skills, is_own=who is None)
    return tuple(found.values())


def _ask_about_new_skills(
    at_table: TableRequest, found: dict[str, tuple[str, int]], skills: list[str], *, is_own: bool
) -> None:
    """`drive` may be meant for `driving`, and on the GM's own sheet `Razr climb` for Razor's."""
    cast, known = at_table.cast, set(map(key, skills))
    likely = [skill for skill in skills if key(skill) not in found]
    if is_own and at_table.is_gm:
        likely += [c.own_name or cast.handle(int(c.who)) for c in cast.visible]
    for name, _ in found.values():
        if key(name) not in known and (near := names.resembled(name, likely)):
            doubt = Line("table.doubt.new_skill", word=quoted(name, 40), skill=titled(near))
            at_table.doubts.append(doubt)


def character_name(at_table: TableRequest, text: str, bearer: Who | None = None) -> str:
    name = at_table.new_name(text).rstrip(":.")
    found = at_table.request.registry.find(f"npc {name}")
    is_a_command = found is None or not found[1]  # such as `list`
    if not is_character_name(name) or is_a_command or name.lower() in _LEADS:
        raise RefusedError("table.bad.npc_name", word=quoted(name, 40))
    if is_a_players_name(at_table.cast, name, bearer):
        raise RefusedError("table.bad.npc_is_player", name=quoted(name))
    return name


def is_character_name(name: str) -> bool:
    return bool(_CHARACTER_NAME.fullmatch(name)) and name.lower() not in _NOT_NAMES
