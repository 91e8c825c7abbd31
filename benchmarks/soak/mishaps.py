"""What can befall the data and the machine. Each must get a clear message, and lose nothing."""

import errno
import os
import resource
import signal
import sqlite3
import subprocess
from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path

from benchmarks.soak.books import copy_of
from benchmarks.soak.stage import Stage, on_ngircd
from bot.store.database import FILE_NAME
from tests.live.process import Netduel

_DAY = 86_400


class UnavailableError(Exception):
    """This machine cannot stage the fault."""


async def full_disk(folder: Path) -> str:
    async with on_ngircd(folder) as stage:
        bot = stage.cast()
        with _small_disk(bot.data):
            try:
                await stage.begin()
                _fill(bot.data / "ballast")
                await _cannot_save(stage, "the disk is full")
                (bot.data / "ballast").unlink()
                await stage.goes_on()
                await stage.crash()
                _fill(bot.data / "ballast")
                await bot.start(wait=False)
                await bot.logged("disk is full|free space")
                await bot.kill()
                (bot.data / "ballast").unlink()
                return await _recovers(stage)
            finally:
                await bot.kill()


async def file_size_limit(folder: Path) -> str:
    """A disk that takes no more, for those who may not mount one."""
    async with on_ngircd(folder) as stage:
        bot = stage.cast()
        await stage.begin()
        usual = resource.prlimit(bot.process.pid, resource.RLIMIT_FSIZE)
        size = (bot.data / f"{FILE_NAME}-wal").stat().st_size
        resource.prlimit(bot.process.pid, resource.RLIMIT_FSIZE, (size, usual[1]))
        await _cannot_save(stage, "free space")
        resource.prlimit(bot.process.pid, resource.RLIMIT_FSIZE, usual)
        await stage.goes_on()
        return await stage.finish()


async def locked(folder: Path) -> str:
    async with on_ngircd(folder) as stage:
        bot = stage.cast()
        await stage.begin()
        with closing(sqlite3.connect(bot.data / FILE_NAME, timeout=30, isolation_level=None)) as db:
            db.execute("BEGIN IMMEDIATE")
            await _cannot_save(stage, "the database is locked")
            db.execute("ROLLBACK")
            await stage.goes_on()
            await bot.kill()
            db.execute("BEGIN IMMEDIATE")
            await _refuses(bot, "run", "the database is locked")
        return await _recovers(stage)


async def unusable(folder: Path) -> str:
    """A second process, then a newer file, then one with a damaged header."""
    async with on_ngircd(folder) as stage:
        bot = stage.cast()
        await stage.begin()
        await _refuses(bot, "run", "Another Netduel is using")
        await stage.goes_on()
        assert await bot.stop() == 0
        path = bot.data / FILE_NAME
        for offset, patch, message in (
            (60, (99).to_bytes(4), "from a newer Netduel"),  # user_version
            (0, b"not a database at all", "the database is damaged"),
        ):
            with _patched(path, offset, patch):
                before = path.read_bytes()
                await _refuses(bot, "run", message)
                assert path.read_bytes() == before, "the file was changed"
        return await _recovers(stage)


async def damaged_inside(folder: Path) -> str:
    """A page in the middle of the file, which is first read when a duel needs it."""
    async with on_ngircd(folder) as stage:
        bot = stage.cast()
        await stage.begin()
        await stage.until(lambda: [m for m in stage.matches if not m.ended or not m.is_fighting])
        assert await bot.stop() == 0
        with copy_of(bot) as db:
            size = db.execute("PRAGMA page_size").fetchone()[0]
            pages = dict(db.execute("SELECT name, rootpage FROM sqlite_master").fetchall())
        path, noise = bot.data / FILE_NAME, stage.random.randbytes(size)
        with _patched(path, (pages["records"] - 1) * size, noise):
            await _refuses(bot, "export", "the database is damaged")
        with _patched(path, (pages["steps"] - 1) * size, noise):
            await bot.start()
            await _cannot_save(stage, "the database is damaged", "My database is damaged")
            assert await bot.stop() == 0
        return await _recovers(stage)


async def clock_jump(folder: Path) -> str:
    """A year forwards, then two back, for the bot alone."""
    library = next(Path("/usr/lib").glob("**/faketime/libfaketimeMT.so.1"), None)
    if library is None:
        raise UnavailableError("it needs libfaketime: sudo apt-get install libfaketime")
    offset = folder / "offset"
    offset.write_text("+0")
    env = {
        "LD_PRELOAD": str(library),
        "FAKETIME_TIMESTAMP_FILE": str(offset),
        "FAKETIME_NO_CACHE": "1",
        "FAKETIME_DONT_FAKE_MONOTONIC": "1",
    }
    async with on_ngircd(folder) as stage:
        bot = stage.cast("2m", env=env)
        await stage.begin()
        for days in (+365, -365):
            offset.with_suffix(".new").write_text(f"{days:+}d")
            offset.with_suffix(".new").replace(offset)
            await stage.goes_on(50)
        books = await stage.finish()
        with copy_of(bot) as db:
            span = db.execute("SELECT max(at) - min(at) FROM steps").fetchone()[0]
        assert span > 729 * _DAY, "the clock did not jump"
        assert len(bot.entries("system clock")) == 2, "the log does not tell of each jump"
        return books


async def silent_link(folder: Path) -> str:
    """The server freezes for several times the turn's clock, with its sockets open."""
    async with on_ngircd(folder) as stage:
        bot = stage.cast("10s")
        await stage.begin()
        server = stage.ircd._processes[0]
        server.send_signal(signal.SIGSTOP)
        try:
            await bot.logged("the server was silent", timeout=90)
        finally:
            server.send_signal(signal.SIGCONT)
        await bot.logged('"room up"')
        await stage.goes_on(20)
        return await stage.finish()


async def _cannot_save(stage: Stage, cause: str, apology: str = "I can't save anything") -> None:
    """The operator is told the cause, and a player that their move did not count."""
    assert cause in await stage.bot.logged("Cannot save"), stage.bot.log[-1500:]
    await stage.until(lambda: [match for match in stage.matches if not match.has_heard(apology)])


async def _refuses(bot: Netduel, command: str, message: str) -> None:
    done = await bot.command(command)
    assert done.returncode == 2, done
    assert message in done.stderr and len(done.stderr.splitlines()) == 1, done.stderr


async def _recovers(stage: Stage) -> str:
    await stage.bot.start()
    await stage.goes_on()
    return await stage.finish()


@contextmanager
def _patched(path: Path, offset: int, patch: bytes) -> Iterator[None]:
    with path.open("r+b") as file:
        sound = os.pread(file.fileno(), len(patch), offset)
        os.pwrite(file.fileno(), patch, offset)
        yield
        os.pwrite(file.fileno(), sound, offset)


@contextmanager
def _small_disk(path: Path) -> Iterator[None]:
    path.mkdir()
    mount = ["mount", "-t", "tmpfs", "-o", "size=16m", "tmpfs", str(path)]
    if subprocess.run(mount, capture_output=True).returncode:
        raise UnavailableError("it needs the right to mount a tmpfs")
    try:
        yield
    finally:
        subprocess.run(["umount", path], check=True)


def _fill(path: Path) -> None:
    try:
        path.write_bytes(bytes(2**24))
    except OSError as error:
        if error.errno != errno.ENOSPC:
            raise
