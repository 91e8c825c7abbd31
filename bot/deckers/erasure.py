"""Taking a handle, or a player's own words, out of stored duels.

A busy decker has thousands, so each job does a few and sets a clock for the next. A restart
takes it up again.
"""

import json
import re
from collections.abc import Callable
from dataclasses import dataclass
from itertools import islice
from typing import Any

from adapters.text import Span, Text
from bot.engine.clocks import ClockKind, Owner
from bot.engine.news import News
from bot.engine.unit_of_work import UnitOfWork
from bot.narration.avatars import given_avatar
from bot.store.erasures import Erasure, Kind
from bot.store.store import Store
from bot.store.tales import Owned, Persona
from rules.duel.state import Seat

_STEPS_A_JOB = 40
# Time for a whole turn, which would otherwise wait for a job at each pass of the event loop.
_REST_SECONDS = 0.002
_NO_SIGNATURE = "the usual"  # it stands in a sentence that was made for one

Entry = dict[str, Any]


@dataclass(frozen=True)
class MoreToErase(News):
    pass


@dataclass(frozen=True, slots=True)
class ErasureOwner(Owner):
    pass


REST = ClockKind[ErasureOwner]("erasure")


def erase(work: UnitOfWork, decker_id: int, kind: Kind, arena_id: int | None = None) -> None:
    """Their live duels and latest ones are done in this commit."""
    store = work.store
    erasure = store.erasures.add(decker_id, kind, arena_id)
    if kind == "words":
        store.tales.set_persona(decker_id, Persona())
    for live in store.live_duels.all_of(decker_id):
        if arena_id in (None, live.arena_id):
            _rewrite(store, erasure, live.id, live.seat_of(decker_id))
    _do_some(store, erasure)
    _queue_more(work)


def go_on(work: UnitOfWork, cause: object) -> None:
    if erasure := work.store.erasures.first():
        _do_some(work.store, erasure)
        _queue_more(work)


def rename_in_live_duels(store: Store, decker_id: int, handle: str) -> None:
    for live in store.live_duels.all_of(decker_id):
        _rename(store, live.id, live.seat_of(decker_id), handle)


def redact(store: Store, duel_id: int, seat: Seat) -> int:
    """Remove one seat's flourishes, avatar and signature. Return how many steps were read."""
    duel = store.history.get(duel_id)
    decker_id = duel and duel.seats[seat].decker_id
    if not decker_id:
        return 1
    given = {f"{seat}.avatar": given_avatar(decker_id), f"{seat}.signature": _NO_SIGNATURE}

    def without_words(entry: Entry) -> Entry:
        return {k: v for k, v in entry.items() if k != "says" or entry.get("by") != seat}

    if (setting := store.tales.setting(duel_id)).place:
        blank: dict[str, Any] = {f"{seat}_avatar": ""}
        store.tales.set_setting(duel_id, setting._replace(**blank))
    if live := store.live_duels.get(duel_id):
        live.participant(seat).avatar = live.participant(seat).signature = ""
        store.live_duels.save(live)
    return _revise(store, duel_id, without_words, lambda text: _with_owned(text, given))


def _rename(store: Store, duel_id: int, seat: Seat, new: str) -> int:
    duel = store.history.get(duel_id)
    if duel is None or (old := duel.handles[seat]) == new:
        return 1
    # The opponent's handle is matched too, and kept, since it may hold this one.
    names = sorted(map(re.escape, duel.handles.values()), key=len, reverse=True)
    pattern = rf"(?<!\w)(?:{'|'.join(names)})(?!\w)"

    def renamed(words: str, flags: int = 0) -> str:
        def swap(found: re.Match[str]) -> str:
            return new if found[0].lower() == old.lower() else found[0]

        return re.sub(pattern, swap, words, flags=flags)

    def in_flourish(entry: Entry) -> Entry:
        says = entry.get("says")
        return entry | {"says": renamed(says, re.IGNORECASE)} if says else entry

    def in_narration(text: Text) -> Text:
        if any(isinstance(span.text, Owned) for span in text):
            return _with_owned(text, {f"{seat}.handle": new})
        return tuple(span.saying(renamed(span.text)) for span in text)  # format 1

    store.erasures.rewrite_seat(duel_id, seat, new)
    if live := store.live_duels.get(duel_id):
        live.participant(seat).handle = new
        store.live_duels.save(live)
    return _revise(store, duel_id, in_flourish, in_narration, {seat: new})


def _with_owned(text: Text, words: dict[str, str]) -> Text:
    def swap(span: Span) -> Span:
        if isinstance(span.text, Owned) and (new := words.get(span.text.owner)):
            return span.saying(Owned.by(span.text.owner, new))
        return span

    return tuple(map(swap, text))


def _revise(
    store: Store,
    duel_id: int,
    entry: Callable[[Entry], Entry],
    text: Callable[[Text], Text],
    handles: dict[Seat, str] | None = None,
) -> int:
    steps = store.history.steps(duel_id)
    for step in steps:
        narration = list(map(text, step.narration))
        revised = step._replace(entry=step.entry and entry(step.entry), narration=narration)
        if revised != step:
            store.erasures.rewrite_step(duel_id, revised)
    if stored := store.history.record(duel_id):
        record = json.loads(stored)
        record["log"] = list(map(entry, record["log"]))
        for seat, handle in (handles or {}).items():
            record[seat]["handle"] = handle
        store.erasures.rewrite_record(duel_id, record)
    return len(steps)


def _rewrite(store: Store, erasure: Erasure, duel_id: int, seat: Seat) -> int:
    if erasure.kind == "words":
        return redact(store, duel_id, seat)
    return _rename(store, duel_id, seat, store.deckers.get(erasure.decker_id).handle)


def _do_some(store: Store, erasure: Erasure) -> None:
    """Newest first, since those are the duels that people are looking at."""
    steps, decker_id = 0, store.deckers.get(erasure.decker_id).id
    older = store.careers.before(erasure.before, erasure.arena_id, decker_id)
    for duel in list(islice(older, _STEPS_A_JOB)):
        seats = (seat for seat in Seat if duel.seats[seat].decker_id == decker_id)
        steps += sum(_rewrite(store, erasure, duel.id, seat) for seat in seats)
        if steps >= _STEPS_A_JOB:
            store.erasures.advance(erasure, duel.id)
            return
    store.erasures.remove(erasure)


def _queue_more(work: UnitOfWork) -> None:
    if not work.store.erasures.first():
        return
    if work.world.timed:
        work.start_clock(REST, ErasureOwner(), _REST_SECONDS)
    else:
        work.afterwards(lambda: work.world.post(MoreToErase()))
