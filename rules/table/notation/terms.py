"""The syntax tree of a roll. `str` of a dice term gives its notation back."""

import operator
from dataclasses import dataclass
from fractions import Fraction
from typing import TypeAlias

_COMPARE = {"=": operator.eq, ">=": operator.ge, "<=": operator.le}


@dataclass(frozen=True, slots=True)
class Faces:
    """Some of a die's faces, such as `>=5`. The sign is inclusive, as dice bots differ on `>`."""

    sign: str
    number: int

    def __contains__(self, face: int) -> bool:
        return bool(_COMPARE[self.sign](face, self.number))

    def __str__(self) -> str:
        return f"{self.sign}{self.number}"


@dataclass(frozen=True, slots=True)
class Reroll:
    faces: Faces
    once: bool

    def __str__(self) -> str:
        return f"{'ro' if self.once else 'rr'}{self.faces}"


@dataclass(frozen=True, slots=True)
class Explode:
    faces: Faces | None  # None: the highest
    way: str = "!"  # or `!o`, only once; `!!`, into the same die; `!p`, each less 1

    def __str__(self) -> str:
        return f"{self.way}{self.faces or ''}"


@dataclass(frozen=True, slots=True)
class Select:
    keep: bool
    which: Faces | str  # or `h` or `l`: the highest or lowest `count`
    count: int = 0

    def __str__(self) -> str:
        if isinstance(self.which, Faces):
            return f"{'k' if self.keep else 'p'}{self.which}"
        return f"{'k' if self.keep else 'd'}{self.which}{self.count}"


@dataclass(frozen=True, slots=True)
class Clamp:
    way: str  # `mi` or `ma`
    number: int

    def __str__(self) -> str:
        return f"{self.way}{self.number}"


@dataclass(slots=True)
class DiceTerm:
    """Some dice, which are rerolled, clamped, exploded, selected and counted, in that order."""

    count: int
    sides: int
    is_fate: bool = False
    rerolls: tuple[Reroll, ...] = ()
    clamps: tuple[Clamp, ...] = ()
    explode: Explode | None = None
    selections: tuple[Select, ...] = ()
    success: Faces | None = None
    failure: Faces | None = None

    @property
    def range(self) -> range:
        return range(-1, 2) if self.is_fate else range(1, self.sides + 1)

    def __str__(self) -> str:
        after = "".join(map(str, [*self.selections, self.success or ""]))
        # Without a space, they would be read as the faces that explode, or as `!p`.
        gap = " " if self.explode and after[:1] in ("<", ">", "=", "p") else ""
        steps = [*self.rerolls, *self.clamps, self.explode or "", gap, after]
        return (
            f"{self.count if self.count > 1 else ''}d{'F' if self.is_fate else self.sides}"
            f"{''.join(map(str, steps))}{f'f{self.failure}' if self.failure else ''}"
        )


@dataclass(frozen=True, slots=True)
class Number:
    value: Fraction
    text: str


@dataclass(frozen=True, slots=True)
class Label:
    text: str


@dataclass(frozen=True, slots=True)
class Labelled:
    term: "Term"
    label: Label


@dataclass(frozen=True, slots=True)
class Operation:
    left: "Term"
    sign: str
    right: "Term"


@dataclass(frozen=True, slots=True)
class Negative:
    term: "Term"


@dataclass(frozen=True, slots=True)
class Bracket:
    term: "Term"
    function: str = ""


Term: TypeAlias = DiceTerm | Number | Labelled | Operation | Negative | Bracket


@dataclass(frozen=True, slots=True)
class Notation:
    rolls: tuple[Term, ...]  # with repeats written out
    comment: str
