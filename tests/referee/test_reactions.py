"""A thumb on a message answers what that message offers, and nothing else."""

import pytest

from adapters.interface import ToRoom


@pytest.fixture
def offered(club):
    """What each message to a room has offered, where it offered anything."""
    offers, send = [], club.net.send

    async def record(message):
        if isinstance(message, ToRoom) and message.offers:
            offers.append(message.offers)
        await send(message)

    club.net.send = record
    return offers


async def thumb(player, answer, offers):
    return await player.say(answer, addressed=True, answers=offers)


async def test_a_thumb_answers_that_challenge_of_several(club, razor, moth, offered):
    zed = club.join("Zed")
    await razor.say("!challenge Moth")
    await zed.say("!challenge Moth")
    assert not await thumb(club.join("Fan"), "yes", offered[0])
    assert (await thumb(moth, "no", offered[0])).has("challenge.declined")
    assert (await thumb(moth, "yes", offered[1])).has("duel.opening")
    assert zed.live_duel and not razor.live_duel


async def test_a_thumb_on_an_old_challenge_accepts_no_new_one(club, razor, moth, offered):
    await razor.say("!challenge Moth friendly")
    await club.wait(400)
    await razor.say("!challenge Moth")
    assert not await thumb(moth, "yes", offered[0])


async def test_thumbs_enter_a_tournament_and_answer_its_call(club, razor, moth, op, offered):
    await op.say("!ref tourney open knockout")
    assert not await thumb(razor, "no", offered[0])
    for player in (razor, moth):
        assert (await thumb(player, "yes", offered[-1])).has("tourney.joined")
    assert not await thumb(moth, "yes", offered[0])
    await op.say("!ref tourney start")
    call = offered[-1]
    await thumb(razor, "yes", call)
    assert (await thumb(moth, "yes", call)).has("duel.opening")
