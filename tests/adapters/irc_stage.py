"""A real IRC server as a stage. Names are unique, so that tests can share one server."""

import asyncio
import contextlib
import itertools
import re

import pytest

from adapters.events import RoomUp
from adapters.irc.adapter import IrcAdapter
from adapters.irc.settings import IrcSettings
from bot.service.connection import phrases
from tests.adapters.stage import Recorder, running
from tests.clients.irc import IrcClient
from tests.servers.inspircd import Inspircd
from tests.servers.ngircd import Ngircd

_numbers = itertools.count()


def unique(name):
    return f"{name}{next(_numbers)}"


class IrcActor:
    def __init__(self, stage, client):
        self.stage = stage
        self.client = client

    @property
    def name(self):
        return self.client.nick

    @property
    def person(self):
        (person,) = self.stage.adapter.find(self.stage.room, self.name)
        return person

    async def do(self, *lines):
        """Send raw lines, and return once the adapter has seen what came of them."""
        for line in lines:
            self.client.send(line)
        await self.client.sync()
        await self.stage.adapter.round_trip()

    async def say(self, words):
        self.client.say(self.stage.room, words)
        await self.client.sync()

    async def whisper(self, words):
        self.client.msg(self.stage.adapter.own_name, words)
        await self.client.sync()

    async def hears(self, words, *, private=False):
        target = re.escape(self.name if private else self.stage.room)
        pattern = rf"^:\S+!~?netduel@\S+ PRIVMSG {target} :(.*{re.escape(words)}.*)"
        return (await self.client.expect(pattern))[1]

    async def overheard(self):
        await self.stage.adapter.round_trip()
        await self.client.sync()
        return "\n".join(self.client.heard(r"^:\S+!~?netduel@\S+ PRIVMSG "))

    async def leave(self):
        await self.do(f"PART {self.stage.room}")


class IrcStage(contextlib.AsyncExitStack):
    def __init__(self, server):
        super().__init__()
        self.server = server
        self.room = unique("#Arena")
        self.events = Recorder()
        self.adapter = None
        self._extras = []

    async def start(self, *, wait=True, **settings):
        """Start the adapter. As the first in the room, the bot is its operator."""
        tls = settings.get("tls", False)
        defaults = {
            "network": "test",
            "host": self.server.host,
            "port": self.server.tls_port if tls else self.server.port,
            "tls": tls,
            "nick": unique("Bot"),
            "pace": None,
            "phrases": phrases(),
            "first_retry": 0.05,
        }
        self.adapter = IrcAdapter(IrcSettings(**defaults | settings), self.events)
        await self.enter_async_context(running(self.adapter, [self.room]))
        if wait:
            await self._hire_extras()
            await self.events.next(RoomUp)
        return self

    async def connect(self, nick, server=None, **options):
        """Someone with exactly this nick, in no room."""
        client = await IrcClient.connect(server or self.server, nick, **options)
        self.push_async_callback(client.close)
        return IrcActor(self, client)

    async def stranger(self, name):
        """Someone in no room, with a username of their own."""
        await self._hire_extras()
        actor = self._extras.pop()
        await actor.client.rename(unique(name))
        return actor

    async def _hire_extras(self):
        # InspIRCd welcomes its new clients once a second, so several cost no more than one.
        if not self._extras:
            self._extras = await asyncio.gather(*[self.connect(unique("u")) for _ in range(4)])

    async def admit(self, *actors):
        for actor in actors:
            await actor.client.join(self.room)
        if self.adapter:
            await self.adapter.round_trip()

    async def enter(self, name, *, operator=False):
        actor = await self.stranger(name)
        await self.admit(actor)
        if operator:
            self.adapter._link.write(f"MODE {self.room} +o {actor.name}")
            await self.adapter.round_trip()
        return actor


@pytest.fixture(scope="session")
def ngircd():
    with Ngircd() as server:
        yield server


@pytest.fixture(scope="session")
def inspircd():
    with Inspircd() as server:
        yield server


@pytest.fixture
async def ngircd_stage(ngircd):
    async with IrcStage(ngircd) as stage:
        yield await stage.start()


@pytest.fixture
async def inspircd_stage(inspircd):
    async with IrcStage(inspircd) as stage:
        yield await stage.start()
