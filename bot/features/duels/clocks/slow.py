"""Slow duels: a day for each move, beside whatever else their deckers play."""

from collections.abc import Iterable
from functools import partial

from bot.chat import lookup
from bot.chat.request import Request
from bot.deckers import enrolment
from bot.deckers.presence import is_here
from bot.engine.news import Arrived, RoomUp
from bot.engine.places import Room
from bot.engine.unit_of_work import UnitOfWork
from bot.features.duels.clock_kinds import DuelOwner
from bot.features.duels.play import flow
from bot.features.duels.telling import audience, prompts
from bot.narration.line import Field, Line, RefusedError, joined, listed
from bot.store.challenges import Challenge
from bot.store.people.deckers import Identity

MOST_EACH = 10
_MOST_FROM_AN_ADDRESS = 3  # unanswered challenges to one decker, from guests at one user@host
_REMINDER_SECONDS = 3600  # so that a connection that flaps costs no lines
_DUELS_A_JOB = 20


def reach(request: Request, someone: lookup.Someone) -> tuple[Identity, Room]:
    """Return whom to challenge, and their room: where they are, or else where they last played."""
    decker = someone.decker
    if someone.person or not decker or lookup.whereabouts(request.work, request.arena, decker.id):
        return lookup.present(request, someone)
    for identity in request.store.deckers.identities(decker.id):
        rooms = [room for room in request.arena.rooms if room.network.id == identity.network_id]
        if rooms:
            return identity, next((r for r in rooms if r.id == identity.room_id), rooms[0])
    raise RefusedError("slow.unreachable", name=decker.handle)


def go_to_challenge(request: Request) -> None:
    """Apply a private command to the arena where a challenge waits for its sender."""
    if not (request.private and request.identity):
        return
    own = request.identity.decker_id
    waiting = {
        each.arena_id: party.room_id
        for each in request.store.challenges.involving(own)
        if (party := each.party(own)) and not party.ready
    }
    if request.arena.id not in waiting:
        rooms = map(request.work.world.rooms.get, waiting.values())
        request.room = next((r for r in rooms if r and r.network is request.network), request.room)


def check_terms(work: UnitOfWork, both: list[Identity]) -> None:
    """Refuse a slow challenge if the two already have one, or either has too many."""
    own, *other = both
    if (other[0].decker_id if other else None) in _opponents(work, own.decker_id):
        raise RefusedError("slow.already", name=other[0].handle if other else Line("slow.anyone"))
    for identity in both:
        _check_room_for_one(work, identity)
    if other and own.origin:
        senders = (each.challenger.identity_id for each in _unanswered(work, other[0].decker_id))
        origins = [work.store.deckers.identity(each).origin for each in senders]
        if origins.count(own.origin) >= _MOST_FROM_AN_ADDRESS:
            raise RefusedError("slow.address_waiting", name=other[0].handle)


def check_can_take(work: UnitOfWork, own: Identity, challenge: Challenge) -> None:
    """Refuse to let `own` accept a slow challenge, on the same grounds as `check_terms`."""
    challenger = work.store.deckers.get(challenge.challenger.decker_id)
    if challenge.defender is None and challenger.id in _opponents(work, own.decker_id):
        raise RefusedError("slow.already", name=challenger.handle)
    _check_room_for_one(work, own)


def _check_room_for_one(work: UnitOfWork, identity: Identity) -> None:
    """A challenge takes one of its sender's places, but none of its receiver's until accepted."""
    own = identity.decker_id
    if len(_opponents(work, own)) - len(_unanswered(work, own)) >= MOST_EACH:
        raise RefusedError("slow.too_many", name=identity.handle, most=MOST_EACH)


def _unanswered(work: UnitOfWork, decker_id: int) -> list[Challenge]:
    """List the slow challenges that others have made to a decker."""
    slow = (each for each in work.store.challenges.involving(decker_id) if each.slow)
    return [each for each in slow if not each.paired and each.challenger.decker_id != decker_id]


def room_up(work: UnitOfWork, news: RoomUp) -> None:
    """Restart the clocks of the room's slow duels, and remind those who have not been told."""
    _resume(news.room, 0, work)
    slow = (each for each in work.store.challenges.in_arena(news.room.arena.id) if each.slow)
    _remind_those_here(work, {p.identity_id for c in slow for p in c.parties if not p.reminded})


def _resume(room: Room, after_id: int, work: UnitOfWork) -> None:
    """Restart the clocks of a few slow duels, and plan the next few: a room can have thousands.

    Nothing is said in the room, since a prompt that has a day to run is still good.
    """
    if not room.is_up:
        return
    duels = work.store.live_duels.slow_in_room(room.id, after_id, _DUELS_A_JOB)
    untold = set()
    for live in duels:
        if not (live.paused or work.clock(DuelOwner(live.id))):
            flow.await_move(work, live, work.time_left(DuelOwner(live.id), live.seconds), set())
        due = map(live.participant, live.duel.due)
        untold |= {each.identity_id for each in due if not each.reminded}
    _remind_those_here(work, untold)
    if len(duels) == _DUELS_A_JOB:
        work.later(f"resume {room.id}", 0, partial(_resume, room, duels[-1].id))


def _remind_those_here(work: UnitOfWork, identity_ids: Iterable[int | None]) -> None:
    for identity_id in identity_ids:
        if identity_id and is_here(work, identity_id):
            _remind(work, work.store.deckers.identity(identity_id))


def arrived(work: UnitOfWork, news: Arrived) -> None:
    if identity := enrolment.recognise(work.store, news.network, news.person):
        _remind(work, identity)


def _remind(work: UnitOfWork, identity: Identity) -> None:
    """Tell someone in private which slow games wait for them, once an hour at most."""
    store, stale = work.store, work.now - _REMINDER_SECONDS
    things: list[Field] = []
    arena_id = 0
    for live in store.live_duels.slow_of(identity.decker_id):
        seat = live.seat_of(identity.decker_id)
        own, opponent = live.participant(seat), listed(live.participant(seat.other).handle)
        if seat in live.duel.due and not live.paused and own.reminded < stale:
            own.reminded, arena_id = work.now, live.arena_id
            store.live_duels.save(live)
            if live.duel.actor:
                things.append(Line("slow.turn", opponent=opponent, number=str(live.id)))
            else:
                bid = prompts.bid_prompt(live, seat, own.handle)
                work.whisper(identity, audience.render(work, live, bid))
    for challenge in store.challenges.involving(identity.decker_id):
        party = challenge.party(identity.decker_id)
        if challenge.slow and party and not party.ready and party.reminded < stale:
            party.reminded, arena_id = work.now, challenge.arena_id
            store.challenges.save(challenge)
            other = next(each for each in challenge.parties if each is not party)
            name = store.deckers.get(other.decker_id).handle
            things.append(Line("slow.challenge", name=name))
    if things and (arena := work.world.arenas.get(arena_id)):
        waiting = Line("slow.waiting", things=joined(things, " "))
        work.whisper(identity, work.world.voice_of(arena).render(waiting))


def _opponents(work: UnitOfWork, decker_id: int) -> list[int | None]:
    """List whom a decker has a slow duel or challenge with. None stands for an open challenge."""
    found = [
        live.participant(live.seat_of(decker_id).other).decker_id
        for live in work.store.live_duels.slow_of(decker_id)
    ]
    for challenge in work.store.challenges.involving(decker_id):
        if challenge.slow:
            others = (each.decker_id for each in challenge.parties if each.decker_id != decker_id)
            found.append(next(others, None))
    return found
