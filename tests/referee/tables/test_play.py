"""Checks through chat: what is read, and what is said."""

import re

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
        "!check for gymnastic, dc 12, +1",
        "!check gym 12 (+1)",
        "!check for a gym check 12 +1",
        "!check rapidity gym against 12 +1",
        "!check rapidity + gymnastics vs 12+1",
        "!check gym with speed target=12 +1",
    ],
)
async def test_a_check_is_read_as_people_type_it(club, spellpunk, razor, words):
    club.roll(5)
    told = await razor.say(words)
    assert told.has("table.check.rolled", name="Razor", attempt="Gymnastics")
    assert told.has("table.sum.die", raw=5, dice="d10")
    assert told.has("table.sum.whole", terms=" + 4 Rapidity + 2 Gymnastics + 1", total=12)
    assert told.has("table.sum.versus", target=12)
    assert told.has("table.check.success")
    assert told.has("table.check.describe_or_cede")
    assert told.has("table.count.flourish.one")


@pytest.mark.parametrize(
    ("words", "key", "fields"),
    [
        (
            "anti perceivability",
            "table.sum.whole",
            {"terms": " + 4 Rapidity + 0 Anti-Perceivability", "total": 9},
        ),
        (
            "anti-perceivability-1",
            "table.sum.whole",
            {"terms": " + 4 Rapidity + 0 Anti-Perceivability - 1", "total": 8},
        ),
        (
            "judgement −2",
            "table.sum.whole",
            {"terms": " + 0 Enlightenment + 0 Judgment - 2", "total": 3},
        ),
        ("gym with m", "table.sum.whole", {"terms": " + 3 Moxy + 2 Gymnastics", "total": 10}),
        ("gym with m", "table.attempt.with", {"stat": "Moxy"}),
        ("a", "table.check.rolled", {"attempt": "Avoirdupois"}),
        ("", "table.attempt.bare", {}),
        ("", "table.sum.versus", {"target": 9}),
        ("gym defense", "table.attempt.defend", {}),
        ("a", "table.sum.whole", {"terms": " + 2 Avoirdupois", "total": 7}),
        ("", "table.sum.whole", {"terms": "", "total": 5}),
        (
            "gym: I vault the gap, vs all odds",
            "table.aside",
            {"words": "I vault the gap, vs all odds"},
        ),
    ],
)
async def test_skills_stats_and_words(club, spellpunk, razor, words, key, fields):
    club.roll(5)
    assert (await razor.say(f"!check {words}")).has(key, **fields)


@pytest.mark.parametrize(
    ("words", "key", "fields"),
    [
        ("!check p", "grammar.which", {"choices": "palmistry, panacea or probing"}),
        ("!check flying", "table.bad.unknown", {"word": "flying"}),
        ("!check gym vs", "grammar.question", {}),
        ("!check gym vs 12 vs 13", "grammar.question", {}),
        ("!check gym vs 8", "table.range.target", {"low": 9}),
        ("!check gym vs 12.5", "grammar.question", {}),
        ("!check 2d6", "grammar.question", {}),
        ("!check gym +1,001", "table.range.modifier", {"low": -1_000, "high": 1_000}),
        ("!check gym style", "table.no.style_off", {}),
        ("!check gym as Samurai", "table.unable.not_yours", {}),
        ("!check gym as Nobody", "who.nobody", {"word": "Nobody"}),
        ("!in", "table.no.nothing_waiting", {}),
        ("!contest Razor", "table.no.self_contest", {}),
        ("!contest Moth gym vs 12", "grammar.question", {}),
        ("!motivate", "help.motivate", {}),
        ("!motivate reroll", "table.unable.no_open_check", {}),
        ("!cede some", "help.cede", {}),
        ("!lastact: goodbye", "table.unable.not_out", {}),
        ("!lastact sport", "table.bad.last_words", {}),
        ("!call Moth gym", "table.no.gm_only", {"gm": "Vex"}),
        ("!hurt", "table.no.gm_only", {"gm": "Vex"}),
        ("!session", "help.session", {}),
        ("!table dance", "help.table", {}),
    ],
)
async def test_a_wrong_command_gets_one_line_and_rolls_nothing(
    club, spellpunk, razor, words, key, fields
):
    club.roll(5)
    assert (await refused(razor, words)).has(key, **fields)
    assert list(club.chance.faces) == [5]


