"""The rooms that the config names: finding them, staying in them, following upgrades."""

import asyncio
from contextlib import suppress
from functools import partial

from adapters.events import RoomDown, RoomUp, Visibility
from adapters.matrix.inbound import person
from adapters.matrix.link import Link
from adapters.matrix.room_state import Room
from adapters.matrix.server.homeserver import LimitedError, MatrixError, RejectedError, path
from adapters.matrix.server.wire import Json, server_of, string, strings
from adapters.matrix.settings import room_name


class ConfiguredRooms:
    def __init__(self, link: Link) -> None:
        self.names: list[str] = []
        self._link = link
        self._servers: dict[str, list[str]] = {}  # name: servers that can let the bot in
        self._absent: dict[str, str] = {}  # name: why the bot is not there
        self._public: dict[str, bool] = {}  # as last reported
        self._removers: dict[str, str] = {}  # name: who put the bot out
        self._invited: set[str] = set()
        self._reported: dict[str, str] = {}  # name: its trouble, or "" if it is up

    def _ids(self, name: str) -> list[str]:
        return self._link.memory.rooms.get(name, [])

    def name_of(self, room_id: str) -> str | None:
        """Return the config's name for a room, or for what it was upgraded to."""
        return next((name for name in self.names if room_id in self._ids(name)), None)

    def room(self, name: str) -> Room | None:
        """Return the room that has this name now, if the bot is in it."""
        ids = self._ids(name)
        return self._link.rooms.get(ids[-1]) if ids and name in self.names else None

    def has_member(self, user: str) -> bool:
        return any((room := self.room(name)) and user in room.joined for name in self.names)

    def usable(self, name: str) -> Room | None:
        """Return the room if the bot can speak there. If not, a `RoomDown` has been reported."""
        trouble = self._trouble(name)
        if trouble != "" and self._link.up and not self._reported.get(name):
            self._report(name, trouble or "not joined yet")
        return self.room(name) if trouble == "" and self._link.up else None

    async def look_up(self, *, wait_for_all: bool) -> None:
        """Find out which rooms the names stand for. Other servers answer in their own time."""
        link = self._link

        async def later(name: str) -> None:
            await self._try_to_resolve([name], seconds=60)
            await link.until(lambda: link.up)
            self.review()

        now = [name for name in self.names if wait_for_all or not self._asks_elsewhere(name)]
        for name in self.names:
            if name not in now and self._ids(name):  # joining looks the others up
                link.start(f"look up {name}", partial(later, name))
        await self._try_to_resolve(now)

    async def look_up_unknown(self, *, server: str | None = None) -> None:
        """Resolve the names that have no room id yet.

        With `server`, no other server is asked but that one and the bot's own.
        """
        await self._try_to_resolve(
            [
                name
                for name in self.names
                if not self._ids(name)
                and (
                    not self._asks_elsewhere(name)
                    or server in (None, server_of(room_name(name).target))
                )
            ]
        )

    async def _try_to_resolve(self, names: list[str], seconds: float = 5) -> None:
        """Resolve names, ignoring failures: each is tried again on joining."""

        async def attempt(name: str) -> None:
            with suppress(MatrixError):
                await self._resolve(name, seconds)

        await asyncio.gather(*map(attempt, names))

    def _asks_elsewhere(self, name: str) -> bool:
        target = room_name(name).target
        return target.startswith("#") and not self._link.is_local(target)

    def _is_local(self, name: str) -> bool:
        target, via = room_name(name)
        servers = {server_of(target), *via, *self._servers.get(name, [])[:1]}
        return servers <= {"", server_of(self._link.user)}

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
            self._removers[name] = string(event, "sender")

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
                self._removers.pop(name, None)
            elif not link.is_doing(f"join {name}"):
                if name not in self._absent and self._is_local(name):
                    link.joining.add(name)
                link.start(f"join {name}", partial(self._keep_joining, name))
            if link.up and (room := self.room(name)) and self._public.get(name) != room.is_public:
                self._public[name] = room.is_public
                link.report(Visibility(name, room.is_public))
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
            by = self._silencer(name)
            down = RoomDown(name, trouble, person(by) if by not in ("", self._link.user) else None)
            self._link.report(down if trouble else RoomUp(name))

    def _silencer(self, name: str) -> str:
        """Who kicked, banned or muted the bot, if anyone did."""
        if room := self.room(name):
            # An upgrade silences the old room too.
            return "" if room.replacement or room.may_speak(self._link.user) else room.levels_by
        return self._removers.get(name, "")

    def _note(self, name: str, room_id: str) -> bool:
        if not room_id or room_id in self._ids(name):
            return False
        self._link.memory.rooms[name] = [*self._ids(name), room_id]
        self._link.save()
        return True

    def _follow(self, name: str) -> None:
        """If a room has been upgraded, make its name stand for the new one."""
        while (room := self.room(name)) and self._note(name, room.replacement):
            self._servers[name] = [server_of(room.upgrader)]
            self._link.log.info("following a room upgrade", room=name, to=room.replacement)
            if self._link.up:
                self._report(name, "the room was upgraded")

    def _leave_others(self) -> None:
        """Leave what the config or an alias no longer names, but not an upgraded room."""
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
        await self.look_up_unknown()  # the config may now call it something else
        if not self.name_of(room_id):
            self._link.leave(room_id, self._link.settings.phrases.dismissed)

    async def _resolve(self, name: str, seconds: float = 60) -> None:
        target, via = room_name(name)
        if not target.startswith("#"):
            self._servers.setdefault(name, via + target.split(":", 1)[1:])
            self._note(name, target)
            return
        where = path("directory", "room", target)
        found = await self._link.server.ask("GET", where, seconds=seconds)
        if self._note(name, string(found, "room_id")) or name not in self._servers:
            self._servers[name] = via + strings(found, "servers")[:5]

    async def _keep_joining(self, name: str) -> None:
        link, backoff = self._link, self._link.backoff()
        wait = 0.0

        def settled() -> bool:
            return name not in self.names or self.room(name) is not None

        while not settled():
            if name in self._absent:
                await link.until(
                    lambda: settled() or name in self._invited, max(wait, backoff.next())
                )
                await link.until(lambda: link.up)
            self._invited.discard(name)
            try:
                if not settled():
                    await self._join(name)
                    self._absent.pop(name, None)
            except MatrixError as error:
                wait = error.wait if isinstance(error, LimitedError) else 0
                hint = "; invite the bot" if error.status == 403 else ""
                if error.status == 404 and self._servers.get(name) == []:
                    hint = "; name a server that is in the room, as in !id?via=example.org"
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
        except RejectedError:
            if not self._ids(name):  # else the alias is gone, but the room may not be
                raise
        if self._ids(name) and not self.room(name):
            servers = self._servers.get(name, [])
            query = {"via": servers, "server_name": servers}
            await self._link.server.ask("POST", path("join", self._ids(name)[-1]), {}, query)
