"""Saying who has entered: at once while few do, and together in a rush."""

from functools import partial

from bot.engine.news import RoomUp
from bot.engine.unit_of_work import UnitOfWork
from bot.narration.line import Line, joined
from bot.store.tournaments import Tourney

_GATHER_SECONDS = 5  # any longer, and a line would seem to have been dropped
_FEW = 4


def acknowledge(work: UnitOfWork, tourney: Tourney, decker_id: int) -> None:
    tourney.unannounced.append(decker_id)
    work.store.tournaments.save(tourney)
    plan = f"entries {tourney.id}"
    wait = _GATHER_SECONDS - work.seconds_since(plan)
    if wait <= 0 or len(tourney.entrants) <= _FEW or not work.world.timed:
        _announce(tourney.id, work)
    elif not work.is_planned(plan):
        work.later(plan, wait, partial(_announce, tourney.id))


def room_up(work: UnitOfWork, news: RoomUp) -> None:
    if tourney := work.store.tournaments.live(news.room.arena.id):
        _announce(tourney.id, work)


def _announce(tournament_id: int, work: UnitOfWork) -> None:
    tourney = work.store.tournaments.get(tournament_id)
    if not (tourney and tourney.unannounced) or tourney.draw or tourney.cancelled:
        return
    new = [party for party in tourney.entrants if party.decker_id in tourney.unannounced]
    tourney.unannounced = []
    work.store.tournaments.save(tourney)
    work.note_time(f"entries {tourney.id}")
    for room in filter(None, map(work.world.rooms.get, sorted({party.room_id for party in new}))):
        names = [work.store.deckers.get(p.decker_id).handle for p in new if p.room_id == room.id]
        key = "tourney.joined_together" if len(names) > 1 else "tourney.joined"
        work.announce([room], Line(key, name=joined(names), count=len(tourney.entrants)))
    work.speech.offer(tourney.offer)
