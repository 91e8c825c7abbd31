"""A table and its characters between two actions. It is stored: a new field needs a default."""

from dataclasses import dataclass, replace
from enum import StrEnum, auto

from rules.table.check import Attempt, Boost, Check, Form, Joint, Who
from rules.table.dice import Handful, Pool
from rules.table.names import key
from rules.table.spellpunk import REPETITION_STEP, Stat


@dataclass(frozen=True, slots=True)
class Streak:
    """Uses of one skill in a row, which Spellpunk penalises."""

    skill: str
    uses: int

    @property
    def penalty(self) -> int:
        """The penalty on the next use."""
        return -REPETITION_STEP * self.uses


@dataclass(frozen=True, slots=True)
class OpenCheck:
    """A character's latest check, while Motivation or a cede can still change it."""

    check: Check
    joint: int | None = None
    """The serial of the group or contest that it belongs to."""
    may_earn_style: bool = False


@dataclass(frozen=True, slots=True)
class Character:
    """A sheet and its condition. A plain table uses only its skills and Style Points."""

    who: Who
    stats: tuple[tuple[Stat, int], ...] = ()
    skills: tuple[tuple[str, int], ...] = ()
    style_points: int = 0
    tracked_motivation: int | None = None
    """None until Motivation first changes, so that a sheet can be entered a stat at a time."""
    entered_scratches: int | None = None
    entered_injuries: int | None = None
    scratches_taken: int = 0
    injuries_taken: int = 0
    out: bool = False
    dead: bool = False
    acting: Streak | None = None
    defending: Streak | None = None
    open_check: OpenCheck | None = None
    name: str | None = None
    """A player's character may have one. The GM's have theirs in `who`."""
    named_by: int | None = None
    hidden: bool = False
    """One of the GM's, whom the players have yet to meet."""

    def stat(self, stat: Stat) -> int:
        return dict(self.stats).get(stat, 0)

    def skill(self, skill: str | None) -> int:
        wanted = key(skill or "")
        return next((value for name, value in self.skills if key(name) == wanted), 0)

    def entry(self, name: str) -> int:
        """Return the number that a Spellpunk sheet has for a stat, skill or track."""
        tracks = {
            "scratches": self.max_scratches,
            "injuries": self.max_injuries,
            "motivation": self.motivation,
        }
        stats = {stat.value: value for stat, value in self.stats}
        return (stats | dict(self.skills) | tracks).get(name, 0)

    @property
    def own_name(self) -> str | None:
        return self.who if isinstance(self.who, str) else self.name

    @property
    def is_hurt(self) -> bool:
        return bool(self.scratches_taken or self.injuries_taken or self.out)

    def repetition(self, attempt: Attempt) -> int:
        """Return the penalty for repeating this attempt's skill: zero or less."""
        streak = self.defending if attempt.defend else self.acting
        return streak.penalty if streak and streak.skill == attempt.skill else 0

    @property
    def starting_motivation(self) -> int:
        return max(0, sum(value for _, value in self.stats) // len(Stat))

    @property
    def motivation(self) -> int:
        tracked = self.tracked_motivation
        return self.starting_motivation if tracked is None else tracked

    @property
    def max_scratches(self) -> int:
        return self._or_avoirdupois(self.entered_scratches)

    @property
    def max_injuries(self) -> int:
        return self._or_avoirdupois(self.entered_injuries)

    @property
    def scratches(self) -> int:
        """How many are left."""
        return self.max_scratches - self.scratches_taken

    @property
    def injuries(self) -> int:
        """How many are left."""
        return self.max_injuries - self.injuries_taken

    def _or_avoirdupois(self, entered: int | None) -> int:
        return max(1, self.stat(Stat.AVOIRDUPOIS)) if entered is None else entered


class Kind(StrEnum):
    SPELLPUNK = auto()
    CHECKS = auto()


class Option(StrEnum):
    """The names of the fields of `Options`."""

    OPEN_CHECKS = auto()
    STYLE_POINTS = auto()
    COMEBACK_COIN = auto()
    STYLE_LEVEL = auto()
    COIN_MARGIN = auto()
    BONUS = auto()
    DICE = auto()


SWITCHES = frozenset({Option.OPEN_CHECKS, Option.STYLE_POINTS, Option.COMEBACK_COIN})

D100 = Pool((Handful(1, 100),))


@dataclass(frozen=True, slots=True)
class Options:
    style_points: bool
    comeback_coin: bool
    dice: Pool | None
    """None for Spellpunk's exploding d10."""
    open_checks: bool = True
    style_level: int = 20
    coin_margin: int = 20
    bonus: int = 5


@dataclass(frozen=True, slots=True)
class Coin:
    holder: int
    mark: int
    """Only a larger miss takes the coin."""


@dataclass(frozen=True, slots=True)
class Entry:
    """One character's answer to a waiting check. Nothing is paid until the dice are rolled."""

    who: Who
    attempt: Attempt
    boost: Boost | None = None
    is_last: bool = False
    """A last act: its die starts at 10, and its character is dead already."""


@dataclass(frozen=True, slots=True)
class Wait:
    """A called, Group or Contested Check that waits for answers. A challenger is named first."""

    serial: int
    form: Form
    members: tuple[Who, ...]
    attempt: Attempt
    """What a member rolls unless their answer says otherwise."""
    target: int | None = None
    entries: tuple[Entry, ...] = ()
    counts: bool = True

    @property
    def awaited(self) -> tuple[Who, ...]:
        answered = {entry.who for entry in self.entries}
        return tuple(who for who in self.members if who not in answered)


@dataclass(frozen=True, slots=True)
class Order:
    members: tuple[Who, ...]
    up: int = 0
    """The position of whoever is up: -1 if they stood first, and have left."""
    round: int = 1

    @property
    def who(self) -> Who | None:
        return self.members[self.up] if self.up >= 0 else None

    def without(self, who: Who) -> "Order | None":
        """Remove a member. If they were up, the next turn is still that of whoever followed."""
        members = tuple(member for member in self.members if member != who)
        up = self.up - (who in self.members[: self.up + 1])
        return Order(members, up, self.round) if members else None


@dataclass(frozen=True, slots=True)
class Table:
    kind: Kind
    gm: int
    options: Options
    is_open: bool = True
    scene: int = 1
    characters: tuple[Character, ...] = ()
    coin: Coin | None = None
    waits: tuple[Wait, ...] = ()
    """Nobody is a member of two."""
    last_serial: int = 0
    joints: tuple[Joint, ...] = ()
    """Groups and contests whose verdict Motivation can still change."""
    montage: tuple[Who, ...] = ()
    """The group that has earned a montage."""
    order: Order | None = None

    def character(self, who: Who) -> Character | None:
        """Find a player's character by id, or one of the GM's by name in any case or spacing."""
        if isinstance(who, int):
            return next((c for c in self.characters if c.who == who), None)
        wanted = key(who)
        return next((c for c in self.npcs if key(str(c.who)) == wanted), None)

    @property
    def npcs(self) -> tuple[Character, ...]:
        return tuple(c for c in self.characters if isinstance(c.who, str))

    def wait_of(self, who: Who) -> Wait | None:
        return next((wait for wait in self.waits if who in wait.members), None)

    def answerers(self, by: int) -> tuple[Who, ...]:
        """Return the characters that `by` could be answering for, if they name none."""
        awaited = [who for wait in self.waits for who in wait.awaited]
        if by != self.gm or by in awaited:
            return (by,)
        return tuple(who for who in awaited if isinstance(who, str)) or (by,)

    def is_player(self, who: Who) -> bool:
        """Return whether `who` is a player: not the GM, nor one of the GM's characters."""
        return isinstance(who, int) and who != self.gm

    def namer(self, character: Character) -> int | None:
        """Return the person who chose the character's name, so that it can be redacted."""
        return character.named_by or (self.gm if isinstance(character.who, str) else None)

    def involves(self, person: int) -> bool:
        return (
            person == self.gm
            or self.holds_coin(person)
            or self.wait_of(person) is not None
            or person in (self.order.members if self.order else ())
            or any(person in (c.who, c.named_by) for c in self.characters)
        )

    def revealing(self, *names: Who) -> "Table":
        """Return the table with these characters no longer hidden."""
        met = (replace(c, hidden=False) for c in self.npcs if c.hidden and c.who in names)
        return self.with_characters(*met)

    def holds_coin(self, who: Who) -> bool:
        return self.coin is not None and self.coin.holder == who

    def with_characters(self, *changed: Character) -> "Table":
        characters = {c.who: c for c in (*self.characters, *changed)}
        return replace(self, characters=tuple(characters.values()))
