"""Challenges that wait for an answer, and the summons behind a tournament's."""

from dataclasses import dataclass
from enum import StrEnum

from bot.store.repository import Codec, Repository

TOP_BILLING = 1_000_000


class Friendly(StrEnum):
    """Why a duel is not rated. Each is stored, and names a line under `stakes`."""

    ASKED = "asked"
    GUEST = "guest"
    RELAYED = "relayed"
    SAME_ORIGIN = "same_origin"
    DAILY_LIMIT = "daily_limit"
    HOST_LIMIT = "host_limit"
    BROKE = "broke"
    TOURNEY = "tourney"
    ENTERED = "entered"
    SLOW = "slow"
    PRACTICE_EASY = "practice_easy"
    PRACTICE_NORMAL = "practice_normal"
    PRACTICE_HARD = "practice_hard"
    PRACTICE_LESSON = "practice_lesson"
    PRACTICE_RIVAL = "practice_rival"


@dataclass(frozen=True, slots=True)
class Summons:
    """A match that both must play. It holds a place in its rooms, and comes before other offers.

    Whoever issued it has admitted the deckers already, and hears of its end as news.
    """

    event_id: int
    concede_question: str  # the line that is asked of a decker who backs out
    is_final: bool = False  # the tale makes more of it, and a crowded room features it
    slow: bool = False  # then it holds no place, and is a friendly
    board: int = 0  # with no final on, a crowded room features the lowest

    @property
    def billing(self) -> int:
        """Its claim to be featured. Any other duel's is 0, until an operator names it."""
        return TOP_BILLING if self.is_final else TOP_BILLING - 1 - self.board


@dataclass(slots=True)
class Party:
    """One decker of a challenge, and where they were last seen."""

    decker_id: int
    identity_id: int
    room_id: int
    ready: bool = False
    reminded: float = 0  # when they were last here to be told of a slow challenge


@dataclass(slots=True)
class Challenge:
    arena_id: int
    challenger: Party
    defender: Party | None  # None: open to anyone
    friendly: Friendly | None  # None: it is rated
    paired: bool = False  # by an operator or a summons, so that both must accept
    id: int = 0
    summons: Summons | None = None
    made: float = 0
    had_grace: bool = False
    called_again: bool = False  # its first call was missed

    @property
    def tournament_id(self) -> int | None:
        return self.summons.event_id if self.summons else None

    @property
    def offer(self) -> str:
        """What a reaction to its announcement answers. An id alone may be used again."""
        return f"challenge {self.id} at {self.made}"

    @property
    def slow(self) -> bool:
        return self.friendly is Friendly.SLOW or bool(self.summons and self.summons.slow)

    @property
    def parties(self) -> list[Party]:
        return [party for party in (self.challenger, self.defender) if party]

    def party(self, decker_id: int) -> Party | None:
        return next((party for party in self.parties if party.decker_id == decker_id), None)


_CODEC = Codec(Challenge)


class Challenges(Repository):
    def add(self, challenge: Challenge) -> None:
        """Gives the challenge its id."""
        challenge.id = self._insert(
            "INSERT INTO challenges VALUES (NULL, ?, ?, ?, ?, '')",
            challenge.arena_id,
            challenge.challenger.decker_id,
            challenge.defender.decker_id if challenge.defender else None,
            challenge.tournament_id,
        )
        self.save(challenge)

    def save(self, challenge: Challenge) -> None:
        sql = "UPDATE challenges SET terms = ? WHERE id = ?"
        self._run(sql, _CODEC.dump(challenge), challenge.id)

    def remove(self, challenge: Challenge) -> None:
        self._run("DELETE FROM challenges WHERE id = ?", challenge.id)

    def get(self, challenge_id: int) -> Challenge | None:
        return next(iter(self._where("id = ?", challenge_id)), None)

    def involving(self, decker_id: int) -> list[Challenge]:
        return self._where("challenger_id = ?1 OR defender_id = ?1", decker_id)

    def made_by(self, decker_id: int) -> list[Challenge]:
        """Without slow ones, which stand beside whatever else their decker does."""
        return [each for each in self._where("challenger_id = ?", decker_id) if not each.slow]

    def open_in(self, arena_id: int) -> list[Challenge]:
        return self._where("defender_id IS NULL AND arena_id = ?", arena_id)

    def in_arena(self, arena_id: int) -> list[Challenge]:
        return self._where("arena_id = ?", arena_id)

    def called_in(self, arena_id: int) -> list[Challenge]:
        """The summoned matches that wait for their deckers."""
        return self._where("arena_id = ? AND tournament_id IS NOT NULL", arena_id)

    def _where(self, condition: str, *values: object) -> list[Challenge]:
        rows = self._run(f"SELECT terms FROM challenges WHERE {condition} ORDER BY id", *values)
        return [_CODEC.load(terms) for (terms,) in rows]
