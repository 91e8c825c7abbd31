"""What every part of the store shares."""

import sqlite3
from functools import cached_property
from typing import Any, Generic, TypeVar

import msgspec

from bot.store.memo import Memo

T = TypeVar("T")

# SQLite cannot bind a larger integer, so no stored id is above it.
LARGEST_ID = 2**63 - 1

# The ids of decker ?1 and of those that were linked into it. A link rewrites no history, so a
# seat, a ledger row and a journal entry keep the id that they were made under.
ALL_IDS = "(SELECT id FROM deckers WHERE id = ?1 OR merged_into = ?1)"

# The hook takes subclasses of str, and raises TypeError for all else.
_encode = msgspec.json.Encoder(enc_hook=str.__str__).encode


def to_json(value: object) -> str:
    return _encode(value).decode()


class Repository:
    """The queries for one subject. Transactions belong to the caller."""

    def __init__(self, db: sqlite3.Connection, memo: Memo | None = None) -> None:
        self._db = db
        self.memo = memo or Memo(db)

    def _run(self, sql: str, *values: object) -> sqlite3.Cursor:
        return self._db.execute(sql, values)

    def _insert(self, sql: str, *values: object) -> int:
        return self._db.execute(sql, values).lastrowid or 0

    def all_ids(self, decker_id: int) -> set[int]:
        """The decker's own id, and those of the deckers that were linked into it."""
        return {each for (each,) in self._run(f"SELECT id FROM {ALL_IDS}", decker_id)}

    def _value(self, sql: str, *values: object) -> Any:
        """The first column of the first row, or None."""
        row = self._db.execute(sql, values).fetchone()
        return row[0] if row else None


class Codec(Generic[T]):
    """A dataclass as JSON. Its fields are a stored format: add them with defaults, never rename."""

    def __init__(self, shape: type[T]) -> None:
        self._shape = shape

    @cached_property
    def _decoder(self) -> msgspec.json.Decoder[T]:
        return msgspec.json.Decoder(self._shape, strict=False)

    def dump(self, value: T) -> str:
        return to_json(value)

    def load(self, stored: str) -> T:
        try:
            return self._decoder.decode(stored)
        except msgspec.DecodeError as error:
            # Only the place: the message may quote the input, which holds a dice secret.
            place = str(error).partition(" - at ")[2] or "`$`"
            raise ValueError(f"a stored {self._shape.__name__} is damaged at {place}") from None
