"""What a decker can say next: the challenges that they could answer, or the move that is due."""

from collections.abc import Iterator

from bot.chat.registry import Offer
from bot.chat.request import Request
from bot.engine.unit_of_work import UnitOfWork
from bot.features.duels.challenge import challenges, queue
from bot.features.duels.clock_kinds import ChallengeOwner
from bot.features.duels.telling import prompts
from bot.narration.line import Line
from bot.store.challenges import Challenge
from bot.store.live_duels import LiveDuel
from bot.store.people.deckers import Identity

JUST_ASKED_SECONDS = 60


def answerable(request: Request, own: Identity | None) -> list[Challenge]:
    """List the challenges to this decker, then the open ones of those who have not blocked them."""
    store, arena_id = request.store, request.arena.id
    if own is None:
        return store.challenges.open_in(arena_id)
    me = own.decker_id
    involved = [c for c in store.challenges.involving(me) if c.arena_id == arena_id]
    others = (c for c in store.challenges.open_in(arena_id) if c.challenger.decker_id != me)
    return [
        *(c for c in involved if c.paired or c.challenger.decker_id != me),
        *(c for c in others if not store.blocks.has(c.challenger.decker_id, me)),
    ]


def offers(request: Request) -> Iterator[Offer]:
    """Yield what a `!yes`, `!no` or `!join` from the sender could be an answer to."""
    own = request.identity
    for challenge in answerable(request, own):
        party = challenge.party(own.decker_id) if own else None
        other = next(each for each in challenge.parties if each is not party)
        handle = request.store.deckers.get(other.decker_id).handle
        offer = Offer("accept", takes_who=True, name=challenge.offer, words=handle)
        if party is None:
            yield offer._replace(is_open=True, names=("challenge", "duel"))
        elif not party.ready:
            yield offer._replace(no="decline", is_fresh=_is_fresh(request, challenge))


def _is_fresh(request: Request, challenge: Challenge) -> bool:
    """Whether the challenge was announced within the last minute, going by its clock."""
    work = request.work
    clock = work.clock(ChallengeOwner(challenge.id))
    if clock is None:
        return not work.world.timed
    whole = work.world.settings(request.arena).clocks.slow if challenge.slow else clock.seconds
    return whole - work.world.clocks.left(clock) <= JUST_ASKED_SECONDS


def next_step(work: UnitOfWork, identity: Identity) -> Line | None:
    """Tell a decker who seems lost what to say next, or what they are waiting for.

    A slow duel or challenge comes last, and only if it waits for them.
    """
    store, own = work.store, identity.decker_id
    if live := store.live_duels.of(own):
        return _move([live], own)
    involved = store.challenges.involving(own)
    quick = [each for each in involved if not each.slow]
    if answer := _answer(work, quick, own):
        return answer
    if queued := store.queue.of(own):
        return queue.place_line(work, queued)
    if quick:
        return Line("status.waiting", what=challenges.describe(work, quick[-1]))
    return _move(store.live_duels.slow_of(own), own) or _answer(work, involved, own)


def _move(duels: list[LiveDuel], decker_id: int) -> Line | None:
    for live in duels:
        seat = live.seat_of(decker_id)
        if seat in live.duel.due and not live.paused:
            if live.duel.actor:
                return Line("due.turn", actions=prompts.legal_actions(live, seat))
            example = prompts.example_for(live, seat)
            return Line("due.bid", bid=prompts.spelt(live, "bid"), example=example)
    return None


def _answer(work: UnitOfWork, offers: list[Challenge], decker_id: int) -> Line | None:
    for challenge in sorted(offers, key=lambda each: not each.summons):
        if (party := challenge.party(decker_id)) and not party.ready:
            return Line("due.accept", what=challenges.describe(work, challenge))
    return None
