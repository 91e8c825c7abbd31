"""Tests that actions share: who may act, as which character, and with what. Each can refuse."""

from rules.table import names
from rules.table.actions import Approach
from rules.table.check import Attempt, Boost, Form, Who
from rules.table.limits import (
    MAX_MODIFIERS,
    MAX_NPCS,
    MAX_NUMBER,
    MAX_PLAYERS,
    MAX_SKILL_NAME,
    MAX_TARGET,
)
from rules.table.refusals import (
    Obstacle,
    Quantity,
    Reason,
    Refuse,
    Unable,
    require,
    require_at_most,
    require_of,
    require_range,
)
from rules.table.spellpunk import ROLLED, SKILLS, TARGET, Stat
from rules.table.state import Character, Entry, Kind, Table


def require_spellpunk(table: Table) -> None:
    require(table.kind is Kind.SPELLPUNK, Reason.SPELLPUNK_ONLY)


def require_room(table: Table, who: Who) -> None:
    """Refuse if the table has no room for a new sheet for `who`."""
    npcs = len(table.npcs)
    if isinstance(who, str):
        require_at_most(npcs + 1, Quantity.NPCS, MAX_NPCS)
    else:
        require_at_most(len(table.characters) - npcs + 1, Quantity.PLAYERS, MAX_PLAYERS)


def own(table: Table, by: int, who: Who | None) -> Who:
    """Return the character that `by` acts as. Only the GM may act as someone else."""
    if who is None or who == by:
        return by
    require_of(who, by == table.gm, Obstacle.NOT_YOURS)
    return sheet(table, who).who if isinstance(who, str) else who


def sheet(table: Table, who: Who) -> Character:
    character = table.character(who)
    if character is None:
        raise Refuse(Unable(who, Obstacle.NO_SHEET))
    return character


def living(table: Table, who: Who) -> Character:
    """Return a character who is not dead. At a plain table, a player may have a blank sheet."""
    if table.kind is Kind.CHECKS and isinstance(who, int):
        return table.character(who) or Character(who)
    character = sheet(table, who)
    require_of(character.who, not character.dead, Obstacle.DEAD)
    return character


def able(table: Table, who: Who) -> Character:
    """Return a character who is neither dead nor out of the scene."""
    character = living(table, who)
    require_of(character.who, not character.out, Obstacle.OUT)
    return character


def read_target(table: Table, target: int | None) -> int | None:
    """Validate a check's target. Spellpunk has a default, and a plain check may have none."""
    spellpunk = table.kind is Kind.SPELLPUNK
    if target is None:
        return TARGET if spellpunk else None
    require_range(target, Quantity.TARGET, TARGET if spellpunk else 1, MAX_TARGET)
    return target


def read_attempt(table: Table, approach: Approach, *rollers: Character) -> Attempt:
    """Validate the skill, stat and modifiers that were asked for."""
    require_at_most(len(approach.modifiers), Quantity.MODIFIERS, MAX_MODIFIERS)
    for modifier in approach.modifiers:
        require_range(modifier, Quantity.MODIFIER, -MAX_NUMBER, MAX_NUMBER)
    if table.kind is Kind.CHECKS:
        require(not approach.stat and not approach.defend, Reason.SPELLPUNK_ONLY)
        skill = _plain_skill(table, approach.skill, rollers) if approach.skill else None
        return Attempt(skill, None, approach.modifiers)
    skill = stat = None
    if approach.skill:
        name = names.one_of(approach.skill, ROLLED)
        skill, stat = (name, SKILLS[name]) if name in SKILLS else (None, Stat(name))
    if approach.stat:
        stat = Stat(names.one_of(approach.stat, Stat))
    return Attempt(skill, stat, approach.modifiers, approach.defend)


def read_boost(style: bool, coin: bool, form: Form, target: int | None) -> Boost | None:
    """Return the boost that was asked for. Refuse one that this form of check cannot take."""
    if not (style or coin):
        return None
    require(not (style and coin), Reason.STYLE_WITH_COIN)
    require(not (style and form is Form.CONTEST), Reason.STYLE_IN_CONTEST)
    require(not (coin and form is Form.GROUP), Reason.COIN_IN_GROUP)
    require(target is not None or form is Form.CONTEST, Reason.LEVEL_NEEDED)
    return Boost.STYLE if style else Boost.COIN


def enter(
    table: Table, character: Character, attempt: Attempt, boost: Boost | None, counts: bool = True
) -> Entry:
    """Return the character's entry for a check. Refuse a boost that they cannot pay for."""
    who = character.who
    require(counts or not boost, Reason.SPENDING_UNCALLED)
    if boost is Boost.STYLE:
        require(table.options.style_points, Reason.STYLE_OFF)
        require_of(who, character.style_points, Obstacle.NO_STYLE_POINT)
        require_of(who, character.skill(attempt.skill) > 0, Obstacle.NO_SKILL_BONUS)
    elif boost is Boost.COIN:
        require(table.options.comeback_coin, Reason.COIN_OFF)
        require_of(who, table.holds_coin(who), Obstacle.NO_COIN)
    return Entry(who, attempt, boost)


def can_still_pay(table: Table, character: Character, entry: Entry) -> bool:
    """Return whether a boost promised to a waiting check has not been spent or lost since."""
    try:
        enter(table, character, entry.attempt, entry.boost)
    except Refuse:
        return False
    return True


def _plain_skill(table: Table, text: str, rollers: tuple[Character, ...]) -> str:
    """Accept any name for a skill, spelt as on a sheet if one has it."""
    typed = names.tidy(text.lower(), MAX_SKILL_NAME)
    known = {names.key(name): name for c in (*table.characters, *rollers) for name, _ in c.skills}
    return known.get(names.key(typed), typed)
