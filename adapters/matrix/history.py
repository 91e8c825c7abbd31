"""Which of a room's events are new: more than a sync holds, or fewer."""

from dataclasses import dataclass, field

from adapters.matrix.homeserver import MatrixError, RefusedError, path
from adapters.matrix.link import Link
from adapters.matrix.wire import Json, objects, part, string

MAX_MISSED = 10_000  # events in one room; the newest are kept
MAX_FIRST = 30  # events between an invitation and the join


@dataclass
class News:
    earlier: list[Json] = field(default_factory=list)  # what the sync left out, oldest first
    fresh: set[str] = field(default_factory=set)  # ids of the events that may be obeyed
    first: set[str] = field(default_factory=set)  # those of them from before the bot joined
    joined: bool = False  # the bot has just joined


async def find_news(link: Link, room: str, timeline: Json, since: str, private: bool) -> News:
    """Fetch what a limited timeline left out, and rule out what predates the bot's join."""
    shown = objects(timeline, "events")
    events, cursor = shown, string(timeline, "prev_batch")
    more = bool(timeline.get("limited"))
    while more and cursor and _last_entry(events, link.user, "join") is None:
        if len(events) >= MAX_MISSED:
            link.log.warning("too much was missed to read it all", room=room)
            break
        page, end = await _page(link, room, {"from": cursor, "to": since, "limit": "500"})
        more = end not in ("", cursor)
        events, cursor = page + events, end or cursor

    join = _last_entry(events, link.user, "join")
    news = News(joined=join is not None)
    news.fresh = _ids(events if join is None else events[join + 1 :])
    if join is not None and private and _was(events[join]) == "invite":
        # A player writes as soon as they have invited the bot, and that counts.
        before = events[:join]
        if _last_entry(before, link.user, "invite") is None and cursor:
            page, _ = await _page(link, room, {"from": cursor, "limit": str(MAX_FIRST)})
            known = _ids(events)
            page = [event for event in page if event.get("event_id") not in known]
            before, events = page + before, page + events
        news.first = _ids(before[_last_entry(before, link.user, "invite") or 0 :][-MAX_FIRST:])
        news.fresh |= news.first
    news.earlier = events[: len(events) - len(shown)]
    return news


async def _page(link: Link, room: str, query: dict[str, str]) -> tuple[list[Json], str]:
    """Read backwards, which is the only way to make a server fetch from other servers."""
    try:
        where = path("rooms", room, "messages")
        page = await link.server.insist("GET", where, query={**query, "dir": "b"})
    except MatrixError as error:
        # Asking again would not help with these, and would hold up every other room.
        if not isinstance(error, RefusedError) and error.status != 500:
            raise
        link.log.warning("cannot read missed messages", room=room, reason=str(error))
        return [], ""
    return objects(page, "chunk")[::-1], string(page, "end")


def _ids(events: list[Json]) -> set[str]:
    return {string(event, "event_id") for event in events}


def _was(event: Json) -> str:
    return string(part(event, "unsigned", "prev_content"), "membership")


def _last_entry(events: list[Json], user: str, membership: str) -> int | None:
    """Find where a user last took on a membership. A new display name is a "join" too."""
    for index in reversed(range(len(events))):
        event = events[index]
        if (
            event.get("state_key") == user
            and event.get("type") == "m.room.member"
            and part(event, "content").get("membership") == membership != _was(event)
        ):
            return index
    return None
