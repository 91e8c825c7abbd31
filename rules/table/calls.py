"""Asking for checks: a player's own, and the called, group and contested ones that wait."""

from collections.abc import Iterable
from dataclasses import replace

from rules.table import guards, resolution
from rules.table.actions import Answer, Call, CallGroup, Cancel, Contest, Expire, MakeCheck
from rules.table.check import Attempt, Form, Who
from rules.table.dice import Dice
from rules.table.events import Answered, Called, CheckedInSecret, Lapse, Lapsed, Standing, Stepped
from rules.table.limits import MAX_CONTESTS, MAX_GROUP, MAX_WAITS
from rules.table.refusals import (
    NotAllowed,
    Obstacle,
    Quantity,
    Reason,
    Refuse,
    WhichCharacter,
    require,
    require_at_most,
    require_of,
    require_range,
)
from rules.table.spellpunk import SKILLS
from rules.table.state import Character, Entry, Kind, Table, Wait


def call(table: Table, action: Call) -> Stepped:
    character = guards.able(table, action.who)
    attempt = guards.read_attempt(table, action.approach, character)
    target = guards.read_target(table, action.target)
    wait = Wait(table.last_serial + 1, Form.SOLO, (character.who,), attempt, target)
    return _begin(table, wait, MAX_WAITS)


def call_group(table: Table, action: CallGroup) -> Stepped:
    members = {c.who: c for c in (guards.able(table, who) for who in action.members)}
    require_range(len(members), Quantity.MEMBERS, 2, MAX_GROUP)
    attempt = guards.read_attempt(table, action.approach, *members.values())
    target = guards.read_target(table, action.target)
    require(target is not None, Reason.LEVEL_NEEDED)
    wait = Wait(table.last_serial + 1, Form.GROUP, tuple(members), attempt, target)
    return _begin(table, wait, MAX_WAITS)


def contest(table: Table, action: Contest) -> Stepped:
    challenger = guards.able(table, guards.own(table, action.by, action.who))
    counts = action.by == table.gm or table.options.open_checks
    attempt = guards.read_attempt(table, action.approach, challenger)
    boost = guards.read_boost(False, action.coin, Form.CONTEST, None)
    entry = guards.enter(table, challenger, attempt, boost, counts)
    return challenge(table, action.by, entry, action.opponent, counts=counts)


def challenge(table: Table, by: int, entry: Entry, opponent: Who, *, counts: bool) -> Stepped:
    """Begin a contest with the challenger's entry."""
    members, by_gm = (entry.who, guards.able(table, opponent).who), by == table.gm
    require(members[0] != members[1], Reason.SELF_CONTEST)
    for who in members:
        # A player may think better of their own challenge, but displaces nothing else.
        other = table.wait_of(who)
        free = not other or (other.form is Form.CONTEST and other.members[0] == entry.who)
        require_of(who, free or by_gm, Obstacle.BUSY)
    reply = Attempt(entry.attempt.skill, entry.attempt.stat)
    wait = Wait(table.last_serial + 1, Form.CONTEST, members, reply, None, (entry,), counts)
    return _begin(table, wait, MAX_WAITS if by_gm else MAX_CONTESTS)


def answer(table: Table, action: Answer, dice: Dice) -> Stepped:
    """Record an answer to a waiting check, and roll it once nobody is awaited."""
    who = _answerer(table, action)
    wait = _found(table.wait_of(who))
    require_of(who, who in wait.awaited or wait.form is Form.GROUP, Obstacle.ALREADY_IN)
    character = guards.able(table, who)
    attempt = _amended(table, wait, action, guards.read_attempt(table, action.approach, character))
    boost = guards.read_boost(action.style, action.coin, wait.form, wait.target)
    entry = guards.enter(table, character, attempt, boost, wait.counts)
    answered = replace(wait, entries=(*(e for e in wait.entries if e.who != who), entry))
    if answered.awaited:
        waits = tuple(answered if other is wait else other for other in table.waits)
        return Stepped(replace(table, waits=waits), (Answered(entry, answered),))
    table = _without(table, wait)
    match wait.form:
        case Form.SOLO:
            return resolution.solo(table, character, entry, wait.target, Standing.CALLED, dice)
        case Form.GROUP:
            return resolution.group(table, answered, dice)
        case Form.CONTEST:
            return resolution.contest(table, answered, dice)


def cancel(table: Table, action: Cancel) -> Stepped:
    if action.by != table.gm:
        require(action.who in (None, action.by), Reason.GM_ONLY)
        wait = _found(table.wait_of(action.by))
        require(wait.form is Form.CONTEST, Reason.GM_ONLY)
    elif action.who is None:
        wait = _found(table.waits[-1] if table.waits else None)
    else:
        wait = _found(table.wait_of(guards.living(table, action.who).who))
    return lapse(table, [wait], Lapse.CANCELLED)


