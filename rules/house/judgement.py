"""How good a position looks, without playing it out."""

from math import exp, log
from operator import mul
from typing import Final

from rules.duel.state import Stats
from rules.house.throws import chance, gain

# Armor, Wires, Chrome and Style, in the order that damage takes them, then the banked Moves and
# Trick bonuses. A search makes thousands of these, so they are bare tuples.
Fighter = tuple[int, int, int, int, int, int]

WEIGHTS: Final = (
    -1.11,
    -0.22,
    -0.18,
    0.63,
    2.34,
    2.37,
    0.71,
    0.85,
    -0.04,
    0.42,
    -0.15,
    -1.06,
    0.52,
    0.21,
    0.14,
    -1.47,
    0.25,
    -0.32,
    -0.13,
    -1.14,
    -1.13,
    -0.35,
    0.6,
    0.62,
    -0.81,
    1.53,
    1.55,
    -3.13,
)


def fighter(stats: Stats, moves_bonus: int = 0, trick_bonus: int = 0) -> Fighter:
    return stats.armor, stats.wires, stats.chrome, stats.style, moves_bonus, trick_bonus


def hurt(victim: Fighter, damage: int) -> Fighter:
    """After a blow, which also uses up their Trick bonus."""
    armor, wires, chrome, style, moves, _ = victim
    if damage <= armor:
        return armor - damage, wires, chrome, style, moves, 0
    if (damage := damage - armor) <= wires:
        return 0, wires - damage, chrome, style, moves, 0
    if (damage := damage - wires) <= chrome:
        return 0, 0, chrome - damage, style, moves, 0
    return 0, 0, 0, max(0, style + chrome - damage), moves, 0


def prospects(actor: Fighter, responder: Fighter) -> float:
    """The actor's chance of winning: exact for a flatline now, and estimated otherwise."""
    kill, signs = read(actor, responder)
    score = sum(map(mul, WEIGHTS, signs))
    return kill + (1 - kill) / (1 + exp(-score))


def read(actor: Fighter, responder: Fighter) -> tuple[float, tuple[float, ...]]:
    """The chance of a flatline now, and the signs that `WEIGHTS` weighs."""
    mine, theirs = sum(actor[:4]), sum(responder[:4])
    lead = actor[2] + actor[4] - responder[0] - responder[5]
    kill = chance(lead - theirs + 1)
    # The mean blow among those that the responder survives.
    blow = (
        (gain(lead) - gain(lead - theirs) - kill * theirs) / (1 - kill) if kill < 0.999 else theirs
    )
    blow = min(int(blow), theirs - 1)
    guard = (*actor[:4], 0, actor[5])
    left = theirs - blow
    return kill, (
        1.0,
        *_threats(actor, responder, theirs),
        *_threats(responder, guard, mine),
        *_threats(hurt(responder, blow), guard, mine),
        (mine - theirs) / (mine + theirs + 60),
        (mine - left) / (mine + left + 60),
        (actor[0] - responder[0]) / (mine + theirs + 60),
    )


def _threats(actor: Fighter, responder: Fighter, life: int) -> tuple[float, ...]:
    """What the actor could do, as shares of the responder's `life`."""
    armor, wires, chrome, style, moves, _ = actor
    edge, bonus = chrome - responder[0], moves - responder[5]
    lead = edge + bonus
    blow = (gain(lead) - gain(lead - life)) / life
    banked = 2 * gain(wires - responder[1] + bonus)
    # Moves doubles the spread of the dice, so half the lead stands in for the blow after it.
    half = int(edge + banked) // 2
    wound_up = 2 * (gain(half) - gain(half - life // 2 - 1)) / (life + 2)
    spare = max(armor, wires, style)
    rearmed = min(1.0, gain(edge + spare) / life)
    chain = banked / (banked + life + responder[0])
    return (
        log(blow + 0.03),
        log(wound_up + 0.03),
        blow,
        wound_up,
        max(blow, 0.6 * wound_up),
        log(1.01 - chance(lead - life + 1)),
        rearmed,
        chain,
    )
