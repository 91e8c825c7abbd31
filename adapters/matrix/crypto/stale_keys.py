"""Deleting keys that are no longer needed from nio's key store, which otherwise only grows."""

from collections.abc import Collection
from datetime import datetime, timedelta

from nio.crypto import Olm
from nio.store.models import DeviceKeys, Keys, MegolmInboundSessions, OlmSessions

_KEPT_EACH = 5  # the latest room keys from a device in a room, and Olm sessions with a device
_IDLE = timedelta(days=90)  # an Olm session outlives its room, since its other end does


class Pruner:
    def __init__(self, olm: Olm) -> None:
        self._olm = olm
        # A key can come before the invitation to its room, so one is never dropped while new.
        self._old = {session.id for session in olm.inbound_group_store}

    def prune(self, rooms: Collection[str], users: Collection[str]) -> set[str]:
        """Keep what these rooms and their members need. Return the users who were forgotten."""
        olm, store = self._olm, self._olm.store
        with store.database.bind_ctx(store.models), store.database.atomic():
            devices = list(DeviceKeys.select())
            strangers = {device.user_id for device in devices} - set(users)
            gone = [device for device in devices if device.user_id in strangers]
            for device in gone:
                Keys.delete().where(Keys.device == device).execute()
            rows = [*gone, *self._spent_room_keys(rooms), *self._spent_sessions(users)]
            for row in rows:
                row.delete_instance()
        if rows:
            olm.load()
        self._old = {session.id for session in olm.inbound_group_store}
        return strangers

    def _spent_room_keys(self, rooms: Collection[str]) -> list[MegolmInboundSessions]:
        groups: dict[tuple[str, str], list[MegolmInboundSessions]] = {}
        newest_first = "SELECT * FROM megolminboundsessions ORDER BY rowid DESC"
        for row in MegolmInboundSessions.raw(newest_first):
            groups.setdefault((row.room_id, row.sender_key), []).append(row)
        return [
            row
            for (room, _), rows in groups.items()
            for row in rows[_KEPT_EACH if room in rooms else 0 :]
            if row.session_id in self._old
        ]

    def _spent_sessions(self, users: Collection[str]) -> list[OlmSessions]:
        store = self._olm.device_store
        needed = {d.curve25519 for user in users for d in store.active_user_devices(user)}
        groups: dict[str, list[OlmSessions]] = {}
        for row in OlmSessions.select().order_by(OlmSessions.last_usage_date.desc()):
            groups.setdefault(row.sender_key, []).append(row)
        idle_since = datetime.now() - _IDLE
        spent = []
        for key, rows in groups.items():
            wanted = key in needed or rows[0].last_usage_date > idle_since
            spent += rows[_KEPT_EACH if wanted else 0 :]
        return spent
