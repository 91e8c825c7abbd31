"""What happens when a duel's clock runs out: first the grace, and then a miss.

A decker is waited for past their deadline if they are off the network, or if their server may be
lagging or dropping their lines. The wait ends with their move, with evidence that they could have
made it, or with their grace. That is one allowance for the whole duel, so no server gains more by
lying or by keeping silent.
"""

from bot.deckers.presence import Doubt, doubt_of_silence, is_here
from bot.durations import show_duration
from bot.engine.unit_of_work import UnitOfWork
from bot.features.duels.clock_kinds import CUT_OFF_SECONDS, LAG, DuelOwner
from bot.features.duels.clocks import misses, reminders
from bot.features.duels.play import flow
from bot.features.duels.telling import audience
from bot.narration.line import Line
from bot.store.live_duels import LiveDuel
from rules.duel.state import Seat

_STEP_SECONDS = 3  # between looks at the evidence


def time_out(work: UnitOfWork, owner: DuelOwner) -> None:
    live = work.store.live_duels.get(owner.duel_id)
    if live is None:
        return
    for participant in map(live.participant, reminders.waited_for(live)):
        seconds = live.grace_left(participant)
        if seconds and not (live.slow or is_here(work, participant.identity_id)):
            participant.had_grace = True
            grace = audience.render(work, live, Line("clock.grace", name=participant.handle))
            flow.hand_over(work, live, grace, seconds)
            return
    if not _begin_wait(work, live):
        misses.miss(work, live)


def lag_over(work: UnitOfWork, owner: DuelOwner) -> None:
    """Look again at a decker whose silence is in doubt, and count the miss if the wait is over."""
    live = work.store.live_duels.get(owner.duel_id)
    if live is None:
        return
    if not live.due_at:
        misses.miss(work, live)
        return
    doubts = _doubts(work, live)
    if not doubts:
        # The evidence may have come together with a move, which is still behind this job.
        live.due_at = 0
    _wait(work, live, list(doubts))


def give_up(work: UnitOfWork, owner: DuelOwner) -> None:
    """Abort a duel that has been cut off from its room or a decker for too long."""
    live = work.store.live_duels.get(owner.duel_id)
    if live and not _waits_for_an_operator(work, live):
        why = Line("clock.given_up", number=str(live.id), time=show_duration(CUT_OFF_SECONDS))
        flow.abort(work, live, why)


def _waits_for_an_operator(work: UnitOfWork, live: LiveDuel) -> bool:
    """Whether the duel is paused, or the referee was put out of its room.

    Such a duel is not aborted, or one who is losing could void it by kicking the referee.
    """
    if live.arena_id not in work.world.arenas:
        return False
    rooms = audience.rooms_of(work, live)
    barred = live.barred or any(room.network.outbox.linked and not room.is_up for room in rooms)
    return live.paused or (barred and bool(rooms) and not live.private)


def _begin_wait(work: UnitOfWork, live: LiveDuel) -> bool:
    """Start to wait for any late decker whose silence is in doubt. Return whether there is one."""
    clock = work.world.clocks.current.get(DuelOwner(live.id))
    if live.private or clock is None or clock.deadline is None:
        return False
    live.due_at = work.now - (work.world.timers.monotonic() - clock.deadline)
    live.asked_at = live.due_at - clock.seconds
    doubts = _doubts(work, live)
    for seat, doubt in doubts.items():
        participant = live.participant(seat)
        time = show_duration(live.grace_left(participant))
        said = Line(f"lag.{doubt}", name=audience.call_on(work, participant), time=time)
        audience.narrate(work, live, audience.render(work, live, said))
        if doubt == "dropped":
            reminders.ask_by_the_other_route(work, live, seat, said)
    if doubts:
        _wait(work, live, list(doubts))
    return bool(doubts)


def _doubts(work: UnitOfWork, live: LiveDuel) -> dict[Seat, Doubt]:
    """Return why each late decker who has grace left may have answered all the same."""
    doubts = {}
    for seat in reminders.waited_for(live):
        participant = live.participant(seat)
        room = work.world.rooms.get(participant.room_id)
        if room and live.grace_left(participant):
            key = audience.identity_of(work, participant).key
            asked, due = work.now - live.asked_at, work.now - live.due_at
            doubt = doubt_of_silence(room, key, asked, due)
            # In a whole day a busy channel is sure to have dropped something.
            if doubt and not (live.slow and doubt == "dropped"):
                doubts[seat] = doubt
    return doubts


def _wait(work: UnitOfWork, live: LiveDuel, seats: list[Seat]) -> None:
    doubted = list(map(live.participant, seats))
    seconds = min([_STEP_SECONDS, *map(live.grace_left, doubted)]) if doubted else 0
    for participant in doubted:
        participant.lag_seconds += seconds
    work.store.live_duels.save(live)
    work.start_clock(LAG, DuelOwner(live.id), seconds, audience.rooms_of(work, live))
