"""The public face of each arena in the config."""

from dataclasses import dataclass
from ipaddress import ip_address
from typing import NamedTuple
from urllib.parse import quote, urlsplit

from bot.config.model import ArenaSection
from bot.config.networks import IrcSection, MatrixSection
from bot.config.settings import Settings
from bot.engine.places import Arena, Room
from bot.engine.world import World

_LOCAL_ENDINGS = (".localhost", ".local", ".internal", ".lan", ".home.arpa")


class Door(NamedTuple):
    """A way in."""

    kind: str
    room: str
    note: str = ""
    link: str = ""


@dataclass(frozen=True)
class Venue:
    """A copy of an arena that another thread may read while the config is reloaded."""

    id: int
    name: str
    doors: tuple[Door, ...]
    is_up: bool  # the referee can speak in one of its rooms
    _config: ArenaSection

    @property
    def path(self) -> str:
        return f"arenas/{quote(self.name)}"

    def settings(self, overrides: str) -> Settings:
        return Arena(self.id, self.name, self._config).settings(overrides)


def venues_of(world: World) -> dict[int, Venue]:
    return {
        arena.id: Venue(
            arena.id,
            arena.name,
            _doors(arena),
            any(room.is_up for room in arena.rooms),
            arena.config,
        )
        for arena in world.arenas.values()
        if arena.is_public
    }


def _doors(arena: Arena) -> tuple[Door, ...]:
    doors = tuple(map(_door, arena.rooms))
    if chat := arena.config.web_chat:
        return Door("Web chat", urlsplit(chat).netloc, link=chat), *doors
    return doors


def _door(room: Room) -> Door:
    network = room.network.config
    if isinstance(network, MatrixSection):
        if room.name.startswith("#"):
            return Door(
                "Matrix", room.name, link=f"https://matrix.to/#/{quote(room.name, safe=':')}"
            )
        return Door("Matrix", "A room with no public address", "ask for an invitation")
    if not isinstance(network, IrcSection):
        return Door("Terminal", "netduel play", "on the host's machine")
    server = urlsplit(network.url)
    has_key = room.name.lower() in map(str.lower, network.channel_keys)
    key = ", with a key" if has_key else ""
    if not _is_public(server.hostname or ""):
        return Door("IRC", room.name, f"on {room.network.name}{key}")
    link = f"{server.scheme}://{server.netloc}/{quote(room.name, safe='')}"
    tls = " (TLS)" if server.scheme == "ircs" else ""
    return Door("IRC", room.name, f"on {server.netloc}{tls}{key}", link)


def _is_public(host: str) -> bool:
    """An address inside the host's own network is of no use to a visitor, and not their affair."""
    try:
        return ip_address(host).is_global
    except ValueError:
        return "." in host and not host.endswith(_LOCAL_ENDINGS)
