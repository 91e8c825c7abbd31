"""A rolled check, with all of its arithmetic."""

from dataclasses import dataclass, replace
from enum import StrEnum, auto

from rules.table.dice import Pool
from rules.table.spellpunk import FLOURISH_STEP, TARGET, Stat

Who = int | str
"""A player's id, or the name of one of the GM's characters."""


class Form(StrEnum):
    SOLO = auto()
    GROUP = auto()
    CONTEST = auto()


class Boost(StrEnum):
    STYLE = auto()
    COIN = auto()


class Part(StrEnum):
    STAT = auto()
    SKILL = auto()
    MODIFIER = auto()
    REPETITION = auto()
    STYLE = auto()
    COIN = auto()


@dataclass(frozen=True, slots=True)
class Attempt:
    """The skill, stat and modifiers of a check, once the rules have validated them."""

    skill: str | None = None
    stat: Stat | None = None
    modifiers: tuple[int, ...] = ()
    defend: bool = False


@dataclass(frozen=True, slots=True)
class Check:
    """A rolled check. Its `total` is the dice (`values`) plus all else (`terms`)."""

    who: Who
    attempt: Attempt
    target: int | None
    pool: Pool | None
    """None for Spellpunk's exploding d10."""
    faces: tuple[int, ...]
    stat_bonus: int = 0
    skill_bonus: int = 0
    repetition: int = 0
    boost: Boost | None = None
    boost_bonus: int = 0
    penalties_ignored: bool = False
    won: bool = False
    """Whether it is ahead in a contest."""

    @property
    def values(self) -> tuple[int, ...]:
        """What each die adds. An exploding die's later faces count half: 10, 10, 6 add 10, 5, 3."""
        if self.pool:
            return self.faces
        return (self.faces[0], *(face // 2 for face in self.faces[1:]))

    @property
    def raw(self) -> int:
        return sum(self.values)

    @property
    def penalty(self) -> int:
        """The sum of the penalties that Motivation could still ignore: zero or less."""
        penalties = (Part.MODIFIER, Part.REPETITION)
        return sum(value for part, value in self.terms if part in penalties and value < 0)

    @property
    def terms(self) -> tuple[tuple[Part, int], ...]:
        """Everything added to the dice, in order. A named stat or skill is listed even at 0."""
        terms = []
        if self.attempt.stat:
            terms.append((Part.STAT, self.stat_bonus))
        if self.attempt.skill:
            terms.append((Part.SKILL, self.skill_bonus))
        modifiers = (self.pool.bonus if self.pool else 0, *self.attempt.modifiers)
        changes = [*((Part.MODIFIER, n) for n in modifiers), (Part.REPETITION, self.repetition)]
        terms += [(part, n) for part, n in changes if n > 0 or (n and not self.penalties_ignored)]
        if self.boost:
            terms.append((Part(self.boost), self.boost_bonus))
        return tuple(terms)

    @property
    def total(self) -> int:
        return self.raw + sum(value for _, value in self.terms)

    @property
    def success(self) -> bool | None:
        """Whether the total reached the target. None if there is none, as in a contest."""
        return None if self.target is None else self.total >= self.target

    @property
    def miss(self) -> int:
        """How far the total fell short, or 0."""
        return 0 if self.target is None else max(0, self.target - self.total)

    @property
    def flourishes(self) -> int:
        """Spellpunk's extra flourishes, beyond the description that every success earns."""
        if self.pool or not (self.success or self.won):
            return 0
        return max(0, self.total - TARGET) // FLOURISH_STEP


@dataclass(frozen=True, slots=True)
class Joint:
    """The rolls of a Group Check, or of a Contested Check with the challenger's first."""

    serial: int
    form: Form
    checks: tuple[Check, ...]

    @property
    def successes(self) -> int:
        return sum(bool(check.success) for check in self.checks)

    @property
    def success(self) -> bool:
        """Whether a group passed, which takes at least half of its members."""
        return 2 * self.successes >= len(self.checks)

    @property
    def winner(self) -> Who | None:
        """Who won a contest, or None for a tie."""
        best = max(check.total for check in self.checks)
        leaders = [check.who for check in self.checks if check.total == best]
        return leaders[0] if len(leaders) == 1 else None

    def judged(self) -> "Joint":
        """Return it with a contest's winner marked on their check."""
        winner = self.winner if self.form is Form.CONTEST else None
        return replace(self, checks=tuple(replace(c, won=c.who == winner) for c in self.checks))
