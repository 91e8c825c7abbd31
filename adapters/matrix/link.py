"""What the adapter's parts share: the connection, the joined rooms, and background chores."""

import asyncio
import time
import traceback
from collections.abc import Awaitable, Callable
from contextlib import suppress

import structlog

from adapters.backoff import Backoff
from adapters.events import Limited, LinkDown, Sink
from adapters.matrix.crypto.keys import Keys
from adapters.matrix.folder import Folder, SavedState
from adapters.matrix.room_state import Room
from adapters.matrix.server.evidence import Evidence
from adapters.matrix.server.homeserver import Homeserver, MatrixError, RejectedError, path
from adapters.matrix.server.pace import Pace
from adapters.matrix.server.wire import server_of
from adapters.matrix.settings import MatrixSettings

_MAX_CHORES = 300
_LIFT = (
    """curl -X POST -H "Authorization: Bearer $ADMIN_TOKEN" -d '{{}}' """
    "'{url}/_synapse/admin/v1/users/{user}/override_ratelimit'"
)


class Link:
    """The state that all parts of the adapter share, and ways to wait for it to change."""

    def __init__(self, settings: MatrixSettings, sink: Sink) -> None:
        self.settings = settings
        self.user = settings.user
        self.report = sink
        self.log = structlog.get_logger().bind(network=settings.network)
        self.server = Homeserver(settings.url or "")
        self.pace = Pace(assumed=settings.assumes_limits, on_refusal=self._limited)
        self.evidence = Evidence(settings.user, time.monotonic, time.time)
        self.folder = Folder(settings.folder)
        self.memory = SavedState()
        self.keys: Keys | None = None
        self.rooms: dict[str, Room] = {}
        self.joining: set[str] = set()  # first attempts on the bot's own server; a catch-up waits
        self.up = False
        self._reason = ""
        self._was_limited = False
        self._changed = asyncio.Event()
        self._chores: dict[str, asyncio.Task[None]] = {}

    def went_up(self) -> None:
        self.up, self._reason = True, ""
        self.notify()

    def went_down(self, reason: str) -> None:
        self.up = False
        if reason != self._reason:
            self._reason = reason
            self.report(LinkDown(reason))
        self.notify()

    def _limited(self) -> None:
        self.report(Limited())
        if not self._was_limited:
            self._was_limited = True
            self.log.warning(
                "the homeserver's rate limit is slowing the bot; on Synapse an admin can lift it",
                command=_LIFT.format(url=self.server.url, user=self.user),
            )

    def is_local(self, name: str) -> bool:
        """Whether a user or an alias is on the bot's own server."""
        return server_of(name) == server_of(self.user)

    def backoff(self) -> Backoff:
        return Backoff(self.settings.retry_seconds)

    def save(self) -> None:
        self.folder.save(self.memory)

    def notify(self) -> None:
        """Wake every caller of `until`, to test its condition again."""
        self._changed.set()
        self._changed = asyncio.Event()

    async def until(self, holds: Callable[[], object], seconds: float | None = None) -> bool:
        """Wait for a condition, and return whether it came in time."""
        with suppress(TimeoutError):
            async with asyncio.timeout(seconds):
                while not holds():
                    await self._changed.wait()
        return bool(holds())

    def is_doing(self, name: str) -> bool:
        return name in self._chores

    def start(self, name: str, chore: Callable[[], Awaitable[None]]) -> None:
        """Run a chore in the background, unless one of this name is running."""

        async def run() -> None:
            try:
                await chore()
            except Exception:
                self.log_bug()
            finally:
                del self._chores[name]
                self.notify()

        if name not in self._chores:
            self._chores[name] = asyncio.create_task(run(), name=name)

    def log_bug(self) -> None:
        # As text: a renderer that is given the exception may show local variables.
        self.log.error("unexpected error", trace=traceback.format_exc())

    async def persist(self, request: Callable[[], Awaitable[object]]) -> bool:
        """Retry a request through a short outage, and return whether it was granted."""
        backoff = self.backoff()
        for _ in range(6):
            try:
                await request()
            except RejectedError:
                return False
            except MatrixError:
                await asyncio.sleep(backoff.next())
                await self.until(lambda: self.up)
            else:
                return True
        return False

    def leave(self, room: str, reason: str) -> None:
        """Leave a room, or turn its invitation down."""

        async def chore() -> None:
            where = path("rooms", room, "leave")
            await self.persist(lambda: self.server.insist("POST", where, {"reason": reason}))

        # Past this, a flood of invitations is left unanswered.
        if room in self.rooms or len(self._chores) < _MAX_CHORES:
            self.start(f"leave {room}", chore)

    async def close(self) -> None:
        self.up = False
        self.notify()
        chores = list(self._chores.values())
        for chore in chores:
            chore.cancel()
        await asyncio.gather(*chores, return_exceptions=True)
        await self.server.close()
        if self.keys:
            self.keys.close()
        self.folder.close()
