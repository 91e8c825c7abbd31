"""Bringing a database of any released format up to today's, in one transaction.

Format N is made by the files `00N_*.sql`, in the order of their names.
"""

import sqlite3
from collections.abc import Iterator
from pathlib import Path

APPLICATION_ID = int.from_bytes(b"NDUL")
SCRIPTS = sorted(Path(__file__).parent.glob("*.sql"))


def latest_format() -> int:
    return _format(SCRIPTS[-1])


def migrate(db: sqlite3.Connection, stored_format: int) -> None:
    """Upgrade the database. If that fails, or the process is killed, it stays as it was."""
    if stored_format == latest_format():
        return
    with db:
        db.execute("BEGIN IMMEDIATE")
        for script in SCRIPTS:
            if _format(script) > stored_format:
                for statement in _statements(script):
                    db.execute(statement)
                if script.name == "003_people.sql":
                    from bot.store.migrations import people  # only an upgrade needs it

                    people.convert(db)
        db.execute(f"PRAGMA user_version={latest_format()}")
        db.execute(f"PRAGMA application_id={APPLICATION_ID}")


def _format(script: Path) -> int:
    return int(script.name.partition("_")[0])


def _statements(script: Path) -> Iterator[str]:
    """Split a script, since `executescript` would commit the transaction first."""
    statement = ""
    for piece in script.read_text("utf-8").split(";"):
        statement += f"{piece};"
        if sqlite3.complete_statement(statement):
            yield statement
            statement = ""
