"""Rolled checks in words: the arithmetic, the verdict, and what was earned."""

from bot.features.tables.narrate.arithmetic import describe, versus, worked
from bot.features.tables.narrate.cast import Cast, counted, sentences
from bot.narration.line import Field, Line, joined, quoted
from rules.table import Boost, Check, Form, Joint, events
from rules.table.resolution import may_cede


def rolled(cast: Cast, check: Check, words: str = "") -> Line:
    return Line(
        "table.check.rolled",
        name=cast.name(check.who),
        words=aside(words),
        attempt=describe(check.attempt),
        sum=[worked(check), versus(check.target)],
    )


def aside(words: str) -> Field:
    return Line("table.aside", words=quoted(words)) if words else ""


def checked(cast: Cast, event: events.Checked, words: str) -> Field:
    check = event.check
    if event.standing is events.Standing.UNCOUNTED:
        return sentences(rolled(cast, check, words), _bare(check), Line("table.check.uncounted"))
    return sentences(
        rolled(cast, check, words),
        _verdict(cast, check),
        _spent(cast, check),
        _description(cast, check, event.may_cede),
        _style_earned(cast, check) if event.earned_style else "",
        _coin_won(cast, event.won_coin) if event.won_coin else "",
        "" if event.won_coin else _second_chance(cast, check),
    )


def in_secret(cast: Cast, check: Check, words: str) -> Field:
    return sentences(Line("table.check.secret"), rolled(cast, check, words), _bare(check))


def group(cast: Cast, event: events.GroupChecked) -> Field:
    first = event.joint.checks[0]
    rolls = joined((_member(cast, check) for check in event.joint.checks), "; ")
    style: Field = ""
    if event.style is events.GroupStyle.PAID:
        style = Line("table.group.style_paid", gm=cast.call(cast.table.gm))
    elif event.style is events.GroupStyle.FELL_THROUGH:
        style = Line("table.group.style_fell_through")
    return sentences(
        Line("table.group.absent", names=cast.names(event.absent)) if event.absent else "",
        Line("table.group.rolled", target=versus(first.target), rolls=rolls),
        _joint_verdict(cast, event.joint),
        style,
    )


def contest(cast: Cast, event: events.Contested) -> Field:
    first, second = (_member(cast, check) for check in event.joint.checks)
    return sentences(
        Line("table.contest.rolled", first=first, second=second),
        _joint_verdict(cast, event.joint),
        *(_spent(cast, check) for check in event.joint.checks),
        _spoils(cast, event.joint) if event.counts else Line("table.check.uncounted"),
    )


def _spoils(cast: Cast, joint: Joint) -> Field:
    won = next((check for check in joint.checks if check.won), None)
    return _description(cast, won, may_cede(cast.table, won)) if won else ""


def motivated(cast: Cast, event: events.Motivated) -> Field:
    before, after, payer = event.before, event.after, event.payer
    if event.new_face is None:
        how = Line("table.motivation.ignored", penalty=before.penalty)
    else:
        old, new = before.faces[-1], event.new_face
        how = Line(f"table.motivation.{'raised' if new > old else 'kept'}", old=old, new=new)
    spent = Line(
        "table.motivation.own" if payer.who == after.who else "table.motivation.helped",
        name=cast.name(payer.who),
        friend=cast.name(after.who),
        words=aside(event.words),
        left=payer.motivation,
    )
    return sentences(
        spent,
        how,
        Line("table.motivation.now", sum=[worked(after), versus(after.target)]),
        _bare(after) if event.joint else _verdict(cast, after),
        _joint_verdict(cast, event.joint) if event.joint else "",
        _description(cast, after, event.may_cede),
        _style_earned(cast, after) if event.earned_style else "",
    )


