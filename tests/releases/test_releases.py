"""What a release stored opens, whole, in this version."""

import json
import shutil
import sqlite3
from contextlib import closing
from pathlib import Path

import pytest

from bot.config.loading import load_config
from bot.records.checking import check
from bot.records.shape import Record
from bot.store import database
from rules.duel.ruleset import LEAGUE
from tests.referee.club import Club
from tests.releases.make import ROOMS, gather

HERE = Path(__file__).parent
KEPT = [HERE / f"format-{number}.db" for number in range(1, len(database.MIGRATIONS) + 1)]


@pytest.fixture(params=KEPT, ids=lambda path: path.stem)
def data(request, tmp_path):
    shutil.copy(request.param, tmp_path / database.FILE_NAME)
    return tmp_path


async def test_the_evening_goes_on(data):
    club = Club(data)
    razor, moth, boss, _, kit, zed, vex, wisp, twin = gather(club).values()
    told = await club.open(rooms=ROOMS)
    assert "Wisp challenges anyone" in told
    assert "Razor, you're up (1m30s)" in told

    assert "Razor 16,400" in await razor.say("!top 1")
    assert twin.decker == razor.decker
    assert "banned" in await vex.say("!practice")
    assert "a loan" in await boss.say("!ref log")

    assert "(may tap up to 79) vs Moth A30 C60 S35 W15 (Moves +170)" in await razor.say("!status")
    assert "Razor A33" in await razor.say("!tap armor 3")
    assert "grudge penalty 1,400" in await moth.say("!jackout")
    assert (razor.rp, moth.rp) == (15_000 + 79 + 1_400, 15_000)
    assert "behold" in await moth.msg("replay 3")

    assert "Duel #4" in await zed.say("!accept")
    await kit.say("!withdraw")
    assert "Final: Ash against Zed" in await kit.say("!confirm")

    club.roll(7)
    assert "- 2 repetition = 11 vs 11" in await wisp.say("!in")
    for _ in range(3):
        await boss.say("!table undo")
    assert "Scratches 2/2" in await wisp.say("!sheet")

    assert not club.world.counts["bugs"]
    await club.close()


def test_its_records_still_verify(data):
    with database.writer(data) as db:
        records = [json.loads(text) for (text,) in db.execute("SELECT record FROM records")]
    assert len(records) == 2
    for record in records:
        check(Record.model_validate(record))


def schema(db):
    return sorted(db.execute("SELECT name, sql FROM sqlite_master WHERE sql IS NOT NULL"))


def test_a_migrated_database_has_the_schema_of_a_new_one(data):
    with database.writer(data) as migrated, database.writer(data / "new") as new:
        assert schema(migrated) == schema(new)


def test_a_migration_is_applied_whole_or_not_at_all(data, monkeypatch):
    later, before = data / "later.sql", len(database.MIGRATIONS)
    monkeypatch.setattr(database, "MIGRATIONS", [*database.MIGRATIONS, later])
    later.write_text("DELETE FROM bans; SELECT * FROM no_such_table;")
    with pytest.raises(sqlite3.OperationalError), database.writer(data):
        pass
    with closing(sqlite3.connect(data / database.FILE_NAME)) as db:
        assert db.execute("PRAGMA user_version").fetchone() == (before,)
    later.write_text("ALTER TABLE bans ADD COLUMN note TEXT;")
    with database.writer(data) as db:
        assert db.execute("SELECT reason, note FROM bans").fetchall() == [("spam", None)]


def test_a_released_config_still_loads():
    config = load_config(HERE / "config-1.yaml")
    assert config.arenas["main"].rules.ruleset.pose_rp_cap == LEAGUE.pose_rp_cap
    assert config.networks["net"].settings("net").pace.burst == 4
