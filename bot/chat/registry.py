"""Commands and help topics, and looking them up by what people type."""

import re
from collections.abc import Callable, Iterable
from dataclasses import dataclass
from functools import lru_cache
from typing import Generic, NamedTuple, TypeVar

from bot.chat.grammar import Usage
from bot.engine.unit_of_work import UnitOfWork
from bot.names import fold, nearest
from bot.narration.line import Field, Line, joined, typed
from bot.store.people.deckers import Identity
from bot.unicode import narrow

# What a handler is given. It is a parameter because a request, in turn, holds its command.
RequestT = TypeVar("RequestT")
# For someone who seems lost: what their game wants of them, or is waiting for.
NextStep = Callable[[UnitOfWork, Identity], Line | None]

_NO_ARGUMENTS = Usage()
_FIRST_WORD = re.compile(r"(\w+)(?:[.!,:;]*\s+|[.!,:;]*$|[,:;]|(?=\?))")


@dataclass(frozen=True)
class Command(Generic[RequestT]):
    """A chat command: its names, its handler, and the other ways in which it can be given."""

    name: str  # up to three words, such as "ref tourney open"
    run: Callable[[RequestT], None]
    aliases: tuple[str, ...] = ()
    usage: Usage = _NO_ARGUMENTS
    guard: Callable[[RequestT], None] | None = None  # refuses those who may not use it
    # Refusals that matter more than how it was spelt, such as that it is not their turn.
    precheck: Callable[[RequestT], object] | None = None
    is_move: bool = False  # a clock waits for it: it counts after an absence, and over the limit
    needs_prefix: bool = False  # even in private, so that a question never spends a turn
    by_start: bool = False  # any start of its name will do, if no other turn starts so
    for_newcomers: bool = False  # a room hears of anyone's misspelling, and not only a player's
    everyday: tuple[str, ...] = ()  # those of its names that, in a question, are only words
    overheard: re.Pattern[str] | None = None  # talk in a room that is this, with no prefix
    implied: re.Pattern[str] | None = None  # talk to the bot that is its words, with no name
    emoted: re.Pattern[str] | None = None  # `/me` that is this move; its words follow the match

    @property
    def help(self) -> Line:
        usage = typed(f"{self.name} {self.usage}".strip())
        return Line(f"help.{self.name.replace(' ', '_')}", usage=usage)


@dataclass(frozen=True)
class Topic(Generic[RequestT]):
    """A page of `!rules`."""

    name: str
    aliases: tuple[str, ...] = ()
    page: Callable[[RequestT], Field] | None = None  # without one, the line `rules.NAME`
    for_players: bool = False  # it answers a player who tries one of its words as a command
    everyday: tuple[str, ...] = ()  # as for a command


class Offer(NamedTuple):
    """Something that waits for the speaker, such as an invitation, and the commands to answer."""

    yes: str
    no: str | None = None
    is_open: bool = False  # to anyone, so it is for `!join` and not for `!yes`
    is_fresh: bool = False  # they have only just been asked, so a bare "yes" is an answer
    names: tuple[str, ...] = ()  # what `!join` can call it
    takes_who: bool = False
    name: str = ""  # as given to `Speech.offer`, so that a reaction can answer it
    words: str = ""  # which tell it from the others that its commands could mean