async def test_an_exploding_die_and_a_streak_show_their_arithmetic(club, spellpunk, razor):
    club.roll(1, 10, 10, 6)
    told = await razor.say("!check gym")
    assert told.has("table.check.failure", miss=2)
    assert told.has("table.check.may_reroll", motivation=2)
    told = await razor.say("!check gym")
    assert told.has("table.sum.exploded", values="10+5+3", faces="10, 10, 6")
    assert told.has(
        "table.sum.whole", terms=" + 4 Rapidity + 2 Gymnastics - 2 repetition", total=22
    )
    assert told.has("table.sum.versus", target=9)
    assert told.has("table.check.success")
    assert told.has("table.count.flourish.many", count=6)
    assert (await razor.say("!sheet")).has("table.sheet.acting", skill="Gymnastics", penalty=-4)


async def test_a_friend_is_asked_how_they_help(club, spellpunk, razor, moth):
    club.roll(2, 6)
    assert (await moth.say("!check probing")).has("table.check.may_be_helped", name="Moth")
    assert (await refused(razor, "!motivate reroll for Moth")).has("table.no.words_needed")
    told = await razor.say("!motivate reroll for @moth: I hold the torch for her.")
    assert told.has("table.motivation.helped", name="Razor", friend="Moth", left=1)
    assert told.has("table.aside", words="I hold the torch for her.")
    assert told.has("table.motivation.raised", old=2, new=6)
    assert told.has("table.sum.whole", terms=" + 3 Brilliance + 1 Probing", total=10)
    assert told.has("table.sum.versus", target=9)
    assert told.has("table.check.success")
    assert told.has("table.check.describe")


async def test_motivation_can_turn_a_contest(club, spellpunk, vex, razor):
    await vex.say("!contest Razor sport as street samurai")
    club.roll(3, 5, 2, 9)
    assert (await razor.say("!in")).has("table.contest.tie")
    assert (await razor.say("!motivate reroll 1")).has("table.motivation.kept", old=5)
    assert (await razor.say("!motivate re-roll")).has("table.contest.won", name="Razor", margin=4)


async def test_an_answer_can_carry_words(spellpunk, vex, razor):
    await vex.say("!call Razor gym")
    told = await razor.say("!in: here goes")
    assert told.has("table.check.rolled", name="Razor", attempt="Gymnastics")
    assert told.has("table.aside", words="here goes")


async def test_a_cede_calls_on_the_gm(club, spellpunk, razor):
    club.roll(5)
    await razor.say("!check gym")
    told = await razor.say("!cede all")
    assert told.has("table.cede.all", gained=2, motivation=4)
    assert told.has("table.cede.complication", gm="Vex")
    assert [span.person for span in club.latest[0].text if span.look is Look.CALL] == ["vex"]


async def test_death_is_confirmed_and_its_words_are_cut(club, spellpunk, vex, moth):
    assert (await vex.say("!hurt moth 2")).has("table.harm.out", name="Moth")
    assert (await refused(moth, f"!lastact probing vs 15: {'ha' * 300}")).has("command.confirm")
    club.roll(4)
    told = await moth.say("!confirm")
    assert told.has("table.death.words", words="ha" * 100)
    assert told.keys[-1] == "table.death.dead" and told.has("table.death.dead", name="Moth")
    assert told.has("table.sum.exploded", values="10+2", faces="10, 4")
    assert told.has("table.sum.whole", terms=" + 3 Brilliance + 1 Probing", total=16)
    assert told.has("table.sum.versus", target=15)
    assert told.has("table.check.success")


