"""Live duels: each is a duel together with all that the referee knows about it."""

from typing import Literal, NamedTuple

from msgspec import Struct, field

from bot.store.challenges import TOP_BILLING, Friendly, Summons
from bot.store.memo import remembered
from bot.store.people.words import Names, owned_handle
from bot.store.repository import Codec, Repository
from bot.store.tales import Story
from rules.duel.state import CHALLENGER, DEFENDER, Duel, Seat

Absence = Literal["left", "cut off"]


class Billing(NamedTuple):
    duel_id: int
    billing: int


class Participant(Struct, omit_defaults=True):
    """Who sits in a seat, and where to reach them. The house has no decker or identity."""

    handle: str
    room_id: int
    decker_id: int | None = None
    identity_id: int | None = None
    house: str | None = None  # its level, or a rival's name
    had_grace: bool = False
    had_hint: bool = False  # that a private message to them is held up
    no_private: bool = False  # one was refused, so they are called on in the room
    missed: bool = False  # the last clock that they had ran out
    absence: Absence | None = None
    avatar: str = ""  # none: the given one
    signature: str = ""
    reminded: float = 0  # when they were last here to be told that a slow duel waits
    lag_seconds: float = 0  # of their grace, spent on waiting for their server

    def __post_init__(self) -> None:
        self.handle = owned_handle(self.decker_id, self.handle)


class LiveDuel(Struct, omit_defaults=True):
    """Every turn reads and writes one. A default is not stored, so it must never change."""

    arena_id: int
    season_id: int
    rated: bool
    secret: str  # hex
    duel: Duel
    challenger: Participant
    defender: Participant
    bid_seconds: float
    turn_seconds: float
    grace_seconds: float
    voice: str
    revision: int
    id: int = 0
    private: bool = False
    coached: bool = False
    taught: list[str] = field(default_factory=list)  # what the coach has explained
    slow: bool = False
    barred: bool = False  # the referee was put out of its room, so it waits however long
    summons: Summons | None = None
    paused_with: float | None = None  # the seconds that were left
    extended_by: float = 0  # an operator's gift to this one turn, which outlasts an outage
    steps: int = 0
    asked_in_room: bool = False  # the narration holds the whole request for the bid that is due
    recalled_by: list[str] = field(default_factory=list)  # the prompt after the last outage
    flavour: int = 0  # where each line starts among its variants
    told: dict[str, int] = field(default_factory=dict)  # how often each line has been used
    story: Story = field(default_factory=Story)
    threads: dict[str, str] = field(default_factory=dict)  # by room id: its root's transaction
    moved_from: list[int] = field(default_factory=list)  # rooms that were too crowded to hear it
    featured_in: list[int] = field(default_factory=list)  # rooms that were told that it is featured
    watchers: list[int] = field(default_factory=list)  # identities that are told it in private
    # When the clock that last ran out began and ended, while a lagging server is waited for.
    asked_at: float = 0
    due_at: float = 0

    @property
    def tournament_id(self) -> int | None:
        return self.summons.event_id if self.summons else None

    def __repr__(self) -> str:
        """Without its secret or its bids."""
        return f"LiveDuel({self.id})"

    def participant(self, seat: Seat) -> Participant:
        return self.challenger if seat is CHALLENGER else self.defender

    def seat_of(self, decker_id: int) -> Seat:
        return CHALLENGER if self.challenger.decker_id == decker_id else DEFENDER

    @property
    def handles(self) -> dict[Seat, str]:
        return {Seat.CHALLENGER: self.challenger.handle, Seat.DEFENDER: self.defender.handle}

    @property
    def people(self) -> list[Participant]:
        return [
            participant for participant in (self.challenger, self.defender) if not participant.house
        ]

    def grace_left(self, participant: Participant) -> float:
        return 0 if participant.had_grace else max(0, self.grace_seconds - participant.lag_seconds)

    @property
    def paused(self) -> bool:
        return self.paused_with is not None

    @property
    def seconds(self) -> float:
        """A whole clock for the phase that the duel is in."""
        return (self.turn_seconds if self.duel.actor else self.bid_seconds) + self.extended_by


_CODEC = Codec(LiveDuel)


