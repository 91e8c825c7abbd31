"""Duels as they were played: steps, narration, results and records."""

import json
from collections.abc import Callable, Iterator, Sequence
from typing import Any, NamedTuple

from msgspec import Struct

from adapters.text import Look, Part, Span, Text, Whose
from bot.store.challenges import Friendly
from bot.store.people.words import HANDLE, WORDS, Names, Words, owned_handle, spoken_by
from bot.store.repository import Codec, Repository, to_json
from rules.duel.state import End, Result, Seat, Stats


class StoredStep(NamedTuple):
    number: int
    entry: dict[str, Any] | None  # may be a sealed bid: show it only once the duel has ended
    narration: list[Text]
    shown: tuple[Stats, Stats]
    at: float
    says: Sequence[str] = ()  # the flourish, split at the names that it mentions


class Seated(NamedTuple):
    decker_id: int | None  # after a link, that of the decker who was kept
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
    friendly: Friendly | None  # why it is not rated, which format 1 did not keep
    overturned: bool = False  # its match has another result now; only `with_rulings` looks

    @property
    def stands(self) -> bool:
        return not (self.voided or self.overturned or self.end is End.ABORTED)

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
           winner, voided,
           (SELECT coalesce(merged_into, id) FROM deckers WHERE id = c.decker_id),
           (SELECT name FROM names WHERE id = c.name_id), c.rp_change,
           (SELECT coalesce(merged_into, id) FROM deckers WHERE id = d.decker_id),
           (SELECT name FROM names WHERE id = d.name_id), d.rp_change, friendly
    FROM {source}
    CROSS JOIN seats AS c ON c.duel_id = duels.id AND c.seat = 'challenger'
    CROSS JOIN seats AS d ON d.duel_id = duels.id AND d.seat = 'defender'"""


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
        seats={Seat.CHALLENGER: _seated(*row[11:14]), Seat.DEFENDER: _seated(*row[14:17])},
        friendly=row[17] and Friendly(row[17]),
    )


def _seated(decker_id: int | None, handle: str, rp_change: int) -> Seated:
    return Seated(decker_id, owned_handle(decker_id, handle), rp_change)


class _StoredSpan(Struct, array_like=True, omit_defaults=True, gc=False):
    """It holds no address of anyone who was called on, and no decker's name or words."""

    text: str
    look: Look
    refers_to: str = ""  # in place of text: a seat and a kind, such as "defender.avatar"
    part: Part = Part.TEXT


_NARRATION = Codec(list[list[_StoredSpan]])


def stored_narration(narration: list[Text], challenger_id: int | None) -> str:
    return _NARRATION.dump(
        [[_to_store(span, challenger_id) for span in text] for text in narration]
    )


def _to_store(span: Span, challenger_id: int | None) -> _StoredSpan:
    if (whose := span.whose) is None:
        return _StoredSpan(span.text, span.look, "", span.part)
    seat = "challenger" if whose.decker_id == challenger_id else "defender"
    return _StoredSpan("", span.look, f"{seat}.{whose.kind}", span.part)


class History(Repository):
    """It gives names and words as they are stored. `Shown` decides which of them anyone sees."""

    def add_step(self, duel_id: int, challenger_id: int | None, step: StoredStep) -> None:
        self._run(
            "INSERT INTO steps VALUES (?, ?, ?, ?, ?, ?)",
            duel_id,
            step.number,
            to_json(step.entry) if step.entry else None,
            stored_narration(step.narration, challenger_id),
            to_json(step.shown),
            step.at,
        )
        if step.says and step.entry:
            says = Names(self._db).referring(step.says)
            Words(self._db).add(duel_id, Seat(step.entry["by"]), WORDS, step.number, says)

    def steps(self, duel_id: int, start: int = 0, count: int = -1) -> list[StoredStep]:
        rows = self._run(
            """SELECT number, entry, narration, shown, at FROM steps
               WHERE duel_id = ? AND number >= ? ORDER BY number LIMIT ?""",
            duel_id,
            start,
            count,
        ).fetchall()
        if not rows or not (duel := self.get(duel_id)):
            return []
        written, flourishes = Words(self._db).in_duel(duel_id), self.flourishes(duel)

        def looked_up(span: _StoredSpan) -> Span:
            if not span.refers_to:
                return Span(span.text, span.look, "", span.part)
            seat, _, kind = span.refers_to.partition(".")
            decker_id, handle, _ = duel.seats[Seat(seat)]
            words = handle if kind == HANDLE else written.get((seat, kind, 0), "")
            return Span(words, span.look, "", span.part, Whose(decker_id or 0, kind))

        steps = []
        for number, entry, narration, shown, at in rows:
            told = [tuple(map(looked_up, text)) for text in _NARRATION.load(narration)]
            challenger, defender = (Stats(*points) for points in json.loads(shown))
            taken, says = entry and json.loads(entry), flourishes.get(number, ())
            steps.append(StoredStep(number, taken, told, (challenger, defender), at, says))
        return steps

    def flourishes(self, duel: Summary) -> dict[int, list[str]]:
        """By step, each split at the names that it mentions."""
        names = Names(self._db)
        return {
            step: spoken_by(duel.seats[Seat(seat)].decker_id or 0, names.looked_up(words))
            for (seat, kind, step), words in Words(self._db).in_duel(duel.id).items()
            if kind == WORDS
        }

    def log(self, duel_id: int) -> list[dict[str, Any]]:
        """The record's steps, without their flourishes."""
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
        """`record` has empty handles and no flourishes: `record()` puts them in."""
        sql = "UPDATE duels SET ended = ?, ending = ?, winner = ? WHERE id = ?"
        self._run(sql, now, result.end, result.winner, duel_id)
        for seat, change in changes.items():
            sql = "UPDATE seats SET rp_change = ? WHERE duel_id = ? AND seat = ?"
            self._run(sql, change, duel_id, seat)
        self._run("INSERT INTO records VALUES (?, ?)", duel_id, to_json(record))

    def forget(self, duel_id: int) -> None:
        Words(self._db).erase_duel(duel_id)
        self._run("DELETE FROM duels WHERE id = ?", duel_id)

    def record(self, duel_id: int, show: Callable[[Sequence[str]], str] = "".join) -> str | None:
        """As it is exported. Each handle and flourish goes through `show`."""
        stored = self._value("SELECT record FROM records WHERE duel_id = ?", duel_id)
        if stored is None or not (duel := self.get(duel_id)):
            return None
        record = json.loads(stored)
        for seat, handle in duel.handles.items():
            record[seat]["handle"] = show([handle])
        for step, pieces in self.flourishes(duel).items():
            if says := show(pieces):
                record["log"][step - 1]["says"] = says
        return to_json(record)

    def records(self) -> Iterator[str]:
        """In batches: a query that is left open keeps the writer's log from being emptied."""
        sql = "SELECT duel_id FROM records WHERE duel_id > ? ORDER BY duel_id LIMIT 100"
        after = 0
        while batch := [duel_id for (duel_id,) in self._run(sql, after)]:
            after = batch[-1]
            yield from filter(None, map(self.record, batch))

    def get(self, duel_id: int) -> Summary | None:
        row = self._run(
            f"{SUMMARIES.format(source='duels')} WHERE duels.id = ?", duel_id
        ).fetchone()
        return summary(row) if row else None

    def latest(self, arena_id: int) -> int | None:
        """The last to end, without private practices."""
        number: int | None = self._value(
            """SELECT id FROM duels WHERE arena_id = ? AND private = 0 AND ended IS NOT NULL
               ORDER BY ended DESC, id DESC LIMIT 1""",
            arena_id,
        )
        return number
