"""One command from an operator is enough."""

import pytest

from tests.referee.club import ROOM, guest


@pytest.fixture
async def troll(club, moth):
    troll = club.join(guest("Slur", "troll@hall"))
    await troll.say("!avatar a vile toad")
    await club.fight(troll, moth)
    await troll.msg("!trick vile words")
    await moth.say("!trick go away, slur")
    return troll


def words(messages):
    return " ".join(each.words for each in messages).lower()


async def test_a_ban_hides_a_name_and_words_until_it_is_lifted(club, troll, moth, op):
    told = await op.say("!ref ban slur 1d: Slur is vile")
    assert told.has("ref.banned") and "slur" not in told.lower()
    said = [*(await troll.say("!trick vile")).messages, *(await moth.say("!trick slur!")).messages]
    await troll.say("!jackout")
    for command in ("replay 1", "recap 1", "history", "rep slur", "top"):
        said += (await moth.msg(command)).messages
    assert f"hidden:{troll.decker.id}" in words(said)
    assert "slur" not in words(said) and "vile" not in words(said)
    await op.say(f"!ref unban Hidden:{troll.decker.id}")
    replay = await moth.msg("replay 1")
    assert "Slur: “vile words”" in replay and "go away, slur" in replay


@pytest.mark.parametrize("order", ["ban slur", "rename slur Lamb"])
async def test_their_prompts_go_in_private_and_the_room_never_hears_their_nick(
    club, troll, moth, op, order
):
    await op.say(f"!ref {order}")
    start = len(club.transcript)
    await troll.say("!trick")
    await troll.say("!trick")  # out of turn
    assert (await moth.say("!trick")).has("prompt.turn", to=troll.person.key)
    await club.wait(100)
    room = [each for each in club.transcript[start:] if each.to == ROOM]
    assert room and "slur" not in words(room)
    assert not [span for each in room for span in each.text if span.person == troll.person.key]


async def test_a_banned_person_is_told_once_whatever_nick_they_take(club, op):
    troll = club.join(guest("Slur", "troll@hall"))
    await op.say("!ref ban slur 1d spam")
    told = await troll.say("!help")
    assert told.has("decker.banned", to=troll.person.key) and len(told.messages) == 1
    twin = club.join(guest("Slur2", "troll@hall"))
    for command in ("!help", "!top", "!roll 1d6", "!challenge anyone", "!atack", "!attack"):
        assert await troll.say(command) + await troll.msg(command) + await twin.say(command) == ""
    await club.wait(86_400)
    assert await troll.say("!top") != ""


async def test_a_rename_covers_an_avatar_or_signature_that_holds_the_old_name(club, moth, op):
    troll = club.join("Slur")
    await troll.say("!avatar the xXSLURXx")
    await troll.say("!signature a fine lunge")
    await club.beat(moth, troll)
    await club.fight(troll, moth)
    await op.say("!ref rename slur Lamb")
    told = await troll.say("!attack") + await troll.say("!avatar") + await moth.msg("replay 1")
    assert "slur" not in told.lower()
    assert (await troll.say("!signature")).has("persona.signature", signature="a fine lunge")


@pytest.mark.parametrize("how", ["kicked", "silenced"])
async def test_whom_the_room_has_shut_out_does_not_speak_through_the_referee(
    club, troll, moth, how
):
    await moth.say("!table open checks")
    if how == "kicked":
        await troll.leave()
    else:
        club.net.silenced.add((ROOM, troll.person.key))
    start = len(club.transcript)
    for _ in range(10):
        assert (await troll.msg("!trick vile again")).has("duel.turn", to=ROOM)
        await moth.say("!trick")
    for command in ("note vile", "check climb vs 5: vile", "sheet name Vile", "handle Vile"):
        await troll.msg(f"!{command}")
        await troll.msg("!yes")
    assert "vile" not in words(each for each in club.transcript[start:] if each.to == ROOM)


async def test_the_bans_and_mutes_in_force_are_listed_in_private(club, razor, moth, op):
    assert (await op.say("!ref bans")).has("ref.no_bans")
    await op.say("!ref ban razor 2h spam")
    await op.say("!ref mute moth")
    told = await op.say("!ref bans")
    assert told.has("ref.listed_ban", name="Razor", to="op") and "spam" in told
    assert told.has("ref.listed_mute", name="Moth")
    await club.wait(7200)
    assert not (await op.say("!ref bans")).has("ref.listed_ban")


async def test_a_guests_ban_can_cover_their_host(club, razor, op):
    club.join(guest("Slur", "troll@hall"))
    neighbour, away = club.join(guest("Pixel", "px@hall")), club.join(guest("Away", "px@home"))
    assert (await op.say("!ref ban razor host")).has("ref.not_a_guest")
    assert (await op.say("!ref ban slur host 1d")).has("ref.host_question", names="Pixel")
    assert (await neighbour.say("!challenge anyone")).has("challenge.open")
    assert (await op.say("!confirm")).has("ref.with_host")
    again = club.join(guest("Sheep", "wolf@hall"))
    assert (await again.say("!challenge anyone")).has("decker.banned")
    assert (await away.say("!challenge anyone")).has("challenge.open")
