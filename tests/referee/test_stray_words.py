"""Words that were meant as part of a ruling are not taken for its reason."""

import pytest

from tests.referee.test_tournaments import enter


async def refused(club, player, words, key="grammar.question"):
    before = club.snapshot()
    assert (await player.say(words)).has(key)
    assert club.snapshot() == before


@pytest.mark.parametrize(
    "when",
    [
        "after 10m",
        "after ten minutes",
        "tonight at 8pm",
        "friday 20:00",
        "on Friday",
        "@ 20:00",
        "later",
        "at 8pm on Friday",
        "at 8pm friday",
        "in 1h and 30 minutes",
    ],
)
async def test_a_start_time_that_is_not_understood_starts_nothing(club, op, razor, moth, when):
    await op.say("!ref tourney open swiss")
    await razor.say("!tourney join")
    await moth.say("!tourney join")
    await refused(club, op, f"!ref tourney start {when}")
    assert (await op.say("!ref tourney start manual")).has("ref.tourney_unscheduled")
    assert (await op.say("!ref tourney start: Friday Cup, all 2 here")).has("tourney.started")


@pytest.mark.parametrize(
    "words",
    [
        *("swiss Friday Cup 8pm", "swiss four rounds Friday Cup", "swiss rounds=4"),
        *("swiss at 8pm on Friday", "swiss at 20:00 Berlin time", "swiss slow rated"),
        *("knockout best of 3", "knockout double elimination", "knockout Slow Burn Cup"),
        *("swiss Friday Cup rated", "swiss 3.5", "swiss -3", "swiss 1st Annual"),
    ],
)
async def test_an_option_that_is_not_understood_is_no_name(club, op, words):
    await refused(club, op, f"!ref tourney open {words}")
    told = await op.say("!ref tourney open swiss 4 in 15m Friday Cup")
    assert told.has("tourney.named", name="Friday Cup")


async def test_what_is_plainly_a_name_needs_no_colon(op):
    told = await op.say("!ref tourney open swiss The Neon Cup")
    assert told.has("tourney.named", name="The Neon Cup")


@pytest.mark.parametrize("name", ["Eastern", "West Coast Cup"])
async def test_a_word_after_a_time_may_be_its_zone(op, name):
    told = await op.say(f"!ref tourney open swiss 3 at 8pm {name}")
    assert told.has("grammar.question") and "20:00 UTC" in told
    assert (await op.say("!yes")).has("tourney.named", name=name)


async def test_a_tournament_does_not_resume_before_the_time_that_was_given(club, op):
    await enter(club, op, 2)
    await op.say("!ref tourney pause back in 5m")
    await refused(club, op, "!ref tourney resume in 5m")


@pytest.mark.parametrize("act", ["ban", "mute"])
@pytest.mark.parametrize("words", ["for an hour", "-1d", "3", "1y", "spamming for 2 hours"])
async def test_a_length_that_is_not_understood_is_not_for_good(club, op, moth, act, words):
    await refused(club, op, f"!ref {act} moth {words}", "ref.for_good")
    assert (await op.say("!ref log")).has("ref.empty_log")
    assert (await op.say(f"!ref {act} moth for 2 hours")).has("decker.ban_length", time="2h")


@pytest.mark.parametrize(
    "words",
    [
        "tourney add razor moth",
        "tourney drop p1, p2 and p3",
        "ban razor and moth",
        "mute razor 1h moth",
        "unban razor moth",
        "unmute razor moth",
        "unlock razor moth",
        "redact razor moth",
        "redact 1 2",
        "void #1 #2",
        "pause 1 2",
        "resume 1 2",
        "abort 1 and 2",
    ],
)
async def test_a_second_target_is_not_taken_for_the_reason(club, op, razor, moth, words):
    await club.beat(razor, moth)
    await enter(club, op, 4, "swiss")
    await refused(club, op, f"!ref {words}")


async def test_a_reason_may_name_someone(club, op, razor, moth):
    assert (await op.say("!ref mute razor: moth complained")).has("ref.muted")
    await club.fight(razor, moth)
    assert (await op.say("!ref abort razor for moth")).has("ref.aborted")


@pytest.mark.parametrize("act", ["cancel", "pause", "resume"])
async def test_naming_an_entrant_does_not_rule_on_the_whole_tournament(club, op, act):
    await enter(club, op, 4)
    await refused(club, op, f"!ref tourney {act} p1", "tourney.whole_event")


async def test_nobody_joins_or_leaves_by_naming_another(club, op, razor, moth):
    first, *_ = await enter(club, op, 4, "swiss")
    await refused(club, first, "!tourney leave p2", "tourney.would_leave")
    await refused(club, razor, "!tourney join moth", "tourney.only_yourself")
    assert (await razor.say("!tourney join me")).has("tourney.joined_late")
    assert (await moth.say("!tourney join Moth")).has("tourney.joined_late")


async def test_leaving_with_more_to_say_asks_before_it_loses_a_match(club, op):
    first, *_ = await enter(club, op, 4, "swiss")
    await refused(club, first, "!tourney leave after this round", "tourney.would_leave")
    assert (await first.say("!confirm")).has("tourney.withdrew", name="P1")


@pytest.mark.parametrize("link", ["to", "as", "into", "->"])
async def test_a_linking_word_is_not_the_new_handle(op, moth, link):
    assert (await op.say(f"!ref rename moth {link} Pat")).has("ref.renamed", new="Pat")


async def test_beat_by_does_not_name_the_winner(club, op):
    await enter(club, op, 4, "swiss")
    await op.say("!ref tourney advance p3")
    await refused(club, op, "!ref tourney correct p1 beat by p3")
    assert (await op.say("!yes")).has("who.nobody")
    await refused(club, op, "!ref tourney correct p1 p3 beat", "command.usage")
