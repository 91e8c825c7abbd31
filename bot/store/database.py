"""Opening the database: its lock, its format and its settings."""

import fcntl
import sqlite3
from collections.abc import Iterator
from contextlib import closing, contextmanager, suppress
from pathlib import Path

from bot.errors import UserError
from bot.store.migrations import APPLICATION_ID, latest_format, migrate

FILE_NAME = "netduel.db"
COMPACT = "compact"  # the note that asks for the file to be rebuilt
_QUICK_TO_COMPACT_BYTES = 8 * 2**20
WAL_BYTES = 8 * 2**20
# Just inside that. Turns rewrite the same pages, so a longer log has little more to copy.
_CHECKPOINT_PAGES = 1900
_CACHE_KIB = 1024  # the pages of a batch of turns; the system caches the rest


def describe(error: sqlite3.Error) -> str:
    """What went wrong with the file, and what an operator can do about it."""
    name = getattr(error, "sqlite_errorname", "")
    if name.startswith("SQLITE_FULL"):
        return "the disk is full; free some space"
    if name.startswith(("SQLITE_BUSY", "SQLITE_LOCKED")):
        return "the database is locked; close the program that is writing to it"
    if is_damage(error):
        return "the database is damaged; keep a copy of it, and restore a backup"
    return f"{error}; check the disk's free space and the folder's permissions"


def is_damage(error: sqlite3.Error) -> bool:
    return getattr(error, "sqlite_errorname", "").startswith(("SQLITE_CORRUPT", "SQLITE_NOTADB"))


def is_storage_fault(error: BaseException) -> bool:
    """Whether the file is at fault, rather than a statement."""
    code = getattr(error, "sqlite_errorcode", sqlite3.SQLITE_ERROR) & 0xFF
    return code not in (sqlite3.SQLITE_ERROR, sqlite3.SQLITE_CONSTRAINT, sqlite3.SQLITE_MISMATCH)


@contextmanager
def explained(data: Path) -> Iterator[None]:
    try:
        yield
    except sqlite3.Error as error:
        if not is_storage_fault(error):
            raise
        raise UserError(f"Cannot use {data / FILE_NAME}: {describe(error)}.") from None


@contextmanager
def sole_use(data: Path, advice: str) -> Iterator[None]:
    """Hold the data folder's lock, which the system frees however the process ends."""
    try:
        data.mkdir(mode=0o700, parents=True, exist_ok=True)
        lock = (data / "netduel.lock").open("a")
    except OSError as error:
        raise UserError(f"Cannot use the data folder {data}: {error.strerror}.") from None
    with lock:
        try:
            fcntl.flock(lock, fcntl.LOCK_EX | fcntl.LOCK_NB)
        except BlockingIOError:
            raise UserError(f"Another Netduel is using {data}. {advice}") from None
        yield


@contextmanager
def writer(
    data: Path, advice: str = "Stop it, or give this one its own --data."
) -> Iterator[sqlite3.Connection]:
    """`advice` is for when another process is the writer."""
    path = data / FILE_NAME
    with sole_use(data, advice), explained(data):
        try:
            if not path.exists():
                path.touch(mode=0o600)  # it holds the dice secrets of live duels
        except OSError as error:
            raise UserError(f"Cannot create {path}: {error.strerror}.") from None
        with closing(
            sqlite3.connect(path, timeout=2, isolation_level=None, cached_statements=256)
        ) as db:
            version = _version(db, path)
            db.execute("PRAGMA journal_mode=WAL")
            db.execute("PRAGMA synchronous=FULL")
            db.execute("PRAGMA secure_delete=ON")  # what is deleted is overwritten
            migrate(db, version)
            _compact_if_asked(db)
            db.execute("PRAGMA temp_store=MEMORY")  # not before: a migration may copy a whole table
            # A long reader makes the log grow, and without this it would stay that large.
            db.execute(f"PRAGMA journal_size_limit={WAL_BYTES}")
            db.execute(f"PRAGMA wal_autocheckpoint={_CHECKPOINT_PAGES}")
            db.execute("PRAGMA foreign_keys=ON")
            db.execute(f"PRAGMA cache_size=-{_CACHE_KIB}")
            db.executescript("BEGIN IMMEDIATE; COMMIT")
            # From here on a wait for a lock would hold up every network.
            db.execute("PRAGMA busy_timeout=50")
            _empty_log(db)  # a crash may have come just after an erasure
            yield db


@contextmanager
def reader(data: Path, *, any_format: bool = False) -> Iterator[sqlite3.Connection]:
    """Safe beside a running service, and usable from any one thread at a time."""
    path = data / FILE_NAME
    try:
        path.stat()  # not `open`: closing the file would drop this process's SQLite locks
    except FileNotFoundError:
        raise UserError(f"There is no Netduel database in {data}. Name one with --data.") from None
    except OSError as error:
        raise UserError(f"Cannot read {path}: {error.strerror}.") from None
    address = f"{path.absolute().as_uri()}?mode=ro"
    with (
        explained(data),
        closing(
            sqlite3.connect(address, uri=True, isolation_level=None, check_same_thread=False)
        ) as db,
    ):
        if _version(db, path) < latest_format() and not any_format:
            raise UserError(f"{path} is from an older Netduel. Run the service once to upgrade it.")
        yield db


def scrub(db: sqlite3.Connection) -> bool:
    """Clear away the last copies of deleted text. Return False if a reader was in the way.

    `secure_delete` overwrites a row, but not a copy that SQLite left behind when it moved the row
    between pages. Only rebuilding the file clears those, and a large one waits for the next start.
    """
    pages, size = (db.execute(f"PRAGMA page_{each}").fetchone()[0] for each in ("count", "size"))
    if pages * size <= _QUICK_TO_COMPACT_BYTES:
        _compact_if_asked(db)
    return _empty_log(db)


def _empty_log(db: sqlite3.Connection) -> bool:
    try:
        return not db.execute("PRAGMA wal_checkpoint(TRUNCATE)").fetchone()[0]
    except sqlite3.OperationalError:
        return False


def _compact_if_asked(db: sqlite3.Connection) -> None:
    """Rebuild the file if a note asks for that. If there is no room, the note stays."""
    if db.execute("SELECT 1 FROM notes WHERE name = ?", (COMPACT,)).fetchone():
        with suppress(sqlite3.OperationalError):
            db.execute("VACUUM")
            db.execute("DELETE FROM notes WHERE name = ?", (COMPACT,))


def _version(db: sqlite3.Connection, path: Path) -> int:
    version: int = db.execute("PRAGMA user_version").fetchone()[0]
    if version > latest_format():
        raise UserError(
            f"{path} is from a newer Netduel (format {version}; this one reads up to"
            f" {latest_format()}). It was left untouched: upgrade Netduel."
        )
    ours = db.execute("PRAGMA application_id").fetchone()[0] == APPLICATION_ID
    if not ours and db.execute("SELECT 1 FROM sqlite_master").fetchone():
        raise UserError(f"{path} is not a Netduel database. It was left untouched.")
    return version
