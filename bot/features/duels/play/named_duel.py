"""The duel that a question or a ruling names: by its number or, if it is live, by a decker."""

from bot.chat.lookup import find
from bot.chat.request import Request
from bot.narration.line import RefusedError, joined, listed, quoted
from bot.store.history import Summary
from bot.store.live_duels import LiveDuel
from bot.store.repository import LARGEST_ID
from rules.duel.state import Seat


def duel_number(word: str) -> int | None:
    digits = word.removeprefix("#")
    return min(int(digits[:20]), LARGEST_ID) if digits.isascii() and digits.isdigit() else None


def number_given(request: Request) -> int | None:
    """Parse `[duel] [NUMBER]`, and refuse any other words."""
    words = [word for word in request.args if word.lower() != "duel"]
    number = duel_number(words[0]) if len(words) == 1 else None
    if words and number is None:
        request.misused()
    return number


def stored_duel(request: Request, number: int, *, answered_privately: bool = False) -> Summary:
    """Find a duel of this arena. Only its decker finds a private practice, and in private."""
    duel = request.store.history.get(number)
    if duel and duel.private:
        is_found = answered_privately and request.is_me(duel.seats[Seat.CHALLENGER].decker_id)
    else:
        is_found = duel is not None and duel.arena_id == request.arena.id
    if duel is None or not is_found:
        raise RefusedError("replay.unknown", number=str(number))
    return duel


def find_live_duel(request: Request, word: str) -> LiveDuel:
    """Find a public live duel of this arena, by its number or by one of its deckers."""
    live_duels = request.store.live_duels
    if (number := duel_number(word)) is not None:
        live = live_duels.get(number)
    elif decker := find(request, word, lambda each: live_duels.is_fighting(each.id)).decker:
        theirs = live_duels.all_of(decker.id)
        theirs = [each for each in theirs if each.arena_id == request.arena.id and not each.private]
        live = next(iter(theirs), None)
        if live and live.slow and len(theirs) > 1:
            numbers = joined(f"#{each.id}" for each in theirs)
            raise RefusedError("slow.several", name=listed(decker.handle), numbers=numbers)
    else:
        live = None
    if live is None or live.private or live.arena_id != request.arena.id:
        raise RefusedError("status.no_such_duel", word=quoted(word, 60))
    return live
