"""The real service and store, on scripted networks, and players to talk to it.

All that returns what the referee said returns a `Told`: see told.py for how to assert on it.
"""

import asyncio
from contextlib import ExitStack

from adapters import events as net
from bot.config.model import Config
from bot.service.service import Service
from bot.store import database
from bot.store.store import Store
from tests.referee.scripted import ScriptedChance, ScriptedNetwork, ScriptedTimers
from tests.referee.told import Recorder, Told

ROOM = "#arena"


class Player:
    def __init__(self, club, network, room, person):
        self.club, self.network, self.room, self.person = club, network, room, person

    async def say(self, words, room=None, **more):
        """Return all that the referee says in answer, anywhere, a message to a line."""
        return await self._send(net.Said(self.person, room or self.room, words, **more))

    async def msg(self, words, **more):
        return await self._send(net.Said(self.person, None, words, **more))

    async def leave(self, netsplit=False):
        self.network.people[self.room].remove(self.person)
        return await self._send(net.Left(self.person, netsplit))

    async def come_back(self):
        self.network.people[self.room].append(self.person)
        return await self._send(net.Arrived(self.person))

    async def become(self, person):
        before, self.person = self.person, person
        people = self.network.people[self.room]
        people[people.index(before)] = person
        return await self._send(net.Changed(before, person))

    @property
    def decker(self):
        identity = self.club.store.deckers.identify(self._network_id, self.person.key)
        return identity and identity.decker

    @property
    def live_duel(self):
        return self.club.store.live_duels.of(self.decker.id)

    @property
    def rp(self):
        arena = self.club.world.networks[self._network_id].rooms[self.room].arena
        season = self.club.store.places.season(arena.id)
        return self.club.store.ledger.standing(season.id, self.decker.id).rp

    @property
    def _network_id(self):
        return next(n.id for n in self.club.world.networks.values() if n.name == self.network.name)

    async def _send(self, event):
        self.network.sink(event)
        return await self.club.settle()


def guest(nick, origin=None):
    return net.Person(nick, mask=f"{nick.lower()}!{origin or nick.lower() + '@host'}")


class Club:
    """Two networks, `net` and `far`. The arena `main` has `net/#arena` unless told otherwise."""

    def __init__(self, data):
        self.data = data
        self.timers, self.chance = ScriptedTimers(), ScriptedChance()
        self.transcript = []
        self._recorder = Recorder()
        self.networks = {
            name: ScriptedNetwork(name, self.transcript, self._recorder.renders)
            for name in ("net", "far")
        }
        self.net, self.far = self.networks.values()
        self.service = self.config = None
        self._read = 0
        self._files = ExitStack()

    def configure(self, network=None, arenas=None, web=None, **main):
        irc = {"type": "irc", "url": "irc://127.0.0.1:1", "throttle": False, **(network or {})}
        arenas = arenas or {"main": {"rooms": [f"net/{ROOM}"], "admins": ["net/boss"], **main}}
        self.config = Config.model_validate(
            {"networks": dict.fromkeys(self.networks, irc), "arenas": arenas, "web": web}
        )

    async def open(self, **options):
        """Start, or reload with these options if already started."""
        if options or not self.config:
            self.configure(**options)
        if self.service:
            await self.service.apply(self.config)
            return await self.settle()
        self._recorder.start()
        self._files.callback(self._recorder.stop)
        self.store = Store(self._files.enter_context(database.writer(self.data)))
        self.service = Service(
            self.store, self.data, adapters=self._adapter, timers=self.timers, chance=self.chance
        )
        self.world = self.service.world
        await self.service.start(self.config)
        return await self.settle()

    async def close(self):
        if self.service:
            for network in self.networks.values():
                if network.up and network.unconfirmed:
                    network.go_down()
            await self.service.stop()
        self.service = None
        self._files.close()

    async def restart(self, down_for=0, **options):
        await self.close()
        self.timers.now += down_for
        return await self.open(**options)

    def join(self, who, network="net", room=ROOM, op=False):
        """`who` is a `Person`, or the nick of someone with an account of that name."""
        person = who if isinstance(who, net.Person) else net.Person(who, who.lower())
        self.networks[network].people.setdefault(room, []).append(person)
        if op:
            self.networks[network].operators.add((room, person.key))
        return Player(self, self.networks[network], room, person)

    def roll(self, *faces):
        self.chance.faces.extend(faces)

    async def settle(self):
        """Return what has been said since the last call."""
        for _ in range(3):
            await asyncio.sleep(0)
            await self.service.settled()
        fresh, self._read = self.transcript[self._read :], len(self.transcript)
        self.latest = fresh
        return Told(fresh)

    async def wait(self, seconds):
        until, start = self.timers.now + seconds, self._read
        while self.timers.fire_next(until):
            await self.settle()
        self._read = start
        return await self.settle()

    def told(self, to, network="net"):
        """All that a room, or a person in private, has ever been told."""
        return Told([h for h in self.transcript if (h.network, h.to) == (network, to)])

    def last_flourish(self, duel_id):
        """What the duel's latest step stored as its player's own words, or None."""
        return "".join(self.store.history.steps(duel_id)[-1].says) or None

    def snapshot(self):
        """The whole game, to show that something changed nothing."""
        return [line for line in self.store.db.iterdump() if '"outbox"' not in line]

    async def accepted(self, challenger, defender, terms=""):
        await challenger.say(f"!challenge {defender.person.name} {terms}")
        return await defender.say("!accept")

    async def bid(self, challenger, defender):
        """The challenger has A30 C60 S40 W10 and goes first; the defender A30 C60 S35 W15."""
        await challenger.msg("bid style 40 armor 30")
        await defender.msg("bid armor 30 chrome 60 style 35 wires 15")
        return await challenger.msg("bid chrome 60 wires 10")

    async def fight(self, challenger, defender, terms=""):
        await self.accepted(challenger, defender, terms)
        return await self.bid(challenger, defender)

    async def beat(self, winner, loser, terms=""):
        """The loser challenges and jacks out: the award is 35 x 40, and the penalty half."""
        await self.fight(loser, winner, terms)
        return await loser.say("!jackout")

    def _adapter(self, name, config, folder, sink):
        self.networks[name].sink = sink
        return self.networks[name]
