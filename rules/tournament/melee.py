"""Pairing a melee, which has no rounds: whoever is free plays as soon as they can."""

from collections.abc import Collection

from rules.duel.state import Duel, End
from rules.tournament.actions import Meet
from rules.tournament.ranks import WIN_POINTS, points_of
from rules.tournament.state import Match, Tournament

_TURNS_OF_A_FIGHT = 6


def next_pair(
    tournament: Tournament, away: Collection[int] = (), *, impatient: bool = False
) -> Meet | None:
    """Pair whoever has waited longest with the free entrant who is nearest to their score.

    Two who have just met wait for someone else, unless they are `impatient` or nobody else is
    playing. Nobody who is `away` is paired.
    """
    if tournament.rung:
        return None
    free = [who for who in tournament.line if who not in away]
    own = {who: [m for m in tournament.matches if who in m.players] for who in free}
    points = points_of(tournament)

    def have_just_met(one: int, other: int) -> bool:
        return any(own[a] and b in own[a][-1].players for a, b in ((one, other), (other, one)))

    def distance(one: int, other: int) -> int:
        meetings = sum(other in match.players for match in own[one])
        return abs(points[one] - points[other]) + WIN_POINTS * meetings

    may_repeat = impatient or not tournament.in_play
    for repeats in (False, True) if may_repeat else (False,):
        for at, first in enumerate(free):
            others = [who for who in free[at + 1 :] if repeats or not have_just_met(first, who)]
            if others:
                second = min(others, key=lambda who: distance(first, who))
                is_due = _challenged(own[first], first) > _challenged(own[second], second)
                return Meet(second, first) if is_due else Meet(first, second)
    return None


def _challenged(matches: list[Match], who: int) -> int:
    """How many more times they have been the challenger than the defender."""
    return sum(1 if match.players[0] == who else -1 for match in matches if match.played)


def was_a_fight(duel: Duel) -> bool:
    """Whether a win earns points: the loser bid half their budget, and did not give up at once.

    A friend or a throw-away nick could otherwise hand over two points every few seconds.
    """
    if duel.result is None or duel.result.winner is None:
        return True
    loser = duel.side(duel.result.winner.other)
    lasted = duel.result.end is End.FLATLINE or duel.turns >= _TURNS_OF_A_FIGHT
    return lasted and 2 * sum(loser.bid) >= loser.budget
