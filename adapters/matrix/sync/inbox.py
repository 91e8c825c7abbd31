"""Decrypting and reading messages. One whose key is late is kept until the key comes."""

import asyncio
import time
from dataclasses import dataclass, field
from functools import partial
from typing import NamedTuple

from cachetools import LRUCache

from adapters.events import Said, Unreadable
from adapters.matrix.crypto.keys import Why
from adapters.matrix.folder import LateMessage
from adapters.matrix.inbound import Earlier, is_reaction, person, thumb, translate
from adapters.matrix.link import Link
from adapters.matrix.room_state import Room
from adapters.matrix.rooms.configured import ConfiguredRooms
from adapters.matrix.rooms.private import PrivateRooms
from adapters.matrix.server.homeserver import MatrixError
from adapters.matrix.server.wire import Json, part, sent_at, server_of, string

MAX_LATE_EACH = 5
MAX_LATE_SENDERS = 200

_MAX_LATE_BYTES = 16_000  # of ciphertext; no command is near it
_RESEND_SECONDS = 1800  # nobody is asked to repeat a message older than this

Heard = Said | Unreadable


class _Place(NamedTuple):
    room_id: str
    sender: str


@dataclass
class _Late:
    expires: float
    why: Why
    events: list[tuple[Json, bool]] = field(default_factory=list)  # and whether it is backlog


class Inbox:
    def __init__(self, link: Link, configured: ConfiguredRooms, private: PrivateRooms) -> None:
        self.earlier: LRUCache[str, Earlier] = LRUCache(5000)  # recent messages, by event id
        self._link = link
        self._configured = configured
        self._private = private
        self._late: dict[_Place, _Late] = {}

    def waits_for(self, user: str) -> bool:
        """Whether something that they sent may yet be read."""
        return any(place.sender == user for place in self._late)

    def read(self, room: Room, event: Json, *, backlog: bool) -> list[Heard]:
        """Return what an event says, or why it is unreadable; nothing if it waits for its key."""
        link, sender = self._link, string(event, "sender")
        place, name = _Place(room.id, sender), self._configured.name_of(room.id)
        if sender == link.user:
            self.earlier[string(event, "event_id")] = Earlier(room.id, sender)
            return []
        redacted = not part(event, "content")
        if redacted or not self._is_heard(room, sender):
            return []
        if is_reaction(event):
            answer = thumb(event, name, link.memory.offers, backlog) if name else None
            return [answer] if answer else []
        if name is None:
            self._private.used(room.id, sender)
        if event.get("type") == "m.room.encrypted":
            inside = link.keys.decrypt(room.id, event) if link.keys else "no key"
            if isinstance(inside, str):
                return self._hold(place, event, inside, backlog=backlog)
            event = inside
        elif name is None and room.encrypted:
            # Their server, or ours, could have written it.
            is_text = translate(event, name, link.user) is not None
            return [Unreadable(person(sender), None, "plain")] if is_text else []
        said = self._translate(room, event, backlog=backlog)
        # What they said before must not act after what they say now.
        return [*self._give_up(place), *said] if said else []

    def _is_heard(self, room: Room, sender: str) -> bool:
        configured = self._configured.name_of(room.id) is not None
        return not room.replacement and (configured or self._private.is_private(room, sender))

    def _translate(self, room: Room, event: Json, *, backlog: bool) -> list[Heard]:
        link, name = self._link, self._configured.name_of(room.id)
        shown = room.joined.get(link.user, "")
        said = translate(event, name, link.user, shown, backlog, self.earlier)
        if said is None:
            return []
        earlier = Earlier(room.id, said.sender.key, said.thread, said.in_passing)
        self.earlier[string(event, "event_id")] = earlier
        room.last_thread = said.thread
        return [said]

    def _hold(self, place: _Place, event: Json, why: Why, *, backlog: bool) -> list[Heard]:
        link = self._link
        if not link.up and time.time() - sent_at(event) > _RESEND_SECONDS:
            return []
        kept = {key: event.get(key) for key in ("type", "sender", "event_id", "origin_server_ts")}
        kept["content"] = part(event, "content")
        full = place not in self._late and len(self._late) >= MAX_LATE_SENDERS
        if full or _is_final(why) or len(str(kept)) > _MAX_LATE_BYTES:
            return [self._unreadable(place, why)]
        late = self._late.setdefault(
            place, _Late(time.monotonic() + link.settings.key_seconds, why)
        )
        if len(late.events) < MAX_LATE_EACH and all(kept != other for other, _ in late.events):
            late.events.append((kept, backlog))
        link.start(f"await keys {place}", partial(self._watch, place))
        return []

    def resume(self) -> list[Heard]:
        """Read the messages that awaited keys at the last stop. No sync will show them again."""
        rooms = self._link.rooms
        return [
            heard
            for late in self._link.memory.late
            if late.room in rooms
            for heard in self.read(rooms[late.room], late.event, backlog=True)
        ]

    def retry(self) -> list[Heard]:
        """Read what new keys or devices have made readable, and give up on what is overdue."""
        link, heard = self._link, list[Heard]()
        for place, late in list(self._late.items()):
            room = link.rooms.get(place.room_id)
            if room is None or not link.keys or not self._is_heard(room, place.sender):
                del self._late[place]
                continue
            for event, backlog in list(late.events):
                inside = link.keys.decrypt(room.id, event)
                if isinstance(inside, str):
                    late.why = inside
                    continue
                position = late.events.index((event, backlog))
                if position:
                    heard.append(self._unreadable(place, late.why))
                del late.events[: position + 1]
                heard += self._translate(room, inside, backlog=backlog or not link.up)
            if not late.events:
                del self._late[place]
            elif _is_final(late.why) or (link.up and time.monotonic() >= late.expires):
                heard += self._give_up(place)
        return heard

    def save(self) -> None:
        """Store the messages that await keys, still encrypted, if they have changed."""
        late = [
            LateMessage(room=place.room_id, event=event)
            for place, waiting in self._late.items()
            for event, _ in waiting.events
        ]
        if late != self._link.memory.late:
            self._link.memory.late = late
            self._link.save()

    def _give_up(self, place: _Place) -> list[Heard]:
        late = self._late.pop(place, None)
        return [self._unreadable(place, late.why)] if late else []

    def _unreadable(self, place: _Place, why: Why) -> Unreadable:
        return Unreadable(person(place.sender), self._configured.name_of(place.room_id), why)

    async def _watch(self, place: _Place) -> None:
        """Fetch a sender's devices, and retry their messages until read or overdue."""
        link, user = self._link, place.sender

        def is_unknown() -> bool:
            return bool(link.keys and not link.keys.devices.knows(user))

        while late := self._late.get(place):
            await link.until(lambda: link.up)
            if is_unknown():
                link.start(f"learn {user}", partial(self._learn, user))
            await asyncio.sleep(min(link.settings.retry_seconds, late.expires - time.monotonic()))
            self._report()

    async def _learn(self, user: str) -> None:
        if keys := self._link.keys:
            try:
                await keys.devices.learn(server_of(user), [user])
            except MatrixError:
                await asyncio.sleep(3 * self._link.settings.retry_seconds)
            self._report()

    def _report(self) -> None:
        if self._link.up:
            for heard in self.retry():
                self._link.report(heard)
            self.save()


def _is_final(why: Why) -> bool:
    return why in ("withheld", "unverified")
