"""Scratches, Injuries, being out, and chosen death."""

from dataclasses import replace

from rules.table import calls, guards, resolution
from rules.table.actions import Approach, Heal, Hurt, LastAct
from rules.table.dice import Dice
from rules.table.events import Died, Harmed, Healed, Stepped
from rules.table.limits import MAX_NUMBER
from rules.table.refusals import Obstacle, Quantity, Reason, require, require_of, require_range
from rules.table.state import Entry, OpenCheck, Table


def hurt(table: Table, action: Hurt) -> Stepped:
    """Take Scratches first and then Injuries. The last Injury puts a character out."""
    guards.require_spellpunk(table)
    character = guards.able(table, action.who)
    require_range(action.amount, Quantity.AMOUNT, 1, MAX_NUMBER)
    scratches = min(action.amount, character.scratches)
    injuries = min(action.amount - scratches, character.injuries)
    character = replace(
        character,
        scratches_taken=character.scratches_taken + scratches,
        injuries_taken=character.injuries_taken + injuries,
        out=injuries == character.injuries,
    )
    table = table.with_characters(character)
    after = calls.excuse(table, character.who) if character.out else Stepped(table, ())
    return Stepped(after.state, (*after.events, Harmed(character, scratches, injuries)))


def heal(table: Table, action: Heal) -> Stepped:
    """Give back Injuries first, and then Scratches."""
    guards.require_spellpunk(table)
    character = guards.living(table, action.who)
    require_range(action.amount, Quantity.AMOUNT, 1, MAX_NUMBER)
    injuries = min(action.amount, character.injuries_taken)
    scratches = min(action.amount - injuries, character.scratches_taken)
    require_of(character.who, injuries or scratches, Obstacle.UNHURT)
    character = replace(
        character,
        scratches_taken=character.scratches_taken - scratches,
        injuries_taken=character.injuries_taken - injuries,
    )
    return Stepped(table.with_characters(character), (Healed(character, scratches, injuries),))


def last_act(table: Table, action: LastAct, dice: Dice) -> Stepped:
    """Let a character who is out die in a final deed. Any die for it starts at 10."""
    guards.require_spellpunk(table)
    character = guards.living(table, guards.own(table, action.by, action.who))
    is_own = character.who == action.by or not table.is_player(character.who)
    require_of(character.who, is_own, Obstacle.OWN_DEATH)
    require_of(character.who, character.out, Obstacle.NOT_OUT)
    attempt = guards.read_attempt(table, action.approach, character)
    target = guards.read_target(table, action.target)
    require(action.words.strip(), Reason.WORDS_NEEDED)
    character = replace(character, dead=True, out=False, open_check=None)
    entry, died = Entry(character.who, attempt, is_last=True), Died(character.who, action.words)
    table = table.with_characters(character)
    if action.opponent is not None:
        called = calls.challenge(table, action.by, entry, action.opponent, counts=True)
        return Stepped(called.state, (died, *called.events))
    if action.approach == Approach() and action.target is None:
        return Stepped(table, (died,))
    check = resolution.throw(table, character, entry, target, dice)
    table = table.with_characters(replace(character, open_check=OpenCheck(check)))
    return Stepped(table, (replace(died, check=check),))
