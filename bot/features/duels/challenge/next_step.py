"""What a decker who seems lost has to say next, or is waiting for."""

from bot.engine.unit_of_work import UnitOfWork
from bot.features.duels.challenge import challenges, queue
from bot.features.duels.telling import prompts
from bot.narration.line import Line
from bot.store.challenges import Challenge
from bot.store.deckers import Identity
from bot.store.live_duels import LiveDuel


def next_step(work: UnitOfWork, identity: Identity) -> Line | None:
    """Whatever is slow comes last, and only if it waits for them."""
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
