"""The referee's side of Matrix: lagging servers, threads, edits and spoilers."""

import pytest

from adapters import events as net
from adapters.interface import ToRoom
from tests.referee.club import ROOM

TURN = GRACE = 120


@pytest.fixture
def lagging(club):
    """The keys that the network cannot vouch for."""
    keys = {"razor"}
    club.net.could_have_answered = lambda key, room, asked, due: key not in keys
    return keys


async def test_a_move_that_lagged_counts(club, razor, moth, lagging):
    await club.fight(razor, moth)
    assert (await club.wait(TURN + 30)).has("lag.waiting", name="Razor")
    await razor.say("!moves")
    assert razor.live_duel.duel.actor.name == "DEFENDER"
    told = await club.wait(TURN)
    assert told.has("clock.attack_for", name="Moth") and not told.has("lag.waiting")


async def test_evidence_ends_the_wait(club, razor, moth, lagging):
    await club.fight(razor, moth)
    asked = []
    await club.wait(TURN + 30)
    club.net.could_have_answered = lambda *question: asked.append(question) or True
    assert (await club.wait(3)).has("clock.attack_for", name="Razor")
    assert asked == [("razor", ROOM, TURN + 33, 33)]


async def test_a_silent_server_wins_one_grace_in_a_whole_duel(club, razor, moth, lagging):
    await club.fight(razor, moth)
    await club.wait(TURN + 89)
    await razor.say("!moves")
    await club.restart()
    await moth.say("!moves")
    assert not (await club.wait(TURN + GRACE - 91)).has("clock.attack_for")
    assert (await club.wait(1)).has("clock.attack_for", name="Razor")


async def test_leaving_adds_no_second_grace(club, razor, moth, lagging):
    await club.fight(razor, moth)
    await club.wait(TURN + 89)
    await razor.say("!moves")
    await moth.say("!moves")
    await razor.leave()
    assert (await club.wait(TURN + GRACE - 90)).has("clock.attack_for", name="Razor")


@pytest.mark.parametrize("answers", [True, False])
async def test_a_called_match_waits_one_grace(club, razor, moth, op, lagging, answers):
    await op.say("!ref tourney open knockout")
    for player in (razor, moth):
        await player.say("!tourney join")
    await op.say("!ref tourney start")
    await moth.say("!accept")
    assert (await club.wait(90 + GRACE - 1)).has("lag.waiting", name="Razor")
    if answers:
        await razor.say("!accept")
    assert (await club.wait(1)).has("challenge.last_call") is not answers
    assert bool(razor.live_duel) is answers


async def test_an_edit_tries_a_refused_command_again_and_cannot_change_one_that_acted(
    club, razor, moth
):
    await club.accepted(razor, moth)
    await razor.msg("bid style 4000 armor 30", event_id="$1")
    await razor.msg("bid style 40 armor 30", event_id="$2", edits="$1")
    assert razor.live_duel.duel.challenger.bid.style == 40
    before = club.snapshot()
    assert (await razor.msg("!jackout", event_id="$3", edits="$1")).has("edit.stands")
    assert club.snapshot() == before


@pytest.mark.parametrize("words", ["!bid style 41 armor 30", "bid style 41 armor 30"])
async def test_a_bid_in_a_spoiler_is_not_passed_on(club, razor, moth, words):
    await club.accepted(razor, moth)
    before = club.snapshot()
    assert (await razor.say(words, spoiler=True)).has("spoiler.refused")
    assert club.snapshot() == before
    await razor.msg(words, spoiler=True)
    assert razor.live_duel.duel.challenger.bid.style == 41


async def test_a_reply_is_a_command_but_talk_in_one_is_left_alone(club, razor, moth, op):
    await club.fight(razor, moth)
    reply = {"addressed": True, "in_passing": True}
    assert not (await op.say("ooh, nice one", **reply)).keys
    assert (await razor.say("jackout is for cowards", **reply)).has("duel.jackout_question")
    await razor.say("moves", **reply)
    assert razor.live_duel.duel.actor.name == "DEFENDER"


@pytest.mark.parametrize("why", ["withheld", "unverified", "unknown device", "plain"])
async def test_the_sender_is_told_why_a_message_was_not_read(club, razor, why):
    club.net.sink(net.Unreadable(razor.person, None, why))
    assert (await club.settle()).has(f"unreadable.{why.replace(' ', '_')}")


@pytest.fixture
def sent(club):
    """What goes to rooms, on a network with threads."""
    messages, send = [], club.net.send

    async def record(message):
        if isinstance(message, ToRoom):
            messages.append(message)
        await send(message)

    club.net.send, club.net.has_threads = record, True
    return messages


@pytest.mark.parametrize("words", ["!status", "!attack", "!challenge Moth", "!roll 2d6"])
async def test_a_command_is_answered_in_its_thread(club, razor, moth, sent, words):
    await razor.say(words, thread="$topic")
    assert [message.thread for message in sent] == ["$topic"]


@pytest.mark.parametrize("has_threads", [True, False])
async def test_with_threads_only_the_opening_and_result_are_in_the_main_timeline(
    club, razor, moth, sent, has_threads
):
    club.net.has_threads = has_threads
    await club.open(threads=True)
    await razor.say("!challenge Moth")
    sent.clear()
    await moth.say("!accept")
    await club.bid(razor, moth)
    await club.restart()
    await razor.say("!moves")
    await moth.say("!jackout")
    opening, *middle, result = sent
    assert (opening.thread, result.thread, moth.live_duel) == (None, None, None)
    assert {message.thread for message in middle} == {opening.transaction if has_threads else None}
