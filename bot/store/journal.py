"""What has happened in each campaign, as its players saw it."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, fields, replace
from enum import StrEnum, auto
from operator import attrgetter
from typing import Literal

from bot.store.repository import ALL_IDS, Repository

NIGHT_GAP = 6 * 3600  # seconds of silence, after which it is another game night

# Which skill names in a journal are one decker's own words: none, those in their entries, or all.
Skills = Literal["none", "own", "all"]


class Topic(StrEnum):
    SCENE = auto()
    CHECK = auto()
    GROUP = auto()  # one member's roll
    CONTEST = auto()  # one side's roll, whose target is the other's total
    MOTIVATION = auto()  # a check, as Motivation left it
    CEDE = auto()
    FLOURISH = auto()
    NOTE = auto()
    HURT = auto()
    OUT = auto()
    DEATH = auto()
    MONTAGE = auto()
    END = auto()


@dataclass(frozen=True, slots=True)
class Entry:
    """One thing that happened at a table.

    It holds deckers' ids and none of the referee's wording, so a rename changes no entry. A
    player's words stand in `words`, `name` and `skill`, where a redaction can blank them.
    """

    topic: Topic
    author_id: int | None = None  # whose `words` they are; None: a clock
    decker_id: int | None = None  # the player whose character it is about
    name: str = ""  # that character's own name then, or that of one of the GM's
    named_by: int | None = None
    skill: str = ""
    total: int | None = None
    target: int | None = None
    count: int = 0  # flourishes, harm, or the scene's number
    words: str = ""
    at: float = 0
    night: int = 0


_AFTERWORDS = (Topic.NOTE, Topic.END)  # these belong to a night that has just been ended
_FIELDS = [field.name for field in fields(Entry)]
_COLUMNS = ", ".join(_FIELDS)
_ROW = attrgetter(*_FIELDS)
_PEOPLE = ("author_id", "decker_id", "named_by")
_WROTE, _IS_ABOUT = f"author_id IN {ALL_IDS}", f"decker_id IN {ALL_IDS}"


class Journal(Repository):
    def write(self, campaign_id: int, entries: list[Entry], now: float) -> range:
        """Add them to the present game night, and return their ids."""
        if not entries:
            return range(0)
        last = self.last(campaign_id)
        is_new = not last or now - last.at > NIGHT_GAP
        if last and any(each.topic not in _AFTERWORDS for each in entries):
            is_new = is_new or self.has_ended(campaign_id, last.night)
        night = (last.night if last else 0) + is_new
        return self.restore(campaign_id, (replace(each, at=now, night=night) for each in entries))

    def has_ended(self, campaign_id: int, night: int) -> bool:
        return bool(self.latest(campaign_id, night, Topic.END, 1))

    def restore(self, campaign_id: int, entries: Iterable[Entry]) -> range:
        """As `write`, for entries that have their times and nights."""
        sql = f"INSERT INTO journal (campaign_id, {_COLUMNS}) VALUES (?{', ?' * len(_FIELDS)})"
        ids = [self._insert(sql, campaign_id, *_ROW(entry)) for entry in entries]
        return range(ids[0], ids[-1] + 1) if ids else range(0)

    def strike(self, ids: range) -> None:
        self._run("DELETE FROM journal WHERE id >= ? AND id < ?", ids.start, ids.stop)

    def last(self, campaign_id: int) -> Entry | None:
        return next(self._entries("ORDER BY id DESC LIMIT 1", campaign_id), None)

    def whole(self, campaign_id: int) -> Iterator[Entry]:
        return self._entries("ORDER BY id", campaign_id)

    def latest(self, campaign_id: int, night: int, topic: Topic, most: int) -> list[Entry]:
        """Oldest first."""
        which = "AND night = ? AND topic = ? ORDER BY id DESC LIMIT ?"
        return list(self._entries(which, campaign_id, night, topic.value, most))[::-1]

    def best(self, campaign_id: int, night: int, topic: Topic) -> Entry | None:
        which = "AND night = ? AND topic = ? ORDER BY total DESC LIMIT 1"
        return next(self._entries(which, campaign_id, night, topic.value), None)

    def counts(self, campaign_id: int, night: int) -> dict[Topic, int]:
        sql = "SELECT topic, count(*) FROM journal WHERE campaign_id = ? AND night = ? GROUP BY 1"
        return {Topic(topic): count for topic, count in self._run(sql, campaign_id, night)}

    def campaigns_of(self, decker_id: int) -> set[int]:
        each = (f"SELECT campaign_id FROM journal WHERE {who} IN {ALL_IDS}" for who in _PEOPLE)
        return {campaign_id for (campaign_id,) in self._run(" UNION ".join(each), decker_id)}

    def redact(self, campaign_id: int, decker_id: int, skills: Skills) -> None:
        """Delete a decker's notes, their other words and the names that they gave. Rolls stay."""

        def run(change: str, which: str) -> None:
            self._run(f"{change} WHERE campaign_id = ?2 AND ({which})", decker_id, campaign_id)

        run("DELETE FROM journal", f"{_WROTE} AND topic IN ('note', 'flourish')")
        run("UPDATE journal SET words = ''", f"{_WROTE} AND words != ''")
        run("UPDATE journal SET name = '', named_by = NULL", f"named_by IN {ALL_IDS}")
        if skills != "none":
            run("UPDATE journal SET skill = ''", f"{_WROTE} OR {_IS_ABOUT} OR {skills == 'all'}")

    def forget(self, campaign_id: int, decker_id: int, skills: Skills) -> None:
        """Delete a decker's rolls as well as their words, and every reference to them."""
        here = "WHERE campaign_id = ?2 AND"
        self._run(f"DELETE FROM journal {here} {_IS_ABOUT}", decker_id, campaign_id)
        self.redact(campaign_id, decker_id, skills)
        self._run(f"UPDATE journal SET author_id = NULL {here} {_WROTE}", decker_id, campaign_id)

    def _entries(self, which: str, campaign_id: int, *values: object) -> Iterator[Entry]:
        sql = f"SELECT {_COLUMNS} FROM journal WHERE campaign_id = ? {which}"
        rows = self._run(sql, campaign_id, *values).fetchall()
        return (Entry(Topic(topic), *rest) for topic, *rest in rows)
