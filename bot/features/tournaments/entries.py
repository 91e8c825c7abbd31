"""Keeping a tournament's places for people who are there to play, and one each."""

from collections import Counter

from bot.chat.lookup import whereabouts
from bot.deckers.returns import Returned
from bot.engine.unit_of_work import UnitOfWork
from bot.features.tournaments import narrate
from bot.narration.line import Line, RefusedError
from bot.store.challenges import Party
from bot.store.people.deckers import Identity
from bot.store.tournaments import Tourney
from rules.tournament import MAX_ENTRANTS

_SHARE = 4  # of a full sign-up, which one user@host always keeps
_MOST_GONE = 16  # of a draw's entrants from one user@host, before it may enter no more


def check_room(work: UnitOfWork, tourney: Tourney, newcomer: Identity) -> None:
    """Refuse the latest entrant if there is no place for them, or free one.

    A whole hall can be behind one user@host, so that has no limit while places are free.
    """
    is_full = len(tourney.entrants) > MAX_ENTRANTS
    if tourney.draw is None:
        if is_full:
            _free_a_place(work, tourney, newcomer)
    elif is_full:  # a place in a draw cannot be taken back
        raise RefusedError("tourney.full", most=MAX_ENTRANTS)
    elif newcomer.origin and newcomer.decker_id not in tourney.draw.entrants:
        neighbours = (p for p in tourney.entrants[:-1] if _origin(work, p) == newcomer.origin)
        if sum(is_gone(work, tourney, party) for party in neighbours) >= _MOST_GONE:
            raise RefusedError("tourney.address_full", most=MAX_ENTRANTS)


def _free_a_place(work: UnitOfWork, tourney: Tourney, newcomer: Identity) -> None:
    """Take a guest who shares their user@host out of a full sign-up, or else refuse.

    It is one who has left or, failing that, the latest from a user@host that has more entrants
    than the newcomer's.
    """
    origins = {party.decker_id: _origin(work, party) for party in tourney.entrants}
    entered = Counter(filter(None, origins.values()))

    def from_their_origin(party: Party) -> int:
        return entered[origins[party.decker_id] or ""]

    shared = [party for party in reversed(tourney.entrants[:-1]) if from_their_origin(party) > 1]
    shared.sort(key=from_their_origin, reverse=True)
    least = max(_SHARE, entered[newcomer.origin or ""])
    gone = [party for party in shared if is_gone(work, tourney, party)]
    many = [party for party in shared if from_their_origin(party) > least]
    if not (gone or many):
        raise RefusedError("tourney.full", most=MAX_ENTRANTS)
    out = (gone or many)[0]
    tourney.entrants.remove(out)
    if not gone:
        text = work.world.voice_in(tourney.arena_id, "plain").render(Line("tourney.gave_way"))
        work.whisper(work.store.deckers.identity(out.identity_id), text)


def is_gone(work: UnitOfWork, tourney: Tourney, entrant: Party) -> bool:
    """Whether they have left. Never while their room is down, or in a slow tournament."""
    arena, room = work.world.arenas.get(tourney.arena_id), work.world.rooms.get(entrant.room_id)
    if tourney.slow or arena is None or (room and not room.is_up):
        return False
    return whereabouts(work, arena, entrant.decker_id) is None


def is_away(work: UnitOfWork, tourney: Tourney, decker_id: int) -> bool:
    """Whether a melee has to do without an entrant for now: they have left, or are banned."""
    entrant = tourney.entrant(decker_id)
    is_banned = work.now < work.store.bans.until(tourney.arena_id, decker_id)
    return is_banned or entrant is None or is_gone(work, tourney, entrant)


def present(work: UnitOfWork, tourney: Tourney) -> list[Party]:
    return [party for party in tourney.entrants if not is_gone(work, tourney, party)]


def leave_out_the_gone(work: UnitOfWork, tourney: Tourney) -> Line | None:
    """Take those who have left out of a sign-up that is about to be drawn, and say who they are."""
    here = present(work, tourney)
    gone = [party.decker_id for party in tourney.entrants if party not in here]
    tourney.entrants = here
    return Line("tourney.not_drawn", names=narrate.names(work.store, gone)) if gone else None


def returned(work: UnitOfWork, news: Returned) -> None:
    if news.stand_in:
        for tourney in work.store.tournaments.all_live():
            if not tourney.draw:
                hand_over(work, tourney, news.stand_in, news.identity)


def hand_over(work: UnitOfWork, tourney: Tourney, stand_in: Identity, own: Identity) -> None:
    """Give a guest the entry that they made as a stranger, or drop it if they have their own."""
    if entry := tourney.entrant(stand_in.decker_id):
        if tourney.entrant(own.decker_id):
            tourney.entrants.remove(entry)
        else:
            entry.decker_id, entry.identity_id = own.decker_id, own.id
        work.store.tournaments.save(tourney)


def _origin(work: UnitOfWork, party: Party) -> str | None:
    return work.store.deckers.identity(party.identity_id).origin
