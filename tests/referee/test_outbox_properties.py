"""What holds of the scheduler for any traffic. Each seed is one evening."""

import random
import re
from collections import Counter

import pytest

from adapters import events as net
from adapters.text import bare
from bot.engine.outbox.message import Share, size
from tests.referee.outbox_rig import ROOMS, Rig

SEEDS = range(20)
LATE_AFTER = {Share.ANSWERS: 1, Share.ROOMS: 6, Share.PROMPTS: 20, Share.PRACTICES: 30}


@pytest.mark.parametrize("seed", SEEDS)
async def test_no_share_starves_whatever_the_others_ask_for(seed):
    chance, rig = random.Random(seed), Rig()
    greed = {share: chance.choice([0.05, 0.5, 1]) for share in Share}
    waiting, passed_over, run = Counter(), Counter(), 0
    for number in range(300):
        for share in Share:
            for copy in range(3 * (chance.random() < greed[share] / 2)):
                rig.whisper(f"{share.name}{number}.{copy}", share.name, share)
                waiting[share] += 1
        if words := await rig.step():
            served = Share[words]
            run = run + 1 if served is Share.FIRST and waiting.total() > waiting[served] else 0
            if served is not Share.FIRST:
                passed_over.update(share for share in Share if waiting[share])
            waiting[served] -= 1
            passed_over[served] = 0
        assert passed_over[Share.FIRST] <= 1
        assert run <= 4
        # Once it is late, the others have at most 4, 2 and 4 for its one, and win a tie each.
        assert all(passed_over[share] <= lines + 13 for share, lines in LATE_AFTER.items())
    rig.stop()


@pytest.mark.parametrize("longest", [400, 4000])
@pytest.mark.parametrize("seed", SEEDS)
async def test_narration_is_whole_and_in_order_through_merges_outages_and_crashes(seed, longest):
    chance, rig = random.Random(seed), Rig(longest=longest)
    told, forms = {room: [] for room in ROOMS}, {}
    for number in range(250):
        room, luck = chance.choice(ROOMS), chance.random()
        if luck < 0.45:
            terse, full = f"<{number}>", f"<{number}>" + "x" * chance.randrange(300)
            told[room].append(terse)
            forms[terse] = {terse, full}
            rig.narrate(room, full, terse=terse, urgent=chance.random() < 0.1)
        elif luck < 0.6:
            rig.answer(chance.choice("xyz"), "a" * chance.randrange(1, 200), room=room)
        elif luck < 0.85:
            await rig.step()
        elif luck < 0.9:
            await rig.flush()
        elif luck < 0.93:
            rig.outbox.notice(net.RoomDown(room, "kicked"))
            rig.outbox.notice(net.RoomUp(room))
        elif luck < 0.96:
            rig.confirms = not rig.confirms
        else:
            rig.start()
    rig.confirms = True
    rig.start()
    await rig.flush()
    rig.stop()

    events = {}  # as a homeserver keeps them: one for each transaction
    for message in filter(lambda each: each.transaction, rig.sent):
        assert events.setdefault(message.transaction, message) == message
        assert size(message.text) <= longest
    for room in ROOMS:
        parts = [p for m in events.values() if m.room == room for p in bare(m.text).split(" | ")]
        narration = [(found[0], part) for part in parts if (found := re.match(r"<\d+>", part))]
        assert [mark for mark, _ in narration] == told[room]
        assert all(part in forms[mark] for mark, part in narration)
    assert rig.commits and not rig.rows
