"""Joins and new rooms share the limit on messages, on a real Synapse."""

import asyncio
from time import monotonic


async def test_a_join_waits_for_a_token_as_a_message_does(matrix):
    await matrix.make_room()
    await matrix.start()
    due = monotonic() + 3
    matrix.adapter._link.pace.refused(3)
    chat = await matrix.host.open_private(matrix.bot.id, encrypted=False)
    await matrix.host.sees(chat, matrix.bot.id)
    assert monotonic() >= due


async def test_a_crowds_invitations_do_not_silence_the_room(matrix):
    await matrix.make_room()
    await matrix.start()
    crowd = [matrix.server.register(matrix.server.unique("entrant")) for _ in range(6)]
    matrix.adapter._link.pace.refused(1)
    for entrant in crowd:
        matrix.adapter.reach(entrant.id)
    await asyncio.sleep(0)
    await matrix.announce("Round 1")
    new_rooms = len(matrix.joined_rooms()) - 1
    assert new_rooms <= 2
