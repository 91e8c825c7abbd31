"""Why a table says no. A refusal is always decided before any die is rolled."""

from dataclasses import dataclass
from enum import StrEnum, auto


class Reason(StrEnum):
    CLOSED = auto()
    ALREADY_OPEN = auto()
    GM_ONLY = auto()
    ALREADY_GM = auto()
    SPELLPUNK_ONLY = auto()  # Stats, streaks, Motivation, harm and death.
    PLAIN_ONLY = auto()  # Choosing the dice.
    STYLE_OFF = auto()
    COIN_OFF = auto()
    STYLE_WITH_COIN = auto()
    STYLE_IN_CONTEST = auto()
    COIN_IN_GROUP = auto()
    LEVEL_NEEDED = auto()  # Spending, or a Group Check, without a Challenge Level.
    SPENDING_IN_SECRET = auto()
    SPENDING_UNCALLED = auto()  # open_checks is off, so this check would count for nothing.
    AS_CALLED = auto()  # open_checks is off, so the answer may not change the check.
    SELF_CONTEST = auto()
    NOTHING_WAITING = auto()
    WORDS_NEEDED = auto()
    NO_PENALTY = auto()
    DIE_AT_BEST = auto()  # The chosen die already shows 10.
    NO_FLOURISH = auto()
    NO_MONTAGE = auto()


class Obstacle(StrEnum):
    NO_SHEET = auto()
    NOT_YOURS = auto()
    PLAYERS_ONLY = auto()  # Not for one of the GM's characters.
    OUT = auto()
    NOT_OUT = auto()
    DEAD = auto()
    UNHURT = auto()
    NO_STYLE_POINT = auto()
    NO_SKILL_BONUS = auto()
    NO_COIN = auto()
    HOLDS_COIN = auto()
    NO_MOTIVATION = auto()
    HAS_MOTIVATION = auto()  # So nobody else may pay.
    NO_OPEN_CHECK = auto()
    BUSY = auto()  # Already named in a waiting check.
    ALREADY_IN = auto()


class Quantity(StrEnum):
    DICE = auto()
    SIDES = auto()
    DIE = auto()  # The position of the die to reroll.
    TARGET = auto()
    MODIFIER = auto()
    MODIFIERS = auto()
    AMOUNT = auto()
    MEMBERS = auto()
    SKILLS = auto()
    PLAYERS = auto()
    NPCS = auto()
    WAITS = auto()


@dataclass(frozen=True, slots=True)
class NotAllowed:
    reason: Reason


@dataclass(frozen=True, slots=True)
class Unable:
    """Something about the character `who` stands in the way."""

    who: int | str
    obstacle: Obstacle


@dataclass(frozen=True, slots=True)
class OutOfRange:
    what: Quantity
    low: int
    high: int


@dataclass(frozen=True, slots=True)
class TooMany:
    what: Quantity
    limit: int


@dataclass(frozen=True, slots=True)
class BadNumber:
    """A sheet entry or an option needs a whole number from `low` to `high`."""

    name: str
    low: int
    high: int


@dataclass(frozen=True, slots=True)
class BadSwitch:
    """The option is either on or off."""

    name: str


@dataclass(frozen=True, slots=True)
class BadDice:
    text: str


@dataclass(frozen=True, slots=True)
class BadName:
    """A name needs a letter, only printable characters, and at most `limit` of them."""

    text: str
    limit: int


@dataclass(frozen=True, slots=True)
class UnknownName:
    text: str
    choices: tuple[str, ...]


@dataclass(frozen=True, slots=True)
class AmbiguousName:
    text: str
    choices: tuple[str, ...]


@dataclass(frozen=True, slots=True)
class WhichCharacter:
    """Several of the GM's characters could answer."""

    choices: tuple[str, ...]


Refusal = (
    NotAllowed
    | Unable
    | OutOfRange
    | TooMany
    | BadNumber
    | BadSwitch
    | BadDice
    | BadName
    | UnknownName
    | AmbiguousName
    | WhichCharacter
)


class Refuse(Exception):
    """Carries a refusal up to the public function that returns it. It never leaves the package."""

    def __init__(self, refusal: Refusal) -> None:
        super().__init__(refusal)
        self.refusal = refusal


def require(allowed: object, reason: Reason) -> None:
    if not allowed:
        raise Refuse(NotAllowed(reason))


def require_of(who: int | str, able: object, obstacle: Obstacle) -> None:
    if not able:
        raise Refuse(Unable(who, obstacle))


def require_range(value: int, what: Quantity, low: int, high: int) -> None:
    if not low <= value <= high:
        raise Refuse(OutOfRange(what, low, high))


def require_at_most(count: int, what: Quantity, limit: int) -> None:
    if count > limit:
        raise Refuse(TooMany(what, limit))
