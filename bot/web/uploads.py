"""The bodies that visitors send, which share a bounded amount of memory."""

import asyncio
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from dataclasses import dataclass, field

from aiohttp import web

from bot.textfiles import MAX_BYTES
from bot.web.page_request import TurnedAwayError, busy

MOST_HELD = 8 * MAX_BYTES
_SECONDS_TO_SEND = 30


@dataclass(eq=False)
class _Upload:
    time_limit: asyncio.Timeout | None = None  # None: it is no longer arriving
    content: bytearray = field(default_factory=bytearray)


class Uploads:
    """An upload holds only what it has sent. When room runs out, the slowest gives way."""

    def __init__(self) -> None:
        self._open: list[_Upload] = []

    @asynccontextmanager
    async def sent(self, request: web.Request) -> AsyncIterator[bytes]:
        if (request.content_length or 0) > MAX_BYTES:
            raise _too_large()
        self._open.append(upload := _Upload())
        try:
            await self._read(request, upload)
            yield bytes(upload.content)
        finally:
            self._open.remove(upload)

    async def _read(self, request: web.Request, upload: _Upload) -> None:
        try:
            async with asyncio.timeout(_SECONDS_TO_SEND) as upload.time_limit:
                async for chunk in request.content.iter_any():
                    if not upload.time_limit:
                        raise TimeoutError
                    if len(upload.content) + len(chunk) > MAX_BYTES:
                        raise _too_large()
                    self._make_room(len(chunk), upload)
                    upload.content += chunk
            if not upload.time_limit:  # it was given up just as its end came
                raise TimeoutError
        except TimeoutError:
            raise TurnedAwayError(408, "The record took too long to arrive.") from None
        finally:
            upload.time_limit = None

    def _make_room(self, size: int, upload: _Upload) -> None:
        for older in self._open:
            if size + sum(len(each.content) for each in self._open) <= MOST_HELD:
                return
            if older is upload:
                raise busy()
            if older.time_limit and older.content:
                if not older.time_limit.expired():
                    older.time_limit.reschedule(0)
                older.time_limit, older.content = None, bytearray()


def _too_large() -> TurnedAwayError:
    return TurnedAwayError(413, "This is over 1 MiB, which is a job for netduel verify.")
