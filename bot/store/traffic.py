"""What has been read from the networks, and what is still to be sent to them."""

from collections.abc import Iterable

from msgspec import Struct

from adapters.text import Span, Text
from bot.durations import DAY
from bot.store.repository import Codec, Repository, to_json

# An event comes again only if a crash fell between its commit and its read position's.
_OBEYED_FOR = 30 * DAY
_TEXT = Codec(tuple[Span, ...])


class Unsent(Struct, frozen=True):
    id: int
    room_id: int
    transaction: str
    text: Text
    thread: str | None = None
    held: bool = False  # it has never been sent, and a commit clears this before it is


class Traffic(Repository):
    def add_unsent(
        self, room_id: int, transaction: str, text: Text, thread: str | None, *, held: bool
    ) -> Unsent:
        sql = "INSERT INTO outbox VALUES (NULL, ?, ?, ?, ?, ?)"
        row_id = self._insert(sql, room_id, transaction, to_json(text), thread, held)
        return Unsent(row_id, room_id, transaction, text, thread, held)

    def reword(self, row: Unsent) -> None:
        sql = "UPDATE outbox SET text = ?, held = ? WHERE id = ? AND transaction_id = ?"
        self._run(sql, to_json(row.text), row.held, row.id, row.transaction)

    def unsent(self, room_id: int) -> list[Unsent]:
        sql = (
            "SELECT id, transaction_id, text, thread, held FROM outbox"
            " WHERE room_id = ? ORDER BY id"
        )
        return [
            Unsent(
                row_id,
                room_id,
                transaction,
                _TEXT.load(text),
                thread,
                bool(held),
            )
            for row_id, transaction, text, thread, held in self._run(sql, room_id)
        ]

    def mark_sent(self, rows: Iterable[Unsent]) -> None:
        self._db.executemany(
            "DELETE FROM outbox WHERE id = ? AND transaction_id = ?",
            [(row.id, row.transaction) for row in rows],
        )

    def position(self, network_id: int) -> str | None:
        token: str | None = self._value("SELECT position FROM networks WHERE id = ?", network_id)
        return token

    def set_position(self, network_id: int, token: str, now: float) -> None:
        self._run("UPDATE networks SET position = ? WHERE id = ?", token, network_id)
        sql = "DELETE FROM obeyed WHERE at < ? AND +network_id = ?"
        self._run(sql, now - _OBEYED_FOR, network_id)

    def was_obeyed(self, network_id: int, event_id: str) -> bool:
        sql = "SELECT 1 FROM obeyed WHERE network_id = ? AND event_id = ?"
        return bool(self._value(sql, network_id, event_id))

    def mark_obeyed(self, network_id: int, event_id: str, now: float) -> None:
        self._run("INSERT INTO obeyed VALUES (?, ?, ?)", network_id, event_id, now)

    def forget_all(self) -> None:
        self._run("DELETE FROM outbox")
        self._run("UPDATE networks SET position = NULL")


class Notes(Repository):
    """Single facts about the file itself."""

    def get(self, name: str) -> str | None:
        value: str | None = self._value("SELECT value FROM notes WHERE name = ?", name)
        return value

    def set(self, name: str, value: str) -> None:
        self._run("REPLACE INTO notes VALUES (?, ?)", name, value)

    def remove(self, name: str) -> None:
        self._run("DELETE FROM notes WHERE name = ?", name)
