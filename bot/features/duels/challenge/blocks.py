"""Refusing challenges that pester: to someone who has blocked, declined or ignored the sender."""

from bot.engine.unit_of_work import UnitOfWork
from bot.features.duels.challenge.challenges import ChallengeLapsed
from bot.narration.line import RefusedError, listed
from bot.store.challenges import Challenge
from bot.store.people.deckers import Identity

REST_SECONDS = 600
# Withdrawing a challenge, or replacing it, is no way round being ignored.
_MOST_UNANSWERED = 3


def admit(work: UnitOfWork, challenge: Challenge, own: Identity, theirs: Identity) -> None:
    """Count a challenge as unanswered, or refuse it.

    A block is refused in the same words as a ten-minute rest, so that it stays a secret.
    """
    blocks, pair = work.store.blocks, (own.decker_id, theirs.decker_id)
    for old in work.store.challenges.involving(own.decker_id):
        is_theirs = old.defender is not None and old.defender.decker_id == theirs.decker_id
        same_terms = (old.arena_id, old.friendly) == (challenge.arena_id, challenge.friendly)
        if is_theirs and same_terms and not old.paired:
            raise RefusedError("challenge.still_waiting", name=listed(theirs.handle))
    unanswered = blocks.unanswered(*pair, work.now)
    if unanswered >= _MOST_UNANSWERED or blocks.has(theirs.decker_id, own.decker_id):
        raise RefusedError("challenge.unwanted", name=listed(theirs.handle))
    blocks.expire(work.now)
    blocks.set_unanswered(*pair, unanswered + 1, work.now + REST_SECONDS)
    blocks.clear_unanswered(theirs.decker_id, own.decker_id)


def accepted(work: UnitOfWork, challenge: Challenge) -> None:
    """Forget the unanswered challenges between two deckers who have agreed to duel."""
    first, second = (party.decker_id for party in challenge.parties)
    work.store.blocks.clear_unanswered(first, second)
    work.store.blocks.clear_unanswered(second, first)


def lapsed(work: UnitOfWork, news: ChallengeLapsed) -> None:
    """Keep a challenger from asking again for a while, once they were declined or ignored."""
    challenge, defender = news.challenge, news.challenge.defender
    if defender and defender.decker_id in news.absent and not challenge.paired:
        work.store.blocks.set_unanswered(
            challenge.challenger.decker_id,
            defender.decker_id,
            _MOST_UNANSWERED,
            work.now + REST_SECONDS,
        )
