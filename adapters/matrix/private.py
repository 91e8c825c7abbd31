"""Private rooms: which there are, whose they are, and whether they are still private."""

import asyncio
from functools import partial

from adapters.matrix.configured import ConfiguredRooms
from adapters.matrix.homeserver import path
from adapters.matrix.link import Link
from adapters.matrix.room import OPENED_FOR, Room
from adapters.matrix.wire import Json, objects, part, string, strings

# Anyone can invite the bot, so all of this is bounded. The least recently used room goes.
MAX_ROOMS = 500
MAX_ROOMS_EACH = 3
MAX_INVITATIONS = 50

_NOT_PRIVATE = "I only stay in private rooms of two, and in the rooms that I referee"


class PrivateRooms:
    def __init__(self, link: Link, configured: ConfiguredRooms) -> None:
        self._link = link
        self._configured = configured
        self._accepting: set[str] = set()
        self._opening: set[str] = set()  # people
        self._arriving: set[str] = set()  # opened, but their invitation has not come by sync
        self._listed: dict[str, list[str]] = {}  # what `m.direct` holds

    @property
    def _owners(self) -> dict[str, str]:
        return self._link.memory.private

    def __contains__(self, room_id: str) -> bool:
        return room_id in self._owners

    def is_private(self, room: Room, person: str) -> bool:
        """Looking private is not enough: it must have been opened or accepted as theirs."""
        bot = self._link.user
        return (
            (self._owners.get(room.id) or room.opened_for(bot)) == person
            and room.is_private(bot, person)
            and self._configured.name_of(room.id) is None
        )

    def ready(self, person: str) -> Room | None:
        """The private room that this person is in and used last."""
        for room_id in reversed(self._rooms_of(person)):
            room = self._link.rooms.get(room_id)
            if room and person in room.joined and self.is_private(room, person):
                return room
        return None

    def expects(self, person: str) -> bool:
        """Whether a room of theirs is ready, or waits for one of the two to join."""
        return person in self._owners.values()

    def used(self, room_id: str, person: str) -> None:
        """Answer this person here from now on."""
        changed = self._rooms_of(person)[-1:] != [room_id]
        self._owners.pop(room_id, None)
        self._owners[room_id] = person
        if changed:
            self._save()

    def recall(self, sync: Json) -> None:
        """Rebuild a lost memory from the account's `m.direct`."""
        joined = part(sync, "rooms", "join")
        for event in objects(part(sync, "account_data"), "events"):
            if event.get("type") == "m.direct":
                for person in (direct := part(event, "content")):
                    rooms = [room for room in strings(direct, person) if room in joined]
                    self._owners.update(dict.fromkeys(rooms, person))
        self._link.save()

    def resume(self) -> None:
        """Accept the invitations that were noted before a restart: a sync shows each only once."""
        for room_id in self._owners.keys() - self._link.rooms.keys():
            self._start_accepting(room_id, may_be_private=True)

    def invited(self, room_id: str, state: list[Json]) -> None:
        link, preview, inviter = self._link, Room(room_id), ""
        for event in state:
            preview.apply(event)
            if event.get("type") == "m.room.member" and event.get("state_key") == link.user:
                inviter = string(event, "sender")
        if not inviter or len(self._accepting) >= MAX_INVITATIONS:
            return
        # An invitation shows only part of the state. The rest is checked after joining.
        preview.invited.add(inviter)
        may_be_private = preview.is_private(link.user, inviter)
        if may_be_private:
            self.used(room_id, inviter)
        self._start_accepting(room_id, may_be_private)

    async def open(self, person: str) -> None:
        """Make a room and invite them to it."""
        link = self._link
        encryption = {"type": "m.room.encryption", "content": {"algorithm": "m.megolm.v1.aes-sha2"}}
        request = {
            "preset": "private_chat",
            "is_direct": True,
            "invite": [person],
            "creation_content": {OPENED_FOR: person},
            "initial_state": [encryption] if link.settings.encryption else [],
        }
        self._opening.add(person)
        try:
            room_id = string(await link.server.ask("POST", "/createRoom", request), "room_id")
        finally:
            self._opening.discard(person)
        if room_id not in self._owners:
            self._arriving.add(room_id)
            self.used(room_id, person)
            asyncio.get_running_loop().call_later(60, self._arriving.discard, room_id)

    def forget(self, room_id: str) -> None:
        if self._owners.pop(room_id, None):
            self._save()

    def abandon(self, room_id: str, reason: str) -> None:
        self.forget(room_id)
        self._link.leave(room_id, reason)

    def review(self, room: Room) -> None:
        """Keep or leave a room whose state has changed."""
        link = self._link
        person = self._owners.get(room.id) or room.opened_for(link.user)
        if not person or link.is_doing(f"leave {room.id}"):
            return
        if self._configured.name_of(room.id):
            self.forget(room.id)
        elif room.is_private(link.user, person):
            self._arriving.discard(room.id)
            if room.id not in self._owners:
                self.used(room.id, person)
        elif not self._is_half_made(room, person):
            self.abandon(room.id, _NOT_PRIVATE)

    def _is_half_made(self, room: Room, person: str) -> bool:
        alone = len(room.joined) + len(room.invited) <= 1
        return alone and (room.id in self._arriving or person in self._opening)

    def _rooms_of(self, person: str) -> list[str]:
        return [room_id for room_id, owner in self._owners.items() if owner == person]

    def _start_accepting(self, room_id: str, may_be_private: bool) -> None:
        if room_id not in self._accepting:
            self._accepting.add(room_id)
            self._link.joining.add(room_id)
            self._link.start(f"accept {room_id}", partial(self._accept, room_id, may_be_private))

    async def _accept(self, room_id: str, may_be_private: bool) -> None:
        link = self._link

        async def join() -> None:
            try:
                await link.server.insist("POST", path("join", room_id), {})
            finally:
                link.joining.discard(room_id)
                link.notify()

        try:
            # It may be to a configured room whose alias did not exist when last asked for.
            await self._configured.look_up(only_unknown=True)
            if self._configured.invited(room_id):
                self.forget(room_id)
            elif not may_be_private or room_id not in self._owners:
                link.leave(room_id, _NOT_PRIVATE)
            elif not await link.persist(join):
                self.forget(room_id)
        finally:
            self._accepting.discard(room_id)
            link.joining.discard(room_id)
            link.notify()

    def _by_person(self) -> dict[str, list[str]]:
        direct: dict[str, list[str]] = {}
        for room_id, person in self._owners.items():
            direct.setdefault(person, []).append(room_id)
        return direct

    def _save(self) -> None:
        spare = [room for rooms in self._by_person().values() for room in rooms[:-MAX_ROOMS_EACH]]
        for room_id in spare or list(self._owners)[:-MAX_ROOMS]:
            del self._owners[room_id]
            self._link.leave(room_id, "This room has not been used lately")
        self._link.save()
        self._link.start("m.direct", self._list_direct)
        self._link.notify()

    async def _list_direct(self) -> None:
        link = self._link
        where = path("user", link.user, "account_data", "m.direct")
        while (direct := self._by_person()) != self._listed:
            if not await link.persist(partial(link.server.insist, "PUT", where, direct)):
                return
            self._listed = direct
