"""One request, checked, together with the store that it may read."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Generic, NamedTuple, Self, TypeVar

from aiohttp import web

from bot.config.settings import Settings
from bot.narration.shown import Shown, ShownInPublic
from bot.store.history import Summary
from bot.store.places import Season
from bot.store.repository import LARGEST_ID
from bot.store.spectators import Spectators
from bot.store.store import Store
from bot.web.clocks import PublicClocks
from bot.web.render import render, root_from
from bot.web.venues import Venue

T = TypeVar("T")

PAGE_SIZE = 25

# Every numeric parameter, with its least and greatest value.
_RANGES = {
    "page": (1, 10**9),
    "limit": (1, 200),
    "before": (1, LARGEST_ID),
    "season": (1, LARGEST_ID),
    "after": (0, LARGEST_ID),
}


class TurnedAwayError(Exception):
    def __init__(self, status: int, why: str) -> None:
        self.status = status
        self.why = why


def no_such(thing: str) -> TurnedAwayError:
    return TurnedAwayError(404, f"There is no such {thing}.")


def busy() -> TurnedAwayError:
    return TurnedAwayError(503, "The site is busy. Try again in a moment.")


def whole_number(text: str, name: str, least: int, most: int) -> int:
    if not re.fullmatch(r"[0-9]{1,19}", text) or not least <= int(text) <= most:
        limit = "up" if most == LARGEST_ID else f"to {most:,}"
        raise TurnedAwayError(400, f"{name} should be a whole number from {least} {limit}.")
    return int(text)


class Address(NamedTuple):
    path: str
    parts: Mapping[str, str]
    numbers: Mapping[str, int]
    handle: str

    @classmethod
    def of(cls, request: web.Request) -> Self:
        numbers = {
            name: whole_number(text, name, *_RANGES[name])
            for name, text in request.query.items()
            if name in _RANGES
        }
        handle = request.query.get("handle", "").strip()
        return cls(request.rel_url.raw_path, dict(request.match_info), numbers, handle)

    def id_of(self, thing: str) -> int:
        try:
            return whole_number(self.parts[thing], thing, 1, LARGEST_ID)
        except TurnedAwayError:
            raise no_such(thing) from None

    def venue_among(self, venues: Mapping[int, Venue]) -> Venue:
        name = self.parts["arena"].lower()
        for venue in venues.values():
            if venue.name.lower() == name:
                return venue
        raise no_such("arena")


@dataclass(frozen=True)
class Page(Generic[T]):
    """Part of a list, with the queries that lead to the parts around it."""

    items: Sequence[T]
    skipped: int
    previous: str | None
    next: str | None


@dataclass(frozen=True)
class PageRequest:
    address: Address
    venues: Mapping[int, Venue]
    store: Store
    public: Spectators
    public_url: str | None
    now: float
    clocks: PublicClocks
    main_only: bool = False  # for a stream, which leaves out all that is around a page's content

    @property
    def venue(self) -> Venue:
        return self.address.venue_among(self.venues)

    @property
    def before(self) -> int:
        return self.address.numbers.get("before", LARGEST_ID)

    def settings(self, venue: Venue) -> Settings:
        return venue.settings(self.store.places.overrides(venue.id))

    def shown(self, venue: Venue) -> Shown:
        flourishes = self.settings(venue).flourishes
        return ShownInPublic(self.store, venue.id, self.now, flourishes=flourishes)

    def _shown_everywhere(self, words: str) -> str:
        """A page of no one arena hides what any of them hides."""
        each = (self.shown(venue)(words) for venue in self.venues.values())
        return next((shown for shown in each if shown is not words), words)

    def duel(self) -> Summary:
        duel = self.public.duel(self.address.id_of("duel"))
        if duel is None or duel.arena_id not in self.venues:
            raise no_such("duel")
        return duel

    def season(self, venue: Venue, season_id: int | None) -> Season:
        """With no id, the current one."""
        for season in reversed(self.store.places.seasons(venue.id)):
            if season_id in (None, season.id):
                return season
        raise no_such("season")

    def skip(self, size: int = PAGE_SIZE) -> int:
        return (self.address.numbers.get("page", 1) - 1) * size

    def numbered(self, rows: Sequence[T], size: int = PAGE_SIZE) -> Page[T]:
        """`rows` start at `skip`, and go past `size` if there is another page."""
        page = self.address.numbers.get("page", 1)
        if page > 1 and not rows:
            raise no_such("page")
        previous = f"?page={page - 1}" if page > 1 else None
        following = f"?page={page + 1}" if len(rows) > size else None
        return Page(rows[:size], self.skip(size), previous, following)

    def latest_first(self, duels: Sequence[Summary]) -> Page[Summary]:
        """Paged from a duel, so that the oldest page is as quick as the newest."""
        season = self.address.numbers.get("season")
        kept = f"?season={season}&" if season else "?"
        newest = kept.rstrip("&") if "before" in self.address.numbers else None
        older = f"{kept}before={duels[PAGE_SIZE - 1].id}" if len(duels) > PAGE_SIZE else None
        return Page(duels[:PAGE_SIZE], 0, newest, older)

    def render(self, template: str, venue: Venue | None, /, **values: object) -> str:
        if venue:
            values["settings"] = self.settings(venue)
        return render(
            template,
            self.address.path,
            shown=self.shown(venue) if venue else self._shown_everywhere,
            main_only=self.main_only,
            venue=venue,
            other_venues=len(self.venues) > 1,
            public_url=self.public_url,
            **values,
        )

    def show(self, template: str, venue: Venue | None, /, **values: object) -> web.Response:
        return web.Response(text=self.render(template, venue, **values), content_type="text/html")

    def redirect(self, path: str) -> web.Response:
        return web.Response(status=302, headers={"Location": root_from(self.address.path) + path})
