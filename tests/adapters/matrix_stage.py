"""The Matrix adapter on a real Synapse, for the contract suite and for its own tests."""

import asyncio
import contextlib
import dataclasses
import re

import pytest

from adapters.events import CaughtUp, Position, RoomUp, Said
from adapters.interface import ToPerson, ToRoom
from adapters.matrix.adapter import MatrixAdapter
from adapters.matrix.settings import MatrixSettings
from adapters.text import Span
from tests.adapters.stage import TIMEOUT, Recorder, running, send_when_open, try_to_send, until
from tests.clients.matrix import MatrixClient
from tests.servers.synapse import shared


class MatrixActor:
    def __init__(self, stage, client):
        self.name = client.name
        self._stage = stage
        self._client = client

    async def say(self, words):
        await self._client.say(self._stage.room, words)

    async def whisper(self, words):
        await self._client.msg(self._stage.bot.id, words)

    async def hears(self, words, *, private=False):
        bot = self._stage.bot.id
        return (await self._client.expect(re.escape(words), private=private, sender=bot)).body

    async def overheard(self):
        await self._client.catch_up()
        return "\n".join(self._client.heard(sender=self._stage.bot.id))

    async def leave(self):
        await self._client.leave(self._stage.room)


class MatrixStage:
    """An account for the bot, and a `host` who has made its room. `start` runs the adapter."""

    def __init__(self, server, folder):
        self.server = server
        self.bot = server.register(server.unique("netduel"))
        self.settings = MatrixSettings(
            "home",
            server.url,
            self.bot.id,
            folder / "matrix",
            password=self.bot.password,
            retry_seconds=0.1,
            hint_seconds=0.3,
        )
        self.events = Recorder()
        self.room = None
        self._clients = []
        self._running = contextlib.AsyncExitStack()

    async def __aenter__(self):
        self.host = await self.client("host")
        return self

    async def __aexit__(self, *_):
        await self.stop()
        for client in self._clients:
            await client.close()

    async def client(self, name, server=None, **options):
        server = server or self.server
        client = await MatrixClient.register(server, server.unique(name), **options)
        self._clients.append(client)
        return client

    async def make_room(self, **options):
        alias = self.server.unique("arena")
        self.room = f"#{alias}:{self.server.name}"
        return await self.host.create_room(alias=alias, **options)

    async def start(self, position=None, *, wait=True, **settings):
        """Run a new adapter, with a new `events`. Changes to its settings last."""
        self.settings = dataclasses.replace(self.settings, **settings)
        self.events = Recorder()
        self.adapter = MatrixAdapter(self.settings, self.events)
        rooms = [self.room] if self.room else []
        await self._running.enter_async_context(running(self.adapter, rooms, position))
        if wait:
            await self.events.next(CaughtUp)
            if self.room:
                await self.events.next(RoomUp)

    async def stop(self):
        """Return the last position that was reported."""
        await self._running.aclose()
        positions = self.events.of(Position)
        return positions[-1].token if positions else None

    async def said(self):
        """The words of every message reported, once all that the server has is reported."""
        assert await self.adapter.round_trip()
        return [event.words for event in self.events.of(Said)]

    def joined_rooms(self):
        where = "/_matrix/client/v3/joined_rooms"
        return self.server.request("GET", where, token=self.bot.token)["joined_rooms"]

    async def announce(self, words, transaction=None):
        await self.adapter.send(ToRoom(self.room, (Span(words),), transaction))

    async def tell(self, client, words, transaction=None):
        """If they cannot be reached yet, return, and send it when they can."""
        message = ToPerson(client.id, (Span(words),), transaction)
        if not await try_to_send(self.adapter, message):
            later = asyncio.create_task(send_when_open(self.adapter, self.events, message))
            self._running.callback(later.cancel)

    async def enter(self, name, *, operator=False):
        client = await self.client(re.sub("[^a-z0-9]", "", name.lower()))
        if operator:
            await self.host.set_power(self.room, client.id, 50)
        await client.join(self.room)
        await until(lambda: self.adapter.locate(client.id))
        return MatrixActor(self, client)


@pytest.fixture
async def matrix(tmp_path, monkeypatch):
    """A stage with no room yet, whose adapter has not been started."""
    # `said` relies on a catch-up that waits for the bot's joins, however slow the machine.
    monkeypatch.setattr("adapters.matrix.sync.loop._JOIN_SECONDS", TIMEOUT)
    async with MatrixStage(await asyncio.to_thread(shared), tmp_path) as stage:
        yield stage


@pytest.fixture
async def matrix_stage(matrix):
    await matrix.make_room()
    await matrix.start()
    return matrix
