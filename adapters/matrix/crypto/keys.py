"""One device's end-to-end encryption, on nio's Olm machine and key store."""

import base64
import json
import logging
import time
import uuid
from collections.abc import Collection
from contextlib import suppress
from pathlib import Path
from typing import Literal

import structlog
from cachetools import LRUCache
from nio import KeysUploadResponse, MegolmEvent, ToDeviceEvent
from nio.crypto import Olm, OlmDevice, Session
from nio.event_builders import DummyMessage
from nio.store import MatrixStore

from adapters.matrix.crypto.devices import ONE_TIME_KEY, Devices
from adapters.matrix.crypto.stale_keys import Pruner
from adapters.matrix.server.homeserver import Homeserver, MatrixError, RejectedError, path
from adapters.matrix.server.wire import Json, objects, part, server_of, string, strings

log = structlog.get_logger()

# nio warns of routine things and quotes events as it does; its database logs keys.
logging.getLogger("nio").setLevel(logging.CRITICAL)
logging.getLogger("peewee").setLevel(logging.WARNING)

# Clients may still be using the last fallback key, and only one before the current is kept.
_FALLBACK_SECONDS = 3600

Why = Literal["no key", "withheld", "unverified", "unknown device"]


class LostKeysError(MatrixError):
    """The key store is not the one that the server knows this device by."""


class _Store(MatrixStore):  # type: ignore[misc]
    """nio's key store, set to talk to every device of a player and to verify none."""

    def is_device_verified(self, device: object) -> bool:
        return False

    def is_device_blacklisted(self, device: object) -> bool:
        return False

    def is_device_ignored(self, device: object) -> bool:
        return True


