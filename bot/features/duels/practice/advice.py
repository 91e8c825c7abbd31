"""Helpers for the house's hints: what to advise a learner, and how to show it."""

from bot.features.duels.telling.prompts import example_points
from bot.records.serialize import action_name
from rules.duel.actions import Action, Bid, Reprogram, Tap
from rules.duel.state import Duel, Seat
from rules.house.turns import press

LESSON = "lesson"  # the house's player in a first practice


def for_a_learner(duel: Duel, seat: Seat) -> Action:
    """Return the simplest good move: the prompt's example bid, then the way to a flatline."""
    return press(duel, seat) if duel.actor else Bid(seat, example_points(duel, seat))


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
