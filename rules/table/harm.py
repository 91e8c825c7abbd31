"""Scratches, Injuries, being out, and chosen death."""

from dataclasses import replace

from rules.table import calls, guards, resolution
from rules.table.actions import Heal, Hurt, LastAct
from rules.table.dice import D10, Dice
from rules.table.events import Died, Harmed, Healed, LastActOffered, Stepped
from rules.table.limits import MAX_NUMBER
from rules.table.refusals import Obstacle, Quantity, Reason, require, require_of, require_range
from rules.table.state import Entry, Table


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
    """Let a character who is out die in a final check, whose die starts at 10."""
    guards.require_spellpunk(table)
    character = guards.living(table, guards.own(table, action.by, action.who))
    is_own = character.who == action.by or not table.is_player(character.who)
    require_of(character.who, is_own, Obstacle.OWN_DEATH)
    require_of(character.who, character.out, Obstacle.NOT_OUT)
    entry = Entry(character.who, guards.read_attempt(table, action.approach, character))
    target = guards.read_target(table, action.target)
    words = action.words.strip()
    require(words, Reason.WORDS_NEEDED)
    if not action.confirmed:
        return Stepped(table, (LastActOffered(character.who),))
    check = resolution.throw(table, character, entry, target, dice, first_face=D10)
    character = replace(character, dead=True, out=False, open_check=None)
    return Stepped(table.with_characters(character), (Died(check, words),))
