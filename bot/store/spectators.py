"""What anyone may read. Nothing here gives out a bid, a reserve, dice or a private practice."""

import math
from collections.abc import Sequence
from typing import NamedTuple

from adapters.text import Text
from bot.store.careers import OWN_SEATS
from bot.store.history import SUMMARIES, History, Summary, summary
from bot.store.ledger import Rung, Standing
from bot.store.live_duels import LiveDuels
from bot.store.repository import ALL_IDS, Repository
from bot.store.words import owned_handle
from rules.duel.state import Seat, Stats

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


class Rivalry(NamedTuple):
    decker_id: int
    handle: str
    met: int
    wins: int
    losses: int
    rp_change: int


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
        return self._duels(sql, arena_id, *self._end_of(before), count)

    def results_of(self, season_id: int, decker_id: int, before: int, count: int) -> list[Summary]:
        """Two deckers who were linked may have fought, so twice as many seats are read."""
        sql = f"""{_DUELS} WHERE id IN (
                      SELECT id FROM {OWN_SEATS}
                      WHERE decker_id IN {ALL_IDS} AND season_id = ?2 AND NOT private
                      AND (ended, id) < (?3, ?4) ORDER BY ended DESC, id DESC LIMIT 2 * ?5)
                  ORDER BY ended DESC, id DESC LIMIT ?5"""
        return self._duels(sql, decker_id, season_id, *self._end_of(before), count)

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

    def career(self, decker_id: int) -> dict[int, Rung]:
        """By season. An archived one may hold them as they were before a link."""
        rows = self._run(
            """SELECT season_id, id, handle, rp, wins, losses, draws
               FROM deckers CROSS JOIN standings ON decker_id = id
               WHERE id = ?1 OR merged_into = ?1 ORDER BY id = ?1""",
            decker_id,
        )
        return {
            row[0]: Rung(row[1], owned_handle(row[1], row[2]), Standing(*row[3:])) for row in rows
        }

    def changes(self, season_id: int, decker_id: int, count: int) -> list[int]:
        """A decker's latest changes of RP, newest first, with those of one duel added up."""
        rows = self._run(
            """SELECT sum(change) FROM (
                   SELECT id, change, cause, duel_id FROM ledger
                   WHERE decker_id = ? AND season_id = ? AND cause != 'start'
                   ORDER BY id DESC LIMIT ?)
               GROUP BY iif(duel_id IS NULL OR cause = 'void', -id, duel_id)
               ORDER BY max(id) DESC""",
            decker_id,
            season_id,
            count,
        )
        return [change for (change,) in rows]

    def rivalries(self, season_id: int, decker_id: int, within: int, count: int) -> list[Rivalry]:
        """The most frequent opponents in a decker's latest `within` duels that stand."""
        stands = "season_id = ?2 AND NOT private AND NOT voided AND ending != 'aborted'"
        rows = self._run(
            f"""SELECT rival.id, rival.handle, count(*), sum(winner IS mine.seat),
                       sum(winner IS other.seat), total(mine.rp_change)
                FROM (SELECT duel_id, seat, winner, rp_change FROM {ALL_IDS} AS ids
                      CROSS JOIN {OWN_SEATS} WHERE decker_id = ids.id AND {stands}
                      AND duel_id > coalesce((
                          SELECT duel_id FROM {OWN_SEATS} WHERE decker_id = ids.id AND {stands}
                          ORDER BY duel_id DESC LIMIT 1 OFFSET ?3), 0)
                      ORDER BY duel_id DESC LIMIT ?3) AS mine
                CROSS JOIN seats AS other ON other.duel_id = mine.duel_id
                    AND other.seat != mine.seat
                CROSS JOIN deckers AS rival ON rival.id = (
                    SELECT coalesce(merged_into, id) FROM deckers WHERE id = other.decker_id)
                WHERE rival.id != ?1
                GROUP BY 1 ORDER BY 3 DESC, max(mine.duel_id) DESC LIMIT ?4""",
            decker_id,
            season_id,
            within,
            count,
        )
        return [
            Rivalry(who, owned_handle(who, handle), met, wins, losses, int(change))
            for who, handle, met, wins, losses, change in rows
        ]

    def _end_of(self, duel_id: int) -> tuple[float, int]:
        """An id that is not of a public result stands for the next one that is."""
        sql = "SELECT ended, id FROM duels WHERE id >= ? AND ended AND NOT private ORDER BY id"
        return self._run(f"{sql} LIMIT 1", duel_id).fetchone() or (math.inf, 0)

    def _duels(self, sql: str, *values: object) -> list[Summary]:
        return [summary(row) for row in self._run(sql, *values)]
