import pytest

from bot.features.duels.commands import review
from tests.referee.club import ROOM


async def thrown_away(club, player, send):
    """A first strike that would very likely have won, given up."""
    await send("!practice")
    await send("!bid style 30 chrome 118")
    await send("!bid armor 1 wires 1")
    await send("!jackout")
    await send("!confirm")


async def test_a_review_is_private_and_names_the_costliest_step(club, razor):
    await thrown_away(club, razor, razor.say)
    told = await razor.say("!review")
    assert told.has("review.sent", to=ROOM)
    assert not told.has("review.line", to=ROOM)
    assert told.line("review.line")["luck"] == "+0"
    slip = told.line("review.slip")
    assert (str(slip["chosen"]), str(slip["better"])) == ("!jackout", "!attack")
    assert int(slip["cost"]) > 90


async def test_an_onlooker_hears_of_both_deckers_but_not_of_a_private_practice(club, razor, moth):
    await thrown_away(club, razor, razor.say)
    await thrown_away(club, razor, razor.msg)
    assert (await moth.msg("review")).has("review.none")
    assert (await moth.msg("review 2")).has("replay.unknown")
    told = await moth.msg("review duel #1")
    assert len(told.lines("review.slip") + told.lines("review.flawless")) == 2


async def test_a_live_duel_is_not_reviewed(club, razor, moth):
    await club.fight(razor, moth)
    assert (await razor.msg("review 1")).has("replay.live")
    assert (await razor.msg("review")).has("review.none")


async def test_the_thinking_is_off_the_queue_and_its_failure_is_answered(club, razor):
    await thrown_away(club, razor, razor.say)
    club.world.worker.start = lambda think, done: done(None)
    assert (await razor.msg("review")).keys == ["hint.lost"]


async def test_nobody_can_keep_the_house_busy_with_reviews(club, razor, monkeypatch):
    await thrown_away(club, razor, razor.say)
    await razor.msg("review")
    assert (await razor.msg("review")).has("review.too_soon")
    await club.wait(11)
    assert (await razor.msg("review")).has("review.line")
    monkeypatch.setattr(review, "MOST_STEPS", 3)
    assert (await razor.msg("review")).has("review.too_long")


@pytest.mark.parametrize("rules", ["standard", "league"])
async def test_a_lesson_played_as_advised_has_no_slip(club, razor, rules):
    await club.open(rules=rules)
    told = await razor.msg("!practice")
    assert told.keys.index("coach.bid") < told.keys.index("prompt.opening")
    while razor.live_duel:
        hint = (await razor.msg("!hint")).line("hint.line")["command"]
        await razor.msg(hint)
    assert (await razor.msg("!review")).has("review.flawless")


async def test_a_rated_duel_is_reviewed_by_its_rp(club, razor, moth):
    await club.accepted(razor, moth)
    await razor.msg("bid style 116 chrome 7")
    await moth.msg("bid armor 100 chrome 29 style 20 wires 1")
    await razor.msg("bid armor 26 wires 1")
    await razor.say("!reprogram 116 style wires")
    await moth.say("!jackout")
    slip = (await razor.msg("review")).line("review.slip")
    assert (slip["chosen"], slip["better"]) == (
        "!bid style 116 chrome 7",
        "!bid chrome 49 style 20",
    )
    assert " RP" in slip["cost"]
