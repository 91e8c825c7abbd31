"""Answers to the small queries that every turn asks, kept until what they read changes.

Without it a turn takes about a tenth more processor time.
"""

import sqlite3
from collections.abc import Callable, Hashable
from functools import wraps
from typing import Any, Protocol, TypeVar, TypeVarTuple

# All that a remembered query may read. A turn writes to none of them.
WATCHED = ("arenas", "bans", "corners", "deckers", "identities", "mutes", "time_left")
_MOST = 2000


class Memo:
    """SQLite's own triggers empty it, so no statement that writes can forget to.

    It then learns nothing until the next transaction, and so never holds what a rollback undoes.
    """

    def __init__(self, db: sqlite3.Connection) -> None:
        self._db = db
        self.answers: dict[Hashable, Any] = {}
        self.in_use = False
        self._version = None

    def watch(self) -> None:
        """Once, on the writer's connection. The triggers are not stored in the file."""
        self._db.create_function("forget_answers", 0, self._forget)
        for table in WATCHED:
            for change in ("INSERT", "UPDATE", "DELETE"):
                self._db.execute(
                    f"CREATE TEMP TRIGGER IF NOT EXISTS memo_{table}_{change}"
                    f" AFTER {change} ON main.{table} BEGIN SELECT forget_answers(); END"
                )

    def __enter__(self) -> None:
        """Around one transaction. Anywhere else, queries go to the database."""
        try:
            # It differs once another program has written to the file.
            version = self._db.execute("PRAGMA data_version").fetchone()
        except sqlite3.Error:
            return  # an apology for a broken file must still run
        if version != self._version or len(self.answers) > _MOST:
            self.answers.clear()
        self._version, self.in_use = version, True

    def __exit__(self, *error: object) -> None:
        self.in_use = False

    def _forget(self) -> None:
        self.answers.clear()
        self.in_use = False


class _HasMemo(Protocol):
    memo: Memo


Owner = TypeVar("Owner", bound=_HasMemo)
Arguments = TypeVarTuple("Arguments")
Answer = TypeVar("Answer")


def remembered(
    query: Callable[[Owner, *Arguments], Answer],
) -> Callable[[Owner, *Arguments], Answer]:
    """For a query that reads only `WATCHED` tables, and whose answer is immutable."""

    @wraps(query)
    def ask(owner: Owner, /, *arguments: *Arguments) -> Answer:
        memo = owner.memo
        if not memo.in_use:
            return query(owner, *arguments)
        answer: Answer
        try:
            answer = memo.answers[query, id(owner), arguments]
        except KeyError:
            answer = memo.answers[query, id(owner), arguments] = query(owner, *arguments)
        return answer

    return ask
