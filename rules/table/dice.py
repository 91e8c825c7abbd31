"""Dice notation, and Spellpunk's exploding d10."""

import re
from collections.abc import Callable
from dataclasses import dataclass

from rules.table.limits import MAX_DICE, MAX_NOTATION, MAX_NUMBER, MAX_SIDES
from rules.table.refusals import BadDice, Quantity, Refusal, Refuse, require_range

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
        """The faces in order. Those of subtracted dice are negative."""
        return tuple(
            each.sign * dice(each.sides) for each in self.handfuls for _ in range(each.count)
        )


@dataclass(frozen=True, slots=True)
class Roll:
    pool: Pool
    faces: tuple[int, ...]

    @property
    def total(self) -> int:
        return sum(self.faces) + self.pool.bonus


def roll(text: str, dice: Dice) -> Roll | Refusal:
    """Roll notation such as `2d6+1`, `d%` or `d20 - d4`. It needs no table, and changes none."""
    try:
        pool = read_pool(text)
    except Refuse as stop:
        return stop.refusal
    return Roll(pool, pool.throw(dice))


def read_pool(text: str) -> Pool:
    notation = text.strip().lower().replace("−", "-")
    if not notation.startswith(("+", "-")):
        notation = "+" + notation
    if len(text) > MAX_NOTATION or _TERM.sub("", notation):
        raise Refuse(BadDice(text))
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
    """This face of the d10, and every further face that its tens bring."""
    faces = [face]
    while faces[-1] == D10:
        faces.append(dice(D10))
    return tuple(faces)
