"""Short, seeded versions of the fault runs in `make soak`. Each run makes its own checks."""

import asyncio
from concurrent.futures import ThreadPoolExecutor

import pytest

from benchmarks.soak import books, flood, kills, mishaps
from benchmarks.soak.stage import on_ngircd
from bot.store import database

SEED = 1


@pytest.fixture(scope="module", autouse=True)
def flood_run(tmp_path_factory):
    """It spends its time waiting for the throttle, so it runs beside the other tests."""
    run = flood.run(tmp_path_factory.mktemp("flood"), SEED, seconds=10, duels=1, turn="2m")
    with ThreadPoolExecutor(1) as pool:
        yield pool.submit(asyncio.run, run)


async def test_kills_on_irc_lose_nothing(tmp_path):
    assert "5 kills" in await kills.on_irc(tmp_path, SEED, kills=5, duels=5)


async def test_kills_on_matrix_lose_nothing_and_repeat_nothing(tmp_path, synapse):
    assert ", 0 said again" in await kills.on_matrix(tmp_path, SEED, synapse, kills=2, duels=1)


@pytest.mark.parametrize(
    "mishap", [mishaps.file_size_limit, mishaps.locked, mishaps.unusable, mishaps.damaged_inside]
)
async def test_a_mishap_is_named_and_loses_nothing(tmp_path, mishap):
    assert "steps" in await mishap(tmp_path)


async def test_the_checks_notice_a_double_payment_and_a_lost_step(tmp_path):
    async with on_ngircd(tmp_path) as stage:
        bot = stage.cast()
        await stage.begin()
        await stage.finish()
        with database.writer(bot.data) as db:
            db.execute("UPDATE ledger SET change = 2 * change WHERE cause = 'start'")
        with pytest.raises(AssertionError, match="the records pay"):
            await books.check_all(bot, stage.matches)
        with database.writer(bot.data) as db:
            db.execute("DELETE FROM steps WHERE number = 4")
        with pytest.raises(AssertionError, match="not in the store"):
            books.check_announced(bot, stage.matches)


def test_spam_neither_floods_the_bot_off_nor_times_anybody_out(flood_run):
    assert "commands of spam" in flood_run.result()
