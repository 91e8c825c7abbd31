"""Networks, rooms, arenas and seasons."""

from typing import Literal, NamedTuple

from bot.errors import UserError
from bot.store.memo import remembered
from bot.store.repository import Repository

Kind = Literal["network", "arena"]

_HAS_DATA = {
    "network": "EXISTS (SELECT 1 FROM identities WHERE network_id = networks.id)",
    "arena": """(EXISTS (SELECT 1 FROM duels WHERE arena_id = arenas.id)
                 OR EXISTS (SELECT 1 FROM audit WHERE arena_id = arenas.id))""",
}


class Season(NamedTuple):
    id: int
    name: str
    began: float
    ended: float | None


class Places(Repository):
    def claim(self, kind: Kind, name: str, was: str | None) -> int:
        """The id for a name in the config. `was` brings the data of an earlier name along."""
        find = f"SELECT id FROM {kind}s WHERE name = ?"
        found: int | None = self._value(find, name)
        former: int | None = self._value(find, was)
        if former is None or former == found:
            return found or self._insert(f"INSERT INTO {kind}s (name) VALUES (?)", name)
        if self._value(f"SELECT {_HAS_DATA[kind]} FROM {kind}s WHERE id = ?", found):
            raise UserError(
                f"The {kind}s {name} and {was} both have data, so `was` cannot join them."
            )
        self._run(f"UPDATE {kind}s SET name = name || '#' || id WHERE id = ?", found)
        self._run(f"UPDATE {kind}s SET name = ? WHERE id = ?", name, former)
        return former

    def with_data(self, kind: Kind) -> dict[int, str]:
        return dict(self._run(f"SELECT id, name FROM {kind}s WHERE {_HAS_DATA[kind]}"))

    def names(self, kind: Kind) -> dict[int, str]:
        return dict(self._run(f"SELECT id, name FROM {kind}s"))

    def room_names(self, network_id: int) -> list[str]:
        """Those that someone last played in."""
        sql = """SELECT name FROM rooms WHERE network_id = ?
                 AND id IN (SELECT room_id FROM identities) ORDER BY id"""
        return [name for (name,) in self._run(sql, network_id)]

    def is_public(self, room_id: int) -> bool:
        """Whether anyone could join the room when the bot last saw it, if it ever has."""
        return bool(self._value("SELECT public FROM rooms WHERE id = ?", room_id))

    def set_public(self, room_id: int, public: bool) -> None:
        sql = "UPDATE rooms SET public = ?2 WHERE id = ?1 AND public IS NOT ?2"
        self._run(sql, room_id, public)

    def claim_room(self, network_id: int, name: str) -> int:
        found: int | None = self._value(
            "SELECT id FROM rooms WHERE network_id = ? AND name = ?", network_id, name
        )
        return found or self._insert(
            "INSERT INTO rooms (network_id, name) VALUES (?, ?)", network_id, name
        )

    def last_arenas(self) -> dict[int, tuple[int, int, str]]:
        """By room: the arena that it was last in, its network and its name."""
        rows = self._run("SELECT id, arena_id, network_id, name FROM rooms WHERE arena_id")
        return {room_id: (arena, network, name) for room_id, arena, network, name in rows}

    def set_arena(self, room_id: int, arena_id: int | None) -> None:
        self._run("UPDATE rooms SET arena_id = ? WHERE id = ?", arena_id, room_id)

    def arena_name(self, arena_id: int) -> str:
        return str(self._value("SELECT name FROM arenas WHERE id = ?", arena_id))

    def is_closed(self, arena_id: int) -> bool:
        return bool(self._value("SELECT closed FROM arenas WHERE id = ?", arena_id))

    def set_closed(self, arena_id: int, closed: bool) -> None:
        self._run("UPDATE arenas SET closed = ? WHERE id = ?", closed, arena_id)

    @remembered
    def overrides(self, arena_id: int) -> str:
        return str(self._value("SELECT overrides FROM arenas WHERE id = ?", arena_id))

    def set_overrides(self, arena_id: int, overrides: str) -> None:
        self._run("UPDATE arenas SET overrides = ? WHERE id = ?", overrides, arena_id)

    def seasons(self, arena_id: int) -> list[Season]:
        """Oldest first."""
        rows = self._run(
            "SELECT id, name, began, ended FROM seasons WHERE arena_id = ? ORDER BY id", arena_id
        )
        return [Season(*row) for row in rows]

    def season(self, arena_id: int) -> Season:
        return self.seasons(arena_id)[-1]

    def begin_season(self, arena_id: int, name: str, now: float) -> None:
        self._run(
            "UPDATE seasons SET ended = ? WHERE arena_id = ? AND ended IS NULL", now, arena_id
        )
        self._run(
            "INSERT INTO seasons (arena_id, name, began) VALUES (?, ?, ?)", arena_id, name, now
        )
