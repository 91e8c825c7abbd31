"""Which function makes the page at each address."""

from collections.abc import Callable

from aiohttp import web

from bot.web.page_request import PageRequest
from bot.web.pages import arenas, deckers, duels, lesson, screen, tournaments

MakePage = Callable[[PageRequest], web.Response]

# Each of these is sent again, at its address plus `/events`, whenever it would read differently.
LIVE_PAGES: dict[str, MakePage] = {
    "/": arenas.home,
    "/arenas/{arena}": arenas.arena,
    "/arenas/{arena}/live": arenas.live,
    "/arenas/{arena}/ladder": arenas.ladder,
    "/arenas/{arena}/screen": screen.screen,
    "/arenas/{arena}/tournaments": tournaments.listing,
    "/arenas/{arena}/deckers/{decker}": deckers.decker,
    "/tournaments/{tournament}": tournaments.tournament,
}
PAGES: dict[str, MakePage] = {
    **LIVE_PAGES,
    "/arenas/{arena}/duels": arenas.results,
    "/arenas/{arena}/seasons": arenas.seasons,
    "/arenas/{arena}/seasons/{season}": arenas.ladder,
    "/arenas/{arena}/rules": arenas.rules,
    "/arenas/{arena}/play": lesson.how_to_play,
    "/arenas/{arena}/deckers": deckers.search,
    "/deckers/{decker}": deckers.in_any_arena,
    "/duels/{duel}": duels.duel,
    "/check": duels.check,
    "/api/arenas/{arena}/ladder": arenas.ladder_as_json,
    "/api/duels/{duel}": duels.record,
}
