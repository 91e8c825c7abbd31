"""Getting someone into a private room: opening it, inviting them, and trying again."""

from collections.abc import Awaitable, Callable
from contextlib import suppress
from functools import partial

from adapters.matrix.link import Link
from adapters.matrix.rooms.private import PrivateRooms
from adapters.matrix.server.homeserver import LimitedError, RejectedError, path

_SHORT_WAIT = 6.0  # the limit on messages asks for no more; those on rooms and invitations do
_PROBE_SECONDS = 10


async def invite(link: Link, rooms: PrivateRooms, person: str, *, again: bool) -> None:
    """Return once their server has the invitation, or raise why it has not."""
    if again and not link.is_local(person):
        # Synapse allows five invitations to one person, failed or not, and then one in five
        # minutes. A question about their profile finds out for free whether their server is back.
        with suppress(RejectedError):
            await link.server.ask("GET", path("profile", person), seconds=_PROBE_SECONDS)
    await _in_turn(link, partial(rooms.invite, person))


async def _in_turn(link: Link, request: Callable[[], Awaitable[None]]) -> None:
    """A new room or an invitation costs as much as a message, so it queues with them."""
    while True:
        await link.pace.spend_between_messages()
        try:
            return await request()
        except LimitedError as limit:
            if limit.wait > max(_SHORT_WAIT, link.pace.interval):
                link.pace.refund()
                raise
            link.pace.refused(limit.wait)
