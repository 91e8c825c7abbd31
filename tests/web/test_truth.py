"""Whatever changes, what is on the site follows."""

import re

import pytest

from bot.engine.clocks import Clock
from bot.features.duels.clock_kinds import TURN
from bot.features.tables.feature import TABLES
from bot.referee import FEATURES
from tests.referee.club import guest
from tests.web.visitor import words_of

COMMANDS = [command for feature in FEATURES for command in feature.commands]
FIGHT = "fight"
POSED = [FIGHT, "roll", "Razor !pose", "Moth !trick"]
OPEN = ["Boss !ref tourney open swiss"]
ENTERED = [*OPEN, "Razor !tourney join", "Moth !tourney join"]
STARTED = [*ENTERED, "Boss !ref tourney start"]
MELEE = ["Boss !ref tourney open melee", *STARTED[1:]]
ASKED = ["Razor !challenge Moth"]
LINKED = ["Razor /msg link", "Moth /msg link CODE", "Moth /msg !confirm"]
MERGED = ["Nyx !handle Nix", "Boss !ref merge Moth Nyx", "Boss !confirm"]
# For each command that writes, the lines that lead up to it, and then a use of it.
# Razor has beaten Moth in duel 1. A line that starts with "/msg" is said in private.
WRITES = {
    "challenge": ASKED,
    "accept": [*ASKED, "Moth !accept"],
    "decline": [*ASKED, "Moth !decline"],
    "no": [*ASKED, "Moth !no"],
    "withdraw": [*ASKED, "Razor !withdraw"],
    "rematch": ["Moth !rematch"],
    "block": ["Moth !block Razor"],
    "unblock": ["Moth !block Razor", "Moth !unblock Razor"],
    "ref feature": [*ASKED, "Moth !accept", "Boss !ref feature 2"],
    "practice": ["Razor !practice easy"],
    "bid": [*ASKED, "Moth !accept", "Razor !bid style 40 armor 30"],
    **{
        name: [FIGHT, f"Razor !{name}"]
        for name in ("attack", "moves", "trick", "taunt", "pose", "jackout")
    },
    "reprogram": [FIGHT, "Razor !reprogram 5 armor chrome"],
    "tap": [*POSED, "Razor !tap chrome 1"],
    "confirm": [FIGHT, "Razor !jackout?", "Razor !confirm"],
    "handle": ["Razor !handle Blade"],
    "avatar": ["Razor !avatar a chrome heron"],
    "signature": ["Razor !signature Kernel Panic"],
    "reboot": ["Boss !ref rp Moth -14000 a fine", "Moth !reboot", "Moth !confirm"],
    "link": LINKED,
    "unlink": [*LINKED, "Moth /msg unlink", "Moth /msg !confirm"],
    "forget": ["Moth /msg forget", "Moth /msg !confirm"],
    "join": [*OPEN, "Razor !join"],
    "tourney join": ENTERED,
    "tourney leave": [*ENTERED, "Moth !tourney leave"],
    "ref close": ["Boss !ref close"],
    "ref open": ["Boss !ref close", "Boss !ref open"],
    "ref set": ["Boss !ref set prefix ."],
    "ref season": ["Boss !ref season Winter", "Boss !confirm"],
    **{f"ref {name}": [FIGHT, f"Boss !ref {name} Razor"] for name in ("pause", "abort", "forfeit")},
    "ref resume": [FIGHT, "Boss !ref pause Razor", "Boss !ref resume Razor"],
    "ref extend": [FIGHT, "Boss !ref extend Razor 2m"],
    "ref match": ["Boss !ref match Razor Moth"],
    "ref void": ["Boss !ref void 1"],
    "ref demo": ["Boss !ref demo"],
    "ref demo stop": ["Boss !ref demo", "Boss !ref demo stop"],
    "ref rp": ["Boss !ref rp Moth +20000 a prize"],
    "ref ban": ["Boss !ref ban Moth"],
    "ref unban": ["Boss !ref ban Moth", "Boss !ref unban Moth"],
    "ref attach": ["Old !handle Relic", "Old leaves", "Boss !ref attach New Relic"],
    "ref rename": ["Boss !ref rename Moth Bug"],
    "ref unlock": ["Boss !ref rename Moth Bug", "Boss !ref unlock Bug"],
    "ref redact": [FIGHT, "Razor !trick rude words", "Boss !ref redact Razor"],
    "ref mute": ["Boss !ref mute Moth"],
    "ref unmute": ["Boss !ref mute Moth", "Boss !ref unmute Moth"],
    "ref merge": MERGED,
    "ref unmerge": [*MERGED, "Boss !ref unmerge Moth"],
    "ref tourney open": OPEN,
    "ref tourney name": [*OPEN, "Boss !ref tourney name The Cup"],
    "ref tourney add": [*OPEN, "Boss !ref tourney add Moth"],
    "ref tourney drop": [*ENTERED, "Boss !ref tourney drop Moth"],
    "ref tourney start": STARTED,
    "ref tourney pause": [*STARTED, "Boss !ref tourney pause"],
    "ref tourney resume": [*STARTED, "Boss !ref tourney pause", "Boss !ref tourney resume"],
    "ref tourney rounds": [*STARTED, "Boss !ref tourney rounds 4"],
    "ref tourney final": [*STARTED, "Boss !ref tourney final"],
    "ref tourney extend": [*MELEE, "Boss !ref tourney extend 5m"],
    "ref tourney end": [*MELEE, "Boss !ref tourney end"],
    "ref tourney cancel": [*STARTED, "Boss !ref tourney cancel"],
    "ref tourney replace": [*STARTED, "Boss !ref tourney replace Moth Nyx"],
    "ref tourney advance": [*STARTED, "Boss !ref tourney advance Moth"],
    "ref tourney correct": [
        *STARTED,
        "Boss !ref tourney advance Moth",
        "Boss !ref tourney correct Razor beat Moth",
    ],
}
# These change nothing that the site shows. It shows no game-master table either.
READS = {
    "ref bans",
    *("rivals", "status", "odds", "history", "replay", "proof", "recap", "hint", "review"),
    *("watch", "unwatch"),  # no page shows who watches
    *("rep", "top", "tourney", "bracket", "standings", "help", "rules"),
    *("ref", "ref log", "ref list", "ref tourney"),
    *(command.name for command in TABLES.commands),
}


