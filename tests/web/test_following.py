"""Following along in Chromium: on a phone, and through a proxy."""

import re

from axe_playwright_python.async_playwright import Axe
from playwright.async_api import expect

from bot.web.site import serving
from tests.servers.needs import free_port
from tests.servers.nginx import nginx
from tests.web.test_browser import check_file, open_page
from tests.web.test_screen import PHONE, hold_tournament


async def test_an_open_page_that_is_gone_says_so_until_it_is_back(club, site, razor, moth, browser):
    await club.accepted(razor, moth)
    page = await open_page(browser, f"{site.url}/deckers/{razor.decker.id}")
    await razor.say("!withdraw")  # of their only duel
    await expect(page.locator("#signal")).to_contain_text("no longer exists")
    await club.beat(razor, moth)
    await expect(page.locator("main")).to_contain_text("16,400")
    await expect(page.locator("#signal")).to_be_empty()
    assert not page.complaints


async def test_each_kind_of_page_passes_the_accessibility_check(club, site, razor, moth, browser):
    await club.beat(razor, moth)
    await hold_tournament(club, "knockout", 4, 1)
    page = await open_page(browser, site.url, viewport=PHONE)
    ends = ["", "/play", "/ladder", "/rules", "/deckers/1", "/deckers?handle=o", "/screen"]
    for path in [
        "/duels/1",
        "/duels/2",
        "/tournaments/1",
        "/check",
        *(f"/arenas/main{end}" for end in ends),
    ]:
        await page.goto(site.url + path)
        found = (await Axe().run(page)).response["violations"]
        assert [(each["id"], each["nodes"][0]["html"]) for each in found] == [], path


async def test_a_live_duel_keeps_its_newest_line_in_view_and_its_buttons_still(
    club, site, razor, moth, browser
):
    await club.fight(razor, moth)
    page = await open_page(browser, f"{site.url}/duels/1", viewport=PHONE)
    await expect(page.locator("#turn")).to_contain_text(
        re.compile(r"Razor\s+to act\s+[12]:\d\d left")
    )
    place = await page.locator("#forward").bounding_box()
    for player in [razor, moth] * 4:
        await player.say("!trick")
    await expect(page.locator("#step-11")).to_be_in_viewport(ratio=0.95)
    assert await page.locator("#forward").bounding_box() == place
    await page.evaluate("scrollTo(0, 0)")
    await razor.say("!trick")
    await expect(page.locator("#turn b")).to_have_text("Moth")
    await expect(page.locator("#step-12")).to_be_attached()
    assert await page.evaluate("scrollY") == 0
    await page.get_by_role("button", name="First step").click()
    assert await page.locator("#forward").bounding_box() == place


async def test_the_whole_site_works_behind_a_proxy_and_through_a_restart(
    club, razor, moth, op, browser, tmp_path
):
    await club.beat(razor, moth)
    await club.fight(razor, moth, "friendly")
    await razor.say("!trick rude words")
    port = free_port()
    async with nginx(tmp_path, "/games/netduel", port) as url:
        async with serving(club.service, "127.0.0.1", port):
            duel = await open_page(browser, f"{url}/duels/2")
            screen = await open_page(browser, f"{url}/arenas/main/screen/")
            page = await open_page(browser, f"{url}/")
            failed = []
            page.on("response", lambda answer: answer.status >= 400 and failed.append(answer.url))
            for link in await page.locator("a[href]").evaluate_all("all => all.map(a => a.href)"):
                assert link.startswith(url)
                assert (await page.request.get(link)).ok, link

            await page.goto(f"{url}/check")
            record = club.store.history.record(1)
            for content, look in [(record.replace("16400", "99999"), "bad"), (record, "good")]:
                verdict = await check_file(page, content)
                await expect(verdict).to_contain_text("Not checked yet: the rules, the winner")
                await expect(verdict).not_to_contain_text("✓")
                await page.get_by_role("button", name="Send it to the host").click()
                await expect(verdict).to_have_class(f"finding {look}")

            await page.get_by_role("link", name="Ladder").click()
            await page.get_by_role("textbox").fill("zo")
            await op.say("!ref rp Moth +20000 a prize")
            await expect(page.locator("tbody th").first).to_have_text("Moth")
            await expect(page.get_by_role("textbox")).to_be_focused()
            await page.keyboard.press("Enter")
            await expect(page.locator("h1")).to_have_text("Razor")
            assert not failed

        for each in (duel, screen):
            await expect(each.locator("#signal")).to_contain_text("Connection lost")
        await club.restart()
        await op.say("!ref redact Razor")
        await op.say("!ref rename Razor Blade")
        async with serving(club.service, "127.0.0.1", port):
            for each in (duel, screen):
                await expect(each.locator("html")).not_to_contain_text(
                    re.compile("Razor|rude words")
                )
                await expect(each.locator("#signal")).to_be_empty()
                assert not each.complaints


async def test_a_phone_held_sideways_keeps_the_clock_and_the_newest_turn_in_view(
    club, site, razor, moth, browser, tmp_path
):
    await club.fight(razor, moth)
    page = await open_page(browser, f"{site.url}/duels/1", viewport={"width": 720, "height": 340})
    for number, player in enumerate([razor, moth] * 3, 4):
        await player.say("!trick")
        await expect(page.locator(f"#step-{number}")).to_be_in_viewport(ratio=0.95)
    await page.screenshot(path=tmp_path / "sideways.png")
    await expect(page.locator("#turn")).to_be_in_viewport(ratio=0.95)
    await page.wait_for_function(
        """() => document.getElementById("step-9").getBoundingClientRect().bottom
            <= document.getElementById("controls").getBoundingClientRect().top + 1"""
    )
    await page.set_viewport_size(PHONE)
    sizes = "all => all.map((label) => parseFloat(getComputedStyle(label).fontSize))"
    assert min(await page.locator(".stat dt, .versus").evaluate_all(sizes)) >= 10


async def test_a_page_catches_up_on_the_turns_that_it_missed_while_its_stream_was_cut(
    club, razor, moth, browser
):
    await club.fight(razor, moth)
    port = free_port()
    async with serving(club.service, "127.0.0.1", port):
        page = await open_page(browser, f"http://127.0.0.1:{port}/duels/1")
        await razor.say("!trick")
        await expect(page.locator("#step-4")).to_be_attached()
    await expect(page.locator("#signal")).to_contain_text("Connection lost")
    await moth.say("!trick while you were out")
    await razor.say("!jackout")
    async with serving(club.service, "127.0.0.1", port):
        await expect(page.locator("#outcome")).to_contain_text("Moth wins")
        await expect(page.locator("#step-5")).to_contain_text("while you were out")
        await expect(page.locator(".step")).to_have_count(7)
