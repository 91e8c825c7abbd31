"""What can be done at a table.

`by` is the id of whoever asks. Where `who` may be None, that means the asker's own character.
Skills and stats go by their proper names, and the GM's characters by theirs in any case or spacing.
"""

from dataclasses import dataclass
from enum import StrEnum, auto

from rules.table.check import Who
from rules.table.state import Option


class Share(StrEnum):
    HALF = auto()
    ALL = auto()


class Gift(StrEnum):
    STYLE = auto()
    COIN = auto()
    MOTIVATION = auto()


@dataclass(frozen=True, slots=True)
class Approach:
    """How a check is made: `[SKILL] [with STAT] [+N|-N] [defend]`. `skill` may name a stat."""

    skill: str | None = None
    stat: str | None = None
    modifiers: tuple[int, ...] = ()
    defend: bool = False


@dataclass(frozen=True, slots=True)
class Reopen:
    """Open a closed table again. Its last GM or an operator may, and becomes the GM."""

    by: int
    dice: str | None = None
    operator: bool = False


@dataclass(frozen=True, slots=True)
class Close:
    by: int
    operator: bool = False


@dataclass(frozen=True, slots=True)
class HandOver:
    by: int
    to: int
    operator: bool = False


@dataclass(frozen=True, slots=True)
class SetOption:
    """Change an option. `value` is a bool for a switch, notation for the dice, or a number."""

    by: int
    option: Option
    value: bool | int | str


@dataclass(frozen=True, slots=True)
class SetSheet:
    """Set numbers on a sheet, making it if need be. A name for `who` is a character of the GM's.

    Spellpunk takes stats, skills, `scratches`, `injuries` and, from the GM, `motivation`. A plain
    table takes any skill names. A skill set to 0 leaves the sheet.
    """

    by: int
    entries: tuple[tuple[str, int], ...] = ()
    who: Who | None = None
    hidden: bool = False
    """Whether a new character of the GM's is kept from the players."""


@dataclass(frozen=True, slots=True)
class NameCharacter:
    """Name a character. With None, a player's character goes by the player's handle again."""

    by: int
    name: str | None
    who: Who | None = None


@dataclass(frozen=True, slots=True)
class CopyCharacter:
    """Make unhurt copies of one of the GM's characters, numbered from 2."""

    by: int
    who: str
    copies: int = 1
    hidden: bool = False


@dataclass(frozen=True, slots=True)
class SetOrder:
    """Set the turn order, or end it if there are no members."""

    by: int
    members: tuple[Who, ...]


@dataclass(frozen=True, slots=True)
class ChangeOrder:
    by: int
    add: tuple[Who, ...] = ()
    remove: tuple[Who, ...] = ()


@dataclass(frozen=True, slots=True)
class NextTurn:
    """Pass the turn on. The GM may, and the player whose turn it is."""

    by: int


@dataclass(frozen=True, slots=True)
class DropSheet:
    by: int
    who: Who | None = None


@dataclass(frozen=True, slots=True)
class MakeCheck:
    """Roll a check. If the GM has called for the same one, this answers that call.

    A `secret` check is the GM's, for any character, and leaves the table exactly as it was.
    """

    by: int
    approach: Approach = Approach()
    target: int | None = None
    style: bool = False
    coin: bool = False
    who: Who | None = None
    secret: bool = False


@dataclass(frozen=True, slots=True)
class Call:
    by: int
    who: Who
    approach: Approach = Approach()
    target: int | None = None


@dataclass(frozen=True, slots=True)
class CallGroup:
    by: int
    members: tuple[Who, ...]
    approach: Approach = Approach()
    target: int | None = None


@dataclass(frozen=True, slots=True)
class Contest:
    by: int
    opponent: Who
    approach: Approach = Approach()
    coin: bool = False
    who: Who | None = None


@dataclass(frozen=True, slots=True)
class Answer:
    """Answer a waiting check (`!in`). The GM need not say `who` if only one is awaited."""

    by: int
    approach: Approach = Approach()
    style: bool = False
    coin: bool = False
    who: Who | None = None


@dataclass(frozen=True, slots=True)
class Cancel:
    """Call off a waiting check: for the GM, `who`'s or the latest; for a player, their contest."""

    by: int
    who: Who | None = None


@dataclass(frozen=True, slots=True)
class Expire:
    """The clock of the waiting check with this serial ran out."""

    serial: int


@dataclass(frozen=True, slots=True)
class Ignore:
    """Spend Motivation to ignore the penalties on `who`'s check. Helping a friend takes `words`."""

    by: int
    who: Who | None = None
    words: str = ""


@dataclass(frozen=True, slots=True)
class Reroll:
    """Spend Motivation to reroll a die. `die` is its position from 1, or else the face it shows."""

    by: int
    who: Who | None = None
    words: str = ""
    die: int | None = None


@dataclass(frozen=True, slots=True)
class Cede:
    """Give the GM half or all of a check's flourishes, in return for Motivation."""

    by: int
    share: Share
    who: Who | None = None


@dataclass(frozen=True, slots=True)
class Hurt:
    by: int
    who: Who
    amount: int


@dataclass(frozen=True, slots=True)
class Heal:
    by: int
    who: Who
    amount: int


@dataclass(frozen=True, slots=True)
class LastAct:
    """Die in one last deed: a check, a contest with `opponent` or, with neither, no roll."""

    by: int
    words: str
    approach: Approach = Approach()
    target: int | None = None
    who: Who | None = None
    opponent: Who | None = None


@dataclass(frozen=True, slots=True)
class Refresh:
    """Bring Motivation back up to its starting value, for `who` or for everyone alive."""

    by: int
    who: Who | None = None


@dataclass(frozen=True, slots=True)
class ResetStreaks:
    by: int
    who: Who


@dataclass(frozen=True, slots=True)
class Give:
    """Give a Style Point, Motivation or the coin. A negative amount takes it away."""

    by: int
    who: Who
    gift: Gift
    amount: int = 1


@dataclass(frozen=True, slots=True)
class CueMontage:
    by: int


@dataclass(frozen=True, slots=True)
class NewScene:
    by: int


@dataclass(frozen=True, slots=True)
class EndSession:
    by: int
    keep: tuple[int, ...] = ()
    by_itself: bool = False
    """The night ran out. The scene stays as it was left."""


@dataclass(frozen=True, slots=True)
class Relink:
    """Move a player to a new id when two deckers are linked. Never refused, even if closed."""

    old: int
    new: int


GmAction = (
    SetOption
    | Call
    | CallGroup
    | Hurt
    | Heal
    | Refresh
    | ResetStreaks
    | Give
    | CueMontage
    | NewScene
    | EndSession
    | CopyCharacter
    | SetOrder
    | ChangeOrder
)
PlayerAction = (
    SetSheet | DropSheet | MakeCheck | Contest | Answer | Cancel | Ignore | Reroll | Cede | LastAct
) | (NameCharacter | NextTurn)
Action = Reopen | Close | HandOver | Expire | Relink | GmAction | PlayerAction
