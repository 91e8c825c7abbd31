"""Getting a working token, and a device whose keys the bot holds."""

from contextlib import suppress

import structlog

from adapters.matrix.cross_signing import cross_sign
from adapters.matrix.folder import Folder, Login
from adapters.matrix.homeserver import Homeserver, LoggedOutError, MatrixError, RefusedError
from adapters.matrix.keys import Keys, LostKeysError
from adapters.matrix.settings import MatrixSettings
from adapters.matrix.wire import Json, string

log = structlog.get_logger()


async def log_in(server: Homeserver, settings: MatrixSettings, folder: Folder) -> Keys:
    """Use the config's token, else the last login's, else the password."""
    keys = await _by_token(server, settings, folder) or await _by_password(server, settings, folder)
    try:
        await cross_sign(server, keys, folder.seed(), settings.password)
    except (MatrixError, OSError) as error:
        log.warning(
            "the device is not cross-signed, so players whose clients exclude unverified "
            "devices cannot bid in private",
            network=settings.network,
            reason=str(error),
        )
    return keys


async def _by_token(server: Homeserver, settings: MatrixSettings, folder: Folder) -> Keys | None:
    if not settings.access_token:
        return None
    try:
        return await _resume(server, settings, folder, settings.access_token)
    except LoggedOutError:
        trouble = "the access token was revoked or has expired"
    except LostKeysError as error:
        trouble = f"the key store for this access token's device is {error}"
    if not settings.password:
        raise MatrixError(f"{trouble}: give a new `access_token` from a fresh login, or `password`")
    log.warning(f"{trouble}, so the password is used", network=settings.network)
    return None


async def _by_password(server: Homeserver, settings: MatrixSettings, folder: Folder) -> Keys:
    request: Json = {
        "type": "m.login.password",
        "identifier": {"type": "m.id.user", "user": settings.user},
        "password": settings.password,
        "initial_device_display_name": "Netduel",
    }
    last = folder.login()
    # A token goes only to the server that gave it.
    if last and (last.url, last.user) == (settings.url, settings.user):
        try:
            return await _resume(server, settings, folder, last.token)
        except LoggedOutError as error:
            if error.body.get("soft_logout"):  # the token expired, but the device lives
                request["device_id"] = last.device
        except LostKeysError as error:
            log.warning(f"the key store is {error}: making a new device", network=settings.network)
            # So that clients stop encrypting for it.
            with suppress(RefusedError):
                await server.ask("POST", "/logout", {})
    if not settings.password:
        raise MatrixError("there is no way to log in: give `password` or `access_token`")
    server.token = ""
    try:
        answer = await server.ask("POST", "/login", request)
    except RefusedError as refusal:
        raise MatrixError(f"login refused ({refusal}): check `user` and `password`") from None
    device, token = string(answer, "device_id"), string(answer, "access_token")
    folder.save(Login(url=settings.url, user=settings.user, device=device, token=token))
    if last and last.url == settings.url and last.device != device:
        folder.key_store(settings.user, last.device).unlink(missing_ok=True)
    log.info("logged in", network=settings.network, device=device)
    return await _resume(server, settings, folder, token)


async def _resume(server: Homeserver, settings: MatrixSettings, folder: Folder, token: str) -> Keys:
    server.token = token.strip()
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
