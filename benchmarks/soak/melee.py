"""Kills during a melee: in its duels, as people are paired, at its bell and in its final."""

import sqlite3
from collections.abc import Sequence
from pathlib import Path
from random import Random

from benchmarks.soak.swiss import Entrants, kill_during
from bot.store.store import Store
from tests.live.duelling import Player


class Brawlers(Entrants):
    may_meet_again = True

    def __init__(self, players: Sequence[Player], random: Random, think: float) -> None:
        super().__init__(players, random, think)
        self._bells: set[int] = set()

    def check(self, db: sqlite3.Connection) -> None:
        super().check(db)
        store, draw = Store(db), self.draws[-1]
        assert len(draw.in_play) == len(store.tournaments.live_duel_ids(1)), "a match has no duel"
        tourney = store.tournaments.get(1)
        if tourney and tourney.ends and not draw.rung:
            self._bells.add(round(tourney.ends))
        assert max(self._bells) - min(self._bells) <= 1, "the bell has moved"


async def run(folder: Path, seed: int, entrants: int = 16, length: str = "1m") -> str:
    crowd, count, checked = await kill_during(folder, seed, f"melee {length}", Brawlers, entrants)
    assert crowd.draws[-1].final, "there was no final"
    return f"{count} kills, {sum(draw.rung for draw in crowd.draws)} after the bell: {checked}"
