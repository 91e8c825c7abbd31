"""What the bot assumes of a homeserver's limits before it has met them."""

from adapters.matrix.server.pace import Pace


async def spend(pace, events):
    for _ in range(events):
        await pace.ready(spend=True)


async def test_synapses_limits_are_assumed_until_more_has_gone_than_they_allow():
    pace = Pace(assumed=True)
    assert (pace.expected_interval, pace.affords_room) == (5, True)
    await spend(pace, 10)
    assert (pace.expected_interval, pace.affords_room, pace.wait) == (5, False, 0)
    await spend(pace, 3)
    assert (pace.expected_interval, pace.affords_room) == (0, True)


async def test_a_refusal_brings_the_limits_back_and_is_reported():
    refusals = []
    pace = Pace(on_refusal=lambda: refusals.append(1))
    await spend(pace, 1)
    pace.refused(4)
    assert (pace.expected_interval, pace.affords_room, refusals) == (4, False, [1])


def test_the_eleventh_room_would_wait():
    pace = Pace(assumed=True)
    for _ in range(10):
        assert pace.affords_room
        pace.made_room()
    assert not pace.affords_room
