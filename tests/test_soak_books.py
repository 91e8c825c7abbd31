"""The books of the fault runs notice what they are there for, in the kept release's database."""

import shutil
import sqlite3
from contextlib import closing
from pathlib import Path
from random import Random

import pytest

from adapters.events import Person
from benchmarks.soak.queued import QueuedPair
from benchmarks.soak.slow import SlowPair
from benchmarks.soak.swiss import Entrants
from bot.store.database import FILE_NAME
from bot.store.migrations import migrate


@pytest.fixture
def db(tmp_path):
    shutil.copy(Path(__file__).parent / "releases/format-2.db", tmp_path / FILE_NAME)
    with closing(sqlite3.connect(tmp_path / FILE_NAME)) as db:
        migrate(db, 2)
        yield db


def watch(kind, *names):
    return kind([Person(name) for name in names], Random(1), 0)


def notices(match, db, damage, fault):
    match.check(db)
    db.execute(damage)
    with pytest.raises(AssertionError, match=fault):
        match.check(db)


@pytest.mark.parametrize(("is_queued", "fault"), [(True, "has none"), (False, "the order is")])
def test_a_lost_place_in_the_queue(db, is_queued, fault):
    db.execute("DELETE FROM bouts WHERE duel_id = 3")
    pair = watch(QueuedPair, "Rex", "Oda")
    pair.is_queued = is_queued
    notices(pair, db, "DELETE FROM queue", fault)


def test_a_lost_seat_of_a_slow_duel(db):
    db.executescript("DELETE FROM bouts WHERE duel_id != 5; DELETE FROM duels WHERE id != 5")
    notices(watch(SlowPair, "Oda", "Pip"), db, "DELETE FROM slow_seats", "lost a seat")


def test_a_swiss_that_forgot_the_result_of_a_duel(db):
    db.executescript(
        """DELETE FROM tournaments WHERE id = 1; UPDATE tournaments SET id = 1;
           DELETE FROM duels WHERE tournament_id IS NULL"""
    )
    notices(watch(Entrants, "Ivy"), db, "UPDATE duels SET ended = 1", "decided nothing")
