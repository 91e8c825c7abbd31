"""Defaults for the part of the adapter interface that only a real network has to work for."""

from collections.abc import Collection

from adapters.events import Said
from adapters.interface import Exemption, Route


class DirectNetwork:
    """A round trip vouches for everyone, private messages need no room, and nothing is free."""

    has_threads = False

    def acknowledge(self, said: Said) -> None:
        """There are no read receipts."""

    def reach(self, key: str) -> bool:
        return True

    def route(self, key: str) -> Route:
        return Route.OPEN

    def could_have_answered(self, key: str, room: str, asked: float, due: float) -> bool:
        return True

    def may_have_dropped(self, key: str, room: str, seconds: float) -> bool:
        return False

    def exemption(self, room: str) -> Exemption:
        return Exemption.NEEDLESS

    def exempt(self, room: str, keys: Collection[str]) -> None:
        """Nobody shares a limit."""

    def probe(self, key: str) -> None:
        """No connection outlives its person."""

    def display_name(self, room: str, key: str) -> str:
        return ""
