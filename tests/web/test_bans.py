"""While a ban lasts, no page shows the decker's name, avatar or words."""

import asyncio


async def test_every_page_hides_a_banned_decker_until_the_ban_is_lifted(club, site, moth, op):
    troll = club.join("Slur")
    await troll.say("!avatar a vile toad")
    await op.say("!ref tourney open knockout rated")
    for player in (troll, moth):
        await player.say("!tourney join")
    await op.say("!ref tourney start")
    for player in (troll, moth):
        await player.say("!accept")
    first, second = sorted((troll, moth), key=lambda p: p.live_duel.seat_of(p.decker.id))
    await club.bid(first, second)
    for player in (first, second, first):
        await player.say("!trick vile words" if player is troll else "!trick go away, slur")
    await op.say("!ref forfeit moth")
    await club.fight(troll, moth)
    await troll.say("!trick vile words")

    async def pages_with_them():
        pages = await site.crawl()
        for path in ("/arenas/main/screen", "/arenas/main/deckers?handle=slu"):
            pages[path] = await site.source(path)
        return [path for path, page in pages.items() if "slur" in page.lower() or "vile" in page]

    assert len(await pages_with_them()) > 8
    await op.say("!ref ban slur")
    assert await pages_with_them() == []
    await op.say("!ref unban slur")
    assert "vile words" in await site.words("/duels/1")


async def test_an_open_page_takes_back_what_it_has_shown(club, site, moth, op):
    troll = club.join("Slur")
    await club.fight(troll, moth)
    await troll.say("!trick vile words")
    async with site.stream("/duels/1/events") as stream:
        while "vile words" not in (await stream.next()).data:
            pass
        await op.say("!ref mute slur")
        async with asyncio.timeout(10):
            while (event := await stream.next()).id != 4:
                pass
        assert "Trick" in event.data and "vile" not in event.data
