"""The challenges that someone could answer."""

from collections.abc import Iterator

from bot.chat.registry import Offer
from bot.chat.request import Request
from bot.features.duels.clock_kinds import ChallengeOwner
from bot.store.challenges import Challenge
from bot.store.deckers import Identity

JUST_ASKED_SECONDS = 60


def answerable(request: Request, own: Identity | None) -> list[Challenge]:
    """Those made to them, and then the open ones of deckers who have not blocked them."""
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
    own = request.identity
    for challenge in answerable(request, own):
        party = challenge.party(own.decker_id) if own else None
        if party is None:
            yield Offer("accept", is_open=True, names=("challenge", "duel"), takes_who=True)
        elif not party.ready:
            yield Offer("accept", "decline", is_fresh=_is_fresh(request, challenge), takes_who=True)


def _is_fresh(request: Request, challenge: Challenge) -> bool:
    """By its clock, which starts only once the challenge has been said."""
    work = request.work
    clock = work.clock(ChallengeOwner(challenge.id))
    if clock is None:
        return not work.world.timed
    whole = work.world.settings(request.arena).clocks.slow if challenge.slow else clock.seconds
    return whole - work.world.clocks.left(clock) <= JUST_ASKED_SECONDS
