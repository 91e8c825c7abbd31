"""Kills during a melee: in its duels, as people are paired, at its bell and in its final."""

import sqlite3
from collections.abc import Sequence
from functools import partial
from pathlib import Path
from random import Random

from benchmarks.soak import kills
from benchmarks.soak.stage import Stage
from benchmarks.soak.swiss import Entrants, waits_for_a_step
from bot.store.store import Store
from tests.live.duelling import Player
from tests.servers.ngircd import Ngircd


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
    async with Stage(folder, seed) as stage:
        stage.add_irc(stage.enter_context(Ngircd()))
        boss, *players = await stage.on_irc("Boss", *["Moth"] * entrants)
        stage.pair(*players, think=0.2, kind=Brawlers)
        bot, [crowd] = stage.cast(), stage.matches
        await bot.start()
        await boss.asks(f"!ref tourney open melee {length} rated", "melee #1")
        for player in players:
            await player.say("!tourney join")
        await boss.hears(rf"Entrants: {entrants}\.")
        await boss.asks("!ref tourney start", "The melee is on")
        await stage.play()
        count = 0
        while not crowd.champion:
            count += await kills.kill(stage, 2, 2, is_over=lambda: bool(crowd.champion))
            await stage.until(partial(waits_for_a_step, crowd, crowd.told.total()))
        checked = await stage.finish()
        assert crowd.draws[-1].final, "there was no final"
        return f"{count} kills, {sum(draw.rung for draw in crowd.draws)} after the bell: {checked}"
