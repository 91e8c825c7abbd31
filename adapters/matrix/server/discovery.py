"""Finding a homeserver's client address from a user id."""

from urllib.parse import urlsplit

from adapters.matrix.server.homeserver import Homeserver, MatrixError, OutageError
from adapters.matrix.server.wire import part, server_of, string

_LOOPBACK = ("localhost", "127.0.0.1", "::1")


async def discover(server: Homeserver, user: str) -> str:
    origin = f"https://{server_of(user)}"
    try:
        found = await server.fetch(f"{origin}/.well-known/matrix/client")
    except MatrixError as error:
        if error.status == 404:  # the homeserver may be right there
            return origin
        raise OutageError(f"cannot read {origin}/.well-known ({error}): give `url`") from None
    url = string(part(found, "m.homeserver"), "base_url").rstrip("/")
    try:
        parts = urlsplit(url)
        # The password goes there.
        if parts.hostname and (parts.scheme == "https" or parts.hostname in _LOOPBACK):
            return url
    except ValueError:
        pass
    raise MatrixError(f"{origin}/.well-known names no https homeserver: give `url`")
