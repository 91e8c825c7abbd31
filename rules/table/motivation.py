"""Spending Motivation on an open check, and earning it by ceding."""

from dataclasses import replace

from rules.table import guards, resolution
from rules.table.actions import Cede, Ignore, Refresh, Reroll, Share
from rules.table.check import Check, Joint
from rules.table.dice import D10, Dice, explode
from rules.table.events import Ceded, Motivated, Refreshed, Stepped
from rules.table.refusals import (
    Obstacle,
    Quantity,
    Reason,
    Refuse,
    Unable,
    require,
    require_of,
    require_range,
)
from rules.table.state import Character, OpenCheck, Table

_CEDED = {Share.HALF: 1, Share.ALL: 2}


def motivate(table: Table, action: Ignore | Reroll, dice: Dice) -> Stepped:
    """Spend a point on a character's latest check, to reroll a die or ignore its penalties."""
    guards.require_spellpunk(table)
    roller = guards.sheet(table, action.by if action.who is None else action.who)
    require_of(roller.who, roller.open_check or not roller.dead, Obstacle.DEAD)  # or a last act
    opened = _open_check(roller)
    payer = _payer(table, action, roller)
    words = "" if payer is roller else action.words
    before = opened.check
    _require_use(before, action)
    require(payer is roller or words.strip(), Reason.WORDS_NEEDED)

    if isinstance(action, Reroll):
        face = dice(D10)
        kept = explode(max(face, before.faces[-1]), dice)
        after = replace(before, faces=before.faces[:-1] + kept)
    else:
        face, after = None, replace(before, penalties_ignored=True)
    # Only what Motivation brings about earns, not an option that has changed since the roll.
    earned = (
        opened.may_earn_style
        and resolution.earns_style(table, after)
        and not resolution.earns_style(table, before)
    )
    opened = replace(opened, check=after, may_earn_style=opened.may_earn_style and not earned)
    table = table.with_characters(
        replace(roller, open_check=opened, style_points=roller.style_points + earned)
    )
    payer = replace(guards.sheet(table, payer.who), tracked_motivation=payer.motivation - 1)
    table, joint = _revise(table.with_characters(payer), opened.joint, before, after)
    after = _open_check(guards.sheet(table, roller.who)).check
    may_cede = resolution.may_cede(table, after)
    return Stepped(table, (Motivated(payer, words, before, after, face, earned, may_cede, joint),))


def cede(table: Table, action: Cede) -> Stepped:
    guards.require_spellpunk(table)
    who = guards.own(table, action.by, action.who)
    require_of(who, table.is_player(who), Obstacle.PLAYERS_ONLY)
    character = guards.living(table, who)
    flourishes = _open_check(character).check.flourishes
    require(flourishes, Reason.NO_FLOURISH)
    gained = _CEDED[action.share]
    character = replace(
        character, tracked_motivation=character.motivation + gained, open_check=None
    )
    event = Ceded(character, action.share, gained, flourishes, table.gm)
    return Stepped(table.with_characters(character), (event,))


def refresh(table: Table, action: Refresh) -> Stepped:
    guards.require_spellpunk(table)
    chosen = table.characters if action.who is None else (guards.living(table, action.who),)
    refreshed = tuple(
        c if c.motivation > c.starting_motivation else replace(c, tracked_motivation=None)
        for c in chosen
        if not c.dead
    )
    # The GM's characters are refreshed with everyone, but may not have been met yet.
    told = tuple(c for c in refreshed if action.who is not None or isinstance(c.who, int))
    return Stepped(table.with_characters(*refreshed), (Refreshed(told),))


def _open_check(character: Character) -> OpenCheck:
    if character.open_check is None:
        raise Refuse(Unable(character.who, Obstacle.NO_OPEN_CHECK))
    return character.open_check


def _payer(table: Table, action: Ignore | Reroll, roller: Character) -> Character:
    """Return who pays: the roller or, only if they have no Motivation, a friend."""
    # The GM pays with the character's own Motivation; words would mean a friend's help.
    stands_in = action.by == table.gm and not action.words
    if table.is_player(roller.who) and roller.who != action.by and not stands_in:
        require_of(action.by, table.is_player(action.by), Obstacle.PLAYERS_ONLY)
        require_of(roller.who, not roller.motivation, Obstacle.HAS_MOTIVATION)
        payer = guards.able(table, action.by)
    else:
        guards.own(table, action.by, roller.who)
        payer = roller
    require_of(payer.who, payer.motivation, Obstacle.NO_MOTIVATION)
    return payer


def _require_use(check: Check, action: Ignore | Reroll) -> None:
    """Refuse to spend a point on something that could not raise the check."""
    if isinstance(action, Ignore):
        require(check.penalty, Reason.NO_PENALTY)
        return
    # Every die but the last shows 10, so the last is the lowest, and the only one that can rise.
    last, die = len(check.faces), action.die
    if die is None or (die > last and die == check.faces[-1]):
        return
    require(die not in check.faces[:-1], Reason.DIE_AT_BEST)
    require_range(die, Quantity.DIE, 1, last)
    require(die == last, Reason.DIE_AT_BEST)


def _revise(
    table: Table, serial: int | None, before: Check, after: Check
) -> tuple[Table, Joint | None]:
    """Put the changed check into the group or contest that it belongs to, if any."""
    joint = next((joint for joint in table.joints if joint.serial == serial), None)
    if joint is None:
        return table, None
    at = joint.checks.index(before)
    revised = replace(joint, checks=(*joint.checks[:at], after, *joint.checks[at + 1 :])).judged()
    for old, check in zip(joint.checks, revised.checks, strict=True):  # the win may change hands
        character = table.character(check.who)
        opened = character.open_check if character else None
        if character and opened and opened.joint == serial and opened.check in (old, after):
            table = table.with_characters(
                replace(character, open_check=replace(opened, check=check))
            )
    joints = tuple(revised if other is joint else other for other in table.joints)
    return replace(table, joints=joints), revised
