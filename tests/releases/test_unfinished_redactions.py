"""A format-2 database may have stopped halfway through redacting a journal."""

import shutil
import sqlite3
from contextlib import closing
from pathlib import Path

import pytest

from bot.store import database

# topic, author, whom it is about, name, who gave the name, skill, words
NOTE = ("note", 1, None, "", None, "", "zorb")
OWN_ROLL = ("check", 1, 1, "Zorbert", 1, "zorbing", "zorb")
CALLED_ROLL = ("check", 1, 2, "Kit", 2, "zorbing", "zorb")
OTHERS_ROLL = ("check", 2, 2, "Kit", 2, "climbing", "up")
LATER_NOTE = ("note", 1, None, "", None, "", "sorry")
COLUMNS = "topic, author_id, decker_id, name, named_by, skill, words"


@pytest.mark.parametrize(
    ("skills", "forgets", "left"),
    [
        (
            "none",
            False,
            [("check", 1, 1, "", None, "zorbing", ""), (*CALLED_ROLL[:-1], ""), OTHERS_ROLL],
        ),
        ("own", True, [("check", None, 2, "Kit", 2, "", ""), OTHERS_ROLL]),
        (
            "all",
            True,
            [("check", None, 2, "Kit", 2, "", ""), ("check", 2, 2, "Kit", 2, "", "up")],
        ),
    ],
)
def test_the_upgrade_finishes_it_and_spares_what_came_later(tmp_path, skills, forgets, left):
    path = shutil.copy(Path(__file__).parent / "format-2.db", tmp_path / database.FILE_NAME)
    with closing(sqlite3.connect(path)) as db, db:
        db.execute("DELETE FROM journal")
        db.executemany(
            f"""INSERT INTO journal (id, {COLUMNS}, campaign_id, night, at, count)
                VALUES (?, ?, ?, ?, ?, ?, ?, ?, 1, 1, 0, 0)""",
            [
                (number, *entry)
                for number, entry in enumerate(
                    [NOTE, OWN_ROLL, CALLED_ROLL, OTHERS_ROLL, LATER_NOTE]
                )
            ],
        )
        db.execute("INSERT INTO redactions VALUES (1, 1, ?, ?, 4)", (skills, forgets))
    with database.writer(tmp_path) as db:
        rows = db.execute(f"SELECT {COLUMNS} FROM journal ORDER BY id").fetchall()
    assert rows == [*left, LATER_NOTE]
