"""A backup is one database file, which knows that it is a backup."""

import json
import os
import shutil
import sqlite3
import tempfile
from contextlib import closing
from pathlib import Path

import structlog

from adapters.matrix.settings import SEED_FILE
from bot.engine.news import Restored
from bot.engine.unit_of_work import UnitOfWork
from bot.errors import UserError
from bot.store import database
from bot.store.store import Store

log = structlog.get_logger()

# The note that marks a backup. It holds each Matrix network's cross-signing seed, in hex.
_MARK = "backup"


def make_backup(data: Path, target: Path) -> int:
    """Return how many finished duels it holds. `target` is replaced only by a whole copy."""
    if target.exists() and not _is_backup(target):
        raise UserError(f"{target} exists and is not a Netduel backup. Choose another name.")
    with database.reader(data, any_format=True) as source:
        try:
            with tempfile.TemporaryDirectory(prefix=".netduel-", dir=target.parent) as scratch:
                partial = Path(scratch, database.FILE_NAME)
                partial.touch(mode=0o600)
                with closing(sqlite3.connect(partial, isolation_level=None)) as copy:
                    source.backup(copy)
                    finished = _seal(copy, data)
                partial.replace(target)
        except OSError as error:
            raise UserError(f"Cannot write {target}: {error.strerror}.") from None
        except sqlite3.Error as error:
            raise UserError(f"No backup was made: {database.describe(error)}.") from None
    return finished


def _seal(copy: sqlite3.Connection, data: Path) -> int:
    copy.execute("PRAGMA journal_mode=DELETE")
    if copy.execute("PRAGMA quick_check(1)").fetchone() != ("ok",):
        raise UserError(f"No backup was made: {data / database.FILE_NAME} is damaged.")
    # A restore aborts live duels, so their dice secrets would only be there to be read.
    copy.execute("UPDATE bouts SET bout = json_set(bout, '$.secret', '') WHERE json_valid(bout)")
    copy.execute("VACUUM")  # or free pages would still hold them
    notes = Store(copy).notes
    seeds = _seeds(data)
    notes.set(_MARK, json.dumps(seeds | json.loads(notes.get(_MARK) or "{}")))
    return int(copy.execute("SELECT count(*) FROM records").fetchone()[0])


def _seeds(data: Path) -> dict[str, str]:
    return {
        path.parent.name: path.read_bytes().hex() for path in data.glob(f"matrix/*/{SEED_FILE}")
    }


def _is_backup(path: Path) -> bool:
    address = f"{path.absolute().as_uri()}?immutable=1"
    try:
        with closing(sqlite3.connect(address, uri=True)) as db:
            is_live = Path(f"{path}-wal").exists()
            return not is_live and Store(db).notes.get(_MARK) is not None
    except sqlite3.Error:
        return False


def prepare_restored(store: Store, data: Path) -> bool:
    """Before the first connection from a backup: drop what is stale, and start new devices.

    A key store that is newer than the read position cannot be trusted, so only seeds are kept.
    """
    mark = store.notes.get(_MARK)
    if mark is None:
        return False
    try:
        seeds = _seeds(data)
        shutil.rmtree(data / "matrix", ignore_errors=True)
        for network_id, seed in (seeds | json.loads(mark)).items():
            folder = data / "matrix" / str(int(network_id))
            folder.mkdir(mode=0o700, parents=True)
            (folder / SEED_FILE).touch(mode=0o600)
            with (folder / SEED_FILE).open("wb", buffering=0) as file:
                file.write(bytes.fromhex(seed))
                os.fsync(file)
    except OSError as error:
        raise UserError(f"Cannot restore the Matrix keys in {data}: {error.strerror}.") from None
    store.traffic.forget_all()
    return True


def finish_restoring(work: UnitOfWork) -> None:
    aborted = work.store.live_duels.count()
    work.news.append(Restored())
    work.store.notes.remove(_MARK)
    work.afterwards(lambda: log.warning("Started from a backup", duels_aborted=aborted))
