"""What a duel's tale is made from: the deckers' avatars, and the story so far."""

from typing import NamedTuple

from msgspec import Struct, field

from bot.store.repository import ALL_IDS, Repository
from rules.duel.state import Seat


class TurningPoint(NamedTuple):
    weight: int
    turn: int
    kind: str
    points: int
    change: str = ""  # what that turn did to the place


class Story(Struct, omit_defaults=True):
    """What the narrator remembers of a live duel. It holds nobody's words."""

    marks: list[str] = field(default_factory=list)  # facts that last: the place, and its changes
    streaks: dict[Seat, int] = field(default_factory=dict)  # duels won in a row, before this one
    misses: dict[Seat, int] = field(default_factory=dict)  # rolls lost in a row
    seen: dict[Seat, int] = field(default_factory=dict)  # the turn that last showed the avatar
    trailed: list[Seat] = field(default_factory=list)  # who has been far behind
    best: dict[Seat, TurningPoint] = field(default_factory=dict)

    @property
    def place(self) -> str:
        for mark in self.marks:
            if mark.startswith("place="):
                return mark.removeprefix("place=")
        return ""


class Persona(NamedTuple):
    """What a decker has chosen. With no avatar of their own, they have the given one."""

    avatar: str = ""
    signature: str = ""


class Tales(Repository):
    def persona(self, decker_id: int) -> Persona:
        """Return their avatar and signature, or else those of a decker who was linked into them."""
        sql = f"SELECT avatar, signature FROM personas WHERE decker_id IN {ALL_IDS}"
        rows = self._run(f"{sql} ORDER BY decker_id != ?1", decker_id).fetchall()
        return Persona(*(next(filter(None, chosen), "") for chosen in zip(*rows, strict=True)))

    def set_persona(self, decker_id: int, persona: Persona) -> None:
        self._run(f"DELETE FROM personas WHERE decker_id IN {ALL_IDS}", decker_id)
        self._run("INSERT INTO personas VALUES (?, ?, ?)", decker_id, *persona)

    def place(self, duel_id: int) -> str:
        """Where a duel was set. One of format 1 was set nowhere."""
        return str(self._value("SELECT place FROM tales WHERE duel_id = ?", duel_id) or "")

    def set_place(self, duel_id: int, place: str) -> None:
        self._run("INSERT INTO tales VALUES (?, ?)", duel_id, place)
