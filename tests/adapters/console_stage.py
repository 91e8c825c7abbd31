"""The console as a stage, typed at through a real pipe."""

import asyncio
import io
import os

import pytest

from adapters.console import ConsoleAdapter
from adapters.events import RoomUp, Said
from tests.adapters.stage import Recorder, running, until


class Typist:
    def __init__(self, stage, name):
        self.stage = stage
        self.name = name

    async def say(self, words):
        said = len(self.stage.events.of(Said))
        self.stage.type(f"/as {self.name} {words}")
        await until(lambda: len(self.stage.events.of(Said)) > said)

    async def whisper(self, words):
        await self.say(f"/msg {words}")

    async def hears(self, words, *, private=False):
        def found():
            lines = self._lines(private)
            return next((line for line in lines if words in line), None)

        return await until(found, self.stage.output.getvalue)

    async def overheard(self):
        return "\n".join(self._lines(False) + self._lines(True))

    def _lines(self, private):
        label = f"<Netduel> (privately, to {self.name}) " if private else "<Netduel> "
        return [
            line.removeprefix(label)
            for line in self.stage.output.getvalue().splitlines()
            if line.startswith(label) and ("(privately" in line) == private
        ]


class ConsoleStage:
    room = "#arena"

    def __init__(self, stdin, keyboard):
        self.events = Recorder()
        self.output = io.StringIO()
        self.adapter = ConsoleAdapter(
            self.events, lambda: asyncio.sleep(0), "host", stdin=stdin, stdout=self.output
        )
        self._keyboard = keyboard

    def type(self, line):
        self._keyboard.write(f"{line}\n".encode())

    async def enter(self, name, *, operator=False):
        self.type(f"/as {name}")
        await until(lambda: any(each.name == name for each in self.adapter.members(self.room)))
        return Typist(self, name)


@pytest.fixture
async def console_stage():
    reading, writing = os.pipe()
    with os.fdopen(reading, "rb") as stdin, os.fdopen(writing, "wb", buffering=0) as keyboard:
        stage = ConsoleStage(stdin, keyboard)
        async with running(stage.adapter, [stage.room]):
            await stage.events.next(RoomUp)
            yield stage
