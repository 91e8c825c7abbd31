"""Errors, limits, health and metrics."""

import asyncio
import threading

import pytest
from structlog.testing import capture_logs

from bot.errors import UserError
from bot.web.pages import arenas
from bot.web.site import serving
from tests.web.visitor import TIMEOUT, until


async def test_unknown_things_get_404(club, site, razor, moth):
    await club.beat(razor, moth)
    kinds = ["/duels/{}", "/duels/{}/events", "/api/duels/{}", "/deckers/{}", "/tournaments/{}"]
    kinds += ["/arenas/main/deckers/{}", "/arenas/main/seasons/{}", "/static/{}"]
    kinds += ["/arenas/{}", "/arenas/{}/events", "/api/arenas/{}/ladder"]
    for kind in kinds:
        for unknown in ("7", "0", "-1", "x", "١", "1.0", "%00", "9" * 19, "9" * 5000):
            assert await site.status(kind.format(unknown)) == 404, (kind, unknown[:20])
    for path in ("/static/", "/static/..%2Fsite.py", "/arenas/main/ladder?page=2"):
        assert await site.status(path) == 404, path
    assert await (await site.get("/api/duels/7")).json() == {"error": "There is no such duel."}


async def test_bad_parameters_get_400(site):
    for name in ("page", "limit", "before", "season"):
        for value in ("", "0", "-1", "x", "1e3", "²", "9" * 30, f"1&{name}=x"):
            for path in ("/arenas/main/ladder", "/arenas/main/duels", "/api/arenas/main/ladder"):
                response = await site.get(f"{path}?{name}={value}")
                assert response.status == 400, (path, name, value)
                assert f"{name} should be a whole number" in await response.text()
    assert await site.status("/api/arenas/main/ladder?limit=201") == 400
    assert await site.status("/arenas/main/deckers?handle=%ff%00") == 404
    assert await site.status("/duels/1/events", headers={"Last-Event-ID": "x"}) == 400


async def test_the_site_is_read_only(site):
    async with site.session.post("/api/duels/1") as response:
        assert (response.status, response.headers["Allow"]) == (405, "GET,HEAD")


async def test_a_taken_port_is_one_clear_line(club, site):
    with pytest.raises(UserError, match=rf":{site.port}\. Address already in use: change web"):
        async with serving(club.service, "127.0.0.1", site.port):
            pass


async def test_health_names_what_is_down(club, site):
    async def health():
        response = await site.get("/healthz")
        return response.status, await response.text()

    assert await health() == (200, "ok\n")
    club.far.go_down()
    await club.settle()
    assert await health() == (503, "network far is down\n")
    assert await site.metric('netduel_network_up{network="far"}') == 0
    club.far.come_up()
    await club.settle()
    club.service.writer.fault = "the disk is full"
    assert await health() == (503, "cannot save: the disk is full\n")


async def test_metrics_follow_the_game(club, site, razor, moth):
    await club.beat(razor, moth)
    await club.accepted(razor, moth)
    assert await site.metric('netduel_duels_total{end="jackout"}') == 1
    assert await site.metric('netduel_live_duels{arena="main"}') == 1
    assert await site.metric("netduel_commands_total") == 8
    assert await site.metric('netduel_outbox_messages{network="net"}') == 0


async def test_a_page_that_fails_gives_a_reference_and_the_rest_go_on(site, monkeypatch):
    monkeypatch.setattr(arenas, "_front", lambda *_: 1 / 0)
    with capture_logs() as logs:
        response = await site.get("/")
    assert response.status == 500
    assert logs[0]["reference"] in await response.text()
    assert await site.status("/arenas/main/ladder") == 200


async def test_a_stuck_page_holds_up_no_turn_and_the_queue_is_bounded(
    club, site, razor, moth, monkeypatch
):
    entered, released, floor = threading.Event(), threading.Event(), arenas._front

    def stuck(request, venue):
        request.season(venue, None)
        entered.set()
        released.wait(TIMEOUT)
        return floor(request, venue)

    monkeypatch.setattr(arenas, "_front", stuck)
    monkeypatch.setattr("bot.web.page_thread.MOST_WAITING", 1)
    page = asyncio.create_task(site.words("/"))
    await asyncio.to_thread(entered.wait, TIMEOUT)
    assert "wins" in await club.beat(razor, moth)
    assert (await site.status("/"), await site.status("/healthz")) == (503, 200)
    released.set()
    assert "Razor" not in await page  # it reads the store as it was when it began


async def test_connections_past_the_limit_are_closed(site, monkeypatch):
    monkeypatch.setattr("bot.web.site.MOST_CONNECTIONS", 1)

    async def is_served():
        reader, writer = await asyncio.open_connection("127.0.0.1", site.port)
        writer.write(b"GET /healthz HTTP/1.0\r\n\r\n")
        (answer,) = await asyncio.gather(reader.read(), return_exceptions=True)
        writer.close()
        return isinstance(answer, bytes) and b"200 OK" in answer

    async with site.stream("/arenas/main/events"):
        assert not await is_served()
    await until(is_served)
