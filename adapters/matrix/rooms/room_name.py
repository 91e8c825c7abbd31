"""The ways in which a config can name a room."""

import re
from typing import NamedTuple
from urllib.parse import parse_qs, unquote

_LINKS = {"https://matrix.to/#/": "", "matrix:r/": "#", "matrix:roomid/": "!"}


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
