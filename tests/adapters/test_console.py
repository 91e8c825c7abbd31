"""The console, piped and on a terminal."""

import asyncio
import io
import os
import pty
import subprocess
import sys

from adapters.console import ConsoleAdapter
from adapters.events import Person, Said
from adapters.interface import ToPerson, ToRoom
from adapters.text import Look, Span
from tests.adapters.stage import Recorder, running, until


class Parrot:
    """A bot that answers each line, but only when it is asked to settle."""

    def __init__(self, stdin, stdout):
        self.events = Recorder()
        self.adapter = ConsoleAdapter(self.events, self.settled, "Ann", stdin=stdin, stdout=stdout)
        self.adapter.set_rooms(["#arena"])
        self._answered = 0

    async def settled(self):
        for said in self.events.of(Said)[self._answered :]:
            self._answered += 1
            text = (Span("heard ", Look.GOOD), Span(said.words, Look.QUOTED))
            to = ToRoom(said.room, text) if said.room else ToPerson(said.sender.key, text)
            await self.adapter.send(to)


async def transcript(typed, encoding="utf-8"):
    output = io.TextIOWrapper(io.BytesIO(), encoding)
    await Parrot(io.BytesIO(typed), output).adapter.run(None)
    return output.buffer.getvalue().decode().splitlines()


async def test_a_piped_transcript_is_in_order_and_marks_what_is_private():
    typed = b"\xef\xbb\xbfhi\r\n\n/as Moth\n/msg bid 4\n/AS Razor !attack\n/as moth /msg last"
    assert await transcript(typed) == [
        "<Ann> hi",
        "<Netduel> heard hi",
        "<Moth> (privately, to Netduel) bid 4",
        "<Netduel> (privately, to Moth) heard bid 4",
        "<Razor> !attack",
        "<Netduel> heard !attack",
        "<Moth> (privately, to Netduel) last",
        "<Netduel> (privately, to Moth) heard last",
    ]


async def test_each_mistake_gets_one_line_and_quit_ends_the_input():
    lines = await transcript(b"/dance\n/as\n/as netduel hi\n/msg\n/help\n/quit\nunread\n")
    assert [line[:2] for line in lines] == ["* "] * 5
    assert "/dance" in lines[0]


async def test_bad_bytes_escapes_and_huge_lines_are_survived():
    lines = await transcript(b"caf\xe9 \x1b[2J\n" + b"x" * 3_000_000 + b"\nend\n", "ascii")
    assert lines[0] == "<Ann> caf? [2J"
    assert 1000 < len(lines[2]) < 10_000
    assert lines[4:] == ["<Ann> end", "<Netduel> heard end"]


async def test_a_file_and_an_empty_device_are_read_to_their_end(tmp_path):
    (tmp_path / "moves").write_text("one\ntwo\n")
    for path, expected in (tmp_path / "moves", ["one", "two"]), (os.devnull, []):
        with open(path, "rb") as stdin:  # noqa: PTH123
            bot = Parrot(stdin, io.StringIO())
            await bot.adapter.run(None)
        assert [said.words for said in bot.events.of(Said)] == expected


async def test_a_closed_output_ends_the_game():
    reading, writing = os.pipe()
    os.close(reading)
    with os.fdopen(writing, "w") as stdout:
        bot = Parrot(io.BytesIO(b"one\ntwo\n"), stdout)
        await bot.adapter.run(None)
    assert len(bot.events.of(Said)) == 1


def test_any_one_word_name_is_present():
    adapter = Parrot(io.BytesIO(), io.StringIO()).adapter
    assert adapter.find("#arena", "Razor") == [Person("Razor", "razor")]
    assert adapter.locate("ann") == Person("Ann", "ann")
    assert adapter.find("#arena", "two words") == []
    assert adapter.members("#arena") == [Person("Ann", "ann")]


async def test_a_terminal_shows_the_speaker_and_colour_and_can_be_cancelled(monkeypatch):
    monkeypatch.setenv("TERM", "xterm")
    monkeypatch.delenv("NO_COLOR", raising=False)
    keyboard, device = pty.openpty()
    shown = bytearray()
    loop = asyncio.get_running_loop()
    loop.add_reader(keyboard, lambda: shown.extend(os.read(keyboard, 4096)))
    with os.fdopen(device, "rb") as stdin, os.fdopen(device, "w", closefd=False) as stdout:
        bot = Parrot(stdin, stdout)
        async with running(bot.adapter, ["#arena"]):
            await until(lambda: b"<Ann>" in shown)
            os.write(keyboard, b"/as Moth hi\r")
            await until(lambda: b"32mheard" in shown and b"<Moth>" in shown, lambda: shown)
        loop.remove_reader(keyboard)
    os.close(keyboard)
    assert bot.events.of(Said) == [Said(Person("Moth", "moth"), "#arena", "hi")]


def test_prompt_toolkit_is_not_imported_for_a_pipe():
    code = (
        "import sys; from adapters.console import ConsoleAdapter;"
        "ConsoleAdapter(print, None, 'a'); print('prompt_toolkit' in sys.modules)"
    )
    assert subprocess.check_output([sys.executable, "-c", code], input=b"") == b"False\n"
