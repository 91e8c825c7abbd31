"""Kills while most of a room's duels wait in the queue."""

import sqlite3
from collections.abc import Sequence
from pathlib import Path
from random import Random

from benchmarks.soak import books, kills
from benchmarks.soak.duellists import Match
from benchmarks.soak.stage import Stage
from tests.live.duelling import Player
from tests.servers.ngircd import Ngircd

_PLACES = 2
_WAITING = "SELECT handle FROM queue JOIN deckers d ON d.id = challenger_id ORDER BY queue.id"
_BEGUN = """SELECT name FROM seats JOIN names ON id = name_id
            WHERE seat = 'challenger' AND duel_id > ? ORDER BY duel_id"""


class QueuedPair(Match):
    """Once told that they are queued they never ask again, so a lost place leaves them stuck."""

    def __init__(self, players: Sequence[Player], random: Random, think: float) -> None:
        super().__init__(players, random, think)
        self.is_queued = False
        self.queues: list[tuple[int, list[str]]] = []  # at each kill: the last duel, and who waited

    @property
    def is_fighting(self) -> bool:
        return self.is_queued or super().is_fighting

    def check(self, db: sqlite3.Connection) -> None:
        name, waiting = self.players[0].name, _handles(db, _WAITING)
        if self.is_queued:
            # A crash may repeat the line from before their last duel.
            begun = _handles(db, _BEGUN, max(self.ended, default=1) - 1)
            assert name in waiting + begun, f"{name} was told of a place, and has none"
        (live,) = db.execute("SELECT count(*) FROM bouts").fetchone()
        assert live <= _PLACES, f"{live} duels at once"
        (last,) = db.execute("SELECT max(id) FROM duels").fetchone()
        if self.queues:
            then, waited = self.queues[-1]
            order = _handles(db, _BEGUN, then) + waiting
            assert order[: len(waited)] == waited, f"{waited} waited, and the order is {order}"
        self.queues.append((last, waiting))

    async def _hear(self, words: str) -> None:
        await super()._hear(words)
        assert "queued game is off" not in words, words
        if "your duel is number" in words or words.startswith("Duel #"):
            self.is_queued = "in the queue" in words


def _handles(db: sqlite3.Connection, sql: str, *values: object) -> list[str]:
    return [handle for (handle,) in db.execute(sql, values)]


async def run(folder: Path, seed: int, count: int = 50, pairs: int = 8) -> str:
    async with Stage(folder, seed) as stage:
        stage.add_irc(stage.enter_context(Ngircd()))
        stage.arena["max_duels_per_room"] = _PLACES
        for _ in range(pairs):
            stage.pair(*await stage.on_irc("Moth", "Razor"), kind=QueuedPair)
        checked = await kills.again_and_again(stage, count, longest_life=1)
        with books.copy_of(stage.bot) as db:
            assert not _handles(db, _WAITING), "a game is still queued"
        waited = sum(len(waiting) for _, waiting in stage.matches[0].queues)
        assert waited, "no kill found a queue"
        return f"{checked}, {waited} places kept"
