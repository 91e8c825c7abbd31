"""What happens when a duel's clock runs low, or out."""

from bot.deckers.presence import is_here
from bot.durations import show_duration
from bot.engine.unit_of_work import UnitOfWork
from bot.features.duels.clock_kinds import CUT_OFF_SECONDS, DuelOwner
from bot.features.duels.clocks import lag
from bot.features.duels.play import flow
from bot.features.duels.telling import audience
from bot.narration.line import Line
from bot.store.live_duels import LiveDuel
from rules.duel.actions import Timeout
from rules.duel.state import Seat


def warn(work: UnitOfWork, owner: DuelOwner, seconds: float) -> None:
    if live := work.store.live_duels.get(owner.duel_id):
        for participant in map(live.participant, _waited_for(live)):
            warning = Line(
                "clock.warning" if live.duel.actor else "clock.bid_warning",
                name=audience.call_on(work, participant),
                time=show_duration(seconds),
            )
            audience.aside(work, live, participant, warning)


def time_out(work: UnitOfWork, owner: DuelOwner) -> None:
    live = work.store.live_duels.get(owner.duel_id)
    if live is None:
        return
    late = _waited_for(live)
    for participant in map(live.participant, late):
        seconds = lag.grace_left(live, participant)
        if seconds and not (live.slow or is_here(work, participant.identity_id)):
            participant.had_grace = True
            grace = audience.render(work, live, Line("clock.grace", name=participant.handle))
            flow.hand_over(work, live, grace, seconds)
            return
    if not lag.begin(work, live, list(map(live.participant, late))):
        flow.take(work, live, Timeout(late[0]))


def lag_over(work: UnitOfWork, owner: DuelOwner) -> None:
    if live := work.store.live_duels.get(owner.duel_id):
        late = _waited_for(live)
        if not lag.goes_on(work, live, list(map(live.participant, late))):
            flow.take(work, live, Timeout(late[0]))


def give_up(work: UnitOfWork, owner: DuelOwner) -> None:
    live = work.store.live_duels.get(owner.duel_id)
    if live and not _waits_for_an_operator(work, live):
        why = Line("clock.given_up", number=str(live.id), time=show_duration(CUT_OFF_SECONDS))
        flow.abort(work, live, why)


def _waits_for_an_operator(work: UnitOfWork, live: LiveDuel) -> bool:
    """Or one who is losing could put the referee out of the room, and so void the duel."""
    if live.arena_id not in work.world.arenas:
        return False
    rooms = audience.rooms_of(work, live)
    barred = live.barred or any(room.network.outbox.linked and not room.is_up for room in rooms)
    return live.paused or (barred and bool(rooms) and not live.private)


def _waited_for(live: LiveDuel) -> list[Seat]:
    return [seat for seat in live.duel.due if not live.participant(seat).house]
