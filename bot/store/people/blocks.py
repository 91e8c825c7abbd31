"""Whose challenges a decker does not want: for good, or because the last went unanswered."""

from bot.store.people.deckers import Decker
from bot.store.repository import Repository


class Blocks(Repository):
    def add(self, decker_id: int, blocked_id: int) -> None:
        self._run("INSERT OR IGNORE INTO blocks VALUES (?, ?)", decker_id, blocked_id)

    def remove(self, decker_id: int, blocked_id: int) -> bool:
        sql = "DELETE FROM blocks WHERE decker_id = ? AND blocked_id = ?"
        return self._run(sql, decker_id, blocked_id).rowcount > 0

    def has(self, decker_id: int, blocked_id: int) -> bool:
        """A guest's block covers their user@host, unless the blocker shares it, as in a hall."""
        sql = """SELECT 1 FROM blocks WHERE decker_id = ?1 AND +blocked_id IN (
                     SELECT ?2 UNION SELECT decker_id FROM identities WHERE origin IN (
                         SELECT origin FROM identities WHERE decker_id = ?2
                         EXCEPT SELECT origin FROM identities WHERE decker_id = ?1))"""
        return bool(self._value(sql, decker_id, blocked_id))

    def of(self, decker_id: int) -> list[Decker]:
        rows = self._run(
            """SELECT id, handle FROM blocks JOIN deckers ON id = blocked_id
               WHERE decker_id = ? ORDER BY folded""",
            decker_id,
        )
        return [Decker.of(*row) for row in rows]

    def unanswered(self, challenger_id: int, defender_id: int, now: float) -> int:
        count: int | None = self._value(
            """SELECT count FROM unanswered
               WHERE challenger_id = ? AND defender_id = ? AND until > ?""",
            challenger_id,
            defender_id,
            now,
        )
        return count or 0

    def set_unanswered(
        self, challenger_id: int, defender_id: int, count: int, until: float
    ) -> None:
        sql = "INSERT OR REPLACE INTO unanswered VALUES (?, ?, ?, ?)"
        self._run(sql, challenger_id, defender_id, count, until)

    def clear_unanswered(self, challenger_id: int, defender_id: int) -> None:
        sql = "DELETE FROM unanswered WHERE challenger_id = ? AND defender_id = ?"
        self._run(sql, challenger_id, defender_id)

    def expire(self, now: float) -> None:
        self._run("DELETE FROM unanswered WHERE until <= ?", now)

    def inherit(self, decker_id: int, former_id: int, unless_at: str | None = None) -> None:
        """Have all who block a forgotten decker block this one, unless they are at that origin."""
        self._run(
            """INSERT OR IGNORE INTO blocks SELECT decker_id, ?1 FROM blocks WHERE blocked_id = ?2
               AND decker_id NOT IN (SELECT decker_id FROM identities WHERE origin = ?3)""",
            decker_id,
            former_id,
            unless_at,
        )

    def absorb(self, keeper_id: int, absorbed_id: int) -> None:
        """Linking to a fresh decker sheds no block."""
        for table, first, second in (
            ("blocks", "decker_id", "blocked_id"),
            ("unanswered", "challenger_id", "defender_id"),
        ):
            for column in (first, second):
                sql = f"UPDATE OR REPLACE {table} SET {column} = ? WHERE {column} = ?"
                self._run(sql, keeper_id, absorbed_id)
            self._run(f"DELETE FROM {table} WHERE {first} = ?1 AND {second} = ?1", keeper_id)
