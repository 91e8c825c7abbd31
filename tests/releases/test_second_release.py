"""What the second release added to the database, and the files that it read and wrote."""

import shutil
import sqlite3
from contextlib import closing
from pathlib import Path

import pytest
import yaml

from bot.cli import campaigns
from bot.config.loader import load_config
from bot.features.duels.clock_kinds import ChallengeOwner, DuelOwner
from bot.features.tables.changes import WaitOwner
from bot.records.parse import read_records
from bot.records.verify import check
from bot.store import database
from tests.referee.club import Club
from tests.releases.make import ARENAS, begin, gather, gather_on_the_side

HERE = Path(__file__).parent


@pytest.fixture
def data(tmp_path):
    shutil.copy(HERE / "format-2.db", tmp_path / database.FILE_NAME)
    return tmp_path


@pytest.fixture
async def club(data):
    club = Club(data)
    gather(club)
    club.side = gather_on_the_side(club)
    await club.open(arenas=ARENAS)
    yield club
    await club.close()
    assert not club.world.counts["bugs"]


async def test_the_swiss_goes_on_to_its_champion_and_then_the_queue_moves(club):
    ivy, jax, lux, nox, rex = map(club.side.get, ("Ivy", "Jax", "Lux", "Nox", "Rex"))
    assert (await rex.say("!status")).has("queue.duel", place=1)
    assert (await nox.say("!jackout")).has("tourney.round_of", number=2, rounds=2)
    for _ in range(2):
        [match] = club.store.tournaments.get(2).draw.in_play
        players = {each.decker.id: each for each in (ivy, jax, lux, nox)}
        challenger, defender = map(players.get, match.players)
        assert {challenger, defender} in ({ivy, lux}, {jax, nox})
        await begin(club, challenger, defender)
        if challenger is ivy:
            await ivy.say("!moves")
        told = await (lux if ivy in (challenger, defender) else challenger).say("!jackout")
    assert told.has("tourney.champion", name="Ivy")
    assert told.has("tourney.named", name="Friday Cup")
    assert list(rex.live_duel.handles.values()) == ["Rex", "Oda"]


async def test_the_slow_duel_goes_on_with_a_day_for_a_move(club):
    club.roll(50, 1)
    told = await club.side["Oda"].say("!attack #5")
    assert told.has("duel.effect.damage", damage=79)
    assert told.has("prompt.turn", name="Pip") and told.has("prompt.clock", time="1d")


async def test_its_clocks_keep_the_time_that_they_had_left(data):
    released = {
        "DuelOwner(duel_id=5)": 5000,
        "ChallengeOwner(challenge_id=10)": 70,
        "WaitOwner(room_id=12, serial=34)": 80,
    }
    with closing(sqlite3.connect(data / database.FILE_NAME)) as db, db:
        db.executemany("INSERT INTO time_left VALUES (?, ?)", released.items())
    club = Club(data)
    await club.open(arenas=ARENAS)
    clocks = club.world.clocks
    left = [clocks.left(clocks.current[each]) for each in (DuelOwner(5), ChallengeOwner(10))]
    left.append(club.store.time_left.of(WaitOwner(12, 34).key))
    await club.close()
    assert left == [5000, 70, 80]


async def test_the_campaign_has_its_journal_its_order_and_its_secrets(club):
    host, pip = club.side["Host"], club.side["Pip"]
    told = await pip.say("!table recap")
    assert told.has("table.recap.head", campaign="Neon Rain")
    assert told.has("table.journal.note", author="Pip", words="the cook, it seems, has a key")
    assert "Goon" in (await pip.say("!next")).line("table.order.up", round=1)["name"]
    assert len((await host.msg("npc list")).lines("table.npc.hidden")) == 1


async def test_personas_and_rulings_hold(club):
    host, ivy, troll, rex, alt = map(club.side.get, ("Host", "Ivy", "Troll", "Rex", "Alt"))
    assert (await ivy.say("!avatar")).has("persona.avatar", avatar="a chrome heron")
    assert (await ivy.say("!signature")).has("persona.signature", signature="Kernel Panic")
    assert "Lamb" in await ivy.msg("block")
    await troll.say("!handle Troll")
    assert troll.decker.handle == "Lamb"
    replay = await troll.msg("replay 4")
    assert "Lamb" in replay and "Troll" not in replay and "so rude" not in replay
    assert (await host.say("!ref unmute lamb")).has("ref.unmuted", name="Lamb")
    assert alt.decker == rex.decker
    await rex.say("!withdraw")
    await host.say("!ref unmerge rex")
    await host.say("!confirm")
    assert (alt.decker.handle, rex.decker.handle) == ("Alt", "Rex")


def test_its_campaign_file_imports_as_the_campaign_that_it_was(data):
    def exported():
        file = campaigns.export(data, "Neon Rain", None, as_journal=False)
        return yaml.safe_load(file), campaigns.export(data, "Neon Rain", None, as_journal=True)

    with database.writer(data):
        stored = exported()
    with database.writer(data) as db:
        db.executescript("PRAGMA foreign_keys=ON; DELETE FROM campaigns WHERE id = 2")
    campaigns.import_(HERE / "campaign-2.yaml", data=data)
    assert exported() == stored
    assert "the cook, it seems, has a key" in stored[1]


def test_its_exported_records_verify():
    with (HERE / "records-2.jsonl").open() as file:
        records = list(read_records(file))
    assert [record.id for record in records] == [1, 2, 4, 6]
    for record in records:
        check(record)


def test_its_config_loads():
    config = load_config(HERE / "config-2.yaml")
    main, home = config.arenas["main"], config.networks["home"]
    assert (main.prefix, main.threads, main.flourishes) == (".", True, False)
    assert (main.clocks.slow, main.web_chat) == (2 * 86_400, "https://chat.example.org/netduel")
    assert main.relays == ["net/bridge", "net/*/discord"]
    assert list(config.networks["net"].settings("net").on_connect) == ["MODE {nick} +x"]
    assert (home.url, home.settings("home", Path()).refresh_token) == (None, "renewal")


async def test_the_rules_of_its_voice_are_told(tmp_path):
    club = Club(tmp_path)
    await club.open(voice=str(HERE / "tale-2.yaml"))
    razor, moth = club.join("Razor"), club.join("Moth")
    try:
        await club.fight(razor, moth)
        club.roll(90, 1, 1, 100, 1, 100, 1, 100, 100, 1)
        for decker, words in zip((razor, moth) * 3, ("", "", "my cat", "", ""), strict=False):
            await decker.say(f"!attack {words}")
        await razor.say("!recap")
    finally:
        await club.close()
    told = club.told("#arena")
    assert "Razor and Moth meet on a rotting pier." in told
    assert "Razor puts Moth through the planks." in told
    assert "The sea sniggers." in told and "No pet helps Razor." in told
    assert "Moth has been damp since turn 1." in told
