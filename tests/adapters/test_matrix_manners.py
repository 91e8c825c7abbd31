"""Threads, receipts and the pace, on a real Synapse."""

from urllib.parse import quote

import pytest

from adapters.events import Delivered, PrivateBlocked, Said
from adapters.interface import ToRoom
from adapters.text import Span


def in_thread(root):
    return {"m.relates_to": {"rel_type": "m.thread", "event_id": root}}


@pytest.mark.parametrize("encrypted", [False, True])
async def test_a_thread_is_answered_in_and_one_of_its_own_outlives_a_restart(matrix, encrypted):
    room = await matrix.make_room(encrypted=encrypted)
    await matrix.start()
    host = matrix.host

    async def speak(words, thread):
        await matrix.adapter.send(ToRoom(matrix.room, (Span(words),), thread=thread))
        return await host.expect(words)

    async def thread_of(root):
        found = await host.api("GET", f"/rooms/{room}/event/{quote(root)}")
        return found["unsigned"]["m.relations"]["m.thread"]["count"]

    root = await host.say(room, "a topic")
    await host.say(room, "!status", **in_thread(root))
    await speak("the answer", (await matrix.events.next(Said, words="!status")).thread)
    assert await thread_of(root) == 2

    await matrix.announce("the opening", "t1")
    opening = await host.expect("the opening")
    await speak("turn 1", "t1")
    await matrix.start(await matrix.stop())
    await speak("turn 2", "t1")
    assert await thread_of(opening.id) == 2
    assert "m.relates_to" not in (await speak("astray", "$unknown")).content


async def test_one_invitation_is_enough_and_only_a_join_is_delivery(matrix):
    await matrix.start()
    moth = matrix.host
    moth.accepts_invitations = False
    matrix.adapter.reach(moth.id)
    room = await moth.private_room(matrix.bot.id)
    matrix.adapter.reach(moth.id)
    await matrix.tell(moth, "your bid?", "t1")
    await matrix.events.next(PrivateBlocked, invited=True)
    assert not matrix.events.of(Delivered)
    await moth.join(room)
    await matrix.events.next(Delivered, transaction="t1")
    await moth.expect("your bid")
    assert (moth.invitations, moth.heard()) == ([room], ["your bid?"])


async def test_the_pace_is_learnt_and_a_wait_shows_as_typing(matrix, monkeypatch):
    # Longer than anyone here waits, so that only the bot can end it.
    monkeypatch.setattr("adapters.matrix.sending.read_receipts._TYPING_SECONDS", 120)
    matrix.server.limit(matrix.bot.id, per_second=1, burst=2)
    room = await matrix.make_room()
    await matrix.start()
    adapter, host = matrix.adapter, matrix.host
    await host.say(room, "!status")
    said = await matrix.events.next(Said)
    assert adapter.allowance.seconds_per_message == 0
    # A slow machine takes more turns to meet the limit, and a late refusal misleads for a while.
    turn = 0
    while turn < 5 or adapter.allowance.seconds_per_message != pytest.approx(1, abs=0.5):
        assert turn < 70, adapter.allowance
        await matrix.announce(f"turn {turn}")
        turn += 1

    adapter._link.pace.refused(4)  # long enough to be seen on a slow machine
    adapter.acknowledge(said)
    state = host.nio.rooms[room]
    await host.until(lambda: state.typing_users == [matrix.bot.id], "typing")
    assert state.read_receipts[matrix.bot.id].event_id == said.event_id
    await matrix.announce("the answer")
    await host.until(lambda: not state.typing_users, "the typing stop")
