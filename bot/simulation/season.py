"""A season among deckers who keep their RP from one duel to the next."""

from collections.abc import Iterator, Mapping
from random import Random

from bot.simulation.duels import Player, play
from rules.duel.ruleset import MIN_RP, STARTING_RP, Ruleset
from rules.duel.state import Duel, Seat


class Season:
    """It has no calendar, so every duel is rated, and nobody reboots."""

    def __init__(self, population: int) -> None:
        self.rp = [STARTING_RP] * population

    def duels(
        self, players: Mapping[Seat, Player], rules: Ruleset, count: int, random: Random
    ) -> Iterator[Duel]:
        """Pair deckers at random, for `count` duels or until fewer than two can bid."""
        able = list(range(len(self.rp)))
        last_opponent: dict[int, int] = {}
        for _ in range(count):
            if len(able) < 2:
                return
            one, other = random.sample(able, 2)
            grudge = last_opponent.get(one) == other or last_opponent.get(other) == one
            last_opponent |= {one: other, other: one}
            terms = Duel.between(self.rp[one], self.rp[other], rules, grudge=grudge)
            duel = play(terms, players, random)
            assert duel.result
            for decker, seat in ((one, Seat.CHALLENGER), (other, Seat.DEFENDER)):
                self.rp[decker] = duel.result.rp(seat)
                if self.rp[decker] < MIN_RP:
                    able.remove(decker)
            yield duel
