"""Keep what the current format stores and reads: `python -m tests.releases.make`, at a release.

That is a database, its records, a campaign file, and the commands and voice keys. A file
that is here already is never replaced. Every later version must open each of them.
"""

import asyncio
import json
import sys
import tempfile
from pathlib import Path

from bot.features.tables.files.write import campaign_file
from bot.referee import COMMANDS
from bot.store.migrations import latest_format
from tests.referee.club import Club, guest

HERE = Path(__file__).parent
ROOMS = ["net/#arena", "far/#pit"]
ARENAS = {
    "main": {"rooms": ROOMS, "admins": ["net/boss"]},
    "side": {"rooms": ["net/#side"], "admins": ["net/host"], "max_duels_per_room": 1},
}
WITH_A_HALL = ARENAS | {"hall": {"rooms": ["net/#hall"], "admins": ["net/chair"]}}


def gather(club):
    people = {
        name: club.join(name) for name in ("Razor", "Moth", "Boss", "Ash", "Kit", "Zed", "Vex")
    }
    return people | {"Wisp": club.join(guest("Wisp")), "Twin": club.join("Twin", "far", "#pit")}


def gather_on_the_side(club):
    names = ("Host", "Ivy", "Jax", "Lux", "Nox", "Oda", "Pip", "Rex", "Troll", "Alt")
    return {name: club.join(name, room="#side") for name in names}


def gather_in_the_hall(club):
    return {name: club.join(name, room="#hall") for name in ("Chair", "Ada", "Bea", "Cy", "Dot")}


async def in_the_hall(club):
    """What format 3 added: a melee with a result, a duel, and someone who is set aside."""
    chair, ada, bea, cy, dot = gather_in_the_hall(club).values()
    await chair.say("!ref tourney open melee 20m: Lunch Break")
    for player in (ada, bea, cy, dot):
        await player.say("!tourney join")
    await chair.say("!ref tourney start")
    await club.bid(cy, dot)
    await cy.say("!trick catch, Dot")
    await chair.say("!ref tourney advance Ada")
    await dot.say("!moves")
    await bea.say("!tourney leave")
    await club.join("Eve", room="#hall").say("!tourney join")
    await ada.say("!withdraw")
    await ada.say("!confirm")


async def an_evening(club):
    razor, moth, boss, ash, kit, zed, _, wisp, twin = gather(club).values()
    await club.beat(razor, moth)
    for words in ("!ref season Two", "!confirm", "!ref set turn 90s", "!ref ban vex: spam"):
        await boss.say(words)
    await club.beat(moth, razor)
    await boss.say("!ref rp razor +1400 a loan")
    await twin.msg("link " + (await razor.msg("link")).split()[-1])
    await twin.msg("!confirm")
    await club.fight(razor, moth)
    club.roll(100, 1, 90, 10)
    await razor.say("!pose behold")
    await moth.say("!moves")

    await boss.say("!ref tourney open knockout")
    for player in (ash, kit, zed):
        await player.say("!tourney join")
    await boss.say("!ref tourney start")
    await kit.say("!accept")

    await boss.say("!table open spellpunk")
    await wisp.say("!sheet set rapidity 4 avoirdupois 2 gymnastics 2")
    club.roll(6)
    await wisp.say("!check gym")
    await boss.say("!hurt wisp 1")
    await boss.say("!call wisp gym vs 11")
    await on_the_side(club)
    await in_the_hall(club)
    await club.wait(2)
    club.net.receipts = False
    await wisp.say("!challenge friendly")


async def on_the_side(club):
    """What format 2 added, in an arena of its own."""
    host, ivy, jax, lux, nox, oda, pip, rex, troll, alt = gather_on_the_side(club).values()
    await ivy.say("!avatar a chrome heron")
    await ivy.say("!signature Kernel Panic")
    await ivy.msg("block troll")
    await club.fight(troll, jax)
    await troll.say("!jackout so rude")
    await alt.say("!avatar a double")
    for words in ("mute troll 30d", "rename troll Lamb", "redact troll", "merge rex alt"):
        await host.say(f"!ref {words}")
    await host.say("!confirm")

    await host.say("!table open spellpunk Neon Rain")
    await host.msg("npc Goon avoirdupois 1 sport 2")
    await host.msg("npc Cook moxy 3")
    await pip.say("!sheet set avoirdupois 2 rapidity 4 gymnastics 2")
    await pip.say("!sheet name Kit Marlowe")
    await host.say("!scene The Noodle Bar")
    club.roll(7)
    await pip.say("!check gymnastics: over the counter")
    await pip.say("!note the cook, it seems, has a key")
    await host.say("!order pip Goon")

    await club.fight(oda, pip, "slow")
    await host.say("!ref tourney open swiss 2: Friday Cup")
    for player in (ivy, jax, lux, nox):
        await player.say("!tourney join")
    await host.say("!ref tourney start")
    first, second = called(club, ivy, jax, lux, nox)
    await begin(club, first, second)
    await first.say("!jackout")
    await begin(club, *called(club, ivy, jax, lux, nox))
    await club.accepted(rex, oda)


def called(club, *players):
    """The two whose match of the Swiss is on."""
    [match] = club.store.tournaments.get(2).draw.in_play
    return [next(each for each in players if each.decker.id == who) for who in match.players]


async def begin(club, challenger, defender):
    await challenger.say("!accept")
    await defender.say("!accept")
    await club.bid(challenger, defender)


def keep(name, about, lines):
    (HERE / name).write_text(
        "\n".join([*([f"# {about} Never edited."] if about else []), *lines, ""])
    )


async def main():
    number = latest_format()
    target = HERE / f"format-{number}.db"
    if target.exists():
        sys.exit(f"{target.name} exists already.")
    with tempfile.TemporaryDirectory() as folder:
        club = Club(Path(folder))
        await club.open(arenas=WITH_A_HALL)
        await an_evening(club)
        club.store.db.execute("VACUUM INTO ?", (str(target),))
        keep(f"records-{number}.jsonl", "", club.store.history.records())
        campaign = campaign_file(club.store, club.store.tables.get(2), "net/#side")
        (HERE / f"campaign-{number}.yaml").write_text(campaign)
        await club.close()
    names = [f"{each.name}: {json.dumps(each.aliases)}" for each in COMMANDS.commands]
    keep(f"commands-{number}.yaml", "Every chat command of this release, with its aliases.", names)


if __name__ == "__main__":
    asyncio.run(main())
