"""The page for a projector, which shows what the hall needs at this moment of an event."""

from collections.abc import Sequence
from functools import lru_cache
from typing import Literal, NamedTuple

from aiohttp import web
from markupsafe import Markup

from bot.store.challenges import Challenge
from bot.web.page_request import PAGE_SIZE, PageRequest
from bot.web.pages.tournaments import Bracket
from bot.web.tale import Tale
from bot.web.venues import Venue
from rules.tournament import Match

_RUNGS, _RESULTS = 8, 5
# A champion has the whole screen for a while, and then its heading for the rest of the evening.
_CROWNING_SECONDS, _CHAMPION_SECONDS = 10 * 60, 12 * 3600

Moment = Literal["sign-up", "pairings", "final", "champion", "duels"]


class Pairing(NamedTuple):
    """A match that is called, being played, or waiting for a place."""

    names: list[str]
    awaited: list[bool]  # for each name: whether they have yet to accept
    deadline: int | None
    tale: Tale | None


def screen(request: PageRequest) -> web.Response:
    venue, store = request.venue, request.store
    bracket, age = _event(request)
    pairings = _pairings(request, bracket) if bracket else []
    tales = [each.tale for each in pairings if each.tale]
    if not pairings:  # during an event, onlookers' games stay off the screen
        tales = [Tale(request, duel) for duel in request.public.live(venue.id, PAGE_SIZE)]
        tales.sort(key=lambda tale: bool(tale.turn and tale.turn.slow))
    results = request.public.results(venue.id, request.before, PAGE_SIZE)
    address = _address(request, venue)
    return request.show(
        "screen",
        venue,
        moment=_moment(bracket, pairings, age),
        bracket=bracket,
        pairings=pairings,
        tales=tales,
        rungs=store.ledger.ladder(request.season(venue, None).id, _RUNGS),
        results=[duel for duel in results if duel.stands][:_RESULTS],
        queued=_queued(request, venue),
        closed=store.places.is_closed(venue.id),
        address=address,
        code=_qr_code(address) if address else None,
    )


def _event(request: PageRequest) -> tuple[Bracket | None, float]:
    """The tournament that is on or has just ended, and how long ago it did."""
    latest = next(iter(request.store.tournaments.latest(request.venue.id, 1)), None)
    if latest is None or latest.cancelled:
        return None, 0
    age = request.now - (request.public.tournament_ended(latest.id) or request.now)
    return (Bracket(request, latest) if age <= _CHAMPION_SECONDS else None), age


def _moment(bracket: Bracket | None, pairings: Sequence[Pairing], age: float) -> Moment:
    if bracket is None:
        return "duels"
    if bracket.draw is None:
        return "sign-up"
    if bracket.billing.champion and age <= _CROWNING_SECONDS:
        return "champion"
    if bracket.draw.final and bracket.draw.final.playable:
        return "final"
    is_called = any(any(each.awaited) for each in pairings)
    return "pairings" if is_called or (pairings and not any(p.tale for p in pairings)) else "duels"


def _pairings(request: PageRequest, bracket: Bracket) -> list[Pairing]:
    """Those that are called come first, since someone has to act on them."""
    calls = {
        frozenset(party.decker_id for party in call.parties): call
        for call in request.store.challenges.called_in(request.venue.id)
    }
    found = [
        _pairing(request, bracket, match, calls.get(frozenset(match.players)))
        for match in bracket.upcoming
    ]
    return sorted(found, key=lambda each: (not any(each.awaited), not each.tale))


def _pairing(
    request: PageRequest, bracket: Bracket, match: Match, call: Challenge | None
) -> Pairing:
    late = {party.decker_id for party in call.parties if not party.ready} if call else set()
    duel = bracket.duel_of(match)
    return Pairing(
        [bracket.deckers[who].handle for who in match.players],
        [who in late for who in match.players],
        request.clocks.call_deadline(call.id) if call else None,
        Tale(request, duel) if duel and not duel.ended else None,
    )


def _queued(request: PageRequest, venue: Venue) -> list[list[str]]:
    return [
        [request.store.deckers.get(party.decker_id).handle for party in game.challenge.parties]
        + ([game.house.handle] if game.house else [])
        for game in request.store.queue.all()
        if game.challenge.arena_id == venue.id and not game.private
    ]


def _address(request: PageRequest, venue: Venue) -> str | None:
    """The best way in for someone with a phone's camera."""
    if request.public_url:
        return f"{request.public_url}/{venue.path}/play"
    links = sorted((door.link for door in venue.doors if door.link), key=lambda link: link[0])
    return next(iter(links), None)  # "https" sorts before "irc"


@lru_cache(16)
def _qr_code(address: str) -> Markup:
    import segno  # only the screen needs it

    code = segno.make_qr(address)
    return Markup(code.svg_inline(omitsize=True, light="#fff", svgclass=None, lineclass=None))
