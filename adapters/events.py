"""What an adapter reports, in the order that it happened.

A room is always named as the config names it, whatever the network calls it.
"""

from collections.abc import Callable
from dataclasses import dataclass


@dataclass(frozen=True, slots=True)
class Person:
    """Someone on a network, as they are at this moment."""

    name: str  # the nick, or the Matrix localpart; never a display name
    account: str | None = None  # the case-folded services account, or the Matrix user id
    mask: str | None = None  # IRC only: "nick!user@host", with the nick case-folded

    @property
    def key(self) -> str:
        """What they are known and addressed by: the account, or for a guest the mask."""
        return self.account or self.mask or self.name

    @property
    def origin(self) -> str | None:
        """The "user@host" that they connect from."""
        return self.mask.partition("!")[2] if self.mask else None


@dataclass(frozen=True, slots=True)
class Said:
    """A message that may be a command. Never a notice, an edit, history or the bot's own."""

    sender: Person
    room: str | None  # None: in private
    words: str  # one clean line, without formatting; a mention pill becomes its user id
    addressed: bool = False  # it began with the bot's name, which has been cut off
    event_id: str | None = None  # where the network may deliver it again after a restart
    backlog: bool = False  # sent while the bot was away


@dataclass(frozen=True, slots=True)
class Unreadable:
    """A message that could not be decrypted."""

    sender: Person
    room: str | None


@dataclass(frozen=True, slots=True)
class Changed:
    """One connection has a new nick, host or account."""

    before: Person
    after: Person


@dataclass(frozen=True, slots=True)
class Arrived:
    """Someone joined one of the rooms."""

    person: Person


@dataclass(frozen=True, slots=True)
class Left:
    """Someone is no longer in any of the rooms."""

    person: Person
    netsplit: bool = False


@dataclass(frozen=True, slots=True)
class PrivateBlocked:
    """A private message is not getting through: it was blocked, or an invitation waits."""

    person: str  # the key that it was addressed to
    invited: bool = False


@dataclass(frozen=True, slots=True)
class Delivered:
    """The server has taken the room message with this transaction id."""

    transaction: str


@dataclass(frozen=True, slots=True)
class Position:
    """Every message up to this read position has been reported."""

    token: str


@dataclass(frozen=True, slots=True)
class CaughtUp:
    """Logged in, and all that was missed has been reported. Comes before any `RoomUp`."""


@dataclass(frozen=True, slots=True)
class LinkDown:
    """The network is lost, and every room with it. The adapter keeps trying."""

    reason: str


@dataclass(frozen=True, slots=True)
class RoomUp:
    """The bot is in the room, knows who is there, and can speak."""

    room: str


@dataclass(frozen=True, slots=True)
class RoomDown:
    """The bot cannot join the room, or speak in it. The adapter keeps trying."""

    room: str
    reason: str


# What is neither talk nor a receipt.
Notice = (
    Unreadable
    | Changed
    | Arrived
    | Left
    | PrivateBlocked
    | Position
    | CaughtUp
    | LinkDown
    | RoomUp
    | RoomDown
)
Event = Said | Delivered | Notice

# Only enqueues: it never blocks, and never raises.
Sink = Callable[[Event], None]
