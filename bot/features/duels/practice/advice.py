"""The house's advice, as a command that the decker can type."""

from bot.features.duels.telling.prompts import example_points
from bot.records.serialize import action_name
from rules.duel.actions import Action, Bid, Reprogram, Tap
from rules.duel.state import Duel, Seat
from rules.house.turns import press

LESSON = "lesson"  # the house's player in a first practice


def for_a_learner(duel: Duel, seat: Seat) -> Action:
    """The prompt's own example of a bid, and then the straightest way to a flatline."""
    return press(duel, seat) if duel.actor else Bid(seat, example_points(duel, seat))


def as_command(action: Action) -> str:
    match action:
        case Bid(_, points) | Tap(_, points):
            return " ".join([action_name(action), *(f"{stat} {n}" for stat, n in points.items())])
        case Reprogram(_, source, target, points):
            return f"reprogram {points} {source} {target}"
        case _:
            return action_name(action)


def percent(chance: float) -> str:
    """An estimate is never rounded to a certainty."""
    return f"{chance if chance in (0, 1) else min(0.99, max(0.01, chance)):.0%}"
