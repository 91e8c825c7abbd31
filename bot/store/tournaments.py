"""Tournaments, from sign-up to champion."""

from dataclasses import dataclass, field

from bot.store.challenges import Party
from bot.store.shelf import Codec, Shelf
from rules.tournament.state import Format, Tournament


@dataclass(slots=True)
class Tourney:
    arena_id: int
    format: Format
    rated: bool
    opened: float
    entrants: list[Party] = field(default_factory=list)
    draw: Tournament | None = None  # None during sign-up
    cancelled: bool = False
    id: int = 0

    def entrant(self, decker_id: int) -> Party | None:
        return next((party for party in self.entrants if party.decker_id == decker_id), None)

    def holds(self, decker_id: int) -> bool:
        return self.draw.remains(decker_id) if self.draw else bool(self.entrant(decker_id))


_CODEC = Codec(Tourney)


class Tournaments(Shelf):
    def add(self, tourney: Tourney) -> None:
        """Gives the tourney its id."""
        sql = "INSERT INTO tournaments VALUES (NULL, ?, NULL, '')"
        tourney.id = self._insert(sql, tourney.arena_id)
        self.save(tourney)

    def save(self, tourney: Tourney, ended: float | None = None) -> None:
        sql = "UPDATE tournaments SET tourney = ?, ended = ? WHERE id = ?"
        self._run(sql, _CODEC.dump(tourney), ended, tourney.id)

    def get(self, tournament_id: int) -> Tourney | None:
        return next(iter(self._where("id = ?", tournament_id)), None)

    def live(self, arena_id: int) -> Tourney | None:
        return next(iter(self._where("arena_id = ? AND ended IS NULL", arena_id)), None)

    def all_live(self) -> list[Tourney]:
        return self._where("ended IS NULL")

    def latest(self, arena_id: int, count: int, skip: int = 0) -> list[Tourney]:
        return self._where("arena_id = ? ORDER BY id DESC LIMIT ? OFFSET ?", arena_id, count, skip)

    def _where(self, condition: str, *values: object) -> list[Tourney]:
        rows = self._run(f"SELECT tourney FROM tournaments WHERE {condition}", *values)
        return [_CODEC.load(stored) for (stored,) in rows]
