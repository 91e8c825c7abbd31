"""How to play, with a short duel that the rules really play under the arena's own options."""

from collections.abc import Iterator
from typing import NamedTuple

from aiohttp import web

from adapters.text import Text
from bot.config.settings import Settings
from bot.narration.duel import Narrator
from bot.narration.voice_files import built_in
from bot.web.page_request import PageRequest
from rules.duel.actions import Bid, Roll, Rolled
from rules.duel.ruleset import STARTING_RP
from rules.duel.state import Duel, Seat, Stat, Stats
from rules.duel.step import Stepped, step

_RAZOR, _MOTH = Seat.CHALLENGER, Seat.DEFENDER
_HANDLES = {_RAZOR: "Razor", _MOTH: "Moth"}
_TURNS = {
    "hit": Roll(_RAZOR, Rolled.ATTACK),
    "miss": Roll(_MOTH, Rolled.ATTACK),
    "moves": Roll(_RAZOR, Rolled.MOVES),
    "answer": Roll(_MOTH, Rolled.ATTACK),
    "finish": Roll(_RAZOR, Rolled.ATTACK),
}
_DICE = (62, 35, 20, 75, 60, 30, 66, 51, 48, 55)


class Beat(NamedTuple):
    note: str  # which of the page's notes goes with it
    seat: Seat
    handle: str
    typed: str
    told: Text
    stats: tuple[Stats, Stats] | None  # None while bids are still to come


def how_to_play(request: PageRequest) -> web.Response:
    settings = request.settings(request.venue)
    closed = request.store.places.is_closed(request.venue.id)
    return request.show("play", request.venue, beats=list(example(settings)), closed=closed)


def example(settings: Settings) -> Iterator[Beat]:
    duel = Duel.between(STARTING_RP, STARTING_RP, settings.rules)
    voice = built_in("plain").with_prefix(settings.prefix)
    script: dict[str, Bid | Roll] = {**_bids(settings), **_TURNS}
    for note, action in script.items():
        stepped = step(duel, action, _DICE.__getitem__)
        if not isinstance(stepped, Stepped):
            return  # a very low turn limit has ended it
        duel = stepped.duel
        story = voice.render(Narrator(duel, _HANDLES, rated=True).story(stepped.events))
        if isinstance(action, Bid):
            typed = "bid " + " ".join(f"{stat} {points}" for stat, points in action.points.items())
        else:
            typed = settings.prefix + action.kind
        is_fighting = duel.actor or duel.result
        stats = (duel.challenger.stats, duel.defender.stats) if is_fighting else None
        yield Beat(note, action.by, _HANDLES[action.by], typed, story, stats)


def _bids(settings: Settings) -> dict[str, Bid]:
    style = min(30, settings.rules.style_cap or 30)
    opening, closing = {Stat.STYLE: style, Stat.ARMOR: 30}, {Stat.CHROME: 70, Stat.WIRES: 10}
    answer = Bid(_MOTH, dict(zip(Stat, (40, 50, min(25, style), 25), strict=True)))
    if settings.rules.bidding == "sealed":
        return {"sealed": Bid(_RAZOR, opening | closing), "unsealed": answer}
    return {"opening": Bid(_RAZOR, opening), "reply": answer, "closing": Bid(_RAZOR, closing)}
