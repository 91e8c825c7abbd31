"""A table's refusals in words."""

from typing import assert_never

from bot.features.tables.narrate.cast import Cast, series
from bot.names import nearest
from bot.narration.line import RefusedError, joined, quoted
from rules.table import Refusal, refusals

_LONGEST_ECHO = 40


def objection(refusal: Refusal, cast: Cast) -> RefusedError:
    match refusal:
        case refusals.NotAllowed(reason):
            return RefusedError(f"table.no.{reason}", gm=cast.listed(cast.table.gm))
        case refusals.Unable(who, obstacle):
            return RefusedError(f"table.unable.{obstacle}", name=cast.listed(who))
        case _:
            return misread(refusal)


def misread(refusal: Refusal) -> RefusedError:
    """Word a refusal that is only about what was typed, and so needs no table."""
    match refusal:
        case refusals.OutOfRange(what, low, high):
            return RefusedError(f"table.range.{what}", low=low, high=high)
        case refusals.TooMany(what, limit):
            return RefusedError(f"table.range.{what}", high=limit)
        case refusals.BadNumber(name, low, high):
            return RefusedError("table.bad.number", word=quoted(name), low=low, high=high)
        case refusals.BadDice(text):
            return RefusedError("table.bad.dice", word=quoted(text, _LONGEST_ECHO))
        case refusals.BadNotation(snag, text):
            return RefusedError(f"table.notation.{snag}", word=quoted(text, _LONGEST_ECHO))
        case refusals.BadName(text, limit):
            return RefusedError("table.bad.name", word=quoted(text, _LONGEST_ECHO), most=limit)
        case refusals.UnknownName(text, choices):
            word = quoted(text, _LONGEST_ECHO)
            if near := nearest(text, choices):
                return RefusedError("table.bad.near_miss", word=word, near=near)
            return RefusedError("table.bad.unknown", word=word, choices=joined(choices))
        case refusals.WhichCharacter(choices):
            either = series([quoted(choice) for choice in choices], "who.or")
            return RefusedError("table.bad.which", choices=either, first=quoted(choices[0]))
        case refusals.NotAllowed() | refusals.Unable():
            raise ValueError(f"{refusal} comes only from a table")
        case _:
            assert_never(refusal)
