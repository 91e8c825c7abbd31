"""Reputation: every change with its cause, and the standings that they add up to."""

from enum import StrEnum
from typing import NamedTuple

from bot.store.history import Summary
from bot.store.people.words import owned_handle
from bot.store.repository import ALL_IDS, Repository
from rules.duel.ruleset import STARTING_RP, clamp


class Cause(StrEnum):
    START = "start"
    POSE = "pose"
    AWARD = "award"
    PENALTY = "penalty"
    ABORT = "abort"
    VOID = "void"
    ADJUSTMENT = "adjustment"
    REBOOT = "reboot"
    LINK = "link"


class Standing(NamedTuple):
    rp: int = STARTING_RP
    wins: int = 0
    losses: int = 0
    draws: int = 0


class Rung(NamedTuple):
    decker_id: int
    handle: str
    standing: Standing


# Until season ?1 is archived, its ladder leaves out the banned and the forgotten.
_ARENA = "(SELECT arena_id FROM seasons WHERE seasons.id = ?1 AND ended IS NULL)"
_FORGOTTEN = "deckers INDEXED BY deckers_forgotten"
_IS_SHOWN = f"""
    NOT EXISTS (SELECT 1 FROM bans WHERE arena_id = {_ARENA} AND decker_id = own.decker_id)
    AND NOT EXISTS (SELECT 1 FROM {_FORGOTTEN}
                    WHERE forgotten AND id = own.decker_id AND {_ARENA})"""


def _left_out(condition: str) -> str:
    """How many of the standings `other` that meet the condition are left out."""
    theirs = f"standings AS other ON other.season_id = ?1 AND {condition} AND other.decker_id ="
    return f"""(
        (SELECT count(*) FROM bans CROSS JOIN {theirs} bans.decker_id WHERE arena_id = {_ARENA})
      + (SELECT count(*) FROM {_FORGOTTEN} CROSS JOIN {theirs} id WHERE forgotten AND {_ARENA}
         AND NOT EXISTS (SELECT 1 FROM bans
                         WHERE arena_id = {_ARENA} AND decker_id = deckers.id)))"""


# The bands above decker ?2, plus those ahead in their own band, less those who are left out.
_RANK = f"""
    SELECT 1
      + (SELECT coalesce(sum(size), 0) FROM bands WHERE season_id = ?1 AND band > own.rp >> 8)
      + (SELECT count(*) FROM standings WHERE season_id = ?1 AND rp > own.rp AND rp <= own.rp | 255)
      + (SELECT count(*) FROM standings WHERE season_id = ?1 AND rp = own.rp AND decker_id < ?2)
      - {_left_out("(-other.rp, +other.decker_id) < (-own.rp, ?2)")}
    FROM standings AS own WHERE season_id = ?1 AND decker_id = ?2 AND {_IS_SHOWN}"""


