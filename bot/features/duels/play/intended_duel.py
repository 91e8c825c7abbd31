"""Which of a decker's duels a command is for."""

import re

from bot.chat.request import Request
from bot.narration.line import Field, Line, RefusedError, joined, listed
from bot.store.challenges import Friendly
from bot.store.live_duels import LiveDuel

# A move that comes this soon after a live duel's end may have been meant for that one.
_AFTER_SECONDS = 600
# First or last: in the middle it is part of a flourish.
_NUMBER = re.compile(r"(?:^|(?<!\S)(?=\S+\W*$))[#＃]([0-9]{1,18})[:,.]?(?![^\s?？!])")


def names_a_duel(request: Request) -> bool:
    return _NUMBER.search(request.words) is not None


def duel_meant(request: Request, *, is_bid: bool = False) -> LiveDuel | None:
    """Return which of the sender's duels a move is for, or ask them if that is unclear.

    A `#NUMBER` chooses one, and is cut from the words. For a decker with no slow duel it is only
    part of a flourish, unless it names one that has ended.
    """
    if request.identity is None:
        return None
    duels, decker_id = request.store.live_duels, request.identity.decker_id
    live = duels.of(decker_id)
    named = _NUMBER.search(request.words)
    if named and _has_ended(request, int(named[1])):
        raise RefusedError("slow.over", number=named[1])
    if live and not named and not (is_bid and live.duel.actor):
        return live
    slow = duels.slow_of(decker_id)
    if live and not named:  # a bid, which the live duel is past
        if bidding := [each for each in slow if not each.duel.actor]:
            raise RefusedError("slow.which", choices=_choices(request, bidding))
        return live
    if not slow:
        return live
    own = [live, *slow] if live else slow
    if named:
        chosen = next((each for each in own if each.id == int(named[1])), None)
        if chosen is None:
            raise RefusedError("slow.not_yours", number=named[1], choices=_choices(request, own))
        request.words = f"{request.words[: named.start()]}{request.words[named.end() :]}".strip()
        request.cut = named[0]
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
