"""Sending one message at a time, at the homeserver's pace."""

import asyncio
from collections.abc import Callable

from adapters.matrix.homeserver import LimitedError, OutageError, path
from adapters.matrix.link import Link
from adapters.matrix.render import render
from adapters.matrix.room import Room
from adapters.text import Text

# Where a message may go at this moment, if anywhere.
Route = Callable[[], Room | None]


class Sender:
    def __init__(self, link: Link) -> None:
        self._link = link
        # The rate limit is the account's, so all rooms queue together, first come first served.
        self.turn = asyncio.Lock()

    async def post(self, route: Route, text: Text, transaction: str) -> bool:
        """Return True once the server has the message, or False if there is no route."""
        async with self.turn:
            room = route()
            if room is None:
                return False
            for index, content in enumerate(render(text, room.joined)):
                piece = f"{transaction}.{index}" if index else transaction
                if not await self._put(route, content, piece):
                    return False
            return True

    async def _put(self, route: Route, content: dict[str, object], transaction: str) -> bool:
        link = self._link
        # The route is asked for again after every wait: a room may have stopped being private.
        while (room := route()) and link.keys:
            kind, body = "m.room.message", content
            if room.encrypted:
                kind = "m.room.encrypted"
                body = await link.keys.encrypt(room.id, list(room.joined), content)
                if route() is not room:
                    continue
            try:
                where = path("rooms", room.id, "send", kind, transaction)
                answer = await link.server.ask("PUT", where, body)
            except LimitedError as limit:
                await link.until(lambda: not link.up, limit.wait)
                continue
            if not answer.get("event_id"):
                raise OutageError("the homeserver gave no event id for a message")
            return True
        return False
