"""What the referee has taken is saved, once and in order, whatever happens around it."""

import sqlite3
from contextlib import closing, contextmanager

from adapters import events as net
from bot.store import database
from tests.referee.club import ROOM, guest


@contextmanager
def locked(club):
    with closing(sqlite3.connect(club.data / database.FILE_NAME)) as other:
        other.execute("BEGIN IMMEDIATE")
        yield


def test_a_commit_waits_for_the_disk_whatever_sqlite_was_built_to_do(tmp_path, monkeypatch):
    connect = sqlite3.connect

    def connect_as_a_laxer_build(*args, **options):
        db = connect(*args, **options)
        db.execute("PRAGMA synchronous=NORMAL")
        return db

    monkeypatch.setattr(sqlite3, "connect", connect_as_a_laxer_build)
    with database.writer(tmp_path) as db:
        assert db.execute("PRAGMA synchronous").fetchone() == (2,)  # FULL
        assert db.execute("PRAGMA journal_mode").fetchone() == ("wal",)


async def test_a_move_is_saved_though_a_question_shares_its_commit(club, razor, moth):
    await club.fight(razor, moth)
    club.net.sink(net.Said(razor.person, ROOM, "!trick"))
    await moth.say("!status")
    assert razor.live_duel.duel.turns == 1


async def test_a_refused_command_leaves_nothing_in_a_commit_that_it_shares(club, razor, moth):
    await club.fight(razor, moth)
    zed = club.join("Zed")
    club.net.sink(net.Said(zed.person, ROOM, "!challenge razor"))
    await razor.say("!trick")
    assert (zed.decker, razor.live_duel.duel.turns) == (None, 1)


async def test_a_move_behind_a_long_queue_is_played(club, razor, moth):
    await club.fight(razor, moth)
    for number in range(500):
        club.net.sink(net.Position(str(number)))
    await razor.say("!trick")
    assert razor.live_duel.duel.turns == 1


async def test_a_stop_saves_the_moves_that_came_before_it(club, razor, moth):
    await club.fight(razor, moth)
    club.net.sink(net.Said(razor.person, ROOM, "!trick"))
    await club.restart()
    assert razor.live_duel.duel.turns == 1


async def test_what_arrives_during_a_stop_is_left_for_the_next_start(club):
    club.net.sink(net.Position("before"))
    close = club.net.close

    async def close_with_a_last_event():
        club.net.sink(net.Position("during"))
        await close()

    club.net.close = close_with_a_last_event
    await club.restart()
    assert club.net.position == "before"


async def test_delivered_narration_is_marked_in_a_quiet_room_too(club, razor, moth):
    await club.fight(razor, moth)
    await club.wait(2)
    assert not club.store.traffic.unsent(1)


async def test_events_held_by_a_locked_database_are_applied_once_and_in_order(club, moth):
    razor = club.join(guest("Razor", "u@h"))
    await club.fight(razor, moth)
    decker = razor.decker
    with locked(club):
        for token in ("first", "second"):
            club.net.sink(net.Position(token))
        await razor.become(guest("Blade", "u@h"))
    await club.wait(3)
    assert (razor.decker, club.store.traffic.position(1)) == (decker, "second")
    club.net.sink(net.Position("third"))
    await club.settle()
    with locked(club):
        await razor.say("!trick")
    await club.wait(3)
    assert club.store.traffic.position(1) == "third"


async def test_a_move_that_could_not_be_saved_earns_time_to_repeat_it(club, razor, moth):
    await club.fight(razor, moth)
    await club.wait(119)
    with locked(club):
        await razor.say("!trick")
    await club.wait(2 + 59)
    assert razor.live_duel.duel.turns == 0
    assert (await club.wait(2)).has("clock.attack_for")


async def test_a_fault_that_has_mended_leaves_no_trace(club, razor, moth):
    before = club.snapshot()
    with locked(club):
        await razor.say("!challenge moth")
    await club.wait(3)
    assert club.snapshot() == before
