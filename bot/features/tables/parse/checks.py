"""The arguments of a check: its skill, its numbers, and what is spent on it."""

import re
from collections.abc import Collection
from dataclasses import replace
from functools import partial
from typing import NamedTuple

from bot.chat.arguments import (
    DIGITS,
    SMALL_WORD,
    after,
    listed_word,
    number,
    one_of,
    pattern,
    whole,
)
from bot.chat.grammar import Arg, Fit, Found, FreeText, optional, several
from bot.chat.request import Request
from bot.features.tables.narrate.arithmetic import describe
from bot.features.tables.narrate.cast import titled
from bot.features.tables.narrate.refusal_text import misread
from bot.features.tables.parse import names
from bot.features.tables.parse.characters import cast_of, is_named
from bot.features.tables.table_request import TableRequest
from bot.narration.line import Field, Line, RefusedError, quoted
from rules.table import ROLLED, SKILLS, Approach, Attempt, Kind, Stat, Who, refusals

_ROLLED, _STATS, _SKILLS = names.spellings(ROLLED), names.spellings(Stat), names.spellings(SKILLS)
_STARTER = re.compile(r"(?:to|i)\b(?!.*\d)", re.IGNORECASE)
_NEW_WORD = re.compile(r"\s*(?![\"“])([^\s\d,;:+()-](?:[^\s,;:+()-]|-(?!\d))*)")
_PLUS, _CHECK = re.compile(r"\s*(\+?)\s*"), re.compile(r" (?:check|roll)\b", re.IGNORECASE)
_ENDS_A_NAME = names.KEYWORDS | {"to", "i", "for", "dc", "cl", "tn", "check", "roll"}
_MOST_WORDS = 3  # of a skill that is on no sheet


class Skill(NamedTuple):
    name: str  # at a plain table, as it was typed
    stat: str | None = None


def _read_spellpunk(text: str) -> Found | None:
    """Read a skill, a stat, or one of each, as in `moxy + entertaining`."""
    first = None if SMALL_WORD.match(text) else listed_word(text, _ROLLED)
    if first is None:
        return None
    gap, is_stat = next(_PLUS.finditer(text, first.end)), first.value in _STATS
    rest = text[gap.end() :]
    second = None if SMALL_WORD.match(rest) else _if_clear(rest, _SKILLS if is_stat else _STATS)
    if not second or not (gap[1] or second.fit is Fit.EXACT or is_stat):
        return first._replace(value=Skill(first.value))
    skill = Skill(second.value, first.value) if is_stat else Skill(first.value, second.value)
    return Found(skill, gap.end() + second.end, min(first.fit, second.fit))


def _if_clear(text: str, spelt: dict[str, str]) -> Found | None:
    try:
        return listed_word(text, spelt)
    except RefusedError:  # it is the start of several
        return None


def _read_skill(request: Request, text: str, *, most: int) -> Found | None:
    cast = cast_of(request)
    if is_spellpunk := cast.table.kind is Kind.SPELLPUNK:
        found = _read_spellpunk(text)
    else:
        found = _if_clear(text, {name: name for c in cast.visible for name, _ in c.skills})
        found = found and found._replace(value=Skill(text[: found.end]))
    if not found or found.fit is Fit.START:  # `lock smashing` is not short for `lock picking`
        new = _read_new_skill(request, text, 1 if is_spellpunk else most)
        found = new if new and not (found and found.end >= len(new.value.name)) else found
    if found and (more := _CHECK.match(text, found.end)):
        return found._replace(end=more.end())
    return found


def _read_new_skill(request: Request, text: str, most: int) -> Found | None:
    """Read a few words that are on no sheet, if nothing but other arguments follows them."""
    end = 0
    for _ in range(most + 1):
        word = _NEW_WORD.match(text, end)
        if not word or word[1].lower().rstrip(".") in _ENDS_A_NAME:
            break
        if is_named(request, text[word.start(1) :]):
            break
        end = word.end()
    else:
        return None
    name = text[:end].rstrip(".!?")
    return Found(Skill(name), end, Fit.ANY) if name else None