class Registry(Generic[RequestT]):
    """Every feature's commands and topics. This one list drives parsing, permissions and help."""

    def __init__(
        self,
        commands: Iterable[Command[RequestT]],
        guides: Iterable[str] = (),
        topics: Iterable[Topic[RequestT]] = (),
        offers: Iterable[Callable[[RequestT], Iterable[Offer]]] = (),
        next_steps: Iterable[NextStep] = (),
        situations: Iterable[Callable[[RequestT], Field]] = (),
    ) -> None:
        self._situations = list(situations)
        self._offers = list(offers)
        self._next_steps = list(next_steps)
        self.guides = list(guides)
        self.topics = {topic.name: topic for topic in topics}
        self.commands = list(commands)
        self._by_name: dict[str, Command[RequestT]] = {}
        for command in self.commands:
            for name in (command.name, *command.aliases):
                if self._by_name.setdefault(name, command) is not command:
                    raise ValueError(f"two commands are called {name}")
        self.words = frozenset(name for name in self._by_name if " " not in name)
        self.everyday = {word for command in self.commands for word in command.everyday}
        self.everyday |= {word for topic in self.topics.values() for word in topic.everyday}
        self._families = {name.rpartition(" ")[0] for name in self._by_name}
        self._overheard = [each.overheard for each in self.commands if each.overheard]
        self._implied = [(each.implied, each) for each in self.commands if each.implied]
        self._emoted = [(each.emoted, each) for each in self.commands if each.emoted]
        self._turns = [each for each in self.commands if each.needs_prefix]

    def __getitem__(self, name: str) -> Command[RequestT]:
        return self._by_name[name]

    def overhears(self, talk: str) -> bool:
        """Whether talk with no prefix matches some command's `overheard` pattern."""
        return any(pattern.match(talk) for pattern in self._overheard)

    def offers(self, request: RequestT) -> list[Offer]:
        return [offer for ask in self._offers for offer in ask(request)]

    def next_step(self, work: UnitOfWork, identity: Identity | None) -> Line | None:
        """Return what someone's game wants of them now, for when they seem lost."""
        if identity is None:
            return None
        return next(filter(None, (ask(work, identity) for ask in self._next_steps)), None)

    def situation(self, request: RequestT) -> list[Field]:
        """Return what is on for the sender, where they stand in it, and what they can type."""
        return joined((ask(request) for ask in self._situations), " ")

    def implied(self, talk: str) -> Command[RequestT] | None:
        """Return the command that talk to the bot amounts to, though it names none."""
        talk = narrow(talk[:100])
        return next((command for pattern, command in self._implied if pattern.match(talk)), None)

    def emoted(self, talk: str) -> tuple[Command[RequestT], str] | None:
        """Return the move that a `/me` makes, and the words that follow it."""
        for pattern, command in self._emoted:
            if match := pattern.match(talk):
                return command, talk[match.end() :].strip()
        return None

    def misspelt(self, word: str) -> str | None:
        """Return the newcomer's command that a word misspells, and not another bot's like it."""
        near = nearest(word, (each.name for each in self.commands if each.for_newcomers))
        if not near or word.startswith(near) or abs(len(word) - len(near)) > 1:
            return None
        return near if word[0] == near[0] and set(word) <= set(near) else None

    def topic(self, word: str) -> Topic[RequestT] | None:
        return next((t for t in self.topics.values() if word == t.name or word in t.aliases), None)

    def first_word(self, text: str) -> str:
        return _split(text)[0]

    def turns_that_start(self, text: str) -> list[Command[RequestT]]:
        """Return the commands that spend a turn and whose names begin with the first word."""
        word = self.first_word(text)
        return [each for each in self._turns if word and each.name.startswith(word)]

    def find_by_start(self, text: str) -> tuple[Command[RequestT], str] | None:
        """Return the one command that the first word abbreviates, and the words after it."""
        match self.turns_that_start(text):
            case [command] if command.by_start:
                return command, _after_name(command, text, _split(text)[1])
        return None

    def find(self, text: str) -> tuple[Command[RequestT], str] | None:
        """The command with the longest name that starts `text`, and the words after it."""
        found, name = None, ""
        while name in self._families:
            before, (word, text) = text, _split(text)
            if not word:
                break
            name = f"{name} {word}".lstrip()
            if command := self._by_name.get(name):
                found = command, _after_name(command, before, text)
        return found

    def under(self, name: str) -> list[str]:
        """The next words of the longer commands that start with this one."""
        names = (command.name.rpartition(" ") for command in self.commands)
        return [last for family, _, last in names if family == name]


def _after_name(command: Command[RequestT], text: str, rest: str) -> str:
    """Return the words after a name, with the colon that may start them as free text."""
    has_colon = narrow(text.removesuffix(rest)).rstrip().endswith(":")
    is_text = has_colon and command.usage.text and rest.strip()
    return f": {rest.strip()}" if is_text else rest.strip()


@lru_cache(maxsize=1)  # a command is split to find it, and again for its first word
def _split(text: str) -> tuple[str, str]:
    """Return the first word, folded as commands' names are, and what follows it."""
    match = _FIRST_WORD.match(narrow(text))
    if match is None:
        return "", text
    word = fold(match[1])
    if not word.isascii():  # a Turkish keyboard's two letters i
        word = word.replace("i\u0307", "i").replace("\u0131", "i")
    return word, text[match.end() :]
