"""`!review`: how the chances moved in a finished duel, and why."""

from functools import partial
from math import ceil
from typing import TYPE_CHECKING

from bot.chat.grammar import Usage, optional
from bot.chat.registry import Command
from bot.chat.request import Request
from bot.engine.unit_of_work import UnitOfWork
from bot.features.duels.play.duel_lookup import NUMBER, number_given, stored_duel
from bot.features.duels.practice import advice, house
from bot.narration.line import Field, Line, RefusedError, joined, listed, typed
from bot.store.history import Summary
from rules.duel.actions import Timeout
from rules.duel.state import Seat

if TYPE_CHECKING:
    from rules.house.review import Review

# Reviews share a process with the house's turns, so no one person may keep it busy.
MOST_STEPS, _REST_SECONDS = 500, 10
_MOST_SHOWN = 10  # turns


def show_review(request: Request) -> None:
    from bot.records.review import review_record

    duel, history = _duel_meant(request), request.store.history
    number, record = str(duel.id), history.record(duel.id)
    if record is None:
        raise RefusedError("replay.live", number=number)
    if history.steps(duel.id, MOST_STEPS + 1):
        raise RefusedError("review.too_long", number=number, most=MOST_STEPS)
    if request.is_relayed:
        raise RefusedError("review.relayed")
    reviewed = "review", request.sender
    if request.work.world.timed and request.work.seconds_since(reviewed) < _REST_SECONDS:
        raise RefusedError("review.too_soon", seconds=_REST_SECONDS)
    request.work.note_time(reviewed)
    own = next((seat for seat in Seat if request.is_me(duel.seats[seat].decker_id)), None)
    words = partial(_in_words, duel, own)
    house.reply_later(request, partial(review_record, record), words, privately=True)
    if not request.private:
        request.acknowledge(Line("review.sent"))


def _duel_meant(request: Request) -> Summary:
    if (number := number_given(request)) is not None:
        return stored_duel(request, number, answered_privately=True)
    own, careers = request.identity, request.store.careers
    if own and (duel := careers.last_ended(request.arena.id, own.decker_id, private=True)):
        return duel
    raise RefusedError("review.none")


def _in_words(duel: Summary, own: Seat | None, work: UnitOfWork, review: "Review") -> Field:
    """Word a review for the asker's seat. An onlooker gets the challenger's, and both slips."""
    seat = own or Seat.CHALLENGER
    names = {each: listed(handle) for each, handle in duel.handles.items()}
    chances = review.chances(seat)
    bids = max((step.number for step in review.steps if not step.turn), default=0)
    turns = chances[bids + 1 :]
    stride = max(1, ceil(len(turns) / _MOST_SHOWN))
    shown = joined(map(advice.percent, turns[::-stride][::-1]), " → ")
    course = Line("review.every", turns=stride) if stride > 1 else Line("review.each")
    luck = round(100 * review.luck(seat))
    return Line(
        "review.line",
        number=str(duel.id),
        name=names[seat],
        start=advice.percent(chances[0]),
        bid=advice.percent(chances[bids]),
        turns=Line("review.turns", course=course, chances=shown) if turns else "",
        slips=joined((_slip(review, s, names[s]) for s in ([own] if own else Seat)), " "),
        luck=f"{luck:+}",
        own=-round(100 * review.cost(seat)),
        opponent=names[seat.other],
        theirs=f"{round(100 * review.cost(seat.other)):+}",
    )


def _slip(review: "Review", seat: Seat, name: Field) -> Line:
    worst = review.costliest(seat)
    if worst is None or worst.better is None:
        return Line("review.flawless", name=name)
    timed_out = isinstance(worst.action, Timeout)
    return Line(
        "review.slip",
        name=name,
        when=Line("review.on_turn", turn=worst.turn) if worst.turn else "",
        chosen=Line("review.timeout") if timed_out else typed(advice.as_command(worst.action)),
        cost=Line("review.rp", rp=worst.rp_cost) if worst.rp_cost else round(100 * worst.cost),
        better=typed(advice.as_command(worst.better)),
    )


COMMANDS = [Command("review", show_review, usage=Usage(optional(NUMBER)))]
