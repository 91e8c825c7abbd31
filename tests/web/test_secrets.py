"""Nothing secret is served, and players' words stay words."""

import re

import pytest

from adapters.events import Person
from bot.config.networks import IrcSection, MatrixSection
from bot.engine.places import Network, Room
from bot.web.venues import venues_of
from tests.referee.club import guest
from tests.web.visitor import words_of


async def everything(site, duel_steps):
    """Each page, and each event so far, of duel 1 and of the arena."""
    served = [source for path, source in (await site.crawl()).items() if path != "/metrics"]
    async with site.stream("/duels/1/events") as duel, site.stream("/arenas/main/events") as arena:
        served.append((await duel.next(skip=["time"])).data)
        served += [(await duel.next()).data for _ in range(duel_steps)]
        served.append((await arena.next()).data)
    return served


@pytest.mark.parametrize("bids_in", [1, 2])
async def test_what_is_served_does_not_depend_on_a_live_duels_secrets(
    club, site, razor, moth, bids_in
):
    """With one sealed bid in, the bid is secret. With both, the reserves and the dice still are."""
    await club.open(rules={"bidding": "sealed"})
    await club.accepted(razor, moth)
    for player in (razor, moth)[:bids_in]:
        await player.msg("bid armor 31 chrome 47 style 29 wires 13")
    before = await everything(site, 1 + bids_in)
    assert razor.live_duel.secret not in "".join(before)
    assert ("Chrome 47" in "".join(before)) == (bids_in == 2)
    assert await site.status("/api/duels/1") == 404

    live = razor.live_duel
    live.secret = "0" * 64
    club.store.live_duels.save(live)
    sql = "UPDATE bouts SET bout = json_set(bout, '$.duel.challenger.reserve', 1)"
    club.store.db.execute(sql)
    if bids_in == 1:
        club.store.db.execute("UPDATE bouts SET bout = replace(bout, '[31,47,', '[32,46,')")
        assert razor.live_duel.duel.challenger.bid.chrome == 46
    club.store.db.execute("UPDATE steps SET entry = json_remove(entry, '$.stats')")
    assert await everything(site, 1 + bids_in) == before


async def test_a_private_practice_leaves_no_trace(club, site, razor):
    async def seen():
        pages = await site.crawl()
        pages["/metrics"] = re.findall(r"^netduel_(?:live_)?duels.*", pages["/metrics"], re.M)
        decker = ["/deckers/1", "/arenas/main/deckers/1", "/arenas/main/deckers?handle=Razor"]
        for path in ["/duels/1", "/duels/1/events", "/api/duels/1", *decker]:
            response = await site.get(path)
            assert response.status == 404, path
            pages[path] = await response.text()
        return pages

    before = await seen()
    await razor.msg("practice easy")
    await razor.msg("bid style 100 armor 30")
    await razor.msg("bid chrome 5 wires 5")
    assert razor.live_duel.private
    assert await seen() == before
    await razor.msg("!jackout")
    assert club.store.history.record(1)
    assert await seen() == before


async def test_a_private_practice_is_not_on_a_known_deckers_page(club, site, razor, moth):
    await club.beat(razor, moth)
    before = await site.source(f"/deckers/{razor.decker.id}")
    await razor.msg("practice easy")
    await razor.msg("bid style 100 armor 30")
    await razor.msg("bid chrome 5 wires 5")
    assert await site.source(f"/deckers/{razor.decker.id}") == before
    await razor.msg("!jackout")
    assert club.store.history.record(2)
    assert await site.source(f"/deckers/{razor.decker.id}") == before


async def test_a_practice_in_the_room_is_public(site, razor):
    await razor.say("!practice easy")
    assert "Live Practice" in words_of((await site.crawl())["/duels/1"])


