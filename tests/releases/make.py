"""Keep a database of the current format: `python -m tests.releases.make`, after a new migration.

A file that is here already is never replaced. Every later version must open each of them.
"""

import asyncio
import sys
import tempfile
from pathlib import Path

from bot.store.database import MIGRATIONS
from tests.referee.club import Club, guest

ROOMS = ["net/#arena", "far/#pit"]


def gather(club):
    people = {
        name: club.join(name) for name in ("Razor", "Moth", "Boss", "Ash", "Kit", "Zed", "Vex")
    }
    return people | {"Wisp": club.join(guest("Wisp")), "Twin": club.join("Twin", "far", "#pit")}


async def an_evening(club):
    razor, moth, boss, ash, kit, zed, _, wisp, twin = gather(club).values()
    await club.beat(razor, moth)
    for words in ("!ref season Two", "!confirm", "!ref set turn 90s", "!ref ban vex spam"):
        await boss.say(words)
    await club.beat(moth, razor)
    await boss.say("!ref rp razor +1400 a loan")
    await twin.msg("link " + (await razor.msg("link")).split()[-1])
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
    await club.wait(2)
    club.net.receipts = False
    await wisp.say("!challenge friendly")


async def main():
    target = Path(__file__).with_name(f"format-{len(MIGRATIONS)}.db")
    if target.exists():
        sys.exit(f"{target.name} exists already.")
    with tempfile.TemporaryDirectory() as folder:
        club = Club(Path(folder))
        await club.open(rooms=ROOMS)
        await an_evening(club)
        club.store.db.execute("VACUUM INTO ?", (str(target),))
        await club.close()


if __name__ == "__main__":
    asyncio.run(main())
