"""How to play, the ways in, search, and the host's check of a record."""

import json
import re
from html import unescape
from urllib.parse import unquote, urlsplit

import pytest

from tests.clients.irc import IrcClient
from tests.web.visitor import words_of


@pytest.mark.parametrize("rules", ["written", "league", {"bidding": "sealed", "style_cap": 20}])
async def test_the_lessons_duel_can_be_typed_into_this_arena(club, site, razor, moth, rules):
    await club.open(rules=rules, prefix=".")
    source = await site.source("/arenas/main/play")
    assert not re.search(r"![a-z]", words_of(source) + await site.words("/arenas/main/rules"))
    await razor.say(".challenge Moth")
    await moth.say(".accept")
    club.roll(62, 35, 20, 75, 60, 30, 66, 51, 48, 55)
    for seat, typed in re.findall(r'class="step (\w+)".*?<code>(.*?)</code>', source, re.S):
        player = razor if seat == "challenger" else moth
        await (player.msg(typed) if typed.startswith("bid") else player.say(typed))
    assert "Razor wins by flatline" in await site.words("/duels/1")


async def test_no_page_invites_a_newcomer_to_what_would_be_refused(site, op):
    await op.say("!ref set guests refused")
    await op.say("!ref close")
    for end in ("", "/play", "/screen"):
        words = await site.words(f"/arenas/main{end}")
        assert "!practice" not in words or "No new duels" in words, end
        assert "no account" not in words, end


async def test_the_irc_link_leads_into_the_arenas_channel(club, site, ngircd, monkeypatch):
    monkeypatch.setattr("bot.web.venues._is_public", lambda host: True)
    await club.open(network={"url": ngircd.url()}, rooms=["net/#a/b?é"])
    link = urlsplit(unescape(re.search(r'href="(irc[^"]*)"', await site.source("/"))[1]))
    assert f"{link.scheme}://{link.netloc}" == ngircd.url()
    assert unquote(link.path[1:]) == "#a/b?é"
    client = await IrcClient.connect(ngircd, "Clicker")
    await client.join(unquote(link.path[1:]))
    await client.close()


async def test_search_finds_a_part_or_an_earlier_handle(club, site, razor, moth):
    async def found(part):
        response = await site.get("/arenas/main/deckers", params={"handle": part})
        return response.status, re.findall(r"<(?:b|h1)><bdi>(.*?)<", await response.text())[:2]

    await club.beat(razor, moth)
    await club.beat(club.join("Mothra"), club.join("Straße"))
    await razor.say("!handle Blade")
    assert await found("OTH") == (200, ["Moth", "Mothra"])
    for part, handle in [("MOTH", "Moth"), ("RASS", "Straße"), ("razor", "Blade"), ("Zo", "Blade")]:
        status, names = await found(part)
        assert (status, names[0]) == (200, handle)
    assert await found("%") == (404, [])
    await razor.msg("forget")
    await razor.msg("!confirm")
    for part in ("razor", "blade", club.store.history.get(1).handles["defender"]):
        assert await found(part) == (404, [])


async def test_a_trailing_slash_redirects_within_the_site(site):
    response = await site.get("/arenas/main/ladder/?page=1", allow_redirects=False)
    assert response.headers["Location"] == "../../../arenas/main/ladder?page=1"
    assert (await site.get("/check/")).url.path == "/check"


async def test_a_finished_duel_has_its_recap_avatars_and_chart(club, site, razor, moth):
    await razor.say("!avatar a chrome heron")
    await club.fight(razor, moth)
    assert await site.status("/duels/1/chances.svg") == 404
    await razor.say("!jackout")
    source = await site.source("/duels/1")
    assert "a chrome heron" in re.search(r'og:description" content="([^"]*)', source)[1]
    points = re.search(r'<polyline points="([^"]*)', await site.source("/duels/1/chances.svg"))[1]
    assert (len(points.split()), points.split()[-1]) == (5, "100.00,100.00")


async def test_the_host_verifies_a_record_within_the_limit(club, site, razor, moth):
    async def verdict(content):
        async with site.session.post("/api/verify", data=content) as response:
            return response.status, await response.json()

    async def unannounced():
        yield b" " * 2**21

    await club.beat(razor, moth)
    record = club.store.history.record(1)
    honest = {"ok": True, "records": 2, "dice": True, "fault": None}
    status, answer = await verdict(f"\ufeff{record}\r\n{record}")
    assert (status, len(answer.pop("duels")), answer) == (200, 2, honest)
    for forged, fault in [
        (record.replace('"winner":"defender"', '"winner":"challenger"'), "result.winner should"),
        (record.replace("16400", "99999"), "result.rp should"),
        (json.dumps([1]), "malformed"),
        (b"\xff\x00\x80", "malformed"),
        ("", "no record"),
    ]:
        _, answer = await verdict(forged)
        assert not answer["ok"]
        assert fault in answer["fault"]
    for large in (" " * (2**20 + 1), unannounced()):
        assert (await verdict(large))[0] == 413
