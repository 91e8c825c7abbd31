"""What a job is given. It writes to the store at once, and holds all else until the commit."""

from collections.abc import Callable, Hashable, Iterable, Sequence
from functools import partial
from math import inf
from operator import attrgetter

from adapters.text import Look, Part, Span, Text, bare
from bot.engine.capacity import has_many_lines
from bot.engine.clocks import PLANNED, Clock, ClockKind, Owner, OwnerT, Plan
from bot.engine.news import News
from bot.engine.outbox.message import (
    Destination,
    Kind,
    Message,
    Reply,
    Step,
    Terse,
)
from bot.engine.places import Network, Room
from bot.engine.relayed import is_relayed
from bot.engine.speech import Speech
from bot.engine.world import World
from bot.narration.line import Field
from bot.narration.voice import Voice
from bot.store.people.deckers import Identity

_AFTER_ASKER = Span("", part=Part.LABEL, wide=": ")
_IS_UP = attrgetter("is_up")


def call(identity: Identity) -> Span:
    """Return a decker's name, which highlights them on their own network and on no other."""
    return Span(identity.handle, Look.CALL, f"{identity.network_id}/{identity.key}")


def _local(call: Span, here: int) -> Span:
    network_id, _, key = call.person.partition("/")
    if int(network_id) == here:
        return Span(call.text, call.look, key, call.part, call.whose)
    return Span(call.text, Look.PLAIN, "", call.part, call.whose)


def _for_reader(world: World, network: Network, room: str | None, text: Text) -> Text:
    """Without what is hidden there, and calling only on people of that network."""
    shown = world.as_shown(network, room, text)
    return tuple([_local(span, network.id) if span.person else span for span in shown])


