"""The one interface that every network stands behind."""

from collections.abc import Collection, Sequence
from enum import Enum, auto
from typing import Protocol

from msgspec import Struct

from adapters.events import Person, Said
from adapters.text import Text


class ToRoom(Struct, frozen=True):
    room: str
    text: Text
    # Asks for a `Delivered`. After a crash the same id comes again, with the same text.
    transaction: str | None = None
    thread: str | None = None  # a `Said.thread`, or the transaction of the message that began it
    opens_thread: bool = False  # later messages will give its transaction as their `thread`
    offers: tuple[str, ...] = ()  # a reaction to it is reported with these as `Said.answers`


class ToPerson(Struct, frozen=True):
    """May hold a secret, so the route and its privacy are checked at the moment of sending."""

    person: str  # a `Person.key`
    text: Text
    transaction: str | None = None  # asks for a `Delivered`, once it is on its way to them
    also: tuple[str, ...] = ()  # other readers, within `Allowance.readers`


Outgoing = ToRoom | ToPerson


class Allowance(Struct, frozen=True):
    """What the network is known to let the bot say."""

    seconds_per_message: float = 0  # in the long run; 0: no limit has been met
    longest: int = 400  # the UTF-8 bytes of words that one message holds without being split
    readers: int = 1  # how many people one private message can go to


class Route(Enum):
    """How things stand for a private message to someone."""

    OPEN = auto()  # it would go in its turn
    CLOSED = auto()  # it would wait for them, as for an invitation to be taken, or for their server
    LIMITED = auto()  # it would wait for one of the bot's own limits, as on new rooms or targets


class Exemption(Enum):
    """Whether a room's people share a limit on their lines, and the bot can free them of it."""

    NEEDLESS = auto()
    POSSIBLE = auto()
    NEEDS_RANK = auto()


class Phrases(Struct, frozen=True):
    """The few things that an adapter says by itself. The bot takes them from a voice file."""

    line_refused: str = "..."  # a harmless line, which shows whether a channel has muted the bot
    # The reasons that it gives for going.
    goodbye: str = ""
    dismissed: str = ""  # from a room that the config no longer names
    not_private: str = ""
    unused: str = ""
    muted: str = ""
    own_name: str = ""  # a display name, for an account that has none
    private_name: str = ""  # of a private room that it opens
    private_topic: str = ""  # links to the person's rooms follow it


class UnreachableError(Exception):
    """The message is not out, and is to be sent again unchanged when its way is open.

    A `RoomDown` or `LinkDown` has been reported or, for a private message, `reach` tells when.
    """


class Adapter(Protocol):
    """One connection. It is built with its settings and a `Sink` for its events."""

    @property
    def own_name(self) -> str:
        """The bot's current nick or localpart."""

    @property
    def has_accounts(self) -> bool:
        """Whether people on this network can log in to an account."""

    @property
    def has_threads(self) -> bool:
        """Whether a message can begin a thread."""

    @property
    def is_local(self) -> bool:
        """Whether the host's own keyboard speaks for everyone: any name is present, and trusted."""

    @property
    def allowance(self) -> Allowance:
        """It changes as the adapter learns the network's pace."""

    async def run(self, position: str | None) -> None:
        """Connect, read on from `position`, and reconnect with back-off until cancelled.

        Only the console returns, at the end of its input.
        """

    async def close(self) -> None:
        """Say goodbye and free everything, within a second. `run` has been cancelled."""

    def set_rooms(self, rooms: Sequence[str]) -> None:
        """Be in these rooms and no others. Called before `run`, and again after a reload."""

    async def ready(self) -> None:
        """Wait for the network's pace, so that what to say next is chosen as late as can be."""

    def reach(self, key: str) -> bool:
        """Return whether a private message can go to this person now.

        If not, start to make a route, such as a private room, and report `PrivateOpen` when it
        is worth asking again. Each call that returns False may bring one `PrivateBlocked`.
        """

    def route(self, key: str) -> Route:
        """Unlike `reach`, this only looks."""

    async def send(self, message: Outgoing) -> None:
        """Wait for the network's pace, then send; or raise `UnreachableError`.

        There is one caller, so order is kept. It never waits for a person: the caller keeps a
        private message until `reach` is true.
        """

    async def round_trip(self) -> bool:
        """Return True once all that the server had received before this call is reported.

        Return False if the link is down, or goes down first.
        """

    def could_have_answered(self, key: str, room: str, asked: float, due: float) -> bool:
        """Whether a prompt surely reached them, and a timely answer would have been reported.

        The prompt was delivered `asked` seconds ago, and their time ran out `due` seconds ago.
        A round trip has been made since, which vouches only for the bot's own server.
        """

    def may_have_dropped(self, key: str, room: str, seconds: float) -> bool:
        """Whether the server may have dropped a line of theirs in the last so many seconds."""

    def exemption(self, room: str) -> Exemption:
        """It changes with the bot's rank in the room."""

    def exempt(self, room: str, keys: Collection[str]) -> None:
        """Work towards these people, and no others, being exempt. Call it again now and then."""

    def probe(self, key: str) -> None:
        """Ask someone's client for a sign of life, which is reported as `Alive`."""

    def acknowledge(self, said: Said) -> None:
        """Show the sender that a command was heard, if that costs none of the allowance."""

    def members(self, room: str) -> Sequence[Person]:
        """Everyone in a room but the bot."""

    def find(self, room: str, name: str) -> Sequence[Person]:
        """The members that a nick, user id, localpart or display name could mean."""

    def locate(self, key: str) -> Person | None:
        """Whoever in any of the rooms has this account or mask now."""

    def is_silenced(self, room: str, person: Person) -> bool:
        """Whether the room itself has banned or muted them, as far as the bot can see."""

    def display_name(self, room: str, key: str) -> str:
        """The name that a member shows besides `Person.name`, or "". Anyone can take any."""

    def is_operator(self, room: str, person: Person) -> bool:
        """Whether they are a channel op (half-op and up) or a moderator there now."""
