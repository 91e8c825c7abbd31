"""Bids made without looking ahead."""

from typing import Final

from rules.duel.actions import Bid
from rules.duel.legality import opens_bidding
from rules.duel.ruleset import MIN_STYLE, Ruleset
from rules.duel.state import Duel, Seat, Stat, Stats
from rules.house.luck import Luck

GEAR: Final = (Stat.ARMOR, Stat.CHROME, Stat.WIRES)
_MODEST_STYLE: Final = 50


def most_style(budget: int, rules: Ruleset) -> int:
    return min(budget - len(GEAR), rules.style_cap or budget)


def budget_of(view: Duel, seat: Seat) -> int:
    """Worked out from RP, as any player can."""
    return Duel.between(view.challenger.rp, view.defender.rp, view.rules).side(seat).budget


def at_random(view: Duel, seat: Seat, luck: Luck, *, keep: int = 0) -> Bid:
    """Style 20 to 50, and the rest split uniformly, less up to `keep` points of reserve."""
    side = view.side(seat)
    points, left = {}, side.reserve
    if Stat.STYLE in side.unbid:
        most = min(_MODEST_STYLE, most_style(side.budget, view.rules))
        points[Stat.STYLE] = luck.between(MIN_STYLE, most)
        left -= points[Stat.STYLE]
    gear = [stat for stat in GEAR if stat in side.unbid]
    shares = dict(zip(gear, luck.split(max(len(gear), left - keep), len(gear)), strict=True))
    if opens_bidding(view, seat):
        shown = luck.pick(gear)
        shares = {shown: shares[shown]}
    return Bid(seat, points | shares)


def with_reserve(view: Duel, seat: Seat, luck: Luck) -> Bid:
    """Hold a tenth back, to have something to tap."""
    return at_random(view, seat, luck, keep=view.side(seat).budget // 10)


def by_shares(view: Duel, seat: Seat, shares: Stats, *, outbids: bool) -> Bid:
    """`shares` are percentages of the points beyond the least bid; what they leave is the reserve.

    One who `outbids` goes one over a Style that it can see, if that costs under half its budget.
    """
    me, foe = view.side(seat), view.side(seat.other)
    least = MIN_STYLE + (me.budget - MIN_STYLE - len(GEAR)) * shares.style // 100
    if outbids and foe.bid.style < me.budget // 2:
        least = max(least, foe.bid.style + 1)
    style = me.bid.style or min(least, most_style(me.budget, view.rules))
    spare, whole = me.budget - style - len(GEAR), 100 - shares.style
    points = {stat: 1 + spare * shares.of(stat) // whole for stat in GEAR}
    if opens_bidding(view, seat):
        shown = min(GEAR, key=shares.of)
        points = {shown: points[shown]}
    points[Stat.STYLE] = style
    return Bid(seat, {stat: points[stat] for stat in me.unbid if stat in points})
