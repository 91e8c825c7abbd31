"""The networks of an evening, as its people use them."""

import asyncio
import contextlib
import re
from collections.abc import Callable, Collection
from pathlib import Path
from types import SimpleNamespace
from typing import Any
from urllib.parse import urlsplit

from benchmarks.conference.transcript import REFEREE
from tests.clients.irc import IrcClient, plain
from tests.clients.matrix import MatrixClient
from tests.servers.inspircd import Inspircd
from tests.servers.ngircd import Ngircd
from tests.servers.shared_bucket import SharedBucket
from tests.servers.synapse import Synapse

# The referee's words, whose private chat they are in, and the nicks that a client would highlight.
Hear = Callable[[str, str, Collection[str]], None]


class Venue(contextlib.AsyncExitStack):
    """`open` starts the server. The first to arrive makes the room, and it is read through them."""

    network: dict[str, Any]
    room: str

    def __init__(self, server: str, folder: Path, hear: Hear, tasks: asyncio.TaskGroup) -> None:
        super().__init__()
        self._kind, self._folder, self._hear, self._tasks = server, folder, hear, tasks
        self._host = ""

    async def open(self) -> None:
        raise NotImplementedError

    async def arrive(self, name: str, nick: str) -> None:
        raise NotImplementedError

    async def say(self, name: str, words: str, *, private: bool) -> None:
        raise NotImplementedError

    async def drop(self, name: str) -> None:
        raise NotImplementedError


class Irc(Venue):
    room = "#arena"

    async def open(self) -> None:
        self._server = await self._start()
        url = f"irc://{self._server.host}:{self._server.port}"
        self.network = {"type": "irc", "url": url, "nick": REFEREE}
        self._clients: dict[str, IrcClient] = {}
        self.callback(self._tasks.create_task(self._read()).cancel)

    async def arrive(self, name: str, nick: str) -> None:
        client = await IrcClient.connect(self._server, nick, username=name)
        self.push_async_callback(client.close)
        await client.join(self.room)
        self._clients[name], self._host = client, self._host or name

    async def say(self, name: str, words: str, *, private: bool) -> None:
        self._clients[name].say(REFEREE if private else self.room, words)

    async def drop(self, name: str) -> None:
        await self._clients[name].close()

    def op_the_referee(self) -> None:
        self._clients[self._host].send(f"MODE {self.room} +o {REFEREE}")

    async def _start(self) -> Any:
        if "://" in self._kind:
            address = urlsplit(self._kind)
            return SimpleNamespace(host=address.hostname, port=address.port, password=None)
        if self._kind == "inspircd":
            server = Inspircd(services=False, flood="default")
        else:
            server = Ngircd(flood="crowd")
        self.callback((await asyncio.to_thread(server.start)).close)
        if self._kind == "inspircd":
            return server
        return await self.enter_async_context(SharedBucket(server, "TARGMAX=PRIVMSG:4"))

    async def _read(self) -> None:
        """Most clients highlight a nick anywhere in a line, unless a zero-width space breaks it."""
        while True:
            for name, client in list(self._clients.items()):
                lines, client.lines = client.lines, []
                for line in lines:
                    said = re.match(rf":{REFEREE}!\S+ (?:PRIVMSG|NOTICE) (\S+) :(.*)", plain(line))
                    if said and said[1] != self.room:
                        self._hear(said[2], name, ())
                    elif said and name == self._host:
                        words = re.findall(r"\w+", plain(line.replace("\u200b", " ")))
                        self._hear(said[2], "", words)
            await asyncio.sleep(0.05)


class Matrix(Venue):
    """An encrypted room on Synapse. Everyone's client takes any invitation at once."""

    room = "#arena:localhost"

    async def open(self) -> None:
        limits = "lifted" if self._kind == "synapse-lifted" else "default"
        self._server = server = Synapse(self._folder / "synapse", limits=limits)
        self.callback(server.stop)
        await asyncio.to_thread(server.start)
        self._referee = referee = await asyncio.to_thread(server.register, REFEREE.lower())
        self.network = {"type": "matrix", "url": server.url}
        self.network |= {"user": referee.id, "password": referee.password}
        self._clients: dict[str, MatrixClient] = {}
        self.callback(self._tasks.create_task(self._read()).cancel)

    async def arrive(self, name: str, nick: str) -> None:
        client = await self.enter_async_context(await MatrixClient.register(self._server, name))
        if self._host:
            await client.join(self.room)
        else:
            self._arena, self._host = await client.create_room(alias="arena", encrypted=True), name
        self._clients[name] = client

    async def say(self, name: str, words: str, *, private: bool) -> None:
        client = self._clients[name]
        await (client.msg(self._referee.id, words) if private else client.say(self._arena, words))

    async def _read(self) -> None:
        while True:
            for name, client in list(self._clients.items()):
                messages, client.messages = client.messages, []
                for said in (each for each in messages if each.sender == self._referee.id):
                    mentioned = said.content.get("m.mentions", {}).get("user_ids", ())
                    if said.room != self._arena:
                        self._hear(said.body, name, ())
                    elif name == self._host:
                        self._hear(said.body, "", [each[1:].split(":")[0] for each in mentioned])
            await asyncio.sleep(0.05)
