"""Bids that weigh the fight to come. A build here is a whole bid, as `Stats`."""

from collections.abc import Callable, Iterable, Sequence
from operator import add
from typing import Final

from rules.duel.actions import Bid
from rules.duel.legality import opens_bidding
from rules.duel.ruleset import MIN_STYLE
from rules.duel.state import Duel, Seat, Stat, Stats
from rules.house import builds, search
from rules.house.builds import GEAR, most_style
from rules.house.judgement import fighter
from rules.house.luck import Luck

# For variety, a build may be picked over one whose chance of winning is this much better.
_WHIM: Final = 0.015
# How far a bid counts on the opponent finding their best reply, and not an ordinary one.
_RESPECT: Final = 0.6
# The openings to weigh: a stat to show, and about what percentage of the spare points goes on it.
_SHOWN: Final = (
    (Stat.CHROME, 30),
    (Stat.CHROME, 50),
    (Stat.CHROME, 0),
    (Stat.WIRES, 20),
    (Stat.WIRES, 0),
    (Stat.ARMOR, 0),
    (Stat.ARMOR, 25),
)


def sensible(view: Duel, seat: Seat, luck: Luck) -> Bid:
    """The best of three random bids, against what the opponent has shown."""
    theirs = _evenly(view.side(seat.other).bid, _budget(view, seat.other))

    def worth(bid: Bid) -> float:
        side = view.side(seat)
        return _chance(seat, _evenly(side.bid.plus(bid.points), side.budget), theirs, 0)

    return max((builds.at_random(view, seat, luck) for _ in range(3)), key=worth)


def shrewd(view: Duel, seat: Seat, luck: Luck) -> Bid:
    if view.rules.bidding == "sealed":
        build = _blind(view, seat, luck)
    elif opens_bidding(view, seat):
        build = _opening(view, luck)
    elif seat is Seat.DEFENDER:
        build = _answer(view, luck)
    else:
        build = _finish(view, luck)
    return Bid(seat, {stat: build.of(stat) for stat in view.side(seat).unbid if build.of(stat)})


def _opening(view: Duel, luck: Luck) -> Stats:
    budget, theirs = view.challenger.budget, _budget(view, Seat.DEFENDER)
    most, their_most = most_style(budget, view.rules), most_style(theirs, view.rules)
    # The first of these cannot be outbid, and so buys the first turn if it is affordable.
    styles = [min(most, their_most)]
    styles += [_style(most, luck.between(low, low + 6)) for low in (0, 24, 36)]
    # Many defenders build as they please, with a modest Style, whatever the opening.
    modest = [min(their_most, _style(theirs, percent)) for percent in (4, 14, 24)]
    usual = [_evenly(Stats(style=style), theirs) for style in modest]
    best, floor = Stats(), -1.0
    for style in dict.fromkeys(styles):
        spare, answers = budget - style - len(GEAR), _answers(view, style, 3)
        for stat, percent in _SHOWN:
            points = 1 + spare * percent * luck.between(75, 125) // 10_000
            opening = Stats(style=style).plus({stat: points})
            finishes = _builds(opening, budget, 3)
            hope = sum(_reach(finishes, answer) for answer in usual) / len(usual)
            hope, worth = (1 - _RESPECT) * hope + _whim(luck), 2.0
            for place, answer in enumerate(answers):
                worth = min(worth, hope + _RESPECT * _reach(finishes, answer))
                if worth <= floor:
                    # What refuted this opening is likely to refute the next.
                    answers.insert(0, answers.pop(place))
                    break
            else:
                best, floor = opening, worth
    return best


def _reach(finishes: list[Stats], answer: Stats) -> float:
    return max(_chance(Seat.CHALLENGER, build, answer, 0) for build in finishes)


def _answer(view: Duel, luck: Luck) -> Stats:
    opening = view.challenger.bid
    finishes = _builds(opening, _budget(view, Seat.CHALLENGER), 4)

    def worth(build: Stats, depth: int) -> float:
        chances = [_chance(Seat.DEFENDER, build, theirs, depth) for theirs in finishes]
        return _RESPECT * min(chances) + (1 - _RESPECT) * sum(chances) / len(chances)

    best = _best(_answers(view, opening.style, luck.between(4, 6)), worth, luck, (8, 2))
    alike = {b: worth(b, 1) for b in (best, *(_nudged(best, stat, luck) for stat in GEAR))}
    return luck.pick([b for b in alike if alike[b] >= max(alike.values()) - _WHIM])