class LiveDuels(Repository):
    def begin(self, live: LiveDuel, now: float, friendly: Friendly | None) -> None:
        """Gives the duel its id."""
        live.id = self._insert(
            """INSERT INTO duels
               (arena_id, season_id, tournament_id, rated, private, began, friendly)
               VALUES (?, ?, ?, ?, ?, ?, ?)""",
            live.arena_id,
            live.season_id,
            live.tournament_id,
            live.rated,
            live.private,
            now,
            friendly,
        )
        self._run("INSERT INTO bouts VALUES (?, ?)", live.id, _CODEC.dump(live))
        for seat in Seat:
            participant = live.participant(seat)
            name_id = Names(self._db).id_of(participant.decker_id, participant.handle)
            sql = "INSERT INTO seats (duel_id, seat, decker_id, name_id) VALUES (?, ?, ?, ?)"
            self._run(sql, live.id, seat.value, participant.decker_id, name_id)
        for participant in live.people if live.slow else ():
            sql = "INSERT INTO slow_seats VALUES (?, ?, ?)"
            self._run(sql, participant.decker_id, live.id, participant.room_id)
        for participant in () if live.slow else live.people:
            self._run(
                "INSERT INTO corners VALUES (?, ?, ?, ?, ?)",
                participant.decker_id,
                live.id,
                participant.room_id,
                live.private,
                live.summons.billing if live.summons else 0,
            )

    def feature(self, live: LiveDuel) -> None:
        """Bill it above every other duel, and above any match that is yet to be called."""
        top = max(TOP_BILLING, self._value("SELECT max(billing) FROM corners"))
        self._run("UPDATE corners SET billing = ? WHERE duel_id = ?", top + 1, live.id)

    def save(self, live: LiveDuel) -> None:
        self._run("UPDATE bouts SET bout = ? WHERE duel_id = ?", _CODEC.dump(live), live.id)

    def rename(self, live: LiveDuel, seat: Seat, handle: str) -> None:
        participant = live.participant(seat)
        participant.handle = handle
        self.save(live)
        sql = "UPDATE seats SET name_id = ? WHERE duel_id = ? AND seat = ?"
        self._run(sql, Names(self._db).id_of(participant.decker_id, handle), live.id, seat.value)

    def move_participant(self, live: LiveDuel, participant: Participant) -> None:
        seats = "slow_seats" if live.slow else "corners"
        sql = f"UPDATE {seats} SET room_id = ? WHERE decker_id = ? AND duel_id = ?"
        self._run(sql, participant.room_id, participant.decker_id, live.id)

    def close(self, live: LiveDuel) -> None:
        self._run("DELETE FROM bouts WHERE duel_id = ?", live.id)

    def get(self, duel_id: int) -> LiveDuel | None:
        stored = self._value("SELECT bout FROM bouts WHERE duel_id = ?", duel_id)
        return _CODEC.load(stored) if stored else None

    def of(self, decker_id: int) -> LiveDuel | None:
        sql = "SELECT bout FROM corners JOIN bouts USING (duel_id) WHERE decker_id = ?"
        stored = self._value(sql, decker_id)
        return _CODEC.load(stored) if stored else None

    def slow_of(self, decker_id: int) -> list[LiveDuel]:
        """`of`, `is_fighting` and `in_room` leave these out."""
        sql = "SELECT bout FROM slow_seats JOIN bouts USING (duel_id) WHERE decker_id = ?"
        return [_CODEC.load(stored) for (stored,) in self._run(sql, decker_id)]

    def all_of(self, decker_id: int) -> list[LiveDuel]:
        """Their live duel, if they have one, and then their slow ones."""
        return [*filter(None, [self.of(decker_id)]), *self.slow_of(decker_id)]

    def slow_in_room(self, room_id: int, after: int = 0, count: int = -1) -> list[LiveDuel]:
        rows = self._run(
            """SELECT bout FROM bouts WHERE duel_id IN (
                   SELECT DISTINCT duel_id FROM slow_seats
                   WHERE room_id = ? AND duel_id > ? ORDER BY duel_id LIMIT ?)
               ORDER BY duel_id""",
            room_id,
            after,
            count,
        )
        return [_CODEC.load(stored) for (stored,) in rows]

    def slow_ids(self) -> set[int]:
        return {duel_id for (duel_id,) in self._run("SELECT duel_id FROM slow_seats")}

    def is_fighting(self, decker_id: int) -> bool:
        return bool(self._value("SELECT 1 FROM corners WHERE decker_id = ?", decker_id))

    def ids(self) -> list[int]:
        return [duel_id for (duel_id,) in self._run("SELECT duel_id FROM bouts")]

    def count(self) -> int:
        return int(self._value("SELECT count(*) FROM bouts"))

    def in_room(self, room_id: int) -> list[LiveDuel]:
        """Private practices too, which depend on the room's network."""
        rows = self._run(
            """SELECT bout FROM bouts
               WHERE duel_id IN (SELECT duel_id FROM corners WHERE room_id = ?)""",
            room_id,
        )
        return [_CODEC.load(stored) for (stored,) in rows]

    def in_arena(self, arena_id: int, count: int = -1) -> list[LiveDuel]:
        """Without private practices."""
        rows = self._run(
            """SELECT bout FROM bouts CROSS JOIN duels ON id = duel_id
               WHERE arena_id = ? AND NOT private ORDER BY duel_id LIMIT ?""",
            arena_id,
            count,
        )
        return [_CODEC.load(stored) for (stored,) in rows]

    def any_rated(self, arena_id: int) -> bool:
        sql = "SELECT 1 FROM bouts CROSS JOIN duels ON id = duel_id WHERE arena_id = ? AND rated"
        return bool(self._value(sql, arena_id))

    def watched_by(self, identity_id: int) -> LiveDuel | None:
        sql = "SELECT bout FROM bouts, json_each(CAST(bout AS TEXT), '$.watchers') WHERE value = ?"
        stored = self._value(sql, identity_id)
        return _CODEC.load(stored) if stored else None

    @remembered
    def top_billing(self, room_id: int) -> Billing | None:
        """Of duels that are billed alike, the oldest."""
        sql = """SELECT duel_id, billing FROM corners WHERE room_id = ? AND NOT private
                 ORDER BY billing DESC, duel_id LIMIT 1"""
        row = self._run(sql, room_id).fetchone()
        return Billing(*row) if row else None

    @remembered
    def places_taken(self, room_id: int) -> int:
        sql = "SELECT count(DISTINCT duel_id) FROM corners WHERE room_id = ? AND NOT private"
        return int(self._value(sql, room_id))
