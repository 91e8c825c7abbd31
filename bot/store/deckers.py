"""Deckers, and the identities that they are known by."""

import hashlib
from collections.abc import Iterator
from typing import Any, NamedTuple

from adapters.events import Person
from bot.names import fold
from bot.store.memo import remembered
from bot.store.repository import ALL_IDS, Repository
from bot.store.words import owned_handle


class Decker(NamedTuple):
    id: int
    handle: str

    @classmethod
    def of(cls, decker_id: int, handle: str) -> "Decker":
        return cls(decker_id, owned_handle(decker_id, handle))


class Identity(NamedTuple):
    id: int
    decker_id: int
    handle: str
    network_id: int
    key: str
    origin: str | None  # only a guest has one
    room_id: int | None

    @property
    def decker(self) -> Decker:
        return Decker(self.decker_id, self.handle)


_IDENTITIES = """SELECT identities.id, decker_id, handle, network_id, key, origin, room_id
                 FROM identities JOIN deckers ON deckers.id = decker_id"""


def _identity(identity_id: int, decker_id: int, handle: str, *rest: Any) -> Identity:
    return Identity(identity_id, decker_id, owned_handle(decker_id, handle), *rest)


def _origin(person: Person) -> str | None:
    return None if person.account else person.origin


class Deckers(Repository):
    def get(self, decker_id: int) -> Decker:
        """An id from before a link gives the decker that it became."""
        decker = self.find(decker_id)
        assert decker, f"there is no decker {decker_id}"
        return decker

    def find(self, decker_id: int) -> Decker | None:
        """As `get`, for an id that may be nobody's."""
        row = self._run(
            """SELECT id, handle FROM deckers
               WHERE id = (SELECT coalesce(merged_into, id) FROM deckers WHERE id = ?)""",
            decker_id,
        ).fetchone()
        return Decker.of(*row) if row else None

    def all_ids(self, decker_id: int) -> set[int]:
        """The decker's own id, and those of the deckers that were linked into it."""
        return {each for (each,) in self._run(f"SELECT id FROM {ALL_IDS}", decker_id)}

    def by_handle(self, handle: str) -> Decker | None:
        row = self._run("SELECT id, handle FROM deckers WHERE folded = ?", fold(handle)).fetchone()
        return Decker.of(*row) if row else None

    def create(self, handle: str, now: float) -> Decker:
        sql = "INSERT INTO deckers (handle, folded, created) VALUES (?, ?, ?)"
        return Decker.of(self._insert(sql, handle, fold(handle), now), handle)

    def rename(self, decker_id: int, handle: str) -> None:
        sql = "UPDATE deckers SET handle = ?, folded = ? WHERE id = ?"
        self._run(sql, handle, fold(handle), decker_id)

    def impose_handle(self, decker_id: int, handle: str) -> None:
        """Archived ladders still show the deckers that were linked into this one."""
        self.rename(decker_id, handle)
        self._run("UPDATE deckers SET handle = ? WHERE merged_into = ?", handle, decker_id)
        self._run("UPDATE deckers SET handle_locked = 1 WHERE id = ?", decker_id)

    def is_locked(self, decker_id: int) -> bool:
        return bool(self._value("SELECT handle_locked FROM deckers WHERE id = ?", decker_id))

    def unlock_handle(self, decker_id: int) -> bool:
        sql = "UPDATE deckers SET handle_locked = 0 WHERE id = ? AND handle_locked"
        return bool(self._run(sql, decker_id).rowcount)

    @remembered
    def identity(self, identity_id: int) -> Identity:
        return _identity(
            *self._run(f"{_IDENTITIES} WHERE identities.id = ?", identity_id).fetchone()
        )

    def identities(self, decker_id: int) -> list[Identity]:
        rows = self._run(
            f"{_IDENTITIES} WHERE decker_id = ? AND key != '' ORDER BY identities.id DESC",
            decker_id,
        )
        return [_identity(*row) for row in rows]

    @remembered
    def identify(self, network_id: int, key: str) -> Identity | None:
        row = self._run(
            f"{_IDENTITIES} WHERE network_id = ? AND key = ? ORDER BY claim DESC LIMIT 1",
            network_id,
            key,
        ).fetchone()
        return _identity(*row) if row else None

    def add_identity(self, decker_id: int, network_id: int, person: Person) -> Identity:
        sql = "INSERT INTO identities (decker_id, network_id, key, origin) VALUES (?, ?, ?, ?)"
        return self.identity(self._insert(sql, decker_id, network_id, person.key, _origin(person)))

    def rekey(self, identity: Identity, person: Person) -> None:
        self._run(
            """UPDATE identities SET key = ?1, origin = ?2, claim = (
                   SELECT coalesce(max(claim) + 1, 0) FROM identities
                   WHERE network_id = ?3 AND key = ?1)
               WHERE id = ?4""",
            person.key,
            _origin(person),
            identity.network_id,
            identity.id,
        )

    def remember_room(self, identity_id: int, room_id: int) -> None:
        self._run("UPDATE identities SET room_id = ? WHERE id = ?", room_id, identity_id)

    def absorb(self, keeper_id: int, absorbed_id: int) -> None:
        self._run("UPDATE identities SET decker_id = ? WHERE decker_id = ?", keeper_id, absorbed_id)
        self._run(
            "UPDATE deckers SET merged_into = ?1, folded = NULL WHERE id = ?2 OR merged_into = ?2",
            keeper_id,
            absorbed_id,
        )


