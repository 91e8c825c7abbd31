"""Matrix behind the adapter interface."""

import asyncio
import uuid
from collections.abc import Sequence
from functools import partial

from adapters.events import Delivered, Person, Sink
from adapters.interface import Outgoing, ToPerson, ToRoom, UnreachableError
from adapters.matrix.configured import ConfiguredRooms
from adapters.matrix.courier import Courier
from adapters.matrix.homeserver import MatrixError, RefusedError
from adapters.matrix.inbound import person
from adapters.matrix.link import Link
from adapters.matrix.private import PrivateRooms
from adapters.matrix.sender import Sender
from adapters.matrix.settings import MatrixSettings
from adapters.matrix.sync import SyncLoop
from adapters.matrix.wire import localpart

_MAX_CRASHES = 5  # a message that gets a 500 this often in a row is taken to be its cause


class MatrixAdapter:
    def __init__(self, settings: MatrixSettings, sink: Sink) -> None:
        self._link = link = Link(settings, sink)
        self._configured = ConfiguredRooms(link)
        private = PrivateRooms(link, self._configured)
        self._sender = Sender(link)
        self._courier = Courier(link, private, self._sender)
        self._loop = SyncLoop(link, self._configured, private)
        self._sending: set[asyncio.Task[bool]] = set()
        self._crashes: dict[str, tuple[ToRoom, int]] = {}  # by room

    @property
    def own_name(self) -> str:
        return localpart(self._link.user)

    @property
    def has_accounts(self) -> bool:
        return True

    async def run(self, position: str | None) -> None:
        await self._loop.run(position)

    async def close(self) -> None:
        if self._sending:
            _, late = await asyncio.wait(self._sending, timeout=0.7)
            for task in late:
                task.cancel()
        await self._link.close()

    def set_rooms(self, rooms: Sequence[str]) -> None:
        self._configured.names = list(rooms)
        if self._loop.has_state:
            self._configured.review()
            self._link.notify()

    async def send(self, message: Outgoing) -> None:
        if not self._link.up:
            raise UnreachableError("the link is down")
        # A send runs to its end even if the caller is cancelled, so the next cannot overtake it.
        task = asyncio.create_task(self._send(message))
        self._sending.add(task)
        task.add_done_callback(self._sending.discard)
        if not await asyncio.shield(task):
            raise UnreachableError("the room cannot be reached")

    async def _send(self, message: Outgoing) -> bool:
        if isinstance(message, ToPerson):
            await self._courier.send(message.person, message.text)
            return True
        if not await self._post(message):
            return False
        self._crashes.pop(message.room, None)
        if message.transaction:
            self._link.report(Delivered(message.transaction))
        return True

    async def _post(self, message: ToRoom) -> bool:
        """Return whether the message is done with: sent, or never going to be."""
        route = partial(self._configured.usable, message.room)
        transaction = message.transaction or uuid.uuid4().hex
        for last_try in (False, True):
            try:
                return await self._sender.post(route, message.text, transaction)
            except RefusedError as refusal:
                # Is it the message, or has the bot been kicked or muted? A sync tells.
                if not await self._loop.round_trip() or route() is None:
                    return False
                if last_try:
                    self._drop(message, refusal)
            except MatrixError as error:
                if error.status != 500 or self._count_crash(message) < _MAX_CRASHES:
                    self._loop.fail(error)
                    return False
                self._drop(message, error)
                break
        return True

    def _count_crash(self, message: ToRoom) -> int:
        last, count = self._crashes.get(message.room, (message, 0))
        count = count + 1 if last == message else 1
        self._crashes[message.room] = (message, count)
        return count

    def _drop(self, message: ToRoom, error: MatrixError) -> None:
        self._link.log.error(
            "the homeserver will not take a message, so it is dropped",
            room=message.room,
            reason=str(error),
        )

    async def round_trip(self) -> bool:
        return await self._loop.round_trip()

    def _display_names(self, room: str) -> dict[str, str]:
        state = self._configured.room(room)
        joined = state.joined if state else {}
        return {user: name for user, name in joined.items() if user != self._link.user}

    def members(self, room: str) -> Sequence[Person]:
        return [person(user) for user in self._display_names(room)]

    def find(self, room: str, name: str) -> Sequence[Person]:
        members = self._display_names(room)
        wanted = name.removeprefix("@").casefold()
        # A user id means its owner, whoever has taken it as a display name.
        if name in members:
            return [person(name)]
        if name.startswith("@") and ":" in name:
            return [person(user) for user in members if user[1:].casefold() == wanted]
        return [
            person(user)
            for user, shown in members.items()
            if wanted and wanted in (localpart(user).casefold(), shown.casefold())
        ]

    def locate(self, key: str) -> Person | None:
        return person(key) if key != self._link.user and self._configured.has_member(key) else None

    def is_operator(self, room: str, person: Person) -> bool:
        state = self._configured.room(room)
        return state is not None and state.is_moderator(person.key)