@pytest.fixture(autouse=True)
def hurried(monkeypatch):
    monkeypatch.setattr("bot.web.feeds.PACE_SECONDS", 0.002)
    monkeypatch.setattr("bot.web.feeds.PAGE_PACE_SECONDS", 0.002)


async def catches_up(site, stream, path, held):
    """Wait until the stream has sent all that a new visitor would read."""
    page = await site.source(path)
    wanted = words_of(re.search(r'<main id="main">.*</main>', page, re.S)[0])
    while not words_of(held).endswith(wanted):
        held = (await stream.next()).data


@pytest.mark.parametrize("name", [c.name for c in COMMANDS if c.name not in READS])
async def test_an_open_page_follows_each_command_that_writes(club, site, razor, moth, boss, name):
    players = {"Razor": razor, "Moth": moth, "Boss": boss, "Nyx": club.join("Nyx")}
    players |= {nick: club.join(guest(nick)) for nick in ("Old", "New")}
    heard = ""

    async def play(line):
        who, _, words = line.partition(" ")
        if who == "roll":
            return club.roll(99, 1)
        if words == "leaves":
            return await players[who].leave()
        if who == FIGHT:
            return await club.fight(razor, moth)
        if "CODE" in words:
            words = words.replace("CODE", re.search(r"!link (\S+)", heard)[1])
        private = words.removeprefix("/msg ")
        return await (players[who].say(words) if private == words else players[who].msg(private))

    await club.beat(razor, moth)
    *lead, last = WRITES[name]
    for line in lead:
        heard = await play(line)
    async with site.stream("/events") as stream:
        held = (await stream.next()).data
        stored, changes = club.snapshot(), club.world.changes.count
        heard = await play(last)
        assert club.snapshot() != stored, heard
        assert club.world.changes.count > changes
        await catches_up(site, stream, "/", held)


async def test_a_new_spectator_is_never_sent_the_old_ladder(club, site, razor, moth, op):
    await club.beat(razor, moth)
    async with site.stream("/arenas/main/events") as early:
        await early.next()
        await op.say("!ref rp moth +20000 a prize")
        async with site.stream("/arenas/main/events") as late:
            assert "1 Moth 34,300" in words_of((await late.next()).data)


async def test_a_reload_reaches_an_open_page(club, site):
    async with site.stream("/events") as stream:
        await stream.next()
        await club.open(web_chat="https://chat.example.org/#arena")
        assert 'href="https://chat.example.org/#arena"' in (await stream.next()).data


async def test_a_clock_that_starts_or_is_paused_reaches_an_open_duel(club, site, razor, moth, op):
    await club.fight(razor, moth)
    (clock,) = (each for each in club.world.clocks.current.values() if each.kind is TURN)
    club.world.clocks.set(clock.owner, Clock(TURN, clock.owner, 90, prompts={"prompt"}))
    async with site.stream("/duels/1/events?after=3") as stream:
        assert words_of((await stream.next(["time"])).data).endswith("Razor to act")
        club.world.clocks.delivered("prompt")
        deadline = round(club.timers.wall() + 90)
        assert f'data-deadline="{deadline}"' in (await stream.next(["time"])).data
        await op.say("!ref pause Razor")
        assert "Paused by an operator" in (await stream.next(["time"])).data
    for path in ("/", "/duels/1", "/deckers/1", "/arenas/main/live"):
        source = await site.source(path)
        assert ("Paused" in source, "tag live" in source) == (True, False), path


