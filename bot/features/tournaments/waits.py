"""What a tournament that is under way is waiting for."""

from collections.abc import Iterator

from bot.engine.unit_of_work import UnitOfWork
from bot.features.duels.telling import audience
from bot.features.tournaments import calls, narrate
from bot.narration.line import Field, Line, joined
from bot.store.tournaments import Tourney
from rules import tournament
from rules.tournament import Tournament


def waiting_for(work: UnitOfWork, tourney: Tourney, draw: Tournament) -> Field:
    """Say what holds the tournament up, unless that is a pause, which is said already."""
    things = [] if tourney.paused else list(_things(work, tourney, draw))
    return Line("tourney.waits.for", things=joined(things, "; ")) if things else ""


def _things(work: UnitOfWork, tourney: Tourney, draw: Tournament) -> Iterator[Line]:
    store, duels = work.store, calls.fought(work, tourney).values()
    if draw.awaits_pairing:
        yield Line("tourney.waits.pairing")
    if playing := [
        f"#{live.id}" for live in duels if not live.paused and audience.is_reachable(work, live)
    ]:
        yield Line("tourney.waits.duels", duels=narrate.some(playing))
    for live in duels:
        if live.paused or not audience.is_reachable(work, live):
            why = "paused" if live.paused else "cut_off"
            yield Line(f"tourney.waits.{why}", number=str(live.id))
    called = calls.waiting(work, tourney).values()
    if late := [party.decker_id for each in called for party in each.parties if not party.ready]:
        yield Line("tourney.waits.accept", names=narrate.names(store, late))
    due = [who for match in tournament.ready(draw, set()) for who in match.players]
    busy = {who for who in due if calls.is_busy(work, tourney, who)}
    if busy:
        yield Line("tourney.waits.other_game", names=narrate.names(store, sorted(busy)))
    if tournament.ready(draw, busy):
        is_up = all(room.is_up for room in work.world.arenas[tourney.arena_id].rooms)
        yield Line("tourney.waits.place" if is_up else "tourney.waits.room")
