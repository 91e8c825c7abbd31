"""What the pages say about games that were really played."""

import json
import re
from urllib.parse import urljoin

import pytest

from benchmarks.population import populate
from bot.records.shape import Record
from bot.records.verify import replay
from bot.store.ledger import Cause
from tests.web.visitor import words_of


async def test_an_empty_arena_has_every_page_and_says_how_to_join(club, site):
    await club.open(network={"url": "ircs://irc.example.net:6697"})
    pages = await site.crawl()
    for end in ("ladder", "duels", "live", "tournaments", "seasons", "seasons/1", "rules"):
        assert f"/arenas/main/{end}" in pages
    assert "#arena on irc.example.net:6697 (TLS)" in words_of(pages["/"])


async def test_the_arena_shows_live_duels_the_ladder_and_results(club, site, razor, moth):
    await club.beat(razor, moth)
    await club.fight(club.join("Nyx"), club.join("Hex"))
    front = await site.words("/")
    assert "Live #2 · Turn 1 Nyx A30 C60 S40 W10 Hex A30 C60 S35 W15 Nyx to act by" in front
    assert "1 Razor 16,400 1–0–0 2 Moth 14,300 0–1–0" in front
    assert "Razor beat Moth +1,400 #1 · jack-out" in front
    assert (await site.json("/api/arenas/MAIN/ladder"))["ladder"][0] == {
        "rank": 1,
        "id": razor.decker.id,
        "handle": "Razor",
        "rp": 16_400,
        "wins": 1,
        "losses": 0,
        "draws": 0,
    }


async def test_a_duel_is_told_as_the_room_heard_it(club, site, razor, moth):
    await club.open(web={"listen": "8080", "public_url": "https://duels.example.org"})
    await club.fight(razor, moth)
    club.roll(71, 37)
    heard = await razor.say("!attack eat static")
    assert (await moth.say("!jackout")).endswith("https://duels.example.org/duels/1")

    source = await site.source("/duels/1")
    assert "“eat static” " in heard
    assert heard.partition("” ")[2].partition(" Moth, you're up")[0] in re.sub(
        r"<[^>]*>", "", source
    ).replace("&#x27;", "'")
    assert "Turn 1 Razor · attack eat static" in words_of(source)
    assert "Razor wins by jack-out" in words_of(source)
    assert re.findall(r'data-points="([^"]*)"', source) == [
        "?,?,?,?,?,?,?,?",
        "30,?,40,?,?,?,?,?",
        "30,?,40,?,30,60,35,15",
        "30,60,40,10,30,60,35,15",
        *["30,60,40,10,0,41,35,0"] * 2,
    ]
    assert await site.json("/api/duels/1") == json.loads(club.store.history.record(1))


@pytest.mark.parametrize(
    ("order", "outcome"), [("abort", "Aborted"), ("forfeit", "Moth wins by forfeit")]
)
async def test_a_duel_that_ends_before_its_last_bid(club, site, razor, moth, op, order, outcome):
    await club.accepted(razor, moth)
    await razor.msg("bid style 40 armor 30")
    await moth.msg("bid armor 30 chrome 60 style 35 wires 15")
    await op.say(f"!ref {order} Razor")
    page = words_of((await site.crawl())["/duels/1"])
    assert outcome in page
    assert "armor 30 chrome ? style 40 wires ?" in page


async def test_a_long_duel_is_paged(club, site, razor, moth, monkeypatch):
    monkeypatch.setattr("bot.web.pages.duels.STEPS_PER_PAGE", 4)
    await club.fight(razor, moth)
    await razor.say("!trick")

    async def steps(query):
        return re.findall(r'id="step-(\d+)"', await site.source(f"/duels/1{query}"))

    assert await steps("") == ["4"]
    assert "data-events" not in await site.source("/duels/1?page=1")
    await moth.say("!jackout")
    assert (await steps(""), await steps("?page=2")) == (["0", "1", "2", "3"], ["4", "5"])
    assert await site.status("/duels/1?page=3") == 404


async def test_a_deckers_record_chart_and_rivals_leave_out_a_voided_duel(
    club, site, razor, moth, op
):
    nyx = club.join("Nyx")
    await club.beat(razor, moth)
    await club.beat(razor, nyx)
    await club.beat(moth, razor, "friendly")
    await op.say("!ref void 2")
    source = await site.source("/arenas/main/deckers?handle=razor")
    page = words_of(source)
    assert "Reputation 16,400 Rank #1 Wins 1 Losses 0 Draws 0" in page
    assert "Against W–L–D RP Moth 1–1–0 +1,400 Career" in page
    assert "Razor beat Nyx Voided #2" in page
    assert "From 15,000 to 16,400 RP, with a high of 17,800" in source
    assert '<polyline points="0.00,100.00 33.33,50.00 66.67,0.00 100.00,50.00"' in source
    assert "Voided" in await site.words("/duels/2")


async def test_a_linked_deckers_old_address_leads_to_the_new(club, site, razor, moth):
    await club.beat(razor, moth, "friendly")
    old = moth.decker.id
    code = re.search(r"!link (\S+)", await razor.msg("link"))[1]
    await moth.msg(f"link {code}")
    await moth.msg("!confirm")
    assert moth.decker.id != old
    for path in (f"/deckers/{old}", f"/arenas/main/deckers/{old}"):
        assert (await site.get(path)).url.path == f"/arenas/main/deckers/{razor.decker.id}"


