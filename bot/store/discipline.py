"""Bans, and the audit trail of what operators do."""

from typing import NamedTuple

from bot.store.deckers import Identity
from bot.store.shelf import Shelf


class Ban(NamedTuple):
    until: float | None
    reason: str


class AuditEntry(NamedTuple):
    at: float
    name: str
    identity: str
    deed: str
    reason: str


class Bans(Shelf):
    def add(self, arena_id: int, decker_id: int, ban: Ban) -> None:
        self._run("REPLACE INTO bans VALUES (?, ?, ?, ?)", arena_id, decker_id, *ban)

    def lift(self, arena_id: int, decker_id: int) -> bool:
        sql = "DELETE FROM bans WHERE arena_id = ? AND decker_id = ?"
        return bool(self._run(sql, arena_id, decker_id).rowcount)

    def against(self, arena_id: int, identity: Identity, now: float) -> Ban | None:
        """A guest is also held by a ban on their user@host, since a new nick costs nothing."""
        row = self._run(
            """SELECT until, reason FROM bans
               WHERE arena_id = ? AND (until IS NULL OR until > ?) AND (decker_id = ? OR EXISTS (
                   SELECT 1 FROM identities INDEXED BY identities_by_decker
                   WHERE decker_id = bans.decker_id AND network_id = ? AND origin = ?))""",
            arena_id,
            now,
            identity.decker_id,
            identity.network_id,
            identity.origin,
        ).fetchone()
        return Ban(*row) if row else None

    def absorb(self, keeper_id: int, absorbed_id: int) -> None:
        """The longer ban stands: `max` is NULL, for ever, if either is."""
        self._run(
            """INSERT INTO bans SELECT arena_id, ?, until, reason FROM bans WHERE decker_id = ?
               ON CONFLICT DO UPDATE SET until = max(until, excluded.until)""",
            keeper_id,
            absorbed_id,
        )
        self._run("DELETE FROM bans WHERE decker_id = ?", absorbed_id)


class Audit(Shelf):
    def add(self, arena_id: int, entry: AuditEntry) -> None:
        self._run("INSERT INTO audit VALUES (NULL, ?, ?, ?, ?, ?, ?)", arena_id, *entry)

    def latest(self, arena_id: int, count: int, skip: int = 0) -> list[AuditEntry]:
        rows = self._run(
            """SELECT at, name, identity, deed, reason FROM audit
               WHERE arena_id = ? ORDER BY id DESC LIMIT ? OFFSET ?""",
            arena_id,
            count,
            skip,
        )
        return [AuditEntry(*row) for row in rows]
