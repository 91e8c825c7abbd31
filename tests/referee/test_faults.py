"""What goes wrong around the referee: the disk, the database, a bug, a changed config."""

import gc
import sqlite3
from contextlib import closing

import pytest
from structlog.testing import capture_logs

from adapters import events as net
from bot.engine.unit_of_work import UnitOfWork
from bot.errors import UserError
from bot.features.duels.practice import coach
from bot.records.shape import Record
from bot.records.verify import check
from bot.service.backups import make_backup
from bot.store import database
from tests.referee.club import ROOM, Club, guest


async def test_a_locked_database_stops_the_clocks_and_loses_nothing(club, moth):
    razor = club.join(guest("Razor"))
    await club.fight(razor, moth)
    with closing(sqlite3.connect(club.data / database.FILE_NAME)) as other, capture_logs() as logs:
        other.execute("BEGIN IMMEDIATE")
        assert (await razor.say("!attack")).has("fault.storage")
        assert (await moth.say("!status")).has("status.line", number=1)
        await razor.become(guest("Blade", "razor@host"))
        assert await club.wait(300) == ""
    assert ["locked" in entry["cause"] for entry in logs] == [True]
    told = await club.wait(3)
    assert told.has("prompt.turn")
    assert told.has("prompt.clock", time="2m")
    assert (await razor.say("!attack")).has("action.attack")
    assert moth.live_duel.duel.turns == 1


async def test_a_full_disk_announces_nothing_that_it_did_not_save(club, razor, moth):
    await club.fight(razor, moth)
    db = club.store.db
    db.execute(f"PRAGMA max_page_count={db.execute('PRAGMA page_count').fetchone()[0]}")
    for turn in range(100):
        if (await (razor, moth)[turn % 2].say("!trick " + "x" * 200)).has("fault.storage"):
            break
    assert "disk is full" in club.service.writer.fault
    assert len(club.told(ROOM).lines("action.trick")) == razor.live_duel.duel.turns == turn
    assert await club.wait(200) == ""
    db.execute("PRAGMA max_page_count=100000")
    assert (await club.wait(3)).has("clock.back")
    assert club.service.writer.fault is None


async def test_a_bug_undoes_its_own_command_and_no_other(club, razor, moth, monkeypatch):
    await club.fight(razor, moth)
    monkeypatch.setattr(coach, "explain", lambda *_: 1 / 0)
    club.net.sink(net.Said(razor.person, ROOM, "!attack"))
    with capture_logs() as logs:
        told = await club.join("Zed").say("!challenge")
    assert told.has("fault.bug", reference=logs[0]["reference"])
    assert told.has("challenge.open")
    assert not told.has("action.attack")
    assert razor.live_duel.duel.turns == 0
    assert club.world.counts.pop("bugs") == 1


async def test_a_reply_that_changes_nothing_writes_nothing(club, razor, moth):
    await club.fight(razor, moth)
    await club.wait(2)
    wal = club.data / f"{database.FILE_NAME}-wal"
    before = wal.read_bytes()
    for words in ("!status", "!rep", "!top", "!help", "!attack", "!odds"):
        assert await moth.say(words, event_id=words)
    assert wal.read_bytes() == before


async def test_a_second_writer_is_refused_and_a_reader_is_welcome(club):
    with pytest.raises(UserError, match="Another Netduel"), database.writer(club.data):
        pass
    with database.reader(club.data) as db:
        assert db.execute("SELECT name FROM arenas").fetchall() == [("main",)]


@pytest.mark.parametrize(
    ("script", "why"),
    [
        ("PRAGMA user_version=99", "newer Netduel"),
        ("CREATE TABLE cats (name)", "not a Netduel"),
        (None, "damaged"),
    ],
)
def test_a_file_that_is_not_ours_to_open_is_left_untouched(tmp_path, script, why):
    path = tmp_path / database.FILE_NAME
    if script:
        with closing(sqlite3.connect(path)) as db:
            db.executescript(script)
    else:
        path.write_bytes(b"not a database" * 500)
    before = path.read_bytes()
    with pytest.raises(UserError, match=why), database.writer(tmp_path):
        pass
    assert path.read_bytes() == before


