"""Logging in: finding the homeserver, and getting a token and a device whose keys are at hand."""

import asyncio
import hashlib
import re
from contextlib import suppress
from functools import partial
from urllib.parse import urlsplit

import structlog

from adapters.matrix.crypto.cross_signing import UnapprovedError, cross_sign
from adapters.matrix.crypto.keys import Keys, LostKeysError
from adapters.matrix.folder import Folder, Login
from adapters.matrix.link import Link
from adapters.matrix.server.homeserver import (
    Homeserver,
    LoggedOutError,
    MatrixError,
    OutageError,
    RejectedError,
)
from adapters.matrix.server.wire import Json, part, server_of, string
from adapters.matrix.settings import MatrixSettings

log = structlog.get_logger()

_APPROVAL_RETRIES = 20  # times `retry_seconds` between tries; an approval lasts ten minutes
_LOOPBACK = ("localhost", "127.0.0.1", "::1")


async def log_in(link: Link) -> None:
    """Log in with the config's token, else the last login's, else the password; then cross-sign."""
    server, settings, folder = link.server, link.settings, link.folder
    if not settings.url:
        server.url = await _find_server(link)
    keys = await _by_token(server, settings, folder) or await _by_password(server, settings, folder)
    link.keys = keys
    if trouble := await _sign(link, keys):
        link.log.warning(
            "the device is not cross-signed, so players whose clients exclude unverified "
            "devices cannot bid in private",
            reason=str(trouble),
        )
        if isinstance(trouble, UnapprovedError | OutageError):
            link.start(f"sign {keys.device}", partial(_keep_signing, link, keys))


async def _find_server(link: Link) -> str:
    try:
        return await discover(link.server, link.user)
    except OutageError:
        # The web site may be down while the homeserver is not.
        if (last := link.folder.login()) and last.user == link.user:
            return last.url
        raise


async def _sign(link: Link, keys: Keys) -> Exception | None:
    password = None if link.settings.only_looking else link.settings.password
    try:
        await cross_sign(link.server, keys, link.folder.seed(), password)
    except (MatrixError, OSError) as error:
        return error
    return None


async def _keep_signing(link: Link, keys: Keys) -> None:
    """Keep trying to cross-sign the device, which may need its owner's approval first."""
    while True:
        await asyncio.sleep(_APPROVAL_RETRIES * link.settings.retry_seconds)
        if link.keys is not keys:
            return
        if not await _sign(link, keys):
            link.log.info("the device is cross-signed")
            return


async def _by_token(server: Homeserver, settings: MatrixSettings, folder: Folder) -> Keys | None:
    if not settings.access_token:
        return None
    token = settings.access_token.strip()
    login = Login(
        url=server.url,
        user=settings.user,
        device="",
        token=token,
        refresh_token=(settings.refresh_token or "").strip(),
        origin=hashlib.sha256(token.encode()).hexdigest(),
    )
    last = folder.login()
    if last and (last.url, last.origin) == (login.url, login.origin):
        login = last  # a refresh token works once, so the config's is spent
    try:
        return await _resume(server, settings, folder, login)
    except LoggedOutError:
        trouble = "the access token was revoked or has expired"
    except LostKeysError as error:
        trouble = f"the key store for this access token's device is {error}"
    if not settings.password:
        raise MatrixError(f"{trouble}: give a new `access_token` from a fresh login, or `password`")
    log.warning(f"{trouble}, so the password is used", network=settings.network)
    return None


async def _by_password(server: Homeserver, settings: MatrixSettings, folder: Folder) -> Keys:
    """No refresh token is asked for: one that is spent and whose answer is lost ends the device."""
    request: Json = {
        "type": "m.login.password",
        "identifier": {"type": "m.id.user", "user": settings.user},
        "password": settings.password,
        "initial_device_display_name": "Netduel",
    }
    last = folder.login()
    # A token goes only to the server that gave it.
    if last and (last.url, last.user) == (server.url, settings.user):
        try:
            keys = await _resume(server, settings, folder, last)
            if not (last.refresh_token and settings.password):
                return keys
            keys.close()
            request["device_id"] = keys.device  # which gets a token that needs no refreshing
        except LoggedOutError as error:
            if error.body.get("soft_logout") and last.device:  # the device lives
                request["device_id"] = last.device
        except LostKeysError as error:
            log.warning(f"the key store is {error}: making a new device", network=settings.network)
            # So that clients stop encrypting for it.
            with suppress(RejectedError):
                await server.ask("POST", "/logout", {})
    if not settings.password:
        raise MatrixError("there is no way to log in: give `password` or `access_token`")
    server.token, server.renew = "", None
    try:
        answer = await server.ask("POST", "/login", request)
    except RejectedError as refusal:
        raise MatrixError(f"login refused ({refusal}): check `user` and `password`") from None
    device = string(answer, "device_id")
    login = Login(
        url=server.url,
        user=settings.user,
        device=device,
        token=string(answer, "access_token"),
    )
    folder.save(login)
    if last and last.url == server.url and last.device != device:
        folder.key_store(settings.user, last.device).unlink(missing_ok=True)
    log.info("logged in", network=settings.network, device=device)
    return await _resume(server, settings, folder, login)


async def _refresh(server: Homeserver, folder: Folder, login: Login) -> None:
    """Trade the refresh token for a new access token.

    A refusal raises nothing: the old token's own refusal says what became of the device.
    """
    where = f"{server.url}/_matrix/client/v3/refresh"
    request = {"refresh_token": login.refresh_token}
    try:
        answer = await server.fetch(where, "POST", request)
    except (LoggedOutError, RejectedError):
        server.renew = None
        return
    login.token = string(answer, "access_token")
    login.refresh_token = string(answer, "refresh_token") or login.refresh_token
    folder.save(login)  # first: using the new token ends the old refresh token
    server.token = login.token


async def _resume(
    server: Homeserver, settings: MatrixSettings, folder: Folder, login: Login
) -> Keys:
    """Check that a token works and is this user's, and open its device's key store."""
    server.token = login.token
    server.renew = partial(_refresh, server, folder, login) if login.refresh_token else None
    me = await server.ask("GET", "/account/whoami")
    user, device = string(me, "user_id"), string(me, "device_id")
    if user != settings.user:
        raise MatrixError(f"the login is for {user}, not {settings.user}: correct `user`")
    if not device:
        raise MatrixError("the access token has no device: use one from an ordinary login")
    keys = Keys(server, user, device, folder.key_store(user, device))
    try:
        await keys.publish()
    except BaseException:
        keys.close()
        raise
    return keys


async def discover(server: Homeserver, user: str) -> str:
    """Return the address of a user's homeserver, as their domain's `.well-known` gives it.

    That is on the host's usual port. If it names nothing, a port in the user's id is tried.
    """
    own, host = f"https://{server_of(user)}", host_origin(user)
    if host != own:
        with suppress(OutageError):
            if url := await _named_at(server, host):
                return url
    return await _named_at(server, own) or own  # the homeserver may be right there


def host_origin(user: str) -> str:
    return "https://" + re.sub(r":\d+$", "", server_of(user))


async def _named_at(server: Homeserver, origin: str) -> str | None:
    try:
        found = await server.fetch(f"{origin}/.well-known/matrix/client")
    except MatrixError as error:
        if error.status == 404:
            return None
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
