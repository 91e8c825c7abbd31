"""Helpers for the house's hints: what to advise a learner, and how to show it."""

from bot.records.serialize import action_name
from rules.duel.actions import Action, Bid, Reprogram, Tap
from rules.duel.state import Duel, Seat
from rules.house.hard.turns import turn_worths
from rules.house.review import SLIGHT, advise
from rules.house.suggestion import suggested
from rules.house.turns import press
from rules.house.view import as_seen_by

LESSON = "lesson"  # the house's player in a first practice


def for_a_learner(duel: Duel, seat: Seat) -> Action:
    """Return the simplest good move: the prompt's example bid, then the way to a flatline."""
    if not duel.actor:
        return suggested(as_seen_by(duel, seat), seat, rated=False)
    pressing, best = press(duel, seat), advise(duel, seat)
    # The review must find no fault with it.
    return (
        pressing if turn_worths(duel, seat).get(pressing, 0) > best.chance - SLIGHT else best.action
    )


def as_command(action: Action) -> str:
    """Return the command that makes this move, without its prefix."""
    match action:
        case Bid(_, points) | Tap(_, points):
            return " ".join([action_name(action), *(f"{stat} {n}" for stat, n in points.items())])
        case Reprogram(_, source, target, points):
            return f"reprogram {points} {source} {target}"
        case _:
            return action_name(action)


def percent(chance: float) -> str:
    """Show a chance as a percentage. Only a certainty is shown as 0% or 100%."""
    return f"{chance if chance in (0, 1) else min(0.99, max(0.01, chance)):.0%}"
