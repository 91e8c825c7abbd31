"""What the end of a duel pays."""

from rules.duel.ruleset import clamp
from rules.duel.state import Duel, End, Result, Seat

_OTHER_STATS = 3  # each needs a point


def defeat(duel: Duel, loser: Seat, end: End) -> Result:
    winner = loser.other
    award = award_for(duel, loser, duel.side(winner).stats.style * duel.side(loser).bid.style)
    penalty = award if end is End.FLATLINE or duel.grudge else (award + 1) // 2
    rp = {
        winner: clamp(duel.side(winner).rp_with_poses + award),
        loser: clamp(duel.side(loser).rp_with_poses - penalty),
    }
    return Result(end, winner, award, penalty, rp[Seat.CHALLENGER], rp[Seat.DEFENDER])


def most_at_stake(duel: Duel, loser: Seat) -> int:
    """The largest penalty that any two bids could lead to."""
    most = (side.budget - _OTHER_STATS for side in (duel.challenger, duel.defender))
    first, second = (min(style, duel.rules.style_cap or style) for style in most)
    return award_for(duel, loser, first * second)


def award_for(duel: Duel, loser: Seat, styles: int) -> int:
    """What a flatline pays, where the two Styles multiply to `styles`."""
    if duel.richer is loser.other:
        styles //= 2
    elif duel.richer is loser:
        styles *= 2
    return clamp(min(styles, duel.side(loser).rp) if duel.rules.table_stakes else styles)


def draw(duel: Duel) -> Result:
    return Result(End.DRAW, None, 0, 0, duel.challenger.rp_with_poses, duel.defender.rp_with_poses)


def no_result(duel: Duel) -> Result:
    """Pay nothing, and take Pose RP back."""
    end = End.ABORTED if duel.binding else End.CANCELLED
    return Result(end, None, 0, 0, duel.challenger.rp, duel.defender.rp)
