"""A finished duel, ready to be told again: its record, its characters and its place."""

from collections.abc import Iterator, Mapping
from typing import NamedTuple

from bot.narration.avatars import HOUSE_AVATAR, Character, cast_of, strangers_avatar
from bot.narration.duel import Narrator
from bot.narration.shown import Shown
from bot.narration.teller import Heard, Teller
from bot.narration.voice import Voice
from bot.records.shape import AbortStep, Record, Step
from bot.records.verify import replay
from bot.store.history import Summary
from bot.store.people.words import AVATAR, Owned
from bot.store.store import Store
from bot.store.tales import Story
from rules.duel.state import Seat
from rules.duel.step import Stepped


class Finished(NamedTuple):
    record: Record
    cast: Mapping[Seat, Character]
    place: str = ""


def avatars_of(store: Store, duel: Summary, shown: Shown) -> dict[Seat, str]:
    """As they were in that duel, live or finished."""
    written, avatars = store.words.in_duel(duel.id), {}
    for seat, (decker_id, *_) in duel.seats.items():
        chosen = written.get((seat, AVATAR, 0), "")
        avatars[seat] = (
            shown(Owned.by(decker_id, AVATAR, chosen)) if decker_id else chosen or HOUSE_AVATAR
        )
    return avatars


def stored(store: Store, duel: Summary, shown: Shown) -> Finished | None:
    """None until the duel has ended."""
    written = store.history.record(duel.id, shown.words)
    if written is None:
        return None
    avatars = avatars_of(store, duel, shown)
    cast = {seat: Character(shown(name), avatars[seat]) for seat, name in duel.handles.items()}
    # The rolls are the store's own, so they are not checked against the secret again.
    record = Record.model_validate_json(written).model_copy(update={"dice": None})
    return Finished(record, cast, store.tales.place(duel.id))


def recorded(record: Record) -> Finished:
    handles = zip(Seat, (record.challenger.handle, record.defender.handle), strict=True)
    return Finished(record, {seat: Character(h, strangers_avatar(h)) for seat, h in handles})


def retold(finished: Finished, voice: Voice) -> Iterator[tuple[Step | None, Stepped, Narrator]]:
    """The opening, which has no step, and then each step. Tell each before taking the next."""
    record, heard = finished.record, Heard()
    cast = cast_of(finished.cast[Seat.CHALLENGER], finished.cast[Seat.DEFENDER])
    story = Story([f"place={finished.place}"] if finished.place else [])
    for number, (entry, before, stepped) in enumerate(replay(record)):
        if not number:
            teller = Teller(voice, story, cast, heard, record.id)
            yield None, stepped, Narrator(before, teller.handles, record.rated, teller)
            heard.add(teller.used)
        teller = Teller(voice, story, cast, heard, record.id)
        teller.follow(before, stepped.duel, stepped.events[0])
        if entry.says and not isinstance(entry, AbortStep):
            teller.lead_with(entry.by, entry.says)
        yield entry, stepped, Narrator(stepped.duel, teller.handles, record.rated, teller)
        heard.add(teller.used)
