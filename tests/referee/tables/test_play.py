"""Checks through chat: what is read, and what is said."""

import pytest
import structlog

from adapters.text import Look
from tests.referee.tables.books import refused, table_of


@pytest.mark.parametrize(
    "words",
    [
        "!check gymnastics vs 12 +1",
        "!CHECK  Gym  VS.  12  +1.",
        "!check gym+1 vs12",
        "!check vs 12 + 1 agility",
        "!check for gymnastcs, dc: 12, +1",
        "!check gym 12 (+1)",
        "!check rapidity gym against 12 +1",
        "!check gym with speed target=12 +1",
    ],
)
async def test_a_check_is_read_as_people_type_it(club, spellpunk, razor, words):
    club.roll(5)
    assert await razor.say(words) == (
        "Razor tries Gymnastics: 5 (d10) + 4 Rapidity + 2 Gymnastics + 1 = 12 vs 12. "
        "Success. Describe it with 1 flourish, or !cede half or all."
    )


@pytest.mark.parametrize(
    ("words", "shown"),
    [
        ("anti perceivability", "4 Rapidity + 0 Anti-Perceivability = 9"),
        ("anti-perceivability-1", "4 Rapidity + 0 Anti-Perceivability - 1 = 8"),
        ("judgement −2", "0 Enlightenment + 0 Judgment - 2 = 3"),
        ("gym with m", "tries Gymnastics with Moxy: 5 (d10) + 3 Moxy + 2 Gymnastics = 10"),
        ("gym defense", "tries Gymnastics in defence"),
        ("a", "tries Avoirdupois: 5 (d10) + 2 Avoirdupois = 7"),
        ("", "tries a straight roll: 5 (d10) = 5 vs 9"),
        ("gym: I vault the gap, vs all odds", "Razor (“I vault the gap, vs all odds”) tries"),
    ],
)
async def test_skills_stats_and_words(club, spellpunk, razor, words, shown):
    club.roll(5)
    assert shown in await razor.say(f"!check {words}")


@pytest.mark.parametrize(
    ("words", "why"),
    [
        ("!check p", "Palmistry, Panacea or Probing"),
        ("!check flying", "I don't know “flying”"),
        ("!check gym vs", "missing after “vs”"),
        ("!check gym vs 12 vs 13", "one target"),
        ("!check gym vs 8", "from 9 to"),
        ("!check gym vs 12.5", "whole number"),
        ("!check 2d6", "!roll"),
        ("!check gym +1,001", "from -1,000 to 1,000"),
        ("!check gym style", "Style Points are off"),
        ("!check gym as Samurai", "isn't yours"),
        ("!check gym as Nobody", "anyone called “Nobody”"),
        ("!in", "No check is waiting"),
        ("!contest Razor", "someone else"),
        ("!contest Moth gym vs 12", "no target"),
        ("!motivate", "!motivate reroll [DIE]"),
        ("!motivate reroll", "no check that is still open"),
        ("!cede some", "!cede half or !cede all"),
        ("!lastact: goodbye", "isn't out"),
        ("!lastact goodbye all", "after a colon"),
        ("!call Moth gym", "for the GM, Vex"),
        ("!hurt", "for the GM, Vex"),
        ("!session", "!session end"),
        ("!table dance", "Add open, close"),
    ],
)
async def test_a_wrong_command_gets_one_line_and_rolls_nothing(club, spellpunk, razor, words, why):
    club.roll(5)
    assert why in await refused(razor, words)
    assert list(club.chance.faces) == [5]


async def test_an_exploding_die_and_a_streak_show_their_arithmetic(club, spellpunk, razor):
    club.roll(1, 10, 10, 6)
    assert "Failure, by 2. With Motivation (2) you can" in await razor.say("!check gym")
    assert (
        "10+5+3 (d10 explodes: 10, 10, 6) + 4 Rapidity + 2 Gymnastics - 2 repetition = 22 vs 9. "
        "Success. Describe it with 6 flourishes"
    ) in await razor.say("!check gym")
    assert "Gymnastics again is at -4." in await razor.say("!sheet")


