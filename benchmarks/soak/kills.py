"""`kill -9` at random moments, in the middle of many duels."""

import asyncio
import time
from pathlib import Path

from benchmarks.soak.stage import Stage, on_ngircd
from tests.servers.synapse import Synapse


async def on_irc(folder: Path, seed: int, kills: int = 200, duels: int = 20) -> str:
    async with on_ngircd(folder, seed, duels) as stage:
        return await _kill_again_and_again(stage, kills, longest_life=0.6)


async def on_matrix(
    folder: Path, seed: int, server: Synapse, kills: int = 50, duels: int = 20
) -> str:
    """Bids go through encrypted private rooms, so the key store is killed too."""
    async with Stage(folder, seed) as stage:
        stage.pair(*await stage.add_matrix(server, "moth", "razor"), think=0.3)
        for _ in range(duels - 1):
            stage.pair(*await stage.on_matrix("moth", "razor"), think=0.3)
        return await _kill_again_and_again(stage, kills, longest_life=1 + duels / 5)


async def _kill_again_and_again(stage: Stage, kills: int, longest_life: float) -> str:
    bot, random = stage.cast(), stage.random
    await stage.begin()
    starting = 0.0
    for _ in range(kills):
        await asyncio.sleep(random.uniform(0, longest_life))
        await stage.crash()
        # One life in five is cut short anywhere from the first import onwards.
        if starting and random.random() < 0.2:
            await bot.start(wait=False)
            await asyncio.sleep(max(0, random.uniform(-longest_life, starting)))
        else:
            began = time.monotonic()
            await bot.start()
            starting = time.monotonic() - began
    await stage.goes_on()
    return f"{kills} kills: {await stage.finish()}"
