"""Making, editing and dropping sheets."""

from dataclasses import replace

from rules.table import guards, names, waiting
from rules.table.actions import DropSheet, SetSheet
from rules.table.character import Character
from rules.table.check import Who
from rules.table.events import SheetDropped, SheetSet, Stepped
from rules.table.limits import MAX_NPC_NAME, MAX_NUMBER, MAX_SKILL_NAME, MAX_SKILLS
from rules.table.refusals import (
    BadNumber,
    Obstacle,
    Quantity,
    Reason,
    Refuse,
    require,
    require_at_most,
    require_of,
)
from rules.table.spellpunk import SKILLS, SYNONYMS, Stat
from rules.table.state import Kind, Table

_LEAST = {"scratches": 0, "injuries": 1, "motivation": 0}
_SYNONYMS = SYNONYMS | {"injury": "injuries"}
_ENTRIES = (*Stat, *SKILLS, *_LEAST)


def is_sheet_entry(text: str) -> bool:
    """Whether it means one or more of the things on a Spellpunk sheet."""
    try:
        return names.find(text, _ENTRIES, _SYNONYMS) is not None
    except Refuse:
        return True


def set_sheet(table: Table, action: SetSheet) -> Stepped:
    who = _editable(table, action.by, action.who)
    character = table.character(who)
    created = character is None
    if character is None:
        guards.require_room(table, who)
        character = Character(names.tidy(who, MAX_NPC_NAME) if isinstance(who, str) else who)
    require_of(character.who, not character.dead, Obstacle.DEAD)
    entries = {}
    for text, value in action.entries:
        if table.kind is Kind.SPELLPUNK:
            name = names.choose(text, _ENTRIES, _SYNONYMS)
            require(name != "motivation" or action.by == table.gm, Reason.GM_ONLY)
            _require_number(name, value, _LEAST.get(name, -MAX_NUMBER))
            character = _with_entry(character, name, value)
        else:
            name = names.tidy(text.lower(), MAX_SKILL_NAME)
            _require_number(name, value, -MAX_NUMBER)
            character = _with_skill(character, name, value)
        entries[name] = value
    require_at_most(len(character.skills), Quantity.SKILLS, MAX_SKILLS)
    character = _within_harm(character)
    event = SheetSet(character, tuple(entries.items()), created)
    return Stepped(table.with_characters(character), (event,))


def drop_sheet(table: Table, action: DropSheet) -> Stepped:
    return drop(table, guards.sheet(table, _editable(table, action.by, action.who)).who)


def drop(table: Table, who: Who) -> Stepped:
    """The coin is the player's and stays with them: nobody can decline it."""
    excused = waiting.excuse(table, who)
    characters = tuple(c for c in table.characters if c.who != who)
    return Stepped(
        replace(excused.state, characters=characters), (*excused.events, SheetDropped(who))
    )


def _editable(table: Table, by: int, who: Who | None) -> Who:
    if who is None:
        return by
    require_of(who, by in (who, table.gm), Obstacle.NOT_YOURS)
    return who


def _require_number(name: str, value: int, least: int) -> None:
    if not least <= value <= MAX_NUMBER:
        raise Refuse(BadNumber(name, least, MAX_NUMBER))


def _with_entry(character: Character, name: str, value: int) -> Character:
    match name:
        case "scratches":
            return replace(character, entered_scratches=value)
        case "injuries":
            return replace(character, entered_injuries=value)
        case "motivation":
            return replace(character, tracked_motivation=value)
        case _ if name in SKILLS:
            return _with_skill(character, name, value)
        case _:
            stats = dict(character.stats) | {Stat(name): value}
            return replace(character, stats=tuple((s, stats[s]) for s in Stat if s in stats))


def _with_skill(character: Character, name: str, value: int) -> Character:
    skills = [entry for entry in character.skills if names.key(entry[0]) != names.key(name)]
    if value:
        skills.append((name, value))
    return replace(character, skills=tuple(sorted(skills)))


def _within_harm(character: Character) -> Character:
    """Only harm puts a character out, so an edit leaves them their last Injury."""
    most_injuries = character.max_injuries - (0 if character.out else 1)
    return replace(
        character,
        scratches_taken=min(character.scratches_taken, character.max_scratches),
        injuries_taken=min(character.injuries_taken, most_injuries),
    )
