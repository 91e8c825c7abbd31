"""Deckers, and the identities that they are known by."""

import re
from collections.abc import Iterator
from typing import Any, NamedTuple

from adapters.events import Person
from bot.names import fold
from bot.store.memo import remembered
from bot.store.people.words import owned_handle
from bot.store.repository import Repository

# Before a decker's number, these stand in for a handle. No handle has a colon in it.
HIDDEN, FORGOTTEN = "Hidden:", "Forgotten:"
_NUMBERED = re.compile(rf"{HIDDEN}([0-9]{{1,18}})", re.IGNORECASE)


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

    def by_handle(self, handle: str) -> Decker | None:
        """A banned decker's stand-in, such as `Hidden:7`, names them too."""
        numbered = _NUMBERED.fullmatch(handle)
        if numbered and self._value("SELECT 1 FROM bans WHERE decker_id = ?", int(numbered[1])):
            return self.find(int(numbered[1]))
        row = self._run("SELECT id, handle FROM deckers WHERE folded = ?", fold(handle)).fetchone()
        return Decker.of(*row) if row else None

    def create(self, handle: str, now: float) -> Decker:
        sql = "INSERT INTO deckers (handle, folded, created) VALUES (?, ?, ?)"
        return Decker.of(self._insert(sql, handle, fold(handle), now), handle)

    def rename(self, decker_id: int, handle: str) -> None:
        sql = "UPDATE deckers SET handle = ?, folded = ? WHERE id = ?"
        self._run(sql, handle, fold(handle), decker_id)

    def impose_handle(self, decker_id: int, handle: str) -> None:
        """Rename and lock a decker, and those linked into it, whom archived ladders still show."""
        self.rename(decker_id, handle)
        self._run("UPDATE deckers SET handle = ? WHERE merged_into = ?", handle, decker_id)
        self._run("UPDATE deckers SET handle_locked = 1 WHERE id = ?", decker_id)

    def is_locked(self, decker_id: int) -> bool:
        return bool(self._value("SELECT handle_locked FROM deckers WHERE id = ?", decker_id))

    @remembered
    def is_nameless(self, decker_id: int) -> bool:
        """Whether their nick is not to be said: an operator renamed them, or they are forgotten."""
        sql = "SELECT handle_locked OR forgotten FROM deckers WHERE id = ?"
        return bool(self._value(sql, decker_id))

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

    def guests_at(self, network_id: int, origin: str) -> list[Identity]:
        sql = f"{_IDENTITIES} WHERE network_id = ? AND origin = ? AND key != ''"
        return [_identity(*row) for row in self._run(sql, network_id, origin)]

    def guests_with(self, network_id: int, letters: str) -> list[Identity]:
        """Return the network's guests whose masks hold these letters."""
        found = "SELECT id FROM identities WHERE network_id = ? AND instr(key, ?)"
        sql = f"{_IDENTITIES} WHERE identities.id IN ({found}) AND origin IS NOT NULL"
        return [_identity(*row) for row in self._run(sql, network_id, letters)]

    def retire(self, identity: Identity) -> None:
        """Have nobody be known by it any more."""
        self._run("UPDATE identities SET key = '' WHERE id = ?", identity.id)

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

    def move_identity(self, identity_id: int, decker_id: int) -> None:
        self._run("UPDATE identities SET decker_id = ? WHERE id = ?", decker_id, identity_id)

    def remember_room(self, identity_id: int, room_id: int) -> None:
        self._run("UPDATE identities SET room_id = ? WHERE id = ?", room_id, identity_id)

    def absorb(self, keeper_id: int, absorbed_id: int) -> None:
        self._run("UPDATE identities SET decker_id = ? WHERE decker_id = ?", keeper_id, absorbed_id)
        self._run(
            "UPDATE deckers SET merged_into = ?1, folded = NULL WHERE id = ?2 OR merged_into = ?2",
            keeper_id,
            absorbed_id,
        )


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
