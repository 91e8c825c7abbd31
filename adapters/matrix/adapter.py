"""Matrix behind the adapter interface."""

import asyncio
import unicodedata
import uuid
from collections.abc import Collection, Sequence
from functools import partial

from adapters.events import Delivered, Filtered, Person, Said, Sink
from adapters.interface import (
    Allowance,
    Exemption,
    Outgoing,
    Route,
    ToPerson,
    ToRoom,
    UnreachableError,
)
from adapters.matrix.inbound import person
from adapters.matrix.link import Link
from adapters.matrix.rooms.configured import ConfiguredRooms
from adapters.matrix.rooms.private import PrivateRooms
from adapters.matrix.sending.private_routes import PrivateRoutes
from adapters.matrix.sending.sender import Sender
from adapters.matrix.server.homeserver import MatrixError, RejectedError
from adapters.matrix.server.wire import localpart
from adapters.matrix.settings import MatrixSettings
from adapters.matrix.sync.loop import SyncLoop
from adapters.text import clean

_MAX_CRASHES = 5  # a message that gets a 500 this often in a row is taken to be its cause
_LONGEST = 4000  # about a screen of a phone; an event could hold far more


class MatrixAdapter:
    """The `Adapter` for Matrix. A `SyncLoop` reads, and a `Sender` writes, over one `Link`."""

    is_local = False
    has_threads = True

    def __init__(self, settings: MatrixSettings, sink: Sink) -> None:
        self._link = link = Link(settings, sink)
        self._configured = ConfiguredRooms(link)
        self._private = private = PrivateRooms(link, self._configured)
        self._sender = Sender(link)
        self._routes = PrivateRoutes(link, private, self._sender)
        self._loop = SyncLoop(link, self._configured, private)
        self._sending: set[asyncio.Task[bool]] = set()
        self._order = asyncio.Lock()
        self._crashes: dict[str, tuple[ToRoom, int]] = {}  # by room

    @property
    def own_name(self) -> str:
        return localpart(self._link.user)

    @property
    def has_accounts(self) -> bool:
        return True

    @property
    def allowance(self) -> Allowance:
        return Allowance(self._link.pace.expected_interval, _LONGEST)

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

    async def ready(self) -> None:
        await self._link.pace.ready()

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
        async with self._order:
            if isinstance(message, ToPerson):
                return await self._routes.send(message)
            try:
                if not await self._post(message):
                    return False
                outcome: type[Delivered | Filtered] = Delivered
            except MatrixError as error:
                log, outcome = self._link.log, Filtered
                log.error(
                    "the homeserver will not take a message", room=message.room, reason=str(error)
                )
        self._crashes.pop(message.room, None)
        if message.opens_thread:
            self._sender.threads.root(message.transaction)  # so that a restart knows it
        if message.transaction:
            self._link.report(outcome(message.transaction))
        return True

    async def _post(self, message: ToRoom) -> bool:
        """Send to a room. Return False to have it sent again, or raise if that cannot help."""
        find_room = partial(self._configured.usable, message.room)
        transaction, thread = message.transaction or uuid.uuid4().hex, message.thread
        is_last_try = False
        while True:
            try:
                return await self._sender.post(
                    find_room, message.text, transaction, thread, message.offers
                )
            except RejectedError:
                # Is it the message, or has the bot been kicked or muted? A sync tells.
                if not await self._loop.round_trip() or find_room() is None:
                    return False
                if is_last_try:
                    raise
                is_last_try, thread = True, None  # the server may not know the thread's root
            except MatrixError as error:
                if error.status == 500 and self._count_crash(message) >= _MAX_CRASHES:
                    raise
                self._loop.fail(error)
                return False

    def _count_crash(self, message: ToRoom) -> int:
        last, count = self._crashes.get(message.room, (message, 0))
        count = count + 1 if last == message else 1
        self._crashes[message.room] = (message, count)
        return count

    async def round_trip(self) -> bool:
        return await self._loop.round_trip()

    def could_have_answered(self, key: str, room: str, asked: float, due: float) -> bool:
        reader, arena = self._loop.reader, self._configured.room(room)
        rooms = [*self._private.rooms_of(key), *([arena.id] if arena else [])]
        if reader.inbox.waits_for(key) or any(map(reader.is_behind, rooms)):
            return False
        return self._link.evidence.vouches_for(key, rooms, asked, due)

    def may_have_dropped(self, key: str, room: str, seconds: float) -> bool:
        return False

    def exemption(self, room: str) -> Exemption:
        return Exemption.NEEDLESS

    def exempt(self, room: str, keys: Collection[str]) -> None:
        """Nobody shares a limit."""

    def probe(self, key: str) -> None:
        """People are accounts here, so no connection is ever in doubt."""

    def acknowledge(self, said: Said) -> None:
        heard = self._loop.reader.inbox.earlier.get(said.event_id or "")
        if heard and said.event_id and self._link.up:
            self._sender.read_receipts.heard(heard.room_id, said.event_id)

    def reach(self, key: str) -> bool:
        return self._routes.reach(key)

    def route(self, key: str) -> Route:
        return self._routes.route(key)

    def _display_names(self, room: str) -> dict[str, str]:
        state = self._configured.room(room)
        joined = state.joined if state else {}
        return {user: name for user, name in joined.items() if user != self._link.user}

    def members(self, room: str) -> Sequence[Person]:
        return [person(user) for user in self._display_names(room)]

    def find(self, room: str, name: str) -> Sequence[Person]:
        members = self._display_names(room)
        wanted = _fold(name.removeprefix("@"))
        # A user id means its owner, whoever has taken it as a display name.
        if name in members:
            return [person(name)]
        if name.startswith("@") and ":" in name:
            return [person(user) for user in members if _fold(user[1:]) == wanted]
        return [
            person(user)
            for user, shown in members.items()
            if wanted and wanted in (_fold(localpart(user)), _fold(shown.removeprefix("@")))
        ]

    def locate(self, key: str) -> Person | None:
        return person(key) if key != self._link.user and self._configured.has_member(key) else None

    def is_silenced(self, room: str, person: Person) -> bool:
        state = self._configured.room(room)
        return state is not None and (person.key in state.banned or not state.may_speak(person.key))

    def display_name(self, room: str, key: str) -> str:
        state = self._configured.room(room)
        return clean(state.joined.get(key, "")) if state else ""

    def is_operator(self, room: str, person: Person) -> bool:
        state = self._configured.room(room)
        return state is not None and state.is_moderator(person.key)


def _fold(name: str) -> str:
    """Fold names that look alike together, so that the asker is asked which they mean."""
    letters = unicodedata.normalize("NFKC", name).casefold()
    return " ".join("".join([c for c in letters if unicodedata.category(c) != "Cf"]).split())
