"""The rooms that the config names: finding them, staying in them, following upgrades."""

import asyncio
from contextlib import suppress
from functools import partial

from adapters.events import RoomDown, RoomUp
from adapters.matrix.homeserver import MatrixError, RefusedError, path
from adapters.matrix.link import Link
from adapters.matrix.room import Room
from adapters.matrix.wire import Json, string, strings


class ConfiguredRooms:
    def __init__(self, link: Link) -> None:
        self.names: list[str] = []
        self._link = link
        self._servers: dict[str, list[str]] = {}  # name: servers that can let the bot in
        self._absent: dict[str, str] = {}  # name: why the bot is not there
        self._invited: set[str] = set()
        self._reported: dict[str, str] = {}  # name: its trouble, or "" if it is up

    def _ids(self, name: str) -> list[str]:
        return self._link.memory.rooms.get(name, [])

    def name_of(self, room_id: str) -> str | None:
        """The config's name for a room, or for what it became."""
        return next((name for name in self.names if room_id in self._ids(name)), None)

    def room(self, name: str) -> Room | None:
        """The room that has this name now, if the bot is in it."""
        ids = self._ids(name)
        return self._link.rooms.get(ids[-1]) if ids and name in self.names else None

    def has_member(self, user: str) -> bool:
        return any((room := self.room(name)) and user in room.joined for name in self.names)

    def usable(self, name: str) -> Room | None:
        """The room, if the bot can speak there. If not, a `RoomDown` has been reported."""
        trouble = self._trouble(name)
        if trouble != "" and self._link.up and not self._reported.get(name):
            self._report(name, trouble or "not joined yet")
        return self.room(name) if trouble == "" and self._link.up else None

    async def look_up(self, *, only_unknown: bool = False) -> None:
        """Find out which rooms the names stand for. What fails here is tried again on joining."""

        async def attempt(name: str) -> None:
            with suppress(MatrixError):
                await self._resolve(name, seconds=5)

        names = [name for name in self.names if not (only_unknown and self._ids(name))]
        await asyncio.gather(*map(attempt, names))

    def invited(self, room_id: str) -> bool:
        """Take up an invitation if it is to one of these rooms, and say whether it is."""
        if name := self.name_of(room_id):
            self._invited.add(name)
            self._link.notify()
        return name is not None

    def removed(self, room_id: str, event: Json) -> None:
        """Note why the bot was put out of a room."""
        if (name := self.name_of(room_id)) and room_id == self._ids(name)[-1]:
            self._absent[name] = f"removed from the room by {string(event, 'sender') or 'someone'}"

    def announce(self) -> None:
        """Report every room afresh, now that the link is up."""
        self._reported.clear()
        self.review()

    def review(self) -> None:
        """Bring the bot's rooms in line with the config, and report what changed."""
        link = self._link
        for name in self.names:
            self._follow(name)
        self._leave_others()
        for name in self.names:
            if self.room(name):
                self._absent.pop(name, None)
            elif not link.is_doing(f"join {name}"):
                if name not in self._absent:
                    link.joining.add(name)
                link.start(f"join {name}", partial(self._keep_joining, name))
            trouble = self._trouble(name)
            if link.up and trouble is not None:
                self._report(name, trouble)

    def _trouble(self, name: str) -> str | None:
        """Why the bot cannot speak in a room; "" if it can, and None if that is not known yet."""
        room = self.room(name)
        if room is None:
            return self._absent.get(name)
        if (first := self.name_of(room.id)) != name:
            return f"it is the same room as {first}"
        return (
            "" if room.may_speak(self._link.user) else "the bot's power level is too low to speak"
        )

    def _report(self, name: str, trouble: str) -> None:
        if self._reported.get(name) != trouble:
            self._reported[name] = trouble
            if trouble:
                self._link.log.warning("room down", room=name, reason=trouble)
            else:
                self._link.log.info("room up", room=name)
            self._link.report(RoomDown(name, trouble) if trouble else RoomUp(name))

    def _note(self, name: str, room_id: str) -> bool:
        if not room_id or room_id in self._ids(name):
            return False
        self._link.memory.rooms[name] = [*self._ids(name), room_id]
        self._link.save()
        return True

    def _follow(self, name: str) -> None:
        while (room := self.room(name)) and self._note(name, room.replacement):
            self._servers[name] = [room.upgrader.partition(":")[2]]
            self._link.log.info("following a room upgrade", room=name, to=room.replacement)
            if self._link.up:
                self._report(name, "the room was upgraded")

    def _leave_others(self) -> None:
        """Leave what the config, or an alias, no longer names. Upgraded rooms show the way."""
        link = self._link
        before = link.memory.rooms
        link.memory.rooms = {
            name: [old for old in ids[:-1] if old not in link.rooms or link.rooms[old].replacement]
            + ids[-1:]
            for name, ids in before.items()
            if name in self.names
        }
        if link.memory.rooms == before:
            return
        link.save()
        for name, ids in before.items():
            if name not in self.names:
                self._reported.pop(name, None)
                self._absent.pop(name, None)
            for room_id in ids:
                if room_id in link.rooms:
                    link.start(f"release {room_id}", partial(self._release, room_id))

    async def _release(self, room_id: str) -> None:
        await self.look_up(only_unknown=True)  # the config may now call it something else
        if not self.name_of(room_id):
            self._link.leave(room_id, "No longer refereeing here")

    async def _resolve(self, name: str, seconds: float = 60) -> None:
        if not name.startswith("#"):
            self._servers.setdefault(name, name.split(":", 1)[1:])
            self._note(name, name)
            return
        where = path("directory", "room", name)
        found = await self._link.server.ask("GET", where, seconds=seconds)
        if self._note(name, string(found, "room_id")) or name not in self._servers:
            self._servers[name] = strings(found, "servers")[:5]

    async def _keep_joining(self, name: str) -> None:
        link, backoff = self._link, self._link.backoff()

        def settled() -> bool:
            return name not in self.names or self.room(name) is not None

        while not settled():
            if name in self._absent:
                await link.until(lambda: settled() or name in self._invited, backoff.next())
                await link.until(lambda: link.up)
            self._invited.discard(name)
            try:
                if not settled():
                    await self._join(name)
                    self._absent.pop(name, None)
            except MatrixError as error:
                hint = "; invite the bot" if error.status == 403 else ""
                self._absent[name] = f"cannot join: {str(error).rstrip('.')}{hint}"
            finally:
                link.joining.discard(name)
                link.notify()
            self.review()
            await self._arrival(name)
        link.joining.discard(name)

    async def _arrival(self, name: str) -> None:
        """Wait for a joined room to come by sync, or for a reason why it will not."""
        ids = self._ids(name)
        await self._link.until(
            lambda: self.room(name) or name in self._absent or self._ids(name) != ids, 60
        )

    async def _join(self, name: str) -> None:
        try:
            await self._resolve(name)
        except RefusedError:
            if not self._ids(name):  # else the alias is gone, but the room may not be
                raise
        if self._ids(name) and not self.room(name):
            servers = self._servers.get(name, [])
            query = {"via": servers, "server_name": servers}
            await self._link.server.insist("POST", path("join", self._ids(name)[-1]), {}, query)
