"""Holding a whole tournament: its start, its pairings, its calls and its duels."""

from bot.engine.unit_of_work import UnitOfWork
from bot.features.duels import clock_kinds
from bot.features.duels.play import flow
from bot.features.tournaments import bell, calls, runner, schedule
from bot.narration.line import Line
from bot.store.tournaments import Tourney
from rules.tournament import actions


def pause(work: UnitOfWork, tourney: Tourney) -> None:
    tourney.paused = True
    for live in calls.fought(work, tourney).values():
        if not live.paused:
            clock_kinds.pause(work, live)
            tourney.paused_duels.append(live.id)
    work.store.tournaments.save(tourney)
    schedule.set_clock(work, tourney)
    bell.set_clock(work, tourney)
    for players in calls.waiting(work, tourney):
        if match := runner.drawn(tourney).between(*players):
            runner.apply(work, tourney, actions.Replay(match.number))


def resume(work: UnitOfWork, tourney: Tourney) -> None:
    release_duels(work, tourney)
    work.store.tournaments.save(tourney)
    schedule.set_clock(work, tourney)
    bell.set_clock(work, tourney)
    runner.pair_if_due(work, tourney)
    calls.call_matches(work)


def release_duels(work: UnitOfWork, tourney: Tourney) -> None:
    """Resume the duels that the pause stopped, but none that an operator paused singly."""
    for live in map(work.store.live_duels.get, tourney.paused_duels):
        if live and live.paused:
            back = Line("tourney.duel_resumed", number=str(live.id))
            flow.resume(work, live, back, clock_kinds.unpause(work, live))
    tourney.paused, tourney.paused_duels = False, []
