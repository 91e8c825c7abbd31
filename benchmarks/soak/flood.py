"""Three duels and five spammers in one channel, with InspIRCd's and Netduel's default limits."""

import asyncio
from pathlib import Path
from random import Random

from benchmarks.soak.stage import Stage
from tests.live.duelling import IrcPlayer
from tests.servers.inspircd import Inspircd

_SPAM = ("!help", "!rules", "!top", "!status", "!rep", "!history", "!challenge", "!attack", "!ref")


async def run(
    folder: Path, seed: int, seconds: float = 300, duels: int = 3, turn: str = "20s"
) -> str:
    """The clock is far shorter than the default, so that time lost in a queue would show."""
    async with Stage(folder, seed) as stage:
        server = stage.enter_context(Inspircd(flood="default", services=False))
        stage.add_irc(server, throttle=True, guests="rated")
        players = await stage.on_irc(*["Moth", "Razor"] * duels, *["Spam"] * 5)
        for at in range(0, 2 * duels, 2):
            stage.pair(*players[at : at + 2], think=1)
        bot = stage.cast(turn)
        await stage.begin()
        # Three stay just under the referee's limit, and so are always answered.
        gaps = (2.1, 2.1, 2.1, 1, 1)
        counts = await asyncio.gather(
            *(
                _spam(spammer, Random(stage.random.random()), gap, seconds)
                for spammer, gap in zip(players[-5:], gaps, strict=True)
            )
        )
        for match in stage.matches:
            match.conceding = True
        books = await stage.finish()
        quits = players[0].client.heard(" QUIT ")
        assert all("Jacking out" in line for line in quits), quits
        assert not bot.entries("link down"), bot.log
        wait = max(match.longest_wait for match in stage.matches)
        return f"{sum(counts):,} commands of spam, longest wait for a turn {wait:.0f} s: {books}"


async def _spam(spammer: IrcPlayer, random: Random, gap: float, seconds: float) -> int:
    count = int(seconds / gap)
    for _ in range(count):
        await random.choice((spammer.say, spammer.whisper))(random.choice(_SPAM))
        await asyncio.sleep(gap)
    return count
