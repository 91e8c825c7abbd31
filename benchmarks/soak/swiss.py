"""Kills during a Swiss: in its duels, between its calls, and while a round is being paired."""

import re
import sqlite3
from collections.abc import Sequence
from functools import partial
from pathlib import Path
from random import Random

from benchmarks.soak import kills
from benchmarks.soak.duellists import Match
from benchmarks.soak.stage import Stage
from bot.store.store import Store
from rules.tournament import Tournament, champion
from tests.live.duelling import Player
from tests.servers.ngircd import Ngircd


class Entrants(Match):
    """They duel whomever they are called to meet."""

    may_meet_again = False

    def __init__(self, players: Sequence[Player], random: Random, think: float) -> None:
        super().__init__(players, random, think)
        self.champion: str | None = None
        self.draws: list[Tournament] = []  # as each kill left it
        self._called: set[tuple[str, ...]] = set()
        self._beaten: set[tuple[str, ...]] = set()

    def check(self, db: sqlite3.Connection) -> None:
        store = Store(db)
        tourney = store.tournaments.get(1)
        draw = tourney and tourney.draw
        assert draw, "the draw is lost"

        def handles(*ids: int) -> tuple[str, ...]:
            return tuple(store.deckers.get(each).handle for each in ids)

        paired = [handles(*match.players) for match in draw.matches]
        is_new = len(set(map(frozenset, paired))) == len(paired)
        assert is_new or self.may_meet_again, "two deckers meet twice"
        assert self._called <= set(paired), f"not in the draw: {self._called - set(paired)}"
        won = {handles(m.winner, *m.losers) for m in draw.matches if m.winner}
        assert self._beaten <= won, "a result is not in the draw"
        for old in self.draws[-1].matches if self.draws else ():
            new = draw.matches[old.number - 1]
            assert new == old if old.verdict else new.players == old.players, (old, new)
        duels = dict(db.execute("SELECT id, ended FROM duels").fetchall())
        decided = [match for match in draw.matches if match.verdict]
        assert {m.duel for m in decided} == {n for n in duels if duels[n]}, "a duel decided nothing"
        for match in decided:
            duel = store.history.get(match.duel)
            assert match.winner == (duel.winner and duel.seats[duel.winner].decker_id), match
        if self.champion:
            assert (self.champion,) == handles(champion(draw))
        self.draws.append(draw)

    async def _unprompted(self) -> None:
        pass

    async def _hear(self, words: str) -> None:
        await super()._hear(words)
        if words.startswith("Round "):
            self._called.update(
                re.findall(f"{self._ours.pattern} against {self._ours.pattern}", words)
            )
        self._beaten.update(re.findall(r": (\w+) beats (\w+)\.", words))
        if crowned := re.search(r"(\w+) is the champion", words):
            self.champion = crowned[1]
        for player in self.players if "say !accept" in words else ():
            if re.search(rf"\b{player.name}\b", words):
                await player.say("!accept")


async def run(folder: Path, seed: int, entrants: int = 16, rounds: int = 8) -> str:
    crowd, count, checked = await kill_during(folder, seed, f"swiss {rounds}", Entrants, entrants)
    assert len(crowd.numbers) == entrants // 2 * crowd.draws[-1].drawn, "a match was not played"
    pairing = sum(draw.awaits_pairing for draw in crowd.draws)
    return f"{count} kills, {pairing} in a pairing: {crowd.draws[-1].drawn} rounds, {checked}"


async def kill_during(
    folder: Path, seed: int, terms: str, kind: type[Entrants], entrants: int
) -> tuple[Entrants, int, str]:
    """Kill the bot all through a tournament. Return its crowd, the kills and what was checked."""
    async with Stage(folder, seed) as stage:
        stage.add_irc(stage.enter_context(Ngircd()))
        boss, *players = await stage.on_irc("Boss", *["Moth"] * entrants)
        stage.pair(*players, think=0.2, kind=kind)
        bot, [crowd] = stage.cast(), stage.matches
        await bot.start()
        await boss.asks(f"!ref tourney open {terms} rated", "(Swiss|melee) #1")
        for player in players:
            await player.say("!tourney join")
        await boss.hears(rf"Entrants: {entrants}\.")
        await boss.asks("!ref tourney start", "The draw is made|The melee is on")
        await stage.play()
        count = 0
        while not crowd.champion:
            count += await kills.kill(stage, 2, 2, is_over=lambda: bool(crowd.champion))
            # On a busy machine no such life is long enough to pair a round.
            await stage.until(partial(_waits_for_a_step, crowd, crowd.told.total()))
        return crowd, count, await stage.finish()


def _waits_for_a_step(crowd: Entrants, told: int) -> list[Match]:
    return [] if crowd.champion or crowd.told.total() > told else [crowd]
