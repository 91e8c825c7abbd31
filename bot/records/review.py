"""The house's review of a record."""

from bot.records.shape import Record
from bot.records.verify import replay
from rules.house.review import Review, review


def review_record(text: str) -> Review:
    """From a stored record's JSON. It takes tens of milliseconds, so keep it off the queue."""
    record = Record.model_validate_json(text)
    steps = ((before, entry.as_action(), after.duel) for entry, before, after in replay(record))
    return review(steps, rated=record.rated)
