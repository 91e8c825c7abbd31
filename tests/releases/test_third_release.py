"""What the third release added to the database, and the files that it read and wrote."""

import shutil
from pathlib import Path

from bot.config.loader import load_config
from bot.records.parse import read_records
from bot.records.verify import check
from bot.store import database
from rules.tournament import standings
from tests.referee.club import Club
from tests.releases.make import WITH_A_HALL, gather, gather_in_the_hall, gather_on_the_side

HERE = Path(__file__).parent


async def test_the_melee_goes_on_with_its_points_its_bell_and_its_words(tmp_path):
    shutil.copy(HERE / "format-3.db", tmp_path / database.FILE_NAME)
    club = Club(tmp_path)
    gather(club)
    gather_on_the_side(club)
    _, ada, _, cy, _ = gather_in_the_hall(club).values()
    await club.open(arenas=WITH_A_HALL)
    melee = club.store.tournaments.get(3)
    assert melee.ends - melee.opened == 20 * 60
    assert standings(melee.draw)[0].who == ada.decker.id
    assert "".join(club.store.history.steps(cy.live_duel.id)[4].says) == "catch, Dot"
    assert (await cy.say("!trick")).has("prompt.clock", time="45s")
    assert (await ada.say("here again")).has("melee.back", name="Ada")
    await club.close()
    assert not club.world.counts["bugs"]


def test_its_exported_records_verify():
    with (HERE / "records-3.jsonl").open() as file:
        records = list(read_records(file))
    assert any(record.rules.table_stakes for record in records)
    for record in records:
        check(record)


def test_its_config_means_the_same():
    [arena] = load_config(HERE / "config-3.yaml").arenas.values()
    clocks = arena.clocks.for_matches()
    assert (clocks.challenge, clocks.bid, clocks.turn) == (120, 90, 60)
    assert (arena.all_in_room, arena.public) == (True, True)
    assert (arena.rules.ruleset.pose_rp_cap, arena.rules.ruleset.table_stakes) == (2000, False)
