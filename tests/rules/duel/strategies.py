"""The terms of any duel, for property tests."""

from hypothesis import strategies as st

from rules.duel.ruleset import CEILING, MIN_RP, STARTING_RP, Ruleset
from rules.duel.state import Duel

rulesets = st.builds(
    Ruleset,
    bidding=st.sampled_from(["staged", "sealed"]),
    equal_budgets=st.booleans(),
    style_cap=st.sampled_from([None, 20, 21, 60, CEILING]),
    pose_rp_cap=st.sampled_from([None, 0, 40, 500]),
    turn_limit=st.sampled_from([200, 60, 7, 1]),
)
fortunes = st.one_of(
    st.just(STARTING_RP),
    st.integers(MIN_RP, 40_000),
    st.sampled_from([MIN_RP, MIN_RP + 100, 10**7, CEILING]),
)
new_duels = st.builds(Duel.between, fortunes, fortunes, rulesets, grudge=st.booleans())
seeds = st.integers(0, 2**32)
