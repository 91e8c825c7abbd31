"""The projector's page in Chromium, at each moment of an event."""

import io
import re

import pytest
import zxingcpp
from PIL import Image
from playwright.async_api import expect

from tests.web.test_browser import open_page

PHONE = {"width": 360, "height": 720}
WEB = {"listen": "8080", "public_url": "https://duels.example.org"}
# What the window or a box cuts off. Words that end in an ellipsis are cut on purpose.
CUT_OFF = """() => [...document.querySelectorAll("html, section, .panel, .line")]
    .filter((e) => e.scrollHeight > e.clientHeight + 1 || e.scrollWidth > e.clientWidth + 1)
    .map((box) => box.className || box.tagName)"""


async def hold_tournament(club, kind, size, fights):
    await club.open(web=WEB, max_duels_per_room=8)
    op = club.join("Op", op=True)
    await op.say(f"!ref tourney open {kind}: The Neon Cup")
    players = [club.join(f"{'Wintermute' * (1 + n % 2)}{n}") for n in range(size)]
    for player in players:
        await player.say("!tourney join")
    await op.say("!ref tourney start")
    by_id = {player.decker.id: player for player in players}
    for match in club.store.tournaments.get(1).draw.in_play[:fights]:
        first, second = (by_id[who] for who in match.players)
        for player in () if kind == "melee" else (first, second):
            await player.say("!accept")
        await club.bid(first, second)
        club.roll(71, 57)
        await first.say(f"!attack {'I draw my katana and ' * 8}")
    return op, by_id


async def look_at(page, tmp_path, name="screen"):
    for width, height in [(1920, 1080), (1280, 720)]:
        await page.set_viewport_size({"width": width, "height": height})
        await page.screenshot(path=tmp_path / f"{name}-{width}.png")
        assert await page.evaluate(CUT_OFF) == []
        is_cut = "all => all.filter((e) => e.scrollWidth > e.clientWidth).map((e) => e.innerText)"
        assert await page.locator(".ranks th, .names b, .join p").evaluate_all(is_cut) == []


@pytest.fixture
async def screen(club, site, browser):
    page = await open_page(browser, f"{site.url}/arenas/main/screen")
    yield page
    assert not page.complaints


@pytest.mark.parametrize(
    ("kind", "size", "fights"),
    [("swiss", 2, 1), ("knockout", 4, 2), ("melee", 17, 8), ("swiss", 64, 3)],
)
async def test_a_tournament_fits_a_projector_and_a_phone(
    club, site, screen, tmp_path, kind, size, fights
):
    await hold_tournament(club, kind, size, fights)
    if size == 64:
        await expect(screen.locator(".board li")).to_have_count(32)
        await expect(screen.locator(".board [role=timer]")).to_have_count(5)
    else:
        outcome = re.compile(r"Wintermute\w+:\s+Attack 71\+60=131 vs .*: \d+ damage")
        await expect(screen.locator(".line")).to_have_text([outcome] * fights)
        await expect(screen.locator(".says").first).to_contain_text(re.compile(r"^Winter\w+: I"))
    await look_at(screen, tmp_path)
    await screen.set_viewport_size(PHONE)
    await screen.goto(f"{site.url}/tournaments/1")
    await screen.screenshot(path=tmp_path / "phone.png")
    assert await screen.evaluate("document.documentElement.scrollWidth") == PHONE["width"]


async def test_sign_up_says_what_when_and_how_and_its_code_leads_to_the_site(
    club, op, razor, screen, tmp_path
):
    await club.open(web=WEB)
    await op.say("!ref tourney open melee 20m in 10m")
    await razor.say("!tourney join")
    await expect(screen.locator("main")).to_contain_text(
        re.compile(
            r"!tourney join.*Melee of 20m.*starts at 08:10 UTC:\s+\d+:\d\d left.*Razor", re.S
        )
    )
    await look_at(screen, tmp_path)
    [code] = zxingcpp.read_barcodes(Image.open(io.BytesIO(await screen.screenshot())))
    assert code.text == "https://duels.example.org/arenas/main/play"


async def test_a_called_round_shows_every_pairing_and_the_standings_turn_their_pages(
    club, screen, tmp_path
):
    await hold_tournament(club, "swiss", 16, 0)
    await expect(screen.locator(".board li:visible")).to_have_text(
        [re.compile(r"vs.*Say !accept\s+1:\d\d left", re.S)] * 8
    )
    await look_at(screen, tmp_path)
    for moment, which in [(16_000, "1–8"), (16_008, "9–16")]:
        await screen.clock.set_fixed_time(moment)
        await expect(screen.locator(".ranks h2:visible")).to_have_text(f"Standings {which} of 16")


async def test_the_final_and_then_the_champion_own_the_screen(club, site, razor, screen, tmp_path):
    op, by_id = await hold_tournament(club, "knockout", 2, 0)
    first, second = by_id.values()
    await razor.say("!practice")
    await expect(screen.locator(".whole")).to_contain_text("!accept")
    await look_at(screen, tmp_path, "call")
    for player in (first, second):
        await player.say("!accept")
    await club.bid(first, second)
    await first.say("!attack")
    await expect(screen.locator(".banner")).to_contain_text("The final")
    await expect(screen.locator(".whole article")).to_have_text([re.compile(r"Wintermute0:\s+Att")])
    await look_at(screen, tmp_path, "final")
    await second.say("!jackout")
    await expect(screen.locator(".crown .large")).to_have_text(first.person.name)
    await look_at(screen, tmp_path, "champion")

    await op.say(f"!ref tourney correct {second.person.name} beat {first.person.name}")
    await expect(screen.locator(".crown .large")).to_have_text(second.person.name)
    await op.say("!ref abort Razor")
    await club.wait(601)
    for path in ("/arenas/main/screen", "/arenas/main"):
        assert " beat " not in await site.words(path)
    assert "Overturned" in await site.words("/arenas/main")


async def test_it_says_when_the_chat_network_is_down_and_catches_up(club, razor, moth, screen):
    await club.fight(razor, moth)
    await expect(screen.locator(".turn")).to_contain_text("to act")
    club.net.go_down()
    await club.settle()
    await expect(screen.locator(".banner")).to_contain_text("The chat network is down")
    await expect(screen.locator(".turn")).to_have_text("Cut off: the clock is stopped")
    club.net.come_up()
    await club.settle()
    await expect(screen.locator(".turn")).to_contain_text("to act")


@pytest.mark.parametrize("rooms", [["net/#netduel-arena"], ["net/#netduel-arena", "far/#lobby"]])
async def test_a_projector_shows_the_whole_of_each_way_in(club, screen, tmp_path, rooms):
    await club.open(rooms=rooms, network={"url": "ircs://irc.conference.example.net:6697"}, web=WEB)
    await expect(screen.locator(".join")).to_contain_text("irc.conference.example.net")
    await expect(screen.locator(".join p")).to_have_count(len(rooms) + 1)
    await look_at(screen, tmp_path)
