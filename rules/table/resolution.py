"""Rolling checks and applying what they cost and earn. Nothing refuses once a die is rolled."""

from dataclasses import replace

from rules.table import guards
from rules.table.check import Boost, Check, Joint
from rules.table.dice import D10, Dice, explode
from rules.table.events import (
    Checked,
    CoinWon,
    Contested,
    GroupChecked,
    GroupStyle,
    Standing,
    Stepped,
)
from rules.table.state import Character, Coin, Entry, Kind, OpenCheck, Streak, Table, Wait


def throw(
    table: Table, character: Character, entry: Entry, target: int | None, dice: Dice
) -> Check:
    """Roll one check, without changing the table."""
    attempt, pool = entry.attempt, table.options.dice
    return Check(
        who=character.who,
        attempt=attempt,
        target=target,
        pool=pool,
        faces=pool.throw(dice) if pool else explode(D10 if entry.is_last else dice(D10), dice),
        stat_bonus=character.stat(attempt.stat) if attempt.stat else 0,
        skill_bonus=character.skill(attempt.skill),
        repetition=character.repetition(attempt),
        boost=entry.boost,
        boost_bonus=table.options.bonus if entry.boost else 0,
    )


def solo(
    table: Table,
    character: Character,
    entry: Entry,
    target: int | None,
    standing: Standing,
    dice: Dice,
) -> Stepped:
    """Roll one character's check, and award any Style Point or coin that it earns."""
    if standing is Standing.UNCOUNTED:
        check = throw(table, character, entry, target, dice)
        return Stepped(table, (Checked(check, standing, character),))
    if table.character(entry.who) is None and table.is_player(entry.who):
        guards.require_room(table, entry.who)  # A Style Point would need a sheet to go on.
    check = throw(table, character, entry, target, dice)
    earned = earns_style(table, check)
    table = _book(table, OpenCheck(check, may_earn_style=not earned))
    character = table.character(entry.who) or character
    if earned:
        character = replace(character, style_points=character.style_points + 1)
        table = table.with_characters(character)
    if won := wins_coin(table, check):
        character = replace(character, open_check=None)
        table = replace(table.with_characters(character), coin=won.coin)
    return Stepped(
        table, (Checked(check, standing, character, earned, won, may_cede(table, check)),)
    )


def group(table: Table, wait: Wait, dice: Dice) -> Stepped:
    """Roll for every member of a group. Style Points are spent only if all spend one."""
    answers = {entry.who: entry for entry in wait.entries}
    entries = [answers.get(who, Entry(who, wait.attempt)) for who in wait.members]
    if all(_payable(table, entry).boost for entry in entries):
        style = GroupStyle.PAID
    else:
        style = GroupStyle.FELL_THROUGH if any(e.boost for e in entries) else GroupStyle.UNASKED
        entries = [replace(entry, boost=None) for entry in entries]
    table, joint = _together(table, wait, entries, dice)
    table = replace(table, montage=wait.members if style is GroupStyle.PAID else ())
    return Stepped(table, (GroupChecked(joint, style, wait.awaited),))


def contest(table: Table, wait: Wait, dice: Dice) -> Stepped:
    table, joint = _together(table, wait, [_payable(table, e) for e in wait.entries], dice)
    return Stepped(table, (Contested(joint, wait.counts),))


def earns_style(table: Table, check: Check) -> bool:
    """Return whether a player passed a hard check with twice its target on the dice alone."""
    return bool(
        table.options.style_points
        and table.is_player(check.who)
        and check.success
        and check.target is not None
        and check.target >= table.options.style_level
        and check.raw >= 2 * check.target
    )


def wins_coin(table: Table, check: Check) -> CoinWon | None:
    """Give the coin for a wide miss at a trained skill, if it is wider than the holder's."""
    who, held = check.who, table.coin
    if not (table.options.comeback_coin and isinstance(who, int) and table.is_player(who)):
        return None
    if check.skill_bonus <= 0 or check.miss < table.options.coin_margin:
        return None
    if held and (held.holder == who or check.miss <= held.mark):
        return None
    return CoinWon(Coin(who, check.miss), held.holder if held else None)


def may_cede(table: Table, check: Check) -> bool:
    character = table.character(check.who)
    is_alive = not (character and character.dead)
    return check.flourishes > 0 and table.is_player(check.who) and is_alive


def _roller(table: Table, entry: Entry) -> Character:
    return (guards.sheet if entry.is_last else guards.able)(table, entry.who)


def _payable(table: Table, entry: Entry) -> Entry:
    paid = guards.can_still_pay(table, _roller(table, entry), entry)
    return entry if paid else replace(entry, boost=None)


def _together(table: Table, wait: Wait, entries: list[Entry], dice: Dice) -> tuple[Table, Joint]:
    rollers = [(_roller(table, entry), entry) for entry in entries]
    checks = tuple(
        throw(table, character, entry, wait.target, dice) for character, entry in rollers
    )
    joint = Joint(wait.serial, wait.form, checks).judged()
    if not wait.counts:
        return table, joint
    for check in joint.checks:
        table = _book(table, OpenCheck(check, joint.serial))
    return replace(table, joints=(*table.joints, joint)), joint


def _book(table: Table, opened: OpenCheck) -> Table:
    """Pay for the check and, in Spellpunk, count it in its streak and leave it open."""
    check = opened.check
    if check.boost is Boost.COIN:
        table = replace(table, coin=None)
    character = table.character(check.who)
    if character is None:
        return table
    if check.boost is Boost.STYLE:
        character = replace(character, style_points=character.style_points - 1)
    if table.kind is Kind.SPELLPUNK:
        character = replace(character, open_check=opened)
        if (skill := check.attempt.skill) and check.attempt.defend:
            character = replace(character, defending=_extended(character.defending, skill))
        elif skill:
            character = replace(character, acting=_extended(character.acting, skill))
    return table.with_characters(character)


def _extended(streak: Streak | None, skill: str) -> Streak:
    return Streak(skill, streak.uses + 1 if streak and streak.skill == skill else 1)
