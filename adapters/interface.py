"""The one interface that every network stands behind."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Protocol

from adapters.events import Person
from adapters.text import Text


@dataclass(frozen=True, slots=True)
class ToRoom:
    room: str
    text: Text
    # Asks for a `Delivered`. After a crash the same id comes again, with the same text.
    transaction: str | None = None


@dataclass(frozen=True, slots=True)
class ToPerson:
    """May hold a secret, so the route and its privacy are checked at the moment of sending."""

    person: str  # a `Person.key`
    text: Text


Outgoing = ToRoom | ToPerson


class UnreachableError(Exception):
    """Nothing was sent. A `RoomDown` or `LinkDown` has been reported, and an "up" will follow."""


class Adapter(Protocol):
    """One connection. It is built with its settings and a `Sink` for its events."""

    @property
    def own_name(self) -> str:
        """The bot's current nick or localpart."""

    @property
    def has_accounts(self) -> bool:
        """Whether people on this network can log in to an account."""

    async def run(self, position: str | None) -> None:
        """Connect, read on from `position`, and reconnect with back-off until cancelled.

        Only the console returns, at the end of its input.
        """

    async def close(self) -> None:
        """Say goodbye and free everything, within a second. `run` has been cancelled."""

    def set_rooms(self, rooms: Sequence[str]) -> None:
        """Be in these rooms and no others. Called before `run`, and again after a reload."""

    async def send(self, message: Outgoing) -> None:
        """Wait for the network's pace, then send; or raise `UnreachableError`.

        There is one caller, so order is kept. It never waits for a person: a private message
        with no safe route yet is held in memory or dropped, with a `PrivateBlocked`.
        """

    async def round_trip(self) -> bool:
        """Return True once all that the server had received before this call is reported.

        Return False if the link is down, or goes down first.
        """

    def members(self, room: str) -> Sequence[Person]:
        """Everyone in a room but the bot."""

    def find(self, room: str, name: str) -> Sequence[Person]:
        """The members that a nick, user id, localpart or display name could mean."""

    def locate(self, key: str) -> Person | None:
        """Whoever in any of the rooms has this account or mask now."""

    def is_operator(self, room: str, person: Person) -> bool:
        """Whether they are a channel op (half-op and up) or a moderator there now."""
