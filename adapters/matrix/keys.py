"""One device's end-to-end encryption, on nio's Olm machine and key store."""

import logging
import time
import uuid
from collections.abc import Collection
from contextlib import suppress
from pathlib import Path

import structlog
from nio import (
    KeysClaimResponse,
    KeysQueryResponse,
    KeysUploadResponse,
    MegolmEvent,
    ToDeviceEvent,
)
from nio.crypto import Olm
from nio.event_builders import DummyMessage
from nio.store import MatrixStore

from adapters.matrix.homeserver import Homeserver, MatrixError, RefusedError, path
from adapters.matrix.wire import Json, objects, part, string, strings

log = structlog.get_logger()

# nio warns of routine things and quotes events as it does; its database logs keys.
logging.getLogger("nio").setLevel(logging.CRITICAL)
logging.getLogger("peewee").setLevel(logging.WARNING)

_ONE_TIME_KEY = "signed_curve25519"
_RETRY_DEVICE_SECONDS = 300  # for a device that had no one-time key to give


class LostKeysError(MatrixError):
    """The key store is not the one that the server knows this device by."""


class _Store(MatrixStore):  # type: ignore[misc]
    """A referee talks to every device of a player, and verifies none."""

    def is_device_verified(self, device: object) -> bool:
        return False

    def is_device_blacklisted(self, device: object) -> bool:
        return False

    def is_device_ignored(self, device: object) -> bool:
        return True


