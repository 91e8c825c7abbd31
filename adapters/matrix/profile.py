"""Giving the bot's account a display name and a picture, where it has none."""

from importlib.resources import files

from adapters.matrix.link import Link
from adapters.matrix.server.homeserver import MatrixError, path
from adapters.matrix.server.wire import localpart, string


async def fill_in(link: Link) -> None:
    """What a host has set stays. A server gives a new account its localpart, which is no name."""
    server, where = link.server, path("profile", link.user)
    try:
        profile = await server.ask("GET", where)
        name = link.settings.phrases.own_name
        if name and string(profile, "displayname") in ("", localpart(link.user)):
            await server.ask("PUT", f"{where}/displayname", {"displayname": name})
        if not string(profile, "avatar_url"):
            picture = files(__package__).joinpath("picture.png").read_bytes()
            await server.ask(
                "PUT", f"{where}/avatar_url", {"avatar_url": await server.upload(picture)}
            )
    except MatrixError as error:
        link.log.info("the account's name and picture were not set", reason=str(error))
