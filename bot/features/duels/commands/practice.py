"""`!practice` and `!rivals`: friendlies against the house."""

import re
from collections import Counter
from contextlib import suppress
from dataclasses import replace
from typing import NamedTuple

from bot.chat.arguments import after, one_of
from bot.chat.grammar import Arg, Found, Usage, optional
from bot.chat.registry import Command
from bot.chat.request import Request
from bot.deckers.handles import HOUSE
from bot.features.duels.challenge import challenges, queue, terms
from bot.features.duels.practice import rivals
from bot.features.duels.practice.advice import LESSON
from bot.names import fold
from bot.narration.line import Line, RefusedError, joined
from bot.store.challenges import Challenge, Friendly
from bot.store.live_duels import Participant
from bot.store.queue import QueuedGame
from rules.duel.state import End, Seat
from rules.house.rivals import EASY_TO_HARD

LEVELS = ("easy", "normal", "hard", LESSON)
_RIVAL = replace(one_of(*EASY_TO_HARD), shown="NAME")
LEVEL = replace(
    after("against|vs|on|with", one_of(*LEVELS, *EASY_TO_HARD), or_alone=True),
    shown="easy|normal|hard|NAME",
)


def practice(request: Request) -> None:
    practise(request, request.get(LEVEL))


class Level(NamedTuple):
    """The house as an opponent."""

    name: str | None


def _read_house(request: Request, text: str) -> Found | None:
    """Read the house's name or the referee's, and any level that follows it."""
    match = re.match(r"(?i)(?:the )?@?([^\s:,.!?]+)\S*\s*", text)
    if not match or fold(match[1]) not in (fold(HOUSE), fold(request.network.adapter.own_name)):
        return None
    with suppress(RefusedError):
        if level := LEVEL.read(request, text[match.end() :]):
            return level._replace(value=Level(level.value), end=match.end() + level.end)
    return Found(Level(None), len(match[0].rstrip()))


HOUSE_LEVEL = Arg[Level](HOUSE, _read_house)


def practise(request: Request, level: str | None) -> None:
    work = request.work
    terms.check_open(work, request.arena)
    own = request.player()
    terms.check_free(work, own, own=True)
    if not request.private:
        terms.check_in_reach(request.room)
    # A first practice that timed out or was abandoned has taught nothing.
    ends = (end for _, end, _, _ in request.store.careers.practices(own.decker_id))
    is_first = End.FLATLINE not in ends
    level = level or (LESSON if is_first else "normal")
    if level in LEVELS:
        house, why = Participant(HOUSE, request.room.id, house=level), Friendly(f"practice_{level}")
    else:
        house, why = rivals.seated(work, level, request.room), Friendly.PRACTICE_RIVAL
    party = challenges.party(own, request.room, ready=True)
    game = QueuedGame(
        Challenge(request.arena.id, party, None, why),
        house,
        private=request.private,
        coached=is_first or level == LESSON,
    )
    queue.enter(request, game)


def list_rivals(request: Request) -> None:
    wanted = request.get(_RIVAL)
    played = request.store.careers.practices(request.identity.decker_id) if request.identity else []
    won: Counter[tuple[str, Seat | None]] = Counter()
    for handle, _, winner, count in played:
        won[rivals.name_in(handle), winner] += count
    entries = []
    for name in [wanted] if wanted else EASY_TO_HARD:
        wins, losses = (won[name, seat] for seat in Seat)
        record = Line("rivals.record", wins=wins, losses=losses)
        habit = Line(f"rivals.habit.{name}")
        entries.append(Line("rivals.entry", name=name.title(), habit=habit, record=record))
    listing = joined(entries, " · ")
    if wanted:
        about, avatar = Line(f"rivals.about.{wanted}"), rivals.avatar(wanted)
        request.reply(Line("rivals.one", entry=listing, avatar=avatar, about=about, word=wanted))
    else:
        request.reply(Line("rivals.line", rivals=listing))


COMMANDS = [
    Command("practice", practice, ("practise",), Usage(optional(LEVEL)), for_newcomers=True),
    Command("rivals", list_rivals, usage=Usage(optional(_RIVAL))),
]
