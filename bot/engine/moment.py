"""One event's work. It writes to the store at once, and holds back all else until the commit."""

import os
from collections.abc import Callable, Iterable
from functools import partial

from adapters.interface import ToPerson, ToRoom
from adapters.text import Look, Span, Text
from bot.engine.clocks import Clock, Owner
from bot.engine.places import Network, Room
from bot.engine.world import World
from bot.narration.line import Field
from bot.store.deckers import Identity


def call(identity: Identity) -> Span:
    """Calls on a decker on their own network, and only names them on any other."""
    return Span(identity.handle, Look.CALL, f"{identity.network_id}/{identity.key}")


def _for_network(text: Text, network: Network) -> Text:
    def local(span: Span) -> Span:
        network_id, _, key = span.person.partition("/")
        return Span(span.text, span.look, key) if int(network_id) == network.id else Span(span.text)

    return tuple([local(span) if span.person else span for span in text])


class Moment:
    def __init__(self, world: World, earlier_clocks: dict[Owner, Clock | None]) -> None:
        self.world = world
        self.store = world.store
        self.now = world.timers.wall()
        self.clock_changes: dict[Owner, Clock | None] = {}
        self.effects: list[Callable[[], object]] = []
        # What happened that other parts of the referee may have to follow up.
        self.news: list[object] = []
        self._earlier_clocks = earlier_clocks
        self._changes_before = self.store.db.total_changes

    @property
    def has_written(self) -> bool:
        return self.store.db.total_changes != self._changes_before

    def afterwards(self, effect: Callable[[], object]) -> None:
        self.effects.append(effect)

    def narrate(self, room: Room, text: Text) -> str:
        """Say it durably, and return its transaction id."""
        transaction = os.urandom(12).hex()
        row = self.store.traffic.add_unsent(room.id, transaction, _for_network(text, room.network))
        self.effects.append(partial(room.network.outbox.narrate, room.name, row))
        return transaction

    def announce(self, rooms: Iterable[Room], said: Field) -> set[str]:
        """Narrate the same words in rooms of one arena, in its voice."""
        distinct = list(dict.fromkeys(rooms))
        text = self.world.voice_of(distinct[0].arena).render(said) if distinct else ()
        return {self.narrate(room, text) for room in distinct}

    def nudge(self, room: Room, text: Text) -> None:
        """Urgent, but not worth saying after a restart."""
        message = ToRoom(room.name, _for_network(text, room.network))
        self.effects.append(partial(room.network.outbox.prompt, message))

    def whisper(self, identity: Identity, text: Text) -> None:
        """A private message. It may hold a secret, so it is never stored."""
        if network := self.world.networks.get(identity.network_id):
            message = ToPerson(identity.key, _for_network(text, network))
            self.effects.append(partial(network.outbox.prompt, message))

    def reply(
        self, network: Network, room: str | None, asker: str, text: Text, *, urgent: bool = False
    ) -> None:
        text = _for_network(text, network)
        message = ToPerson(asker, text) if room is None else ToRoom(room, text)
        outbox = network.outbox
        self.effects.append(
            lambda: outbox.prompt(message) if urgent else outbox.reply(message, asker)
        )

    def clock(self, owner: Owner) -> Clock | None:
        """The owner's clock as it will be after the commit."""
        for changes in (self.clock_changes, self._earlier_clocks):
            if owner in changes:
                return changes[owner]
        return self.world.clocks.current.get(owner)

    def start_clock(self, clock: Clock) -> None:
        """It replaces its owner's clock. It cannot run while one of its rooms is down."""
        runs = self.world.timed and all(room.is_up for room in clock.rooms)
        self.clock_changes[clock.owner] = clock if runs else None

    def stop_clock(self, owner: Owner) -> None:
        self.clock_changes[owner] = None

    def stop_clocks_in(self, room: Room) -> None:
        for owner in {*self.world.clocks.current, *self._earlier_clocks}:
            if (clock := self.clock(owner)) and any(each.id == room.id for each in clock.rooms):
                self.stop_clock(owner)
