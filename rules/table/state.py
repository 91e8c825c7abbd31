"""A table between two actions. This is a stored shape: a new field needs a default."""

from dataclasses import dataclass, replace
from enum import StrEnum, auto

from rules.table.character import Character
from rules.table.check import Attempt, Boost, Form, Joint, Who
from rules.table.dice import Handful, Pool
from rules.table.names import key


class Kind(StrEnum):
    SPELLPUNK = auto()
    CHECKS = auto()


class Option(StrEnum):
    """Each is a field of `Options`."""

    OPEN_CHECKS = auto()
    STYLE_POINTS = auto()
    COMEBACK_COIN = auto()
    STYLE_LEVEL = auto()
    COIN_MARGIN = auto()
    BONUS = auto()
    DICE = auto()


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

    def character(self, who: Who) -> Character | None:
        """A player's character, or the GM's of that name in any case or spacing."""
        if isinstance(who, int):
            return next((c for c in self.characters if c.who == who), None)
        wanted = key(who)
        return next((c for c in self.npcs if key(str(c.who)) == wanted), None)

    @property
    def npcs(self) -> tuple[Character, ...]:
        return tuple(c for c in self.characters if isinstance(c.who, str))

    def wait_of(self, who: Who) -> Wait | None:
        return next((wait for wait in self.waits if who in wait.members), None)

    def is_player(self, who: Who) -> bool:
        """False for the GM's characters, a sheet in the GM's own name included."""
        return isinstance(who, int) and who != self.gm

    def holds_coin(self, who: Who) -> bool:
        return self.coin is not None and self.coin.holder == who

    def with_characters(self, *changed: Character) -> "Table":
        characters = {c.who: c for c in (*self.characters, *changed)}
        return replace(self, characters=tuple(characters.values()))
