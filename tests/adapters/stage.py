"""What the contract suite needs of a network: a running adapter, and people to talk to it.

A stage comes from an async fixture named `NETWORK_stage`. When the fixture yields, the adapter is
running, and has reported `RoomUp` for `room`.
"""

import asyncio
import contextlib
from typing import Protocol

from adapters.events import PrivateOpen
from adapters.interface import Adapter, UnreachableError

TIMEOUT = 30
OUTAGE_TIMEOUT = 90  # longer than any back-off, which grows with the time that a restart takes


class Recorder:
    """A `Sink` that can be waited on. `all` holds every event, in order."""

    def __init__(self):
        self.all = []
        self._taken = set()

    def __call__(self, event):
        self.all.append(event)

    def of(self, kind):
        return [event for event in self.all if isinstance(event, kind)]

    async def next(self, kind, *, timeout=TIMEOUT, **fields):
        """Return the first event of a kind, with these fields, that was not returned before."""

        def take():
            for index, event in enumerate(self.all):
                wanted = isinstance(event, kind) and index not in self._taken
                if wanted and all(getattr(event, name) == fields[name] for name in fields):
                    self._taken.add(index)
                    return event
            return None

        def complaint():
            return f"no {kind.__name__} {fields} in {self.all[-30:]}"

        return await until(take, complaint, timeout)


async def until(condition, complaint=lambda: "the condition never held", timeout=TIMEOUT):
    """Return the condition's first true value."""
    deadline = asyncio.get_running_loop().time() + timeout
    while not (value := condition()):
        assert asyncio.get_running_loop().time() < deadline, complaint()
        await asyncio.sleep(0.005)
    return value


@contextlib.asynccontextmanager
async def running(adapter, rooms, position=None):
    """Run an adapter as the bot does, and yield its task."""
    adapter.set_rooms(rooms)
    task = asyncio.create_task(adapter.run(position))
    try:
        yield task
    finally:
        task.cancel()
        with contextlib.suppress(asyncio.CancelledError):
            await task
        await adapter.close()


async def try_to_send(adapter, message):
    """Offer a private message as the outbox does, and return whether it was taken."""
    while adapter.reach(message.person):
        try:
            await adapter.send(message)
        except UnreachableError:
            await asyncio.sleep(0.05)
        else:
            return True
    return False


async def send_when_open(adapter, events, message):
    """Keep a private message that was not taken, and offer it again after each `PrivateOpen`."""
    while True:
        await events.next(PrivateOpen, person=message.person, timeout=OUTAGE_TIMEOUT)
        if await try_to_send(adapter, message):
            return


class Actor(Protocol):
    name: str  # the `Person.name` that the adapter should report

    async def say(self, words: str) -> None:
        """Speak in the room. Return once the server has it."""

    async def whisper(self, words: str) -> None:
        """Speak to the bot in private. Return once the server has it."""

    async def hears(self, words: str, *, private: bool = False) -> str:
        """Wait for the bot's next message there that holds `words`; return its plain text."""

    async def overheard(self) -> str:
        """All that the bot has said so far that this person can read."""

    async def leave(self) -> None:
        """Leave the room."""


class Stage(Protocol):
    adapter: Adapter
    events: Recorder
    room: str

    async def enter(self, name: str, *, operator: bool = False) -> Actor:
        """Bring someone into the room. `name` is a hint: it may be changed to be unique."""
