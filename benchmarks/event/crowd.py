"""Scripted people who act only on what they read, and take their time.

They accept each call, copy the bid in a prompt, and always attack. They answer where they were
asked. Like many real people, they do not notice when the server drops a line of theirs.
"""

import asyncio
import re
from collections.abc import Coroutine
from random import Random
from typing import Any

from benchmarks.conference.transcript import REFEREE, Transcript
from benchmarks.conference.venues import Venue

THINK = 3.0, 25.0
_SIGN_UP_PATIENCE = 30


def pieces(text: str) -> list[str]:
    """What was merged into one message."""
    return re.split(r" \| |\n\n", text)


def names(name: str, piece: str) -> bool:
    return bool(re.search(rf"\b{name}\b", piece))


def asked_to_bid(name: str, piece: str) -> str | None:
    """Return the bid to copy, if this asks them for one."""
    found = re.search(
        rf"(?s){_addressed(name)}you(?:r budget| have).*?example: !?(bid[ \w]+)", piece
    )
    return f"!{found[1].strip()}" if found else None


def _addressed(name: str) -> str:
    return rf"\b{name}[,:] (?:\[#\d+\] )?"


class Player:
    def __init__(self, name: str, crowd: "Crowd") -> None:
        self.name = name
        self.is_entered = False
        self._crowd = crowd
        self._random = Random(name)
        self._intent: tuple[str, bool] | None = None  # a command, and whether in private
        self._cut = {False: "", True: ""}

    async def say(self, words: str, *, private: bool = False) -> None:
        self._crowd.transcript.add(self.name, words, self.name if private else "")
        await self._crowd.venue.say(self.name, words, private=private)

    async def sign_up(self) -> None:
        """Ask again, in private, if the referee does not answer."""
        await asyncio.sleep(self._random.uniform(*self._crowd.think))
        await self.say("!tourney join")
        await asyncio.sleep(_SIGN_UP_PATIENCE)
        while not self.is_entered:
            await self.say("!tourney join", private=True)
            await asyncio.sleep(_SIGN_UP_PATIENCE)

    def read(self, text: str, *, private: bool) -> None:
        if rest := re.match(r"(?:\S+: )?\.\.\. (.*)", text):  # IRC may have cut a prompt in two
            text = self._cut[private] + rest[1]
        for piece in pieces(text):
            command = self._answer_to(piece, private)
            self._cut[private] = "" if command else piece
            if command:
                if self._intent is None:
                    self._crowd.start(self._think_and_answer())
                self._intent = command, private

    def _answer_to(self, piece: str, private: bool) -> str | None:
        is_named = names(self.name, piece)
        self.is_entered |= is_named and bool(re.search(r"enters? the tournament|Entrants: ", piece))
        if re.search(rf"{_addressed(self.name)}you're up", piece):
            return "!attack"
        if is_named and (reminder := re.search(r"send it here: (![ \w]+)", piece)):
            return reminder[1].strip()
        is_call = re.search(r"!accept.*or lose|left to !accept|still waiting: say !accept", piece)
        if (is_named and is_call) or (private and "You can say it here" in piece):
            return "!accept"
        return asked_to_bid(self.name, piece)

    async def _think_and_answer(self) -> None:
        await asyncio.sleep(self._random.uniform(*self._crowd.think))
        intent, self._intent = self._intent, None
        if intent:
            await self.say(intent[0], private=intent[1])


class Crowd:
    """Give `hear` to the venue, and then call `gather`. `tasks` runs what the people do."""

    venue: Venue

    def __init__(
        self, transcript: Transcript, tasks: asyncio.TaskGroup, think: tuple[float, float] = THINK
    ) -> None:
        self.transcript, self.think = transcript, think
        self.players: dict[str, Player] = {}
        self._tasks = tasks
        self._doings: list[asyncio.Task[None]] = []
        self._awaited: list[tuple[str, asyncio.Future[None]]] = []

    async def gather(self, venue: Venue, host: str, others: list[str]) -> None:
        """The host is in the room already."""
        self.venue = venue
        for name in others:
            await venue.arrive(name)
        self.players = {name: Player(name, self) for name in (host, *others)}

    def hear(self, text: str, private_with: str) -> None:
        self.transcript.add(REFEREE, text, private_with)
        for player in self.players.values():
            if private_with in ("", player.name):
                player.read(text, private=bool(private_with))
        for pattern, future in self._awaited:
            if not future.done() and re.search(pattern, text):
                future.set_result(None)

    def reads(self, pattern: str) -> asyncio.Future[None]:
        """It is done when the referee next says something that matches."""
        self._awaited.append((pattern, asyncio.get_running_loop().create_future()))
        return self._awaited[-1][1]

    def start(self, doing: Coroutine[Any, Any, None]) -> None:
        self._doings.append(self._tasks.create_task(doing))

    def disperse(self) -> None:
        self.players = {}
        for task in self._doings:
            task.cancel()