async def test_rewritten_steps_are_sent_again_and_kept_nowhere(club, site, razor, moth, op):
    await club.beat(razor, moth)
    await club.fight(razor, moth)
    await razor.say("!trick rude words")
    await site.crawl()
    async with site.stream("/duels/2/events?after=3") as stream:
        assert "rude words" in (await stream.next()).data
        await op.say("!ref redact Razor")
        again = await stream.next()
        assert (again.id, "rude words" in again.data) == (4, False)
        await op.say("!ref rename Razor Blade")
        assert "Blade" in (await stream.next()).data
        await club.wait(5)
        async with site.stream("/duels/2/events") as late:
            served = [(await late.next(["time"])).data for _ in range(6)]
    pages = await site.crawl()
    del pages["/arenas/main/play"]  # its example has a Razor of its own
    for source in [*served, *pages.values()]:
        assert not re.search("Razor|rude words", source)
    assert await site.status("/arenas/main/deckers?handle=razor") == 404


async def test_results_are_in_the_order_that_they_ended(club, site, razor, moth):
    await club.fight(razor, moth)
    await club.beat(club.join("Nyx"), club.join("Hex"))
    await club.wait(5)
    await razor.say("!jackout")
    assert re.findall(r"#(\d) ·", await site.words("/arenas/main/duels")) == ["1", "2"]
    assert re.findall(r"#(\d) ·", await site.words("/arenas/main/duels?before=1")) == ["2"]


async def test_a_deckers_page_is_of_one_season_and_the_banned_have_no_rank(
    club, site, razor, moth, boss
):
    await club.beat(razor, moth)
    await boss.say("!ref season Winter")
    await boss.say("!confirm")
    await club.beat(razor, club.join("Nyx"))
    await boss.say("!ref ban Razor")
    home = f"/arenas/main/deckers/{razor.decker.id}"
    now, then = await site.words(home), await site.words(f"{home}?season=1")
    assert ("Nyx" in now, "Moth" in now, "Rank –" in now) == (True, False, True)
    assert ("Nyx" in then, "Moth" in then, "Rank #1" in then) == (False, True, True)


@pytest.mark.parametrize(
    ("orders", "shown"),
    [
        ([], "Duel #1 in play"),
        (["pause Razor"], "Duel #1 paused"),
        (["abort Razor"], "2 Moth (called|to be played)"),
        (["abort Razor", "tourney advance Moth"], "Moth ✓ awarded by an operator"),
        (["abort Razor", "tourney cancel"], "2 Moth not played"),
        (["tourney cancel", "forfeit Moth"], "Duel #1 ended after the tournament was cancelled"),
        (["tourney drop Moth"], "Moth was dropped by an operator.*Duel #1 dropped by an operator"),
        (["forfeit Moth", "void 1"], "Razor ✓ 2 Moth Duel #1 duel voided"),
    ],
)
async def test_a_bracket_after_an_operators_order(club, site, razor, moth, op, orders, shown):
    await op.say("!ref tourney open knockout rated")
    for player in (razor, moth):
        await player.say("!tourney join")
    await op.say("!ref tourney start")
    for player in (razor, moth):
        await player.say("!accept")
    await club.bid(razor, moth)
    async with site.stream("/tournaments/1/events") as stream:
        held = (await stream.next()).data
        for order in orders:
            await op.say(f"!ref {order}")
        await catches_up(site, stream, "/tournaments/1", held)
    assert re.search(shown, await site.words("/tournaments/1"))


@pytest.mark.parametrize("order", ["mute Razor", "ban Razor", "set flourishes off"])
async def test_a_deckers_page_has_their_own_avatar_only_while_they_are_heard(
    club, site, razor, moth, op, order
):
    await razor.say("!avatar a rude heron")
    await club.beat(razor, moth)
    home = f"/deckers/{razor.decker.id}"
    assert "a rude heron" in await site.words(home)
    await op.say(f"!ref {order}")
    assert "a rude heron" not in await site.words(home)


async def test_a_paused_sign_up_promises_no_start(site, op):
    await op.say("!ref tourney open swiss in 15m")
    await op.say("!ref tourney pause")
    assert "It starts" not in await site.words("/tournaments/1")
    await op.say("!ref tourney resume")
    assert "It starts" in await site.words("/tournaments/1")


async def test_a_tournaments_page_explains_a_replacement_and_names_rounds_as_chat_does(
    club, site, op
):
    players = [club.join(f"P{number}") for number in range(1, 9)]
    await op.say("!ref tourney open knockout")
    for player in players:
        await player.say("!tourney join")
    assert "Quarter-final" in await op.say("!ref tourney start")
    await op.say("!ref tourney advance P1")
    club.join("Sub")
    await op.say("!ref tourney replace P1 Sub")
    words = await site.words("/tournaments/1")
    assert "P1 was replaced by Sub" in words
    assert "Quarter-finals" in words
