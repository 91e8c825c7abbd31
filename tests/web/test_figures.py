"""A decker's figures are the same in chat and on the site, whatever has happened to them."""

import re

import pytest


@pytest.fixture
async def rivals(club, razor, moth):
    """Razor has won twice, and Blade, who is the same person, has lost once."""
    blade, case = club.join("Blade"), club.join("Case")
    await club.beat(razor, moth)
    await club.beat(razor, case)
    await club.beat(moth, blade)
    return razor.decker.id, blade.decker.id


async def rule(boss, command):
    await boss.say(f"!ref {command}")
    await boss.say("!confirm")


def history(club, decker_id, season_id=1):
    return club.store.figures.rp_history(season_id, decker_id, 300)


async def shown(site, decker_id, query=""):
    words = await site.words(f"/arenas/main/deckers/{decker_id}{query}")
    found = re.search(r"Reputation (\S+) Rank \S+ Wins (\d+) Losses (\d+)", words)
    return int(found[1].replace(",", "")), int(found[2]), int(found[3])


async def test_a_merge_brings_the_others_duels_and_an_unmerge_takes_them_back(
    club, site, boss, razor, rivals
):
    own, other = rivals
    before = history(club, own), history(club, other)
    assert [len(each) for each in before] == [3, 2]
    await rule(boss, "merge Razor Blade")
    rp = before[1][-1]
    assert history(club, own) == [*before[0], rp]
    assert await shown(site, own) == (rp, 2, 1)
    assert f"{rp:,} RP" in await razor.say("!rep")
    await rule(boss, "unmerge Razor")
    assert (history(club, own), history(club, other)) == before
    assert await shown(site, other) == (rp, 0, 1)


async def test_an_unmerge_also_parts_a_season_that_has_ended_since(club, site, boss, rivals):
    before = [await shown(site, each) for each in rivals]
    await rule(boss, "merge Razor Blade")
    await rule(boss, "season new")
    await rule(boss, "unmerge Razor")
    assert [await shown(site, each, "?season=1") for each in rivals] == before


async def test_a_past_season_counts_the_duels_of_both_and_its_ladder_leads_to_it(
    club, site, boss, rivals
):
    own, other = rivals
    rp = history(club, other)[-1]
    await rule(boss, "season new")
    await rule(boss, "merge Razor Blade")
    assert await shown(site, own, "?season=1") == (rp, 2, 1)
    assert await shown(site, other, "?season=1") == (rp, 2, 1)
    assert await shown(site, own) == (15_000, 0, 0)
    for path in ("/arenas/main/seasons/1", "/arenas/main/seasons"):
        assert f'deckers/{own}?season=1"' in await site.source(path)


async def test_a_void_after_a_merge_is_a_point_of_its_own(club, site, boss, rivals):
    own, _ = rivals
    await rule(boss, "merge Razor Blade")
    await club.beat(club.join("Lamp"), club.join("Razor"))
    before = history(club, own)
    await rule(boss, "void 4")
    assert history(club, own) == [*before, before[-2]]
    assert await shown(site, own) == (before[-2], 2, 1)


@pytest.mark.parametrize("typed", ["@Moth", "moth:", " MOTH "])
async def test_a_search_takes_a_mention(club, site, moth, rivals, typed):
    found = await site.get("/arenas/main/deckers", params={"handle": typed})
    assert found.url.path.endswith(f"/deckers/{moth.decker.id}")


async def test_an_empty_search_asks_again(site):
    assert "Type a handle" in await site.words("/arenas/main/deckers?handle=%20%20")
