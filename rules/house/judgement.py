"""How good a position looks, without playing it out."""

from math import exp, log
from operator import mul

from rules.duel.state import Stats
from rules.house.throws import chance, gain

# Armor, Wires, Chrome and Style, in the order that damage takes them, then the banked Moves and
# Trick bonuses. A search makes thousands of these, so they are bare tuples.
Fighter = tuple[int, int, int, int, int, int]

# One for each sign that `read` gives, fitted by `python -m benchmarks.house_weights`.
WEIGHTS: tuple[float, ...] = (
    -1.01,
    *(-0.24, -0.20, 0.84, 2.62, 1.91, 0.68, 1.04, -0.11),  # the actor's threats
    *(0.45, -0.10, -1.07, 0.42, 0.13, 0.14, -1.46, 0.05),  # the responder's
    *(-0.33, -0.12, -1.36, -1.34, 0.10, 0.54, 0.43, -0.70),  # the responder's after a mean blow
    *(0.98, 1.42, -3.48),  # the actor's lead in points, in points after that blow, and in Armor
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
    blow = theirs - 1
    if kill < 0.999:
        blow = min(blow, int((gain(lead) - gain(lead - theirs) - kill * theirs) / (1 - kill)))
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
    """The share of the responder's `life` that an Attack takes: now, after Moves, and rearmed."""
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
