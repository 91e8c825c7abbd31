"""What happens when the clock of a duel, or of a called match, runs low or out.

A decker whose server may be lagging is waited for past their deadline. The wait ends with their
move, with evidence that they could have made it, or with their grace. That is one allowance for
the whole duel, so no server gains more by lying or by keeping silent.
"""

from bot.deckers.presence import is_here
from bot.durations import show_duration
from bot.engine.unit_of_work import UnitOfWork
from bot.features.duels.challenge import challenges
from bot.features.duels.clock_kinds import CALL_LAG, CUT_OFF_SECONDS, LAG, ChallengeOwner, DuelOwner
from bot.features.duels.play import flow
from bot.features.duels.telling import audience
from bot.narration.line import Line
from bot.store.live_duels import LiveDuel, Participant
from rules.duel.actions import Timeout
from rules.duel.state import Seat

_STEP_SECONDS = 3  # between looks at the evidence


def warn(work: UnitOfWork, owner: DuelOwner, seconds: float) -> None:
    """Tell whoever is due how little time they have left."""
    if live := work.store.live_duels.get(owner.duel_id):
        for participant in map(live.participant, _waited_for(live)):
            warning = Line(
                "clock.warning" if live.duel.actor else "clock.bid_warning",
                name=audience.call_on(work, participant),
                time=show_duration(seconds),
            )
            audience.aside(work, live, participant, warning)


def time_out(work: UnitOfWork, owner: DuelOwner) -> None:
    """End the duel against whoever is late, unless they are away or lagging and have grace left."""
    live = work.store.live_duels.get(owner.duel_id)
    if live is None:
        return
    late = _waited_for(live)
    for participant in map(live.participant, late):
        seconds = _grace_left(live, participant)
        if seconds and not (live.slow or is_here(work, participant.identity_id)):
            participant.had_grace = True
            grace = audience.render(work, live, Line("clock.grace", name=participant.handle))
            flow.hand_over(work, live, grace, seconds)
            return
    if not _begin_wait(work, live, list(map(live.participant, late))):
        flow.take(work, live, Timeout(late[0]))


def lag_over(work: UnitOfWork, owner: DuelOwner) -> None:
    """Look again at a decker who may be lagging, and time them out if the wait is over."""
    if live := work.store.live_duels.get(owner.duel_id):
        late = _waited_for(live)
        if not _wait_goes_on(work, live, list(map(live.participant, late))):
            flow.take(work, live, Timeout(late[0]))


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


def _waited_for(live: LiveDuel) -> list[Seat]:
    return [seat for seat in live.duel.due if not live.participant(seat).house]


def _grace_left(live: LiveDuel, participant: Participant) -> float:
    return 0 if participant.had_grace else max(0, live.grace_seconds - participant.lag_seconds)


def _begin_wait(work: UnitOfWork, live: LiveDuel, late: list[Participant]) -> bool:
    """Start to wait for any of the late deckers who may be lagging. Return whether there is one."""
    clock = work.world.clocks.current.get(DuelOwner(live.id))
    if live.private or clock is None or clock.deadline is None:
        return False
    live.due_at = work.now - (work.world.timers.monotonic() - clock.deadline)
    live.asked_at = live.due_at - clock.seconds
    doubted = _doubted(work, live, late)
    for participant in doubted:
        time = show_duration(_grace_left(live, participant))
        said = Line("lag.waiting", name=participant.handle, time=time)
        audience.narrate(work, live, audience.render(work, live, said))
    if doubted:
        _wait(work, live, doubted)
    return bool(doubted)


def _wait_goes_on(work: UnitOfWork, live: LiveDuel, late: list[Participant]) -> bool:
    """Start the next step of the wait, if there is to be one, and return whether there is."""
    if not live.due_at:
        return False
    doubted = _doubted(work, live, late)
    if not doubted:
        # The evidence may have come together with a move, which is still behind this job.
        live.due_at = 0
    _wait(work, live, doubted)
    return True


def _doubted(work: UnitOfWork, live: LiveDuel, late: list[Participant]) -> list[Participant]:
    """Return those who have grace left, and whose answer may still be on its way."""

    def could_have_answered(participant: Participant) -> bool:
        room = work.world.rooms.get(participant.room_id)
        key = audience.identity_of(work, participant).key
        return room is None or room.network.adapter.could_have_answered(
            key, room.name, work.now - live.asked_at, work.now - live.due_at
        )

    return [each for each in late if _grace_left(live, each) and not could_have_answered(each)]


def _wait(work: UnitOfWork, live: LiveDuel, doubted: list[Participant]) -> None:
    seconds = min([_STEP_SECONDS, *(_grace_left(live, each) for each in doubted)]) if doubted else 0
    for participant in doubted:
        participant.lag_seconds += seconds
    work.store.live_duels.save(live)
    work.start_clock(LAG, DuelOwner(live.id), seconds, audience.rooms_of(work, live))


def call_over(work: UnitOfWork, owner: ChallengeOwner) -> None:
    """Let a challenge expire. For a called match, first wait for a decker who may be lagging.

    A challenge can be made again, but a match that is missed is lost.
    """
    challenge = work.store.challenges.get(owner.challenge_id)
    clock = work.world.clocks.current[owner]
    arena = work.world.arenas.get(challenge.arena_id) if challenge else None
    if challenge and challenge.summons and arena and clock.deadline is not None:
        due = work.world.timers.monotonic() - clock.deadline
        for party, identity in zip(
            challenge.parties, challenges.identities(work, challenge), strict=True
        ):
            room = work.world.rooms.get(party.room_id)
            if party.ready or not room or not is_here(work, identity.id):
                continue
            adapter = room.network.adapter
            if not adapter.could_have_answered(identity.key, room.name, due + clock.seconds, due):
                grace = work.world.settings(arena).clocks.grace
                rooms = challenges.rooms_of(work, challenge)
                work.announce(
                    rooms, Line("lag.waiting", name=identity.handle, time=show_duration(grace))
                )
                work.start_clock(CALL_LAG, owner, grace, rooms)
                return
    challenges.expire(work, owner)
