"""Messages that a thumb answers: remembering what each offers, and showing the thumb to press."""

from contextlib import suppress
from functools import partial

from adapters.matrix.inbound import THUMBS_UP
from adapters.matrix.link import Link
from adapters.matrix.server.homeserver import LimitedError, MatrixError, path

_MOST_REMEMBERED = 300


def note(link: Link, room_id: str, event_id: str, offers: tuple[str, ...]) -> None:
    """Remember a message's offers. Where events are not rationed, put a thumb on it to press."""
    saved = link.memory.offers
    saved[event_id] = list(offers)
    for old in list(saved)[:-_MOST_REMEMBERED]:
        del saved[old]
    link.save()
    if not link.pace.expected_interval:
        link.start(f"seed {event_id}", partial(_seed, link, room_id, event_id))


async def _seed(link: Link, room_id: str, event_id: str) -> None:
    relation = {"rel_type": "m.annotation", "event_id": event_id, "key": THUMBS_UP}
    where = path("rooms", room_id, "send", "m.reaction", f"seed{event_id}")
    await link.pace.ready(spend=True)
    with suppress(MatrixError):
        try:
            await link.server.ask("PUT", where, {"m.relates_to": relation})
        except LimitedError as limit:
            link.pace.refused(limit.wait)
