"""A finished duel as a story: from what was stored, or from a record alone."""

from adapters.text import Part, without
from bot.narration.duel import flourish_line
from bot.narration.finished_duel import recorded, retold
from bot.narration.line import Field, Line
from bot.narration.shown import Shown
from bot.narration.voice import Voice
from bot.records.shape import AbortStep, Record
from bot.store.history import Summary
from bot.store.store import Store
from rules.duel.state import Seat


def as_narrated(store: Store, duel: Summary, shown: Shown) -> list[Field]:
    """One message for each that the room heard, with the players' flourishes."""
    messages: list[Field] = []
    for step in store.history.steps(duel.id):
        told: list[Field] = [without(Part.PROOF, shown.text(text)) for text in step.narration]
        if step.entry and shown.words(step.says):
            handle = shown(duel.handles[Seat(step.entry["by"])])
            told[0] = [flourish_line(handle, map(shown, step.says)), " ", told[0]]
        messages += told
    return messages


def from_record(record: Record, voice: Voice | None = None) -> list[Field]:
    """With the tale of `voice`. Raises `FalseRecordError` for a record that does not hold."""
    messages: list[Field] = []
    for entry, stepped, narrator in retold(recorded(record), voice or Voice({}, styled=False)):
        if entry is None:
            messages.append(Line("duel.retold", number=str(record.id), tale=narrator.jack_in()))
            continue
        told: list[Field] = [story] if (story := narrator.story(stepped.events)) else []
        if result := stepped.duel.result:
            rp = {seat: result.rp(seat) for seat in Seat}
            told.append(narrator.result(result, entry.as_action(), rp))
        if entry.says and not isinstance(entry, AbortStep):
            told[0] = [flourish_line(narrator.handles[entry.by], [entry.says]), " ", told[0]]
        messages += told
    return messages
