"""Each room's campaigns, and the states that its open one can go back to."""

from collections.abc import Callable
from dataclasses import replace
from itertools import count
from typing import NamedTuple

from bot.store.repository import ALL_IDS, Codec, Repository
from rules.table import Table
from rules.table.limits import MAX_CAMPAIGN_NAME
from rules.table.names import key

UNDO_DEPTH = 50

_CODEC = Codec(Table)
_CAMPAIGNS = "SELECT id, room_id, name, named_by, state FROM campaigns"


class Campaign(NamedTuple):
    id: int
    room_id: int
    name: str
    named_by: int | None  # None: the name is nobody's words, such as that of the table's kind
    table: Table


class Listing(NamedTuple):
    id: int
    name: str
    kind: str
    gm: int
    room: str  # as in the config: network/room


class Deed(NamedTuple):
    """What changed a table, as the room may be told of it."""

    decker_id: int | None  # None: a clock
    words: str
    unheard: bool = False  # the room was not told
    journal: range = range(0)  # the ids of the entries that it made


class Tables(Repository):
    def open_in(self, room_id: int) -> Table | None:
        campaign = self.current(room_id)
        return campaign.table if campaign else None

    def current(self, room_id: int) -> Campaign | None:
        return self._one("room_id = ? AND is_open", room_id)

    def get(self, campaign_id: int) -> Campaign | None:
        return self._one("id = ?", campaign_id)

    def named(self, room_id: int, name: str) -> Campaign | None:
        return self._one("room_id = ? AND folded = ?", room_id, key(name))

    def listing(self, room_id: int | None = None) -> list[Listing]:
        """A room's campaigns, or every room's, with the one that was last played first."""
        rows = self._run(
            """SELECT campaigns.id, campaigns.name, kind, json_extract(state, '$.gm'),
                      networks.name || '/' || rooms.name
               FROM campaigns JOIN rooms ON rooms.id = room_id
               JOIN networks ON networks.id = network_id WHERE ?1 IS NULL OR room_id = ?1
               ORDER BY is_open DESC,
                   (SELECT max(id) FROM journal WHERE campaign_id = campaigns.id) DESC, 1 DESC""",
            room_id,
        )
        return [Listing(*row) for row in rows]

    def rooms(self) -> dict[int, str]:
        """Where a campaign can be, by id, with names as in the config."""
        sql = """SELECT rooms.id, networks.name || '/' || rooms.name
                 FROM rooms JOIN networks ON networks.id = network_id"""
        return dict(self._run(sql))

    def create(self, room_id: int, name: str, named_by: int | None, table: Table) -> Campaign:
        campaign_id = self._insert(
            "INSERT INTO campaigns VALUES (NULL, ?, ?, ?, ?, ?, ?, ?)",
            *(room_id, name, key(name), named_by),
            *(table.kind.value, table.is_open, _CODEC.dump(table)),
        )
        return Campaign(campaign_id, room_id, name, named_by, table)

    def save(self, campaign_id: int, table: Table) -> None:
        sql = "UPDATE campaigns SET is_open = ?, state = ? WHERE id = ?"
        self._run(sql, table.is_open, _CODEC.dump(table), campaign_id)

    def rename(self, campaign_id: int, name: str, named_by: int | None) -> None:
        sql = "UPDATE campaigns SET name = ?, folded = ?, named_by = ? WHERE id = ?"
        self._run(sql, name, key(name), named_by, campaign_id)

    def free_name(self, room_id: int, name: str) -> str:
        """This name, with a number if the room has a campaign of that name."""
        numbered = (f"{name[: MAX_CAMPAIGN_NAME - 4]} {n}" if n > 1 else name for n in count(1))
        return next(each for each in numbered if not self.named(room_id, each))

    def delete(self, campaign_id: int) -> None:
        """Its journal and its undo history go with it."""
        self._run("DELETE FROM campaigns WHERE id = ?", campaign_id)

    def move_room(self, old_id: int, new_id: int) -> None:
        """Move every campaign. The open one is closed only if the new room has its own open."""
        for campaign in self._all("room_id = ?1 AND ?1 != ?2", old_id, new_id):
            if campaign.table.is_open and self.current(new_id):
                self.save(campaign.id, replace(campaign.table, is_open=False, waits=()))
                self.clear_undo(campaign.id)
            name = self.free_name(new_id, campaign.name)
            sql = "UPDATE campaigns SET room_id = ?, name = ?, folded = ? WHERE id = ?"
            self._run(sql, new_id, name, key(name), campaign.id)

    def that_may_hold(self, decker_id: int) -> list[Campaign]:
        """Return every campaign that holds the decker, and maybe others: it matches the digits."""
        return self._all(
            """instr(state, ?1) OR named_by = ?2 OR id IN (
                   SELECT campaign_id FROM campaign_undo
                   WHERE instr(state, ?1) OR decker_id = ?2)""",
            str(decker_id),
            decker_id,
        )

    def remember(self, campaign_id: int, before: Table, deed: Deed) -> None:
        self._run(
            "INSERT INTO campaign_undo VALUES (NULL, ?, ?, ?, ?, ?, ?, ?)",
            *(campaign_id, _CODEC.dump(before), deed.decker_id, deed.words, deed.unheard),
            *(deed.journal.start, deed.journal.stop),
        )
        self._run(
            """DELETE FROM campaign_undo WHERE campaign_id = ?1 AND id <= (
                   SELECT id FROM campaign_undo WHERE campaign_id = ?1
                   ORDER BY id DESC LIMIT 1 OFFSET ?2)""",
            campaign_id,
            UNDO_DEPTH,
        )

    def take_back(self, campaign_id: int) -> tuple[Table, Deed] | None:
        """Remove the latest deed, and return it with the state before it."""
        row = self._run(
            """SELECT id, state, decker_id, words, unheard, journal_start, journal_stop
               FROM campaign_undo WHERE campaign_id = ? ORDER BY id DESC LIMIT 1""",
            campaign_id,
        ).fetchone()
        if row is None:
            return None
        row_id, state, decker_id, words, unheard, start, stop = row
        self._run("DELETE FROM campaign_undo WHERE id = ?", row_id)
        return _CODEC.load(state), Deed(decker_id, words, bool(unheard), range(start, stop))

    def clear_undo(self, campaign_id: int) -> None:
        self._run("DELETE FROM campaign_undo WHERE campaign_id = ?", campaign_id)

    def undo_holds(self, campaign_id: int, decker_id: int) -> bool:
        sql = """SELECT coalesce(merged_into, decker_id), state FROM campaign_undo
                 LEFT JOIN deckers ON deckers.id = decker_id WHERE campaign_id = ?"""
        return any(
            doer == decker_id or _CODEC.load(state).involves(decker_id)
            for doer, state in self._run(sql, campaign_id).fetchall()
        )

    def revise_memories(self, decker_id: int, revise: Callable[[Table], Table]) -> None:
        """Rewrite the earlier states that may hold this decker."""
        sql = "SELECT id, state FROM campaign_undo WHERE instr(state, ?)"
        for row_id, stored in self._run(sql, str(decker_id)).fetchall():
            revised = _CODEC.dump(revise(_CODEC.load(stored)))
            self._run("UPDATE campaign_undo SET state = ? WHERE id = ?", revised, row_id)

    def revise_undo(self, campaign_id: int, revise: Callable[[Table], Table]) -> None:
        """Rewrite a campaign's earlier states, and keep only the first word of each deed."""
        sql = "SELECT id, state, words FROM campaign_undo WHERE campaign_id = ?"
        for row_id, stored, words in self._run(sql, campaign_id).fetchall():
            revised = _CODEC.dump(revise(_CODEC.load(stored)))
            sql = "UPDATE campaign_undo SET state = ?, words = ? WHERE id = ?"
            self._run(sql, revised, words.partition(" ")[0], row_id)

    def forget_deeds(self, campaign_id: int, decker_id: int) -> None:
        sql = f"DELETE FROM campaign_undo WHERE campaign_id = ?2 AND decker_id IN {ALL_IDS}"
        self._run(sql, decker_id, campaign_id)

    def absorb(self, keeper_id: int, absorbed_id: int) -> None:
        for table, who in (("campaigns", "named_by"), ("campaign_undo", "decker_id")):
            self._run(f"UPDATE {table} SET {who} = ? WHERE {who} = ?", keeper_id, absorbed_id)

    def _one(self, which: str, *values: object) -> Campaign | None:
        return next(iter(self._all(which, *values)), None)

    def _all(self, which: str, *values: object) -> list[Campaign]:
        rows = self._run(f"{_CAMPAIGNS} WHERE {which}", *values).fetchall()
        return [Campaign._make((*row[:-1], _CODEC.load(row[-1]))) for row in rows]
