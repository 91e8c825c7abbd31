"""Fetching other people's device keys. Each request is about one server, and delays no other."""

import asyncio
from collections.abc import Collection, Iterable
from contextlib import nullcontext, suppress
from weakref import WeakValueDictionary

from nio import KeysClaimResponse, KeysQueryResponse
from nio.crypto import Olm, OlmDevice

from adapters.matrix.server.homeserver import Homeserver, OutageError
from adapters.matrix.server.wire import Json, part, server_of

ONE_TIME_KEY = "signed_curve25519"

# Synapse runs ten of a device's queries at once, and a query that the client has given up keeps
# its place. So remote ones are few, and are waited out.
_MOST_REMOTE_QUERIES = 8
_REMOTE_QUERY_SECONDS = 300
_SECONDS = 15


class Devices:
    def __init__(self, server: Homeserver, olm: Olm) -> None:
        self._server = server
        self._olm = olm
        self._known: set[str] = set()  # users whose device lists are current
        self._asked: set[str] = set()  # in a query, and not reported as changed since it began
        self._turns: WeakValueDictionary[str, asyncio.Lock] = WeakValueDictionary()
        self._remote_queries = asyncio.Semaphore(_MOST_REMOTE_QUERIES)

    def knows(self, user: str) -> bool:
        return user in self._known

    def of(self, user: str) -> list[OlmDevice]:
        return list(self._olm.device_store.active_user_devices(user))

    def forget(self, users: Iterable[str]) -> None:
        for user in users:
            self._known.discard(user)
            self._asked.discard(user)

    def _turn(self, server: str) -> asyncio.Lock:
        return self._turns.setdefault(server, asyncio.Lock())

    async def learn(self, server: str, users: Collection[str]) -> None:
        """Fetch the device lists of these users of one server, unless they are current."""
        if self._known.issuperset(users):
            return
        remote = server != server_of(self._olm.user_id)
        async with self._turn(server), self._remote_queries if remote else nullcontext():
            wanted = set(users) - self._known
            if not wanted:
                return
            self._asked |= wanted
            query: Json = {"device_keys": {user: [] for user in wanted}, "timeout": 10_000}
            seconds = _REMOTE_QUERY_SECONDS if remote else _SECONDS
            found = await self._server.insist("POST", "/keys/query", query, seconds=seconds)
            if server in part(found, "failures"):
                raise OutageError(f"{server} did not answer a query for keys")
            with self._olm.store.database.atomic():
                for user in wanted & part(found, "device_keys").keys():
                    devices = {user: part(found, "device_keys", user)}
                    with suppress(Exception):  # one user's bad keys must not silence a room
                        self._olm.handle_response(KeysQueryResponse(devices, {}))
            self._known |= wanted & self._asked
            self._asked -= wanted

    async def claim(
        self, server: str, devices: Collection[OlmDevice], *, anew: bool = False
    ) -> None:
        """Start Olm sessions with one server's devices: with those that have none, or all."""
        async with self._turn(server):
            wanted: dict[str, dict[str, str]] = {}
            for device in devices:
                if anew or not self._olm.session_store.get(device.curve25519):
                    wanted.setdefault(device.user_id, {})[device.id] = ONE_TIME_KEY
            if not wanted:
                return
            query = {"one_time_keys": wanted, "timeout": 10_000}
            found = await self._server.insist("POST", "/keys/claim", query, seconds=_SECONDS)
            if server in part(found, "failures"):
                raise OutageError(f"{server} did not answer a claim for keys")
            with self._olm.store.database.atomic():
                for user in wanted:
                    for name, key in part(found, "one_time_keys", user).items():
                        with suppress(Exception):  # as in `learn`
                            self._olm.handle_response(KeysClaimResponse({user: {name: key}}, {}))
