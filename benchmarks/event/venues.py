"""Two more places for an event: an IRC server of your own, and an encrypted Matrix room."""

import asyncio
from types import SimpleNamespace
from typing import Any
from urllib.parse import urlsplit

from benchmarks.conference.transcript import REFEREE
from benchmarks.conference.venues import Irc, Venue
from tests.clients.matrix import MatrixClient
from tests.servers.synapse import Synapse


class OwnIrc(Irc):
    """A server that is running already, and takes the whole crowd from one address."""

    title = "an IRC server"
    url: str

    async def open(self, names: list[str]) -> None:
        address = urlsplit(self.url)
        self._server: Any = SimpleNamespace(host=address.hostname, port=address.port, password=None)
        self.network = {"type": "irc", "url": self.url, "nick": REFEREE}
        self._clients, self._host = {}, names[0]
        await self.arrive(self._host)
        self.callback(self._tasks.create_task(self._read()).cancel)


class EncryptedMatrix(Venue):
    """A default Synapse. Everyone has a client of their own, and takes any invitation at once."""

    title, per_second, burst, room = "Synapse", 0.2, 10, "#arena:localhost"
    limits = "default"

    async def open(self, names: list[str]) -> None:
        self._server = server = Synapse(self._folder / "synapse", limits=self.limits)
        self.callback(server.stop)
        await asyncio.to_thread(server.start)
        self._referee = referee = await asyncio.to_thread(server.register, REFEREE.lower())
        self.network = {"type": "matrix", "url": server.url}
        self.network |= {"user": referee.id, "password": referee.password}
        self._clients: dict[str, MatrixClient] = {}
        self._host = names[0]
        host = await self._connect(self._host)
        self._arena = await host.create_room(alias="arena", encrypted=True)
        self.callback(self._tasks.create_task(self._read()).cancel)

    async def arrive(self, name: str) -> None:
        await (await self._connect(name)).join(self.room)

    async def say(self, name: str, words: str, *, private: bool) -> None:
        client = self._clients[name]
        await (client.msg(self._referee.id, words) if private else client.say(self._arena, words))

    async def _connect(self, name: str) -> MatrixClient:
        client = await self.enter_async_context(await MatrixClient.register(self._server, name))
        self._clients[name] = client
        return client

    async def _read(self) -> None:
        """Everyone sees the same room, so it is read through its host."""
        while True:
            for name, client in self._clients.items():
                messages, client.messages = client.messages, []
                for said in (each for each in messages if each.sender == self._referee.id):
                    if said.room != self._arena:
                        self._hear(said.body, name)
                    elif name == self._host:
                        self._hear(said.body, "")
            await asyncio.sleep(0.05)