def _read_stat(request: Request, text: str) -> Found | None:
    is_spellpunk = cast_of(request).table.kind is Kind.SPELLPUNK
    return listed_word(text, _STATS) if is_spellpunk and not SMALL_WORD.match(text) else None


def _skill(most: int) -> Arg[Skill]:
    return after(
        "for an?|for|an?", Arg("SKILL", partial(_read_skill, most=most), ROLLED), or_alone=True
    )


SKILL = _skill(_MOST_WORDS)
SKILL_INSTEAD = _skill(1)  # where one has been called for, a few words are more likely flavour
TARGET = replace(
    after("vs|v|versus|against|dc|cl|tn|level|target", number(), or_alone=True), shown="vs N"
)
_MODIFIER = pattern("+N", rf"\(?[+-]\s*{DIGITS}\)?", lambda text: whole(text.strip("()")))
_STAT = after("with|using", Arg[str]("STAT", _read_stat))
_DEFEND = one_of("defend", defending="defend", defense="defend", defence="defend")
SPEND = after(
    "with a|with the|with my|with|using",
    one_of("style", "coin", style_point="style", comeback_coin="coin"),
    or_alone=True,
)
HOW = (several(_MODIFIER, or_none=True), optional(_STAT), optional(_DEFEND))
FLAVOUR = FreeText(needs_mark=True, starts_at=_STARTER)
DEED = FreeText(starts_at=_STARTER)


def _typed(request: Request) -> Approach:
    skill, stat = request.get(SKILL) or request.get(SKILL_INSTEAD), request.get(_STAT)
    if skill and skill.stat and stat:
        raise RefusedError("table.bad.twice")
    name, stat = (skill.name, skill.stat or stat) if skill else (None, stat)
    return Approach(name, stat, tuple(request.every(_MODIFIER)), bool(request.get(_DEFEND)))


def would_roll(request: Request) -> Line:
    """Say what a check would be, as it has been read."""
    typed, spent = _typed(request), request.get(SPEND)
    if typed.skill and cast_of(request).table.kind is Kind.SPELLPUNK and typed.skill not in ROLLED:
        raise misread(refusals.UnknownName(typed.skill, tuple(map(str, ROLLED))))
    stat = Stat(typed.stat) if typed.stat else SKILLS.get(typed.skill or "")
    attempt = Attempt(typed.skill, stat, typed.modifiers, typed.defend)
    check: Field = describe(attempt, request.get(TARGET), modifiers=True)
    if attempt == Attempt() and request.command.name == "in":
        check = Line("table.would.as_called")
    spends = Line(f"table.would.spend_{spent}") if spent else ""
    return Line("table.would.check", check=check, spends=spends)


def approach(
    at_table: TableRequest, rollers: Collection[Who], called: str | None = None
) -> Approach:
    """Return how the check is to be made. A plain skill is looked up on its rollers' sheets."""
    typed, table = _typed(at_table.request), at_table.table
    if not typed.skill or table.kind is Kind.SPELLPUNK:
        return typed
    played = [who for who in rollers if at_table.is_gm or who == at_table.me]
    own = [name for c in table.characters if c.who in played for name, _ in c.skills]
    # A word in its own right is short for nothing: `art`, on any sheet, is not `artillery`.
    if typed.skill.lower() == called or any(c.skill(typed.skill) for c in at_table.cast.visible):
        return typed
    if meant := names.meant(typed.skill, {name: name for name in own}):
        return replace(typed, skill=meant)
    name = at_table.new_name(typed.skill)
    if near := names.resembled(name, own) or called:
        word = quoted(name, 40)
        at_table.doubts.append(Line("table.doubt.untrained", word=word, skill=titled(near)))
    return replace(typed, skill=name)