def _digest(network_id: int, key: str) -> bytes:
    return hashlib.sha256(f"{network_id}/{key}".encode(errors="replace")).digest()


class ForgottenDeckers(Repository):
    def add(self, decker_id: int, handle: str, until: float) -> None:
        """The rows stay, with nobody in them, since opponents' duels and brackets hold the ids."""
        sql = "SELECT network_id, key FROM identities WHERE decker_id = ? AND key != ''"
        for network_id, key in self._run(sql, decker_id).fetchall():
            digest = _digest(network_id, key)
            self._run("REPLACE INTO lately_forgotten VALUES (?, ?, ?)", digest, decker_id, until)
        sql = "UPDATE identities SET key = '', origin = NULL, room_id = NULL WHERE decker_id = ?"
        self._run(sql, decker_id)
        sql = "UPDATE deckers SET handle = ?2, folded = NULL WHERE id = ?1 OR merged_into = ?1"
        self._run(sql, decker_id, handle)
        self._run("UPDATE deckers SET forgotten = 1 WHERE id = ?", decker_id)
        self._run("DELETE FROM blocks WHERE decker_id = ?", decker_id)
        self._run("DELETE FROM merges WHERE keeper_id = ?", decker_id)

    def has(self, decker_id: int) -> bool:
        return bool(self._value("SELECT forgotten FROM deckers WHERE id = ?", decker_id))

    def decker_of(self, network_id: int, key: str) -> int | None:
        sql = "SELECT decker_id FROM lately_forgotten WHERE digest = ?"
        decker_id: int | None = self._value(sql, _digest(network_id, key))
        return decker_id

    def take_back(self, network_id: int, key: str, decker_id: int) -> bool:
        """Return whether the decker was still forgotten, and so needs a handle."""
        self._run("DELETE FROM lately_forgotten WHERE digest = ?", _digest(network_id, key))
        sql = "UPDATE deckers SET forgotten = 0 WHERE id = ? AND forgotten"
        return bool(self._run(sql, decker_id).rowcount)

    def expire(self, now: float) -> float | None:
        """Return when the next is due to go."""
        self._run("DELETE FROM lately_forgotten WHERE until <= ?", now)
        due: float | None = self._value("SELECT min(until) FROM lately_forgotten")
        return due


class Found(NamedTuple):
    decker_id: int
    handle: str
    earlier: str | None = None  # the handle that matched, if it is not today's


class HandleSearch(Repository):
    """Shorter handles come first, as they are the closer matches. The forgotten never come."""

    def current(self, part: str) -> Iterator[Found]:
        sql = """SELECT id, handle FROM deckers WHERE instr(folded, ?) AND NOT forgotten
                 ORDER BY length(folded), folded"""
        return (Found(*Decker.of(*row)) for row in self._run(sql, fold(part)).fetchall())

    def earlier(self, arena_id: int, part: str) -> Iterator[Found]:
        """Those under which a public duel was fought in the arena."""
        folded = fold(part)
        names = self._run("SELECT name, id FROM names WHERE decker_id").fetchall()
        sql = """SELECT kept.id, kept.handle FROM names
                 JOIN deckers AS seated ON seated.id = names.decker_id
                 JOIN deckers AS kept ON kept.id = coalesce(seated.merged_into, seated.id)
                 WHERE names.id = ?1 AND kept.handle != name AND NOT kept.forgotten AND EXISTS (
                     SELECT 1 FROM seats CROSS JOIN duels ON duels.id = duel_id
                     WHERE name_id = ?1 AND arena_id = ?2 AND NOT private)"""
        for name, name_id in sorted(names, key=lambda row: len(row[0])):
            if folded in fold(name) and (row := self._run(sql, name_id, arena_id).fetchone()):
                yield Found(*Decker.of(*row), owned_handle(row[0], name))
