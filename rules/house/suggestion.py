"""The bid that a person is offered: sound, with the Chrome to attack, and quick to work out.

`hard` bids only to win, often by a huge Style that it reprograms away, and the award with it. This
keeps Style to what a decker can fight with, and in a rated duel weighs the RP to win and to lose.
"""

from collections.abc import Iterator
from functools import lru_cache, partial

from rules.duel.actions import Bid
from rules.duel.legality import opens_bidding
from rules.duel.ruleset import MIN_STYLE
from rules.duel.settlement import award_for
from rules.duel.state import Duel, Seat
from rules.house.builds import budget_of, most_style
from rules.house.hard.bids import as_bid, chance_for, completions, points_of
from rules.house.hard.position import Points
from rules.house.luck import Luck

# Percentages of the budget.
_MOST_STYLE, _OPENING_CHROME = 41, 33
# Percentages of what is left to spend on Armor, Chrome and Wires.
_CLOSING_CHROME = 45
_ANSWERING_CHROME, _SEALED_CHROME = (35, 50, 65), (62, 72)


def suggested(view: Duel, seat: Seat, *, rated: bool, luck: int = 0) -> Bid:
    """Return the bid that is due. Only a sealed one varies with `luck`, to keep it a secret."""
    if view.rules.bidding == "sealed":
        return as_bid(view, seat, _sealed(view, seat, Luck(luck)))
    return as_bid(view, seat, _staged(view, seat, rated))


@lru_cache(maxsize=256)  # a prompt, a refusal and `auto` all ask
def _staged(view: Duel, seat: Seat, rated: bool) -> Points:
    if opens_bidding(view, seat):
        return _opening(view)
    worth, opening = partial(_worth, view, seat, rated), points_of(view.challenger.bid)
    budget = budget_of(view, Seat.CHALLENGER)
    if seat is Seat.CHALLENGER:
        answer = points_of(view.defender.bid)
        least = opening[2] or (budget - sum(opening)) * _CLOSING_CHROME // 100
        builds = [each for each in completions(opening, budget, 8) if each[2] >= least]
        return max(builds, key=lambda build: worth(build, answer))
    closings = completions(opening, budget, 3)
    return max(_answers(view, opening), key=lambda build: min(worth(build, c) for c in closings))


def _opening(view: Duel) -> Points:
    """Buy the first turn if that is certain and affordable. Otherwise spend little on Style."""
    budget = budget_of(view, Seat.CHALLENGER)
    unbeaten = most_style(budget_of(view, Seat.DEFENDER), view.rules)
    style = unbeaten if unbeaten <= _most_style(view, Seat.CHALLENGER) else MIN_STYLE
    return 0, 0, max(1, min(budget * _OPENING_CHROME // 100, budget - style - 2)), style


def _answers(view: Duel, opening: Points) -> Iterator[Points]:
    budget, most = budget_of(view, Seat.DEFENDER), _most_style(view, Seat.DEFENDER)
    for style in sorted({min(most, opening[3] + 1), MIN_STYLE, most}):
        for percent in _ANSWERING_CHROME:
            chrome = 1 + (budget - style - 3) * percent // 100
            yield from completions((0, 0, chrome, style), budget, 1)


def _sealed(view: Duel, seat: Seat, luck: Luck) -> Points:
    budget = budget_of(view, seat)
    style = luck.between(MIN_STYLE, _most_style(view, seat))
    chrome = 1 + (budget - style - 3) * luck.between(*_SEALED_CHROME) // 100
    return budget - style - chrome - 1, 1, chrome, style


def _most_style(view: Duel, seat: Seat) -> int:
    budget = budget_of(view, seat)
    return min(most_style(budget, view.rules), max(MIN_STYLE, budget * _MOST_STYLE // 100))


def _worth(view: Duel, seat: Seat, rated: bool, mine: Points, theirs: Points) -> float:
    """Return the chance of winning or, if rated, the RP to expect."""
    chance = chance_for(seat, mine, theirs)
    if not rated:
        return chance
    won, lost = (award_for(view, loser, mine[3] * theirs[3]) for loser in (seat.other, seat))
    return chance * won - (1 - chance) * lost
