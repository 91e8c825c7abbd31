"""What the end of a duel pays."""

from rules.duel.ruleset import clamp
from rules.duel.state import Duel, End, Result, Seat


def defeat(duel: Duel, loser: Seat, end: End) -> Result:
    winner = loser.other
    award = duel.side(winner).stats.style * duel.side(loser).bid.style
    if duel.richer is winner:
        award //= 2
    elif duel.richer is loser:
        award *= 2
    award = clamp(award)
    penalty = award if end is End.FLATLINE or duel.grudge else (award + 1) // 2
    rp = {
        winner: clamp(duel.side(winner).rp_with_poses + award),
        loser: clamp(duel.side(loser).rp_with_poses - penalty),
    }
    return Result(end, winner, award, penalty, rp[Seat.CHALLENGER], rp[Seat.DEFENDER])


def draw(duel: Duel) -> Result:
    return Result(End.DRAW, None, 0, 0, duel.challenger.rp_with_poses, duel.defender.rp_with_poses)


def no_result(duel: Duel) -> Result:
    """Pay nothing, and take Pose RP back."""
    end = End.ABORTED if duel.binding else End.CANCELLED
    return Result(end, None, 0, 0, duel.challenger.rp, duel.defender.rp)
