"""Work that grows with history or with slow duels is done in parts, and still all gets done."""

from bot.deckers import erasure
from bot.features.duels.clock_kinds import DuelOwner
from bot.features.duels.clocks import slow
from tests.referee.club import guest

DAY = 86_400


async def test_every_slow_duel_gets_its_clock_back_a_few_at_a_time(club, razor, monkeypatch):
    for name in ("Ann", "Ben", "Cat", "Dan", "Eve"):
        await club.accepted(razor, club.join(name), "slow")
    await club.wait(DAY / 2)
    monkeypatch.setattr(slow, "_DUELS_A_JOB", 2)
    await club.restart()
    clocks = club.world.clocks
    assert [clocks.left(clocks.current[DuelOwner(n)]) for n in range(1, 6)] == [DAY / 2] * 5


async def test_a_rename_rests_between_jobs_and_a_reload_does_not_double_its_pace(
    club, razor, moth, op, monkeypatch
):
    def renamed():
        return sum("Fresh" in club.store.history.record(number) for number in range(1, 6))

    for _ in range(5):
        await club.beat(razor, moth, "friendly")
    monkeypatch.setattr(erasure, "_STEPS_A_JOB", 1)
    monkeypatch.setattr(erasure, "_REST_SECONDS", 1)
    await op.say("!ref rename razor Fresh")
    assert renamed() == 1
    await club.open()
    assert renamed() == 2
    await club.wait(1)
    assert renamed() == 3
    await club.wait(3)
    assert (renamed(), club.store.erasures.first()) == (5, None)


async def test_a_rename_comes_to_its_end_where_there_are_no_clocks(
    club, razor, moth, op, monkeypatch
):
    for _ in range(3):
        await club.beat(razor, moth, "friendly")
    monkeypatch.setattr(erasure, "_STEPS_A_JOB", 1)
    club.world.timed = False
    await op.say("!ref rename razor Fresh")
    assert "Fresh" in club.store.history.record(1)


async def test_a_mute_reaches_the_slow_duel_of_a_guest_from_the_same_host(club, moth, op):
    troll, twin = (club.join(guest(nick, "troll@host")) for nick in ("Troll", "Twin"))
    for player in (troll, twin, moth):
        await player.say("!avatar a toad")
    await club.accepted(twin, moth, "slow")
    await op.say("!ref mute troll")
    assert [each.avatar for each in club.store.live_duels.get(1).people] == ["", "a toad"]
