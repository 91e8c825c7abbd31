"""The keys to the bot's own messages. Each server's users get them in the background.

A message does not wait for a slow server. Its users get the key when it answers, as it was when
they were first entitled to it, and their clients then open what they have kept.
"""

import asyncio
import json
import time
from collections import deque
from dataclasses import dataclass, field
from functools import partial

from nio.crypto import OlmDevice, OutboundGroupSession

from adapters.matrix.crypto.keys import Keys
from adapters.matrix.link import Link
from adapters.matrix.room_state import Room
from adapters.matrix.server.homeserver import MatrixError
from adapters.matrix.server.wire import Json, server_of

_MEGOLM = "m.megolm.v1.aes-sha2"
_KEPT = 5  # a room's latest keys, which a server that was away still gets
_TRIES = 10  # after these, only the room's next message tries a server again
_RETRY_DEVICE_SECONDS = 300  # for a device that had no one-time key to give
_LOCAL_SECONDS = 15
_REMOTE_SECONDS = 0.3  # a prompt server's users should not see a message before its key

_Device = tuple[str, str]


@dataclass
class _RoomKey:
    session: OutboundGroupSession = field(default_factory=OutboundGroupSession)
    starts: dict[str, str] = field(default_factory=dict)  # user: the key from their first message
    given: set[_Device] = field(default_factory=set)
    skipped: dict[_Device, float] = field(default_factory=dict)  # when to try again


class RoomKeys:
    def __init__(self, link: Link, keys: Keys) -> None:
        self.keys = keys
        self._link = link
        self._rooms: dict[str, deque[_RoomKey]] = {}
        self._slow: set[str] = set()  # servers that are not waited for

    def is_shared(self, room: Room) -> bool:
        """Whether every member could read a message that was sent now."""
        self._current(room)
        return not self._owed(room)

    async def share(self, room: Room, seconds: float) -> bool:
        """Start sharing a room's key, and return whether everyone had it within `seconds`."""
        self._current(room)
        chores = [self._start(room, server) for server in self._owed(room)]
        await self._link.until(lambda: not any(map(self._link.is_doing, chores)), seconds)
        return self.is_shared(room)

    async def hand_out(self, room: Room) -> None:
        """Start sharing, and wait only for the bot's own server and, briefly, for prompt ones."""
        link, home = self._link, server_of(self._link.user)
        self._current(room)
        chores = {server: self._start(room, server) for server in self._owed(room)}
        local = chores.pop(home, "")
        prompt = {server: chore for server, chore in chores.items() if server not in self._slow}
        await link.until(lambda: not any(map(link.is_doing, prompt.values())), _REMOTE_SECONDS)
        self._slow.update(server for server, chore in prompt.items() if link.is_doing(chore))
        if not await link.until(lambda: not link.is_doing(local) or not link.up, _LOCAL_SECONDS):
            raise MatrixError("the homeserver is not taking room keys")

    def encrypt(self, room: Room, content: Json) -> Json:
        """Encrypt a message that the present members' devices, and no others, can read."""
        session = self._current(room).session
        for server in self._owed(room):
            self._start(room, server)
        inside = {"type": "m.room.message", "content": content, "room_id": room.id}
        encrypted = {
            "algorithm": _MEGOLM,
            "ciphertext": session.encrypt(json.dumps(inside)),
            "session_id": session.id,
            "sender_key": self.keys.public[f"curve25519:{self.keys.device}"],
            "device_id": self.keys.device,
        }
        if "m.relates_to" in content:  # the server keeps the threads
            encrypted["m.relates_to"] = content["m.relates_to"]
        return encrypted

    def _current(self, room: Room) -> _RoomKey:
        """Return the key to encrypt with: a new one if it is old, or a device with it has gone."""
        if room.id not in self._rooms:
            self._rooms = {i: kept for i, kept in self._rooms.items() if i in self._link.rooms}
        kept = self._rooms.setdefault(room.id, deque(maxlen=_KEPT))
        users = room.joined.keys() - {self._link.user}
        devices = {(user, device.id) for user in users for device in self.keys.devices.of(user)}
        if not kept or kept[-1].session.expired or not kept[-1].given <= devices:
            kept.append(_RoomKey())
            kept[-1].session.mark_as_shared()
        key = kept[-1]
        start = key.session.session_key
        key.starts = {user: key.starts.get(user, start) for user in users}
        return key

    def _lacking(self, room: Room, user: str) -> list[tuple[_RoomKey, OlmDevice]]:
        now = time.monotonic()
        return [
            (key, device)
            for key in self._rooms.get(room.id, ())
            if user in key.starts
            for device in self.keys.devices.of(user)
            if (user, device.id) not in key.given and key.skipped.get((user, device.id), 0) <= now
        ]

    def _owed(self, room: Room) -> dict[str, list[str]]:
        """Return the members who may lack a key, by server."""
        owed: dict[str, list[str]] = {}
        for user in room.joined.keys() - {self._link.user}:
            if not self.keys.devices.knows(user) or self._lacking(room, user):
                owed.setdefault(server_of(user), []).append(user)
        return owed

    def _start(self, room: Room, server: str) -> str:
        name = f"share {self.keys.device} {room.id} {server}"
        self._link.start(name, partial(self._keep_giving, room, server))
        return name

    async def _keep_giving(self, room: Room, server: str) -> None:
        link, backoff = self._link, self._link.backoff()
        for _ in range(_TRIES):
            users = self._owed(room).get(server)
            if not users or link.keys is not self.keys:
                self._slow.discard(server)
                return
            try:
                await self._give(room, server, users)
            except MatrixError as error:
                link.log.info("room keys are delayed", server=server, reason=str(error))
                await asyncio.sleep(backoff.next())

    async def _give(self, room: Room, server: str, users: list[str]) -> None:
        keys = self.keys
        await keys.devices.learn(server, users)
        self._current(room)  # a device may have gone
        lacking = [pair for user in users for pair in self._lacking(room, user)]
        await keys.devices.claim(server, [device for _, device in lacking])
        for key in list(self._rooms[room.id]):
            devices = [d for each, d in lacking if each is key and d.user_id in key.starts]
            about = {"algorithm": _MEGOLM, "room_id": room.id, "session_id": key.session.id}
            # Counted as given before the request: a key that may be out must be replaced.
            wanted = {(device.user_id, device.id) for device in devices}
            key.given |= wanted
            try:
                reached = await keys.give(
                    [(d, {**about, "session_key": key.starts[d.user_id]}) for d in devices]
                )
            except MatrixError:
                key.given -= wanted
                key.session.max_messages = 0
                raise
            key.given -= wanted - reached
            retry = time.monotonic() + _RETRY_DEVICE_SECONDS
            key.skipped.update(dict.fromkeys(wanted - reached, retry))
