"""A decker's page: their record, their RP over time, and their rivals."""

from itertools import accumulate
from operator import sub
from typing import NamedTuple

from aiohttp import web

from bot.store.deckers import Decker
from bot.store.ledger import Rung, Standing
from bot.web.visit import PAGE_SIZE, TurnedAwayError, Visit, no_such

# These keep the page of a decker with any number of duels as quick as a newcomer's.
_CHART_CHANGES, _RIVALRY_DUELS, _RIVALS = 300, 2000, 15


class Chart(NamedTuple):
    """A line through a box of 100 by 100."""

    points: str
    low: int
    high: int
    first: int
    last: int


def decker(visit: Visit) -> web.Response:
    venue, who, public = visit.venue, _asked_for(visit), visit.public
    if not public.is_known_in(venue.id, who.id):
        raise no_such("decker in this arena")
    if who.id != visit.address.id_of("decker"):
        return visit.redirect(f"{venue.path}/deckers/{who.id}")
    season = visit.season(venue, visit.address.numbers.get("season"))
    career = public.career(who.id)
    then_id, _, standing = career.get(season.id, Rung(who.id, who.handle, Standing()))
    seasons = reversed(visit.store.places.seasons(venue.id))
    return visit.show(
        "decker",
        venue,
        who=who,
        season=season,
        standing=standing,
        rank=public.rank(season.id, then_id, standing.rp) if season.id in career else None,
        chart=_chart(standing.rp, public.changes(season.id, then_id, _CHART_CHANGES)),
        career=[(s, career[s.id].standing) for s in seasons if s.id in career][:PAGE_SIZE],
        fighting=public.live_duel_of(venue.id, who.id),
        rivalries=public.rivalries(venue.id, who.id, _RIVALRY_DUELS, _RIVALS),
        rivalry_duels=_RIVALRY_DUELS,
        page=visit.latest_first(public.results_of(venue.id, who.id, visit.before, PAGE_SIZE + 1)),
    )


def in_any_arena(visit: Visit) -> web.Response:
    who = _asked_for(visit)
    for venue in visit.venues.values():
        if visit.public.is_known_in(venue.id, who.id):
            return visit.redirect(f"{venue.path}/deckers/{who.id}")
    raise no_such("decker")


def by_handle(visit: Visit) -> web.Response:
    venue = visit.venue
    if not visit.address.handle:
        raise TurnedAwayError(400, "Give a handle to look for.")
    who = visit.store.deckers.by_handle(visit.address.handle)
    if who is None or not visit.public.is_known_in(venue.id, who.id):
        raise no_such("decker in this arena")
    return visit.redirect(f"{venue.path}/deckers/{who.id}")


def _asked_for(visit: Visit) -> Decker:
    if who := visit.public.decker(visit.address.id_of("decker")):
        return who
    raise no_such("decker in this arena" if "arena" in visit.address.parts else "decker")


def _chart(rp: int, changes: list[int]) -> Chart | None:
    """`changes` are newest first, so the line is worked back from today's RP."""
    if not changes:
        return None
    history = list(accumulate(changes, sub, initial=rp))[::-1]
    low, high = min(history), max(history)
    heights = [(each - low) / (high - low) if high > low else 0.5 for each in history]
    points = " ".join(
        f"{100 * at / len(changes):.2f},{100 - 100 * height:.2f}"
        for at, height in enumerate(heights)
    )
    return Chart(points, low, high, history[0], rp)
