"""Duels as they were played: steps, narration, results and records."""

import json
from collections.abc import Iterator, Sequence
from itertools import takewhile
from typing import Any, NamedTuple

from adapters.text import Look, Span, Text
from bot.store.shelf import Shelf, to_json
from rules.duel.state import End, Result, Seat, Stats


class StoredStep(NamedTuple):
    number: int
    entry: dict[str, Any] | None  # may be a sealed bid: show it only once the duel has ended
    narration: list[Text]
    shown: tuple[Stats, Stats]
    at: float


class Seated(NamedTuple):
    decker_id: int | None
    handle: str
    rp_change: int


class Summary(NamedTuple):
    id: int
    arena_id: int
    season_id: int
    tournament_id: int | None
    rated: bool
    private: bool
    began: float
    ended: float | None
    end: End | None
    winner: Seat | None
    voided: bool
    seats: dict[Seat, Seated]

    @property
    def counts(self) -> bool:
        """Whether it bears on grudges, daily limits and the tally."""
        return self.rated and not self.voided and self.end not in (None, End.ABORTED)

    @property
    def handles(self) -> dict[Seat, str]:
        return {seat: seated.handle for seat, seated in self.seats.items()}

    def has(self, decker_id: int) -> bool:
        return any(seated.decker_id == decker_id for seated in self.seats.values())


SUMMARIES = """
    SELECT duels.id, arena_id, season_id, tournament_id, rated, private, began, ended, ending,
           winner, voided, c.decker_id, c.handle, c.rp_change, d.decker_id, d.handle, d.rp_change
    FROM {source}
    CROSS JOIN seats AS c ON c.duel_id = duels.id AND c.seat = 'challenger'
    CROSS JOIN seats AS d ON d.duel_id = duels.id AND d.seat = 'defender'"""
_THEIRS = SUMMARIES.format(source="seats AS own CROSS JOIN duels ON duels.id = own.duel_id")


def summary(row: Sequence[Any]) -> Summary:
    number, arena_id, season_id, tournament_id, rated, private, began, ended, end, winner = row[:10]
    return Summary(
        number,
        arena_id,
        season_id,
        tournament_id,
        bool(rated),
        bool(private),
        began,
        ended,
        End(end) if end else None,
        Seat(winner) if winner else None,
        voided=bool(row[10]),
        seats={Seat.CHALLENGER: Seated(*row[11:14]), Seat.DEFENDER: Seated(*row[14:17])},
    )


class History(Shelf):
    def add_step(self, duel_id: int, step: StoredStep) -> None:
        # Without the people who were called on: those are addresses, which history must not keep.
        narration = [[span[:2] for span in text] for text in step.narration]
        self._run(
            "INSERT INTO steps VALUES (?, ?, ?, ?, ?, ?)",
            duel_id,
            step.number,
            to_json(step.entry) if step.entry else None,
            to_json(narration),
            to_json(step.shown),
            step.at,
        )

    def steps(self, duel_id: int, start: int = 0) -> list[StoredStep]:
        rows = self._run(
            """SELECT number, entry, narration, shown, at FROM steps
               WHERE duel_id = ? AND number >= ? ORDER BY number""",
            duel_id,
            start,
        )
        steps = []
        for number, entry, narration, shown, at in rows:
            told = [
                tuple(Span(w, Look(look)) for w, look in text) for text in json.loads(narration)
            ]
            challenger, defender = (Stats(*points) for points in json.loads(shown))
            steps.append(
                StoredStep(number, entry and json.loads(entry), told, (challenger, defender), at)
            )
        return steps

    def log(self, duel_id: int) -> list[dict[str, Any]]:
        sql = "SELECT entry FROM steps WHERE duel_id = ? AND number > 0 ORDER BY number"
        return [json.loads(entry) for (entry,) in self._run(sql, duel_id)]

    def finish(
        self,
        duel_id: int,
        result: Result,
        changes: dict[Seat, int],
        record: dict[str, Any],
        now: float,
    ) -> None:
        sql = "UPDATE duels SET ended = ?, ending = ?, winner = ? WHERE id = ?"
        self._run(sql, now, result.end, result.winner, duel_id)
        for seat, change in changes.items():
            sql = "UPDATE seats SET rp_change = ? WHERE duel_id = ? AND seat = ?"
            self._run(sql, change, duel_id, seat)
        self._run("INSERT INTO records VALUES (?, ?)", duel_id, to_json(record))

    def forget(self, duel_id: int) -> None:
        self._run("DELETE FROM duels WHERE id = ?", duel_id)

    def void(self, duel_id: int) -> None:
        self._run("UPDATE duels SET voided = 1 WHERE id = ?", duel_id)
        sql = """UPDATE records SET record = json_set(record, '$.voided', json('true'))
                 WHERE duel_id = ?"""
        self._run(sql, duel_id)

    def record(self, duel_id: int) -> str | None:
        record: str | None = self._value("SELECT record FROM records WHERE duel_id = ?", duel_id)
        return record

    def records(self) -> Iterator[str]:
        return (record for (record,) in self._run("SELECT record FROM records ORDER BY duel_id"))

    def get(self, duel_id: int) -> Summary | None:
        row = self._run(
            f"{SUMMARIES.format(source='duels')} WHERE duels.id = ?", duel_id
        ).fetchone()
        return summary(row) if row else None

    def of(self, arena_id: int, decker_id: int, count: int) -> list[Summary]:
        """A decker's latest finished duels, without private practices."""
        rows = self._run(
            f"""{_THEIRS} WHERE own.decker_id = ? AND arena_id = ? AND ended AND NOT private
                ORDER BY own.duel_id DESC LIMIT ?""",
            decker_id,
            arena_id,
            count,
        )
        return [summary(row) for row in rows]

    def latest_opponent_is(self, arena_id: int, decker_id: int, other_id: int) -> bool:
        latest = next(self._counted(arena_id, decker_id), None)
        return latest is not None and latest.has(other_id)

    def meetings_since(self, arena_id: int, decker_id: int, other_id: int, since: float) -> int:
        recent = takewhile(lambda d: (d.ended or 0) > since, self._counted(arena_id, decker_id))
        return sum(duel.has(other_id) for duel in recent)

    def has_duelled(self, decker_id: int, *, rated: bool = False, house: bool = False) -> bool:
        """Whether they have finished a duel; or a rated one; or one against the house."""
        row = self._run(
            f"""{_THEIRS} WHERE own.decker_id = ? AND ended AND rated >= ?
                AND (d.decker_id IS NULL) >= ? LIMIT 1""",
            decker_id,
            rated,
            house,
        ).fetchone()
        return row is not None

    def arenas_of(self, decker_id: int) -> set[int]:
        sql = "SELECT DISTINCT arena_id FROM seats JOIN duels ON id = duel_id WHERE decker_id = ?"
        return {arena_id for (arena_id,) in self._run(sql, decker_id)}

    def absorb(self, keeper_id: int, absorbed_id: int) -> None:
        self._run("UPDATE seats SET decker_id = ? WHERE decker_id = ?", keeper_id, absorbed_id)

    def _counted(self, arena_id: int, decker_id: int) -> Iterator[Summary]:
        """Latest first."""
        rows = self._run(
            f"""{_THEIRS} WHERE own.decker_id = ? AND arena_id = ? AND rated
                ORDER BY own.duel_id DESC""",
            decker_id,
            arena_id,
        )
        return (duel for duel in map(summary, rows) if duel.counts)
