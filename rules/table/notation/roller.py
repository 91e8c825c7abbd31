"""Rolling parsed notation, and keeping every die so that it can be shown."""

import math
import operator
from collections.abc import Callable
from dataclasses import dataclass, field
from fractions import Fraction

from rules.table import limits
from rules.table.dice import Dice
from rules.table.notation.terms import (
    Bracket,
    DiceTerm,
    Faces,
    Label,
    Labelled,
    Negative,
    Notation,
    Number,
    Operation,
    Select,
    Term,
)
from rules.table.refusals import BadNotation, Quantity, Refuse, Snag, require_at_most

_OPERATIONS: dict[str, Callable[[Fraction, Fraction], Fraction | int]] = {
    "+": operator.add,
    "-": operator.sub,
    "*": operator.mul,
    "/": operator.truediv,
    "//": operator.floordiv,
}
_FUNCTIONS: dict[str, Callable[[Fraction], Fraction | int]] = {
    "": Fraction,
    "floor": math.floor,
    "ceil": math.ceil,
    "round": lambda value: math.floor(value + Fraction(1, 2)),
    "abs": abs,
}


@dataclass(slots=True)
class Die:
    parts: list[int]  # several, if explosions compound into it
    before: list[int] = field(default_factory=list)  # what it showed until rerolled or clamped
    exploded: bool = False
    dropped: bool = False

    @property
    def value(self) -> int:
        return sum(self.parts)


@dataclass(frozen=True, slots=True)
class Rolled:
    dice: DiceTerm
    faces: tuple[Die, ...]

    @property
    def value(self) -> int:
        kept = [die.value for die in self.faces if not die.dropped]
        success, failure = self.dice.success, self.dice.failure
        if success is None:
            return sum(kept)
        return sum((face in success) - (failure is not None and face in failure) for face in kept)


@dataclass(frozen=True, slots=True)
class Sum:
    pieces: tuple[Rolled | Label | str, ...]  # as they are written, with signs and numbers as text
    total: int
    is_rounded: bool


@dataclass(frozen=True, slots=True)
class Throw:
    sums: tuple[Sum, ...]
    comment: str


def roll(notation: Notation, dice: Dice) -> Throw:
    roller, sums = _Roller(dice), []
    for term in notation.rolls:
        roller.pieces = []
        exact = roller.value(term)
        if abs(exact) > limits.MAX_TOTAL:
            raise Refuse(BadNotation(Snag.TOO_LARGE, ""))
        sums.append(Sum(tuple(roller.pieces), math.floor(exact), exact.denominator != 1))
    return Throw(tuple(sums), notation.comment)


@dataclass
class _Roller:
    dice: Dice
    extra: int = 0
    pieces: list[Rolled | Label | str] = field(default_factory=list)

    def value(self, term: Term) -> Fraction:
        match term:
            case DiceTerm():
                self.pieces.append(rolled := self._roll(term))
                return Fraction(rolled.value)
            case Number(value, text):
                self.pieces.append(text)
                return value
            case Labelled(inner, label):
                value = self.value(inner)
                self.pieces.append(label)
                return value
            case Negative(inner):
                self.pieces.append("-")
                return -self.value(inner)
            case Bracket(inner, function):
                self.pieces.append(f"{function}(")
                value = self.value(inner)
                self.pieces.append(")")
                return Fraction(_FUNCTIONS[function](value))
            case Operation(left, sign, right):
                first = self.value(left)
                self.pieces.append(f" {sign.replace('*', '×')} ")
                second = self.value(right)
                if "/" in sign and not second:
                    raise Refuse(BadNotation(Snag.BY_ZERO, ""))
                return Fraction(_OPERATIONS[sign](first, second))

    def _roll(self, term: DiceTerm) -> Rolled:
        first = [self._face(term) for _ in range(term.count)]
        faces = [die for face in first for die in self._exploded(term, self._settled(term, face))]
        for select in term.selections:
            _select([die for die in faces if not die.dropped], select)
        return Rolled(term, tuple(faces))

    def _settled(self, term: DiceTerm, face: int) -> Die:
        before: list[int] = []
        while any(face in each.faces and not (each.once and before) for each in term.rerolls):
            before.append(face)
            face = self._another(term)
        for clamp in term.clamps:
            clamped = (max if clamp.way == "mi" else min)(face, clamp.number)
            before += [face] * (clamped != face)
            face = clamped
        return Die([face], before)

    def _exploded(self, term: DiceTerm, die: Die) -> list[Die]:
        explode, chain, face = term.explode, [die], die.value
        while explode and face in (explode.faces or Faces("=", term.range[-1])):
            chain[-1].exploded = explode.way != "!!"
            added = self._settled(term, self._another(term))
            face = added.value
            if explode.way == "!!":
                die.parts.append(face)
            else:
                chain.append(Die([face - (explode.way == "!p")], added.before))
            if explode.way == "!o":
                break
        return chain

    def _another(self, term: DiceTerm) -> int:
        self.extra += 1
        require_at_most(self.extra, Quantity.EXTRA_DICE, limits.MAX_EXTRA_DICE)
        return self._face(term)

    def _face(self, term: DiceTerm) -> int:
        return term.range[self.dice(term.sides) - 1]


def _select(dice: list[Die], select: Select) -> None:
    if isinstance(select.which, Faces):
        for die in dice:
            die.dropped = (die.value in select.which) != select.keep
        return
    ranked = sorted(dice, key=lambda die: die.value, reverse=select.which == "h")
    for rank, die in enumerate(ranked):
        die.dropped = (rank < select.count) != select.keep
