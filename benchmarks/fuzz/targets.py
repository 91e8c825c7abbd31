"""Each target takes any bytes, and raises only for a fault. Tests use them without atheris."""

import asyncio
import copy
import io
import json
import os
import sqlite3
import sys
import tempfile
from collections.abc import Awaitable, Callable, Iterator
from contextlib import closing, contextmanager, suppress
from functools import partial
from pathlib import Path
from random import Random
from typing import Any

import structlog

from adapters.events import Event, Said
from adapters.irc.protocol.lines import LineBuffer
from adapters.matrix.link import Link
from adapters.matrix.rooms.configured import ConfiguredRooms
from adapters.matrix.rooms.private import PrivateRooms
from adapters.matrix.settings import MatrixSettings
from adapters.matrix.sync.history import News
from adapters.matrix.sync.reader import SyncReader
from adapters.text import bare, clean
from benchmarks.fuzz import seeds
from benchmarks.fuzz.grammar import grammar
from bot.config.loader import load_config
from bot.errors import UserError
from bot.features.tables.commands import roll
from bot.features.tables.files import write
from bot.features.tables.files.read import read_campaign
from bot.features.tables.narrate.refusal_text import misread
from bot.narration.story import from_record
from bot.narration.voice_files import built_in, load_voices
from bot.records.parse import Malformed, read_records
from bot.records.shape import Record
from bot.records.verify import FalseRecordError, check
from bot.store import migrations
from bot.store.store import Store
from bot.textfiles import as_text
from tests.adapters.test_irc_lines import Script
from tests.referee.club import Club, guest


@contextmanager
def _logged_errors() -> Iterator[list[BaseException]]:
    """Silence the log, and keep the exceptions that the referee caught."""
    errors: list[BaseException] = []

    def keep(logger: object, method: str, entry: Any) -> Any:
        if entry.get("exc_info") and (error := sys.exception()):
            errors.append(error)
        raise structlog.DropEvent

    usual = structlog.get_config()["processors"]
    structlog.configure(processors=[keep])
    try:
        yield errors
    finally:
        structlog.configure(processors=usual)


def commands(data: bytes) -> None:
    """A line starts with who says it: 0 to 3 in the room, 4 to 7 in private, 8 a relay."""
    with _folder() as folder, _logged_errors() as errors:
        bugs = asyncio.run(_talk(Club(folder), data.decode(errors="replace").split("\n")))
    if errors:
        raise errors[0]
    assert not bugs


async def _talk(club: Club, lines: list[str]) -> int:
    people = [club.join(who) for who in ("al", "bo", "boss", guest("cy"))]
    relay = club.join("bridge")
    await club.open(relays=["net/bridge"])
    try:
        for line in filter(None, lines):
            code, words = ord(line[0]), clean(line[1:])
            player = relay if code & 8 else people[code % 4]
            if line == "wait":
                await club.wait(100)
            elif line == "restart":
                await club.restart()
            elif line[1:] == "leave" and player.person in club.net.people[player.room]:
                await player.leave()
            elif line[1:] == "return" and player.person not in club.net.people[player.room]:
                await player.come_back()
            elif words.startswith("/me "):
                await player.say(words[4:], emote=True)
            elif words.startswith("Netduel: "):
                await player.say(words[9:], addressed=True)
            else:
                await (player.msg if code & 4 else player.say)(words)
        return int(club.world.counts["bugs"])
    finally:
        await club.close()


def config(data: bytes) -> None:
    with _file(_or_edited(data, seeds.CONFIG)) as path, _refusal():
        load_config(path)


def voice(data: bytes) -> None:
    with _file(data) as path, _refusal():
        speaker = load_voices([str(path)])[path.stem]
        for message in from_record(Record.model_validate(seeds.RECORD), speaker):
            speaker.render(message)


def record(data: bytes) -> None:
    for found in read_records(as_text(io.BytesIO(_or_edited(data, seeds.RECORD)))):
        if isinstance(found, Malformed):
            _check_text(found.reason)
            continue
        with suppress(FalseRecordError):
            check(found)
            for message in from_record(found, built_in("street")):
                built_in("street").render(message)


def dice(data: bytes) -> None:
    """Whatever is rolled shows dice that read back as the same dice."""
    from rules.table import notation

    thrown = notation.throw(clean(data.decode(errors="replace")), partial(Random(data).randint, 1))
    if not isinstance(thrown, notation.Throw):
        _check_text(bare(built_in("plain").render(misread(thrown).line)))
        return
    _check_text(bare(built_in("plain").render(roll.tell("al", thrown, str))))
    for piece in thrown.sums[0].pieces:
        if isinstance(piece, notation.Rolled):
            assert str(notation.read(str(piece.dice)).rolls[0]) == str(piece.dice)