def died(cast: Cast, event: events.Died) -> Field:
    check, name = event.check, cast.name(event.who)
    parts: list[Field] = [Line("table.death.words", name=name, words=quoted(event.words))]
    if check:
        parts += [rolled(cast, check), _bare(check), _description(cast, check, can_cede=False)]
        parts.append(_second_chance(cast, check))
    is_contest = cast.table.wait_of(event.who) is not None
    end = Line("table.death.win_or_lose" if is_contest else "table.death.dead", name=name)
    return sentences(*parts, end)


def _bare(check: Check) -> Field:
    if check.success is None:
        return ""
    return Line("table.check.success") if check.success else _failure(check)


def _failure(check: Check) -> Line:
    return Line("table.check.failure", miss=check.miss)


def _verdict(cast: Cast, check: Check) -> Field:
    if check.success is None:
        return ""
    if check.success and check.boost is Boost.STYLE:
        return Line("table.check.stylish", name=cast.name(check.who))
    if not check.success:
        colour = "near_miss" if check.miss == 1 else "miss"
    else:
        colour = "close" if check.total == check.target else "hit"
    return Line(f"table.check.{colour}", verdict=_bare(check))


def _spent(cast: Cast, check: Check) -> Field:
    if check.boost is Boost.STYLE:
        character = cast.table.character(check.who)
        return Line("table.style.spent", left=character.style_points if character else 0)
    if check.boost is Boost.COIN:
        return Line("table.coin.spent", name=cast.name(check.who))
    return ""


def _description(cast: Cast, check: Check, can_cede: bool) -> Field:
    """Invite a player to describe a Spellpunk success, with the flourishes that it earned."""
    if check.pool or not (check.success or check.won) or not cast.table.is_player(check.who):
        return ""
    if not check.flourishes:
        return Line("table.check.describe")
    key = "table.check.describe_or_cede" if can_cede else "table.check.describe_more"
    return Line(key, flourishes=counted("flourish", check.flourishes))


def _second_chance(cast: Cast, check: Check) -> Field:
    """After a player fails in Spellpunk, say who could spend Motivation on the check."""
    table, character = cast.table, cast.table.character(check.who)
    if check.pool or check.success or not character or not table.is_player(check.who):
        return ""
    if character.motivation:
        key = "table.check.may_ignore" if check.penalty else "table.check.may_reroll"
        return Line(key, motivation=character.motivation)
    friends = (c for c in table.characters if table.is_player(c.who) and not (c.out or c.dead))
    if any(friend.motivation for friend in friends):
        return Line("table.check.may_be_helped", name=cast.name(check.who))
    return ""


def _style_earned(cast: Cast, check: Check) -> Line:
    character = cast.table.character(check.who)
    total = character.style_points if character else 0
    return Line("table.style.earned", name=cast.name(check.who), raw=check.raw, total=total)


def _coin_won(cast: Cast, won: events.CoinWon) -> Line:
    name, mark = cast.name(won.coin.holder), won.coin.mark
    if won.taken_from is None:
        return Line("table.coin.won", name=name, mark=mark)
    return Line("table.coin.taken", name=name, mark=mark, loser=cast.name(won.taken_from))


def _member(cast: Cast, check: Check) -> Line:
    name, total = cast.name(check.who), worked(check)
    if check.success is None:
        return Line("table.contest.side", name=name, sum=total)
    if not check.success:
        return Line("table.group.failed", name=name, sum=total)
    earns = check.flourishes and cast.table.is_player(check.who)
    extra: Field = [", ", counted("flourish", check.flourishes)] if earns else ""
    return Line("table.group.passed", name=name, sum=total, flourishes=extra)


def _joint_verdict(cast: Cast, joint: Joint) -> Line:
    if joint.form is Form.GROUP:
        key = "table.group.success" if joint.success else "table.group.failure"
        return Line(key, passed=joint.successes, members=len(joint.checks))
    if joint.winner is None:
        return Line("table.contest.tie")
    low, high = sorted(check.total for check in joint.checks)
    return Line("table.contest.won", name=cast.name(joint.winner), margin=high - low)
