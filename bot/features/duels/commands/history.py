"""`!history` and `!replay`: duels that are over."""

from math import ceil

from bot.chat.arguments import PAGE, WHO
from bot.chat.grammar import Usage, optional
from bot.chat.lookup import subject
from bot.chat.registry import Command
from bot.chat.request import Request
from bot.features.duels.play.duel_lookup import NUMBER, duel_number, stored_duel
from bot.narration.line import Field, Line, RefusedError, listed, listing, signed
from bot.narration.story import as_narrated
from bot.store.history import Summary

_HISTORY, _PER_PAGE = 5, 12


def history(request: Request) -> None:
    someone = subject(request, request.get(WHO))
    decker = someone.decker
    duels = request.store.careers.finished(request.arena.id, decker.id, _HISTORY) if decker else []
    if not decker or not duels:
        raise RefusedError("history.none", name=listed(someone.name))
    entries = listing(_entry(duel, decker.id) for duel in duels)
    request.reply(Line("history.line", name=listed(decker.handle), entries=entries))


def replay(request: Request) -> None:
    """Send a duel's story in private, a page at a time, since it would flood a room."""
    number, page = duel_number(request.arg(NUMBER)) or 0, request.get(PAGE) or 1
    duel = stored_duel(request, number, answered_privately=request.private)
    if not duel.end:
        raise RefusedError("replay.live", number=str(number))
    messages = as_narrated(request.store, duel, request.work.world.shown(request.arena))
    pages = ceil(len(messages) / _PER_PAGE)
    if page > pages:
        raise RefusedError("replay.no_page", number=str(number), pages=pages)
    site = None if duel.private else request.work.world.site_of(duel.arena_id)
    link = f" {site}/duels/{number}" if site else ""
    if request.is_relayed:
        request.reply(Line("replay.relayed", number=str(number), result=messages[-1], link=link))
        return
    if not request.private:
        request.reply(Line("replay.sent", number=str(number), result=messages[-1], link=link))
    for message in messages[(page - 1) * _PER_PAGE : page * _PER_PAGE]:
        request.reply(message, privately=True)
    if page < pages:
        more = Line("replay.more", number=str(number), page=page + 1, pages=pages, link=link)
        request.reply(more, privately=True)


def _entry(duel: Summary, decker_id: int) -> Field:
    seat = next(seat for seat, seated in duel.seats.items() if seated.decker_id == decker_id)
    outcome = duel.end if not duel.winner else "won" if duel.winner is seat else "lost"
    stake: Field = signed(duel.seats[seat].rp_change)
    if duel.voided or not duel.rated:
        stake = Line("history.voided" if duel.voided else "history.friendly")
    return Line(
        f"history.{outcome}",
        number=str(duel.id),
        opponent=listed(duel.seats[seat.other].handle),
        end=str(duel.end),
        stake=stake,
    )


COMMANDS = [
    Command("history", history, usage=Usage(optional(WHO))),
    Command("replay", replay, usage=Usage(NUMBER, optional(PAGE))),
]
