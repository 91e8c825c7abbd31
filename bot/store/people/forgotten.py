"""Deckers whose people asked to be forgotten, and the digests by which they are still recognised.

A digest lasts a day, so that forgetting gives no fresh RP. It lasts longer only while a block, a
ban or a mute stands against the decker, so that forgetting sheds none of those.
"""

import hashlib
from typing import NamedTuple

from adapters.events import Person
from bot.store.people.deckers import FORGOTTEN
from bot.store.repository import Repository

_HELD = """(SELECT blocked_id FROM blocks UNION SELECT decker_id FROM bans
            UNION SELECT decker_id FROM mutes)"""


class Former(NamedTuple):
    decker_id: int
    until: float  # they get the same decker back until then


def _digest(network_id: int, key: str) -> bytes:
    return hashlib.sha256(f"{network_id}/{key}".encode(errors="replace")).digest()


def _any_nick(origin: str) -> str:
    return f"*!{origin}"


class ForgottenDeckers(Repository):
    def add(self, decker_id: int, until: float) -> None:
        """Blank a decker. The rows stay, since opponents' duels and brackets hold their ids."""
        sql = "SELECT network_id, key, origin FROM identities WHERE decker_id = ? AND key != ''"
        for network_id, key, origin in self._run(sql, decker_id).fetchall():
            for known_by in (key, _any_nick(origin)) if origin else (key,):
                row = _digest(network_id, known_by), decker_id, until
                self._run("REPLACE INTO lately_forgotten VALUES (?, ?, ?)", *row)
        sql = "UPDATE identities SET key = '', origin = NULL, room_id = NULL WHERE decker_id = ?"
        self._run(sql, decker_id)
        sql = "UPDATE deckers SET handle = ?2, folded = NULL WHERE id = ?1 OR merged_into = ?1"
        self._run(sql, decker_id, f"{FORGOTTEN}{decker_id}")
        self._run("UPDATE deckers SET forgotten = 1 WHERE id = ?", decker_id)
        self._run("DELETE FROM blocks WHERE decker_id = ?", decker_id)
        self._run("DELETE FROM merges WHERE keeper_id = ?", decker_id)

    def has(self, decker_id: int) -> bool:
        return bool(self._value("SELECT forgotten FROM deckers WHERE id = ?", decker_id))

    def former(self, network_id: int, key: str) -> Former | None:
        sql = "SELECT decker_id, until FROM lately_forgotten WHERE digest = ?"
        row = self._run(sql, _digest(network_id, key)).fetchone()
        return Former(*row) if row else None

    def formerly_at(self, network_id: int, person: Person) -> int | None:
        """The decker that they had or, for a guest, that someone at their user@host had."""
        keys = [person.key, *([_any_nick(person.origin)] if person.origin else [])]
        found = (self.former(network_id, key) for key in keys)
        return next((each.decker_id for each in found if each), None)

    def drop_digest(self, network_id: int, key: str) -> None:
        self._run("DELETE FROM lately_forgotten WHERE digest = ?", _digest(network_id, key))

    def take_back(self, decker_id: int) -> bool:
        """Return whether the decker was still forgotten, and so needs a handle."""
        sql = "UPDATE deckers SET forgotten = 0 WHERE id = ? AND forgotten"
        return bool(self._run(sql, decker_id).rowcount)

    def expire(self, now: float) -> float | None:
        """Return when the next is due to go. A block goes once nobody is left for it to hold."""
        sql = f"DELETE FROM lately_forgotten WHERE until <= ? AND decker_id NOT IN {_HELD}"
        self._run(sql, now)
        self._run(
            """DELETE FROM blocks WHERE blocked_id IN (
                   SELECT id FROM deckers WHERE forgotten
                   EXCEPT SELECT decker_id FROM lately_forgotten)"""
        )
        sql = "SELECT min(until) FROM lately_forgotten WHERE until > ?"
        due: float | None = self._value(sql, now)
        return due
