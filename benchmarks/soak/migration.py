"""Kills while the bot migrates a database of a released format."""

import asyncio
import shutil
import sqlite3
import time
from collections.abc import Collection
from contextlib import closing
from pathlib import Path
from typing import Any

from benchmarks.figures import CHECKOUT
from benchmarks.soak.books import copy_of
from benchmarks.soak.stage import Stage
from bot.store import database
from tests.live.process import Netduel
from tests.servers.ngircd import Ngircd

# What a start changes, once the migration is over.
_OF_A_START = {"notes", "rooms", "outbox", "time_left", "bouts", "challenges", "queue"}


async def from_each_format(folder: Path, seed: int, kills: int = 25) -> str:
    results = [await _from(number, folder / str(number), seed, kills) for number in (1, 2)]
    return "; ".join(results)


async def _from(released: int, folder: Path, seed: int, kills: int) -> str:
    """Each kill is of a first start on a fresh copy, which is then opened again."""
    folder.mkdir(parents=True, exist_ok=True)
    async with Stage(folder, seed) as stage:
        stage.add_irc(stage.enter_context(Ngircd()))
        stage.rooms = ["net/#arena"]
        bot, old = stage.cast(), _enlarged(folder, released)
        with closing(sqlite3.connect(old)) as db:
            before = _contents(db)
        _put_back(bot, old)
        began = time.monotonic()
        with database.writer(bot.data) as db:
            seconds, after = time.monotonic() - began, _contents(db, but=_OF_A_START)
        midway = done = 0
        for _ in range(kills):
            _put_back(bot, old)
            await bot.start(wait=False)
            while not (bot.data / "netduel.lock").exists():
                assert bot.process.poll() is None, bot.log[-1500:]
                await asyncio.sleep(0.002)
            await asyncio.sleep(stage.random.uniform(0, 1.5 * seconds))
            await bot.kill()
            log = bot.data / f"{database.FILE_NAME}-wal"
            with copy_of(bot) as db:
                if db.execute("PRAGMA user_version").fetchone() == (released,):
                    assert _contents(db) == before, "a part of the migration was kept"
                    midway += log.exists() and log.stat().st_size > 0
                else:
                    done += 1
            with database.writer(bot.data) as db:
                assert db.execute("PRAGMA integrity_check").fetchall() == [("ok",)]
                found = _contents(db, but=_OF_A_START)
                different = [name for name in after if found.get(name) != after[name]]
                assert not different, f"it differs from a whole migration in {different}"
        assert midway, "no kill came in the middle of the migration"
        await bot.start()
        assert await bot.stop() == 0 and "Traceback" not in bot.log, bot.log[-3000:]
        return f"format {released}, {kills} kills: {midway} part written, {done} after its commit"


def _enlarged(folder: Path, released: int) -> Path:
    """With so much to convert that the migration writes to the disk long before it commits."""
    path = Path(shutil.copy(CHECKOUT / f"tests/releases/format-{released}.db", folder))
    with closing(sqlite3.connect(path, isolation_level=None)) as db:
        for lap in range(11):
            db.execute(
                """INSERT INTO steps SELECT duel_id, number + ?, entry, narration, shown, at
                   FROM steps WHERE duel_id = 1 AND number > 0""",
                (8 << lap,),
            )
        db.execute("PRAGMA journal_mode=WAL")
    return path


def _put_back(bot: Netduel, old: Path) -> None:
    shutil.rmtree(bot.data, ignore_errors=True)
    bot.data.mkdir()
    shutil.copy(old, bot.data / database.FILE_NAME)


def _contents(db: sqlite3.Connection, but: Collection[str] = ()) -> dict[str, Any]:
    schema = sorted(db.execute("SELECT type, name, sql FROM sqlite_master"))
    tables = [name for kind, name, _ in schema if kind == "table" and name not in but]
    return {"the schema": schema} | {name: _rows(db, name) for name in tables}


def _rows(db: sqlite3.Connection, table: str) -> list[Any]:
    return db.execute(f"SELECT * FROM {table}").fetchall()