async def test_someone_who_is_back_cannot_confirm_their_death(spellpunk, vex, moth):
    await vex.say("!hurt moth 2")
    await moth.say("!lastact: remember this: I was right")
    told = await vex.say("!scene")
    assert told.has("table.scene.back", name="Moth")
    assert told.has("table.sheet.health", scratches=0, max_scratches=1, injuries=1, max_injuries=1)
    assert (await refused(moth, "!confirm")).has("table.unable.not_out")


async def test_a_secret_roll_reaches_only_the_gm(club, spellpunk, vex):
    before, changes = club.snapshot(), club.store.db.total_changes
    club.roll(7)
    with structlog.testing.capture_logs() as logs:
        told = await vex.msg("check probing vs 14 as Moth")
    assert told.has("table.check.secret")
    assert told.has("table.check.rolled", name="Moth", attempt="Probing")
    assert told.has("table.sum.die", raw=7, dice="d10")
    assert [heard.to for heard in club.latest] == ["vex"]
    assert (club.snapshot(), club.store.db.total_changes, logs) == (before, changes, [])


async def test_a_players_private_check_is_told_in_the_room_after_a_warning(club, spellpunk, razor):
    assert (await refused(razor, "check gym", private=True)).has("table.doubt.public", to="razor")
    assert (await razor.msg("confirm")).has("table.check.rolled")
    assert [heard.to for heard in club.latest] == ["#arena"]


async def test_with_open_checks_off_only_a_call_counts(club, checks, vex, razor):
    told = await vex.say("!table set open checks = off")
    assert told.has("table.option_set", option="open_checks")
    assert told.has("table.off")
    club.roll(40, 40)
    assert (await refused(razor, "!check climb vs 20")).has("table.check.uncounted")
    await vex.say("!call Razor for climb vs 20")
    assert (await refused(razor, "!in +10")).has("table.no.as_called")
    assert (await refused(razor, "!in vs 5")).has("table.bad.own_target")
    assert (await razor.say("!in climb vs 20")).has(
        "table.style.earned", raw=40, name="Razor", total=1
    )


async def test_a_style_point_is_earned_at_a_raw_40_and_spent_with_flair(club, checks, razor):
    club.roll(39, 40, 35)
    assert not (await razor.say("!check climb vs 20")).has("table.style.*")
    assert (await razor.say("!check climb vs 20")).has("table.style.*")
    told = await razor.say("!check climb vs 50 with a style point")
    assert told.has("table.sum.die", raw=35, dice="d100")
    assert told.has("table.sum.whole", terms=" + 10 Climb + 5 Style Point", total=50)
    assert told.has("table.check.stylish", name="Razor")
    assert told.has("table.style.spent", left=0)


async def test_the_coin_is_won_taken_and_spent(club, checks, razor, moth):
    club.roll(21, 20, 25, 24, 50, 50)
    assert not (await razor.say("!check climb vs 50")).has("table.coin.*")
    assert (await razor.say("!check climb vs 50")).has("table.coin.won", name="Razor", mark=20)
    assert not (await moth.say("!check climb vs 50")).has("table.coin.*")
    assert (await moth.say("!check climb vs 50")).has("table.coin.taken", loser="Razor")
    told = await razor.say("!contest vs Moth climb")
    assert told.has("table.wait.prompt", names="Moth")
    assert told.has("table.wait.in_coin")
    assert not told.has("table.wait.in_style")
    assert told.has("prompt.clock", time="2m")
    told = await moth.say("!in coin")
    assert [side["name"] for side in told.lines("table.contest.side")] == ["Razor", "Moth"]
    assert told.has("table.sum.whole", terms=" + 10 Climb", total=60)
    assert told.has("table.sum.whole", terms=" + 5 Climb + 5 Comeback Coin", total=60)
    assert told.has("table.contest.tie")
    assert told.has("table.coin.spent", name="Moth")


