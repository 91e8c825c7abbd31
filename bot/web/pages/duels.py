"""A duel's page, its live events and its record."""

from functools import partial

from aiohttp import web

from bot.web.feeds import News, Seen, event
from bot.web.page_request import Page, PageRequest, TurnedAwayError, no_such
from bot.web.tale import Tale

# A duel under the usual turn limit fits on one page.
STEPS_PER_PAGE = 210


def duel(request: PageRequest) -> web.Response:
    tale = Tale(request, *request.public.with_rulings([request.duel()]))
    pages = tale.last // STEPS_PER_PAGE + 1
    number = request.address.numbers.get("page", 1 if tale.duel.ended else pages)
    if number > pages:
        raise no_such("page")
    skip = (number - 1) * STEPS_PER_PAGE
    page = Page(
        tale.scenes(skip, STEPS_PER_PAGE),
        skip,
        f"?page={number - 1}" if number > 1 else None,
        f"?page={number + 1}" if number < pages else None,
    )
    return request.show("duel", request.venues[tale.duel.arena_id], tale=tale, page=page)


def news(seen: Seen, request: PageRequest) -> News:
    """Each step is an event, with its number as the id. `end` or `cancelled` comes last."""
    if seen.events and request.public.duel(request.address.id_of("duel")) is None:
        return News(ending=event("cancelled", ""))
    tale = Tale(request, request.duel())
    render = partial(request.render, tale=tale)
    venue = request.venues[tale.duel.arena_id]
    rewritten = bool(seen.events) and tale.digest(seen.events) != seen.digest
    start = 0 if rewritten else seen.events
    events = [
        event("step", render("parts/step", venue, scene=scene), scene.step.number)
        for scene in tale.scenes(start, STEPS_PER_PAGE)
    ]
    more = start + len(events) <= tale.last
    is_over = tale.duel.ended and not more
    return News(
        state=event("state", render("parts/state", venue)),
        events=events,
        digest=tale.digest(start + len(events)) if events else seen.digest,
        rewritten=rewritten,
        more=more,
        ending=event("end", render("parts/ending", venue)) if is_over else b"",
    )


def stored_record(request: PageRequest) -> str:
    found = request.duel()
    shown = request.shown(request.venues[found.arena_id])
    stored = request.store.history.record(found.id, shown.words)
    if stored is None:
        raise TurnedAwayError(404, "This duel is live. It has a record once it ends.")
    return stored


def record(request: PageRequest) -> web.Response:
    return web.json_response(text=stored_record(request) + "\n")


def check(request: PageRequest) -> web.Response:
    only = next(iter(request.venues.values())) if len(request.venues) == 1 else None
    return request.show("check", only)
