"""Every figure about a decker, for chat and the site, with those who were merged into them."""

import heapq
from collections.abc import Iterator
from itertools import groupby, islice
from typing import NamedTuple

from bot.store.careers import OWN_SEATS
from bot.store.ledger import Cause, Ledger, Standing
from bot.store.people.words import owned_handle
from bot.store.repository import ALL_IDS, Repository


class Placing(NamedTuple):
    standing: Standing = Standing()
    rank: int | None = None


class Rivalry(NamedTuple):
    decker_id: int
    handle: str
    met: int
    wins: int
    losses: int
    rp_change: int


class _Change(NamedTuple):
    entry_id: int
    before: int
    after: int


class Figures(Repository):
    def placing(self, season_id: int, decker_id: int) -> Placing:
        rows = self._standings(decker_id, season_id).get(season_id)
        if not rows:
            return Placing()
        return Placing(_as_one(rows), Ledger(self._db).rank(season_id, rows[0][0]))

    def career(self, decker_id: int) -> dict[int, Standing]:
        """By season."""
        return {season: _as_one(rows) for season, rows in self._standings(decker_id).items()}

    def rp_history(self, season_id: int, decker_id: int, count: int) -> list[int]:
        """The RP before and after a decker's latest changes, oldest first.

        Each is an RP that was really held, by them or by a decker who has been merged into them.
        """
        each = (self._changes(season_id, own_id) for own_id in self.all_ids(decker_id))
        changes = list(islice(heapq.merge(*each, reverse=True), count))[::-1]
        if not changes:
            return []
        history = [changes[0].before, *(change.after for change in changes)]
        today = self.placing(season_id, decker_id).standing.rp
        return history if history[-1] == today else [*history, today]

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

    def _standings(
        self, decker_id: int, season_id: int | None = None
    ) -> dict[int, list[tuple[int, Standing]]]:
        """An archived season holds a row for each who was a decker then, the lowest RP first."""
        found: dict[int, list[tuple[int, Standing]]] = {}
        for season, own_id, *standing in self._run(
            f"""SELECT season_id, decker_id, rp, wins, losses, draws FROM standings
                WHERE decker_id IN {ALL_IDS} AND season_id = coalesce(?2, season_id)
                ORDER BY wins + losses + draws = 0, rp""",
            decker_id,
            season_id,
        ):
            found.setdefault(season, []).append((own_id, Standing(*standing)))
        return found

    def _changes(self, season_id: int, own_id: int) -> Iterator[_Change]:
        """Newest first, with those of one duel added up. One id's entries add up to its RP."""
        sql = "SELECT rp FROM standings WHERE season_id = ? AND decker_id = ?"
        rp = self._value(sql, season_id, own_id) or 0
        entries = self._run(
            """SELECT id, change, cause, iif(duel_id IS NULL OR cause = 'void', -id, duel_id)
               FROM ledger WHERE decker_id = ? AND season_id = ? ORDER BY id DESC""",
            own_id,
            season_id,
        )
        for _, group in groupby(entries, lambda entry: entry[3]):
            ids, changes, causes, _ = zip(*group, strict=True)
            after, rp = rp, rp - sum(changes)
            if causes[0] not in (Cause.START, Cause.LINK):
                yield _Change(ids[0], rp, after)


def _as_one(rows: list[tuple[int, Standing]]) -> Standing:
    """As a merge does, it adds the duels up and keeps the lower RP."""
    _, *tallies = zip(*(standing for _, standing in rows), strict=True)
    return Standing(rows[0][1].rp, *map(sum, tallies))
