"""How often a room is told the actions, with scripted time."""

import pytest

from tests.referee.club import ROOM
from tests.referee.crowd import SYNAPSE, Crowd


@pytest.mark.parametrize(("askers", "primers"), [(0, 2), (3, 1)])
async def test_only_a_busy_room_is_spared_a_second_primer(club, askers, primers):
    crowd = Crowd(club, SYNAPSE)
    first, _, third, _ = crowd.join("Ada", "Bob", "Cyd", "Dee")
    crowd.at(0, first, "!challenge Bob")
    crowd.at(300, third, "!challenge Dee")
    for number in range(askers):
        asker = club.join(f"Onlooker{number}")
        for second in range(280, 480, 20):
            crowd.at(second, asker, "!rep", None)
    await club.wait(520)
    assert len(club.told(ROOM).lines("duel.began.*")) == 2
    assert len(club.told(ROOM).lines("coach.primer")) == primers