def _nudged(build: Stats, stat: Stat, luck: Luck) -> Stats:
    """With a few points of its strongest gear moved to `stat`."""
    strongest = max(GEAR, key=build.of)
    points = build.of(strongest) * luck.between(1, 10) // 100
    return build.plus({strongest: -points}).plus({stat: points})


def _finish(view: Duel, luck: Luck) -> Stats:
    def worth(build: Stats, depth: int) -> float:
        return _chance(Seat.CHALLENGER, build, view.defender.bid, depth)

    finishes = _builds(view.challenger.bid, view.challenger.budget, luck.between(6, 9))
    return _best(finishes, worth, luck, (10, 5))


def _blind(view: Duel, seat: Seat, luck: Luck) -> Stats:
    """Every build has its counter, so draw from a mix that has none, found by fictitious play."""

    def field(bidder: Seat) -> list[Stats]:
        budget = _budget(view, bidder)
        most = most_style(budget, view.rules)
        styles = {most, *(_style(most, luck.between(low, low + 15)) for low in (0, 15, 30))}
        return [b for style in sorted(styles) for b in _builds(Stats(style=style), budget, 3)]

    mine, theirs = field(seat), field(seat.other)
    rows = [[_chance(seat, build, other, 0) for other in theirs] for build in mine]
    columns = list(zip(*rows, strict=True))
    gains, risks = [sum(row) / len(row) for row in rows], [0.0] * len(theirs)
    played = []
    for _ in range(200):
        played.append(gains.index(max(gains)))
        risks = list(map(add, risks, rows[played[-1]]))
        gains = list(map(add, gains, columns[risks.index(min(risks))]))
    return mine[luck.pick(played)]


def _best(
    choices: Sequence[Stats], worth: Callable[[Stats, int], float], luck: Luck, keep: Iterable[int]
) -> Stats:
    """Look a turn deeper at fewer builds in each round."""
    for depth, count in enumerate((*keep, 1)):
        scores = {build: worth(build, depth) + _whim(luck) for build in choices}
        choices = sorted(scores, key=scores.__getitem__, reverse=True)[:count]
    return choices[0]


def _chance(seat: Seat, mine: Stats, theirs: Stats, depth: int) -> float:
    first = mine.style > theirs.style or (mine.style == theirs.style and seat is Seat.CHALLENGER)
    if first:
        return search.value(fighter(mine), fighter(theirs), depth)
    return 1 - search.value(fighter(theirs), fighter(mine), depth)


def _answers(view: Duel, style: int, steps: int) -> list[Stats]:
    """The defender either outbids this Style by one, or spends the least on it."""
    budget = _budget(view, Seat.DEFENDER)
    styles = [s for s in (style + 1, MIN_STYLE) if s <= most_style(budget, view.rules)]
    return [build for s in styles for build in _builds(Stats(style=s), budget, steps)]


def _builds(begun: Stats, budget: int, steps: int) -> list[Stats]:
    """The ways to spend all that is left on the missing gear, in `steps` equal lots."""
    *gear, last = [stat for stat in GEAR if not begun.of(stat)]
    spare = budget - sum(begun) - len(gear) - 1
    found = [(begun, steps)]
    for stat in gear:
        found = [
            (build.plus({stat: 1 + spare * lots // steps}), left - lots)
            for build, left in found
            for lots in range(left + 1)
        ]
    return list(dict.fromkeys(build.plus({last: budget - sum(build)}) for build, _ in found))


def _evenly(begun: Stats, budget: int) -> Stats:
    """A plain guess at how a bid will be finished."""
    build = begun if begun.style else begun.plus({Stat.STYLE: _style(budget - len(GEAR), 10)})
    gear = [stat for stat in GEAR if not build.of(stat)]
    return build.plus({stat: (budget - sum(build)) // len(gear) for stat in gear})


def _budget(view: Duel, seat: Seat) -> int:
    """Worked out from RP, as any player can."""
    return Duel.between(view.challenger.rp, view.defender.rp, view.rules).side(seat).budget


def _style(most: int, percent: int) -> int:
    return MIN_STYLE + (most - MIN_STYLE) * percent // 100


def _whim(luck: Luck) -> float:
    return _WHIM * luck.between(0, 100) / 100
