"""Expectimax over a sketch of the fight: points and bonuses, with the dice in a few bands.

Misses and flatlines keep their exact chances. Pose is left out: it wins RP, not duels.
"""

from collections.abc import Iterator
from typing import Final

from rules.duel.actions import Rolled
from rules.duel.ruleset import CEILING, MIN_STYLE, TAUNT_FLOOR, TAUNT_LOSS
from rules.duel.state import Stat
from rules.house.judgement import Fighter, hurt, prospects
from rules.house.throws import chance, margins

# A rolled action, or all of one stat reprogrammed into another.
Plan = Rolled | tuple[Stat, Stat]

_ORDER: Final = (Stat.ARMOR, Stat.WIRES, Stat.CHROME, Stat.STYLE)


def value(actor: Fighter, responder: Fighter, depth: int) -> float:
    """The actor's chance of winning, looking `depth` turns ahead."""
    if not depth:
        return prospects(actor, responder)
    return max(worth for worth, _ in plans(actor, responder, depth))


def plans(
    actor: Fighter, responder: Fighter, depth: int, bands: int = 3
) -> Iterator[tuple[float, Plan]]:
    """Each plan that could do something, with the actor's chance of winning after it."""
    armor, wires, chrome, style, moves, _ = actor
    stats, life, bonus = actor[:4], sum(responder[:4]), moves - responder[5]
    spent, unguarded = (*stats, 0, 0), (*responder[:5], 0)
    depth -= 1

    lead = chrome + bonus - responder[0]
    if (kill := chance(lead - life + 1)) == 1:
        yield 1.0, Rolled.ATTACK
        return
    missed = 1 - value(unguarded, spent, depth)
    worth = kill + (1 - chance(lead)) * missed
    for odds, margin in margins(lead, life, bands + 1):
        worth += odds * (1 - value(hurt(responder, margin), spent, depth))
    yield worth, Rolled.ATTACK

    lead = wires + bonus - responder[1]
    if lands := chance(lead):
        worth = (1 - lands) * missed
        for odds, margin in margins(lead, 2 * CEILING, bands):
            worth += odds * (1 - value(unguarded, (*stats, 2 * margin, 0), depth))
        yield worth, Rolled.MOVES
        worth = (1 - lands) * missed
        for odds, margin in margins(lead, 2 * CEILING, bands - 1):
            worth += odds * (1 - value(unguarded, (*stats, 0, margin), depth))
        yield worth, Rolled.TRICK

    lands = chance(style + bonus - responder[3])
    if lands and style >= MIN_STYLE and responder[3] > TAUNT_FLOOR:
        stung = (*responder[:3], max(TAUNT_FLOOR, responder[3] - TAUNT_LOSS), responder[4], 0)
        yield (1 - lands) * missed + lands * (1 - value(stung, spent, depth)), Rolled.TAUNT

    # A turn is too dear to spend on moving a small share of one's points.
    worthwhile = (armor + wires + chrome + style) // 8
    for source, points in enumerate(stats):
        for target in range(3 if points > worthwhile else 0):
            if target != source:
                moved = list(stats)
                moved[source], moved[target] = 0, moved[target] + points
                rebuilt = moved[0], moved[1], moved[2], moved[3], 0, 0
                yield 1 - value(unguarded, rebuilt, depth), (_ORDER[source], _ORDER[target])
