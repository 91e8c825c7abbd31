from collections import Counter
from dataclasses import replace
from fractions import Fraction
from itertools import product

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from rules.duel.actions import Jackout, Roll, Rolled
from rules.duel.odds import Odds, odds
from rules.duel.ruleset import CEILING
from rules.duel.state import End, Stats
from tests.rules.duel.scenes import (
    ANN,
    BOB,
    after,
    altered,
    attempt,
    fight,
    fresh,
    throw,
)

FACES = range(1, 101)
EVERY_PAIR = dict.fromkeys(product(FACES, FACES), 1)
# One pair of rolls for each gap between the dice, and how many pairs it stands for.
EVERY_GAP = Counter((a - min(a, b) + 1, b - min(a, b) + 1) for a, b in EVERY_PAIR)


def counted(duel, kind, throws):
    """Ann's odds, from the state that each throw leaves behind."""
    totals = [0] * 5
    for faces, times in throws.items():
        stepped = attempt(duel, Roll(ANN, kind), *faces)
        ann, bob, result = stepped.duel.challenger, stepped.duel.defender, stepped.duel.result
        banked = ann.moves_bonus + ann.trick_bonus
        harm = sum(duel.defender.stats) - sum(bob.stats)
        backfire = sum(duel.challenger.stats) - sum(ann.stats)
        figures = (
            stepped.events[0].clash.margin > 0,
            banked + harm + ann.pose_rp - duel.challenger.pose_rp,
            bool(result and result.end is End.FLATLINE),
            backfire > 0,
            backfire,
        )
        totals = [total + times * figure for total, figure in zip(totals, figures, strict=True)]
    return Odds(kind, *(Fraction(total, 10_000) for total in totals))


@pytest.mark.parametrize("kind", Rolled)
def test_odds_agree_with_a_count_of_all_10000_pairs_of_rolls(kind):
    # Both bonuses count, either decker can flatline, and the Taunt floor and Pose cap both bite.
    duel = fight(Stats(3, 25, 31, 9), Stats(12, 33, 20, 4), pose_rp_cap=60)
    duel = altered(duel, ANN, moves_bonus=14, pose_rp=25)
    duel = altered(duel, BOB, trick_bonus=23, style=16)
    [found] = [each for each in odds(duel, ANN) if each.kind is kind]
    assert found == counted(duel, kind, EVERY_PAIR)


points = st.integers(0, 130)
bonuses = st.one_of(st.just(0), points, st.sampled_from([CEILING // 2, CEILING]))


@settings(max_examples=30)
@given(
    st.tuples(points, points, st.integers(20, 130), points),
    st.tuples(points, points, st.integers(1, 60), points),
    bonuses,
    bonuses,
    st.none() | points,
)
def test_odds_agree_with_a_count_in_any_position(ann, bob, moves, trick, cap):
    duel = altered(fight(pose_rp_cap=cap), ANN, moves_bonus=moves, **Stats(*ann)._asdict())
    duel = altered(duel, BOB, trick_bonus=trick, **Stats(*bob)._asdict())
    assert odds(duel, ANN) == tuple(counted(duel, kind, EVERY_GAP) for kind in Rolled)


def test_an_even_roll_wins_4950_times_in_10000():
    attack = odds(fight(), ANN)[0]
    assert (attack.chance, attack.expected) == (Fraction(4_950, 10_000), Fraction(166_650, 10_000))


def test_only_legal_actions_have_odds():
    kinds = [each.kind for each in odds(altered(fight(), ANN, style=19), ANN)]
    assert kinds == [Rolled.ATTACK, Rolled.MOVES, Rolled.TRICK]


def test_the_waiting_decker_gets_the_odds_of_acting_now():
    duel = throw(fight(), Rolled.MOVES, 20)
    assert odds(duel, ANN) == odds(replace(duel, actor=ANN), ANN) != odds(duel, BOB)


def test_there_are_no_odds_before_or_after_the_fight():
    assert odds(fresh(), ANN) == odds(after(fight(), Jackout(ANN)), ANN) == ()
