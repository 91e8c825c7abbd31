"""What a release stored opens, whole, in this version."""

import json
import shutil
import sqlite3
from contextlib import closing
from pathlib import Path

import pytest

from bot.config.loader import load_config
from bot.records.shape import Record
from bot.records.verify import check
from bot.store import database, migrations
from rules.duel.ruleset import LEAGUE
from tests.referee.club import Club
from tests.releases.make import ARENAS, gather, gather_on_the_side

HERE = Path(__file__).parent
KEPT = sorted(HERE.glob("format-*.db"))


@pytest.fixture(params=KEPT, ids=lambda path: path.stem)
def data(request, tmp_path):
    shutil.copy(request.param, tmp_path / database.FILE_NAME)
    return tmp_path


async def test_the_evening_goes_on(data):
    club = Club(data)
    gather_on_the_side(club)
    razor, moth, boss, _, kit, zed, vex, wisp, twin = gather(club).values()
    told = await club.open(arenas=ARENAS)
    assert "Wisp challenges anyone" in told  # stored unsent, in the words of its release
    assert told.has("prompt.turn", name="Razor")
    assert told.has("prompt.clock", time="1m30s")

    assert (await razor.say("!top 1")).has("decker.rung", name="Razor", rp=16_400)
    assert twin.decker == razor.decker
    assert (await vex.say("!practice")).has("decker.banned")
    assert (await boss.say("!ref log")).has("ref.because", reason="a loan")

    told = await razor.say("!status")
    assert told.has("status.tap", bonus=79)
    assert told.has("status.side", name="Moth", stats="A30 C60 S35 W15")
    assert told.has("status.moves", bonus=170)
    told = await razor.say("!tap armor 3")
    assert told.has("duel.standing", name="Razor")
    assert told.has("duel.stats", armor=33)
    assert (await moth.say("!jackout")).has("duel.pay.grudge", penalty=1_400)
    assert (razor.rp, moth.rp) == (15_000 + 79 + 1_400, 15_000)
    assert (await moth.msg("replay 3")).has("duel.flourish", words="behold")

    assert (await zed.say("!accept")).has("duel.opening", number=zed.live_duel.id)
    await kit.say("!withdraw")
    told = await kit.say("!confirm")
    assert told.has("tourney.call", challenger="Ash", defender="Zed")
    assert told.has("tourney.final")

    club.roll(7)
    told = await wisp.say("!in")
    assert " - 2 " in told.line("table.sum.whole", total=11)["terms"]
    assert told.has("table.sum.repetition") and told.has("table.sum.versus", target=11)
    for _ in range(3):
        await boss.say("!table undo")
    assert (await wisp.say("!sheet")).has("table.sheet.health", scratches=2, max_scratches=2)

    assert not club.world.counts["bugs"]
    await club.close()


def test_its_records_still_verify(data):
    with database.writer(data) as db:
        records = [json.loads(text) for (text,) in db.execute("SELECT record FROM records")]
    assert len(records) >= 2
    for record in records:
        check(Record.model_validate(record))


def schema(db):
    return sorted(db.execute("SELECT name, sql FROM sqlite_master WHERE sql IS NOT NULL"))


def test_a_migrated_database_has_the_schema_of_a_new_one(data):
    with database.writer(data) as migrated, database.writer(data / "new") as new:
        assert schema(migrated) == schema(new)


def test_a_migration_is_applied_whole_or_not_at_all(data, monkeypatch):
    def contents():
        with closing(sqlite3.connect(data / database.FILE_NAME)) as db:
            return db.execute("PRAGMA user_version").fetchone(), list(db.iterdump())

    later, before = data / "099_later.sql", contents()
    monkeypatch.setattr(migrations, "SCRIPTS", [*migrations.SCRIPTS, later])
    later.write_text("DELETE FROM bans; SELECT * FROM no_such_table;")
    with pytest.raises(sqlite3.OperationalError), database.writer(data):
        pass
    assert contents() == before
    later.write_text("ALTER TABLE bans ADD COLUMN note TEXT;")
    with database.writer(data) as db:
        assert db.execute("SELECT reason, note FROM bans").fetchall() == [("spam", None)]


def test_a_released_config_still_loads():
    config = load_config(HERE / "config-1.yaml")
    assert config.arenas["main"].rules.ruleset.pose_rp_cap == LEAGUE.pose_rp_cap
    assert config.networks["net"].settings("net").pace.burst == 4
