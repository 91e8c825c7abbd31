"""Duels set up for a test, and scripted dice."""

from dataclasses import replace

from rules.duel.actions import Bid, Roll
from rules.duel.ruleset import STARTING_RP, WRITTEN
from rules.duel.state import Duel, Seat, Stat, Stats
from rules.duel.step import Stepped, step

ANN, BOB = Seat.CHALLENGER, Seat.DEFENDER
ARMOR, CHROME, STYLE, WIRES = Stat
# Each leaves 30 points of a new decker's budget in reserve.
EVEN = Stats(30, 30, 30, 30)


def attempt(duel, action, *faces):
    """A step's result. A roll that was not scripted is an error."""
    return step(duel, action, dict(enumerate(faces, duel.rolls)).__getitem__)


def after(duel, *actions):
    for action in actions:
        stepped = attempt(duel, action)
        assert isinstance(stepped, Stepped), stepped
        duel = stepped.duel
    return duel


def throw(duel, kind, gap):
    """The actor rolls for `kind`, and their die beats the responder's by `gap`."""
    stepped = attempt(duel, Roll(duel.actor, kind), 1 + max(gap, 0), 1 + max(-gap, 0))
    assert isinstance(stepped, Stepped), stepped
    return stepped.duel


def bid(seat, **points):
    return Bid(seat, {Stat(name): amount for name, amount in points.items()})


def fresh(rp=(STARTING_RP, STARTING_RP), rules=WRITTEN, grudge=False, **options):
    return Duel.between(*rp, replace(rules, **options), grudge=grudge)


def fight(ann=EVEN, bob=EVEN, **terms):
    """A duel whose staged bids are in."""
    return after(
        fresh(**terms),
        bid(ANN, style=ann.style, armor=ann.armor),
        bid(BOB, **bob._asdict()),
        bid(ANN, chrome=ann.chrome, wires=ann.wires),
    )


def altered(duel, seat, **fields):
    """The duel with some of one side's stats or other fields set."""
    side = duel.side(seat)
    stats = side.stats._replace(
        **{name: fields.pop(name) for name in Stats._fields if name in fields}
    )
    return duel.with_side(seat, replace(side, stats=stats, **fields))
