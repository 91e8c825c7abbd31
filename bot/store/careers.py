"""A decker's past duels and figures, with those of the deckers that were linked into them."""

import heapq
import json
from collections.abc import Collection, Iterator
from itertools import groupby, islice, takewhile
from operator import itemgetter
from typing import NamedTuple

from bot.durations import DAY
from bot.store.history import SUMMARIES, Summary, summary
from bot.store.ledger import Cause, Ledger, Standing
from bot.store.people.words import owned_handle
from bot.store.repository import ALL_IDS, Repository, to_json
from rules.duel.state import End, Seat, Stat

OWN_SEATS = "seats AS own CROSS JOIN duels ON duels.id = own.duel_id"
_THEIRS = SUMMARIES.format(source=OWN_SEATS)
# A slow duel can end after many that began later, and any duel can end before its last bid.
_LOOKED_AT = 100
_LAST_BID_STEP = 3


class Careers(Repository):
    def finished(self, arena_id: int, decker_id: int, count: int) -> list[Summary]:
        """The newest, without private practices."""
        duels = self._newest(decker_id, "arena_id = ? AND ended AND NOT private", arena_id)
        return list(islice(duels, count))

    def before(self, duel_id: int, arena_id: int | None, decker_id: int) -> Iterator[Summary]:
        """Newest first, in one arena or in all."""
        which = "own.duel_id < ? AND arena_id = coalesce(?, arena_id)"
        return self._newest(decker_id, which, duel_id, arena_id)

    def last_ended(self, arena_id: int, decker_id: int, *, private: bool) -> Summary | None:
        """With `private`, it may be a private practice."""
        duels = self._lately_ended(decker_id, "arena_id = ? AND private <= ?", arena_id, private)
        return next(iter(duels), None)

    def ended_since(self, decker_id: int, since: float) -> bool:
        return any((duel.ended or 0) > since for duel in self._lately_ended(decker_id, "TRUE"))

    def last_build(self, decker_id: int) -> dict[Stat, int] | None:
        """All four bids of their latest finished duel that had them."""
        sql = "SELECT entry FROM steps WHERE duel_id = ? AND number BETWEEN 1 AND ?"
        for duel in self._lately_ended(decker_id, "TRUE"):
            entries = (json.loads(entry) for (entry,) in self._run(sql, duel.id, _LAST_BID_STEP))
            build = {
                Stat(stat): points
                for entry in entries
                if entry["action"] == "bid" and duel.seats[entry["by"]].decker_id == decker_id
                for stat, points in entry["stats"].items()
            }
            if len(build) == len(Stat):
                return build
        return None

    def latest_opponent_is(self, arena_id: int, decker_id: int, other_id: int) -> bool:
        latest = next(self._counted(arena_id, decker_id), None)
        return latest is not None and latest.has(other_id)

    def meetings_since(self, arena_id: int, decker_id: int, other_id: int, since: float) -> int:
        recent = takewhile(lambda d: (d.ended or 0) > since, self._counted(arena_id, decker_id))
        return sum(duel.has(other_id) for duel in recent)

    def has_duelled(self, decker_id: int, *, rated: bool = False) -> bool:
        """Whether they have finished a duel, or a rated one."""
        sql = f"SELECT 1 FROM {OWN_SEATS} WHERE decker_id IN {ALL_IDS} AND ended AND rated >= ?2"
        return bool(self._value(f"{sql} LIMIT 1", decker_id, rated))

    def practices(self, decker_id: int) -> list[tuple[str, End, Seat | None, int]]:
        """How many of a decker's practices had each opponent's handle, ending and winner."""
        rows = self._run(
            f"""SELECT (SELECT name FROM names WHERE id = house.name_id), ending, winner, count(*)
                FROM {OWN_SEATS} CROSS JOIN seats AS house
                ON house.duel_id = id AND house.seat = 'defender' AND house.decker_id IS NULL
                WHERE own.decker_id IN {ALL_IDS} AND ended AND NOT rated GROUP BY 1, 2, 3""",
            decker_id,
        )
        return [(handle, End(end), won and Seat(won), count) for handle, end, won, count in rows]

    def has_duelled_in(self, arena_ids: Collection[int], decker_id: int) -> bool:
        """Whether they have begun any duel in one of these arenas."""
        sql = f"""SELECT 1 FROM {OWN_SEATS} WHERE decker_id IN {ALL_IDS}
                  AND arena_id IN (SELECT value FROM json_each(?2)) LIMIT 1"""
        return bool(arena_ids and self._value(sql, decker_id, to_json(list(arena_ids))))

    def _counted(self, arena_id: int, decker_id: int) -> Iterator[Summary]:
        duels = self._newest(decker_id, "arena_id = ? AND rated", arena_id)
        return (duel for duel in duels if duel.counts)

    def _lately_ended(self, decker_id: int, which: str, *values: object) -> list[Summary]:
        """The last to end comes first."""
        duels = islice(self._newest(decker_id, f"ended AND {which}", *values), _LOOKED_AT)
        return sorted(duels, key=lambda duel: (duel.ended, duel.id), reverse=True)

    def _newest(self, decker_id: int, which: str, *values: object) -> Iterator[Summary]:
        """Each id's seats are read along the index, since one query would sort them all first."""
        sql = f"{_THEIRS} WHERE own.decker_id = ? AND {which} ORDER BY own.duel_id DESC"
        each = [self._run(sql, own_id, *values) for own_id in self.all_ids(decker_id)]
        rows = heapq.merge(*each, key=itemgetter(0), reverse=True)
        # Two deckers who were linked may have fought each other.
        return (summary(next(same)) for _, same in groupby(rows, itemgetter(0)))


class HostMeetings(Repository):
    """The last day's rated duels between two guests from one host."""

    def add(self, duel_id: int, now: float) -> None:
        self._run("DELETE FROM host_meetings WHERE at <= ?", now - DAY)
        self._run("INSERT INTO host_meetings VALUES (?, ?)", duel_id, now)

    def today(self, arena_id: int, decker_id: int, now: float) -> int:
        """Live duels count, or many could be begun at once."""
        sql = f"""SELECT count(*) FROM host_meetings
                  CROSS JOIN duels ON id = host_meetings.duel_id
                  CROSS JOIN seats ON seats.duel_id = id
                  WHERE decker_id IN {ALL_IDS} AND at > ?2 AND arena_id = ?3
                  AND NOT voided AND ending IS NOT 'aborted'"""
        return int(self._value(sql, decker_id, now - DAY, arena_id))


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
    """Every figure about a decker, so that chat and the site agree."""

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
