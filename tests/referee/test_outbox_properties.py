"""What holds of the scheduler for any traffic. Each seed is one evening."""

import random
import re
from collections import Counter

import pytest

from adapters import events as net
from adapters.text import bare
from bot.engine.outbox.message import Kind, size
from tests.referee.outbox_rig import ROOMS, Rig

SEEDS = range(20)


@pytest.mark.parametrize("longest", [400, 4000])
@pytest.mark.parametrize("seed", SEEDS)
async def test_no_kind_starves_whatever_the_others_ask_for(seed, longest):
    chance, rig = random.Random(seed), Rig(longest=longest)
    greed = {kind: chance.choice([0.05, 0.5, 1]) for kind in Kind}
    waiting, passed_over = Counter(), Counter()
    for number in range(200):
        for kind in Kind:
            for copy in range(3 * (chance.random() < greed[kind] / 2)):
                rig.whisper(f"{kind.name}{number}.{copy}", kind.name, kind)
                waiting[kind] += 1
        if words := await rig.step():
            passed_over.update(kind for kind in Kind if waiting[kind])
            waiting[Kind[words]] -= 1
            passed_over[Kind[words]] = 0
        # Each waits for at most its place in line, and then for one of every other kind.
        assert passed_over[Kind.URGENT] < len(Kind)
        assert passed_over[Kind.ROOM_ANSWER] < 6 + len(Kind)
        assert max(passed_over.values(), default=0) < 34 + len(Kind)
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
            kind = Kind.URGENT if chance.random() < 0.1 else Kind.NARRATION
            rig.narrate(room, full, terse=terse, kind=kind)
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
