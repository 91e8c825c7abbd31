"""The referee shares its rooms with other bots, and with people who want to be left alone."""

import pytest

from bot.chat.memory import PAUSE_SECONDS
from bot.features.duels.challenge.blocks import REST_SECONDS
from tests.referee.club import guest


@pytest.mark.parametrize("word", ["in", "call", "give", "check", "undo", "cancel"])
async def test_an_ordinary_word_needs_a_table_or_the_bots_name(razor, word):
    assert not await razor.say(f"!{word} 5")
    assert (await razor.say(f"{word} 5", addressed=True)).has("table.none")
    assert (await razor.msg(f"!{word} 5")).has("table.none")
    assert (await razor.say("!table undo")).has("table.none")
    await razor.say("!table open spellpunk")
    assert await razor.say(f"!{word} 5")


async def test_another_bots_commands_use_up_no_allowance(club, razor):
    await club.open(network={"throttle": True})
    for _ in range(40):
        assert not await razor.say("!check mail")
    assert (await razor.say("!rep")).has("decker.rep")


async def test_no_answer_starts_like_a_command(razor):
    for words in ("!help roll", "!rules attack", "!help ref"):
        assert (await razor.say(words))[0].isalpha()


@pytest.mark.parametrize("declined", [True, False])
async def test_a_challenge_that_was_not_taken_rests(club, razor, moth, op, declined):
    await razor.say("!challenge moth")
    assert (await razor.say("!challenge moth")).has("challenge.still_waiting")
    await (moth.say("!decline") if declined else club.wait(300))
    await club.restart()
    assert (await razor.say("!challenge moth friendly")).has("challenge.unwanted")
    told = await razor.msg("challenge moth")
    assert [message.to for message in told.messages] == ["razor"]
    assert (await razor.say("!challenge op")).has("challenge.direct")
    await club.wait(REST_SECONDS)
    assert (await razor.say("!challenge moth")).has("challenge.direct")


async def test_withdrawing_is_no_way_round(razor, moth):
    for _ in range(3):
        assert (await razor.say("!challenge moth")).has("challenge.direct")
        await razor.say("!withdraw")
    assert (await razor.say("!challenge moth")).has("challenge.unwanted")


async def test_those_who_want_to_duel_are_never_kept_apart(club, razor, moth):
    await razor.say("!challenge moth")
    await moth.say("!decline")
    await club.beat(razor, moth)
    for _ in range(5):
        assert (await club.beat(moth, razor, "friendly")).has("duel.end.jackout")


async def test_a_block_lasts_and_is_not_told(club, razor, moth, op):
    await op.say("!challenge moth")
    await moth.say("!decline")
    rested = await op.msg("challenge moth")
    told = await moth.say("!block razor")
    assert [message.to for message in told.messages] == ["moth"]
    await club.restart(down_for=10**6)
    assert await razor.msg("challenge moth") == rested
    await moth.say("!challenge")
    assert (await razor.say("!accept moth")).has("challenge.none_from")
    assert (await moth.msg("block")).has("block.list", names="Razor")
    assert (await moth.msg("unblock razor")).has("block.removed")
    assert (await moth.msg("unblock razor")).has("block.not_blocked")
    assert (await razor.say("!challenge moth")).has("challenge.direct")


@pytest.mark.parametrize(("origin", "reaches"), [("troll@den", False), ("web@hall", True)])
async def test_a_guests_block_covers_their_host_unless_it_is_shared(club, origin, reaches):
    moth, troll = club.join(guest("Moth", "web@hall")), club.join(guest("Troll", origin))
    await troll.say("!challenge moth")
    await moth.msg("block troll")
    assert (await club.join(guest("Zed")).say("!challenge moth")).has("challenge.direct")
    told = await club.join(guest("Other", origin)).say("!challenge moth")
    assert told.has("challenge.direct" if reaches else "challenge.unwanted")


async def test_a_block_declines_what_waits_and_follows_a_link(club, razor, moth):
    await razor.say("!challenge moth")
    assert (await moth.msg("block razor")).has("challenge.declined")
    fresh = club.join("Fresh")
    code = (await fresh.msg("link")).line("link.code")["code"]
    await razor.msg(f"link {code}")
    assert (await razor.msg("!confirm")).has("link.done")
    await club.wait(REST_SECONDS)
    assert (await fresh.say("!challenge moth")).has("challenge.unwanted")


@pytest.mark.parametrize("private", [True, False])
@pytest.mark.parametrize(
    ("reply", "most"),
    [
        ("I am away ({n})", 4),
        ("Hello, I am away", 5),
        ("What is {n}?", 21),
        ("404 not here", 21),
        ("status: away", 21),
        ("challenge", 22),
        ("!help", 61),
    ],
)
async def test_a_slow_auto_responder_is_left_with_the_last_word(club, razor, private, reply, most):
    await club.open(network={"throttle": True})
    for n in range(most + 1):
        words = reply.format(n=n)
        if not await (razor.msg(words) if private else razor.say(words, addressed=True)):
            break
        await club.wait(5)
    else:
        pytest.fail("the referee is still answering")


async def test_a_person_who_was_not_understood_still_has_commands(club, razor):
    for _ in range(3):
        assert (await razor.msg("blah blah")).has("command.unknown")
    assert (await razor.msg("blah blah")).has("command.no_progress")
    assert not await razor.msg("blah blah")
    await club.wait(PAUSE_SECONDS + 1)
    for _ in range(4):
        assert await razor.msg("blah blah")
    assert (await razor.msg("help")).has("guide.start")
    assert (await razor.msg("blah blah")).has("command.unknown")


async def test_a_marked_bot_is_not_heard(razor):
    assert not await razor.say("!help", from_bot=True)
    assert not await razor.msg("help", from_bot=True)