class Keys:
    def __init__(self, server: Homeserver, user: str, device: str, file: Path) -> None:
        self.user = user
        self.device = device
        self._server = server
        file.touch(mode=0o600)
        try:
            self._store = _Store(user, device, str(file.parent), "netduel", file.name)
            self._olm = Olm(user, device, self._store)
        except Exception as error:
            # A full or read-only disk is no reason to give a device up.
            if type(error).__name__ == "OperationalError" or isinstance(error, OSError):
                raise MatrixError(f"cannot open the key store {file}: {error}") from None
            raise LostKeysError("damaged") from None
        self._known: set[str] = set()  # users whose device lists are current
        # For each room: the devices that its key was meant for, and when to try missed ones.
        self._shared: dict[str, tuple[set[tuple[str, str]], float]] = {}
        self._refills = path("user", user, "account_data", f"netduel.key_refills.{device}")

    @property
    def public(self) -> dict[str, str]:
        """This device's public keys, as the server lists them."""
        identity = self._olm.account.identity_keys
        return {f"{kind}:{self.device}": key for kind, key in identity.items()}

    async def publish(self) -> None:
        """Check that the store is this device's latest, and announce a new device."""
        found = await self._server.ask("POST", "/keys/query", {"device_keys": {self.user: []}})
        listed = part(found, "device_keys", self.user, self.device, "keys")
        if listed and listed != self.public:
            raise LostKeysError("lost")
        # An old copy would hand out one-time keys again, and lack those that are out there.
        with suppress(RefusedError):
            refills = (await self._server.ask("GET", self._refills)).get("count")
            if listed and isinstance(refills, int) and refills > self._store.database.user_version:
                raise LostKeysError("older than the one last used")
        if not listed or not self._olm.account.shared:
            self._olm.account.shared = False
            await self._upload()

    def take(self, sync: Json) -> None:
        """Store a sync's room keys. The next sync makes the server forget them."""
        if events := objects(part(sync, "to_device"), "events"):
            # One transaction: an Olm message opens only once, so its key must not be lost.
            with self._store.database.atomic():
                for event in events:
                    self._take_key(event)
        for change in ("changed", "left"):
            self._known.difference_update(strings(part(sync, "device_lists"), change))
        if "device_one_time_keys_count" in sync:
            count = part(sync, "device_one_time_keys_count").get(_ONE_TIME_KEY, 0)
            self._olm.uploaded_key_count = count

    def _take_key(self, event: Json) -> None:
        if event.get("type") != "m.room.encrypted":
            return
        try:
            self._olm.handle_to_device_event(ToDeviceEvent.parse_event(event))
        except Exception as error:  # anyone can send one, and nio raises all sorts
            log.debug("unusable key message", error=type(error).__name__)

    async def upkeep(self) -> None:
        """Refill one-time keys, and mend broken Olm sessions. Usually there is nothing to do."""
        olm = self._olm
        count = olm.uploaded_key_count
        if count is not None and count <= olm.account.max_one_time_keys // 2:
            await self._upload()
        if olm.wedged_devices:
            try:
                await self._claim(olm.get_users_for_key_claiming())
            finally:
                olm.wedged_devices.clear()
        queued, olm.outgoing_to_device_messages = olm.outgoing_to_device_messages, []
        olm.key_re_requests_events.clear()
        for message in queued:
            if isinstance(message, DummyMessage):  # the rest are key requests, which nobody grants
                await self._to_devices(message.as_dict())

    def decrypt(self, room: str, event: Json) -> Json | None:
        """Return the event inside, or None if it cannot be read."""
        content = part(event, "content")
        session = string(content, "session_id")
        # nio needs two fields that clients no longer have to send.
        holders = self._olm.inbound_group_store[room].items()
        sender_key = next((key for key, sessions in holders if session in sessions), None)
        if sender_key is None:
            return None
        whole = {**event, "content": {"device_id": "", **content, "sender_key": sender_key}}
        try:
            return part(self._olm.decrypt_megolm_event(MegolmEvent.from_dict(whole), room).source)
        except Exception:  # as in `_take_key`
            return None

    async def encrypt(self, room: str, users: Collection[str], content: Json) -> Json:
        """Encrypt a message that these users' devices, and no others, can read."""
        olm = self._olm
        await self._learn_devices(set(users) - self._known)
        devices = {(u, d.id) for u in users for d in olm.device_store.active_user_devices(u)}
        meant_for, retry_at = self._shared.get(room, (None, 0.0))
        stale = devices != meant_for or time.monotonic() > retry_at
        if stale or olm.should_share_group_session(room):
            self.forget(room)
            missed = await self._share(room, list(users))
            wait = _RETRY_DEVICE_SECONDS if missed else float("inf")
            self._shared[room] = (devices, time.monotonic() + wait)
        return part(olm.group_encrypt(room, {"type": "m.room.message", "content": content}))

    def forget(self, room: str) -> None:
        """Use a new key for the room's next message."""
        self._shared.pop(room, None)

    def close(self) -> None:
        self._store.database.close()

    async def _share(self, room: str, users: list[str]) -> bool:
        """Hand out a new room key, and return whether any device went without."""
        olm = self._olm
        if missing := olm.get_missing_sessions(users):
            await self._claim(missing)
        with self._store.database.atomic():
            olm.create_outbound_group_session(room)
            batches = list(olm.share_group_session_parallel(room, users))
        for _, batch in batches:
            await self._to_devices(batch)
        olm.outbound_group_sessions[room].shared = True
        return bool(olm.get_missing_sessions(users))

    async def _learn_devices(self, users: set[str]) -> None:
        if not users:
            return
        # Marked first, so that a change reported during the request is not forgotten.
        self._known |= users
        answered: Collection[str] = ()
        try:
            query: Json = {"device_keys": {user: [] for user in users}, "timeout": 5000}
            found = await self._server.insist("POST", "/keys/query", query)
            answered = part(found, "device_keys")
            with self._store.database.atomic():
                for user in answered:
                    devices = {user: part(found, "device_keys", user)}
                    with suppress(Exception):  # one user's bad keys must not silence a room
                        self._olm.handle_response(KeysQueryResponse(devices, {}))
        finally:
            self._known -= users.difference(answered)

    async def _claim(self, devices: dict[str, list[str]]) -> None:
        wanted = {user: dict.fromkeys(ids, _ONE_TIME_KEY) for user, ids in devices.items()}
        query = {"one_time_keys": wanted, "timeout": 5000}
        found = part(await self._server.insist("POST", "/keys/claim", query), "one_time_keys")
        with self._store.database.atomic():
            for user in found:
                for device, key in part(found, user).items():
                    with suppress(Exception):  # as in `_learn_devices`
                        self._olm.handle_response(KeysClaimResponse({user: {device: key}}, {}))

    async def _to_devices(self, messages: Json) -> None:
        where = path("sendToDevice", "m.room.encrypted", uuid.uuid4().hex)
        await self._server.insist("PUT", where, messages)

    async def _upload(self) -> None:
        database = self._store.database
        keys = self._olm.share_keys()
        # Saved first: the server must never hold a key whose other half a crash has lost.
        with database.atomic():
            self._olm.save_account()
            database.user_version += 1
        answer = await self._server.ask("POST", "/keys/upload", keys)
        count = part(answer, "one_time_key_counts").get(_ONE_TIME_KEY, 0)
        self._olm.handle_response(KeysUploadResponse(0, count))
        await self._server.ask("PUT", self._refills, {"count": database.user_version})
