"""`!roll`: rolling any dice, with or without a table, and showing what became of each."""

import re
from collections.abc import Callable
from typing import TYPE_CHECKING

from bot.chat.grammar import Arg, Found, FreeText, Usage
from bot.chat.registry import Command
from bot.chat.request import Request
from bot.deckers import enrolment
from bot.features.tables.narrate import outcomes
from bot.features.tables.narrate.refusal_text import misread
from bot.features.tables.own_words import own_words
from bot.narration.line import Field, Line, joined, quoted

if TYPE_CHECKING:
    from rules.table.notation import Die, Rolled, Sum, Throw

Heard = Callable[[str], str]
"""From a player's words to what the room may hear of them."""

_FATE = {-1: "-", 0: "0", 1: "+"}
_LONGEST_LABEL = 40


def tell(name: str, throw: "Throw", heard: Heard) -> Line:
    words = outcomes.aside(heard(throw.comment))
    if len(throw.sums) == 1:
        (only,) = throw.sums
        return Line("table.roll", name=name, words=words, sum=_sum(only, heard), total=only.total)
    sums = (Line("table.throw.one", sum=_sum(each, heard), total=each.total) for each in throw.sums)
    return Line("table.throw.several", name=name, words=words, sums=joined(sums, "; "))


def _sum(rolled: "Sum", heard: Heard) -> Field:
    from rules.table.notation import Label, Rolled

    parts: list[Field] = []
    for piece in rolled.pieces:
        if isinstance(piece, Label):
            label = heard(piece.text)
            parts += [" ", quoted(label, _LONGEST_LABEL)] if label else []
        else:
            parts.append(_dice(piece) if isinstance(piece, Rolled) else piece)
    return [parts, Line("table.throw.rounded") if rolled.is_rounded else ""]


def _dice(rolled: "Rolled") -> Line:
    notation, raw = str(rolled.dice), rolled.value
    kept = [_face(die, rolled) for die in rolled.faces if not die.dropped]
    dropped = [_face(die, rolled) for die in rolled.faces if die.dropped]
    if kept == [str(raw)] and not dropped and not rolled.dice.success:
        return Line("table.sum.die", raw=raw, dice=notation)
    faces = joined(
        [joined(kept) or "", Line("table.throw.dropped", faces=joined(dropped)) if dropped else ""],
        "; ",
    )
    if rolled.dice.success:
        key = "table.throw.success" if raw == 1 else "table.throw.successes"
        return Line(key, count=raw, dice=notation, faces=faces)
    return Line("table.sum.dice", raw=raw, dice=notation, faces=faces)


def _face(die: "Die", rolled: "Rolled") -> str:
    def shown(face: int) -> str:
        return _FATE.get(face, str(face)) if rolled.dice.is_fate else str(face)

    compound = "+".join(map(shown, die.parts))
    return "→".join([*map(shown, die.before), compound]) + "!" * die.exploded


def _read_dice(request: Request, text: str) -> Found:
    from rules.table.notation import split

    end, may_go_on = split(text)
    return Found(text[:end], end, may_go_on=may_go_on)


_DICE = Arg[str]("2d6+1", _read_dice)


def roll(request: Request) -> None:
    """Roll and answer. Nothing is stored."""
    # The parser takes memory and time, which an arena that rolls no dice never needs.
    from rules.table.notation import Throw, throw

    if request.identity:
        enrolment.admit(request.work, request.arena, request.identity)
    dice, comment = request.arg(_DICE), request.text.lstrip("#! ")
    thrown = throw(f"{dice} : {comment}" if comment else dice, request.work.world.chance.roll)
    if not isinstance(thrown, Throw):
        raise misread(thrown)
    name = request.identity.handle if request.identity else request.person.name
    request.reply(tell(name, thrown, lambda text: own_words(request, text)), unique=True)


_USAGE = Usage(
    _DICE,
    text=FreeText(starts_at=re.compile("[#!]")),
    effect=lambda request: Line("table.would.roll", dice=quoted(request.arg(_DICE))),
)

COMMANDS = [Command("roll", roll, usage=_USAGE)]
