"""The site shows an arena only if anyone could read its rooms, or its config says so."""

import pytest
from structlog.testing import capture_logs

from adapters.events import Visibility
from tests.referee.club import ROOM

WEB = {"listen": "127.0.0.1:0", "public_url": "https://duels.example.org"}
PATHS = ["/duels/1", "/api/duels/1", "/arenas/main", "/arenas/main/ladder", "/deckers/1"]


async def statuses(site):
    return {await site.status(path) for path in PATHS}


@pytest.mark.parametrize(("public", "status"), [(None, 404), (True, 200), (False, 404)])
async def test_a_closed_room_is_served_only_by_name(club, site, razor, moth, public, status):
    await club.open(web=WEB, public=public)
    await club.beat(razor, moth)
    with capture_logs() as logs:
        club.net.sink(Visibility(ROOM, public=False))
        await club.settle()
    assert await statuses(site) == {status}
    assert ("Razor" in await site.words("/")) == (status == 200)
    assert ("duels.example.org" in await moth.say("!replay 1")) == (status == 200)
    assert any("public: true" in entry["event"] for entry in logs) == (public is None)


async def test_an_open_page_ends_when_its_room_closes(club, site, razor, moth):
    await club.fight(razor, moth)
    async with site.stream("/duels/1/events") as stream:
        await stream.next()
        club.net.sink(Visibility(ROOM, public=False))
        await club.settle()
        await razor.say("!attack behind closed doors")
        assert "closed doors" not in str(await stream.rest())


@pytest.mark.parametrize("closed", [False, True])
async def test_what_was_last_seen_of_a_room_holds_while_its_network_is_down(club, closed):
    club.net.sink(Visibility(ROOM, public=not closed))
    await club.settle()
    club.net.comes_up = False
    await club.restart()
    assert club.world.arenas[1].is_public is not closed
