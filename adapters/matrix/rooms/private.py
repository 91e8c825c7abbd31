"""Private rooms: which there are, whose they are, and whether they are still private."""

import asyncio
from functools import partial

from adapters.matrix.link import Link
from adapters.matrix.room_state import OPENED_FOR, Room
from adapters.matrix.rooms.configured import ConfiguredRooms
from adapters.matrix.server.homeserver import LimitedError, MatrixError, path
from adapters.matrix.server.wire import Json, objects, part, server_of, string, strings
from adapters.matrix.settings import link_to

# Anyone can invite the bot, so all of this is bounded. The least recently used room goes.
MAX_ROOMS = 500
MAX_ROOMS_EACH = 3
MAX_INVITATIONS = 200
MAX_FROM_A_SERVER = 30  # so that one which hangs leaves room for the rest

_MOST_LINKS = 3
_INVITE_SECONDS = 30
_JOIN_SECONDS = 45
_ARRIVAL_SECONDS = 15


class PrivateRooms:
    def __init__(self, link: Link, configured: ConfiguredRooms) -> None:
        self._link = link
        self._configured = configured
        self._accepting: dict[str, str] = {}  # room id: the inviter's server
        self._stalled: set[str] = set()  # being accepted, but that has failed at least once
        self._arriving: set[str] = set()  # opened, but their invitation has not come by sync
        self._listed: dict[str, list[str]] = {}  # what `m.direct` holds

    @property
    def _owners(self) -> dict[str, str]:
        return self._link.memory.private

    def __contains__(self, room_id: str) -> bool:
        return room_id in self._owners

    def is_private(self, room: Room, person: str) -> bool:
        """Whether a room was opened or accepted as this person's, and nobody else can read it."""
        bot = self._link.user
        return (
            (self._owners.get(room.id) or room.opened_for(bot)) == person
            and room.is_private(bot, person)
            and self._configured.name_of(room.id) is None
        )

    def ready(self, person: str) -> Room | None:
        """Return the private room that this person is in and used last, if any."""
        for room_id in reversed(self.rooms_of(person)):
            room = self._link.rooms.get(room_id)
            if room and person in room.joined and self.is_private(room, person):
                return room
        return None

    def expects(self, person: str) -> bool:
        """Whether a room of theirs is ready, or waits for one of the two to join."""
        rooms = self.rooms_of(person)
        return any(not self._is_vacant(each) and each not in self._stalled for each in rooms)

    def has_invited(self, person: str) -> bool:
        """Whether their server has an invitation that they have not answered."""
        known = self._link.rooms
        return any(
            each in self._arriving or (each in known and person in known[each].invited)
            for each in self.rooms_of(person)
        )

    def is_joining(self, person: str) -> bool:
        """Whether the bot is waiting to join a room that they opened on its own server."""
        return not self._link.joining.isdisjoint(self.rooms_of(person))

    def _is_vacant(self, room_id: str) -> bool:
        room = self._link.rooms.get(room_id)
        return (
            room is not None and room_id not in self._arriving and room.is_vacant(self._link.user)
        )

    def rooms_of(self, person: str) -> list[str]:
        return [room_id for room_id, owner in self._owners.items() if owner == person]

    def used(self, room_id: str, person: str) -> None:
        """Answer this person here from now on."""
        changed = self.rooms_of(person)[-1:] != [room_id]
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
            self._start_accepting(room_id, self._owners[room_id], may_be_private=True)

    def invited(self, room_id: str, state: list[Json]) -> None:
        """Handle an invitation: join a private or a configured room, and turn others down."""
        link, preview, inviter = self._link, Room(room_id), ""
        for event in state:
            preview.apply(event)
            if event.get("type") == "m.room.member" and event.get("state_key") == link.user:
                inviter = string(event, "sender")
        waiting = list(self._accepting.values())
        if not inviter or len(waiting) >= MAX_INVITATIONS:
            return
        if not link.is_local(inviter) and waiting.count(server_of(inviter)) >= MAX_FROM_A_SERVER:
            return
        # An invitation shows only part of the state. The rest is checked after joining.
        preview.invited.add(inviter)
        may_be_private = preview.is_private(link.user, inviter)
        if may_be_private:
            self.used(room_id, inviter)
        self._start_accepting(room_id, inviter, may_be_private)

    async def invite(self, person: str) -> None:
        """Invite them to a new room, or to one that was made for an invitation which failed."""
        link = self._link
        ask = partial(link.server.ask, seconds=_INVITE_SECONDS)
        vacant = next(filter(self._is_vacant, self.rooms_of(person)), None)
        room_id = vacant or string(
            await ask("POST", "/createRoom", self._new_room(person)), "room_id"
        )
        if vacant or not await self._was_invited(room_id, person):
            await ask("POST", path("rooms", room_id, "invite"), {"user_id": person})
        if room_id not in self._owners or self._is_vacant(room_id):
            self._arriving.add(room_id)
            self.used(room_id, person)
            asyncio.get_running_loop().call_later(60, self._arriving.discard, room_id)

    async def _was_invited(self, room_id: str, person: str) -> bool:
        """Some homeservers report a new room as made even when its invitation has failed."""
        if self._link.is_local(person):
            return True
        try:
            await self._link.server.ask(
                "GET", path("rooms", room_id, "state", "m.room.member", person)
            )
        except MatrixError as error:
            return error.status != 404
        return True

    def _new_room(self, person: str) -> Json:
        encryption = {"type": "m.room.encryption", "content": {"algorithm": "m.megolm.v1.aes-sha2"}}
        phrases, configured = self._link.settings.phrases, self._configured
        theirs = [n for n in configured.names if (r := configured.room(n)) and person in r.joined]
        links = " ".join(map(link_to, (theirs or configured.names)[:_MOST_LINKS]))
        return {
            "name": phrases.private_name,
            "topic": f"{phrases.private_topic} {links}",
            "preset": "private_chat",
            "is_direct": True,
            "invite": [person],
            "creation_content": {OPENED_FOR: person},
            "initial_state": [encryption] if self._link.settings.encryption else [],
        }

    def forget(self, room_id: str) -> None:
        if self._owners.pop(room_id, None):
            self._save()

    def abandon(self, room_id: str, reason: str) -> None:
        """Leave a room, and stop using it for anyone."""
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
        elif not room.is_vacant(link.user):
            self._arriving.discard(room.id)
            self.abandon(room.id, link.settings.phrases.not_private)
        elif room.id not in self._owners:
            self.used(room.id, person)

    def _start_accepting(self, room_id: str, inviter: str, may_be_private: bool) -> None:
        if room_id not in self._accepting:
            self._accepting[room_id] = server_of(inviter)
            if self._link.is_local(inviter):
                self._link.joining.add(room_id)
            self._link.start(f"accept {room_id}", partial(self._accept, room_id, may_be_private))

    async def _accept(self, room_id: str, may_be_private: bool) -> None:
        link = self._link

        def arrived() -> bool:
            return room_id in link.rooms or room_id not in self._owners

        async def join() -> None:
            is_local = self._accepting[room_id] == server_of(link.user)
            # Another server hands over its invitation before it has stored it itself.
            too_soon = [] if is_local else [4, 2, 1]
            while True:
                if is_local:  # such a join is also counted as a message, and refused as one
                    await link.pace.spend_between_messages()
                try:
                    await link.server.ask("POST", path("join", room_id), {}, seconds=_JOIN_SECONDS)
                except MatrixError as error:
                    if error.status == 403 and too_soon:
                        wait = too_soon.pop() * link.settings.retry_seconds
                    else:
                        # Remote joins have a tight limit, which strangers can use up. Meanwhile
                        # the bot may invite this person to a room of its own.
                        self._stalled.add(room_id)
                        if not isinstance(error, LimitedError):
                            raise
                        if is_local:
                            link.pace.refund()
                        wait = error.wait
                else:
                    return
                finally:
                    link.joining.discard(room_id)
                    link.notify()
                await asyncio.sleep(wait)

        try:
            # It may be to a configured room whose alias did not exist when last asked for.
            server = self._accepting[room_id] if may_be_private else None
            await self._configured.look_up_unknown(server=server)
            if self._configured.invited(room_id):
                self.forget(room_id)
            elif not may_be_private or room_id not in self._owners:
                link.leave(room_id, link.settings.phrases.not_private)
            elif not await link.persist(join):
                self.forget(room_id)
            elif not await link.until(arrived, _ARRIVAL_SECONDS):
                # Synapse shows a remote room only once the other server has given all its state.
                self._stalled.add(room_id)
                link.notify()
                await link.until(arrived, link.settings.hold_seconds)
        finally:
            del self._accepting[room_id]
            self._stalled.discard(room_id)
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
            self._link.leave(room_id, self._link.settings.phrases.unused)
        self._link.save()
        self._link.start("m.direct", self._list_direct)
        self._link.notify()

    async def _list_direct(self) -> None:
        """Keep the account's `m.direct` up to date, from which `recall` can rebuild all this."""
        link = self._link
        where = path("user", link.user, "account_data", "m.direct")
        while (direct := self._by_person()) != self._listed:
            if not await link.persist(partial(link.server.insist, "PUT", where, direct)):
                return
            self._listed = direct
