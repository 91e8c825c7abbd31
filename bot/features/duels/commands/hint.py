"""`!hint`: what the coach would do now, in any practice."""

from functools import partial
from typing import TYPE_CHECKING

from bot.chat.grammar import Usage
from bot.chat.registry import Command
from bot.chat.request import Request
from bot.engine.unit_of_work import UnitOfWork
from bot.features.duels.play.duel_lookup import duel_of
from bot.features.duels.practice import advice, house
from bot.narration.line import Field, Line, RefusedError, typed
from bot.records.serialize import action_name
from bot.store.live_duels import LiveDuel
from rules.duel.actions import Action
from rules.duel.state import Seat
from rules.house.view import as_seen_by

if TYPE_CHECKING:
    from rules.house.review import Advice

_SEAT = Seat.CHALLENGER  # the decker's, in a practice


def hint(request: Request) -> None:
    from rules.house.review import advise

    live = duel_of(request)
    if live is None or not live.defender.house:
        raise RefusedError("hint.not_in_a_duel" if live else "hint.no_practice")
    if live.paused:
        raise RefusedError("refusal.paused")
    if _SEAT not in live.duel.due:
        raise RefusedError("hint.not_due", name=live.defender.handle)
    view = as_seen_by(live.duel, _SEAT)
    # A sealed bid counts only in private, so that is where to copy it from.
    sealed = view.awaits_sealed_bids
    if live.defender.house == advice.LESSON:
        request.reply(_line(live, advice.for_a_learner(view, _SEAT), ""), privately=sealed)
    else:
        think = partial(advise, view, _SEAT)
        house.reply_later(request, think, partial(_advised, live), privately=sealed)


def _advised(asked: LiveDuel, work: UnitOfWork, best: "Advice") -> Field:
    live = work.store.live_duels.get(asked.id)
    # The house's sealed bid is a step too, but not one that the decker can see.
    if live is None or as_seen_by(live.duel, _SEAT) != as_seen_by(asked.duel, _SEAT):
        return Line("hint.too_late", name=asked.challenger.handle)
    return _line(live, best.action, Line("hint.chance", chance=advice.percent(best.chance)))


def _line(live: LiveDuel, action: Action, chance: Field) -> Line:
    return Line(
        "hint.line",
        name=live.challenger.handle,
        command=typed(advice.as_command(action)),
        why=Line(f"hint.why.{action_name(action)}"),
        chance=chance,
    )


COMMANDS = [Command("hint", hint, usage=Usage())]