async def test_data_of_a_renamed_arena_is_reported_and_can_be_brought_along(club, razor, moth):
    await club.beat(razor, moth)
    with capture_logs() as logs:
        await club.restart(arenas={"pit": {"rooms": ["net/#arena"]}})
    assert "add `was: main`" in logs[0]["event"]
    assert razor.rp == 15_000
    await club.restart(arenas={"pit": {"rooms": ["net/#arena"], "was": "main"}})
    assert razor.rp == 16_400


async def test_a_duel_whose_room_leaves_the_config_waits_and_is_then_aborted(club, razor, moth):
    await club.fight(razor, moth)
    await club.open(rooms=["net/#other"])
    await club.wait(600)
    assert (await club.open(rooms=["net/#arena"])).has("clock.back")
    await club.open(rooms=["net/#other"])
    await club.wait(1801)
    assert club.store.history.get(1).end == "aborted"


async def test_a_wrong_voice_file_leaves_the_old_config(club, razor, moth, tmp_path):
    voice = tmp_path / "mine.yaml"
    voice.write_text('decker: {empty_ladder: "Nobody yet."}')
    await club.open(voice=str(voice))
    voice.write_text("decker: {empty_ladder: []}")
    with pytest.raises(UserError, match="should be a line"):
        await club.open(voice=str(voice), rules="league")
    assert await razor.say("!top") == "Nobody yet."
    assert (await razor.say("!rules arena")).has("rules.arena", preset="standard")


async def test_a_backup_restores_with_its_live_duels_aborted_and_nothing_stale(
    club, razor, moth, tmp_path
):
    await club.beat(razor, moth)
    await club.fight(razor, moth)
    club.net.sink(net.Position("old"))
    club.net.receipts = False
    club.roll(100, 1)
    await razor.say("!pose")
    (club.data / "matrix/2").mkdir(parents=True)
    (club.data / "matrix/2/cross-signing.seed").write_bytes(b"seed")
    restored = Club(tmp_path / "restored")
    (restored.data / "matrix/2").mkdir(parents=True)
    (restored.data / "matrix/2/old-device").touch()
    assert make_backup(club.data, restored.data / database.FILE_NAME) == 1
    assert razor.live_duel.secret.encode() not in (restored.data / database.FILE_NAME).read_bytes()
    told = await restored.open()
    assert told.has("clock.restored") and not told.has("duel.proof")
    check(Record.model_validate_json(restored.store.history.record(2)))
    assert (await restored.join("Kit").say("!proof 2")).has("proof.lost")
    assert all(message.lines for message in told.messages), "none is left from before"
    assert not told.has("action.pose")
    assert restored.join("Razor").rp == 16_400
    assert restored.net.position is None
    assert [path.read_bytes() for path in restored.data.glob("matrix/*/*")] == [b"seed"]
    await restored.fight(restored.join("Razor"), restored.join("Moth"))
    assert not (await restored.restart()).has("clock.restored")
    await restored.close()


async def test_a_backup_replaces_only_a_backup(club, tmp_path):
    for _ in range(2):
        make_backup(club.data, tmp_path / "copy.db")
    with pytest.raises(UserError, match="not a Netduel backup"):
        make_backup(club.data, club.data / database.FILE_NAME)


async def test_damage_found_while_running_stops_the_clocks_for_good(club, razor, moth):
    await club.fight(razor, moth)
    (page,) = club.store.db.execute(
        "SELECT rootpage FROM sqlite_master WHERE name = 'steps'"
    ).fetchone()
    await club.close()
    with (club.data / database.FILE_NAME).open("r+b") as file:
        file.seek((page - 1) * 4096)
        file.write(b"\xff" * 4096)
    await club.open()
    assert (await razor.say("!attack")).has("fault.damaged")
    assert await club.wait(1000) == ""
    assert "restore a backup" in club.service.writer.fault
    assert (await razor.say("!rep")).has("decker.rep", rp=15_000)


async def test_a_turn_leaves_nothing_for_the_cycle_collector(club, razor, moth):
    """What only the collector can free stays for thousands of turns, with all that it holds."""
    await club.fight(razor, moth)
    gc.collect()
    gc.disable()
    try:
        assert (await razor.say("!trick")).has("action.trick")
        left = [each for each in gc.get_objects() if type(each) is UnitOfWork]
        assert not any(work.world is club.world for work in left)
    finally:
        gc.enable()
