"""`!practice` and `!rivals`: friendlies against the house."""

from collections import Counter

from bot.chat.registry import Command
from bot.chat.request import Request
from bot.deckers.handles import HOUSE
from bot.features.duels.challenge import challenges, queue, terms
from bot.features.duels.practice import rivals
from bot.features.duels.practice.advice import LESSON
from bot.names import fold, nearest
from bot.narration.line import Line, RefusedError, joined, quoted
from bot.store.challenges import Challenge, Friendly
from bot.store.live_duels import Participant
from bot.store.queue import QueuedGame
from rules.duel.state import End, Seat
from rules.house.rivals import EASY_TO_HARD

LEVELS = ("easy", "normal", "hard", LESSON)
_FILLERS = ("against", "on", "please", "the", "vs", "with", "house", "rival", "mode", "level")


def practice(request: Request) -> None:
    practise(request, request.args)


def is_the_house(request: Request, word: str) -> bool:
    name = fold(word.removeprefix("@").partition(":")[0].rstrip(","))
    return name in (fold(HOUSE), fold(request.network.adapter.own_name))


def practise(request: Request, words: list[str]) -> None:
    work = request.work
    level = _opponent(words, (*LEVELS, *EASY_TO_HARD), Line("help.practice"))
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
    wanted = _opponent(request.args, EASY_TO_HARD, Line("help.rivals"))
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


def _opponent(words: list[str], choices: tuple[str, ...], usage: Line) -> str | None:
    words = [word for each in words if (word := fold(each).strip("@,.")) not in _FILLERS]
    if not words:
        return None
    if len(words) == 1 and words[0] in choices:
        return words[0]
    if len(words) == 1 and (near := nearest(words[0], choices)):
        raise RefusedError("practice.near_miss", word=quoted(words[0], 30), near=near)
    raise RefusedError("command.usage", help=usage)


COMMANDS = [
    Command("practice", practice, aliases=("practise",), for_newcomers=True),
    Command("rivals", list_rivals),
]
