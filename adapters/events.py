"""What an adapter reports, in the order that it happened.

A room is always named as the config names it, whatever the network calls it.
"""

from collections.abc import Callable
from typing import Literal

from msgspec import Struct


class Person(Struct, frozen=True):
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


class Said(Struct, frozen=True):
    """A message that may be a command. Never a notice, history or the bot's own."""

    sender: Person
    room: str | None  # None: in private
    words: str  # one clean line, without formatting; a mention pill becomes its user id
    addressed: bool = False  # it began with the bot's name, which has been cut off
    event_id: str | None = None  # where the network may deliver it again after a restart
    backlog: bool = False  # sent while the bot was away
    thread: str | None = None  # the thread that it was said in, and is answered in
    emote: bool = False  # `/me`
    from_bot: bool = False  # the network marks the sender as a bot
    # Who sent it under the sender's name, with RELAYMSG; nameless if the server does not say.
    relayed_by: Person | None = None
    edits: str | None = None  # the `event_id` of the sender's message that this one corrects
    spoiler: bool = False  # some of it was hidden
    in_passing: bool = False  # `addressed` only by a reply, or by a mention in mid-sentence
    answers: tuple[str, ...] = ()  # it is a reaction, "yes" or "no", to these `ToRoom.offers`
    next_lines: tuple["Said", ...] = ()  # of the same message, where one can hold several


class Unreadable(Struct, frozen=True):
    """A message that could not be decrypted, or could not be trusted."""

    sender: Person
    room: str | None
    why: Literal["no key", "withheld", "unverified", "unknown device", "plain"] = "no key"


class Changed(Struct, frozen=True):
    """One connection has a new nick, host or account."""

    before: Person
    after: Person


class Arrived(Struct, frozen=True):
    """Someone joined one of the rooms."""

    person: Person


class Left(Struct, frozen=True):
    """Someone is no longer in any of the rooms."""

    person: Person
    netsplit: bool = False
    stays: bool = False  # IRC only: they parted or were kicked, so their connection goes on


class Alive(Struct, frozen=True):
    """Someone's client has answered `Adapter.probe`."""

    person: Person


class PrivateBlocked(Struct, frozen=True):
    """A private message is not getting through: it was blocked, or an invitation waits."""

    person: str  # the key that it was addressed to
    invited: bool = False
    delayed: bool = False  # only the server's rate limit stands in the way


class PrivateOpen(Struct, frozen=True):
    """It is worth asking `Adapter.reach` again about someone for whom it returned False."""

    person: str


class Delivered(Struct, frozen=True):
    """The message with this transaction id is out, as far as the adapter can tell."""

    transaction: str


class Filtered(Struct, frozen=True):
    """The message with this transaction id was refused as it is worded, and will never be out."""

    transaction: str


class Position(Struct, frozen=True):
    """Every message up to this read position has been reported.

    IRC has no such position, and stores here what it has learnt of the server.
    """

    token: str


class CaughtUp(Struct, frozen=True):
    """Logged in, and all that was missed has been reported. Comes before any `RoomUp`."""


class LinkDown(Struct, frozen=True):
    """The network is lost, and every room with it. The adapter keeps trying."""

    reason: str


class RoomUp(Struct, frozen=True):
    """The bot is in the room, knows who is there, and can speak."""

    room: str


class RoomDown(Struct, frozen=True):
    """The bot cannot join the room, or speak in it. The adapter keeps trying."""

    room: str
    reason: str
    by: Person | None = None  # who kicked, banned or muted the bot, where the network shows it


class Visibility(Struct, frozen=True):
    """Whether anyone may find and join a room. It is reported on joining, and at each change."""

    room: str
    public: bool


class NeedsVoice(Struct, frozen=True):
    """The server is dropping lines that it would pass if the bot had voice in this room."""

    room: str


class Limited(Struct, frozen=True):
    """The server has made the bot wait, by a limit that the server's admin can lift."""


# What is neither talk nor for the outbox alone.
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
    | Visibility
    | NeedsVoice
    | Limited
)
Event = Said | Delivered | Filtered | PrivateOpen | Alive | Notice

# Only enqueues: it never blocks, and never raises.
Sink = Callable[[Event], None]
