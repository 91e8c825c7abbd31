"""The clock of a challenge, which for a called match is as patient as a duel's.

A challenge can be made again, but a match that is missed is lost. So those who have not accepted
have their grace if their silence is in doubt, and are then called a second time.
"""

from contextlib import suppress

from adapters.interface import Route
from bot.deckers import enrolment
from bot.deckers.presence import doubt_of_silence, expect_command, has_spoken, private_route
from bot.durations import show_duration
from bot.engine.news import Arrived
from bot.engine.outbox.message import Kind
from bot.engine.places import Arena
from bot.engine.unit_of_work import UnitOfWork, call
from bot.features.duels.challenge import challenges
from bot.features.duels.clock_kinds import CALL_LAG, CHALLENGE, ChallengeOwner, second_chance
from bot.narration.line import Field, Line, RefusedError, joined
from bot.store.challenges import Challenge, Party
from bot.store.people.deckers import Identity

_REMINDER_SECONDS = 20  # so that a connection that flaps costs few lines


def warn(work: UnitOfWork, owner: ChallengeOwner, seconds: float) -> None:
    """Warn those who have yet to accept. For a match, do so in private if they can read it."""
    found = _called(work, owner)
    if found is None or found[0].slow:
        challenges.warn(work, owner, seconds)
        return
    challenge, arena = found
    late = [identity for _, identity in _late(work, challenge)]
    readers = [each for each in late if private_route(work, each) is Route.OPEN]
    for identity in readers:
        warning = Line("challenge.warning", names=call(identity), time=show_duration(seconds))
        _whisper(work, arena, identity, warning)
    if readers != late:
        challenges.warn(work, owner, seconds)


def time_out(work: UnitOfWork, owner: ChallengeOwner) -> None:
    found = _called(work, owner)
    if not (found and _begin_wait(work, *found)):
        miss(work, owner)


def miss(work: UnitOfWork, owner: ChallengeOwner) -> None:
    """Call the late again. The second time, one who has given any command since counts as here."""
    found = _called(work, owner)
    if found is None or found[0].slow:
        challenges.expire(work, owner)
        return
    challenge, arena = found
    if not challenge.called_again:
        _call_again(work, challenge, arena)
        return
    for party, identity in _late(work, challenge):
        with suppress(RefusedError):
            enrolment.admit(work, arena, identity)
            party.ready = has_spoken(work, party.decker_id)
    work.store.challenges.save(challenge)
    if all(party.ready for party in challenge.parties):
        challenges.fight(work, arena, challenge)
    else:
        challenges.expire(work, owner)


def arrived(work: UnitOfWork, news: Arrived) -> None:
    """Repeat a call for someone who has just come back."""
    identity = enrolment.recognise(work.store, news.network, news.person)
    if identity is None or work.seconds_since(("recalled", identity.id)) < _REMINDER_SECONDS:
        return
    for challenge in work.store.challenges.involving(identity.decker_id):
        party = challenge.party(identity.decker_id)
        room = work.world.rooms.get(party.room_id) if party and not party.ready else None
        if room and challenge.summons and not challenge.slow:
            work.note_time(("recalled", identity.id))
            reminder = Line("challenge.reminder", names=call(identity))
            work.nudge(room, work.world.voice_of(room.arena).render(reminder))


def _called(work: UnitOfWork, owner: ChallengeOwner) -> tuple[Challenge, Arena] | None:
    challenge = work.store.challenges.get(owner.challenge_id)
    arena = work.world.arenas.get(challenge.arena_id) if challenge else None
    return (challenge, arena) if challenge and challenge.summons and arena else None


def _late(work: UnitOfWork, challenge: Challenge) -> list[tuple[Party, Identity]]:
    both = zip(challenge.parties, challenges.identities(work, challenge), strict=True)
    return [(party, identity) for party, identity in both if not party.ready]


def _begin_wait(work: UnitOfWork, challenge: Challenge, arena: Arena) -> bool:
    """Start the call's one grace if anyone's silence is in doubt, and return whether it is."""
    owner = ChallengeOwner(challenge.id)
    clock = work.world.clocks.current[owner]
    if challenge.had_grace or clock.deadline is None:
        return False
    due = work.world.timers.monotonic() - clock.deadline
    grace = work.world.settings(arena).clocks.grace
    rooms = challenges.rooms_of(work, challenge)
    for party, identity in _late(work, challenge):
        room = work.world.rooms.get(party.room_id)
        if room and room.network.locate(identity.key):
            doubt = doubt_of_silence(room, identity.key, due + clock.seconds, due)
            if doubt and not (challenge.slow and doubt == "dropped"):
                said = Line(f"lag.{doubt}", name=call(identity), time=show_duration(grace))
                work.announce(rooms, said)
                if doubt == "dropped":
                    _whisper(work, arena, identity, said)
                challenge.had_grace = True
    if challenge.had_grace:
        work.store.challenges.save(challenge)
        work.start_clock(CALL_LAG, owner, grace, rooms)
    return challenge.had_grace


def _call_again(work: UnitOfWork, challenge: Challenge, arena: Arena) -> None:
    challenge.called_again = True
    work.store.challenges.save(challenge)
    owner, rooms = ChallengeOwner(challenge.id), challenges.rooms_of(work, challenge)
    seconds = second_chance(challenges.seconds_to_answer(work, arena, challenge))
    late, time = [identity for _, identity in _late(work, challenge)], show_duration(seconds)
    names = joined(map(call, late), Line("prompt.and"))
    sent = work.announce(rooms, Line("challenge.last_call", names=names, time=time))
    for identity in late:
        expect_command(work, identity.decker_id)
        _whisper(
            work, arena, identity, Line("challenge.last_call", names=call(identity), time=time)
        )
    work.store.time_left.keep(owner.key, seconds)
    work.start_clock(CHALLENGE, owner, seconds, rooms, sent)


def _whisper(work: UnitOfWork, arena: Arena, identity: Identity, said: Field) -> None:
    if private_route(work, identity) in (Route.OPEN, Route.CLOSED):
        text = work.world.voice_of(arena).render([said, " ", Line("challenge.accept_here")])
        work.whisper(identity, text, kind=Kind.PRIVATE_ANSWER, topic="call")
