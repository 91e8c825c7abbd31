"""The journal in words: an entry, and a game night in a few lines."""

from datetime import UTC, datetime

from bot.features.tables.narrate.arithmetic import versus
from bot.features.tables.narrate.cast import counted, sentences, titled
from bot.narration.line import Field, Line, joined, listed, quoted
from bot.store.journal import Entry, Topic
from bot.store.store import Store
from bot.store.tables import Campaign

_ROLLS = (Topic.CHECK, Topic.GROUP, Topic.CONTEST)
_RECAPPED_WORDS = 90


def day(at: float) -> str:
    return datetime.fromtimestamp(at, UTC).strftime("%Y-%m-%d")


def tell(store: Store, entry: Entry, most: int = 400) -> Line:
    flourishes: Field = [", ", counted("flourish", entry.count)] if entry.count else ""
    is_unrolled = entry.topic is Topic.DEATH and entry.total is None
    return Line(
        "table.journal.unrolled_death" if is_unrolled else f"table.journal.{entry.topic}",
        name=_subject(store, entry),
        author=_handle(store, entry.author_id),
        skill=titled(entry.skill) if entry.skill else Line("table.attempt.bare"),
        result=[entry.total or 0, versus(entry.target), _verdict(entry)],
        flourishes=flourishes,
        count=entry.count,
        words=quoted(_cut(entry.words, most)),
        aside=Line("table.aside", words=quoted(_cut(entry.words, most))) if entry.words else "",
    )


def recap(store: Store, campaign: Campaign, night: int, nights: int) -> list[Field]:
    """Sum up a game night in at most three messages, at a cost that no long journal raises."""

    def latest(topic: Topic, most: int) -> list[Entry]:
        return store.journal.latest(campaign.id, night, topic, most)

    def told(entries: list[Entry]) -> Field:
        return sentences(*(tell(store, entry, _RECAPPED_WORDS) for entry in entries))

    counts = store.journal.counts(campaign.id, night)
    if not counts:
        return [Line("table.recap.nothing")]
    scenes = [quoted(_cut(e.words, 40)) for e in latest(Topic.SCENE, 6) if e.words]
    best = store.journal.best(campaign.id, night, Topic.CHECK)
    head = Line(
        "table.recap.head",
        campaign=quoted(campaign.name),
        night=night,
        nights=nights,
        day=day(latest(min(counts), 1)[0].at),
        rolls=counted("roll", sum(counts.get(topic, 0) for topic in _ROLLS)),
    )
    return [
        message
        for message in (
            sentences(
                head,
                Line("table.recap.scenes", titles=joined(scenes, "; ")) if scenes else "",
                Line("table.recap.earlier", night=night - 1) if night > 1 else "",
            ),
            sentences(
                Line("table.recap.best", check=tell(store, best, _RECAPPED_WORDS)) if best else "",
                told(latest(Topic.FLOURISH, 1)) or "",
                told(latest(Topic.OUT, 3) + latest(Topic.DEATH, 2)) or "",
            ),
            told(latest(Topic.NOTE, 3)),
        )
        if message
    ]


def _subject(store: Store, entry: Entry) -> Field:
    return quoted(entry.name) if entry.name else _handle(store, entry.decker_id)


def _handle(store: Store, decker_id: int | None) -> Field:
    if decker_id is None:
        return Line("table.journal.someone")
    return listed(store.deckers.get(decker_id).handle)


def _verdict(entry: Entry) -> Field:
    if entry.total is None or entry.target is None:
        return ""
    if entry.topic is Topic.CONTEST and entry.total == entry.target:
        return Line("table.journal.tie")
    return Line("table.journal.success" if entry.total >= entry.target else "table.journal.failure")


def _cut(words: str, most: int) -> str:
    return words if len(words) <= most else f"{words[: most - 1].rstrip()}…"