class Keys:
    """The bot's device: it publishes its keys, takes and gives room keys, and decrypts."""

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
        self.signed: Json = {}  # this device as the server lists it, once it is cross-signed
        self.devices = Devices(server, self._olm)
        self._pruner = Pruner(self._olm)
        self._withheld: LRUCache[tuple[str, str], Why] = LRUCache(1000)  # by sender and session
        self._fallback_wanted = False
        self._fallback_due = float("-inf")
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
        with suppress(RejectedError):
            refills = (await self._server.ask("GET", self._refills)).get("count")
            if listed and isinstance(refills, int) and refills > self._store.database.user_version:
                raise LostKeysError("older than the one last used")
        if not listed or not self._olm.account.shared:
            self._olm.account.shared = False
            self._fallback_wanted = True
            await self._upload()

    def take(self, sync: Json) -> None:
        """Store a sync's room keys. The next sync makes the server forget them."""
        if events := objects(part(sync, "to_device"), "events"):
            # One transaction: an Olm message opens only once, so its key must not be lost.
            with self._store.database.atomic():
                for event in events:
                    self._take_key(event)
                self._olm.save_account()  # nio saves it before it removes a spent one-time key
        if "device_one_time_keys_count" in sync:
            count = part(sync, "device_one_time_keys_count").get(ONE_TIME_KEY, 0)
            self._olm.uploaded_key_count = count
        if "device_unused_fallback_key_types" in sync:
            unused = strings(sync, "device_unused_fallback_key_types")
            self._fallback_wanted = ONE_TIME_KEY not in unused

    def _take_key(self, event: Json) -> None:
        content = part(event, "content")
        if event.get("type") == "m.room_key.withheld":
            session = string(event, "sender"), string(content, "session_id")[:100]
            unverified = content.get("code") == "m.unverified"
            self._withheld[session] = "unverified" if unverified else "withheld"
        elif event.get("type") == "m.room.encrypted":
            try:
                self._olm.handle_to_device_event(ToDeviceEvent.parse_event(event))
            except Exception as error:  # anyone can send one, and nio raises all sorts
                log.debug("unusable key message", error=type(error).__name__)

    async def refill(self) -> None:
        """Publish more one-time keys or a new fallback key. Usually there is nothing to do."""
        if self._is_short() or self._needs_fallback():
            await self._upload()

    def _is_short(self) -> bool:
        count = self._olm.uploaded_key_count
        return count is not None and count <= self._olm.account.max_one_time_keys // 2

    def _needs_fallback(self) -> bool:
        return self._fallback_wanted and time.monotonic() >= self._fallback_due

    def wedged(self) -> set[str]:
        """The servers of devices whose Olm sessions are broken."""
        return {server_of(device.user_id) for device in self._olm.wedged_devices}

    async def mend(self, server: str) -> None:
        """Start new sessions with that server's broken devices."""
        olm = self._olm
        devices = [device for device in olm.wedged_devices if server_of(device.user_id) == server]
        try:
            await self.devices.claim(server, devices, anew=True)
        finally:
            olm.wedged_devices = [device for device in olm.wedged_devices if device not in devices]
        queued, olm.outgoing_to_device_messages = olm.outgoing_to_device_messages, []
        olm.key_re_requests_events.clear()
        for message in queued:
            if isinstance(message, DummyMessage):  # the rest are key requests, which nobody grants
                await self._to_devices(message.as_dict())

    def prune(self, rooms: Collection[str], users: Collection[str]) -> None:
        self.devices.forget(self._pruner.prune(rooms, users))

    def decrypt(self, room: str, event: Json) -> Json | Why:
        """Return the event inside, or why it cannot be read or trusted."""
        olm, content, sender = self._olm, part(event, "content"), string(event, "sender")
        session_id = string(content, "session_id")
        holders = olm.inbound_group_store[room].values()
        sessions = [held[session_id] for held in holders if session_id in held]
        if not sessions:
            return self._withheld.get((sender, session_id), "no key")
        # Any member can read a session, and a server can put any of its users' names on an event.
        devices = {(d.curve25519, d.ed25519) for d in olm.device_store[sender].values()}
        owned = [each for each in sessions if (each.sender_key, each.ed25519) in devices]
        if not owned:
            return "unknown device"
        # nio needs two fields that clients no longer have to send.
        content = {"device_id": "", **content, "sender_key": owned[0].sender_key}
        try:
            whole = MegolmEvent.from_dict({**event, "content": content})
            return part(olm.decrypt_megolm_event(whole, room).source)
        except Exception:  # as in `_take_key`
            return "no key"

    async def give(self, room_keys: list[tuple[OlmDevice, Json]]) -> set[tuple[str, str]]:
        """Send room keys, and return the devices that had an Olm session to take them."""
        olm, messages = self._olm, dict[str, Json]()
        with self._store.database.atomic():
            for device, key in room_keys:
                if session := olm.session_store.get(device.curve25519):
                    sealed = self._seal(session, device, key)
                    messages.setdefault(device.user_id, {})[device.id] = sealed
        if messages:
            await self._to_devices({"messages": messages})
        return {(user, device) for user, devices in messages.items() for device in devices}

    def _seal(self, session: Session, device: OlmDevice, room_key: Json) -> Json:
        """Encrypt a room key for one device.

        nio's own way shares only a key's present state, and does not describe its sender.
        """
        ours = self._olm.account.identity_keys
        inside = {
            "type": "m.room_key",
            "content": room_key,
            "sender": self.user,
            "keys": {"ed25519": ours["ed25519"]},
            "sender_device": self.device,
            "recipient": device.user_id,
            "recipient_keys": {"ed25519": device.ed25519},
        }
        if self.signed:  # a strict client refuses the key of a device that it has not yet fetched
            inside["sender_device_keys"] = self.signed
        kind, sealed = session.encrypt(json.dumps(inside)).to_parts()
        self._store.save_session(device.curve25519, session)
        body = base64.b64encode(sealed).decode().rstrip("=")
        return {
            "algorithm": "m.olm.v1.curve25519-aes-sha2",
            "sender_key": ours["curve25519"],
            "ciphertext": {device.curve25519: {"type": kind, "body": body}},
        }

    def close(self) -> None:
        self._store.database.close()

    async def _to_devices(self, messages: Json) -> None:
        where = path("sendToDevice", "m.room.encrypted", uuid.uuid4().hex)
        await self._server.insist("PUT", where, messages)

    async def _upload(self) -> None:
        database = self._store.database
        olm, fallback = self._olm, self._needs_fallback()
        keys = olm.share_keys() if self._is_short() or not olm.account.shared else {}
        if fallback:
            keys["fallback_keys"] = self._fallback_keys()
        # Saved first: the server must never hold a key whose other half a crash has lost.
        with database.atomic():
            self._olm.save_account()
            database.user_version += 1
        answer = await self._server.ask("POST", "/keys/upload", keys)
        count = part(answer, "one_time_key_counts").get(ONE_TIME_KEY, 0)
        self._olm.handle_response(KeysUploadResponse(0, count))
        if fallback:
            self._fallback_due = time.monotonic() + _FALLBACK_SECONDS
        await self._server.ask("PUT", self._refills, {"count": database.user_version})

    def _fallback_keys(self) -> Json:
        """Make the key that the server hands out once the one-time keys are gone. nio has none."""
        account = self._olm.account._account
        if not account.fallback_key:  # one that is not yet published
            account.generate_fallback_key()
        ((name, public),) = account.fallback_key.items()
        key = {"key": public.to_base64(), "fallback": True}
        signatures = {self.user: {f"ed25519:{self.device}": self._olm.sign_json(key)}}
        return {f"{ONE_TIME_KEY}:{name}": {**key, "signatures": signatures}}
