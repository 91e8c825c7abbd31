"""One table drives parsing, permissions and help."""

import re
from collections.abc import Callable, Iterable
from dataclasses import dataclass
from typing import TYPE_CHECKING, Literal

from bot.narration.line import Line, RefusedError

if TYPE_CHECKING:
    from bot.commands.request import Request

Handler = Callable[["Request"], None]

_FIRST_WORD = re.compile(r"(\w+)(?:[.!,:;]*\s+|[.!,:;]*$|[,:;]|(?=\?))")


@dataclass(frozen=True)
class Command:
    name: str  # up to three words, such as "ref tourney open"
    run: Handler
    aliases: tuple[str, ...] = ()
    guard: Handler | None = None  # refuses those who may not use it
    # "bid" and "turn" are what a clock waits for: they count after an absence, and over the rate
    # limit. A "turn" needs its prefix even in private, so that a question never spends one.
    spends: Literal["bid", "turn"] | None = None
    loud: bool = False  # it adds narration that can wait, so a long backlog refuses it

    @property
    def help(self) -> Line:
        return Line(f"help.{self.name.replace(' ', '_')}")

    def invoke(self, request: "Request") -> None:
        if self.guard:
            self.guard(request)
        if self.loud and request.network.outbox.is_backlogged:
            raise RefusedError("command.backlog")
        self.run(request)


class CommandTable:
    def __init__(self, commands: Iterable[Command]) -> None:
        self.commands = list(commands)
        self._by_name: dict[str, Command] = {}
        for command in self.commands:
            for name in (command.name, *command.aliases):
                if self._by_name.setdefault(name, command) is not command:
                    raise ValueError(f"two commands are called {name}")
        self.words = frozenset(name for name in self._by_name if " " not in name)
        self._families = {name.rpartition(" ")[0] for name in self._by_name}

    def find(self, text: str) -> tuple[Command, str] | None:
        """The command with the longest name that starts `text`, and the words after it."""
        found, name = None, ""
        while name in self._families and (word := _FIRST_WORD.match(text)):
            name, text = f"{name} {word[1].lower()}".lstrip(), text[word.end() :]
            if command := self._by_name.get(name):
                found = command, text.strip()
        return found

    def under(self, name: str) -> list[str]:
        """The next words of the longer commands that start with this one."""
        names = (command.name.rpartition(" ") for command in self.commands)
        return [last for family, _, last in names if family == name]
