"""The bell that ends a melee. Its time of day is stored, so a restart does not move it."""

from functools import partial

from bot.engine.news import RoomUp
from bot.engine.unit_of_work import UnitOfWork
from bot.features.tournaments import entries, runner
from bot.narration.line import RefusedError
from bot.store.tournaments import Tourney
from rules.tournament import Format, actions

USUAL_SECONDS, LONGEST_SECONDS = 20 * 60, 3 * 3600


def set_clock(work: UnitOfWork, tourney: Tourney) -> None:
    """Start the time if the melee is running, and hold it if it is paused."""
    if tourney.format is not Format.MELEE or tourney.draw is None or tourney.draw.rung:
        return
    left, plan = tourney.seconds_left(work.now), f"bell {tourney.id}"
    tourney.seconds, tourney.ends = left, None
    if tourney.paused or not work.world.timed:
        work.cancel(plan)
    else:
        tourney.ends = work.now + left
        work.later(plan, left, partial(_ring_if_due, tourney.id))
    work.store.tournaments.save(tourney)


def room_up(work: UnitOfWork, news: RoomUp) -> None:
    if tourney := work.store.tournaments.live(news.room.arena.id):
        set_clock(work, tourney)


def extend(work: UnitOfWork, tourney: Tourney, seconds: float) -> None:
    if tourney.format is not Format.MELEE:
        raise RefusedError("tourney.refusal.not_melee")
    if tourney.draw and tourney.draw.rung:
        raise RefusedError("tourney.refusal.bell_rung")
    tourney.seconds, tourney.ends = tourney.seconds_left(work.now) + seconds, None
    if tourney.seconds > LONGEST_SECONDS:
        raise RefusedError("melee.bad_length")
    work.store.tournaments.save(tourney)
    set_clock(work, tourney)


def ring(work: UnitOfWork, tourney: Tourney) -> None:
    work.cancel(f"bell {tourney.id}")
    tourney.seconds, tourney.ends = 0, work.now
    away = [who for who in runner.drawn(tourney).line if entries.is_away(work, tourney, who)]
    runner.apply(work, tourney, actions.Ring(tuple(away)))


def _ring_if_due(tournament_id: int, work: UnitOfWork) -> None:
    tourney = work.store.tournaments.get(tournament_id)
    if tourney is None or tourney.is_over:
        return
    if tourney.seconds_left(work.now) > 1:  # the system clock was put back
        set_clock(work, tourney)
    elif any(room.is_up for room in runner.rooms_of(work, tourney)):  # or `room_up` rings it
        ring(work, tourney)
