"""The house's players: a way to bid, and a way to take a turn."""

from collections.abc import Callable
from functools import partial
from typing import Final, NamedTuple

from rules.duel.actions import Action, Bid, Turn
from rules.duel.state import Duel, Seat
from rules.house import bidding, builds, turns
from rules.house.luck import Luck


class _Player(NamedTuple):
    bid: Callable[[Duel, Seat, Luck], Bid]
    turn: Callable[[Duel, Seat, Luck], Turn]


_PLAYERS: Final = {
    "random": _Player(builds.at_random, turns.at_random),
    "attack": _Player(builds.at_random, turns.attack),
    "easy": _Player(builds.with_reserve, turns.showy),
    "normal": _Player(bidding.sensible, partial(turns.considered, depth=1)),
    "hard": _Player(bidding.shrewd, partial(turns.considered, depth=2)),
}
POLICIES: Final = tuple(_PLAYERS)


def choose(policy: str, view: Duel, seat: Seat, luck: int) -> Action:
    """A legal bid or turn for `seat`, which must be due. The same arguments give the same action.

    `view` comes from `as_seen_by`. `luck` is any number, fresh for each call and not from the dice.
    """
    if policy not in _PLAYERS:
        raise ValueError(f"no player is called {policy!r}; choose from {', '.join(POLICIES)}")
    if seat not in view.due:
        raise ValueError(f"the {seat} is not due to bid or act")
    player = _PLAYERS[policy]
    return (player.turn if view.actor else player.bid)(view, seat, Luck(luck))
