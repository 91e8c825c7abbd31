"""The reasons why an action is refused. Each is decided before any die of a check is rolled."""

from dataclasses import dataclass
from enum import StrEnum, auto


class Reason(StrEnum):
    """Why an action is not allowed, whichever character it is for."""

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
    NO_ORDER = auto()
    NOT_UP = auto()
    NOBODY_ABLE = auto()
    NAME_TAKEN = auto()


class Obstacle(StrEnum):
    """Why one character cannot do something."""

    NO_SHEET = auto()
    NOT_YOURS = auto()
    PLAYERS_ONLY = auto()  # Not for one of the GM's characters.
    OUT = auto()
    NOT_IN_ORDER = auto()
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
    WORN = auto()  # Hurt or short of Motivation, which a player may not edit away.
    OWN_DEATH = auto()  # The GM may play a player's character, but not end them.


class Quantity(StrEnum):
    """Which number is outside its limits."""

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
    COPIES = auto()
    ORDER = auto()
    REPEATS = auto()
    DEPTH = auto()
    EXTRA_DICE = auto()
    TERMS = auto()


class Snag(StrEnum):
    """Why some dice notation cannot be rolled."""

    UNKNOWN = auto()  # It looks like notation, but is none that is rolled here.
    COMMENT = auto()  # Words that may be meant for the dice follow the text, which is a roll.
    TWO_WAYS = auto()  # Dice bots disagree on what it means.
    JOINED = auto()  # A sign ties a number to a word, so it may belong to the comment.
    WHICH_DICE = auto()  # It stands apart from its dice, and there are several.
    KEEPS = auto()  # It keeps more dice than there are, or none.
    ENDLESS = auto()
    BY_ZERO = auto()
    TOO_LARGE = auto()
    PLAIN_DICE = auto()  # A table's own dice are only added and subtracted.


@dataclass(frozen=True, slots=True)
class BadNotation:
    snag: Snag
    text: str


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
class WhichCharacter:
    """Several of the GM's characters could answer."""

    choices: tuple[str, ...]


Refusal = (
    NotAllowed
    | Unable
    | OutOfRange
    | TooMany
    | BadNumber
    | BadDice
    | BadNotation
    | BadName
    | UnknownName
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
