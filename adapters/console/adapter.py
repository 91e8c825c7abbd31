"""The console as a network: one room, in which any name is present and an operator."""

import io
import sys
from collections.abc import Awaitable, Callable, Sequence
from typing import BinaryIO, TextIO

from adapters.console.screen import Pipe, Screen
from adapters.direct import DirectNetwork
from adapters.events import Arrived, CaughtUp, Delivered, Person, RoomUp, Said, Sink, Visibility
from adapters.interface import Allowance, Outgoing, ToRoom
from adapters.own_name import cut_address
from adapters.text import Span, clean

_LONGEST_NAME = 64
_HELP = (
    "Lines are chat: try !help. /as NAME changes who speaks (/as NAME TEXT also says TEXT), "
    "/msg TEXT is private, /quit leaves."
)


class ConsoleAdapter(DirectNetwork):
    own_name = "Netduel"
    has_accounts = True
    is_local = True
    allowance = Allowance()

    def __init__(
        self,
        sink: Sink,
        settled: Callable[[], Awaitable[object]],
        speaker: str,
        *,
        stdin: BinaryIO | None = None,
        stdout: TextIO | None = None,
    ) -> None:
        """`settled` returns when the bot has handled and sent everything so far."""
        self._sink = sink
        self._settled = settled
        self._screen = _open_screen(stdin, stdout)
        self._room = ""
        self._seen: dict[str, Person] = {}
        name = "_".join(clean(speaker).split())
        self._speaker = self._person(name) or Person("Player", "player")
        self._seen[self._speaker.key] = self._speaker

    async def run(self, position: str | None) -> None:
        self._sink(CaughtUp())
        self._sink(Visibility(self._room, public=True))
        self._sink(RoomUp(self._room))
        await self._settled()
        playing = True
        while playing and (line := await self._screen.read(self._speaker.name)) is not None:
            playing = self._obey(clean(line).strip())
            await self._settled()
        await self._settled()

    async def close(self) -> None:
        """The streams belong to the caller."""

    def set_rooms(self, rooms: Sequence[str]) -> None:
        self._room = rooms[0] if rooms else ""

    async def ready(self) -> None:
        """`send` keeps the pace."""

    async def send(self, message: Outgoing) -> None:
        if isinstance(message, ToRoom):
            self._screen.show(f"<{self.own_name}>", message.text)
        else:
            person = self.locate(message.person)
            name = person.name if person else clean(message.person)
            self._screen.show(f"<{self.own_name}> (privately, to {name})", message.text)
        if message.transaction is not None:
            self._sink(Delivered(message.transaction))

    async def round_trip(self) -> bool:
        return True

    def members(self, room: str) -> Sequence[Person]:
        return list(self._seen.values())

    def find(self, room: str, name: str) -> Sequence[Person]:
        person = self._person(name)
        return [person] if person else []

    def locate(self, key: str) -> Person | None:
        return self._person(key)

    def is_silenced(self, room: str, person: Person) -> bool:
        return False

    def is_operator(self, room: str, person: Person) -> bool:
        return True

    def _person(self, name: str) -> Person | None:
        account = name.casefold()
        one_word = name.split() == [name] and name.isprintable() and len(name) <= _LONGEST_NAME
        if not one_word or account == self.own_name.casefold():
            return None
        return self._seen.get(account) or Person(name, account)

    def _obey(self, line: str) -> bool:
        """Act on one line, and return whether to read another."""
        command, rest = _first_word(line)
        if command.lower() == "/as":
            name, line = _first_word(rest)
            if not self._become(name):
                return True
            command, rest = _first_word(line)
        match command.lower():
            case "":
                pass
            case "/quit" | "/exit":
                return False
            case "/help":
                self._note(_HELP)
            case "/msg" if rest:
                self._say(rest, None)
            case "/msg":
                self._note("Say what to send, as in: /msg help")
            case other if other.startswith("/"):
                self._note(f"There is no {command[:20]} here. Use /as, /msg, /help or /quit.")
            case _:
                self._say(line, self._room)
        return True

    def _become(self, name: str) -> bool:
        person = self._person(name)
        if person is None:
            self._note(
                f"Give a name of up to {_LONGEST_NAME} characters that is not the referee's, "
                "as in: /as Razor"
            )
            return False
        self._speaker = person
        if person.key not in self._seen:
            self._seen[person.key] = person
            self._sink(Arrived(person))
        return True

    def _say(self, line: str, room: str | None) -> None:
        privately = f" (privately, to {self.own_name})" if room is None else ""
        self._screen.echo(f"<{self._speaker.name}>{privately}", line)
        words, addressed = cut_address(line, [self.own_name])
        self._sink(Said(self._speaker, room, words, addressed))

    def _note(self, words: str) -> None:
        self._screen.show("*", (Span(words),))


def _first_word(line: str) -> tuple[str, str]:
    word, _, rest = line.partition(" ")
    return word, rest.lstrip()


def _open_screen(stdin: BinaryIO | None, stdout: TextIO | None) -> Screen:
    source = stdin or (sys.stdin.buffer if sys.stdin else io.BytesIO())
    output = stdout or sys.stdout
    if source.isatty() and output.isatty():
        from adapters.console.terminal import Terminal  # prompt-toolkit is slow to import

        return Terminal(source.fileno(), output)
    return Pipe(source, output)
