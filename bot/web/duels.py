"""A duel's page, its live events and its record."""

from aiohttp import web

from bot.web.feeds import News, event
from bot.web.tale import Tale
from bot.web.visit import Page, TurnedAwayError, Visit, no_such

# A duel under the usual turn limit fits on one page.
STEPS_PER_PAGE = 210


def duel(visit: Visit) -> web.Response:
    tale = Tale(visit.public, visit.duel())
    pages = tale.last // STEPS_PER_PAGE + 1
    number = visit.address.numbers.get("page", 1 if tale.duel.ended else pages)
    if number > pages:
        raise no_such("page")
    skip = (number - 1) * STEPS_PER_PAGE
    page = Page(
        tale.scenes(skip, STEPS_PER_PAGE),
        skip,
        f"?page={number - 1}" if number > 1 else None,
        f"?page={number + 1}" if number < pages else None,
    )
    return visit.show("duel", visit.venues[tale.duel.arena_id], tale=tale, page=page)


def news(seen: int, visit: Visit) -> News:
    """Each step is an event, with its number as the id. `end` or `cancelled` comes last."""
    if seen and visit.public.duel(visit.address.id_of("duel")) is None:
        return News([event("cancelled", "")], last=True)
    tale = Tale(visit.public, visit.duel())
    venue = visit.venues[tale.duel.arena_id]
    events = [
        event("step", visit.render("parts/step", venue, tale=tale, scene=scene), scene.step.number)
        for scene in tale.scenes(seen, STEPS_PER_PAGE)
    ]
    if seen + len(events) <= tale.last:
        return News(events, more=True)
    if tale.duel.ended:
        events.append(event("end", visit.render("parts/ending", venue, tale=tale)))
    return News(events, last=bool(tale.duel.ended))


def record(visit: Visit) -> web.Response:
    stored = visit.store.history.record(visit.duel().id)
    if stored is None:
        raise TurnedAwayError(404, "This duel is live. It has a record once it ends.")
    return web.json_response(text=stored + "\n")


def check(visit: Visit) -> web.Response:
    only = next(iter(visit.venues.values())) if len(visit.venues) == 1 else None
    return visit.show("check", only)
