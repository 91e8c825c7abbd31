"""A decker's page: their record, their RP over time, and their rivals."""

from collections.abc import Iterator
from typing import NamedTuple

from aiohttp import web

from bot.names import fold
from bot.store.people.deckers import Decker, Found, HandleSearch
from bot.store.people.words import AVATAR, Owned
from bot.web.page_request import PAGE_SIZE, PageRequest, no_such
from bot.web.tale import Tale

# These keep the page of a decker with any number of duels as quick as a newcomer's.
_CHART_CHANGES, _RIVALRY_DUELS, _RIVALS = 300, 2000, 15
_AROUND_A_MENTION = "@:, "


class Chart(NamedTuple):
    """A line through a box of 100 by 100."""

    points: str
    low: int
    high: int
    first: int
    last: int


def decker(request: PageRequest) -> web.Response:
    venue, who, public = request.venue, _asked_for(request), request.public
    if not public.is_known_in(venue.id, who.id):
        raise no_such("decker in this arena")
    season = request.season(venue, request.address.numbers.get("season"))
    if who.id != request.address.id_of("decker"):
        query = f"?season={season.id}" if season.ended else ""
        return request.redirect(f"{venue.path}/deckers/{who.id}{query}")
    figures = request.store.figures
    career, (standing, rank) = figures.career(who.id), figures.placing(season.id, who.id)
    seasons = reversed(request.store.places.seasons(venue.id))
    return request.show(
        "decker",
        venue,
        who=who,
        season=season,
        standing=standing,
        avatar=request.shown(venue)(
            Owned.by(who.id, AVATAR, request.store.tales.persona(who.id).avatar)
        ),
        rank=rank,
        chart=_chart(figures.rp_history(season.id, who.id, _CHART_CHANGES)),
        career=[(s, career[s.id]) for s in seasons if s.id in career][:PAGE_SIZE],
        fighting=[Tale(request, duel) for duel in public.live_duels_of(venue.id, who.id)],
        rivalries=figures.rivalries(season.id, who.id, _RIVALRY_DUELS, _RIVALS),
        rivalry_duels=_RIVALRY_DUELS,
        page=request.latest_first(
            public.results_of(season.id, who.id, request.before, PAGE_SIZE + 1)
        ),
    )


def in_any_arena(request: PageRequest) -> web.Response:
    who = _asked_for(request)
    for venue in request.venues.values():
        if request.public.is_known_in(venue.id, who.id):
            return request.redirect(f"{venue.path}/deckers/{who.id}")
    raise no_such("decker")


def search(request: PageRequest) -> web.Response:
    """A whole handle, or a part that fits one decker alone, leads straight to them."""
    venue, part = request.venue, request.address.handle.strip(_AROUND_A_MENTION)
    if not fold(part):
        return request.show("search", venue, part="", found=[], more=False)
    found: dict[int, Found] = {}
    for each in _matches(request, part):
        found.setdefault(each.decker_id, each)
        if len(found) > PAGE_SIZE or fold(each.handle) == fold(part):
            break
    rows = list(found.values())
    whole = [each for each in rows if fold(each.earlier or each.handle) == fold(part)]
    if len(best := whole or rows) == 1:
        return request.redirect(f"{venue.path}/deckers/{best[0].decker_id}")
    more = len(rows) > PAGE_SIZE
    response = request.show("search", venue, part=part, found=rows[:PAGE_SIZE], more=more)
    response.set_status(200 if rows else 404)
    return response


def _matches(request: PageRequest, part: str) -> Iterator[Found]:
    handles, arena_id = HandleSearch(request.store.db), request.venue.id
    for each in handles.current(part):
        if request.public.is_known_in(arena_id, each.decker_id):
            yield each
    yield from handles.earlier(arena_id, part)


def _asked_for(request: PageRequest) -> Decker:
    if who := request.store.deckers.find(request.address.id_of("decker")):
        return who
    raise no_such("decker in this arena" if "arena" in request.address.parts else "decker")


def _chart(history: list[int]) -> Chart | None:
    if not history:
        return None
    low, high = min(history), max(history)
    heights = [(each - low) / (high - low) if high > low else 0.5 for each in history]
    points = " ".join(
        f"{100 * at / (len(history) - 1):.2f},{100 - 100 * height:.2f}"
        for at, height in enumerate(heights)
    )
    return Chart(points, low, high, history[0], history[-1])