def expire(table: Table, action: Expire, dice: Dice) -> Stepped:
    """End a waiting check whose clock has run out."""
    wait = _found(next((wait for wait in table.waits if wait.serial == action.serial), None))
    lapsed = lapse(table, [wait], Lapse.TIMED_OUT)
    # A group that has begun to answer is rolled whole, so the weakest cannot help by sitting out.
    if wait.form is Form.GROUP and wait.entries:
        return resolution.group(lapsed.state, wait, dice)
    return lapsed


def lapse(table: Table, waits: Iterable[Wait], why: Lapse) -> Stepped:
    """Call off these waiting checks."""
    events = tuple(Lapsed(wait, why) for wait in waits)
    return Stepped(_without(table, *(event.wait for event in events)), events)


def excuse(table: Table, who: Who) -> Stepped:
    """Call off the check that waits on a character who can no longer make it."""
    return lapse(table, (wait for wait in table.waits if who in wait.members), Lapse.MEMBER_GONE)


def _without(table: Table, *waits: Wait) -> Table:
    return replace(table, waits=tuple(wait for wait in table.waits if wait not in waits))


def _begin(table: Table, wait: Wait, limit: int) -> Stepped:
    """Start a wait, calling off any other that names one of its members."""
    displaced = (other for other in table.waits if set(other.members) & set(wait.members))
    cleared = lapse(table, displaced, Lapse.REPLACED)
    waits = (*cleared.state.waits, wait)
    require_at_most(len(waits), Quantity.WAITS, limit)
    table = replace(table, waits=waits, last_serial=wait.serial)
    return Stepped(table, (*cleared.events, Called(wait)))


def _found(wait: Wait | None) -> Wait:
    if wait is None:
        raise Refuse(NotAllowed(Reason.NOTHING_WAITING))
    return wait


def _answerer(table: Table, action: Answer) -> Who:
    if action.who is not None:
        return guards.own(table, action.by, action.who)
    answerers = table.answerers(action.by)
    if len(answerers) > 1:
        raise Refuse(WhichCharacter(tuple(map(str, answerers))))
    return answerers[0]


def _amended(table: Table, wait: Wait, action: Answer, offered: Attempt) -> Attempt:
    """Return the attempt that was called for, with whatever the answer changes about it."""
    called = wait.attempt
    skill = offered.skill if action.approach.skill else called.skill
    # Naming the called skill again does not undo the stat that it was called with.
    same = skill == called.skill and offered.stat == SKILLS.get(offered.skill or "")
    stat = called.stat if same and not action.approach.stat else offered.stat
    # Nor does repeating the called modifiers count them twice.
    extra = () if offered.modifiers == called.modifiers else offered.modifiers
    # Whoever is challenged defends, unless the challenger has taken that side.
    challenged = wait.form is Form.CONTEST and not wait.entries[0].attempt.defend
    defend = called.defend or offered.defend or (challenged and table.kind is Kind.SPELLPUNK)
    attempt = Attempt(skill, stat, called.modifiers + extra, defend)
    if wait.counts and not table.options.open_checks and action.by != table.gm:
        require(not extra if wait.form is Form.CONTEST else attempt == called, Reason.AS_CALLED)
    return attempt


def make_check(table: Table, action: MakeCheck, dice: Dice) -> Stepped:
    """Roll a check that someone asks for themselves, in the open or in secret."""
    require(action.by == table.gm or not action.secret, Reason.GM_ONLY)
    character = _roller(table, action)
    attempt = guards.read_attempt(table, action.approach, character)
    target = guards.read_target(table, action.target)
    if action.secret:
        require(not (action.style or action.coin), Reason.SPENDING_IN_SECRET)
        check = resolution.throw(table, character, Entry(character.who, attempt), target, dice)
        return Stepped(table, (CheckedInSecret(check),))
    wait = table.wait_of(character.who)
    if wait and _answers(action, attempt, wait):
        reply = Answer(action.by, action.approach, action.style, action.coin, character.who)
        return answer(table, reply, dice)
    counts = table.options.open_checks or action.by == table.gm
    boost = guards.read_boost(action.style, action.coin, Form.SOLO, target)
    entry = guards.enter(table, character, attempt, boost, counts)
    standing = Standing.OPEN if counts else Standing.UNCOUNTED
    return resolution.solo(table, character, entry, target, standing, dice)


def _roller(table: Table, action: MakeCheck) -> Character:
    who = action.by if action.who is None else action.who
    if who == action.by == table.gm and table.character(who) is None:
        return Character(who)  # The GM rolls for the world, which has no sheet.
    return guards.able(table, who if action.secret else guards.own(table, action.by, who))


def _answers(action: MakeCheck, attempt: Attempt, wait: Wait) -> bool:
    """Return whether a `!check` is the one that was called for, and so stands for `!in`."""
    called = wait.attempt
    same = attempt.skill == called.skill and (bool(called.skill) or attempt.stat == called.stat)
    return (
        wait.form is not Form.CONTEST
        and (same or not action.approach.skill)
        and action.target in (None, wait.target)
    )
