"""`!top`: the head of a season's ladder, and the asker's own place."""

from bot.chat.registry import Command
from bot.chat.request import Request
from bot.names import fold
from bot.narration.line import Line, RefusedError, joined, listed, quoted
from bot.store.places import Season
from bot.unicode import ascii_digits

_USUAL, _MOST = 10, 25


def show_top(request: Request) -> None:
    ledger = request.store.ledger
    season, count = _read(request.args, request.store.places.seasons(request.arena.id))
    page = ledger.ladder(season.id, min(count, _MOST))
    if not page:
        request.reply(Line("decker.empty_ladder", season=quoted(season.name)))
        return
    rungs = (
        Line("decker.rung", rank=rank, name=listed(rung.handle), rp=rung.standing.rp)
        for rank, rung in enumerate(page, 1)
    )
    parts = [Line("decker.top", season=quoted(season.name), rungs=joined(rungs, " · "))]
    own = request.identity
    is_listed = any(request.is_me(rung.decker_id) for rung in page)
    if own and not is_listed and (rank := ledger.rank(season.id, own.decker_id)):
        rp = ledger.standing(season.id, own.decker_id).rp
        parts.append(Line("decker.own_rung", rank=rank, name=listed(own.handle), rp=rp))
    if count > len(page) == _MOST:
        parts.append(Line("decker.top_limit", most=_MOST))
    request.reply(parts)


def _read(words: list[str], seasons: list[Season]) -> tuple[Season, int]:
    """A number is a count only where no season has it for a name."""
    if season := _called(words, seasons):
        return season, _USUAL
    for number, rest in ((words[0], words[1:]), (words[-1], words[:-1])):
        is_count = number.isdecimal() and len(number) < 10 and int(number) > 0
        if is_count and (season := _called(rest, seasons)):
            return season, int(number)
    names = joined(quoted(each.name) for each in seasons[-_USUAL:])
    raise RefusedError("decker.no_season", word=quoted(" ".join(words), 30), seasons=names)


def _called(words: list[str], seasons: list[Season]) -> Season | None:
    if not words:
        return seasons[-1]
    asked = ascii_digits(fold(" ".join(words)))
    wanted = (asked, asked.removeprefix("season "))
    return next((season for season in seasons if ascii_digits(fold(season.name)) in wanted), None)


COMMANDS = [Command("top", show_top, aliases=("ladder",))]
