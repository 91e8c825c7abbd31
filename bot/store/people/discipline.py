"""Bans and mutes, and the audit trail of what operators do."""

import sqlite3
from collections.abc import Sequence
from typing import Literal, NamedTuple

from adapters.events import Person
from bot.store.memo import Memo, remembered
from bot.store.people.deckers import FORGOTTEN, Identity
from bot.store.people.words import Names
from bot.store.repository import ALL_IDS, Repository


class Ban(NamedTuple):
    until: float | None
    reason: str
    whole_host: bool = False  # it holds every guest at the host, whatever their ident


class AuditEntry(NamedTuple):
    at: float
    name: str
    identity: str  # network/key
    # Each is split at the deckers that it names, who are stored by reference.
    deed: Sequence[str]
    reason: Sequence[str] = ()
    decker_id: int | None = None  # the operator's own


def _ban(until: float | None, reason: str, whole_host: int) -> Ban:
    return Ban(until, reason, bool(whole_host))


def _covers(origin: str) -> str:
    """SQL for whether the sanction `held`, by its decker's identity `theirs`, holds an origin."""
    host = "substr({0}, instr({0}, '@'))".format
    same_host = f"{host('theirs.origin')} = {host(origin)}"
    return f"(theirs.origin = {origin} OR (held.whole_host AND {same_host}))"


class Sanctions(Repository):
    def __init__(self, db: sqlite3.Connection, table: Literal["bans", "mutes"], memo: Memo) -> None:
        super().__init__(db, memo)
        self._table = table

    def add(self, arena_id: int, decker_id: int, ban: Ban) -> None:
        self._run(f"REPLACE INTO {self._table} VALUES (?, ?, ?, ?, ?)", arena_id, decker_id, *ban)

    def lift(self, arena_id: int, decker_id: int) -> bool:
        sql = f"DELETE FROM {self._table} WHERE arena_id = ? AND decker_id = ?"
        return bool(self._run(sql, arena_id, decker_id).rowcount)

    def of(self, decker_id: int) -> dict[int, Ban]:
        """By arena."""
        sql = f"SELECT arena_id, until, reason, whole_host FROM {self._table} WHERE decker_id = ?"
        return {arena_id: _ban(*rest) for arena_id, *rest in self._run(sql, decker_id)}

    def in_force(self, arena_id: int, now: float) -> dict[int, Ban]:
        """By decker, the newest decker first."""
        sql = f"""SELECT decker_id, until, reason, whole_host FROM {self._table}
                  WHERE arena_id = ? AND (until IS NULL OR until > ?) ORDER BY decker_id DESC"""
        return {decker_id: _ban(*rest) for decker_id, *rest in self._run(sql, arena_id, now)}

    def against(self, arena_id: int, identity: Identity, now: float) -> Ban | None:
        """A guest is also held by one on their user@host, since a new nick costs nothing."""
        who = identity.decker_id, identity.network_id, identity.origin
        return self._against(arena_id, now, *who)

    def against_stranger(
        self, arena_id: int, network_id: int, person: Person, now: float
    ) -> Ban | None:
        """As `against`, for someone who has no decker."""
        origin = None if person.account else person.origin
        return self._against(arena_id, now, None, network_id, origin) if origin else None

    def _against(self, arena_id: int, now: float, *who: object) -> Ban | None:
        row = self._run(
            f"""SELECT until, reason, whole_host FROM {self._table} AS held
                WHERE arena_id = ?1 AND (until IS NULL OR until > ?2)
                AND (decker_id = ?3 OR EXISTS (
                    SELECT 1 FROM identities AS theirs INDEXED BY identities_by_decker
                    WHERE decker_id = held.decker_id AND network_id = ?4 AND {_covers("?5")}))""",
            arena_id,
            now,
            *who,
        ).fetchone()
        return _ban(*row) if row else None

    @remembered
    def until(self, arena_id: int, decker_id: int) -> float:
        """When the last one ends that holds any of the decker's identities; 0 if none does."""
        until: float | None = self._value(
            f"""WITH kept (id) AS (SELECT coalesce(merged_into, id) FROM deckers WHERE id = ?2)
                SELECT max(coalesce(until, 1e999)) FROM {self._table} AS held WHERE arena_id = ?1
                AND (decker_id IN kept OR EXISTS (
                    SELECT 1 FROM identities AS own INDEXED BY identities_by_decker
                    CROSS JOIN identities AS theirs INDEXED BY identities_by_decker
                    WHERE own.decker_id IN kept AND theirs.decker_id = held.decker_id
                    AND own.network_id = theirs.network_id AND {_covers("own.origin")}))""",
            arena_id,
            decker_id,
        )
        return until or 0

    def expire(self, now: float) -> float | None:
        """Return when the next one ends."""
        self._run(f"DELETE FROM {self._table} WHERE until <= ?", now)
        due: float | None = self._value(f"SELECT min(until) FROM {self._table}")
        return due

    def copy(self, from_id: int, to_id: int) -> None:
        for arena_id, sanction in self.of(from_id).items():
            self.add(arena_id, to_id, sanction)

    def absorb(self, keeper_id: int, absorbed_id: int) -> None:
        """Move the absorbed decker's sanctions to the keeper. Of two, the longer one stands."""
        kept = self.of(keeper_id)
        for arena_id, ban in self.of(absorbed_id).items():
            longer = max(kept.get(arena_id, ban), ban, key=lambda each: each.until or float("inf"))
            self.add(arena_id, keeper_id, longer)
            self.lift(arena_id, absorbed_id)


class Audit(Repository):
    def add(self, arena_id: int, entry: AuditEntry) -> int:
        deed, reason = map(Names(self._db).referring, (entry.deed, entry.reason))
        sql = "INSERT INTO audit VALUES (NULL, ?, ?, ?, ?, ?, ?, ?)"
        return self._insert(sql, arena_id, *entry[:3], deed, reason, entry.decker_id)

    def forget(self, decker_id: int) -> None:
        """Leave only the decker's number on the rulings that they made as an operator."""
        self._run(
            f"""UPDATE audit SET name = ?2, identity = ?2
                WHERE decker_id IN {ALL_IDS} OR identity IN (
                    SELECT networks.name || '/' || key FROM identities
                    JOIN networks ON networks.id = network_id WHERE identities.decker_id = ?1)""",
            decker_id,
            f"{FORGOTTEN}{decker_id}",
        )

    def latest(self, arena_id: int, count: int, skip: int = 0) -> list[AuditEntry]:
        rows = self._run(
            """SELECT at, name, identity, deed, reason FROM audit
               WHERE arena_id = ? ORDER BY id DESC LIMIT ? OFFSET ?""",
            arena_id,
            count,
            skip,
        )
        look_up = Names(self._db).looked_up
        return [
            AuditEntry(at, name, identity, look_up(deed), look_up(reason))
            for at, name, identity, deed, reason in rows.fetchall()
        ]
