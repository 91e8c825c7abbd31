"""What anyone may read. No query here selects a bid, a live duel's state or a private practice."""

import json
from typing import NamedTuple

from bot.store.deckers import Decker
from bot.store.history import SUMMARIES, Summary, summary
from bot.store.ledger import Rung, Standing
from bot.store.shelf import Shelf
from rules.duel.state import Seat, Stats

_DUELS = SUMMARIES.format(source="duels")
_LIVE = "bouts CROSS JOIN duels ON duels.id = bouts.duel_id"
_OWN = "seats AS own CROSS JOIN duels ON duels.id = own.duel_id"


class PublicStep(NamedTuple):
    number: int
    by: Seat | None
    action: str | None  # None: the opening
    rolls: list[int] | None
    says: str | None
    narration: list[list[tuple[str, str]]]  # messages, each of (text, look) spans
    shown: tuple[Stats, Stats]


class Rivalry(NamedTuple):
    decker_id: int
    handle: str
    met: int
    wins: int
    losses: int
    rp_change: int


class Spectators(Shelf):
    def duel(self, duel_id: int) -> Summary | None:
        return next(iter(self._duels(f"{_DUELS} WHERE id = ? AND NOT private", duel_id)), None)

    def live(self, arena_id: int, count: int, skip: int = 0) -> list[Summary]:
        sql = f"""{SUMMARIES.format(source=_LIVE)} WHERE arena_id = ? AND NOT private
                  ORDER BY bouts.duel_id DESC LIMIT ? OFFSET ?"""
        return self._duels(sql, arena_id, count, skip)

    def count_live(self, arena_id: int) -> int:
        sql = f"SELECT count(*) FROM {_LIVE} WHERE arena_id = ? AND NOT private"
        return int(self._value(sql, arena_id))

    def live_duel_of(self, arena_id: int, decker_id: int) -> Summary | None:
        sql = f"""{_DUELS} WHERE id = (SELECT duel_id FROM corners WHERE decker_id = ?)
                  AND arena_id = ? AND NOT private"""
        return next(iter(self._duels(sql, decker_id, arena_id)), None)

    def results(self, arena_id: int, before: int, count: int) -> list[Summary]:
        sql = f"""{_DUELS} WHERE arena_id = ? AND private = 0 AND id < ? AND ended
                  ORDER BY id DESC LIMIT ?"""
        return self._duels(sql, arena_id, before, count)

    def results_of(self, arena_id: int, decker_id: int, before: int, count: int) -> list[Summary]:
        sql = f"""{SUMMARIES.format(source=_OWN)}
                  WHERE own.decker_id = ? AND own.duel_id < ? AND arena_id = ? AND NOT private
                  AND ended ORDER BY own.duel_id DESC LIMIT ?"""
        return self._duels(sql, decker_id, before, arena_id, count)

    def meetings(self, tournament_id: int) -> dict[frozenset[int], int]:
        """The duel of each pair of deckers. One that was played again gives the later."""
        rows = self._run(
            """SELECT id, c.decker_id, d.decker_id FROM duels
               CROSS JOIN seats AS c ON c.duel_id = id AND c.seat = 'challenger'
               CROSS JOIN seats AS d ON d.duel_id = id AND d.seat = 'defender'
               WHERE tournament_id = ? AND NOT private ORDER BY id""",
            tournament_id,
        )
        return {frozenset(pair): duel_id for duel_id, *pair in rows}

    def steps(self, duel_id: int, start: int, count: int) -> list[PublicStep]:
        rows = self._run(
            """SELECT number, json_extract(entry, '$.by', '$.action', '$.rolls', '$.says'),
                      narration, shown
               FROM steps WHERE duel_id = ? AND number >= ? ORDER BY number LIMIT ?""",
            duel_id,
            start,
            count,
        )
        steps = []
        for number, entry, narration, shown in rows:
            by, action, rolls, says = json.loads(entry) if entry else [None] * 4
            challenger, defender = json.loads(shown)
            stats = Stats(*challenger), Stats(*defender)
            told = json.loads(narration)
            steps.append(PublicStep(number, by and Seat(by), action, rolls, says, told, stats))
        return steps

    def last_step(self, duel_id: int) -> int:
        return int(self._value("SELECT max(number) FROM steps WHERE duel_id = ?", duel_id))

    def decker(self, decker_id: int) -> Decker | None:
        """An id from before a link gives the decker that it became."""
        row = self._run(
            """SELECT id, handle FROM deckers
               WHERE id = (SELECT coalesce(merged_into, id) FROM deckers WHERE id = ?)""",
            decker_id,
        ).fetchone()
        return Decker(*row) if row else None

    def is_known_in(self, arena_id: int, decker_id: int) -> bool:
        """Whether they have been on the arena's ladder, or have duelled there in public."""
        sql = f"""SELECT EXISTS (SELECT 1 FROM standings CROSS JOIN seasons ON id = season_id
                                 WHERE decker_id = ?1 AND arena_id = ?2)
                  OR EXISTS (SELECT 1 FROM {_OWN}
                             WHERE decker_id = ?1 AND arena_id = ?2 AND NOT private)"""
        return bool(self._value(sql, decker_id, arena_id))

    def career(self, decker_id: int) -> dict[int, Rung]:
        """By season. An archived one may hold them as they were before a link."""
        rows = self._run(
            """SELECT season_id, id, handle, rp, wins, losses, draws
               FROM deckers CROSS JOIN standings ON decker_id = id
               WHERE id = ?1 OR merged_into = ?1 ORDER BY id = ?1""",
            decker_id,
        )
        return {row[0]: Rung(row[1], row[2], Standing(*row[3:])) for row in rows}

    def ladder_size(self, season_id: int) -> int:
        return int(self._value("SELECT count(*) FROM standings WHERE season_id = ?", season_id))

    def rank(self, season_id: int, decker_id: int, rp: int) -> int:
        sql = """SELECT 1 + (SELECT count(*) FROM standings WHERE season_id = ?1 AND rp > ?3)
                          + (SELECT count(*) FROM standings
                             WHERE season_id = ?1 AND rp = ?3 AND decker_id < ?2)"""
        return int(self._value(sql, season_id, decker_id, rp))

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

    def rivalries(self, arena_id: int, decker_id: int, within: int, count: int) -> list[Rivalry]:
        """The most frequent opponents in a decker's latest `within` duels that stand."""
        rows = self._run(
            f"""SELECT other.decker_id, (SELECT handle FROM deckers WHERE id = other.decker_id),
                       count(*), sum(winner IS mine.seat), sum(winner IS other.seat),
                       total(mine.rp_change)
                FROM (SELECT duel_id, seat, winner, rp_change FROM {_OWN}
                      WHERE decker_id = ?1 AND arena_id = ?2 AND NOT private AND NOT voided
                      AND ending != 'aborted' ORDER BY duel_id DESC LIMIT ?3) AS mine
                CROSS JOIN seats AS other ON other.duel_id = mine.duel_id
                WHERE other.decker_id != ?1
                GROUP BY 1 ORDER BY 3 DESC, max(mine.duel_id) DESC LIMIT ?4""",
            decker_id,
            arena_id,
            within,
            count,
        )
        return [Rivalry._make([*row[:-1], int(row[-1])]) for row in rows]

    def _duels(self, sql: str, *values: object) -> list[Summary]:
        return [summary(row) for row in self._run(sql, *values)]
