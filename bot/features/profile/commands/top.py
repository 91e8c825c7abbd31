"""`!top`: the head of a season's ladder, and the asker's own place."""

import re

from bot.chat.arguments import pattern
from bot.chat.grammar import Arg, Found, Usage, optional, plain
from bot.chat.registry import Command
from bot.chat.request import Request
from bot.names import fold
from bot.narration.line import Line, RefusedError, joined, listed, listing, quoted
from bot.store.places import Season

_USUAL, _MOST = 10, 25
_MOST_WORDS = 13  # of a season's name


def show_top(request: Request) -> None:
    ledger = request.store.ledger
    season = request.get(_SEASON) or request.store.places.season(request.arena.id)
    count = request.get(_COUNT) or _USUAL
    page = ledger.ladder(season.id, min(count, _MOST))
    if not page:
        request.reply(Line("decker.empty_ladder", season=quoted(season.name)))
        return
    rungs = (
        Line("decker.rung", rank=rank, name=listed(rung.handle), rp=rung.standing.rp)
        for rank, rung in enumerate(page, 1)
    )
    parts = [Line("decker.top", season=quoted(season.name), rungs=listing(rungs))]
    own = request.identity
    is_listed = any(request.is_me(rung.decker_id) for rung in page)
    if own and not is_listed and (rank := ledger.rank(season.id, own.decker_id)):
        rp = ledger.standing(season.id, own.decker_id).rp
        parts.append(Line("decker.own_rung", rank=rank, name=listed(own.handle), rp=rp))
    if count > len(page) == _MOST:
        parts.append(Line("decker.top_limit", most=_MOST))
    request.reply(parts)


def _read_count(request: Request, text: str) -> Found | None:
    """A number is a count only where no season has it for a name."""
    first, _, rest = text.partition(" ")
    is_season = _called(request, text) or (_called(request, first) and not _called(request, rest))
    return None if is_season else _NUMBER.read(request, text)


def _read_season(request: Request, text: str) -> Found:
    for word in reversed(list(re.finditer(r"\S+", text))[:_MOST_WORDS]):
        if season := _called(request, text[: word.end()]):
            return Found(season, word.end())
    seasons = request.store.places.seasons(request.arena.id)[-_USUAL:]
    names = joined(quoted(each.name) for each in seasons)
    raise RefusedError("decker.no_season", word=quoted(text, 30), seasons=names)


def _called(request: Request, text: str) -> Season | None:
    asked, seasons = plain(fold(text)), request.store.places.seasons(request.arena.id)
    wanted = (asked, asked.rstrip(".!?").removeprefix("season "))
    return next((season for season in seasons if plain(fold(season.name)) in wanted), None)


_NUMBER = pattern("COUNT", r"[1-9]\d{0,8}", int)
_COUNT, _SEASON = Arg[int]("COUNT", _read_count), Arg[Season]("SEASON", _read_season)

COMMANDS = [Command("top", show_top, ("ladder",), Usage(optional(_COUNT), optional(_SEASON)))]