@pytest.mark.parametrize(
    "words",
    [
        "climb -5 vs 50 Razor Moth",
        "climb vs 50 -5 for @razor, and Moth.",
        "Razor Moth climb -5 vs 50",
        "climb vs50 all -5",
    ],
)
async def test_a_group_is_read_as_people_type_it(club, checks, vex, razor, moth, words):
    told = await vex.say(f"!group {words}")
    assert told.has("table.group.called") and told.has("prompt.clock", time="2m")
    (wait,) = table_of(club).waits
    assert (wait.attempt.skill, wait.attempt.modifiers, wait.target) == ("climb", (-5,), 50)
    assert wait.members == (razor.decker.id, moth.decker.id)


async def test_a_bystander_named_after_a_skill_is_not_in_the_group(club, spellpunk, vex, razor):
    club.join("Luck")
    for words in ("luck vs 9 Razor Street Samurai", "luck Razor samurai"):
        told = await vex.say(f"!group {words}")
        assert told.has("table.group.called")
        assert told.has("table.played_by", name="Street Samurai", gm="Vex")
        (wait,) = table_of(club).waits
        assert (wait.attempt.skill, wait.target) == ("luck", 9)
        assert (wait.members[0], len(wait.members)) == (razor.decker.id, 2)


async def test_one_holdout_saves_everyones_style_point(club, checks, vex, razor, moth):
    await vex.say("!give Razor 2 style points")
    await vex.say("!give a style point to Moth")
    assert (await vex.say("!group climb vs 50 all")).has("table.wait.in_style")
    await razor.say("!in style")
    assert (await refused(razor, "!in style")).has("table.group.in*", names="Moth")
    assert (await moth.say("!in")).has("table.group.style_fell_through")
    assert (await refused(vex, "!montage")).has("table.no.no_montage")
    told = await vex.say("!session end keep Moth")
    assert told.has("table.session.lost", points="Razor 2")
    assert told.has("table.session.kept", points="Moth 1")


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
        flair = await razor.say("!check climb vs 50 style")
        assert flair.has("table.check.stylish")
        flairs.add(re.sub(r"\d", "", flair))  # without the count of points left
    assert len(montages) > 1 and all(told.has("table.montage") for told in montages)
    assert len(flairs) > 1


async def test_a_table_rolls_the_dice_that_the_gm_picks(club, vex, razor):
    assert (await vex.say("!table open checks 2d6 + 1")).has("table.kind.checks", dice="2d6+1")
    club.roll(3, 4)
    told = await razor.say("!check haggle")
    assert told.has("table.check.rolled", name="Razor", attempt="Haggle")
    assert told.has("table.sum.dice", raw=7, dice="2d6", faces="3, 4")
    assert told.has("table.sum.whole", terms=" + 0 Haggle + 1", total=8)
    assert not told.has("table.sum.versus")
    await vex.say("!table set dice d20 - 1")
    assert str(table_of(club).options.dice) == "d20-1"


async def test_a_roll_needs_no_table_and_stores_nothing(club, vex):
    changes = club.store.db.total_changes
    club.roll(3, 4, 17)
    told = await vex.say("!roll 2D6 + 1 for damage")
    assert told.has("table.roll", name="Vex", total=8)
    assert told.has("table.aside", words="for damage")
    assert told.has("table.sum.dice", raw=7, dice="2d6", faces="3, 4")
    told = await vex.msg("roll d20.")
    assert told.has("table.roll", name="Vex", words="", total=17)
    assert told.has("table.sum.die", raw=17, dice="d20")
    assert club.store.db.total_changes == changes


@pytest.mark.parametrize(
    ("words", "key", "fields"),
    [
        ("d6 d8", "table.bad.dice", {"word": "d6 d8"}),
        ("101d6", "table.range.dice", {"low": 1, "high": 100}),
        ("d1001", "table.range.sides", {"high": 1_000}),
        ("gym", "table.bad.dice", {"word": "gym"}),
        ("", "help.roll", {}),
    ],
)
async def test_a_wrong_roll(vex, words, key, fields):
    assert (await refused(vex, f"!roll {words}")).has(key, **fields)
