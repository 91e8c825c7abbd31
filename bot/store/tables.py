"""Each room's game-master tables, and the states that its open one can go back to."""

from collections.abc import Callable
from typing import NamedTuple

from bot.store.shelf import Codec, Shelf
from rules.table import Kind, Table

UNDO_DEPTH = 50

_CODEC = Codec(Table)


class Deed(NamedTuple):
    """What changed a table, as the room may be told of it."""

    decker_id: int | None  # None: a clock
    words: str


class Tables(Shelf):
    def open_in(self, room_id: int) -> Table | None:
        stored = self._value("SELECT state FROM tables WHERE room_id = ? AND is_open", room_id)
        return _CODEC.load(stored) if stored else None

    def get(self, room_id: int, kind: Kind) -> Table | None:
        sql = "SELECT state FROM tables WHERE room_id = ? AND kind = ?"
        stored = self._value(sql, room_id, kind.value)
        return _CODEC.load(stored) if stored else None

    def save(self, room_id: int, table: Table) -> None:
        self._run(
            """INSERT INTO tables VALUES (?, ?, ?, ?) ON CONFLICT (room_id, kind)
               DO UPDATE SET is_open = excluded.is_open, state = excluded.state""",
            room_id,
            table.kind.value,
            table.is_open,
            _CODEC.dump(table),
        )

    def that_may_hold(self, decker_id: int) -> list[tuple[int, Table]]:
        """With their rooms' ids. Any state with these digits in it is included."""
        rows = self._run("SELECT room_id, state FROM tables WHERE instr(state, ?)", str(decker_id))
        return [(room_id, _CODEC.load(stored)) for room_id, stored in rows]

    def remember(self, room_id: int, before: Table, deed: Deed) -> None:
        sql = "INSERT INTO table_undo VALUES (NULL, ?, ?, ?, ?)"
        self._run(sql, room_id, _CODEC.dump(before), *deed)
        self._run(
            """DELETE FROM table_undo WHERE room_id = ?1 AND id <= (
                   SELECT id FROM table_undo WHERE room_id = ?1
                   ORDER BY id DESC LIMIT 1 OFFSET ?2)""",
            room_id,
            UNDO_DEPTH,
        )

    def take_back(self, room_id: int) -> tuple[Table, Deed] | None:
        """Remove the latest deed, and return it with the state before it."""
        row = self._run(
            """SELECT id, state, decker_id, words FROM table_undo
               WHERE room_id = ? ORDER BY id DESC LIMIT 1""",
            room_id,
        ).fetchone()
        if row is None:
            return None
        self._run("DELETE FROM table_undo WHERE id = ?", row[0])
        return _CODEC.load(row[1]), Deed(*row[2:])

    def forget(self, room_id: int) -> None:
        self._run("DELETE FROM table_undo WHERE room_id = ?", room_id)

    def revise_memories(self, decker_id: int, revise: Callable[[Table], Table]) -> None:
        """Rewrite the earlier states that may hold this decker."""
        sql = "SELECT id, state FROM table_undo WHERE instr(state, ?)"
        for row_id, stored in self._run(sql, str(decker_id)).fetchall():
            revised = _CODEC.dump(revise(_CODEC.load(stored)))
            self._run("UPDATE table_undo SET state = ? WHERE id = ?", revised, row_id)
