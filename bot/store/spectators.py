"""What anyone may read. Nothing here gives out a bid, a reserve, dice or a private practice."""

import math
from collections.abc import Sequence
from typing import NamedTuple

from adapters.text import Text
from bot.store.careers import OWN_SEATS
from bot.store.history import SUMMARIES, History, Summary, summary
from bot.store.live_duels import LiveDuels
from bot.store.repository import ALL_IDS, Repository
from bot.store.tournaments import Tournaments, Tourney
from rules.duel.state import End, Seat, Stats

_DUELS = SUMMARIES.format(source="duels")
_LIVE = "bouts CROSS JOIN duels ON duels.id = bouts.duel_id"


class PublicStep(NamedTuple):
    number: int
    by: Seat | None
    action: str | None  # None: the opening
    rolls: list[int] | None
    says: Sequence[str]
    narration: list[Text]
    shown: tuple[Stats, Stats]


class Turn(NamedTuple):
    due: tuple[Seat, ...]
    is_bid: bool
    paused: bool
    slow: bool


def _is_overturned(duel: Summary, tourney: Tourney) -> bool:
    matches = tourney.draw.matches if tourney.draw else ()
    if duel.end in (None, End.ABORTED) or any(match.duel == duel.id for match in matches):
        return False
    players = {seated.decker_id for seated in duel.seats.values()}
    winner = duel.seats[duel.winner].decker_id if duel.winner else None
    corrections = [m.winner for m in matches if m.corrected and set(m.players) == players]
    # The duels of a cancelled tournament go on, and decide no match.
    return winner not in corrections and bool(corrections or not tourney.cancelled)


class Spectators(Repository):
    def duel(self, duel_id: int) -> Summary | None:
        return next(iter(self._duels(f"{_DUELS} WHERE id = ? AND NOT private", duel_id)), None)

    def live(self, arena_id: int, count: int, skip: int = 0) -> list[Summary]:
        sql = f"""{SUMMARIES.format(source=_LIVE)} WHERE arena_id = ? AND NOT private
                  ORDER BY bouts.duel_id DESC LIMIT ? OFFSET ?"""
        return self._duels(sql, arena_id, count, skip)

    def count_live(self, arena_id: int) -> int:
        sql = f"SELECT count(*) FROM {_LIVE} WHERE arena_id = ? AND NOT private"
        return int(self._value(sql, arena_id))

    def live_duels_of(self, arena_id: int, decker_id: int) -> list[Summary]:
        sql = f"""{_DUELS} WHERE id IN (SELECT duel_id FROM corners WHERE decker_id = ?1
                      UNION ALL SELECT duel_id FROM slow_seats WHERE decker_id = ?1)
                  AND +arena_id = ?2 AND NOT private"""
        return self._duels(sql, decker_id, arena_id)

    def turn(self, duel_id: int) -> Turn | None:
        """All of a live duel's state that is public."""
        live = LiveDuels(self._db).get(duel_id)
        return Turn(live.duel.due, not live.duel.actor, live.paused, live.slow) if live else None

    def results(self, arena_id: int, before: int, count: int) -> list[Summary]:
        """Those that ended before the duel `before` did, the latest first."""
        sql = f"""{_DUELS} WHERE arena_id = ? AND private = 0 AND ended IS NOT NULL
                  AND (ended, id) < (?, ?) ORDER BY ended DESC, id DESC LIMIT ?"""
        return self.with_rulings(self._duels(sql, arena_id, *self._end_of(before), count))

    def results_of(self, season_id: int, decker_id: int, before: int, count: int) -> list[Summary]:
        """As `results`, for one decker. Twice the seats are read: linked deckers may have met."""
        sql = f"""{_DUELS} WHERE id IN (
                      SELECT id FROM {OWN_SEATS}
                      WHERE decker_id IN {ALL_IDS} AND season_id = ?2 AND NOT private
                      AND (ended, id) < (?3, ?4) ORDER BY ended DESC, id DESC LIMIT 2 * ?5)
                  ORDER BY ended DESC, id DESC LIMIT ?5"""
        duels = self._duels(sql, decker_id, season_id, *self._end_of(before), count)
        return self.with_rulings(duels)

    def with_rulings(self, duels: list[Summary]) -> list[Summary]:
        """Mark those whose tournament match an operator has since corrected or taken back."""
        ids = filter(None, {duel.tournament_id for duel in duels})
        tourneys = {each: Tournaments(self._db).get(each) for each in ids}
        return [
            duel._replace(overturned=True)
            if (tourney := tourneys.get(duel.tournament_id or 0)) and _is_overturned(duel, tourney)
            else duel
            for duel in duels
        ]

    def unsettled_in(self, tournament_id: int, since: float) -> list[Summary]:
        """A tournament's duels that are live, or ended after `since`."""
        sql = f"""{_DUELS} WHERE tournament_id = ?
                  AND (ended IS NULL OR ended >= ? AND ending != 'aborted') ORDER BY id"""
        return self._duels(sql, tournament_id, since)

    def tournament_ended(self, tournament_id: int) -> float | None:
        sql = "SELECT ended FROM tournaments WHERE id = ?"
        ended: float | None = self._value(sql, tournament_id)
        return ended

    def steps(self, duel_id: int, start: int, count: int) -> list[PublicStep]:
        steps = []
        for number, entry, told, shown, _, says in History(self._db).steps(duel_id, start, count):
            by, action, rolls = map((entry or {}).get, ("by", "action", "rolls"))
            steps.append(PublicStep(number, by and Seat(by), action, rolls, says, told, shown))
        return steps

    def last_step(self, duel_id: int) -> int:
        return int(self._value("SELECT max(number) FROM steps WHERE duel_id = ?", duel_id))

    def is_known_in(self, arena_id: int, decker_id: int) -> bool:
        """Whether they have been on the arena's ladder, or have duelled there in public."""
        sql = f"""SELECT EXISTS (SELECT 1 FROM standings CROSS JOIN seasons ON id = season_id
                                 WHERE decker_id = ?1 AND arena_id = ?2)
                  OR EXISTS (SELECT 1 FROM {OWN_SEATS}
                             WHERE decker_id IN {ALL_IDS} AND arena_id = ?2 AND NOT private)"""
        return bool(self._value(sql, decker_id, arena_id))

    def _end_of(self, duel_id: int) -> tuple[float, int]:
        """Return where to page from: this duel's end, or else that of the next public result."""
        sql = "SELECT ended, id FROM duels WHERE id >= ? AND ended AND NOT private ORDER BY id"
        return self._run(f"{sql} LIMIT 1", duel_id).fetchone() or (math.inf, 0)

    def _duels(self, sql: str, *values: object) -> list[Summary]:
        return [summary(row) for row in self._run(sql, *values)]
