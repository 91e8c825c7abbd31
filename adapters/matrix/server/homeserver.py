"""Requests to the homeserver, with every failure raised as what it means.

nio's own request methods return their errors, ignore `Retry-After`, and give up on a whole
sync over one bad event. So they are not used.
"""

import asyncio
import json
import ssl
from collections.abc import Awaitable, Callable, Mapping
from urllib.parse import quote, urlencode

import aiohttp

from adapters.matrix.server.wire import Json, part, string
from adapters.text import clean

# Refusals that are about the account, so that no other request would fare better.
_ACCOUNT_TROUBLE = {
    "M_CONSENT_NOT_GIVEN",
    "M_RESOURCE_LIMIT_EXCEEDED",
    "M_USER_LOCKED",
    "M_USER_SUSPENDED",
}


class MatrixError(Exception):
    """A request failed. The message is for the operator, and holds no secret."""

    def __init__(self, reason: str, status: int = 0, body: Json | None = None) -> None:
        super().__init__(reason)
        self.status = status
        self.body = body or {}


class OutageError(MatrixError):
    """The server is not serving; the same request may work later."""


class LoggedOutError(MatrixError):
    """The access token no longer works."""


class RejectedError(MatrixError):
    """The server understood, and said no."""


class LimitedError(MatrixError):
    """The rate limit refused a request, which may be made again in `wait` seconds."""

    def __init__(self, wait: float) -> None:
        super().__init__(f"the homeserver's rate limit asks for a wait of {wait:.0f} s", 429)
        self.wait = wait


def path(*segments: str) -> str:
    """Join segments, which may be ids with any character in them."""
    return "".join(["/" + quote(segment, safe="") for segment in segments])


class Homeserver:
    def __init__(self, url: str) -> None:
        self.url = url.rstrip("/")
        self.token = ""
        self.renew: Callable[[], Awaitable[None]] | None = None  # replaces an expired token
        self._renewal: asyncio.Future[None] | None = None
        self._session: aiohttp.ClientSession | None = None

    async def ask(
        self,
        method: str,
        where: str,
        body: Json | None = None,
        query: Mapping[str, str | list[str]] | None = None,
        seconds: float = 60,
    ) -> Json:
        """Make one request of the client API, renewing the access token if it has expired."""
        target = f"{self.url}/_matrix/client/v3{where}"
        if query:
            target += "?" + urlencode(query, doseq=True)
        token = self.token
        try:
            return await self.fetch(target, method, body, token, seconds)
        except LoggedOutError:
            if not self.renew:
                raise
        if self.token == token:
            if self._renewal is None or self._renewal.done():
                self._renewal = asyncio.ensure_future(self.renew())
            # A refresh token is spent at once, so its answer is awaited even if this is cancelled.
            await asyncio.shield(self._renewal)
        return await self.fetch(target, method, body, self.token, seconds)

    async def upload(self, png: bytes) -> str:
        """Store a picture on the server, and return its `mxc://` address."""
        url = f"{self.url}/_matrix/media/v3/upload"
        return string(await self.fetch(url, "POST", png, self.token), "content_uri")

    async def fetch(
        self,
        url: str,
        method: str = "GET",
        body: Json | bytes | None = None,
        token: str = "",
        seconds: float = 30,
    ) -> Json:
        """Make one request to any address, and return its JSON or raise a `MatrixError`."""
        if self._session is None:
            # With a limit on connections, requests that wait for other servers could take them all.
            connector = aiohttp.TCPConnector(limit=0, ssl=ssl.create_default_context())
            self._session = aiohttp.ClientSession(connector=connector)
        headers = {"Content-Type": "image/png" if isinstance(body, bytes) else "application/json"}
        if token:
            headers["Authorization"] = f"Bearer {token}"
        data = json.dumps(body) if isinstance(body, dict) else body
        limit = aiohttp.ClientTimeout(total=seconds, connect=15)
        try:
            async with self._session.request(
                method, url, data=data, headers=headers, timeout=limit
            ) as reply:
                raw = await reply.read()
        except TimeoutError:
            raise OutageError("the homeserver did not answer in time") from None
        except (aiohttp.ClientError, OSError) as error:
            # The text of a response error may quote the request.
            quotes = isinstance(error, aiohttp.ClientResponseError)
            detail = type(error).__name__ if quotes else error
            raise OutageError(f"cannot reach the homeserver: {detail}") from None
        try:
            answer = json.loads(raw)
        except (ValueError, RecursionError):
            answer = None
        if reply.status == 200 and isinstance(answer, dict):
            return answer
        raise _failure(reply.status, part(answer), reply.headers.get("Retry-After", ""))

    async def insist(
        self,
        method: str,
        where: str,
        body: Json | None = None,
        query: Mapping[str, str | list[str]] | None = None,
        seconds: float = 60,
    ) -> Json:
        """Make a request, waiting out any rate limit."""
        while True:
            try:
                return await self.ask(method, where, body, query, seconds)
            except LimitedError as limit:
                await asyncio.sleep(limit.wait)

    async def close(self) -> None:
        if self._renewal:
            await asyncio.wait([self._renewal], timeout=2)
        if self._session:
            await self._session.close()
            self._session = None


def _failure(status: int, body: Json, retry_after: str) -> MatrixError:
    code = string(body, "errcode")
    if status == 429:
        return LimitedError(_wait(body, retry_after))
    said = clean(f"{status} {code} {string(body, 'error')}").strip()[:200]
    if status == 401 and code in ("M_UNKNOWN_TOKEN", "M_MISSING_TOKEN"):
        return LoggedOutError("the access token was revoked or has expired", status, body)
    if status >= 500 or code in _ACCOUNT_TROUBLE:
        return OutageError(f"the homeserver answered {said}", status, body)
    if code or "flows" in body or status == 413:
        return RejectedError(said, status, body)
    return OutageError(f"the answer ({status}) is not a homeserver's: check `url`", status)


def _wait(body: Json, retry_after: str) -> float:
    # Synapse sends both, and rounds the header up to a whole second.
    exact = body.get("retry_after_ms")
    if isinstance(exact, int):
        seconds = exact / 1000
    else:
        seconds = float(retry_after) if retry_after.isdecimal() else 5.0
    return min(max(seconds, 0.1), 3600.0)
