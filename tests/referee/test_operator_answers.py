"""What the referee tells an operator is true."""

import re
from datetime import UTC, datetime, timedelta

import pytest


@pytest.mark.parametrize("words", ["rules league", "style_cap 75", "turn 90s", "voice plain"])
async def test_what_a_live_duel_keeps_is_set_for_later_duels(op, words):
    assert (await op.say(f"!ref set {words}")).has("ref.for_later_duels")


@pytest.mark.parametrize("words", ["flourishes off", "prefix .", "max_duels_per_room 5"])
async def test_what_holds_at_once_is_not_said_to_wait(op, words):
    told = await op.say(f"!ref set {words}")
    assert told.has("ref.set")
    assert not told.has("ref.for_later_duels")


async def test_each_start_time_that_is_suggested_is_taken(club, op):
    await op.say("!ref tourney open swiss")
    hint = await op.say("!ref tourney start at 25:00")
    assert hint.has("tourney.bad_time")
    day = datetime.fromtimestamp(club.timers.wall(), UTC) + timedelta(days=2)
    examples = re.findall(r"\b(?:in|at) [\w:+/ -]+", hint.replace("YYYY-MM-DD", f"{day:%F}"))
    assert len(examples) == 4
    for example in examples:
        assert (await op.say(f"!ref tourney start {example}")).has("ref.tourney_scheduled")


@pytest.mark.parametrize("before", ["ref", "ref tourney"])
async def test_unpause_is_pointed_to_resume(op, before):
    assert (await op.say(f"!{before} unpause")).has("command.near_miss", command=f"{before} resume")


@pytest.mark.parametrize("word", ["unvoid", "unredact", "tourney undrop", "tourney uncancel"])
async def test_an_undoing_is_not_pointed_to_the_deed_itself(op, word):
    assert not (await op.say(f"!ref {word} 1")).has("command.near_miss")


async def test_a_merge_is_not_said_to_be_for_good(club, boss, razor, moth):
    await club.beat(razor, moth)
    told = await boss.say("!ref merge razor moth")
    assert told.has("ref.merge_question") and told.has("link.stake")
    assert not told.has("link.question")


async def test_a_paused_tournament_promises_no_start_and_no_pairing(club, op, razor, moth):
    await op.say("!ref tourney open swiss 2 in 10m")
    await razor.say("!tourney join")
    await moth.say("!tourney join")
    await op.say("!ref tourney pause")
    await club.wait(700)
    told = await razor.say("!tourney")
    assert not told.has("tourney.starts") and told.has("tourney.starts_on_resume")
    for words in ["resume", "start", "pause", "advance razor"]:
        await op.say(f"!ref tourney {words}")
    told = await razor.say("!tourney")
    assert not told.has("tourney.being_paired") and told.has("tourney.paired_on_resume")