async def test_a_past_season_keeps_its_ladder(club, site, razor, moth, boss):
    await club.beat(razor, moth)
    await boss.say("!ref season Neon Winter")
    await boss.say("!confirm")
    pages = {path: words_of(source) for path, source in (await site.crawl()).items()}
    assert re.search("Neon Winter.*Season 1.*Razor 16,400", pages["/arenas/main/seasons"])
    assert re.search("Final ladder.*Razor 16,400", pages["/arenas/main/seasons/1"])
    assert "Nobody is on the ladder" in pages["/arenas/main/ladder"]
    assert "Reputation 16,400" in pages[f"/arenas/main/deckers/{razor.decker.id}?season=1"]
    assert (await site.json("/api/arenas/main/ladder?season=1"))["total"] == 2


async def test_the_rules_are_those_in_force(club, site, op):
    assert "Style cap None" in await site.words("/arenas/main/rules")
    await club.open(rules="league")
    await op.say("!ref set style_cap 75")
    page = await site.words("/arenas/main/rules")
    assert "Budgets Equal Style cap 75 Largest award Any Pose RP cap 500 Turn limit 60" in page


@pytest.mark.parametrize(
    ("kind", "shown"),
    [
        ("knockout", "Semi-finals 1 Razor ✓ – bye 2 Moth 3 Nyx ✓ Duel #1 Final 1 Razor ✓ 3 Nyx"),
        ("roundrobin", "1 Razor 4 2–0–0 2 Nyx 2 1–1–0 3 Moth 0 0–2–0 A win is"),
    ],
)
async def test_a_tournament_from_sign_up_to_champion(club, site, razor, moth, op, kind, shown):
    nyx = club.join("Nyx")
    await op.say(f"!ref tourney open {kind}")
    for player in (razor, moth, nyx):
        await player.say("!tourney join")
    assert "Entrants Razor Moth Nyx" in words_of((await site.crawl())["/tournaments/1"])
    await op.say("!ref tourney start")
    await site.crawl()
    for first, second in [(moth, nyx), (razor, nyx), (razor, moth)][: 2 + (kind != "knockout")]:
        await first.say("!accept")
        await second.say("!accept")
        await club.bid(first, second)
        await op.say(f"!ref forfeit {(moth if moth in (first, second) else nyx).person.name}")
    pages = await site.crawl()
    assert shown in words_of(pages["/tournaments/1"])
    assert "Champion: Razor" in words_of(pages["/arenas/main/tournaments"])


async def test_several_arenas_are_listed_and_one_that_left_the_config_is_gone(
    club, site, razor, moth, op
):
    await club.beat(razor, moth)
    await op.say("!ref tourney open knockout")
    other = {"nuit-é": {"rooms": ["far/#night"]}}
    await club.open(arenas={"main": {"rooms": ["net/#arena"]}} | other)
    assert "/arenas/nuit-%C3%A9/rules" in await site.crawl()
    assert await site.status(f"/arenas/nuit-é/deckers/{razor.decker.id}") == 404
    assert await site.status("/arenas/nuit-é/seasons/1") == 404

    await club.open(arenas=other)
    duel = ["/duels/1", "/duels/1/events", "/api/duels/1"]
    for path in ["/arenas/main", "/deckers/1", "/tournaments/1", *duel]:
        assert await site.status(path) == 404, path


@pytest.fixture
async def crowded(club):
    await club.close()
    populate(club.data, deckers=60, duels=90)
    await club.open()


async def walk(site, path, pattern):
    """What matches on each page of a list."""
    pages = []
    while path:
        source = await site.source(path)
        pages.append([int(found) for found in re.findall(pattern, source)])
        following = re.search(r'rel="next" href="([^"]*)"', source)
        path = following and urljoin(path, following[1])
    return pages


async def test_lists_are_paged_without_a_gap_or_a_repeat(crowded, club, site):
    ranks = await walk(site, "/arenas/main/ladder", r'<td class="rank">(\d+)')
    assert ranks == [list(range(1, 26)), list(range(26, 51)), list(range(51, 61))]
    duels = await walk(site, "/arenas/main/duels", r'href="[./]*duels/(\d+)"')
    assert duels == [list(range(first, 0, -1))[:25] for first in (90, 65, 40, 15)]
    own = await walk(site, "/arenas/main/deckers/1", r'href="[./]*duels/(\d+)"')
    assert len(own) > 1
    assert [n for page in own for n in page] == [
        d.id for d in club.store.careers.finished(1, 1, 90)
    ]

    rung = (await site.json("/api/arenas/main/ladder?limit=20&page=2"))["ladder"][-1]
    assert "Rank #40 " in await site.words(f"/deckers/{rung['id']}")
    assert (await site.json("/api/arenas/main/ladder?page=9"))["ladder"] == []


async def test_the_benchmarks_population_is_one_that_play_could_have_made(crowded, club):
    for stored in club.store.history.records():
        record = Record.model_validate_json(stored)
        *_, (_, _, last) = replay(record)
        assert last.duel.result.challenger_rp == record.result.rp.challenger
    sums = club.store.db.execute("SELECT decker_id, sum(change) FROM ledger GROUP BY 1")
    assert dict(sums) == {r.decker_id: r.standing.rp for r in club.store.ledger.ladder(1, 60)}
    assert {cause for (cause,) in club.store.db.execute("SELECT cause FROM ledger")} <= set(Cause)
