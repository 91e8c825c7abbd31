"""Private prompts against narration, where one message holds all of a room's."""

import pytest

from bot.engine.outbox.message import Share
from tests.referee.outbox_rig import Rig


@pytest.mark.parametrize(("longest", "ahead"), [(4000, 4), (400, 1)])
async def test_narration_that_merges_lets_four_prompts_go_first(longest, ahead):
    rig = Rig(pace=5, longest=longest)
    rig.narrate("#a", "a bid")
    for person in "uvwxyz":
        rig.whisper(person, "your bid?", Share.PROMPTS)
    said = await rig.flush()
    rig.stop()
    assert said.index("a bid") == ahead
