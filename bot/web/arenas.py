"""An arena's pages: its front, ladder, results, seasons and rules."""

from aiohttp import web

from bot.store.shelf import LARGEST_ID
from bot.web import tournaments
from bot.web.feeds import News, event
from bot.web.tale import Tale
from bot.web.venues import Venue
from bot.web.visit import PAGE_SIZE, Visit

_FRONT_LIVE, _FRONT_RESULTS, _FRONT_RUNGS, _PODIUM, _API_RUNGS = 6, 8, 10, 3, 50


def home(visit: Visit) -> web.Response:
    if len(visit.venues) == 1:
        return _front(visit, *visit.venues.values())
    rows = [
        (
            venue,
            visit.public.count_live(venue.id),
            visit.store.ledger.ladder(visit.season(venue, None).id, _PODIUM),
        )
        for venue in visit.venues.values()
    ]
    return visit.show("home", None, rows=rows)


def arena(visit: Visit) -> web.Response:
    return _front(visit, visit.venue)


def news(seen: int, visit: Visit) -> News:
    html = visit.render("parts/floor", visit.venue, **_floor(visit, visit.venue))
    return News([event("floor", html)], replaces=True)


def live(visit: Visit) -> web.Response:
    page = visit.numbered(visit.public.live(visit.venue.id, PAGE_SIZE + 1, visit.skip()))
    tales = [Tale(visit.public, duel) for duel in page.items]
    return visit.show("live", visit.venue, page=page, tales=tales)


def results(visit: Visit) -> web.Response:
    duels = visit.public.results(visit.venue.id, visit.before, PAGE_SIZE + 1)
    return visit.show("results", visit.venue, page=visit.latest_first(duels))


def ladder(visit: Visit) -> web.Response:
    asked = visit.address.id_of("season") if "season" in visit.address.parts else None
    season = visit.season(visit.venue, asked)
    page = visit.numbered(visit.store.ledger.ladder(season.id, PAGE_SIZE + 1, visit.skip()))
    size = visit.public.ladder_size(season.id)
    return visit.show("ladder", visit.venue, season=season, page=page, size=size)


def ladder_as_json(visit: Visit) -> web.Response:
    asked = visit.address.numbers
    season = visit.season(visit.venue, asked.get("season"))
    limit = asked.get("limit", _API_RUNGS)
    rungs = visit.store.ledger.ladder(season.id, limit, visit.skip(limit))
    return web.json_response(
        {
            "arena": visit.venue.name,
            "season": {"id": season.id, "name": season.name},
            "page": asked.get("page", 1),
            "limit": limit,
            "total": visit.public.ladder_size(season.id),
            "ladder": [
                {"rank": rank, "id": decker_id, "handle": handle, **standing._asdict()}
                for rank, (decker_id, handle, standing) in enumerate(rungs, visit.skip(limit) + 1)
            ],
        }
    )


def seasons(visit: Visit) -> web.Response:
    page = visit.numbered(visit.store.places.seasons(visit.venue.id)[::-1][visit.skip() :])
    podiums = {season.id: visit.store.ledger.ladder(season.id, _PODIUM) for season in page.items}
    return visit.show("seasons", visit.venue, page=page, podiums=podiums)


def rules(visit: Visit) -> web.Response:
    return visit.show("rules", visit.venue, settings=visit.settings(visit.venue))


def _front(visit: Visit, venue: Venue) -> web.Response:
    latest = visit.store.tournaments.latest(venue.id, 1)
    return visit.show(
        "arena",
        venue,
        settings=visit.settings(venue),
        closed=visit.store.places.is_closed(venue.id),
        billing=tournaments.billing(visit, latest[0]) if latest else None,
        **_floor(visit, venue),
    )


def _floor(visit: Visit, venue: Venue) -> dict[str, object]:
    """The part of the front page that changes with the duels."""
    season = visit.season(venue, None)
    return {
        "season": season,
        "tales": [Tale(visit.public, duel) for duel in visit.public.live(venue.id, _FRONT_LIVE)],
        "live_count": visit.public.count_live(venue.id),
        "rungs": visit.store.ledger.ladder(season.id, _FRONT_RUNGS),
        "results": visit.public.results(venue.id, LARGEST_ID, _FRONT_RESULTS),
    }