class Ledger(Repository):
    def standing(self, season_id: int, decker_id: int) -> Standing:
        return self._stored(season_id, decker_id) or Standing()

    def current_standings(self, decker_id: int) -> dict[int, Standing]:
        """By season, for those that are not archived."""
        sql = """SELECT season_id, rp, wins, losses, draws FROM standings
                 JOIN seasons ON seasons.id = season_id WHERE decker_id = ? AND ended IS NULL"""
        return {season_id: Standing(*rest) for season_id, *rest in self._run(sql, decker_id)}

    def pay(
        self,
        season_id: int,
        decker_id: int,
        change: int,
        cause: Cause,
        now: float,
        duel_id: int | None = None,
    ) -> int:
        """The only way that RP changes. Returns the new RP."""
        before = self._open(season_id, decker_id, now).rp
        rp = clamp(before + change)
        self._enter(season_id, decker_id, rp - before, cause, now, duel_id)
        sql = "UPDATE standings SET rp = ? WHERE season_id = ? AND decker_id = ?"
        self._run(sql, rp, season_id, decker_id)
        return rp

    def tally(
        self, season_id: int, decker_id: int, now: float, wins: int, losses: int, draws: int
    ) -> None:
        self._open(season_id, decker_id, now)
        self._run(
            """UPDATE standings SET wins = wins + ?, losses = losses + ?, draws = draws + ?
               WHERE season_id = ? AND decker_id = ?""",
            wins,
            losses,
            draws,
            season_id,
            decker_id,
        )

    def void(self, duel: Summary, now: float) -> None:
        """Take back all that a duel paid, and its place in the tally. It must have counted.

        A reboot since then has made good a loss already, so only what it left is paid back.
        """
        for seat, (decker_id, _, change) in duel.seats.items():
            if decker_id:
                granted = self._paid_since(duel, decker_id, Cause.REBOOT)
                self.pay(duel.season_id, decker_id, -change, Cause.VOID, now, duel.id)
                if granted and (covered := min(granted, -change)):
                    self.pay(duel.season_id, decker_id, -covered, Cause.REBOOT, now, duel.id)
                tally = (duel.winner is seat, duel.winner is seat.other, duel.winner is None)
                self.tally(duel.season_id, decker_id, now, *(-count for count in tally))
        self._run("UPDATE duels SET voided = 1 WHERE id = ?", duel.id)
        sql = """UPDATE records SET record = json_set(record, '$.voided', json('true'))
                 WHERE duel_id = ?"""
        self._run(sql, duel.id)

    def close_standing(self, season_id: int, decker_id: int, now: float) -> None:
        """Take a linked decker off the ladder, leaving a ledger that adds up to nothing."""
        self.pay(season_id, decker_id, -self.standing(season_id, decker_id).rp, Cause.LINK, now)
        sql = "DELETE FROM standings WHERE season_id = ? AND decker_id = ?"
        self._run(sql, season_id, decker_id)

    def ladder(self, season_id: int, count: int, skip: int = 0) -> list[Rung]:
        rows = self._run(
            f"""SELECT decker_id, (SELECT handle FROM deckers WHERE id = decker_id),
                       rp, wins, losses, draws
                FROM standings AS own WHERE season_id = ?1 AND {_IS_SHOWN}
                ORDER BY rp DESC, decker_id LIMIT ?2 OFFSET ?3""",
            season_id,
            count,
            skip,
        )
        return [
            Rung(who, owned_handle(who, handle), Standing(*rest)) for who, handle, *rest in rows
        ]

    def rank(self, season_id: int, decker_id: int) -> int | None:
        rank: int | None = self._value(_RANK, season_id, decker_id)
        return rank

    def ladder_size(self, season_id: int) -> int:
        sql = f"SELECT total(size) - {_left_out('TRUE')} FROM bands WHERE season_id = ?1"
        return int(self._value(sql, season_id))

    def last_reboot(self, arena_id: int, decker_id: int) -> float | None:
        at: float | None = self._value(
            f"""SELECT max(at) FROM ledger WHERE decker_id IN {ALL_IDS} AND cause = 'reboot'
                AND duel_id IS NULL
                AND season_id IN (SELECT id FROM seasons WHERE arena_id = ?2)""",
            decker_id,
            arena_id,
        )
        return at

    def linked_since(self, duel: Summary, decker_id: int) -> bool:
        """Whether a link has replaced the RP that a duel paid."""
        return self._paid_since(duel, decker_id, Cause.LINK) is not None

    def _paid_since(self, duel: Summary, decker_id: int, cause: Cause) -> int | None:
        """The sum of what was paid for this cause after the duel, or None if nothing was."""
        rows = f"FROM ledger WHERE decker_id IN {ALL_IDS} AND season_id = ?2"
        sql = f"""SELECT sum(change) {rows} AND cause = ?4
                  AND id > (SELECT max(id) {rows} AND duel_id = ?3)"""
        paid: int | None = self._value(sql, decker_id, duel.season_id, duel.id, cause.value)
        return paid

    def _stored(self, season_id: int, decker_id: int) -> Standing | None:
        sql = "SELECT rp, wins, losses, draws FROM standings WHERE season_id = ? AND decker_id = ?"
        row = self._run(sql, season_id, decker_id).fetchone()
        return Standing(*row) if row else None

    def _open(self, season_id: int, decker_id: int, now: float) -> Standing:
        if standing := self._stored(season_id, decker_id):
            return standing
        sql = "INSERT INTO standings (season_id, decker_id, rp) VALUES (?, ?, ?)"
        self._run(sql, season_id, decker_id, STARTING_RP)
        self._enter(season_id, decker_id, STARTING_RP, Cause.START, now, None)
        return Standing()

    def _enter(
        self,
        season_id: int,
        decker_id: int,
        change: int,
        cause: Cause,
        now: float,
        duel: int | None,
    ) -> None:
        sql = "INSERT INTO ledger VALUES (NULL, ?, ?, ?, ?, ?, ?)"
        self._run(sql, season_id, decker_id, change, cause.value, duel, now)