async def test_no_address_or_password_is_served(club, site, op):
    login = {"account": "ref-account", "password": "hunter2"}
    await club.open(network={"guests": "rated", "sasl": login}, admins=["net/hidden-admin"])
    moth = club.join(guest("Moth", "ident@host.example.net"))
    razor = club.join(Person("razor", "@razor:matrix.example.org"))
    await club.fight(moth, razor)
    await moth.say("!taunt nice try @razor:matrix.example.org")
    await razor.say("!jackout")
    await op.say("!ref rp Moth +5 for a private reason")
    pages = await site.crawl()
    assert "nice try" in pages["/api/duels/1"]
    for path, source in pages.items():
        leak = re.search(
            r"example\.|ident@|hunter2|ref-account|-admin|private reason|127\.0", source
        )
        assert not leak, path


MATRIX = MatrixSection(
    type="matrix", url="https://inner.example.org", user="@ref:example.org", password="hunter2"
)


@pytest.mark.parametrize(
    ("section", "room", "door"),
    [
        (
            MATRIX,
            "#duel:example.org",
            "Matrix #duel:example.org  https://matrix.to/#/%23duel:example.org",
        ),
        (MATRIX, "!abc:example.org", "Matrix A room with no public address ask for an invitation "),
        (IrcSection(type="irc", url="irc://10.0.0.7"), "#a", "IRC #a on net "),
        (IrcSection(type="irc", url="irc://ircd:6667"), "#a", "IRC #a on net "),
        (
            IrcSection(type="irc", url="irc://irc.example.net", channel_keys={"#A": "sesame"}),
            "#a",
            "IRC #a on irc.example.net, with a key irc://irc.example.net/%23a",
        ),
    ],
)
async def test_how_to_join_gives_only_public_addresses(club, section, room, door):
    (arena,) = club.world.arenas.values()
    network = Network(9, "net", section, arena.rooms[0].network.outbox)
    arena.rooms = [Room(9, room, network, arena, is_public=True)]
    assert " ".join(*venues_of(club.world)[arena.id].doors) == door


async def test_html_in_a_handle_flourish_or_season_stays_text(club, site, razor, moth, boss):
    markup = '"><img src=x>{{7*7}}'
    await boss.say(f"!ref season {markup}")
    await boss.say("!confirm")
    await club.beat(razor, moth)
    club.store.deckers.rename(razor.decker.id, markup)  # whatever the chat allows
    await club.fight(moth, razor, "friendly")
    await moth.say(f"!trick {markup}")
    await razor.say("!jackout")
    pages = {path: page for path, page in (await site.crawl()).items() if "/api/" not in path}
    async with site.stream("/duels/2/events") as stream:
        pages["events"] = "".join(event.data for event in await stream.rest())
    for path in ("/", "/duels/2", "/arenas/main/seasons", "events"):
        assert markup in words_of(pages[path])
    for path, source in pages.items():
        assert not re.search(
            r"<img src=x|<style|<script(?![^>]* src=)|<[^>]* (style|on\w+)=", source
        ), path


@pytest.mark.parametrize("path", ["/", "/nowhere", "/?page=x", "/static/duel.js", "/api/duels/1"])
async def test_every_answer_has_the_strict_policy(site, path):
    headers = (await site.get(path)).headers
    assert headers["Content-Security-Policy"].startswith("default-src 'none'; script-src 'self';")
    assert "unsafe" not in headers["Content-Security-Policy"]
    assert headers["X-Content-Type-Options"] == "nosniff"


async def test_no_matrix_id_or_irc_account_reaches_a_page(club, site, op):
    neo = club.join(Person("Neo", account="@anderson:matrix.example.org"))
    kit = club.join(Person("Kit", account="kits_login"))
    await neo.say("!avatar a fan of @morpheus:matrix.example.org")
    await op.say("!ref tourney open melee")
    for player in (neo, kit):
        await player.say("!tourney join")
    await op.say("!ref tourney start")
    await club.bid(neo, kit)
    await neo.say("!trick watch this, https://matrix.to/#/%40trinity%3Amatrix.example.org")
    await kit.say("!trick got you, @anderson:matrix.example.org!")
    live = await site.crawl()
    assert "got you, Neo!" in live["/duels/1"]
    await neo.say("!jackout")
    for path, source in [*live.items(), *(await site.crawl()).items()]:
        assert not re.search(r"anderson|morpheus|trinity|matrix\.example|kits_login", source), path