def campaign(data: bytes) -> None:
    """Whatever is imported can be told, and is exported as a file that imports as the same."""
    with (
        _file(_or_edited(data, seeds.CAMPAIGN)) as path,
        closing(sqlite3.connect(":memory:")) as db,
    ):
        migrations.migrate(db, 0)
        store, first = Store(db), None
        for handle in ("al", "bo"):
            store.deckers.create(handle, 0)
        with _refusal():
            first = read_campaign(store, path)
        if first is None:
            return
        stored = store.tables.create(1, first.name, None, first.table)
        store.journal.restore(stored.id, first.journal)
        write.journal_page(store, stored).encode()
        path.write_text(write.campaign_file(store, stored, "net/#a"))
        assert read_campaign(store, path).table == first.table


@_logged_errors()
def irc(data: bytes) -> None:
    script = Script().up()
    for line in LineBuffer().feed(data + b"\n"):
        script.tick() if line == "tick" else script.read(line)
    script.tick()
    for event in script.events.all:
        _check_event(event)


class _Unplugged(Link):
    """It makes no request, and keeps no file."""

    def start(self, name: str, chore: Callable[[], Awaitable[None]]) -> None:
        pass

    def save(self) -> None:
        pass


@_logged_errors()
def matrix(data: bytes) -> None:
    settings = MatrixSettings("home", "http://127.0.0.1:1", seeds.BOT, Path())
    link = _Unplugged(settings, _check_event)
    configured = ConfiguredRooms(link)
    configured.names, link.memory.rooms = ["#a:x"], {"#a:x": ["!a"]}
    link.memory.private = {"!p": "@al:x"}
    reader = SyncReader(link, configured, PrivateRooms(link, configured))
    news = dict.fromkeys(("!a", "!p"), News(fresh={"$1", "$2", "$3", "$4"}))
    for sync in (seeds.SYNC, _edited(data, seeds.SYNC)):
        reader.take({**sync, "next_batch": "1"}, news)
        link.up = True
    for room in link.rooms.values():
        room.is_moderator("@al:x")
        room.may_speak(seeds.BOT)


TARGETS = {
    each.__name__: each
    for each in (commands, grammar, config, voice, record, dice, campaign, irc, matrix)
}


def _or_edited(data: bytes, sound: dict[str, Any]) -> bytes:
    return json.dumps(_edited(data[1:], sound)).encode() if data[:1] == b"=" else data


def _edited(edits: bytes, sound: dict[str, Any]) -> dict[str, Any]:
    """Damaged JSON seldom parses, so each line instead names a key, and gives its new value.

    A line is `KEY WHICH VALUE`. WHICH is one character, which picks among keys of that name.
    """
    edited = copy.deepcopy(sound)
    places = list(_places(edited))
    for line in edits.decode(errors="replace").split("\n"):
        key, _, rest = line.partition(" ")
        named = [place for place in places if str(place[1]) == key] or places
        parent, at = named[ord(rest[:1] or "0") % len(named)]
        try:
            parent[at] = json.loads(rest[2:])
        except (ValueError, RecursionError):
            parent[at] = rest[2:]
    return edited


def _places(node: Any) -> Iterator[tuple[Any, Any]]:
    for key in node if isinstance(node, dict) else range(len(node)):
        yield node, key
        if isinstance(node[key], dict | list):
            yield from _places(node[key])


def _check_event(event: Event) -> None:
    if isinstance(event, Said):
        _check_text(event.words)
        _check_text(event.sender.name)


def _check_text(text: str) -> None:
    """It is one line that can be stored, with no terminal escape."""
    text.encode()
    assert not set(text) & set("\0\r\n\x1b"), repr(text)


@contextmanager
def _refusal() -> Iterator[None]:
    try:
        yield
    except UserError as error:
        _check_text(str(error))


@contextmanager
def _folder() -> Iterator[Path]:
    memory = "/dev/shm" if os.access("/dev/shm", os.W_OK) else None
    with tempfile.TemporaryDirectory(dir=memory) as name:
        yield Path(name)


@contextmanager
def _file(data: bytes) -> Iterator[Path]:
    with _folder() as folder:
        (folder / "input.yaml").write_bytes(data)
        yield folder / "input.yaml"
