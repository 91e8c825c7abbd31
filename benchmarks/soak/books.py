"""Holding the store against what the players heard. A fault is an `AssertionError`."""

import json
import shutil
import sqlite3
import tempfile
from collections import Counter
from collections.abc import Iterator, Sequence
from contextlib import closing, contextmanager
from pathlib import Path
from typing import Any

from adapters.text import bare
from benchmarks.soak.duellists import COMMITMENT, Match
from bot.store.database import FILE_NAME
from bot.store.history import History
from rules.duel.ruleset import STARTING_RP
from tests.live.duelling import IrcPlayer
from tests.live.process import Netduel


@contextmanager
def copy_of(bot: Netduel) -> Iterator[sqlite3.Connection]:
    """A dead bot's database. Recovering the real one is left to the bot."""
    with tempfile.TemporaryDirectory() as folder:
        for path in (bot.data / FILE_NAME, bot.data / f"{FILE_NAME}-wal"):
            if path.exists():
                shutil.copy(path, folder)
        with closing(sqlite3.connect(Path(folder, FILE_NAME))) as db:
            yield db


def check_announced(bot: Netduel, matches: Sequence[Match]) -> None:
    """Before a restart, since a lost step that was played again would roll the same dice."""
    with copy_of(bot) as db:
        for match in matches:
            heard, match.unchecked = match.unchecked, []
            # For each pair, also the one that was on, and one whose end may be repeated.
            recent = len(match.players) + sum(step.startswith("Duel #") for step in heard)
            lost = set(heard) - set(_stored(db, match.numbers[-recent:]))
            assert not lost, f"announced, but not in the store: {lost}"
            match.check(db)


async def check_all(bot: Netduel, matches: Sequence[Match]) -> str:
    """With the bot stopped. Return what was checked."""
    repeated = steps = 0
    with copy_of(bot) as db:
        assert db.execute("PRAGMA integrity_check").fetchall() == [("ok",)]
        assert not db.execute("SELECT duel_id FROM bouts").fetchall(), "a duel never finished"
        for match in matches:
            stored = _stored(db, match.numbers)
            lost = set(match.told) - set(stored)
            assert not lost, f"announced, but not in the store: {lost}"
            assert not stored - match.told, f"stored, but never announced: {stored - match.told}"
            repeated += (match.told - stored).total()
            steps += stored.total()
            match.check(db)
        records = await bot.export()
        _check_rp(db, records)
    assert sorted(r["id"] for r in records) == sorted(n for m in matches for n in m.numbers)
    endings = {record["result"]["end"] for record in records}
    assert endings <= {"flatline", "jackout", "draw"}, f"a duel was cut short: {endings}"
    verdict = await bot.command("verify", "-", stdin="\n".join(map(json.dumps, records)))
    assert (verdict.returncode, verdict.stdout.count(" ok\n")) == (0, len(records)), verdict
    assert "Traceback" not in bot.log, bot.log[bot.log.index("Traceback") - 200 :][:3000]
    # Only Matrix lets a sender ask whether a message has gone out already.
    may_repeat = isinstance(matches[0].players[0], IrcPlayer)
    assert may_repeat or not repeated, f"{repeated} steps were announced twice"
    rated = sum(record["rated"] for record in records)
    return f"{len(records):,} duels ({rated:,} rated), {steps:,} steps, {repeated:,} said again"


def _stored(db: sqlite3.Connection, numbers: Sequence[int]) -> Counter[str]:
    steps = (step for number in numbers for step in History(db).steps(number))
    told = (bare(message) for step in steps for message in step.narration)
    return Counter(COMMITMENT.sub("", words) for words in told)


def _check_rp(db: sqlite3.Connection, records: list[dict[str, Any]]) -> None:
    """Each duel starts from the RP that the last one left, and the ledger says the same."""
    earned: dict[str, int] = {}
    for record in (record for record in records if record["rated"]):
        for seat, after in record["result"]["rp"].items():
            handle, before = record[seat]["handle"], record[seat]["rp"]
            assert before == earned.get(handle, STARTING_RP), f"{handle} in duel {record['id']}"
            earned[handle] = after
    for sql in (
        "SELECT handle, rp FROM standings JOIN deckers ON id = decker_id",
        "SELECT handle, sum(change) FROM ledger JOIN deckers d ON d.id = decker_id GROUP BY d.id",
    ):
        kept = dict(db.execute(sql).fetchall())
        assert kept == earned, f"the records pay {earned}, and the store has {kept}"
