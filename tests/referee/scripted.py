"""Time, dice and a network that a test controls, so that the referee's tests never sleep.

The networks themselves are tested on real servers, in tests/adapters and tests/live.
"""

import asyncio
import heapq
import random
from collections import deque
from dataclasses import dataclass, field
from itertools import count

from adapters import events as net
from adapters.direct import DirectNetwork
from adapters.interface import Allowance, ToRoom, UnreachableError
from bot.chance import Chance
from bot.engine.timers import Timers
from tests.referee.told import Heard


@dataclass(order=True)
class Timer:
    at: float
    serial: int
    callback: object = field(compare=False)

    def cancel(self):
        self.callback = None


class ScriptedTimers(Timers):
    def __init__(self):
        self.now = 0.0
        self.epoch = 1_800_000_000.0
        self.pending = []
        self._serials = count()

    def monotonic(self):
        return self.now

    def wall(self):
        return self.epoch + self.now

    def call_later(self, seconds, callback):
        timer = Timer(self.now + seconds, next(self._serials), callback)
        heapq.heappush(self.pending, timer)
        return timer

    def fire_next(self, until):
        """Run the next timer that is due by `until`, and return whether there was one."""
        while self.pending and self.pending[0].at <= until:
            timer = heapq.heappop(self.pending)
            if timer.callback:
                self.now = max(self.now, timer.at)
                timer.callback()
                return True
        self.now = until
        return False


class ScriptedChance(Chance):
    """Faces come from `faces` while it lasts, and then from a seed."""

    def __init__(self):
        self.faces = deque()
        self._random = random.Random(7)

    def secret(self):
        return self._random.randbytes(32)

    def dice(self, secret, duel):
        real = super().dice(secret, duel)
        return lambda number: self.faces.popleft() if self.faces else real(number)

    def roll(self, sides):
        return (
            self.faces.popleft() if self.faces and sides <= 1000 else self._random.randint(1, sides)
        )


class ScriptedNetwork(DirectNetwork):
    """An adapter whose people stay put while the referee restarts."""

    own_name = "Netduel"
    is_local = False
    allowance = Allowance()

    def __init__(self, name, transcript, renders=()):
        self.name = name
        self.has_accounts = True
        self.people = {}  # by room
        self.operators = set()  # of (room, key)
        self.silenced = set()  # of (room, key)
        self.closed = set()  # the rooms that not everyone can join
        self.rooms = []
        self.sink = None
        self.up = False
        self.comes_up = True
        self.receipts = True
        self.unconfirmed = []
        self.backlog = []
        self.position = None
        self.gate = None  # an asyncio.Event that round trips wait for
        self._transcript = transcript
        self._renders = renders

    async def run(self, position):
        self.position = position
        if self.comes_up:
            self.come_up()
        await asyncio.Future()

    def come_up(self):
        self.up = True
        events, self.backlog = [*self.backlog, net.CaughtUp()], []
        for event in events:
            self.sink(event)
        for room in self.rooms:
            self._enter(room)

    def _enter(self, room):
        self.sink(net.Visibility(room, room not in self.closed))
        self.sink(net.RoomUp(room))

    def go_down(self):
        self.up = False
        self.sink(net.LinkDown("scripted"))

    def confirm_all(self):
        self.receipts = True
        while self.unconfirmed:
            self.sink(net.Delivered(self.unconfirmed.pop(0)))

    async def close(self):
        self.up = False
        self.unconfirmed.clear()

    def set_rooms(self, rooms):
        new, self.rooms = [room for room in rooms if room not in self.rooms], list(rooms)
        for room in new if self.up else ():
            self._enter(room)

    async def ready(self):
        """`send` keeps the pace."""

    async def send(self, message):
        if not self.up:
            raise UnreachableError
        in_room = isinstance(message, ToRoom)
        for to in [message.room] if in_room else [message.person, *message.also]:
            self._transcript.append(
                Heard(self.name, to, message.text, self._renders, len(self._renders))
            )
        if message.transaction:
            self.unconfirmed.append(message.transaction)
            if self.receipts:
                self.confirm_all()

    async def round_trip(self):
        if self.gate:
            await self.gate.wait()
        return self.up

    def members(self, room):
        return self.people.get(room, [])

    def find(self, room, name):
        return [p for p in self.members(room) if name.lower() in (p.name.lower(), p.account)]

    def locate(self, key):
        everyone = (person for people in self.people.values() for person in people)
        return next((person for person in everyone if key in (person.account, person.mask)), None)

    def is_silenced(self, room, person):
        return (room, person.key) in self.silenced

    def is_operator(self, room, person):
        return (room, person.key) in self.operators
