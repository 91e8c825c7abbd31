"""Finding the duel that a command means: the sender's own, or one that it names."""

from bot.chat.arguments import WHO, after, either, pattern
from bot.chat.feature import Engagement
from bot.chat.grammar import Arg, Found
from bot.chat.lookup import find
from bot.chat.request import Request
from bot.engine.unit_of_work import UnitOfWork
from bot.narration.line import Field, Line, RefusedError, joined, listed, quoted
from bot.store.challenges import Friendly
from bot.store.history import Summary
from bot.store.live_duels import LiveDuel
from bot.store.people.deckers import Identity
from bot.store.repository import LARGEST_ID
from rules.duel.state import Seat


def duel_of(request: Request) -> LiveDuel | None:
    """Return the sender's live duel, not counting slow ones."""
    return request.store.live_duels.of(request.identity.decker_id) if request.identity else None


def engagement(work: UnitOfWork, identity: Identity) -> Engagement | None:
    """Describe a decker's duel to the chat layer, which uses it to tell moves from talk."""
    duels, own = work.store.live_duels, identity.decker_id
    live = duels.of(own) or next(iter(due_first(duels.slow_of(own), own)), None)
    if live is None:
        return None
    seat = live.seat_of(identity.decker_id)
    awaited = (live.id, live.steps) if seat in live.duel.due else None
    is_bidding, is_slow = not live.duel.actor, live.slow
    is_due = is_bidding or awaited is not None
    return Engagement(
        live.arena_id,
        live.participant(seat).room_id,
        awaited,
        takes_emote=awaited is not None and not is_bidding,
        # Over days, "bid farewell to 2025" is no bid, unless it gives the duel's number.
        answers_talk=lambda words: is_due and (not is_slow or "#" in words),
        in_background=is_slow,
    )


def due_first(duels: list[LiveDuel], decker_id: int) -> list[LiveDuel]:
    """Sort duels: those that wait for the decker's turn, then for their bid, then the rest."""
    return sorted(
        duels, key=lambda live: (live.seat_of(decker_id) not in live.duel.due, not live.duel.actor)
    )


# A move that comes this soon after a live duel's end may have been meant for that one.
_AFTER_SECONDS = 600
_NUMBER = pattern("#NUMBER", r"#\d{1,18}", lambda text: int(text[1:]))


def _read_own_number(request: Request, text: str) -> Found | None:
    """Read `#1` only if it can mean a duel of the sender's: `!attack #1 with a bullet` may not."""
    found = _NUMBER.read(request, text)
    if found is None or request.identity is None:
        return None
    own = request.store.live_duels.all_of(request.identity.decker_id)
    is_meant = any(each.slow or each.id == found.value for each in own)
    return found if is_meant or _has_ended(request, found.value) else None


WHICH = Arg[int]("#NUMBER", _read_own_number, is_marked=True)


def duel_meant(request: Request, *, is_bid: bool = False) -> LiveDuel | None:
    """Return which of the sender's duels a move is for, or ask them if that is unclear."""
    if request.identity is None:
        return None
    duels, decker_id = request.store.live_duels, request.identity.decker_id
    live = duels.of(decker_id)
    named = request.get(WHICH)
    if named is not None and _has_ended(request, named):
        raise RefusedError("slow.over", number=str(named))
    if live and named is None and not (is_bid and live.duel.actor):
        return live
    slow = duels.slow_of(decker_id)
    if live and named is None:  # a bid, which the live duel is past
        if bidding := [each for each in slow if not each.duel.actor]:
            raise RefusedError("slow.which", choices=_choices(request, bidding))
        return live
    if not slow:
        return live
    own = [live, *slow] if live else slow
    if named is not None:
        chosen = next((each for each in own if each.id == named), None)
        if chosen is None:
            raise RefusedError("slow.not_yours", number=str(named), choices=_choices(request, own))
        return chosen
    if len(own) > 1 or request.store.careers.ended_since(
        decker_id, request.work.now - _AFTER_SECONDS
    ):
        raise RefusedError("slow.which", choices=_choices(request, own))
    return own[0]


def _has_ended(request: Request, number: int) -> bool:
    duel = request.store.history.get(number)
    if duel is None or duel.friendly is not Friendly.SLOW:
        return False
    return bool(duel.end and any(request.is_me(s.decker_id) for s in duel.seats.values()))


def _choices(request: Request, duels: list[LiveDuel]) -> list[Field]:
    def choice(live: LiveDuel) -> Line:
        other = next(
            each for each in (live.defender, live.challenger) if not request.is_me(each.decker_id)
        )
        return Line(
            "slow.choice",
            command=request.command.name,
            number=str(live.id),
            opponent=listed(other.handle),
        )

    return joined(map(choice, duels), Line("who.or"))


NUMBER = after("duel", pattern("NUMBER", r"#?\d+", str), or_alone=True)
DUEL = either(NUMBER, WHO)  # for `find_live_duel`


def duel_number(word: str) -> int | None:
    digits = word.removeprefix("#")
    return min(int(digits[:20]), LARGEST_ID) if digits.isascii() and digits.isdigit() else None


def number_given(request: Request) -> int | None:
    return duel_number(request.get(NUMBER) or "")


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
