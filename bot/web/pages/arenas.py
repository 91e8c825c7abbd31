"""An arena's pages: its front, ladder, results, seasons and rules."""

from aiohttp import web

from bot.store.repository import LARGEST_ID
from bot.web.page_request import PAGE_SIZE, PageRequest
from bot.web.pages import tournaments
from bot.web.tale import Tale
from bot.web.venues import Venue

_FRONT_LIVE, _FRONT_RESULTS, _FRONT_RUNGS, _PODIUM, _API_RUNGS = 6, 8, 10, 3, 50


def home(request: PageRequest) -> web.Response:
    if len(request.venues) == 1:
        return _front(request, *request.venues.values())
    rows = [
        (
            venue,
            request.public.count_live(venue.id),
            request.store.ledger.ladder(request.season(venue, None).id, _PODIUM),
        )
        for venue in request.venues.values()
    ]
    return request.show("home", None, rows=rows)


def arena(request: PageRequest) -> web.Response:
    return _front(request, request.venue)


def live(request: PageRequest) -> web.Response:
    page = request.numbered(request.public.live(request.venue.id, PAGE_SIZE + 1, request.skip()))
    tales = [Tale(request, duel) for duel in page.items]
    return request.show("live", request.venue, page=page, tales=tales)


def results(request: PageRequest) -> web.Response:
    duels = request.public.results(request.venue.id, request.before, PAGE_SIZE + 1)
    return request.show("results", request.venue, page=request.latest_first(duels))


def ladder(request: PageRequest) -> web.Response:
    asked = request.address.id_of("season") if "season" in request.address.parts else None
    season = request.season(request.venue, asked)
    page = request.numbered(request.store.ledger.ladder(season.id, PAGE_SIZE + 1, request.skip()))
    size = request.store.ledger.ladder_size(season.id)
    return request.show("ladder", request.venue, season=season, page=page, size=size)


def ladder_as_json(request: PageRequest) -> web.Response:
    asked = request.address.numbers
    season = request.season(request.venue, asked.get("season"))
    limit = asked.get("limit", _API_RUNGS)
    rungs = request.store.ledger.ladder(season.id, limit, request.skip(limit))
    return web.json_response(
        {
            "arena": request.venue.name,
            "season": {"id": season.id, "name": season.name},
            "page": asked.get("page", 1),
            "limit": limit,
            "total": request.store.ledger.ladder_size(season.id),
            "ladder": [
                {
                    "rank": rank,
                    "id": decker_id,
                    "handle": request.shown(request.venue)(handle),
                    **standing._asdict(),
                }
                for rank, (decker_id, handle, standing) in enumerate(rungs, request.skip(limit) + 1)
            ],
        }
    )


def seasons(request: PageRequest) -> web.Response:
    page = request.numbered(request.store.places.seasons(request.venue.id)[::-1][request.skip() :])
    podiums = {season.id: request.store.ledger.ladder(season.id, _PODIUM) for season in page.items}
    return request.show("seasons", request.venue, page=page, podiums=podiums)


def rules(request: PageRequest) -> web.Response:
    return request.show("rules", request.venue)


def _front(request: PageRequest, venue: Venue) -> web.Response:
    latest = request.store.tournaments.latest(venue.id, 1)
    season = request.season(venue, None)
    return request.show(
        "arena",
        venue,
        closed=request.store.places.is_closed(venue.id),
        billing=tournaments.billing(request, latest[0]) if latest else None,
        season=season,
        tales=[Tale(request, duel) for duel in request.public.live(venue.id, _FRONT_LIVE)],
        live_count=request.public.count_live(venue.id),
        rungs=request.store.ledger.ladder(season.id, _FRONT_RUNGS),
        results=request.public.results(venue.id, LARGEST_ID, _FRONT_RESULTS),
    )
