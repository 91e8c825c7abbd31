"""Taking a decker, their old names or their words out of what is stored or waits to be said."""

from collections.abc import Callable, Collection
from dataclasses import dataclass
from functools import partial

from msgspec.structs import replace

from adapters.text import Span, Text
from bot.deckers import expiry
from bot.durations import DAY
from bot.engine.news import News
from bot.engine.places import Network
from bot.engine.unit_of_work import UnitOfWork
from bot.names import fold
from bot.store import database
from bot.store.history import Summary
from bot.store.live_duels import LiveDuel, Participant
from bot.store.people.words import HANDLE
from bot.store.store import Store
from bot.store.tales import Persona

_SCRUB_SECONDS = 2  # erasures that come together share it


@dataclass(frozen=True)
class Forgotten(News):
    decker_id: int


def forget(work: UnitOfWork, decker_id: int) -> None:
    """Remove a person from the store, and leave their opponents' history whole."""
    work.store.audit.forget(decker_id)
    work.store.forgotten.add(decker_id, work.now + DAY)
    erase_words(work, decker_id)
    erase_names(work, decker_id)
    expiry.sweep(work)
    work.news.append(Forgotten(decker_id))


def erase_names(work: UnitOfWork, decker_id: int, old: Collection[str] = ()) -> None:
    """Put the decker's present handle in place of every name that they have had.

    An avatar or a signature goes if it holds one of the `old` names.
    """
    store = work.store
    handle = store.deckers.get(decker_id).handle
    if old:
        _erase_personas_that_hold(work, decker_id, old)
    store.names.replace_all(decker_id, handle)
    scrub(work)
    rename_in_live_duels(store, decker_id, handle)
    ids = store.deckers.all_ids(decker_id)

    def renamed(span: Span) -> Span:
        is_theirs = span.whose and span.whose.decker_id in ids and span.whose.kind == HANDLE
        return span.saying(handle) if is_theirs else span

    reword_waiting(work, lambda text: tuple(map(renamed, text)))


def _erase_personas_that_hold(work: UnitOfWork, decker_id: int, names: Collection[str]) -> None:
    store, folded = work.store, set(map(fold, names))

    def unless_named(words: str) -> str:
        return "" if any(name in fold(words) for name in folded) else words

    store.tales.set_persona(decker_id, Persona(*map(unless_named, store.tales.persona(decker_id))))
    named = {each for each in store.words.personas(decker_id) if not unless_named(each)}
    store.words.erase_personas(decker_id, named)
    for live in store.live_duels.all_of(decker_id):
        own = live.participant(live.seat_of(decker_id))
        own.avatar, own.signature = unless_named(own.avatar), unless_named(own.signature)
        store.live_duels.save(live)
    if named:
        reword_waiting(work, lambda text: _blanked(text, lambda span: span.text in named))


def rename_in_live_duels(store: Store, decker_id: int, handle: str) -> None:
    for live in store.live_duels.all_of(decker_id):
        store.live_duels.rename(live, live.seat_of(decker_id), handle)


def erase_words(work: UnitOfWork, decker_id: int, arena_id: int | None = None) -> None:
    """Delete their avatar and signature, and all that they wrote in one arena's duels or in all."""
    store = work.store
    store.tales.set_persona(decker_id, Persona())
    store.words.erase(decker_id, arena_id)
    scrub(work)
    for live in store.live_duels.all_of(decker_id):
        if arena_id in (None, live.arena_id):
            _drop_personas(store, live, [live.participant(live.seat_of(decker_id))])
    ids = store.deckers.all_ids(decker_id)
    reword_waiting(work, lambda text: _without_words(text, ids), arena_id)


def erase_words_of_duel(work: UnitOfWork, duel: Summary) -> None:
    scrub(work)
    work.store.words.erase_duel(duel.id, but_the_house=True)
    if live := work.store.live_duels.get(duel.id):
        _drop_personas(work.store, live, live.people)
    ids = [seated.decker_id for seated in duel.seats.values()]
    reword_waiting(work, lambda text: _without_words(text, ids), duel.arena_id)


@dataclass(frozen=True)
class LogInUse(News):
    """A reader kept the database's log from being emptied."""


def scrub(work: UnitOfWork, cause: object = None) -> None:
    """Have the database's files cleared of what has just been deleted, in a moment."""
    world = work.world

    def clear() -> None:
        if not database.scrub(world.store.db):
            world.post(LogInUse())

    if cause is None:
        work.store.notes.set(database.COMPACT, "")
    if not work.is_planned("scrub"):
        work.later("scrub", _SCRUB_SECONDS, lambda then: then.afterwards(clear))


def reword_waiting(
    work: UnitOfWork, change: Callable[[Text], Text] = tuple, arena_id: int | None = None
) -> None:
    """Change what waits to be said, in one arena or all, and ask again what it may show."""

    def reworded(network: Network, room: str | None, text: Text) -> Text:
        return work.world.as_shown(network, room, change(text))

    traffic = work.store.traffic
    for network in work.world.networks.values():
        rooms = [room for room in network.rooms.values() if arena_id in (None, room.arena.id)]
        for room in rooms:
            for row in traffic.unsent(room.id):
                if (text := reworded(network, room.name, row.text)) != row.text:
                    traffic.reword(replace(row, text=text))
        for name in [None, *(room.name for room in rooms)] if rooms else ():
            work.afterwards(partial(network.outbox.reword, name, partial(reworded, network, name)))


def _drop_personas(store: Store, live: LiveDuel, participants: list[Participant]) -> None:
    for participant in participants:
        participant.avatar = participant.signature = ""
    store.live_duels.save(live)


def _without_words(text: Text, decker_ids: Collection[int | None]) -> Text:
    return _blanked(text, lambda span: bool(span.whose and span.whose.decker_id in decker_ids))


def _blanked(text: Text, is_erased: Callable[[Span], bool]) -> Text:
    """Anyone's own words that are erased are left empty, for `Shown` to give stand-ins."""
    return tuple(
        span.saying("") if span.whose and span.whose.kind != HANDLE and is_erased(span) else span
        for span in text
    )
