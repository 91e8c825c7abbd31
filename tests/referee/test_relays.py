"""People behind a relay bot, or behind RELAYMSG."""

import pytest

from adapters.events import Person, Said
from tests.referee.club import ROOM, guest


@pytest.fixture
async def bridge(club):
    """It is an op and an admin, none of which may rub off."""
    await club.open(relays=["net/bridge"], admins=["net/bridge"])
    return club.join("Bridge", op=True)


async def relaymsg(club, name, words, by):
    club.net.sink(Said(Person(name, mask=f"{name}!relay@host"), ROOM, words, relayed_by=by))
    return await club.settle()


@pytest.mark.parametrize(
    "line",
    ["<alice> !rep", "[discord] <alice> !rep", "<a\u200blice> Netduel: rep", "<@alice>: ！rep"],
)
async def test_they_ask_under_their_own_name(bridge, line):
    assert (await bridge.say(line, from_bot=True)).has("decker.rep", name="alice")


async def test_unnamed_relays_and_the_relays_own_words_are_ignored(club, bridge, razor):
    assert not await razor.say("<alice> !rep")
    assert not await relaymsg(club, "alice/discord", "!rep", razor.person)
    assert not await relaymsg(club, "alice/discord", "!rep", Person(""))
    assert not await bridge.say("!rep")
    assert not await bridge.msg("<alice> !link")
    assert not await bridge.say("<mallory> <alice> !rep")
    assert (await razor.say("!challenge bridge")).has("who.nobody")


@pytest.mark.parametrize("bidding", ["staged", "sealed"])
async def test_a_whole_friendly_with_bids_in_the_room(club, bridge, razor, bidding):
    await club.open(relays=["net/bridge"], rules={"bidding": bidding})
    await bridge.say("<alice> hello all")
    assert (await razor.say("!challenge alice")).has("stakes.relayed")
    await bridge.say("<alice> yes")
    assert (await razor.msg("bid style 40 armor 30")).has("prompt.relayed", to=ROOM)
    await bridge.say("<alice> bid 30 60 35 15")
    await razor.msg("60 10")
    await club.restart()
    await razor.say("!trick")
    assert (await bridge.say("<bob> !attack")).has("refusal.no_duel")
    assert (await bridge.say("<Alice> !jackout")).has("duel.pay.friendly")
    assert (await bridge.say("<alice> !replay 1")).has("replay.relayed")
    assert {message.to for message in club.transcript} == {ROOM, "razor"}


async def test_their_clock_runs(club, bridge):
    await bridge.say("<alice> !challenge")
    await bridge.say("<bob> !join")
    assert (await club.wait(180 + 61)).has("duel.cancelled.timeout", name="alice")


async def test_a_rated_open_challenge_becomes_a_friendly(bridge, razor):
    await razor.say("!challenge")
    await bridge.say("<alice> !accept")
    assert not razor.live_duel.rated


async def test_they_have_neither_rights_nor_anothers_decker(club, bridge, razor, moth):
    for name in ("alice", "Bridge"):
        assert (await bridge.say(f"<{name}> !ref close")).has("ref.operators_only")
    assert (await bridge.say("<Moth> !challenge")).has("challenge.open", challenger="Moth2")
    await club.fight(razor, club.join("Ash"))
    assert (await bridge.say("<Razor> !jackout")).has("refusal.no_duel")
    told = await bridge.say("<alice> !challenge moth")
    assert told.has("who.which", choices="net/moth or handle:Moth2")
    assert (await bridge.say("<!kick> !attack")).has("command.to", name="kick")


async def test_an_operator_cannot_attach_them_to_a_guests_decker(club, bridge, op):
    lost = club.join(guest("Lost"))
    await lost.say("!handle Lost")
    await lost.leave()
    await bridge.say("<alice> hi")
    assert (await op.say("!ref attach alice Lost")).has("ref.attach_relayed")


async def test_a_ban_is_of_one_person(bridge, op):
    await bridge.say("<alice> hi")
    await op.say("!ref ban alice")
    assert (await bridge.say("<alice> !challenge")).has("decker.banned")
    assert (await bridge.say("<bob> !challenge")).has("challenge.open")


async def test_relaymsg(club, bridge, razor):
    told = await relaymsg(club, "alice/discord", "!challenge", bridge.person)
    assert told.has("challenge.open", challenger="alice")
    told = await relaymsg(club, "alice/telegram", "!withdraw", bridge.person)
    assert told.has("challenge.none_to_withdraw")
    await razor.say("!accept alice/discord")
    assert razor.live_duel.challenger.handle == "alice"


async def test_relaymsg_from_a_server_that_does_not_say_who_relayed(club, razor):
    await club.open(relays=["net/*/discord"])
    await relaymsg(club, "alice/discord", "!challenge", Person(""))
    await razor.say("!accept")
    assert razor.live_duel


async def test_they_are_absent_when_their_relay_is(bridge, razor):
    await bridge.say("<alice> !handle Edge")
    await bridge.leave()
    assert (await razor.say("!challenge Edge")).has("who.absent")
