"""Keeping a network's own limits from spoiling games, and telling operators what only they can do.

Some IRC servers drop the lines of everyone without voice when a channel is busy, so the referee
has its players exempted. A homeserver's limit on the referee is for that server's admin to lift.
"""

from functools import partial

from adapters.interface import Exemption
from bot.deckers.presence import players_in
from bot.engine.news import Limited, RoomUp
from bot.engine.places import Room
from bot.engine.unit_of_work import UnitOfWork
from bot.narration.line import Field, Line

_REVIEW_SECONDS = 2  # so that a rush of sign-ups shares a few changes of mode


def room_up(work: UnitOfWork, news: RoomUp) -> None:
    if news.room.network.adapter.exemption(news.room.name) is not Exemption.NEEDLESS:
        _review(news.room, work)


def _review(room: Room, work: UnitOfWork) -> None:
    """Exempt those who are playing now, and plan to look again, so that no game has to say."""
    keys = {identity.key for identity in players_in(work, room)}
    work.afterwards(partial(room.network.adapter.exempt, room.name, keys))
    work.later(f"exempt {room.id}", _REVIEW_SECONDS, partial(_review, room), [room])


def sign_up_advice(room: Room) -> Field:
    """Return what a room should know as a sign-up opens, if its server may drop entries."""
    match room.network.adapter.exemption(room.name):
        case Exemption.NEEDLESS:
            return ""
        case Exemption.POSSIBLE:
            return Line("limits.may_drop")
        case Exemption.NEEDS_RANK:
            return [Line("limits.may_drop"), " ", Line("limits.needs_op")]


def limited(work: UnitOfWork, news: Limited) -> None:
    """Say how to lift the limit, once in each tournament that it slows."""
    for room in news.network.rooms.values():
        tourney = work.store.tournaments.live(room.arena.id)
        if tourney and not (tourney.slow or tourney.told_of_limit):
            tourney.told_of_limit = True
            work.store.tournaments.save(tourney)
            work.announce([room], Line("limits.slowed"))
