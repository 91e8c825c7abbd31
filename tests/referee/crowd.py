"""A scripted network that keeps a pace, and people on it who act only on what they hear."""

import asyncio
import re
from functools import partial

from adapters import events as net
from adapters.interface import Allowance
from adapters.text import Look
from bot.engine.outbox.message import size
from bot.features.duels.telling.prompts import example_bid
from tests.referee.club import ROOM

THINK = 3
IRC, SYNAPSE = Allowance(1, 400, readers=4), Allowance(5, 4000)


class Crowd:
    """Whoever is called on bids or attacks, after thinking. `heard` has (time, message)."""

    def __init__(self, club, allowance):
        self.club, self.players, self.heard = club, {}, []
        self.think = lambda: THINK
        self.moves = []  # each as `wait_for` takes it
        self._free_at, self._waits, self._thinking = 0.0, False, set()
        network, outbox = club.net, club.world.networks[1].outbox
        self._send = network.send
        network.allowance, network.ready, network.send = allowance, self._ready, self._paced_send
        club.service._sent = lambda: self._waits or outbox.is_idle

    def join(self, *names):
        self.players |= {name.lower(): self.club.join(name) for name in names}
        return [self.players[name.lower()] for name in names]

    def at(self, seconds, player, words, room=ROOM):
        said = net.Said(player.person, room, words)
        self.club.timers.call_later(seconds, partial(self.club.net.sink, said))

    def wait_for(self, since, words, to=ROOM):
        """How long after `since` these words were next heard."""
        later = (at for at, m in self.heard if at >= since and m.to == to and words in m.words)
        return next(later) - since

    async def _ready(self):
        timers = self.club.timers
        if timers.now < self._free_at:
            free, self._waits = asyncio.Event(), True
            timers.call_later(self._free_at - timers.now, partial(self._release, free))
            await free.wait()

    def _release(self, free):
        self._waits = False
        free.set()

    async def _paced_send(self, message):
        timers, allowance = self.club.timers, self.club.net.allowance
        lines = -(-size(message.text) // allowance.longest)
        self._free_at = timers.now + lines * allowance.seconds_per_message
        before = len(self.club.transcript)
        await self._send(message)
        self.heard += [(timers.now, each) for each in self.club.transcript[before:]]
        called = {span.person for span in message.text if span.look is Look.CALL}
        for key in sorted((called & self.players.keys()) - self._thinking):
            self._thinking.add(key)
            timers.call_later(self.think(), partial(self._act, key))

    def _act(self, key):
        self._thinking.remove(key)
        player = self.players[key]
        if (live := player.live_duel) is None:
            if any(
                (party := each.party(player.decker.id)) and not party.ready
                for each in self.club.store.challenges.involving(player.decker.id)
            ):
                self.at(0, player, "!accept")
        elif (seat := live.seat_of(player.decker.id)) in live.duel.due:
            if live.duel.actor:
                told_to = key if live.private else ROOM
                self.moves.append((self.club.timers.now, player.person.name, told_to))
                self.at(0, player, "!attack", None if live.private else ROOM)
            elif live.private or self._was_asked(key, live):
                told_to = key if live.private else ROOM
                self.moves.append((self.club.timers.now, f"{player.person.name} bids", told_to))
                self.at(0, player, example_bid(live.duel, seat), None)

    def _was_asked(self, key, live):
        """A bid waits for the prompt that gives its budget, in private or in the room."""
        asks = re.compile(rf"\b{key}, you[^|]*For example", re.IGNORECASE).search
        asked = [m for _, m in self.heard if m.to in (key, ROOM) and asks(m.words)]
        began = self.club.store.history.steps(live.id)[-1].at - self.club.timers.epoch
        began -= 0.001  # what the epoch's size costs in precision
        return any(at >= began and m in asked for at, m in self.heard)
