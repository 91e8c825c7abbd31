"""The dice that checks use: a plain table's pool, and Spellpunk's exploding d10."""

import re
from collections.abc import Callable
from dataclasses import dataclass

from rules.table.limits import MAX_DICE, MAX_NOTATION, MAX_NUMBER, MAX_SIDES
from rules.table.refusals import BadDice, BadNotation, Quantity, Refuse, Snag, require_range

Dice = Callable[[int], int]
"""Given a number of sides, rolls one die and returns its face."""

D10 = 10

_TERM = re.compile(r" *([+-]) *(?:([0-9]*)d([0-9]+|%)|([0-9]+)) *")


@dataclass(frozen=True, slots=True)
class Handful:
    count: int
    sides: int
    sign: int = 1


@dataclass(frozen=True, slots=True)
class Pool:
    """Dice and a flat bonus. `str` gives the notation, such as `2d6-d4+1`."""

    handfuls: tuple[Handful, ...]
    bonus: int = 0

    def __str__(self) -> str:
        dice = "".join(
            f"{'+' if each.sign > 0 else '-'}{each.count if each.count > 1 else ''}d{each.sides}"
            for each in self.handfuls
        )
        return dice.removeprefix("+") + (f"{self.bonus:+}" if self.bonus else "")

    def throw(self, dice: Dice) -> tuple[int, ...]:
        """Roll the dice and return their faces in order. Those of subtracted dice are negative."""
        return tuple(
            each.sign * dice(each.sides) for each in self.handfuls for _ in range(each.count)
        )


def read_pool(text: str) -> Pool:
    """Parse dice such as `2d6+1`. Only sums are allowed, so that every check has a raw roll."""
    notation = text.strip().lower().replace("−", "-")
    if not notation.startswith(("+", "-")):
        notation = "+" + notation
    if len(text) > MAX_NOTATION or _TERM.sub("", notation):
        has_dice = re.search(r"d[0-9%f]", notation)
        raise Refuse(BadNotation(Snag.PLAIN_DICE, text) if has_dice else BadDice(text))
    handfuls, bonus = [], 0
    for sign, count, sides, flat in _TERM.findall(notation):
        if flat:
            bonus += int(sign + flat)
            continue
        handful = Handful(int(count or 1), 100 if sides == "%" else int(sides), int(sign + "1"))
        require_range(handful.count, Quantity.DICE, 1, MAX_DICE)
        require_range(handful.sides, Quantity.SIDES, 1, MAX_SIDES)
        handfuls.append(handful)
    if not handfuls:
        raise Refuse(BadDice(text))
    require_range(sum(each.count for each in handfuls), Quantity.DICE, 1, MAX_DICE)
    require_range(bonus, Quantity.MODIFIER, -MAX_NUMBER, MAX_NUMBER)
    return Pool(tuple(handfuls), bonus)


def explode(face: int, dice: Dice) -> tuple[int, ...]:
    """Return this face of a d10, followed by another roll for as long as the last shows 10."""
    faces = [face]
    while faces[-1] == D10:
        faces.append(dice(D10))
    return tuple(faces)
