"""Waiting for a decker whose server may be lagging, past their deadline.

The wait ends with their move, with evidence that they could have made it, or with their grace.
That is one allowance for the whole duel, so no server wins more by lying or by keeping silent.
"""

from bot.deckers.presence import is_here
from bot.durations import show_duration
from bot.engine.unit_of_work import UnitOfWork
from bot.features.duels.challenge import challenges
from bot.features.duels.clock_kinds import CALL_LAG, LAG, ChallengeOwner, DuelOwner
from bot.features.duels.telling import audience
from bot.narration.line import Line
from bot.store.live_duels import LiveDuel, Participant

_STEP_SECONDS = 3  # between looks at the evidence


def grace_left(live: LiveDuel, participant: Participant) -> float:
    return 0 if participant.had_grace else max(0, live.grace_seconds - participant.lag_seconds)


def begin(work: UnitOfWork, live: LiveDuel, late: list[Participant]) -> bool:
    """Their clock has just run out. Return whether to wait."""
    clock = work.world.clocks.current.get(DuelOwner(live.id))
    if live.private or clock is None or clock.deadline is None:
        return False
    live.due_at = work.now - (work.world.timers.monotonic() - clock.deadline)
    live.asked_at = live.due_at - clock.seconds
    doubted = _doubted(work, live, late)
    for participant in doubted:
        time = show_duration(grace_left(live, participant))
        said = Line("lag.waiting", name=participant.handle, time=time)
        audience.narrate(work, live, audience.render(work, live, said))
    if doubted:
        _wait(work, live, doubted)
    return bool(doubted)


def goes_on(work: UnitOfWork, live: LiveDuel, late: list[Participant]) -> bool:
    """A step of the wait is over. Return whether there is another."""
    if not live.due_at:
        return False
    doubted = _doubted(work, live, late)
    if not doubted:
        # The evidence may have come together with a move, which is still behind this job.
        live.due_at = 0
    _wait(work, live, doubted)
    return True


def _doubted(work: UnitOfWork, live: LiveDuel, late: list[Participant]) -> list[Participant]:
    def could_have_answered(participant: Participant) -> bool:
        room = work.world.rooms.get(participant.room_id)
        key = audience.identity_of(work, participant).key
        return room is None or room.network.adapter.could_have_answered(
            key, room.name, work.now - live.asked_at, work.now - live.due_at
        )

    return [each for each in late if grace_left(live, each) and not could_have_answered(each)]


def _wait(work: UnitOfWork, live: LiveDuel, doubted: list[Participant]) -> None:
    seconds = min([_STEP_SECONDS, *(grace_left(live, each) for each in doubted)]) if doubted else 0
    for participant in doubted:
        participant.lag_seconds += seconds
    work.store.live_duels.save(live)
    work.start_clock(LAG, DuelOwner(live.id), seconds, audience.rooms_of(work, live))


def call_over(work: UnitOfWork, owner: ChallengeOwner) -> None:
    """A challenge can be made again, but a called match that is missed is lost."""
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
