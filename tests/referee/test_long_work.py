"""Work that grows with slow duels is done in parts, and still all gets done."""

from bot.features.duels.clock_kinds import DuelOwner
from bot.features.duels.clocks import slow

DAY = 86_400


async def test_every_slow_duel_gets_its_clock_back_a_few_at_a_time(club, razor, monkeypatch):
    for name in ("Ann", "Ben", "Cat", "Dan", "Eve"):
        await club.accepted(razor, club.join(name), "slow")
    await club.wait(DAY / 2)
    monkeypatch.setattr(slow, "_DUELS_A_JOB", 2)
    await club.restart()
    clocks = club.world.clocks
    assert [clocks.left(clocks.current[DuelOwner(n)]) for n in range(1, 6)] == [DAY / 2] * 5
