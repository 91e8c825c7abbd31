"""The dice notation of other dice bots. Importing it builds the parser.

>>> (rolled,) = throw("4d6kh3 + 1 for luck", lambda sides: 4).sums
>>> rolled.total
13
"""

import re

from rules.table.dice import Dice
from rules.table.notation.reader import comment_mark, read
from rules.table.notation.roller import Die, Rolled, Sum, Throw, roll
from rules.table.notation.terms import Label
from rules.table.refusals import BadNotation, Refusal, Refuse, Snag

__all__ = ["Die", "Label", "Rolled", "Sum", "Throw", "split", "throw"]


def throw(text: str, dice: Dice) -> Throw | Refusal:
    """Only endless luck, a division by zero or a huge total is refused after dice are rolled."""
    try:
        return roll(read(text), dice)
    except Refuse as stop:
        return stop.refusal


def split(line: str) -> tuple[int, bool]:
    """Return where the dice end, and whether the words after them may be meant for the dice."""
    try:
        read(line)
    except Refuse as stop:
        if isinstance(stop.refusal, BadNotation) and stop.refusal.snag is Snag.COMMENT:
            words = re.finditer(r"\S+?(?=,?\s|,\D|$)", line)
            return [word.end() for word in words][len(stop.refusal.text.split()) - 1], True
        return len(line), False  # so that all of it is refused
    return comment_mark(line)[0], False
