"""Defaults for the part of the adapter interface that only a real network has to work for."""

from adapters.events import Said


class DirectNetwork:
    """A round trip vouches for everyone, private messages need no room, and nothing is free."""

    has_threads = False

    def acknowledge(self, said: Said) -> None:
        """There are no read receipts."""

    def reach(self, key: str) -> bool:
        return True

    def open_private(self, key: str) -> None:
        """Anyone can be written to at once."""

    def could_have_answered(self, key: str, room: str, asked: float, due: float) -> bool:
        return True
