"""A real process on a long history, with slow duels, a journal, bans and forgotten deckers."""

import hashlib
import os
import shutil
import time
from contextlib import AsyncExitStack, closing
from dataclasses import replace
from pathlib import Path

from adapters.events import Person
from benchmarks import load
from benchmarks.figures import TOOLS
from benchmarks.load import Pair, Talker
from benchmarks.population import handle_of, populate
from bot.store import database, migrations
from bot.store.challenges import Friendly
from bot.store.journal import Entry, Topic
from bot.store.people.discipline import Ban
from bot.store.store import Store
from bot.store.tales import Persona
from tests.live.process import Netduel

SLOW_ROOM, TABLE_ROOM = "#slow", "#table"
_ENTRIES_A_NIGHT = 500


def copy_population(data: Path, deckers: int, duels: int) -> None:
    """Each is built once for a schema, and kept in `.tools/populations`."""
    schema = hashlib.sha256(b"".join(map(Path.read_bytes, migrations.SCRIPTS))).hexdigest()[:8]
    kept = TOOLS / "populations" / f"{deckers}-{duels}-{schema}"
    if not kept.exists():
        partial = kept.with_suffix(".partial")
        shutil.rmtree(partial, ignore_errors=True)
        populate(partial, deckers, duels)
        partial.rename(kept)
    shutil.copytree(kept, data)
    os.sync()  # or the first commits would wait for the copy to reach the disk


def described(deckers: int) -> str:
    duels = f"{10 * deckers:,} finished and {deckers // 10:,} slow duels"
    return f"{deckers:,} deckers, {duels}, a journal of {deckers:,}"


class LongHistory:
    """For each decker, ten finished duels and a journal entry. For each ten, a slow duel.

    One decker in a hundred is banned, and another forgotten.
    """

    def __init__(self, stack: AsyncExitStack, folder: Path, deckers: int) -> None:
        self.deckers = deckers
        self._stack = stack
        self._port = stack.enter_context(load.PatientNgircd()).port
        self._pairs: list[Pair] = []
        self._known: list[tuple[Talker, int]] = []
        self.slow = self.pair(load.TURN, load.TURN_TOLD, SLOW_ROOM)
        self.table = self.pair("!table recap", "Notes end", TABLE_ROOM)
        self.bot = Netduel(folder, self._config())
        stack.push_async_callback(self.bot.kill)
        copy_population(self.bot.data, deckers, 10 * deckers)

    def pair(self, command: str, marker: str, channel: str = "") -> Pair:
        """The first into a channel is its operator."""
        pair = Pair(self._port, len(self._pairs), command, marker, channel)
        self._pairs.append(self._stack.enter_context(closing(pair)))
        return pair

    def is_decker(self, talker: Talker, decker_id: int) -> None:
        self._known.append((talker, decker_id))

    async def fill(self) -> None:
        """One slow duel and the table are begun in chat. The rest is written to the store."""
        self.bot.configure(self._config())
        with database.writer(self.bot.data) as db:
            store = Store(db)
            network = store.places.claim("network", "net", None)
            for talker, decker_id in self._known:
                mask = f"{talker.nick}!~{talker.nick}@{load.HOST}".lower()
                store.deckers.add_identity(decker_id, network, Person(talker.nick, mask=mask))
        await self.bot.start()
        self.slow.begin_duel("slow")
        self.table.due.say("!table open checks")
        self.table.due.say("!note Begin")
        self.table.due.expect("in the journal")
        await self.bot.stop()
        with database.writer(self.bot.data) as db:
            db.execute("BEGIN")
            store = Store(db)
            self._copy_slow_duel(store)
            self._write_journal(store)
            self._sanction(store)
            db.commit()

    def slow_duellist(self, number: int) -> int:
        return self.deckers // 2 + number

    def _config(self) -> dict[str, object]:
        channels = list(dict.fromkeys(pair.channel for pair in self._pairs))
        return load.config(self._port, channels, admins=[f"net/{self.slow.due.nick}!*@*"])

    def _copy_slow_duel(self, store: Store) -> None:
        (model,) = store.live_duels.in_arena(1)
        steps = store.history.steps(model.id)
        for number in range(self.deckers // 10 - 1):
            live = store.live_duels.get(model.id)
            assert live
            for decker_id, who in enumerate(live.people, self.slow_duellist(2 * number)):
                who.decker_id, who.handle = decker_id, handle_of(decker_id)
                who.identity_id, who.reminded = store.deckers.identities(decker_id)[0].id, 0
                who.avatar, who.signature = persona = Persona("a chrome heron", "the long way")
                store.tales.set_persona(decker_id, persona)
            store.live_duels.begin(live, time.time(), Friendly.SLOW)
            store.live_duels.save(live)
            for step in steps:
                store.history.add_step(live.id, model.challenger.decker_id, step)

    def _write_journal(self, store: Store) -> None:
        """All by the busiest decker, in long game nights."""
        check = Entry(Topic.CHECK, 1, 1, skill="driving", target=7, words="to lose the cops")
        entries = [
            replace(check, total=at % 12) if at % 5 else Entry(Topic.NOTE, 1, words="A clue")
            for at in range(_ENTRIES_A_NIGHT - 1)
        ]
        entries += [Entry(Topic.NOTE, 1, words="Notes end")]
        now = time.time()
        for night in range(2, 2 + self.deckers // _ENTRIES_A_NIGHT):
            store.journal.restore(1, (replace(each, at=now, night=night) for each in entries))

    def _sanction(self, store: Store) -> None:
        for decker_id in range(100, 100 + self.deckers // 50, 2):
            store.bans.add(1, decker_id, Ban(None, "spam"))
            store.forgotten.add(decker_id + 1, 0)
