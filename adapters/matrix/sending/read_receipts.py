"""Read receipts and typing notices, which cost none of the limit on messages."""

import asyncio
from contextlib import suppress
from functools import partial

from adapters.matrix.link import Link
from adapters.matrix.server.homeserver import MatrixError, path

_NOTICED_SECONDS = 1  # a shorter wait for an answer needs no explaining
_TYPING_SECONDS = 15
_ANSWER_SECONDS = 0.3  # an answer that can go at once has the server to itself for this long


class ReadReceipts:
    def __init__(self, link: Link) -> None:
        self._link = link
        self._unread: dict[str, str] = {}  # room id: the newest command there
        self._typing: set[str] = set()  # where it should show
        self._shown: set[str] = set()

    def heard(self, room_id: str, event_id: str) -> None:
        """Mark a command as read, and show the bot as typing if the answer will have to wait."""
        self._unread[room_id] = event_id
        if self._link.pace.wait > _NOTICED_SECONDS:
            self._typing.add(room_id)
            self._shown.discard(room_id)  # the last notice may have run out
        self._link.start(f"acknowledge {room_id}", partial(self._update, room_id))

    def answered(self, room_id: str) -> None:
        """Stop showing the bot as typing."""
        if room_id in self._typing:
            self._typing.discard(room_id)
            self._link.start(f"acknowledge {room_id}", partial(self._update, room_id))

    async def _update(self, room_id: str) -> None:
        """Send a room's notices one at a time, so that a flood of commands gets one receipt."""
        link = self._link
        if not link.pace.wait:
            await asyncio.sleep(_ANSWER_SECONDS)
        while True:
            typing = room_id in self._typing
            if event_id := self._unread.pop(room_id, None):
                where = path("rooms", room_id, "receipt", "m.read", event_id)
                request = link.server.ask("POST", where, {}, seconds=10)
            elif typing != (room_id in self._shown):
                self._shown ^= {room_id}
                notice = {"typing": typing, "timeout": _TYPING_SECONDS * 1000}
                where = path("rooms", room_id, "typing", link.user)
                request = link.server.ask("PUT", where, notice, seconds=10)
            else:
                return
            with suppress(MatrixError):
                await request
