"""The names and numbers that are typed for a sheet."""

import re
from collections.abc import Iterator

from bot.features.tables.narrate.cast import titled
from bot.features.tables.own_words import own_name
from bot.features.tables.parse import cast_lookup
from bot.features.tables.parse.command_words import KEYWORDS, Manner, read_entries, sheet_pieces
from bot.features.tables.parse.flavour import is_starter
from bot.features.tables.parse.near_names import meanings, resembled
from bot.features.tables.parse.proper_names import is_sheet_entry, sheet_entry
from bot.features.tables.table_request import TableRequest
from bot.narration.line import Line, RefusedError, quoted
from rules.table import Kind, Who, names

# Someone who types one of these means to do it, and not to name a character.
VERBS = frozenset(
    """set drop list delete remove del rm copy rename name show help kill hide reveal edit make
    clear reset undo""".split()  # noqa: SIM905
)
_NOT_NAMES = KEYWORDS | {"me", "myself", *cast_lookup.EVERYONE, "and"}
# Narration can start with it, so it must not look like a command to another bot.
_CHARACTER_NAME = re.compile(r"[^\W\d_][^@:,;!]*")
_CHANGE = re.compile(r"sheet\s+change\b", re.IGNORECASE)
_SIGNS = (Manner.SIGNED, Manner.DASHED)


def read(
    at_table: TableRequest,
    who: Who | None,
    words: list[str],
    *,
    changes: bool = False,
    doubt: Line | None = None,
) -> tuple[tuple[str, int], ...]:
    """Each entry under its proper name, with the value that it is to have."""
    spellpunk = at_table.table.kind is Kind.SPELLPUNK
    # The rules refuse a player another's sheet. No question may show it first.
    may_see = at_table.is_gm or who in (None, at_table.me)
    character = at_table.table.character(who or at_table.me) if may_see else None
    skills = [skill for skill, _ in character.skills] if character and not spellpunk else []
    # `change gym 3` may mean to 3, or by 3.
    says_change = changes and _CHANGE.search(at_table.request.said.words)
    entries: dict[str, tuple[str, int]] = {}
    for typed, (value, manner) in read_entries(words):
        name, now = sheet_entry(typed) if spellpunk else own_name(at_table.request, typed), 0
        if character:
            now = character.entry(name) if spellpunk else character.skill(name)
        if names.key(name) in entries:
            raise RefusedError("table.bad.entry_twice", name=titled(name))
        is_vague = manner is Manner.BARE if says_change else manner in _SIGNS and not changes
        if is_vague and now:
            raise RefusedError(
                "table.bad.signed",
                name=titled(name),
                now=now,
                change=quoted(f"{typed} {'-' if value < 0 else '+'}= {abs(value)}"),
                set=quoted(f"{typed} = {value}"),
            )
        if manner is Manner.DASHED and not changes:
            plain, minus = quoted(f"{typed} {-value}", 60), quoted(f"{typed} {value}", 60)
            raise RefusedError("table.bad.dash", plain=plain, minus=minus)
        if manner is Manner.CHANGE or (changes and manner is not Manner.SET):
            if not now:
                _require_no_slip(name, skills)
            value += now
        entries[names.key(name)] = name, value
    if who is None and at_table.is_gm and entries:  # it would go on the GM's own sheet
        doubt = cast_lookup.name_as_skill(at_table.cast, next(iter(entries.values()))[0])
    at_table.confirm(doubt, *_second_skills(entries, skills))
    return tuple(entries.values())


def character_name(at_table: TableRequest, text: str, bearer: Who | None = None) -> str:
    name = own_name(at_table.request, text).rstrip(":")
    if not is_character_name(name) or name.lower() in VERBS or is_starter(name):
        raise RefusedError("table.bad.npc_name", word=quoted(name, 40))
    if cast_lookup.is_a_players_name(at_table.cast, name, bearer):
        raise RefusedError("table.bad.npc_is_player", name=quoted(name))
    return name


def is_character_name(name: str) -> bool:
    return bool(_CHARACTER_NAME.fullmatch(name)) and name.lower() not in _NOT_NAMES


def are_entries(words: list[str]) -> bool:
    return len(sheet_pieces(words)) % 2 == 0


def starts_with_an_entry(words: list[str]) -> bool:
    name = next((piece for piece in sheet_pieces(words) if isinstance(piece, str)), "")
    return is_sheet_entry(name) and are_entries(words)


def _second_skills(entries: dict[str, tuple[str, int]], skills: list[str]) -> Iterator[Line]:
    """Setting `drive` may be meant for `driving`, unless that is being set too."""
    known = {names.key(skill) for skill in skills}
    untouched = [skill for skill in skills if names.key(skill) not in entries]
    for key, (name, _) in entries.items():
        if key not in known and (meant := _like(name, untouched)):
            yield Line("table.doubt.new_skill", word=quoted(name, 40), skill=titled(meant))


def _like(name: str, skills: list[str]) -> str | None:
    return next(iter(meanings(name, skills, {})), None) or resembled(name, skills)


def _require_no_slip(name: str, skills: list[str]) -> None:
    """A change to `drive` must not begin a second skill beside `driving`."""
    if meant := _like(name, skills):
        raise RefusedError("table.bad.change_which", word=quoted(name, 40), skill=titled(meant))
