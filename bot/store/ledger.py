"""Reputation: every change with its cause, and the standings that they add up to."""

from enum import StrEnum
from typing import NamedTuple

from bot.store.shelf import Shelf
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


# A decker's own rows, and those of the deckers that were linked into them.
_THEIRS = "decker_id IN (SELECT id FROM deckers WHERE id = :decker OR merged_into = :decker)"


class Ledger(Shelf):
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

    def close_standing(self, season_id: int, decker_id: int, now: float) -> None:
        """Take a linked decker off the ladder, leaving a ledger that adds up to nothing."""
        self.pay(season_id, decker_id, -self.standing(season_id, decker_id).rp, Cause.LINK, now)
        sql = "DELETE FROM standings WHERE season_id = ? AND decker_id = ?"
        self._run(sql, season_id, decker_id)

    def ladder(self, season_id: int, count: int, skip: int = 0) -> list[Rung]:
        rows = self._run(
            """SELECT decker_id, handle, rp, wins, losses, draws
               FROM (SELECT decker_id AS id FROM standings WHERE season_id = ?1
                     ORDER BY rp DESC, decker_id LIMIT ?2 OFFSET ?3) AS page
               JOIN standings ON decker_id = page.id AND season_id = ?1
               JOIN deckers ON deckers.id = page.id
               ORDER BY rp DESC, decker_id""",
            season_id,
            count,
            skip,
        )
        return [Rung(decker_id, handle, Standing(*rest)) for decker_id, handle, *rest in rows]

    def rank(self, season_id: int, decker_id: int, within: int) -> int | None:
        """Counting stops at `within`, so that the cost does not grow with the ladder."""
        ranked = self._run(
            """SELECT decker_id FROM standings WHERE season_id = ?
               ORDER BY rp DESC, decker_id LIMIT ?""",
            season_id,
            within,
        ).fetchall()
        return ranked.index((decker_id,)) + 1 if (decker_id,) in ranked else None

    def last_reboot(self, arena_id: int, decker_id: int) -> float | None:
        at: float | None = self._db.execute(
            f"""SELECT max(at) FROM ledger WHERE {_THEIRS} AND cause = 'reboot'
                AND season_id IN (SELECT id FROM seasons WHERE arena_id = :arena)""",
            {"decker": decker_id, "arena": arena_id},
        ).fetchone()[0]
        return at

    def reset_since(self, season_id: int, decker_id: int, duel_id: int) -> bool:
        """Whether a reboot or a link has replaced the RP that a duel paid."""
        rows = f"FROM ledger WHERE {_THEIRS} AND season_id = :season"
        found = self._db.execute(
            f"""SELECT 1 {rows} AND cause IN ('reboot', 'link')
                AND id > (SELECT max(id) {rows} AND duel_id = :duel)""",
            {"decker": decker_id, "season": season_id, "duel": duel_id},
        )
        return found.fetchone() is not None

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
