"""Making, editing, naming, copying and dropping character sheets."""

from dataclasses import replace
from itertools import count, islice

from rules.table import calls, guards, names
from rules.table.actions import CopyCharacter, DropSheet, NameCharacter, SetSheet
from rules.table.check import Check, Who
from rules.table.events import Copied, Named, SheetDropped, SheetSet, Stepped
from rules.table.limits import MAX_COPIES, MAX_NPC_NAME, MAX_NUMBER, MAX_SKILL_NAME, MAX_SKILLS
from rules.table.order import leave
from rules.table.refusals import (
    BadNumber,
    Obstacle,
    Quantity,
    Reason,
    Refuse,
    require,
    require_at_most,
    require_of,
    require_range,
)
from rules.table.spellpunk import SHEET_ENTRIES, SKILLS, TRACKS, Stat
from rules.table.state import Character, Kind, Table, Wait


def set_sheet(table: Table, action: SetSheet) -> Stepped:
    who = _editable(table, action.by, action.who)
    character = table.character(who)
    created = character is None
    if character is None:
        guards.require_room(table, who)
        character = Character(who)
        if isinstance(who, str):
            name = _free_name(table, who, action.by)
            character = Character(name, named_by=action.by, hidden=action.hidden)
    before = character
    require_of(character.who, not character.dead, Obstacle.DEAD)
    entries = {}
    for text, value in action.entries:
        if table.kind is Kind.SPELLPUNK:
            name = names.one_of(text, SHEET_ENTRIES)
            require(name != "motivation" or action.by == table.gm, Reason.GM_ONLY)
            _require_number(name, value, TRACKS.get(name, -MAX_NUMBER))
            character = _with_entry(character, name, value)
        else:
            name = names.tidy(text.lower(), MAX_SKILL_NAME)
            _require_number(name, value, -MAX_NUMBER)
            character = _with_skill(character, name, value)
        entries[name] = value
    require_at_most(len(character.skills), Quantity.SKILLS, MAX_SKILLS)
    if before.is_hurt and action.by != table.gm:
        same = _tracks(before) == _tracks(character)
        require_of(character.who, same, Obstacle.WORN)
    character = _within_harm(character)
    event = SheetSet(character, tuple(entries.items()), created)
    return Stepped(table.with_characters(character), (event,))


def drop_sheet(table: Table, action: DropSheet) -> Stepped:
    character = guards.sheet(table, _editable(table, action.by, action.who))
    worn = character.is_hurt or character.motivation < character.starting_motivation
    require_of(character.who, action.by == table.gm or character.dead or not worn, Obstacle.WORN)
    return drop(table, character.who)


def name_character(table: Table, action: NameCharacter) -> Stepped:
    who = _editable(table, action.by, action.who)
    if table.character(who) is None and isinstance(who, int):
        guards.require_room(table, who)
        table = table.with_characters(Character(who))
    before = guards.living(table, who)
    name = action.name and _free_name(table, action.name, action.by, before)
    if isinstance(before.who, int):
        after = replace(before, name=name, named_by=action.by if name else None)
        return Stepped(table.with_characters(after), (Named(before, after),))
    name = names.tidy(name or "", MAX_NPC_NAME)
    table = renamed(table.with_characters(replace(before, named_by=action.by)), before.who, name)
    return Stepped(table, (Named(before, guards.sheet(table, name)),))


def copy_character(table: Table, action: CopyCharacter) -> Stepped:
    original = guards.sheet(table, action.who)
    require_range(action.copies, Quantity.COPIES, 1, MAX_COPIES)
    # With a space before the number, `!hurt Goon 2` could mean two things.
    stem = str(original.who).rstrip("0123456789 ")[: MAX_NPC_NAME - 3]
    taken = {names.key(c.own_name or "") for c in table.characters}
    free = (name for n in count(2) if names.key(name := f"{stem}{n}") not in taken)
    copies = tuple(islice(free, action.copies))
    for name in copies:
        guards.require_room(table, name)
        copy = Character(
            name,
            original.stats,
            original.skills,
            entered_scratches=original.entered_scratches,
            entered_injuries=original.entered_injuries,
            named_by=table.namer(original),
            hidden=action.hidden,
        )
        table = table.with_characters(copy)
    return Stepped(table, (Copied(str(original.who), copies),))


def drop(table: Table, who: Who) -> Stepped:
    """Remove a sheet. Its player keeps the coin, or dropping a sheet would be a way to shed it."""
    excused = calls.excuse(table, who)
    characters = tuple(c for c in table.characters if c.who != who)
    left = leave(replace(excused.state, characters=characters), who)
    return Stepped(left.state, (*excused.events, SheetDropped(who), *left.events))


def _free_name(table: Table, text: str, by: int, bearer: Character | None = None) -> str:
    """Refuse a name that is taken. For a player, hidden characters' names count as free."""
    name = names.tidy(text, MAX_NPC_NAME)
    others = (c for c in table.characters if c != bearer and (by == table.gm or not c.hidden))
    require(all(names.key(c.own_name or "") != names.key(name) for c in others), Reason.NAME_TAKEN)
    return name


def _tracks(character: Character) -> tuple[int, int]:
    return character.max_scratches, character.max_injuries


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
    """Cap the harm taken after an edit. It leaves the last Injury, which only harm takes."""
    most_injuries = character.max_injuries - (0 if character.out else 1)
    return replace(
        character,
        scratches_taken=min(character.scratches_taken, character.max_scratches),
        injuries_taken=min(character.injuries_taken, most_injuries),
    )


def renamed(table: Table, old: Who, new: Who) -> Table:
    """Return the table with one player's id, or one character's name, replaced everywhere."""

    def person(was: int) -> int:
        return new if was == old and isinstance(new, int) else was

    def who(was: Who) -> Who:
        return new if was == old else was

    def check(was: Check) -> Check:
        return replace(was, who=who(was.who))

    def character(was: Character) -> Character:
        opened = was.open_check and replace(was.open_check, check=check(was.open_check.check))
        return replace(
            was, who=who(was.who), open_check=opened, named_by=was.named_by and person(was.named_by)
        )

    def wait(was: Wait) -> Wait:
        entries = tuple(replace(entry, who=who(entry.who)) for entry in was.entries)
        return replace(was, members=tuple(map(who, was.members)), entries=entries)

    coin, order = table.coin, table.order
    if order and new in order.members:
        order = order.without(old)
    return replace(
        table,
        gm=person(table.gm),
        characters=tuple(map(character, table.characters)),
        coin=coin and replace(coin, holder=person(coin.holder)),
        order=order and replace(order, members=tuple(map(who, order.members))),
        waits=tuple(map(wait, table.waits)),
        joints=tuple(replace(j, checks=tuple(map(check, j.checks))) for j in table.joints),
        montage=tuple(dict.fromkeys(map(who, table.montage))),
    )
