"""Every address of the site."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial
from pathlib import Path

from aiohttp import web

from bot.store.repository import LARGEST_ID
from bot.web import feeds, monitor, verify
from bot.web.feeds import Feeds, News, Seen, Source, event
from bot.web.host import Host
from bot.web.page_request import Address, PageRequest, no_such, whole_number
from bot.web.page_thread import PageThread
from bot.web.pages import chances, duels
from bot.web.pages.addresses import LIVE_PAGES, PAGES, MakePage
from bot.web.replays import Replays
from bot.web.uploads import Uploads

_STATIC = Path(__file__).with_name("static")


async def _file(path: Path, request: web.Request) -> web.FileResponse:
    return web.FileResponse(path)


def _page_news(page: MakePage, seen: Seen, request: PageRequest) -> News:
    response = page(replace(request, main_only=True))
    if not response.text:
        raise no_such("page")  # it has moved, which a browser learns by loading it again
    return News(state=event("floor", response.text))


def _page_of(request: web.Request) -> Address:
    """Return the address of the page that a stream belongs to, from which its links lead."""
    address = Address.of(request)
    return address._replace(path=address.path.rpartition("/")[0] or "/")


class Routes:
    def __init__(self, service: Host, pages: PageThread, replays: Replays, feeds: Feeds) -> None:
        self._service = service
        self._pages = pages
        self._replays = replays
        self._feeds = feeds
        self._uploads = Uploads()

    def table(self) -> list[web.AbstractRouteDef]:
        return [
            *(web.get(path, partial(self._page, page)) for path, page in PAGES.items()),
            *(
                web.get(f"{path.rstrip('/')}/events", partial(self._events, page), allow_head=False)
                for path, page in LIVE_PAGES.items()
            ),
            web.get("/duels/{duel}/events", self._duel_events, allow_head=False),
            web.get("/duels/{duel}/chances.svg", self._chances),
            web.post("/api/verify", self._verify),
            web.get("/healthz", self._health),
            web.get("/metrics", self._metrics),
            *(web.get(f"/static/{file.name}", partial(_file, file)) for file in _STATIC.iterdir()),
        ]

    async def _page(self, page: MakePage, request: web.Request) -> web.Response:
        return await self._pages.run(page, Address.of(request))

    async def _events(self, page: MakePage, request: web.Request) -> web.StreamResponse:
        address = _page_of(request)
        subject = address.path, *sorted(address.numbers.items())
        source = self._source(partial(_page_news, page), address)
        return await self._feeds.watch(request, subject, source, feeds.PAGE_PACE_SECONDS)

    async def _duel_events(self, request: web.Request) -> web.StreamResponse:
        address = _page_of(request)
        after = address.numbers.get("after", -1)
        if resumed := request.headers.get("Last-Event-ID"):
            after = whole_number(resumed, "Last-Event-ID", 0, LARGEST_ID)
        subject, source = address.id_of("duel"), self._source(duels.news, address)
        return await self._feeds.watch(request, subject, source, feeds.PACE_SECONDS, after + 1)

    def _source(self, news: Callable[[Seen, PageRequest], News], address: Address) -> Source:
        return lambda seen: self._pages.run(partial(news, seen), address)

    async def _chances(self, request: web.Request) -> web.Response:
        record = await self._pages.run(duels.stored_record, Address.of(request))
        chart = await self._replays.run(partial(chances.chart, record))
        return web.Response(text=chart, content_type="image/svg+xml")

    async def _verify(self, request: web.Request) -> web.Response:
        async with self._uploads.sent(request) as content:
            found = await self._replays.run(partial(verify.replayed, content))
            # One job for each record, so that other visitors' pages come between them.
            jobs = [partial(verify.compared, record) for record in found.holding]
            duels = [await self._pages.run(job, Address.of(request)) for job in jobs]
            return web.json_response(verify.verdict(found, duels))

    async def _health(self, request: web.Request) -> web.Response:
        return monitor.health(self._service)

    async def _metrics(self, request: web.Request) -> web.Response:
        live = await self._pages.run(monitor.live_duels, Address.of(request))
        return monitor.metrics(self._service, live, self._feeds.spectators)
