"""One command, with who sent it and where it applies."""

from collections.abc import Callable, Hashable
from typing import NoReturn, TypeVar

from msgspec import Struct, field
from msgspec.structs import replace

from adapters.events import Person, Said
from bot.chat.grammar import Arg, Doubt, Reading
from bot.chat.memory import Memory, Question, Sender
from bot.chat.registry import Command, Registry
from bot.deckers import enrolment, returns
from bot.engine.capacity import has_many_lines
from bot.engine.places import Arena, Network, Room
from bot.engine.relayed import is_relayed
from bot.engine.unit_of_work import UnitOfWork
from bot.narration.line import Field, Line, RefusedError
from bot.store.people.deckers import Identity
from bot.store.store import Store

T = TypeVar("T")

# What was confirmed, when the question was how the words had been read.
AS_READ = "as read"
# One person's commands may have this many messages held up. It is part of their own limit.
_MOST_OWED = 20


class Request(Struct):
    """What a command's handler is given: the words, the sender, the room, and ways to answer."""

    work: UnitOfWork
    registry: "Registry[Request]"
    memory: Memory
    network: Network
    said: Said
    command: "Command[Request]"
    words: str  # all that followed the command's name
    room: Room  # where it was said or, in private, where it applies
    identity: Identity | None  # None until the sender first plays
    confirmed: object = None
    prefixed: bool = True
    first: str = ""  # the first word of its name, in whichever spelling was used
    via: str = ""  # the command that was given, if this one runs in its place
    reading: Reading = field(default_factory=Reading)

    def arg(self, arg: Arg[T]) -> T:
        """Return the value of an argument that the usage line needs."""
        return self.every(arg)[0]

    def get(self, arg: Arg[T]) -> T | None:
        return next(iter(self.every(arg)), None)

    def every(self, arg: Arg[T]) -> list[T]:
        return [value for each, value in self.reading.values if each is arg]

    @property
    def text(self) -> str:
        """The free text, without its colon or quotation marks."""
        return self.reading.text

    @property
    def store(self) -> Store:
        return self.work.store

    @property
    def arena(self) -> Arena:
        return self.room.arena

    @property
    def person(self) -> Person:
        return self.said.sender

    @property
    def sender(self) -> Sender:
        return self.network.id, self.said.sender.key

    @property
    def private(self) -> bool:
        return self.said.room is None

    @property
    def is_relayed(self) -> bool:
        """Whether the sender is behind a relay, and so has no rights and no private messages."""
        return is_relayed(self.person.key)

    @property
    def is_admin(self) -> bool:
        return not self.is_relayed and self.arena.has_admin(self.network, self.person)

    @property
    def is_operator(self) -> bool:
        if self.is_relayed:
            return False
        return self.is_admin or self.network.adapter.is_operator(self.room.name, self.person)

    def is_me(self, decker_id: int | None) -> bool:
        return self.identity is not None and self.identity.decker_id == decker_id

    def run(self) -> None:
        """Check the sender's rights and backlog, read the words, and call the handler."""
        if guard := self.command.guard:
            guard(self)
        speech = self.work.speech
        speech.asker = self.person.key
        if not self.command.is_move:
            speech.urgent = self.is_operator
            if not speech.urgent and self.network.outbox.owes(speech.asker, _MOST_OWED):
                raise RefusedError("command.backlog")
        if precheck := self.command.precheck:
            precheck(self)
        self.reading = self.command.usage.read(self)
        if doubt := self.reading.doubt:
            self._ask_about(doubt)
        self.command.run(self)

    def is_whole(self) -> bool:
        """Whether the words are the command's arguments, with no bare words after them."""
        try:
            reading = self.command.usage.read(self)
        except RefusedError:
            return False
        return reading.is_marked or not reading.text

    def _ask_about(self, doubt: Doubt) -> NoReturn:
        words = f"{doubt.before}: {self.text}"
        meant = replace(self, words=words)  # read again, so that it describes what `!yes` runs
        meant.reading = self.command.usage.read(meant)
        if meant.reading.doubt:  # the colon has changed where an argument ends
            meant._ask_about(meant.reading.doubt)
        question = self.command.usage.question(meant, doubt)
        asked = Question(self.command.name, self.said, words, self.room.id, AS_READ)
        self.memory.questions[self.sender] = asked
        raise RefusedError.of(question)

    def run_as(self, name: str, words: str = "") -> None:
        """Run another command in this one's place."""
        command, via = self.registry[name], self.command.name
        replace(self, command=command, words=words, first="", via=via).run()

    def enrol(self) -> Identity:
        """The sender's identity, with a new decker if this is their first use."""
        self.identity = enrolment.enrol(self.work, self.room, self.person, self.registry.words)
        if self.identity.room_id != self.room.id:
            self.store.deckers.remember_room(self.identity.id, self.room.id)
        return self.identity

    def player(self) -> Identity:
        """Enrol the sender, and refuse unless they are in the room and allowed to play there."""
        if self.private and not self.room.holds(self.person):
            raise RefusedError("command.join_first", room=self.room.name)
        identity = self.enrol()
        enrolment.admit(self.work, self.arena, identity)
        return identity

    def reply(
        self, said: Field, *, privately: bool = False, topic: Hashable = None, unique: bool = False
    ) -> None:
        """Answer where the command was given, or in private.

        It replaces an unsent answer on the same `topic`. A `unique` one, such as a roll, is sent
        even if the same words are waiting.
        """
        text = self.work.world.voice_of(self.arena).render(said)
        if privately and self.is_relayed:
            raise RefusedError("command.relayed")
        room = None if privately else self.said.room
        asker, thread = self.person.key, self.said.thread
        self.work.reply(self.network, room, asker, text, thread=thread, topic=topic, unique=unique)

    def acknowledge(self, said: Line) -> None:
        """Answer by name, in words that all who wait for the same answer can share."""
        name = enrolment.spoken_name(self.store, self.identity, self.person)
        if self.private or has_many_lines(self.network):  # there, every answer says whom it is for
            name = ""
        line = Line("command.to", name=name, line=said) if name else said
        text, asker = self.work.world.voice_of(self.arena).render(line), self.person.key
        self.work.reply(
            self.network, self.said.room, asker, text, thread=self.said.thread, name=name
        )

    def next_step(self) -> Line | None:
        return self.registry.next_step(self.work, self.identity)

    def what_instead(self) -> Line | None:
        """For a move that nothing waits for: their next step, or how to get a lost decker back."""
        return self.next_step() or returns.way_back(self.work, self.room, self.person)

    def misused(self) -> NoReturn:
        raise RefusedError("command.usage", help=self.command.help)

    def confirm(self, question: Line, about: object) -> None:
        """Refuse with a question, unless the sender has just confirmed this same `about`."""
        if self.confirmed != about:
            asked = Question(self.command.name, self.said, self.words, self.room.id, about)
            self.memory.questions[self.sender] = asked
            raise RefusedError("command.confirm", question=question)


Handler = Callable[[Request], None]
