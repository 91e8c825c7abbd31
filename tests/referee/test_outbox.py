import asyncio

import pytest

from adapters import events as net
from adapters.interface import ToPerson, ToRoom
from adapters.text import Span, bare
from bot.engine.outbox import Outbox
from bot.store.traffic import Unsent
from tests.referee.scripted import ScriptedTimers


class Rig:
    def __init__(self):
        self.timers = ScriptedTimers()
        self.delivered, self.sent = [], []
        self.outbox = Outbox(self.timers, self.delivered.append)
        for event in (net.CaughtUp(), net.RoomUp("#a"), net.RoomUp("#b")):
            self.outbox.notice(event)

    def narrate(self, room, *lines):
        for words in lines:
            self.outbox.narrate(room, Unsent(0, 0, words, (Span(words),)))

    def reply(self, asker, *lines):
        for words in lines:
            self.outbox.reply(ToRoom("#a", (Span(words),)), asker)

    async def send(self, message):
        self.sent.append(bare(message.text))

    async def flush(self):
        self.sent.clear()
        task = asyncio.create_task(self.outbox.run(self))
        await asyncio.sleep(0)
        task.cancel()
        return self.sent


@pytest.fixture
def rig():
    return Rig()


async def test_narration_and_prompts_go_first_and_rooms_take_turns(rig):
    rig.reply("x", "reply")
    rig.narrate("#a", "a1", "a2", "a3")
    rig.narrate("#b", "b1")
    rig.outbox.prompt(ToPerson("x", (Span("prompt"),)))
    assert await rig.flush() == ["a1", "b1", "prompt", "a2", "a3", "reply"]


async def test_a_flooder_delays_only_their_own_replies_which_are_bounded(rig):
    rig.reply("flooder", *["spam"] * 500)
    rig.reply("player", "answer")
    sent = await rig.flush()
    assert (sent.index("answer"), len(sent)) == (1, 51)


async def test_replies_expire_and_narration_never_does(rig):
    rig.reply("x", "reply")
    rig.narrate("#a", "turn")
    rig.timers.now += 10**6
    assert await rig.flush() == ["turn"]


async def test_what_was_not_confirmed_is_sent_again_in_order(rig):
    rig.narrate("#a", "1", "2", "3")
    await rig.flush()
    rig.outbox.notice(net.Delivered("1"))
    rig.outbox.notice(net.RoomDown("#a", "kicked"))
    rig.narrate("#a", "4")
    rig.narrate("#b", "b")
    assert await rig.flush() == ["b"]
    rig.outbox.notice(net.RoomUp("#a"))
    assert await rig.flush() == ["2", "3", "4"]
    assert [row.transaction for row in rig.delivered] == ["1"]


async def test_a_backlog_is_long_only_when_it_is_both_many_and_old(rig):
    rig.narrate("#a", *"1234567")
    rig.timers.now += 6
    assert not rig.outbox.is_backlogged
    rig.narrate("#b", "8")
    assert rig.outbox.is_backlogged
    rig.outbox.notice(net.RoomDown("#a", "kicked"))
    assert not rig.outbox.is_backlogged
