"""Bans and mutes, and the audit trail of what operators do."""

import sqlite3
from collections.abc import Sequence
from typing import Literal, NamedTuple

from bot.store.deckers import Identity
from bot.store.memo import Memo, remembered
from bot.store.repository import Repository
from bot.store.words import Names


class Ban(NamedTuple):
    until: float | None
    reason: str


class AuditEntry(NamedTuple):
    at: float
    name: str
    identity: str  # network/key
    # Each is split at the deckers that it names, who are stored by reference.
    deed: Sequence[str]
    reason: Sequence[str] = ()


class Sanctions(Repository):
    def __init__(self, db: sqlite3.Connection, table: Literal["bans", "mutes"], memo: Memo) -> None:
        super().__init__(db, memo)
        self._table = table

    def add(self, arena_id: int, decker_id: int, ban: Ban) -> None:
        self._run(f"REPLACE INTO {self._table} VALUES (?, ?, ?, ?)", arena_id, decker_id, *ban)

    def lift(self, arena_id: int, decker_id: int) -> bool:
        sql = f"DELETE FROM {self._table} WHERE arena_id = ? AND decker_id = ?"
        return bool(self._run(sql, arena_id, decker_id).rowcount)

    def of(self, decker_id: int) -> dict[int, Ban]:
        """By arena."""
        sql = f"SELECT arena_id, until, reason FROM {self._table} WHERE decker_id = ?"
        return {arena_id: Ban(*rest) for arena_id, *rest in self._run(sql, decker_id)}

    def against(self, arena_id: int, identity: Identity, now: float) -> Ban | None:
        """A guest is also held by one on their user@host, since a new nick costs nothing."""
        row = self._run(
            f"""SELECT until, reason FROM {self._table} AS own
                WHERE arena_id = ? AND (until IS NULL OR until > ?) AND (decker_id = ? OR EXISTS (
                    SELECT 1 FROM identities INDEXED BY identities_by_decker
                    WHERE decker_id = own.decker_id AND network_id = ? AND origin = ?))""",
            arena_id,
            now,
            identity.decker_id,
            identity.network_id,
            identity.origin,
        ).fetchone()
        return Ban(*row) if row else None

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
                    AND own.network_id = theirs.network_id AND own.origin = theirs.origin))""",
            arena_id,
            decker_id,
        )
        return until or 0

    def expire(self, now: float) -> float | None:
        """Return when the next one ends."""
        self._run(f"DELETE FROM {self._table} WHERE until <= ?", now)
        due: float | None = self._value(f"SELECT min(until) FROM {self._table}")
        return due

    def absorb(self, keeper_id: int, absorbed_id: int) -> None:
        """The longer one stands, with its own reason."""
        kept = self.of(keeper_id)
        for arena_id, ban in self.of(absorbed_id).items():
            longer = max(kept.get(arena_id, ban), ban, key=lambda each: each.until or float("inf"))
            self.add(arena_id, keeper_id, longer)
            self.lift(arena_id, absorbed_id)


class Audit(Repository):
    def add(self, arena_id: int, entry: AuditEntry) -> None:
        at, name, identity, *texts = entry
        deed, reason = map(Names(self._db).referring, texts)
        sql = "INSERT INTO audit VALUES (NULL, ?, ?, ?, ?, ?, ?)"
        self._run(sql, arena_id, at, name, identity, deed, reason)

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
