"""What a Matrix connection needs to know, and the ways in which a config can name a room."""

import re
from dataclasses import dataclass, field
from pathlib import Path
from typing import NamedTuple
from urllib.parse import parse_qs, quote, unquote, urlencode

from adapters.interface import Phrases

# The one file in `MatrixSettings.folder` that a backup keeps. A folder that holds nothing
# else leads to a new device, signed by the same identity.
SEED_FILE = "cross-signing.seed"
_LINKS = {"https://matrix.to/#/": "", "matrix:r/": "#", "matrix:roomid/": "!"}


@dataclass(frozen=True)
class MatrixSettings:
    network: str  # its name in the config, for the log
    url: str | None  # None: as the user's server says in `.well-known`
    user: str
    folder: Path  # the adapter's own: its login, keys and private rooms
    password: str | None = field(default=None, repr=False)
    access_token: str | None = field(default=None, repr=False)
    refresh_token: str | None = field(default=None, repr=False)
    encryption: bool = True  # whether the private rooms that the bot opens are encrypted
    assumes_limits: bool = False  # Synapse's defaults, until the server shows otherwise
    only_looking: bool = False  # for a check, which sets no profile and replaces no identity
    phrases: Phrases = field(default_factory=Phrases)
    retry_seconds: float = 1.0  # the first wait after a failure; later ones double
    hint_seconds: float = 3.0  # how long an invitation may wait before a `PrivateBlocked`
    key_seconds: float = 30.0  # how long a message waits for its key
    hold_seconds: float = 600.0  # how long to go on trying for a private room


class RoomName(NamedTuple):
    target: str  # an alias or an id
    via: list[str]  # servers that can let the bot in


def parse_room_name(name: str) -> RoomName | None:
    """Read an alias, an id with any `?via=`, or a link to either."""
    target, _, query = name.partition("?")
    if name.startswith("#"):  # an alias may hold a "?"
        target, query = name.rpartition("?")[::2] if "?via=" in name else (name, "")
    for start, sigil in _LINKS.items():
        if name.lower().startswith(start):
            target = sigil + unquote(target[len(start) :].partition("/")[0])
    if not re.fullmatch(r"#[^\s:]+:\S+|!\S+", target) or re.search(r"\s", query):
        return None
    return RoomName(target, parse_qs(query).get("via", []))


def room_name(name: str) -> RoomName:
    """As `parse_room_name`, for a name that the config has already accepted."""
    return parse_room_name(name) or RoomName(name, [])


def link_to(name: str) -> str:
    """Return the address that opens a room in any client."""
    target, via = room_name(name)
    query = f"?{urlencode({'via': via}, doseq=True)}" if via else ""
    return f"https://matrix.to/#/{quote(target, safe='!:')}{query}"