async def test_a_friend_is_asked_how_they_help(club, spellpunk, razor, moth):
    club.roll(2, 6)
    assert "A friend can !motivate reroll for Moth" in await moth.say("!check probing")
    assert "needs your words" in await refused(razor, "!motivate reroll for Moth")
    assert await razor.say("!motivate reroll for @moth: I hold the torch for her.") == (
        "Razor helps Moth (“I hold the torch for her.”), for 1 Motivation (1 left). "
        "The 2 is rerolled: 6. Now 6 (d10) + 3 Brilliance + 1 Probing = 10 vs 9. "
        "Success. Describe it."
    )


async def test_motivation_can_turn_a_contest(club, spellpunk, vex, razor):
    await vex.say("!contest Razor sport as street samurai")
    club.roll(3, 5, 2, 9)
    assert "It's a tie." in await razor.say("!in")
    assert "so the 5 stays" in await razor.say("!motivate reroll 1")
    assert "Razor wins, by 4." in await razor.say("!motivate re-roll")


async def test_an_answer_can_carry_words(spellpunk, vex, razor):
    await vex.say("!call Razor gym")
    assert "Razor (“here goes”) tries Gymnastics" in await razor.say("!in: here goes")


async def test_a_cede_calls_on_the_gm(club, spellpunk, razor):
    club.roll(5)
    await razor.say("!check gym")
    assert "for 2 Motivation (now 4). Vex, add a complication" in await razor.say("!cede all")
    assert [span.person for span in club.latest[0].text if span.look is Look.CALL] == ["vex"]


async def test_death_is_confirmed_and_its_words_are_cut(club, spellpunk, vex, moth):
    assert "Moth is out" in await vex.say("!hurt moth 2")
    assert "!confirm" in await refused(moth, f"!lastact probing vs 15: {'ha' * 300}")
    club.roll(4)
    told = await moth.say("!confirm")
    assert f"“{'ha' * 100}”" in told and told.endswith("Moth is dead.")
    assert "10+2 (d10 explodes: 10, 4) + 3 Brilliance + 1 Probing = 16 vs 15. Success." in told


async def test_someone_who_is_back_cannot_confirm_their_death(spellpunk, vex, moth):
    await vex.say("!hurt moth 2")
    await moth.say("!lastact: remember this: I was right")
    assert "Moth is back, with Scratches 0/1, Injuries 1/1." in await vex.say("!scene")
    assert "isn't out" in await refused(moth, "!confirm")


async def test_a_secret_roll_reaches_only_the_gm(club, spellpunk, vex):
    before, changes = club.snapshot(), club.store.db.total_changes
    club.roll(7)
    with structlog.testing.capture_logs() as logs:
        told = await vex.msg("check probing vs 14 as Moth")
    assert told.startswith("In secret: Moth tries Probing: 7 (d10)")
    assert [heard.to for heard in club.latest] == ["vex"]
    assert (club.snapshot(), club.store.db.total_changes, logs) == (before, changes, [])


async def test_a_players_private_check_is_told_in_the_room(club, spellpunk, razor):
    await razor.msg("check gym")
    assert [heard.to for heard in club.latest] == ["#arena"]


async def test_with_open_checks_off_only_a_call_counts(club, checks, vex, razor):
    assert "open_checks is now off" in await vex.say("!table set open checks = off")
    club.roll(40, 40)
    assert "counts for nothing" in await refused(razor, "!check climb vs 20")
    await vex.say("!call Razor for climb vs 20")
    assert "just say !in" in await refused(razor, "!in +10")
    assert "target is set" in await refused(razor, "!in vs 5")
    assert "A raw 40 earns Razor a Style Point (now 1)." in await razor.say("!in climb vs 20")


async def test_a_style_point_is_earned_at_a_raw_40_and_spent_with_flair(club, checks, razor):
    club.roll(39, 40, 35)
    assert "Style Point" not in await razor.say("!check climb vs 20")
    assert "Style Point" in await razor.say("!check climb vs 20")
    assert await razor.say("!check climb vs 50 with a style point") == (
        "Razor tries Climb: 35 (d100) + 10 Climb + 5 Style Point = 50 vs 50. Success, with style! "
        "Razor does it with special flair. The Style Point is spent (0 left)."
    )


