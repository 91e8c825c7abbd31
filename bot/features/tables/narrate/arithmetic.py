"""Putting a check's dice and sum into words, term by term."""

from bot.features.tables.narrate.cast import titled
from bot.narration.line import Field, Line, joined
from rules.table import SKILLS, Attempt, Check, Part, Pool

# A group of twelve, with a hundred dice each, must still be one message.
_MOST_FACES = 10


def describe(attempt: Attempt, target: int | None = None, *, modifiers: bool = False) -> Field:
    """Say what a check is made with, as in: Gymnastics with Moxy -2 vs 12."""
    skill, stat = attempt.skill, attempt.stat
    name = skill or stat
    unusual = stat if skill and stat != SKILLS.get(skill) else None
    return [
        titled(name) if name else Line("table.attempt.bare"),
        Line("table.attempt.with", stat=titled(unusual)) if unusual else "",
        Line("table.attempt.defend") if attempt.defend else "",
        [f" {modifier:+}" for modifier in attempt.modifiers if modifiers],
        versus(target),
    ]


def versus(target: int | None) -> Field:
    return "" if target is None else Line("table.sum.versus", target=target)


def worked(check: Check) -> Line:
    """Show the dice, everything that was added to them, and the total."""
    terms = [_term(check, part, value) for part, value in check.terms]
    return Line("table.sum.whole", dice=_dice(check), terms=terms, total=check.total)


def _thrown(pool: Pool, faces: tuple[int, ...]) -> Line:
    """Show the dice alone, without the pool's flat bonus."""
    notation, raw = str(Pool(pool.handfuls)), sum(faces)
    if not 1 < len(faces) <= _MOST_FACES:
        return Line("table.sum.die", raw=raw, dice=notation)
    return Line("table.sum.dice", raw=raw, dice=notation, faces=joined(map(str, faces)))


def added(value: int) -> str:
    return f" {'-' if value < 0 else '+'} {abs(value):,}"


def _dice(check: Check) -> Line:
    if check.pool:
        return _thrown(check.pool, check.faces)
    if len(check.faces) == 1:
        return Line("table.sum.die", raw=check.raw, dice="d10")
    values, faces = joined(check.values, "+"), joined(check.faces)
    return Line("table.sum.exploded", values=values, faces=faces)


def _term(check: Check, part: Part, value: int) -> Field:
    match part:
        case Part.MODIFIER:
            return added(value)
        case Part.STAT:
            label = titled(check.attempt.stat or "")
        case Part.SKILL:
            label = titled(check.attempt.skill or "")
        case Part.REPETITION | Part.STYLE | Part.COIN:
            label = Line(f"table.sum.{part}")
    return [added(value), " ", label]
