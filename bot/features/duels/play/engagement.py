"""The duel that someone is in."""

from bot.chat.feature import Engagement
from bot.chat.request import Request
from bot.engine.unit_of_work import UnitOfWork
from bot.store.deckers import Identity
from bot.store.live_duels import LiveDuel


def duel_of(request: Request) -> LiveDuel | None:
    """Return the sender's live duel, not counting slow ones."""
    return request.store.live_duels.of(request.identity.decker_id) if request.identity else None


def engagement(work: UnitOfWork, identity: Identity) -> Engagement | None:
    """Describe a decker's duel to the chat layer, which uses it to tell moves from talk."""
    duels, own = work.store.live_duels, identity.decker_id
    live = duels.of(own) or next(iter(due_first(duels.slow_of(own), own)), None)
    if live is None:
        return None
    seat = live.seat_of(identity.decker_id)
    awaited = (live.id, live.steps) if seat in live.duel.due else None
    is_bidding, is_slow = not live.duel.actor, live.slow
    return Engagement(
        live.arena_id,
        live.participant(seat).room_id,
        awaited,
        takes_emote=awaited is not None and not is_bidding,
        # Over days, "bid farewell to 2025" is no bid, unless it gives the duel's number.
        answers_talk=lambda words: is_bidding and (not is_slow or "#" in words),
        in_background=is_slow,
    )


def due_first(duels: list[LiveDuel], decker_id: int) -> list[LiveDuel]:
    """Sort duels: those that wait for the decker's turn, then for their bid, then the rest."""
    return sorted(
        duels, key=lambda live: (live.seat_of(decker_id) not in live.duel.due, not live.duel.actor)
    )
