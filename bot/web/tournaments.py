"""Tournaments: the list, and each one's bracket or table."""

from functools import lru_cache
from typing import NamedTuple

from aiohttp import web

from bot.store.deckers import Decker
from bot.store.tournaments import Tourney
from bot.web.visit import Visit, no_such
from rules.tournament import Format, champion, standings

_PER_PAGE, _MATCHES_PER_PAGE = 10, 64

# Ranking the 2,016 matches of a full round robin would be most of a page's time.
_standings, _champion = lru_cache(4)(standings), lru_cache(16)(champion)


class Billing(NamedTuple):
    id: int
    format: str
    rated: bool
    opened: float
    entrants: int
    stage: str
    champion: str | None


def billing(visit: Visit, tourney: Tourney) -> Billing:
    draw = tourney.draw
    if tourney.cancelled or draw is None:
        stage = "Cancelled" if tourney.cancelled else "Signing up"
    else:
        stage = "Finished" if draw.finished else "Under way"
    winner = _champion(draw) if draw else None
    return Billing(
        tourney.id,
        "Knockout" if tourney.format is Format.KNOCKOUT else "Round robin",
        tourney.rated,
        tourney.opened,
        len(_entrants(tourney)),
        stage,
        visit.store.deckers.get(winner).handle if winner else None,
    )


def listing(visit: Visit) -> web.Response:
    found = visit.store.tournaments.latest(visit.venue.id, _PER_PAGE + 1, visit.skip(_PER_PAGE))
    page = visit.numbered(found, _PER_PAGE)
    billings = [billing(visit, tourney) for tourney in page.items]
    return visit.show("tournaments", visit.venue, page=page, billings=billings)


def tournament(visit: Visit) -> web.Response:
    tourney = visit.store.tournaments.get(visit.address.id_of("tournament"))
    if tourney is None or tourney.arena_id not in visit.venues:
        raise no_such("tournament")
    draw, is_knockout = tourney.draw, tourney.format is Format.KNOCKOUT
    rounds = draw.rounds if draw else ()
    size = len(rounds) if is_knockout or not rounds else _MATCHES_PER_PAGE // len(rounds[0])
    skip = visit.skip(max(size, 1))
    deckers: dict[int, Decker] = {who: visit.store.deckers.get(who) for who in _entrants(tourney)}
    meetings = visit.public.meetings(tourney.id)
    return visit.show(
        "tournament",
        visit.venues[tourney.arena_id],
        billing=billing(visit, tourney),
        draw=draw,
        table=_standings(draw) if draw and not is_knockout else None,
        page=visit.numbered(rounds[skip:], size),
        deckers=deckers,
        known={d.id for d in deckers.values() if visit.public.is_known_in(tourney.arena_id, d.id)},
        duel_of=lambda match: meetings.get(frozenset(deckers[who].id for who in match.players)),
    )


def _entrants(tourney: Tourney) -> tuple[int, ...]:
    if tourney.draw:
        return tourney.draw.entrants
    return tuple(party.decker_id for party in tourney.entrants)
