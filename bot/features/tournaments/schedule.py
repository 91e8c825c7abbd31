"""A start at a set time, and its reminder. The clock is made from the stored time alone."""

from functools import partial

from bot.engine.news import RoomUp
from bot.engine.unit_of_work import UnitOfWork
from bot.features.tournaments import bell, entries, narrate, runner
from bot.narration.line import Line
from bot.store.tournaments import Tourney
from rules.tournament import MIN_ENTRANTS

_NOTICE_SECONDS, _LEAST_NOTICE_SECONDS = 300, 60


def start(work: UnitOfWork, tourney: Tourney) -> None:
    runner.start(work, tourney)
    if begun := work.store.tournaments.get(tourney.id):  # with its first matches
        bell.set_clock(work, begun)


def set_start(work: UnitOfWork, tourney: Tourney, starts: float | None) -> None:
    """The reminder comes five minutes before it, or half way through a short wait."""
    tourney.starts, tourney.reminds = starts, None
    if starts and (notice := min(_NOTICE_SECONDS, (starts - work.now) / 2)) >= 30:
        tourney.reminds = starts - notice
    work.store.tournaments.save(tourney)
    set_clock(work, tourney)


def set_clock(work: UnitOfWork, tourney: Tourney) -> None:
    plan, due = f"start {tourney.id}", tourney.reminds or tourney.starts
    if due is None or tourney.paused:
        work.cancel(plan)
        return
    if tourney.starts and tourney.starts < work.now:  # missed, so nobody expects it this second
        due = tourney.reminds = work.now
        work.store.tournaments.save(tourney)
    work.later(plan, max(0, due - work.now), partial(_remind_or_start, tourney.id))


def room_up(work: UnitOfWork, news: RoomUp) -> None:
    tourney = work.store.tournaments.live(news.room.arena.id)
    if tourney and tourney.starts:
        set_clock(work, tourney)


def _remind_or_start(tournament_id: int, work: UnitOfWork) -> None:
    tourney = work.store.tournaments.get(tournament_id)
    arena = work.world.arenas.get(tourney.arena_id) if tourney else None
    if not (tourney and arena and tourney.starts) or tourney.cancelled:
        return
    if not any(room.is_up for room in arena.rooms):
        return  # `room_up` takes it from here
    title, count = narrate.title(tourney), len(tourney.entrants)
    if (tourney.reminds or tourney.starts) > work.now + 1:  # the system clock was put back
        set_clock(work, tourney)
    elif tourney.reminds:
        if tourney.starts <= work.now:
            tourney.starts = work.now + _LEAST_NOTICE_SECONDS
        tourney.reminds = None
        work.store.tournaments.save(tourney)
        when = narrate.when(work, tourney.starts)
        work.announce(arena.rooms, Line("tourney.reminder", tourney=title, when=when, count=count))
        work.speech.offer(tourney.offer)
        set_clock(work, tourney)
    elif len(entries.present(work, tourney)) < MIN_ENTRANTS:
        set_start(work, tourney, None)
        work.announce(arena.rooms, Line("tourney.too_few_to_start", tourney=title))
    else:
        work.announce(arena.rooms, Line("tourney.begins", tourney=title))
        start(work, tourney)
