"""Every address of the site."""

from collections.abc import Callable
from functools import partial
from pathlib import Path

from aiohttp import web

from bot.service.service import Service
from bot.store.shelf import LARGEST_ID
from bot.web import arenas, deckers, duels, monitoring, tournaments
from bot.web.feeds import Feeds, News, Source
from bot.web.press import Press
from bot.web.venues import venues_of
from bot.web.visit import Address, Visit, whole_number

_STATIC = Path(__file__).with_name("static")
_PAGES: dict[str, Callable[[Visit], web.Response]] = {
    "/": arenas.home,
    "/arenas/{arena}": arenas.arena,
    "/arenas/{arena}/live": arenas.live,
    "/arenas/{arena}/ladder": arenas.ladder,
    "/arenas/{arena}/duels": arenas.results,
    "/arenas/{arena}/seasons": arenas.seasons,
    "/arenas/{arena}/seasons/{season}": arenas.ladder,
    "/arenas/{arena}/rules": arenas.rules,
    "/arenas/{arena}/tournaments": tournaments.listing,
    "/arenas/{arena}/deckers": deckers.by_handle,
    "/arenas/{arena}/deckers/{decker}": deckers.decker,
    "/deckers/{decker}": deckers.in_any_arena,
    "/duels/{duel}": duels.duel,
    "/tournaments/{tournament}": tournaments.tournament,
    "/check": duels.check,
    "/api/arenas/{arena}/ladder": arenas.ladder_as_json,
    "/api/duels/{duel}": duels.record,
}


async def _file(path: Path, request: web.Request) -> web.FileResponse:
    return web.FileResponse(path)


class Routes:
    def __init__(self, service: Service, press: Press, feeds: Feeds) -> None:
        self._service = service
        self._press = press
        self._feeds = feeds

    def table(self) -> list[web.AbstractRouteDef]:
        return [
            *(web.get(path, partial(self._page, page)) for path, page in _PAGES.items()),
            web.get("/duels/{duel}/events", self._duel_events, allow_head=False),
            web.get("/arenas/{arena}/events", self._arena_events, allow_head=False),
            web.get("/healthz", self._health),
            web.get("/metrics", self._metrics),
            *(web.get(f"/static/{file.name}", partial(_file, file)) for file in _STATIC.iterdir()),
        ]

    def duel_changed(self, duel_id: int) -> None:
        """This runs on the writer's path, so it only sets flags."""
        if self._feeds.spectators:
            self._feeds.touch(("duel", duel_id))
            for arena_id in self._service.world.arenas:
                self._feeds.touch(("arena", arena_id))

    async def _page(
        self, page: Callable[[Visit], web.Response], request: web.Request
    ) -> web.Response:
        return await self._press.run(page, Address.of(request))

    async def _duel_events(self, request: web.Request) -> web.StreamResponse:
        address = Address.of(request)
        after = address.numbers.get("after", -1)
        if resumed := request.headers.get("Last-Event-ID"):
            after = whole_number(resumed, "Last-Event-ID", 0, LARGEST_ID)
        subject = "duel", address.id_of("duel")
        source = self._source(duels.news, address)
        return await self._feeds.watch(request, subject, source, after + 1)

    async def _arena_events(self, request: web.Request) -> web.StreamResponse:
        address = Address.of(request)
        subject = "arena", address.venue_among(venues_of(self._service.world)).id
        return await self._feeds.watch(request, subject, self._source(arenas.news, address))

    def _source(self, news: Callable[[int, Visit], News], address: Address) -> Source:
        return lambda seen: self._press.run(partial(news, seen), address)

    async def _health(self, request: web.Request) -> web.Response:
        return monitoring.health(self._service)

    async def _metrics(self, request: web.Request) -> web.Response:
        live = await self._press.run(monitoring.live_duels, Address.of(request))
        return monitoring.metrics(self._service, live, self._feeds.spectators)
