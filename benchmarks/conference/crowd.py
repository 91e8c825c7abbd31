"""Scripted people, who act only on what their client would highlight or send them in private.

They accept each call, copy the bid in a prompt, and always attack. Like real people they take their
time, mistype, ask questions, fall silent, and do not notice when the server drops a line of theirs.
"""

import asyncio
import re
from collections.abc import Collection, Coroutine
from random import Random
from typing import Any

from benchmarks.conference.prompts import QUESTIONS, Prompt, pieces, prompt_for
from benchmarks.conference.transcript import PROMPTED, REFEREE, SCRIPT, Transcript
from benchmarks.conference.venues import Venue

THINK = 3.0, 25.0
_SIGN_UP_PATIENCE = 30
# The share of prompts at which each happens.
_TYPOS, _QUESTIONS, _SILENCES = 0.06, 0.06, 0.02
_SILENCE_SECONDS, _OFFLINE_SECONDS, _RETYPE_SECONDS = 60, 15, 3
_IDLE_SECONDS = 30, 90  # between the things that an onlooker does
_CHAT = ("anyone seen the coffee?", "that talk ran long", "nice one", "slides are on the wiki")


class Person:
    def __init__(self, name: str, crowd: "Crowd") -> None:
        self.name = self.nick = name
        self.is_online = False
        self._is_entered = False
        self._crowd = crowd
        self._random = Random(name)
        self._intent: tuple[str, bool] | None = None  # a command, and whether in private
        self._mistyped: tuple[str, bool] | None = None
        self._cut = {False: "", True: ""}

    async def arrive(self) -> None:
        await self._crowd.venue.arrive(self.name, self.nick)
        self.is_online = True

    async def say(self, words: str, *, private: bool = False) -> None:
        while not self.is_online:
            await asyncio.sleep(1)
        self._crowd.transcript.add(self.name, words, self.name if private else "")
        await self._crowd.venue.say(self.name, words, private=private)

    async def sign_up(self) -> None:
        """Ask again, in private, if the referee does not answer."""
        await self._think()
        await self.say("!tourney join")
        await asyncio.sleep(_SIGN_UP_PATIENCE)
        while not self._is_entered:
            await self.say("!tourney join", private=True)
            await asyncio.sleep(_SIGN_UP_PATIENCE)

    async def come_late(self) -> None:
        await asyncio.sleep(self._random.uniform(60, 120))
        await self.arrive()
        await self.sign_up()

    async def lose_the_wifi(self) -> None:
        """Once. They come back under another nick, and ask where they stand."""
        await asyncio.sleep(self._random.uniform(60, 400))
        self.is_online = False
        await self._crowd.venue.drop(self.name)
        await asyncio.sleep(_OFFLINE_SECONDS)
        self.nick += "_"
        await self.arrive()
        await self.say("!status")

    async def look_on(self) -> None:
        while True:
            await asyncio.sleep(self._random.uniform(*_IDLE_SECONDS))
            await self.say(self._random.choice([*_CHAT, *QUESTIONS]))

    async def troll(self) -> None:
        for number in range(10**6):
            await asyncio.gather(self.say(f"lol {number}"), asyncio.sleep(1))

    def read(self, text: str, *, private: bool, is_highlighted: bool) -> None:
        if rest := re.match(r"(?:\S+: )?\.\.\. (.*)", text):  # IRC may have cut a prompt in two
            text = self._cut[private] + rest[1]
            is_highlighted |= bool(re.search(rf"\b{self.nick}\b", text))
        entered = r"enters? the tournament|is in the (melee|tournament already)"
        self._is_entered |= bool(re.search(rf"\b{self.name}\b[\w, ]* (?:{entered})", text))
        for piece in pieces(text):
            # Whoever has a new nick still knows their handle, where their eye is drawn to it.
            known = piece.replace(self.nick, self.name)
            prompt = prompt_for(self.name, known, private=private)
            self._cut[private] = "" if prompt else piece
            if not (private or is_highlighted):
                continue
            if prompt:
                self._answer(prompt, private)
            elif self._mistyped and re.search(r"(?i)did you mean", piece):
                self._crowd.start(self._retype(*self._mistyped))
                self._mistyped = None
            elif re.search(rf"\b{self.name}\b[\w ]*: you are set aside", known):
                self._crowd.start(self._speak_up())

    def _answer(self, prompt: Prompt, private: bool) -> None:
        if not prompt.is_reminder:
            self._crowd.transcript.add(SCRIPT, PROMPTED, self.name)
        if self._intent is None:
            self._crowd.start(self._think_and_answer())
        self._intent = prompt.command, private

    async def _think(self) -> None:
        await asyncio.sleep(self._random.uniform(*self._crowd.think))

    async def _think_and_answer(self) -> None:
        asks, strays, slips = (self._random.random() < p for p in (_QUESTIONS, _SILENCES, _TYPOS))
        if asks and self._intent:
            await self.say(self._random.choice(list(QUESTIONS)), private=self._intent[1])
        await asyncio.sleep(_SILENCE_SECONDS * strays)
        await self._think()
        intent, self._intent = self._intent, None
        if intent:
            command, private = intent
            self._mistyped = intent if slips else None
            typo = command[:3] + command[2:]  # a doubled letter
            await self.say(typo if slips else command, private=private)

    async def _retype(self, command: str, private: bool) -> None:
        await asyncio.sleep(_RETYPE_SECONDS)
        await self.say(command, private=private)

    async def _speak_up(self) -> None:
        await self._think()
        await self.say("sorry, I'm back")


class Crowd:
    """Give `hear` to the venue, and set `venue`. `tasks` runs what the people do."""

    venue: Venue

    def __init__(
        self, transcript: Transcript, tasks: asyncio.TaskGroup, think: tuple[float, float] = THINK
    ) -> None:
        self.transcript, self.think = transcript, think
        self._people: list[Person] = []
        self._tasks = tasks
        self._doings: list[asyncio.Task[None]] = []
        self._awaited: list[tuple[str, asyncio.Future[None]]] = []

    def add(self, name: str) -> Person:
        self._people.append(Person(name, self))
        return self._people[-1]

    def hear(self, text: str, private_with: str, highlighted: Collection[str]) -> None:
        self.transcript.add(REFEREE, text, private_with)
        for person in self._people:
            if person.is_online and private_with in ("", person.name):
                is_highlighted = person.nick in highlighted
                person.read(text, private=bool(private_with), is_highlighted=is_highlighted)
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
        self._people = []
        for task in self._doings:
            task.cancel()
