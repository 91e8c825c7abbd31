"""What a link or a merge of two deckers replaced, so that it can be undone."""

from dataclasses import dataclass, field

from bot.store.ledger import Standing
from bot.store.people.discipline import Ban
from bot.store.repository import Codec, Repository, to_json


@dataclass(frozen=True)
class Merge:
    keeper_id: int
    absorbed_id: int
    # What was the absorbed decker's.
    identities: list[int]
    linked: list[int]  # the deckers that had been linked into it
    blocks: list[tuple[int, int]]
    standings: dict[int, Standing]  # by season
    rp_changes: dict[int, int]  # by season: what the merge did to the keeper
    # For bans and then mutes, by arena: the keeper's, and the absorbed decker's.
    sanctions: list[tuple[dict[int, Ban], dict[int, Ban]]]
    kept_blocks: list[tuple[int, int]] = field(default_factory=list)  # the keeper's own
    campaigns: list[int] = field(default_factory=list)  # where the absorbed decker had a seat
    named: list[int] = field(default_factory=list)  # the campaigns that they had named
    linked_at: float | None = None  # when the two made it themselves; None: an admin did


_CODEC = Codec(Merge)
_LATEST = "(SELECT max(id) FROM merges WHERE keeper_id = ?1)"


class Merges(Repository):
    def belongings(self, decker_id: int) -> tuple[list[int], list[int], list[tuple[int, int]]]:
        """Its identities, linked deckers and blocks."""
        identities = self._run("SELECT id FROM identities WHERE decker_id = ?", decker_id)
        linked = self._run("SELECT id FROM deckers WHERE merged_into = ?", decker_id)
        return [i for (i,) in identities], [i for (i,) in linked], self.blocks_of(decker_id)

    def blocks_of(self, decker_id: int) -> list[tuple[int, int]]:
        """Those that it made, and those against it."""
        return list(self._run("SELECT * FROM blocks WHERE ? IN (decker_id, blocked_id)", decker_id))

    def add(self, merge: Merge) -> None:
        self._run("INSERT INTO merges VALUES (NULL, ?, ?)", merge.keeper_id, _CODEC.dump(merge))

    def latest(self, keeper_id: int) -> Merge | None:
        stored = self._value(f"SELECT merge FROM merges WHERE id = {_LATEST}", keeper_id)
        return _CODEC.load(stored) if stored else None

    def note_campaigns(self, keeper_id: int, seats: list[int], named: list[int]) -> None:
        """Add to the merge that has just been made."""
        self._run(
            f"""UPDATE merges
                SET merge = json_set(merge, '$.campaigns', json(?2), '$.named', json(?3))
                WHERE id = {_LATEST}""",
            keeper_id,
            to_json(seats),
            to_json(named),
        )

    def hand_back(self, merge: Merge) -> None:
        """Return the absorbed decker's identities, links and blocks, and drop the record."""
        self._run(f"DELETE FROM merges WHERE id = {_LATEST}", merge.keeper_id)
        own, among = merge.absorbed_id, "IN (SELECT value FROM json_each(?))"
        self._run(
            f"UPDATE identities SET decker_id = ? WHERE id {among}", own, to_json(merge.identities)
        )
        self._run(
            f"UPDATE deckers SET merged_into = ? WHERE id {among}", own, to_json(merge.linked)
        )
        self._run("UPDATE deckers SET merged_into = NULL WHERE id = ?", own)
        copies = {
            tuple(merge.keeper_id if who == own else who for who in pair) for pair in merge.blocks
        }
        sql = "DELETE FROM blocks WHERE decker_id = ? AND blocked_id = ?"
        self._db.executemany(sql, copies - set(merge.kept_blocks))
        self._db.executemany("INSERT OR IGNORE INTO blocks VALUES (?, ?)", merge.blocks)