async def test_the_coin_is_won_taken_and_spent(club, checks, razor, moth):
    club.roll(21, 20, 25, 24, 50, 50)
    assert "Coin" not in await razor.say("!check climb vs 50")
    assert "Razor gets the Comeback Coin; the mark is 20." in await razor.say("!check climb vs 50")
    assert "Coin" not in await moth.say("!check climb vs 50")
    assert "takes the Comeback Coin from Razor" in await moth.say("!check climb vs 50")
    assert "Moth, say !in or !in coin (2m)." in await razor.say("!contest vs Moth climb")
    assert await moth.say("!in coin") == (
        "Contested Check: Razor 50 (d100) + 10 Climb = 60 against Moth 50 (d100) + 5 Climb "
        "+ 5 Comeback Coin = 60. It's a tie. Moth has spent the Comeback Coin."
    )


@pytest.mark.parametrize(
    "words",
    [
        "climb -5 vs 50 Razor Moth",
        "climb vs 50 -5 for @razor, and Moth.",
        "Razor Moth climb -5 vs 50",
        "climb vs50 all -5",
    ],
)
async def test_a_group_is_read_as_people_type_it(checks, vex, words):
    assert await vex.say(f"!group {words}") == (
        "The GM calls a Group Check: Climb -5 vs 50. Razor and Moth, say !in (2m)."
    )


async def test_a_bystander_named_after_a_skill_is_not_in_the_group(club, spellpunk, vex):
    club.join("Luck")
    for words in ("luck vs 9 Razor Street Samurai", "luck Razor samurai"):
        told = await vex.say(f"!group {words}")
        assert "Luck vs 9. Razor and Street Samurai (played by Vex), say" in told


async def test_one_holdout_saves_everyones_style_point(club, checks, vex, razor, moth):
    await vex.say("!give Razor 2 style points")
    await vex.say("!give a style point to Moth")
    assert "say !in or !in style" in await vex.say("!group climb vs 50 all")
    await razor.say("!in style")
    assert "Waiting for Moth" in await refused(razor, "!in style")
    assert "nobody paid" in await moth.say("!in")
    assert "A montage follows" in await refused(vex, "!montage")
    assert "lost: Razor 2. Style Points kept: Moth 1." in await vex.say("!session end keep Moth")


async def test_the_street_has_several_montages_and_flairs(club, checks, vex, razor, moth):
    await club.open(voice="street")
    await vex.say("!give Razor style 40")
    await vex.say("!give Moth style 20")
    montages, flairs = set(), set()
    for _ in range(20):
        await vex.say("!group climb vs 50 all")
        await razor.say("!in style")
        await moth.say("!in style")
        montages.add(await vex.say("!montage"))
        club.roll(60)
        flairs.add((await razor.say("!check climb vs 50 style")).partition(" The Style Point")[0])
    assert len(montages) > 1 and all("eighties" in told.lower() for told in montages)
    assert len(flairs) > 1 and all("Success, with style!" in told for told in flairs)


async def test_a_table_rolls_the_dice_that_the_gm_picks(club, vex, razor):
    assert "plain checks on 2d6+1" in await vex.say("!table open checks 2d6 + 1")
    club.roll(3, 4)
    assert await razor.say("!check haggle") == (
        "Razor tries Haggle: 7 (2d6: 3, 4) + 0 Haggle + 1 = 8."
    )
    await vex.say("!table set dice d20 - 1")
    assert str(table_of(club).options.dice) == "d20-1"


async def test_a_roll_needs_no_table_and_stores_nothing(club, vex):
    changes = club.store.db.total_changes
    club.roll(3, 4, 17)
    assert await vex.say("!roll 2D6 + 1 for damage") == (
        "Vex (“for damage”) rolls 7 (2d6: 3, 4) + 1 = 8."
    )
    assert await vex.msg("roll d20.") == "Vex rolls 17 (d20) = 17."
    assert club.store.db.total_changes == changes


@pytest.mark.parametrize(
    ("words", "why"),
    [
        ("d6 d8", "“d6 d8”"),
        ("101d6", "1 to 100 dice"),
        ("d1001", "1,000 sides"),
        ("gym", "!check"),
        ("", "2d6+1"),
    ],
)
async def test_a_wrong_roll(vex, words, why):
    assert why in await refused(vex, f"!roll {words}")
