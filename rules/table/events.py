"""What happened at a table. Characters and totals in an event are as they stand after it."""

from dataclasses import dataclass
from enum import StrEnum, auto

from rules.table.actions import Gift, Share
from rules.table.check import Check, Joint, Who
from rules.table.state import Character, Coin, Entry, Kind, Option, Options, Table, Wait


class Standing(StrEnum):
    OPEN = auto()  # Rolled unasked, and it counts.
    CALLED = auto()
    UNCOUNTED = auto()  # Rolled unasked while open_checks is off.


class GroupStyle(StrEnum):
    UNASKED = auto()
    PAID = auto()  # By every member; the GM may cue a montage.
    FELL_THROUGH = auto()  # Some opted in but not all could or did, so nobody paid.


class Lapse(StrEnum):
    TIMED_OUT = auto()
    CANCELLED = auto()
    REPLACED = auto()
    MEMBER_GONE = auto()
    SCENE_OVER = auto()
    TABLE_CLOSED = auto()


@dataclass(frozen=True, slots=True)
class Opened:
    kind: Kind
    gm: int
    options: Options
    sheets: int
    """How many were kept from before."""


@dataclass(frozen=True, slots=True)
class Closed:
    by: int


@dataclass(frozen=True, slots=True)
class HandedOver:
    old: int
    new: int


@dataclass(frozen=True, slots=True)
class OptionSet:
    option: Option
    value: bool | int | str


@dataclass(frozen=True, slots=True)
class SheetSet:
    character: Character
    entries: tuple[tuple[str, int], ...]
    created: bool


@dataclass(frozen=True, slots=True)
class SheetDropped:
    who: Who


@dataclass(frozen=True, slots=True)
class Named:
    before: Character
    after: Character


@dataclass(frozen=True, slots=True)
class Copied:
    original: str
    copies: tuple[str, ...]


@dataclass(frozen=True, slots=True)
class OrderSet:
    members: tuple[Who, ...]


@dataclass(frozen=True, slots=True)
class TurnBegan:
    who: Who
    round: int


@dataclass(frozen=True, slots=True)
class CoinWon:
    coin: Coin
    taken_from: int | None


@dataclass(frozen=True, slots=True)
class Checked:
    """One character rolled a check. What they spent on it is `check.boost`."""

    check: Check
    standing: Standing
    character: Character
    earned_style: bool = False
    won_coin: CoinWon | None = None
    may_cede: bool = False


@dataclass(frozen=True, slots=True)
class CheckedInSecret:
    """The GM rolled a check that nobody else may be told of."""

    check: Check


@dataclass(frozen=True, slots=True)
class Called:
    """A call, group or contest (`wait.form`) now waits for `wait.awaited`, and needs a clock."""

    wait: Wait


@dataclass(frozen=True, slots=True)
class Answered:
    """A member of a group has answered, and those in `wait.awaited` have yet to."""

    entry: Entry
    wait: Wait


@dataclass(frozen=True, slots=True)
class Lapsed:
    """A waiting check was called off. Nothing was rolled or paid."""

    wait: Wait
    why: Lapse


@dataclass(frozen=True, slots=True)
class GroupChecked:
    joint: Joint
    style: GroupStyle
    absent: tuple[Who, ...]
    """Members who were rolled for when the clock ran out."""


@dataclass(frozen=True, slots=True)
class Contested:
    joint: Joint
    counts: bool


@dataclass(frozen=True, slots=True)
class Motivated:
    """A point of Motivation was spent, which turned the check `before` into `after`."""

    payer: Character
    words: str
    """How a fellow player helped. Empty when the payer made the check."""
    before: Check
    after: Check
    new_face: int | None
    """What the reroll of `before.faces[-1]` showed, or None when penalties were ignored."""
    earned_style: bool
    may_cede: bool
    joint: Joint | None
    """The group or contest that the check belongs to, as it stands now."""


@dataclass(frozen=True, slots=True)
class Ceded:
    """A player traded flourishes for Motivation, and the GM owes them a complication."""

    character: Character
    share: Share
    gained: int
    flourishes: int
    gm: int


@dataclass(frozen=True, slots=True)
class Harmed:
    """A character was hurt. `character.out` says whether this put them out of the scene."""

    character: Character
    scratches: int
    injuries: int


@dataclass(frozen=True, slots=True)
class Healed:
    character: Character
    scratches: int
    injuries: int


@dataclass(frozen=True, slots=True)
class Died:
    who: Who
    words: str
    check: Check | None = None
    """None if the deed is not rolled, or is a contest that has yet to be answered."""


@dataclass(frozen=True, slots=True)
class Refreshed:
    characters: tuple[Character, ...]


@dataclass(frozen=True, slots=True)
class StreaksReset:
    who: Who


@dataclass(frozen=True, slots=True)
class Given:
    who: Who
    gift: Gift
    change: int
    """Negative when something was taken away."""
    total: int
    taken_from: int | None = None
    """Who held the coin that is now given to another."""


@dataclass(frozen=True, slots=True)
class MontageCued:
    members: tuple[Who, ...]


@dataclass(frozen=True, slots=True)
class SceneBegan:
    scene: int
    back: tuple[Character, ...]


@dataclass(frozen=True, slots=True)
class SessionEnded:
    """A game session ended: who lost or kept how many Style Points, and who has the coin."""

    lost: tuple[tuple[Who, int], ...]
    kept: tuple[tuple[Who, int], ...]
    coin: Coin | None


Event = (
    Opened
    | Closed
    | HandedOver
    | OptionSet
    | SheetSet
    | SheetDropped
    | Named
    | Copied
    | OrderSet
    | TurnBegan
    | Checked
    | CheckedInSecret
    | Called
    | Answered
    | Lapsed
    | GroupChecked
    | Contested
    | Motivated
    | Ceded
    | Harmed
    | Healed
    | Died
    | Refreshed
    | StreaksReset
    | Given
    | MontageCued
    | SceneBegan
    | SessionEnded
)


@dataclass(frozen=True, slots=True)
class Stepped:
    """The table after an action, and its events. The action's own comes after any `Lapsed`."""

    state: Table
    events: tuple[Event, ...]
