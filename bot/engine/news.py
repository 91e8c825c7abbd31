"""Events that one part of the referee posts and others follow up, without knowing each other."""

from dataclasses import dataclass

from adapters.events import Person
from bot.engine.places import Network, Room


class News:
    """A feature subclasses this for each thing that it reports. These are the engine's own."""

    __slots__ = ()


@dataclass(frozen=True)
class Restarted(News):
    """A start, a reload or a failed commit may have dropped clocks. Each `RoomUp` follows."""


@dataclass(frozen=True)
class Restored(News):
    """The database is a backup, so the secrets in it may be known."""


@dataclass(frozen=True)
class RoomUp(News):
    """The referee is in the room, and can speak there."""

    room: Room


@dataclass(frozen=True)
class RoomDown(News):
    """The referee cannot speak in the room. The clocks that depend on it have been stopped."""

    room: Room
    barred: bool = False  # the network is up: the referee was kicked, banned or muted
    by: Person | None = None


@dataclass(frozen=True)
class RoomMoved(News):
    """The config took a room out of an arena, which has another on the same network."""

    old_id: int
    room: Room
    replaces: bool  # the one is new to the arena, and the other is in none


@dataclass(frozen=True)
class Arrived(News):
    """Someone joined, or has a new nick, host or account."""

    network: Network
    person: Person


@dataclass(frozen=True)
class Spoke(News):
    """Someone said anything at all, on a network that `hears_talk`. Any command was run first."""

    network: Network
    person: Person


@dataclass(frozen=True)
class Left(News):
    network: Network
    person: Person
    netsplit: bool


@dataclass(frozen=True)
class PrivateBlocked(News):
    """A private message is not getting through to someone."""

    network: Network
    person: str  # their key
    invited: bool
    delayed: bool


@dataclass(frozen=True)
class Limited(News):
    """The network has made the referee wait, by a limit that its admin can lift."""

    network: Network
