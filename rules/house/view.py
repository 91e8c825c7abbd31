"""A duel with its secrets taken out."""

from dataclasses import replace

from rules.duel.state import Duel, Seat, Stats


def as_seen_by(duel: Duel, seat: Seat) -> Duel:
    """Blank the opponent's reserve, and their sealed bid until both are in. RP is public."""
    opponent = duel.side(seat.other)
    if duel.rules.bidding == "sealed" and not duel.binding:
        opponent = replace(opponent, bid=Stats(), stats=Stats())
    opponent = replace(opponent, budget=sum(opponent.bid) + opponent.tapped)
    return duel.with_side(seat.other, opponent)