class UnitOfWork:
    def __init__(self, world: World, earlier_clocks: dict[Owner, Clock | None]) -> None:
        self.world = world
        self.store = world.store
        self.now = world.timers.wall()
        self.clock_changes: dict[Owner, Clock | None] = {}
        self.effects: list[Callable[[], object]] = []
        self.speech = Speech(self.store.traffic, self.effects)
        self.undos: list[Callable[[], object]] = []
        # What happened that other parts of the referee may have to follow up.
        self.news: list[News] = []
        self._earlier_clocks = earlier_clocks
        self._changes_before = self.store.db.total_changes

    @property
    def has_written(self) -> bool:
        return self.store.db.total_changes != self._changes_before

    def afterwards(self, effect: Callable[[], object]) -> None:
        """Run `effect` once this job has been committed."""
        self.effects.append(effect)

    def if_unsaved(self, undo: Callable[[], object]) -> None:
        """Put memory back if the store fails, since the job may then be run again."""
        self.undos.append(undo)

    def narrate(
        self,
        room: Room,
        text: Text,
        terse: Terse | None = None,
        *,
        thread: str | None = None,
        opens_thread: bool = False,
        topic: Hashable = None,
        step: Step | None = None,
        alone: bool = False,
    ) -> str:
        """Say it in a room, even across a restart. Return its transaction id.

        A clock can wait for that id, and a thread that the message opens is named by it.
        """
        message = self._message(room.network, Destination(room.name, "", thread), text, terse)
        message.opens_thread = opens_thread
        message.topic, message.step, message.alone = topic, step, alone
        transaction = self.speech.tell(room.network, message, room)
        self._call_in_private(room.network, text, message.text)
        return transaction

    def announce(self, rooms: Iterable[Room], said: Field, topic: Hashable = None) -> set[str]:
        """Narrate the same words in rooms of one arena, in its voice."""
        distinct = list(dict.fromkeys(rooms))
        if not distinct:
            return set()
        voice = self.world.voice_of(distinct[0].arena)
        text, terse = voice.render(said), self.tersely(distinct[0].arena.id, voice, said)
        asked_in = self.speech.threads.get
        return {self.narrate(r, text, terse, thread=asked_in(r), topic=topic) for r in distinct}

    def tersely(self, arena_id: int, voice: Voice, said: Field) -> Terse:
        """Return a way to render `said` in the plain voice's words, with this one's looks."""
        world = self.world
        return lambda: Voice(world.voice_in(arena_id, "plain").lines, voice.styled).render(said)

    def nudge(
        self,
        room: Room,
        text: Text,
        thread: str | None = None,
        wanted: Callable[[], bool] | None = None,
    ) -> None:
        """Say it in a room, in order with narration, but not again after a restart."""
        message = self._message(room.network, Destination(room.name, "", thread), text)
        message.wanted = self.speech.wanted or wanted
        self.speech.tell(room.network, message)
        self._call_in_private(room.network, text, message.text)

    def _call_in_private(self, network: Network, text: Text, shown: Text) -> None:
        """Send a copy to anyone whom `text` calls on, but whose nick the room is not `shown`."""
        meant = [_local(span, network.id).person for span in text if span.person]
        called = [span.person for span in shown if span.person]
        for key in dict.fromkeys(meant):
            if key and key not in called and not is_relayed(key):
                message = self._message(network, Destination(None, key), text)
                message.kind, message.wanted = Kind.PROMPT, self.speech.wanted
                self.speech.tell(network, message)

    def whisper(
        self,
        identity: Identity,
        text: Text,
        terse: Terse | None = None,
        *,
        kind: Kind = Kind.PROMPT,
        patience: float = 0,
        topic: Hashable = None,
        wanted: Callable[[], bool] | None = None,
        step: Step | None = None,
    ) -> set[str]:
        """A private message. It may hold a secret, so it is never stored.

        With `patience` it has a transaction id, for a clock to wait on: until the message is out,
        or the network has had it for that many seconds.
        """
        network = self.world.networks.get(identity.network_id)
        if network is None or is_relayed(identity.key):
            return set()
        message = self._message(network, Destination(None, identity.key), text, terse)
        message.kind, message.patience, message.step = kind, patience, step
        message.topic, message.wanted = topic, wanted or self.speech.wanted
        transaction = self.speech.tell(network, message)
        return {transaction} if patience else set()

    def reply(
        self,
        network: Network,
        room: str | None,
        asker: str,
        text: Text,
        *,
        urgent: bool = False,
        thread: str | None = None,
        name: str = "",
        topic: Hashable = None,
        unique: bool = False,
    ) -> None:
        """Answer a command, in private if `room` is None.

        If the text starts with the asker's `name`, others who get the same answer are named too.
        """
        to = Destination(None, asker) if room is None else Destination(room, "", thread)
        kind = Kind.PRIVATE_ANSWER if room is None else Kind.ROOM_ANSWER
        if urgent or self.speech.urgent:
            kind = Kind.URGENT
        text = _for_reader(self.world, network, room, text)
        if room and not name and has_many_lines(network):
            text = self._with_asker(network, room, asker, text)
        reply = Reply(to, text, kind, asker=asker, topic=topic, name=name, unique=unique)
        self.speech.answer(network, reply)

    def _with_asker(self, network: Network, room: str, asker: str, text: Text) -> Text:
        """Name an answer's asker, where it may be merged with a screenful of other things."""
        identity, person = self.store.deckers.identify(network.id, asker), network.locate(asker)
        name = identity.handle if identity else person and person.name
        if not name or bare(text).startswith((f"{name} ", f"{name}:", f"{name},")):
            return text
        shown = self.world.shown(network.rooms[room].arena)(name)
        return Span("", Look.FOR, asker, Part.LABEL, wide=shown), _AFTER_ASKER, *text

    def _message(
        self, network: Network, to: Destination, text: Text, terse: Terse | None = None
    ) -> Message:
        # Not through `self`, which holds the message: each turn would wait for the collector.
        for_reader = partial(_for_reader, self.world, network, to.room)
        return Message(to, for_reader(text), terse=(lambda: for_reader(terse())) if terse else None)

    def later(
        self,
        name: str,
        seconds: float,
        job: "Job",
        rooms: Sequence[Room] = (),
        after: Iterable[str] = (),
        *,
        awaits_answer: bool = False,
    ) -> None:
        """Run `job` in a commit of its own, in place of any that is planned under this name.

        The seconds count from when the messages in `after` are delivered. A plan is dropped when
        one of its `rooms` goes down, and by a restart or a failed commit: make it again on
        `RoomUp` or `Restarted`. If it `awaits_answer`, what is on its way is heard first, which
        costs the rooms' network a message.
        """
        clock = Clock(PLANNED, Plan(name), seconds, rooms, set(after), job, awaits_answer)
        self.clock_changes[clock.owner] = clock if all(map(_IS_UP, rooms)) else None

    def is_planned(self, name: str) -> bool:
        return self.clock(Plan(name)) is not None

    def cancel(self, name: str) -> None:
        self.clock_changes[Plan(name)] = None

    def note_time(self, of: Hashable) -> None:
        """Remember, in memory only, that something has just been done."""
        self.world.done_at[of] = self.world.timers.monotonic()
        self.if_unsaved(partial(self.world.done_at.pop, of, None))

    def seconds_since(self, what: Hashable) -> float:
        """How long ago `note_time` was called for it: infinity if never."""
        return self.world.timers.monotonic() - self.world.done_at.get(what, -inf)

    def clock(self, owner: Owner) -> Clock | None:
        """Return the owner's clock as it will be after the commit."""
        for changes in (self.clock_changes, self._earlier_clocks):
            if owner in changes:
                return changes[owner]
        return self.world.clocks.current.get(owner)

    def start_clock(
        self,
        kind: ClockKind[OwnerT],
        owner: OwnerT,
        seconds: float,
        rooms: Sequence[Room] = (),
        prompts: Iterable[str] = (),
    ) -> None:
        """Replace the owner's clock with one that starts once `prompts` are delivered.

        If one of its rooms is down, the owner is left with no clock.
        """
        runs = self.world.timed and all(map(_IS_UP, rooms))
        clock = Clock(kind, owner, seconds, rooms, set(prompts))
        self.clock_changes[owner] = clock if runs else None

    def stop_clock(self, owner: Owner) -> None:
        self.clock_changes[owner] = None
        self.store.time_left.forget(owner.key)

    def suspend_clock(self, owner: Owner) -> None:
        """Stop the owner's clock, and store what was left of it for `time_left`."""
        if clock := self.clock(owner):
            self.keep_time(clock)
            self.clock_changes[owner] = None

    def keep_time(self, clock: Clock) -> None:
        if clock.kind.kept and clock.deadline is not None and self.clock(clock.owner) is clock:
            assert clock.owner.key, "a clock that is kept needs an owner with a key"
            self.store.time_left.keep(clock.owner.key, self.world.clocks.left(clock))

    def time_left(self, owner: Owner, whole: float) -> float:
        """Return what an outage left of a clock, but at least a minute, or an hour of a day."""
        kept = self.store.time_left.of(owner.key)
        return whole if kept is None else max(kept, min(whole, max(60, whole / 24)))

    def stop_clocks_in(self, *rooms: Room) -> None:
        ids = {room.id for room in rooms}
        for owner in {*self.world.clocks.current, *self._earlier_clocks}:
            if (clock := self.clock(owner)) and any(each.id in ids for each in clock.rooms):
                self.suspend_clock(owner)


Job = Callable[[UnitOfWork], None]
