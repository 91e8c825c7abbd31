"""The migration that holds people by reference: nothing is lost, and only names are names."""

import json
import shutil
import signal
import sqlite3
import subprocess
import sys
from contextlib import closing
from pathlib import Path

import pytest

from adapters.text import bare
from bot.store import database
from bot.store.store import Store

HERE = Path(__file__).parent


def released(number, folder, *changes):
    """Return a connection to a copy, which has had these statements run on it."""
    shutil.copy(HERE / f"format-{number}.db", folder / database.FILE_NAME)
    db = sqlite3.connect(folder / database.FILE_NAME, isolation_level=None)
    for change in changes:
        db.execute(change)
    return closing(db)


def told(store, duel_id):
    return [bare(text) for step in store.history.steps(duel_id) for text in step.narration]


def moth_was_called(handle):
    return (
        f"UPDATE steps SET narration = replace(narration, 'Moth', '{handle}')",
        f"UPDATE seats SET handle = '{handle}' WHERE handle = 'Moth'",
        f"UPDATE deckers SET handle = '{handle}', folded = lower('{handle}') WHERE handle = 'Moth'",
    )


@pytest.mark.parametrize("number", [1, 2])
def test_every_step_record_and_ruling_reads_as_it_did(tmp_path, number):
    with released(number, tmp_path) as db:
        steps = db.execute("SELECT * FROM steps ORDER BY duel_id, number").fetchall()
        records = [json.loads(text) for (text,) in db.execute("SELECT record FROM records")]
        rulings = db.execute("SELECT deed, reason FROM audit WHERE arena_id = 1").fetchall()
    with database.writer(tmp_path) as db:
        store = Store(db)
        for duel_id, at, entry, narration, shown, when in steps:
            (step,) = store.history.steps(duel_id, at, 1)
            messages = ["".join(span[0] for span in text) for text in json.loads(narration)]
            assert list(map(bare, step.narration)) == messages
            assert (list(map(list, step.shown)), step.at) == (json.loads(shown), when)
            says = {"says": "".join(step.says)} if step.says else {}
            assert (step.entry and step.entry | says) == (entry and json.loads(entry))
        assert list(map(json.loads, store.history.records())) == records
        entries = reversed(store.audit.latest(1, 100))
        assert [("".join(each.deed), "".join(each.reason)) for each in entries] == rulings
        rest = "\n".join(line for line in db.iterdump() if line.split('"')[1:2] != ["words"])
        assert "behold" in str(steps) and "behold" not in rest


@pytest.mark.parametrize(
    "handle", ["Armor", "Style", "Duel", "Award", "RP", "case", "the", "meets", "A30"]
)
def test_a_handle_that_is_one_of_the_referees_words_is_renamed_and_the_word_is_not(
    tmp_path, handle
):
    with released(1, tmp_path):
        pass
    with database.writer(tmp_path) as db:
        expected = [line.replace("Moth", "Zed") for n in (1, 2) for line in told(Store(db), n)]
    for path in tmp_path.iterdir():
        path.unlink()
    with released(1, tmp_path, *moth_was_called(handle)):
        pass
    with database.writer(tmp_path) as db:
        store = Store(db)
        store.names.replace_all(store.deckers.by_handle(handle).id, "Zed")
        assert told(store, 1) + told(store, 2) == expected


def test_an_old_ruling_follows_a_rename(tmp_path):
    with released(2, tmp_path):
        pass
    with database.writer(tmp_path) as db:
        store = Store(db)
        store.names.replace_all(store.deckers.by_handle("Lamb").id, "Zed")
        deeds = {"".join(entry.deed) for entry in store.audit.latest(2, 100)}
    assert {"renamed Troll to Zed", "removed all that Zed has written here"} <= deeds


def test_a_rename_and_a_redaction_that_were_under_way_are_finished(tmp_path):
    razor = "FROM deckers WHERE folded = 'razor'"
    with released(
        2,
        tmp_path,
        f"INSERT INTO erasures SELECT NULL, id, 'handle', NULL, 1e9 {razor}",
        f"INSERT INTO erasures SELECT NULL, id, 'words', NULL, 1e9 {razor}",
        "UPDATE deckers SET handle = 'Nice', folded = 'nice' WHERE folded = 'razor'",
    ):
        pass
    with database.writer(tmp_path) as db:
        store = Store(db)
        everything = "".join([*store.history.records(), *told(store, 1)])
        assert "Nice" in everything and "Razor" not in everything
        assert "behold" not in "".join(db.iterdump())


KILLED_MIDWAY = """
import os, pathlib, signal, sys
from bot.store import database
from bot.store.migrations import people

def die(db):
    db.execute("CREATE TABLE padding AS SELECT zeroblob(9000000)")  # so that pages reach the log
    os.kill(os.getpid(), signal.SIGKILL)

people._finish_erasures = die
with database.writer(pathlib.Path(sys.argv[1])):
    pass
"""


@pytest.mark.parametrize("number", [1, 2])
def test_a_kill_in_the_middle_leaves_the_released_database(tmp_path, number):
    with released(number, tmp_path) as db:
        before = list(db.iterdump())
    killed = subprocess.run([sys.executable, "-c", KILLED_MIDWAY, tmp_path], cwd=HERE.parents[1])
    assert killed.returncode == -signal.SIGKILL
    assert (tmp_path / f"{database.FILE_NAME}-wal").stat().st_size > 0
    with closing(sqlite3.connect(tmp_path / database.FILE_NAME)) as db:
        assert list(db.iterdump()) == before
    with database.writer(tmp_path) as db:
        assert "Moth" in told(Store(db), 1)[0]
