"""Tournaments, from sign-up to champion."""

from dataclasses import dataclass, field

from bot.store.challenges import Party
from bot.store.repository import ALL_IDS, Codec, Repository
from rules.tournament import Format, Tournament, champion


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
    name: str = ""  # an operator's words
    slow: bool = False
    rounds: int | None = None  # of a Swiss; None: as the number of entrants suggests
    has_final: bool = False  # of a Swiss
    seconds: float = 0  # that a melee has to run, while `ends` is None
    ends: float | None = None  # a melee's bell, once its time is running
    starts: float | None = None  # None: when an operator says so
    reminds: float | None = None  # None once the reminder has been given
    paused: bool = False
    paused_duels: list[int] = field(default_factory=list)  # those that the pause stopped
    unannounced: list[int] = field(default_factory=list)  # deckers whose entry is still to be said
    told_of_limit: bool = False  # that a network's limit on the referee is slowing it

    @property
    def offer(self) -> str:
        """What a reaction to the news of its sign-up answers."""
        return f"tournament {self.id}"

    @property
    def is_over(self) -> bool:
        return self.cancelled or bool(self.draw and self.draw.finished)

    def seconds_left(self, now: float) -> float:
        return self.seconds if self.ends is None else max(0, self.ends - now)

    def entrant(self, decker_id: int) -> Party | None:
        return next((party for party in self.entrants if party.decker_id == decker_id), None)

    def holds(self, decker_id: int) -> bool:
        return self.draw.remains(decker_id) if self.draw else bool(self.entrant(decker_id))


_CODEC = Codec(Tourney)
_FEW_DUELS = 200


class Tournaments(Repository):
    def add(self, tourney: Tourney) -> None:
        """Gives the tourney its id."""
        sql = "INSERT INTO tournaments VALUES (NULL, ?, NULL, '')"
        tourney.id = self._insert(sql, tourney.arena_id)
        self.save(tourney)

    def save(self, tourney: Tourney, ended: float | None = None) -> None:
        sql = "UPDATE tournaments SET tourney = ?, ended = ? WHERE id = ?"
        self._run(sql, _CODEC.dump(tourney), ended, tourney.id)

    def rewrite(self, tourney: Tourney) -> None:
        """As `save`, leaving its end as it is."""
        sql = "UPDATE tournaments SET tourney = ? WHERE id = ?"
        self._run(sql, _CODEC.dump(tourney), tourney.id)

    def live_duel_ids(self, tournament_id: int) -> list[int]:
        sql = "SELECT id FROM duels WHERE tournament_id = ? AND ended IS NULL ORDER BY id"
        return [duel_id for (duel_id,) in self._run(sql, tournament_id)]

    def won_by(self, arena_id: int, decker_id: int, among: int) -> list[Tourney]:
        """Of the latest `among` that the decker fought a duel in."""
        # A newcomer has fewer duels than there are in tournaments, and a regular more.
        theirs = f"decker_id IN {ALL_IDS}"
        sql = f"SELECT 1 FROM seats WHERE {theirs} LIMIT 1 OFFSET ?2"
        took_part = (
            f"""EXISTS (SELECT 1 FROM duels CROSS JOIN seats ON duel_id = duels.id
                        WHERE tournament_id = tournaments.id AND +{theirs})"""
            if self._value(sql, decker_id, _FEW_DUELS)
            else f"""id IN (SELECT tournament_id FROM seats JOIN duels ON id = duel_id
                           WHERE {theirs})"""
        )
        fought = self._where(
            f"arena_id = ?2 AND ended AND {took_part} ORDER BY id DESC LIMIT ?3",
            decker_id,
            arena_id,
            among,
        )
        ids = self.all_ids(decker_id)
        return [each for each in fought if each.draw and champion(each.draw) in ids]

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
