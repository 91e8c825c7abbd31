"""The grammar alone: one line is read against a referee that is set up once, and never obeyed."""

import asyncio
import sqlite3
import tempfile
from contextlib import suppress
from functools import cache, partial
from pathlib import Path

from msgspec.structs import replace

from adapters.events import Said
from adapters.text import clean
from bot.chat.memory import Memory
from bot.chat.request import Request
from bot.deckers.enrolment import recognise
from bot.engine.unit_of_work import UnitOfWork
from bot.narration.line import RefusedError
from bot.referee import COMMANDS
from bot.store.store import Store
from tests.referee.club import Club

# Each room has a table of its own kind, whose GM is boss. The speakers are boss and al, in each.
_TABLES = {"#arena": "spellpunk", "#den": "checks"}
_OTHER_WORDS = "bo friendly all 1d vs 12 +2 style as Ogre in 15m"


def grammar(data: bytes) -> None:
    """A line is who says it (0 to 3) and a command. Its free text must have no bearing on it."""
    line = clean(data.decode(errors="replace"))
    if not (found := COMMANDS.find(line[1:].lstrip("!"))):
        return
    (command, words), speakers = found, _speakers()
    request = replace(speakers[ord(line[0]) % len(speakers)], command=command, words=words)
    try:
        request.reading = reading = command.usage.read(request)
    except RefusedError as refusal:
        request.work.world.voice("plain").render(refusal.line)
        return
    if reading.doubt is None:
        return
    # `!yes` runs what the question showed, whatever follows the colon.
    outcomes = []
    for text in (reading.text, _OTHER_WORDS):
        meant = replace(request, words=f"{reading.doubt.before}: {text}")
        try:
            meant.reading = again = command.usage.read(meant)
            assert again.doubt is None or len(again.doubt.before) < len(reading.doubt.before)
            outcomes.append(_comparable(again.values))
        except RefusedError:
            outcomes.append(None)
            continue
        with suppress(RefusedError):
            request.work.world.voice("plain").render(command.usage.question(meant, reading.doubt))
    assert outcomes[0] == outcomes[1]


def _comparable(value: object) -> object:
    """A table's names are functions that look someone up, and a name may keep its comma."""
    if isinstance(value, partial):
        return _comparable(value.args[-1])
    if isinstance(value, list | tuple):
        return [_comparable(each) for each in value]
    return value.rstrip(",; ") if isinstance(value, str) else value


@cache
def _speakers() -> list[Request]:
    with tempfile.TemporaryDirectory() as folder:
        return asyncio.run(_set_up(Club(Path(folder))))


async def _set_up(club: Club) -> list[Request]:
    await club.open(rooms=[f"net/{room}" for room in _TABLES])
    people = []
    for room, kind in _TABLES.items():
        boss, al, bo = (club.join(name, room=room) for name in ("boss", "al", "bo"))
        for words in (
            f"table open {kind}",
            "npc Ogre sport 2",
            "npc copy Ogre",
            'npc "Big Sal" gym 1',
        ):
            await boss.say(f"!{words}")
        await al.say("!sheet set gym 2 animal affinity 1")
        people += [boss, al]
    await club.accepted(al, bo, "slow")
    db = sqlite3.connect(":memory:")
    club.store.db.backup(db)
    world, work = club.world, UnitOfWork(club.world, {})
    (network,) = (each for each in world.networks.values() if each.name == "net")
    await club.close()
    world.store = work.store = Store(db)
    return [
        Request(
            *(work, COMMANDS, Memory(world.timers), network, Said(each.person, each.room, "")),
            *(COMMANDS["help"], "", network.rooms[each.room]),
            recognise(work.store, network, each.person),
        )
        for each in people
    ]
