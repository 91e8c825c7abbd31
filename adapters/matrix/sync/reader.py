"""Applying one sync to the rooms' state, and reporting the events in it."""

import heapq
import time
from functools import partial
from operator import itemgetter

from adapters.events import Arrived, Event, Left, Position, Unreadable
from adapters.matrix.inbound import person
from adapters.matrix.link import Link
from adapters.matrix.room_state import Room
from adapters.matrix.rooms.configured import ConfiguredRooms
from adapters.matrix.rooms.private import PrivateRooms
from adapters.matrix.server.wire import Json, objects, part, sent_at, string
from adapters.matrix.sync.history import MAX_FIRST, News, latest, sort_out
from adapters.matrix.sync.inbox import Inbox

_POSITION_SECONDS = 300  # a position costs a commit, so one that covers no message is rare


class SyncReader:
    def __init__(self, link: Link, configured: ConfiguredRooms, private: PrivateRooms) -> None:
        self.first_start = 0.0
        self.inbox = Inbox(link, configured, private)
        self._link = link
        self._configured = configured
        self._private = private
        self._away_until = 0.0
        self._position_due = 0.0
        self._found: dict[str, list[tuple[float, Event]]] = {}  # in this sync, by room
        self._resumed = False
        # By room, while its first messages are fetched: its later ones, and which are backlog.
        self._behind: dict[str, list[tuple[Json, bool]]] = {}

    def is_behind(self, room_id: str) -> bool:
        """Whether a room's messages are held back while its first ones are fetched."""
        return room_id in self._behind

    def take(self, sync: Json, news: dict[str, News]) -> None:
        """Report a sync. It never waits, so a sync is taken whole or not at all."""
        link = self._link
        if link.keys:
            link.keys.take(sync)
        if not link.up:
            self._away_until = time.time()
        self._found.clear()
        late = self.inbox.retry()
        for room_id in [] if self._resumed else link.memory.unread:
            self._fetch_first(room_id, backlog=True)
        changed = [
            room_id
            for room_id, update in part(sync, "rooms", "join").items()
            if self._take_room(room_id, update, news.get(room_id, News()))
        ]
        left, invited = part(sync, "rooms", "leave"), part(sync, "rooms", "invite")
        for room_id, update in left.items():
            self._take_room(room_id, update, news.get(room_id, News()))
            del link.rooms[room_id]
            last = objects(part(update, "timeline"), "events")[-1:] or [{}]
            self._configured.removed(room_id, last[0])
            self._private.forget(room_id)
        if not self._resumed:
            self._resumed = True
            late += self.inbox.resume()
        # Each room keeps its own order; between rooms, an "!accept" comes before the bid after it.
        found = heapq.merge(*self._found.values(), key=itemgetter(0))
        self._report([*late, *(event for _, event in found)])
        if changed or left:
            self._configured.review()
        for room_id in changed:
            if room_id in link.rooms:
                self._private.review(link.rooms[room_id])
        for room_id, update in invited.items():
            link.rooms.pop(room_id, None)  # put out and invited back between two syncs
            if self._configured.invited(room_id):
                self._configured.review()
            else:
                self._private.invited(room_id, objects(part(update, "invite_state"), "events"))
        if self._found or not link.up or time.monotonic() > self._position_due:
            self._position_due = time.monotonic() + _POSITION_SECONDS
            link.report(Position(sync["next_batch"]))
        link.notify()

    def _report(self, events: list[Event]) -> None:
        told: set[Event] = set()
        for event in events:
            if event not in told:
                self._link.report(event)
            if isinstance(event, Unreadable):
                told.add(event)
        self.inbox.save()

    def _take_room(self, room_id: str, update: Json, news: News) -> bool:
        """Apply one room's part of a sync, and return whether its state changed."""
        rooms = self._link.rooms
        # On joining, the sync tells the room's past, in which nobody is arriving.
        live = self._link.up and room_id in rooms and not news.joined
        changed = room_id not in rooms
        room = rooms.get(room_id) or rooms.setdefault(room_id, Room(room_id))
        for event in objects(part(update, "state"), "events"):
            changed = True
            self._take_state(room, event, live)
        if news.unread:
            self._fetch_first(room_id, backlog=False)
        for event in news.earlier:
            self._take_message(room, event, news)
        for event in objects(part(update, "timeline"), "events"):
            if "state_key" in event:
                changed = True
                self._take_state(room, event, live)
            else:
                self._take_message(room, event, news)
        self._link.evidence.take(update)
        return changed

    def _take_state(self, room: Room, event: Json, live: bool) -> None:
        user = string(event, "state_key")
        was_in = user in room.joined
        room.apply(event)
        if not live or was_in == (user in room.joined) or user == self._link.user:
            return
        if self._configured.name_of(room.id) is None or room.replacement:
            return
        if not was_in:
            self._find(room, event, Arrived(person(user)))
        elif not self._configured.has_member(user):
            self._find(room, event, Left(person(user)))

    def _take_message(self, room: Room, event: Json, news: News) -> None:
        backlog = self._age(event, news)
        if backlog is None:
            return
        backlog |= not self._link.up
        if room.id not in self._behind:
            for heard in self.inbox.read(room, event, backlog=backlog):
                self._find(room, event, heard)
        elif len(self._behind[room.id]) < MAX_FIRST:
            self._behind[room.id].append((event, backlog))

    def _age(self, event: Json, news: News) -> bool | None:
        """Return whether an event was sent while the bot was away; None if it must not be read."""
        event_id = string(event, "event_id")
        first = event_id in news.first
        if event_id not in news.fresh or "state_key" in event:
            return None
        if first and sent_at(event) < self.first_start:
            return None
        return first and sent_at(event) < self._away_until

    def _fetch_first(self, room_id: str, *, backlog: bool) -> None:
        """Start to fetch what was said in a private room between the invitation and the join."""
        link = self._link
        self._behind.setdefault(room_id, [])
        if room_id not in link.memory.unread:
            link.memory.unread.append(room_id)
            link.save()
        if link.is_local(link.memory.private.get(room_id, "")):
            link.joining.add(f"first {room_id}")
        link.start(f"first {room_id}", partial(self._read_first, room_id, backlog=backlog))

    async def _read_first(self, room_id: str, *, backlog: bool) -> None:
        link = self._link
        try:
            events = await latest(link, room_id)
        finally:
            later = self._behind.pop(room_id)
            link.joining.discard(f"first {room_id}")
        news = sort_out(link.user, [], events, private=True)
        known = {string(e, "event_id") for e, _ in later}
        ages = [(e, self._age(e, news)) for e in events if string(e, "event_id") not in known]
        # What follows the join comes by sync, unless a restart has lost it.
        first = [
            (event, backlog or age)
            for event, age in ages
            if age is not None and (backlog or string(event, "event_id") in news.first)
        ]
        if room := link.rooms.get(room_id):
            read = partial(self.inbox.read, room)
            self._report([h for event, old in first + later for h in read(event, backlog=old)])
        link.memory.unread.remove(room_id)
        link.save()

    def _find(self, room: Room, source: Json, event: Event) -> None:
        self._found.setdefault(room.id, []).append((sent_at(source), event))
