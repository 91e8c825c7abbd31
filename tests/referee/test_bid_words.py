"""Bare numbers, `bid auto` and `bid again`."""

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from bot.features.duels.play.bids import fitted
from rules.duel.actions import Bid
from rules.duel.ruleset import LEAGUE, MIN_RP, WRITTEN
from rules.duel.state import Duel, Seat, Stat, Stats
from rules.duel.step import step


@pytest.fixture
async def opened(club, razor, moth):
    await club.accepted(razor, moth)
    await razor.msg("bid style 40 armor 30")


@pytest.mark.parametrize(
    "words",
    [
        "bid 105 10 25 10",
        "105 10 25 10",
        "105, 10, 25 and rest",
        "105/10/25/10",
        "105-10-25-10",
        "ｂｉｄ　１０５　１０　２５　１０",
        "١٠٥، ١٠، ٢٥، ١٠",
    ],
)
async def test_four_numbers_are_armor_chrome_style_wires(opened, moth, words):
    await moth.msg(words)
    assert moth.live_duel.duel.defender.bid == Stats(105, 10, 25, 10)


@pytest.mark.parametrize("words", ["10 20", "bid 30 10 40 20"])
async def test_a_closing_bid_fills_what_is_left(opened, razor, moth, words):
    await moth.say("bid 105 10 25 10")
    await razor.msg(words)
    assert razor.live_duel.duel.challenger.bid == Stats(30, 10, 40, 20)


@pytest.mark.parametrize("words", ["10", "10 20 30", "40 30 10 20"])
async def test_a_closing_bid_that_could_be_misread_is_asked_about(opened, razor, moth, words):
    await moth.msg("105 10 25 10")
    assert (await razor.msg(words)).has("reading.bare_count", count=2, stats="Chrome, Wires")


@pytest.mark.parametrize("words", ["40 30", "bid 105 10 25 10"])
async def test_an_opening_of_bare_numbers_is_asked_about(club, razor, moth, words):
    await club.accepted(razor, moth)
    assert (await razor.msg(words)).has("reading.bare_opening")
    assert razor.live_duel.steps == 0


async def test_the_example_means_the_same_without_its_names(opened, moth):
    example = (await moth.msg("1 2")).line("reading.bare_count")["example"].split()
    await moth.msg(" ".join(example[2::2]))
    named = dict(zip(example[1::2], map(int, example[2::2]), strict=True))
    assert moth.live_duel.duel.defender.bid == Stats(**named)


@pytest.mark.parametrize("bidding", ["staged", "sealed"])
async def test_auto_bids_one_stage(club, razor, moth, bidding):
    await club.open(rules={"bidding": bidding})
    await club.accepted(razor, moth)
    await razor.say("bid auto")
    assert razor.live_duel.steps == 1
    await moth.msg("Bid AUTO please")
    if bidding == "staged":
        assert razor.live_duel.duel.actor is None
        await razor.say("!bid auto")
    assert razor.live_duel.duel.actor


async def test_again_repeats_the_last_whole_build(club, razor, moth):
    await club.accepted(razor, moth)
    assert (await razor.msg("bid again")).has("reading.no_build")
    await club.bid(razor, moth)
    await razor.say("!jackout")
    await club.accepted(moth, razor, "friendly")
    await moth.msg("bid style 20 wires 99")
    await razor.msg("bid again")
    await moth.say("!jackout")  # before their build was whole
    await club.accepted(moth, razor, "friendly")
    for decker in (moth, razor, moth):
        await decker.msg("bid again")
    duel = razor.live_duel.duel
    assert (duel.challenger.bid, duel.defender.bid) == (
        Stats(30, 60, 35, 15),
        Stats(30, 60, 40, 10),
    )


@settings(max_examples=200, derandomize=True, deadline=None)
@given(
    st.tuples(st.integers(1, 400), st.integers(1, 400), st.integers(20, 400), st.integers(1, 400)),
    st.integers(MIN_RP, 60_000),
    st.sampled_from([WRITTEN, LEAGUE]),
)
def test_any_build_fits_any_budget(points, rp, rules):
    build, duel = dict(zip(Stat, points, strict=True)), Duel.between(rp, rp, rules)
    for seat in (Seat.CHALLENGER, Seat.DEFENDER, Seat.CHALLENGER):
        duel = step(duel, Bid(seat, fitted(build, duel, seat)), lambda n: 1).duel
    wanted = sum(points) - max(0, points[2] - (rules.style_cap or points[2]))
    assert duel.defender.reserve == max(0, duel.defender.budget - wanted)
