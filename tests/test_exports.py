"""Spreadsheets, a paused export, and going from a URL to a config."""

import csv
import io
import json
import sqlite3
from contextlib import closing

import pytest

from bot.cli import first_config
from bot.cli.options import rules_section
from bot.config.loader import config_for_url, load_config
from bot.config.model import Config
from bot.errors import UserError
from bot.service.ids import claim_ids
from bot.store import database, migrations
from bot.store.history import History
from bot.store.store import Store
from tests.referee.club import Club, guest
from tests.referee.test_events import decide
from tests.referee.test_tournaments import called, enter
from tests.test_cli import netduel  # noqa: F401

URL = "irc://irc.example.net:7000/#arena"


@pytest.fixture
async def evening(tmp_path):
    """A rated Swiss of one round, in which P3 beat P1, and P2 beat P4."""
    club = Club(tmp_path / "data")
    await club.open()
    players = await enter(club, club.join("Op", op=True), 4, "swiss 1 rated")
    for pair in called(club, players):
        await decide(club, *pair)
    for player, handle in zip(players, ["=1+1", "＠SUM(A1)", 'Zoë";=2', "1e5"], strict=True):
        club.store.deckers.rename(player.decker.id, handle)
    await club.close()
    return club.data


def sheet(text):
    assert text.startswith("\ufeff")
    return list(csv.DictReader(io.StringIO(text[1:])))


def test_the_ladder_and_standings_are_csv_with_no_formula(evening, netduel):  # noqa: F811
    rows = sheet(netduel("export", "--tournament", 1, "--data", evening)[1])
    assert [(r["handle"], r["points"], r["buchholz"], r["status"]) for r in rows] == [
        ("'＠SUM(A1)", "2", "0", "champion"),
        ('Zoë";=2', "2", "0", ""),
        ("'=1+1", "0", "2", ""),
        ("'1e5", "0", "2", ""),
    ]
    rows = sheet(netduel("export", "--ladder", "--season", 1, "--data", evening)[1])
    assert [(row["rank"], row["rp"]) for row in rows[:2]] == [("1", "16499"), ("2", "16498")]
    assert "one of: main" in netduel("export", "--ladder", "--arena", "pit", "--data", evening)[2]
    assert "no tournament 7" in netduel("export", "--tournament", 7, "--data", evening)[2]


def test_the_migration_finds_the_duel_of_each_decided_match(evening):
    migration = migrations.SCRIPTS[1].read_text()
    update = migration[migration.index("UPDATE tournaments") :].partition(";")[0]
    with database.writer(evening) as db:
        whole = Store(db).tournaments.get(1)
        paths = "'$.draw.matches[0].duel', '$.draw.matches[1].duel'"
        db.execute(f"UPDATE tournaments SET tourney = json_remove(tourney, {paths})")
        assert Store(db).tournaments.get(1) != whole
        db.execute(update)
        assert Store(db).tournaments.get(1) == whole


def test_a_paused_export_does_not_grow_the_log_and_a_grown_log_shrinks(evening):
    def write(megabytes):
        for number in range(megabytes):
            Store(db).notes.set("filler", json.dumps([number % 10] * 350_000))
        return (evening / f"{database.FILE_NAME}-wal").stat().st_size

    with database.writer(evening) as db, database.reader(evening) as other:
        records = History(other).records()
        next(records)
        assert write(20) <= database.WAL_BYTES
        assert len(list(records)) == 1
        with closing(other.execute("SELECT * FROM deckers")):
            assert write(12) > database.WAL_BYTES
        assert write(3) <= database.WAL_BYTES


@pytest.fixture
def by_url(tmp_path):
    config = config_for_url(URL, "Ref", rules_section("league,style_cap=75"), "friendly")
    with database.writer(tmp_path / "old") as db:
        store = Store(db)
        first_config.remember(store, config)
        ids = claim_ids(store, config, 0)
        moth = store.deckers.add_identity(store.deckers.create("Moth", 0).id, 1, guest("Moth"))
        store.deckers.remember_room(moth.id, 1)
    return tmp_path / "old", config, ids


@pytest.mark.parametrize("noted", [True, False])
def test_init_carries_on_from_a_url(by_url, netduel, tmp_path, noted):  # noqa: F811
    data, before, ids = by_url
    if not noted:
        with closing(sqlite3.connect(data / database.FILE_NAME)) as db:
            db.executescript("DELETE FROM notes; PRAGMA user_version = 1")
    said = netduel("init", "--data", data, "--config", tmp_path / "new.yaml")[1]
    config = load_config(tmp_path / "new.yaml")
    assert ("check those" in said, config.data) == (not noted, data)
    with closing(sqlite3.connect(data / database.FILE_NAME, isolation_level=None)) as db:
        assert claim_ids(Store(db), config, 0) == ids
    if noted:
        assert (config.networks, config.arenas) == (before.networks, before.arenas)


def test_a_start_that_would_split_the_players_says_what_to_add(by_url):
    def named_net(**more):
        network = {"type": "irc", "url": "ircs://IRC.example.net", **more}
        arenas = {"main": {"rooms": ["net/#arena"]}}
        return Config.model_validate({"networks": {"net": network}, "arenas": arenas})

    with database.writer(by_url[0]) as db:
        with pytest.raises(UserError, match=r"`was: irc\.example\.net` under `net:`"):
            claim_ids(Store(db), named_net(), 0)
        assert claim_ids(Store(db), named_net(was="irc.example.net"), 0).networks == {"net": 1}
