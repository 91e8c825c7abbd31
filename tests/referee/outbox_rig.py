"""An outbox by itself, on a network that takes one message whenever the test says so."""

import asyncio
from itertools import count

from adapters import events as net
from adapters.interface import Allowance, Route
from adapters.text import Span, bare
from bot.engine.outbox.message import Destination, Kind, Message, Reply
from bot.engine.outbox.scheduler import Outbox
from bot.store.traffic import Unsent
from tests.referee.scripted import ScriptedTimers

ROOMS = ("#a", "#b")


class Rig:
    """It is the outbox's adapter and its keeper. `rows` stands for the store."""

    def __init__(self, pace=1, longest=400):
        self.allowance = Allowance(pace, longest)
        self.timers = ScriptedTimers()
        self.rows, self.sent, self.receipts = {}, [], []
        self.commits = 0
        self.unreachable, self.limited, self.lost_receipts = set(), set(), []
        self.confirms = self.saves = True
        self._ids = count(1)
        self._task = None
        self.start()

    def start(self):
        """Again after a crash, which only the rows outlive."""
        self.stop()
        self.outbox = Outbox(self.timers, self)
        self._turns = asyncio.Semaphore(0)
        for number, room in enumerate(ROOMS):
            self.outbox.recover(room, [row for row in self.rows.values() if row.room_id == number])
        for event in (net.CaughtUp(), *map(net.RoomUp, ROOMS)):
            self.outbox.notice(event)
        self._task = asyncio.create_task(self.outbox.run(self))

    def stop(self):
        if self._task:
            self._task.cancel()

    def narrate(self, room, *lines, terse=None, thread=None, kind=Kind.NARRATION, **more):
        for words in lines:
            number, text = next(self._ids), (Span(words),)
            held = not more.get("opens_thread") and self.outbox.may_delay(room)
            row = self.rows[number] = Unsent(number, ROOMS.index(room), words, text, thread, held)
            short = (lambda: (Span(terse),)) if terse else None
            to = Destination(room, "", thread)
            self.outbox.add(Message(to, text, kind, (words,), row, short, **more))

    def answer(self, asker, *lines, room="#a", kind=None, **more):
        to = Destination(room) if room else Destination(None, asker)
        kind = kind or (Kind.ROOM_ANSWER if room else Kind.PRIVATE_ANSWER)
        self.outbox.answer([Reply(to, (Span(w),), kind, asker=asker, **more) for w in lines])

    def whisper(self, person, words, kind=Kind.PROMPT, **more):
        self.outbox.add(Message(Destination(None, person), (Span(words),), kind, **more))

    async def step(self):
        """Let one message go, and return its words, or None if there is nothing to say."""
        if self.outbox.is_idle:
            return None
        before = len(self.sent)
        self._turns.release()
        for _ in range(3):
            await asyncio.sleep(0)
        self.timers.now += self.allowance.seconds_per_message
        return bare(self.sent[-1].text) if len(self.sent) > before else ""

    async def flush(self):
        said = []
        while (words := await self.step()) is not None:
            said += [words] if words else []
        return said

    def reach(self, person):
        return person not in self.unreachable

    def route(self, person):
        if person in self.limited:
            return Route.LIMITED
        return Route.CLOSED if person in self.unreachable else Route.OPEN

    def lost(self, receipts):
        self.lost_receipts += receipts

    async def ready(self):
        await self._turns.acquire()

    async def send(self, message):
        self.sent.append(message)
        if message.transaction and self.confirms:
            self.outbox.notice(net.Delivered(message.transaction))

    def delivered(self, receipts, row):
        self.receipts += receipts
        if row and self.saves:
            del self.rows[row.id]

    def merge(self, rows, merged):
        if self.saves:
            self.commits += 1
            self.rows[merged.id] = merged
            for row in rows:
                if row.id != merged.id:
                    del self.rows[row.id]
        return self.saves
