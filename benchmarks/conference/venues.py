"""The two networks, at their default limits, as the people of the evening use them."""

import asyncio
import contextlib
import json
import re
import uuid
from collections.abc import Callable
from pathlib import Path
from typing import Any

import aiohttp

from benchmarks.conference.transcript import REFEREE
from tests.clients.irc import IrcClient, plain
from tests.servers.inspircd import Inspircd
from tests.servers.synapse import Synapse, User

THINK = 3  # the seconds that a person takes to answer anything
Hear = Callable[[str, str], None]  # the referee's words, and whose private chat they are in


class Venue(contextlib.AsyncExitStack):
    """`open` starts the server, and has the first of `names` make the room."""

    title: str
    per_second: float  # the referee's allowance
    burst: int
    network: dict[str, Any]
    room: str

    def __init__(self, folder: Path, hear: Hear, tasks: asyncio.TaskGroup) -> None:
        super().__init__()
        self._folder, self._hear, self._tasks = folder, hear, tasks

    async def open(self, names: list[str]) -> None:
        raise NotImplementedError

    async def arrive(self, name: str) -> None:
        raise NotImplementedError

    async def say(self, name: str, words: str, *, private: bool) -> None:
        raise NotImplementedError


class Irc(Venue):
    title, per_second, burst, room = "InspIRCd", 1, 10, "#arena"

    async def open(self, names: list[str]) -> None:
        self._server = await asyncio.to_thread(Inspircd(services=False, flood="default").start)
        self.callback(self._server.close)
        self.network = {"type": "irc", "url": self._server.url(), "nick": REFEREE}
        self._clients: dict[str, IrcClient] = {}
        self._host = names[0]
        await self.arrive(self._host)
        self.callback(self._tasks.create_task(self._read()).cancel)

    async def arrive(self, name: str) -> None:
        client = await IrcClient.connect(self._server, name)
        self.push_async_callback(client.close)
        await client.join(self.room)
        self._clients[name] = client

    async def say(self, name: str, words: str, *, private: bool) -> None:
        self._clients[name].say(REFEREE if private else self.room, words)

    def set_mode(self, change: str) -> None:
        self._clients[self._host].send(f"MODE {self.room} {change}")

    async def _read(self) -> None:
        """Everyone sees the same room, so it is read through its host."""
        while True:
            for name, client in self._clients.items():
                lines, client.lines = client.lines, []
                for line in lines:
                    said = re.match(rf":{REFEREE}!\S+ (?:PRIVMSG|NOTICE) (\S+) :(.*)", plain(line))
                    if said and said[1] != self.room:
                        self._hear(said[2], name)
                    elif said and name == self._host:
                        self._hear(said[2], "")
            await asyncio.sleep(0.05)


class Matrix(Venue):
    """People write through accounts of their own, in unencrypted rooms.

    Thirty-two syncs would keep a core busy, so one sync of a second device of the referee's reads
    every room. What is said in a private room reaches its person only once they have joined it.
    """

    title, per_second, burst, room = "Synapse", 0.2, 10, "#arena:localhost"
    _FILTER = json.dumps(
        {
            "presence": {"types": []},
            "room": {"ephemeral": {"types": []}, "timeline": {"limit": 200}},
        }
    )

    async def open(self, names: list[str]) -> None:
        server = Synapse(self._folder / "synapse", limits="default")
        self.callback(server.stop)
        await asyncio.to_thread(server.start)
        self._http = await self.enter_async_context(aiohttp.ClientSession(server.url))
        self._users: dict[str, User] = {}
        for name in [REFEREE, *names]:
            self._users[name] = await asyncio.to_thread(server.register, name.lower())
            profile = f"/profile/{self._users[name].id}/displayname"
            await self._ask(name, "PUT", profile, {"displayname": name})
        self._names = {user.id: name for name, user in self._users.items()}
        referee = self._users[REFEREE]
        self.network = {"type": "matrix", "url": server.url, "encryption": False}
        self.network |= {"user": referee.id, "password": referee.password}
        public = {"preset": "public_chat", "room_alias_name": "arena"}
        self._arena = (await self._ask(names[0], "POST", "/createRoom", public))["room_id"]
        self._chats: dict[str, str] = {}  # name: the private room that they write in
        self._guests: dict[str, str] = {}  # private room: name
        self._unread: dict[str, list[str]] = {}  # in rooms that they have yet to join
        self.callback(self._tasks.create_task(self._read()).cancel)

    async def arrive(self, name: str) -> None:
        await self._ask(name, "POST", f"/join/{self._arena}", {})

    async def say(self, name: str, words: str, *, private: bool) -> None:
        if private and name not in self._chats:
            chat = {"preset": "private_chat", "is_direct": True}
            chat |= {"invite": [self._users[REFEREE].id]}
            self._chats[name] = (await self._ask(name, "POST", "/createRoom", chat))["room_id"]
            self._guests[self._chats[name]] = name
        room = self._chats[name] if private else self._arena
        where = f"/rooms/{room}/send/m.room.message/{uuid.uuid4().hex}"
        await self._ask(name, "PUT", where, {"msgtype": "m.text", "body": words})

    async def _ask(self, name: str, method: str, path: str, body: Any = None, **query: Any) -> Any:
        headers = {"Authorization": f"Bearer {self._users[name].token}"}
        while True:
            try:
                async with self._http.request(
                    method, f"/_matrix/client/v3{path}", json=body, params=query, headers=headers
                ) as reply:
                    answer = await reply.json()
            except (aiohttp.ServerDisconnectedError, aiohttp.ClientOSError):
                await asyncio.sleep(0.2)  # the server closed a connection that was kept alive
                continue
            if reply.status == 200:
                return answer
            if reply.status != 429:
                raise RuntimeError(f"{name}: {method} {path}: {answer}")
            await asyncio.sleep(answer["retry_after_ms"] / 1000)

    async def _read(self) -> None:
        query = {"filter": self._FILTER, "timeout": 30_000, "set_presence": "offline"}
        while True:
            news = await self._ask(REFEREE, "GET", "/sync", **query)
            query["since"] = news["next_batch"]
            for room, part in news.get("rooms", {}).get("join", {}).items():
                for event in part["timeline"]["events"]:
                    if event["sender"] == self._users[REFEREE].id:
                        self._notice(room, event)

    def _notice(self, room: str, event: dict[str, Any]) -> None:
        content = event["content"]
        if content.get("membership") == "invite":
            self._unread.setdefault(room, [])
            self._tasks.create_task(self._accept(self._names[event["state_key"]], room))
        elif event["type"] == "m.room.message" and room in self._unread:
            self._unread[room].append(content["body"])
        elif event["type"] == "m.room.message":
            self._hear(content["body"], "" if room == self._arena else self._guests[room])

    async def _accept(self, name: str, room: str) -> None:
        await asyncio.sleep(THINK)
        await self._ask(name, "POST", f"/join/{room}", {})
        self._chats[name], self._guests[room] = room, name
        for words in self._unread.pop(room, []):
            self._hear(words, name)


VENUES = {"irc": Irc, "matrix": Matrix}
