"""Working out which of a room's events are new, and fetching those that a sync left out."""

from dataclasses import dataclass, field

from adapters.matrix.link import Link
from adapters.matrix.server.homeserver import MatrixError, RejectedError, path
from adapters.matrix.server.wire import Json, objects, part, string

# Events in one room. A sync asks for this many, so that only a server which gives fewer has to be
# asked for the rest. Dendrite gives them all, and its `/messages` can skip the first of a gap.
MAX_MISSED = 10_000
MAX_FIRST = 30  # events between an invitation and the join

_FIRST_SECONDS = 20


@dataclass
class News:
    """Which of one room's events in a sync may be acted on."""

    earlier: list[Json] = field(default_factory=list)  # what the sync left out, oldest first
    fresh: set[str] = field(default_factory=set)  # ids of the events that may be obeyed
    first: set[str] = field(default_factory=set)  # those of them from before the bot joined
    joined: bool = False  # the bot has just joined
    unread: bool = False  # and what was said since its invitation has still to be fetched


async def find_news(link: Link, room: str, timeline: Json, since: str, private: bool) -> News:
    """Fetch what a limited timeline left out, and rule out what predates the bot's join."""
    shown, earlier = objects(timeline, "events"), []
    if timeline.get("limited") and _last_entry(shown, link.user, "join") is None:
        missed, known = await _missed(link, room, since, timeline), _ids(shown)
        earlier = [event for event in missed if string(event, "event_id") not in known]
    return sort_out(link.user, earlier, shown, private=private)


def sort_out(bot: str, earlier: list[Json], shown: list[Json], *, private: bool) -> News:
    """Mark as fresh what follows the bot's join or, in a private room, its invitation."""
    events = earlier + shown
    join = _last_entry(events, bot, "join")
    news = News(earlier, joined=join is not None)
    news.fresh = _ids(events if join is None else events[join + 1 :])
    if join is not None and private and _was(events[join]) == "invite":
        # A player writes as soon as they have invited the bot, and that counts.
        invitation = _last_entry(events[:join], bot, "invite")
        news.unread = invitation is None
        news.first = _ids(events[invitation or 0 : join][-MAX_FIRST:])
        news.fresh |= news.first
    return news


async def _missed(link: Link, room: str, since: str, timeline: Json) -> list[Json]:
    """Fetch what a sync skipped. Reading forwards never makes the homeserver ask another."""
    events: list[Json] = []
    query = {"dir": "f", "from": since, "to": string(timeline, "prev_batch"), "limit": "500"}
    most = MAX_MISSED - len(objects(timeline, "events"))
    while query["to"] and len(events) < most:
        try:
            page = await link.server.insist("GET", path("rooms", room, "messages"), query=query)
        except MatrixError as error:
            # Asking again would not help with these, and would hold up every other room.
            if not isinstance(error, RejectedError) and error.status != 500:
                raise
            link.log.warning("cannot read missed messages", room=room, reason=str(error))
            return events
        events += objects(page, "chunk")
        if string(page, "end") in ("", query["from"]):
            return events
        query["from"] = page["end"]
    link.log.warning("too much was missed to read it all", room=room)
    return events


async def latest(link: Link, room: str) -> list[Json]:
    """Fetch a room's last events, oldest first. The homeserver may have to ask another."""
    where, query = path("rooms", room, "messages"), {"dir": "b", "limit": str(2 * MAX_FIRST)}
    try:
        page = await link.server.ask("GET", where, query=query, seconds=_FIRST_SECONDS)
    except MatrixError as error:
        link.log.warning("cannot read a private room's first words", room=room, reason=str(error))
        return []
    return objects(page, "chunk")[::-1]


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
