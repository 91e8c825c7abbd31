import re

import pytest

from adapters.events import Person, RoomDown
from tests.referee.club import guest


async def test_a_guests_seat_follows_the_nick_and_its_taker_gets_nothing(club, moth):
    razor = club.join(guest("Razor", "u@h"))
    await club.fight(razor, moth)
    await razor.become(guest("Blade", "u@h"))
    assert "not in a duel" in await club.join(guest("Razor", "u@h")).say("!attack")
    assert "Trick" in await razor.say("!trick")


async def test_a_returning_guest_needs_their_latest_nick_and_address(club):
    razor = club.join(guest("Razor", "u@h"))
    await razor.say("!handle Edge")
    await razor.leave()
    assert (await club.join(guest("Razor", "x@elsewhere")).say("!rep")).startswith("Razor:")
    assert (await club.join(guest("Razor", "u@h")).say("!rep")).startswith("Edge:")


async def test_a_guest_who_passes_through_anothers_nick_does_not_take_their_decker(club):
    first, second = club.join(guest("One", "u@h")), club.join(guest("Two", "u@h"))
    await first.say("!handle First")
    await second.say("!handle Second")
    await first.leave()
    await second.become(guest("One", "u@h"))
    assert second.decker.handle == "Second"
    await second.become(guest("Two", "u@h"))
    assert first.decker.handle == "First"


async def test_a_guest_who_identifies_keeps_their_decker_if_the_account_has_none(club):
    razor = club.join(guest("Razor"))
    await razor.say("!handle Edge")
    await razor.become(Person("Razor", "razor", razor.person.mask))
    await razor.become(Person("Other", "razor", "other!new@place"))
    assert razor.decker.handle == "Edge"


async def test_a_seat_stays_with_the_guest_who_took_it(club, moth):
    owner = club.join("Owner")
    await owner.say("!handle Rich")
    razor = club.join(guest("Razor"))
    await club.fight(razor, moth)
    await razor.become(Person("Razor", "owner", razor.person.mask))
    assert "Razor jacks out" in await razor.say("!jackout")
    assert (await razor.say("!rep")).startswith("Rich:")


async def test_a_seat_stays_with_the_account_that_took_it(club, moth):
    razor = club.join(Person("Razor", "razor", "razor!u@h"))
    await club.fight(razor, moth)
    await razor.become(guest("Razor", "u@h"))
    assert "not in a duel" in await razor.say("!trick")
    assert "Trick" in await club.join(Person("Phone", "razor", "phone!p@q")).say("!trick")


@pytest.mark.parametrize(
    ("policy", "accounts", "origin", "told"),
    [
        ("auto", False, "b@h", "Rated."),
        ("auto", False, "a@h", "same address"),
        ("auto", True, "b@h", "as a guest is playing"),
        ("rated", True, "b@h", "Rated."),
        ("friendly", False, "b@h", "as a guest is playing"),
        ("refused", True, "b@h", "only those logged in"),
    ],
)
async def test_guests_play_as_the_network_allows(club, policy, accounts, origin, told):
    await club.open(network={"guests": policy})
    club.net.has_accounts = accounts
    club.join(guest("Moth", origin))
    assert told in await club.join(guest("Razor", "a@h")).say("!challenge moth")


@pytest.mark.parametrize(
    ("handle", "why"),
    [
        ("1337", "number"),
        ("Attack", "command"),
        ("netDUEL", "my own name"),
        ("ＭＯＴＨ", "member's nick"),
        ("ZEdge", "taken"),
        ("ｚｅｄｇｅ", "taken"),
        ("zed\u3164ge", "taken"),
        ("x" * 25, "at most 24"),
        ("!quit", "one word"),
        ("net/Moth", "one word"),
        ("@room", "one word"),
        ("two words", "!handle NAME"),
    ],
)
async def test_a_wrong_handle_is_refused(club, razor, moth, handle, why):
    await moth.say("!handle zedge")
    assert why in await razor.say(f"!handle {handle}")


@pytest.mark.parametrize(
    ("name", "handle"), [("top", "top2"), ("42", "decker"), ("x" * 40, "x" * 24), ("__", "decker")]
)
async def test_a_first_handle_is_made_legal(club, name, handle):
    player = club.join(name)
    await player.say("!challenge")
    assert player.decker.handle == handle


async def test_a_name_that_could_mean_two_people_is_asked_about(club, razor, moth):
    await club.open(rooms=["net/#arena", "far/#pit"])
    await moth.say("!challenge")
    other = club.join("Moth", "far", "#pit")
    assert "Say net/moth or far/moth" in await razor.say("!challenge moth")
    await razor.say("!challenge far/moth")
    assert other.decker.handle == "Moth2"


async def test_the_ignored_are_not_heard_and_cannot_be_challenged(club, razor):
    await club.open(ignore=["net/irc_*"])
    assert await club.join("irc_moth").say("!help") == ""
    assert "don't know anyone" in await razor.say("!challenge irc_moth")


async def test_a_private_command_applies_to_the_room_last_used(club):
    await club.open(
        arenas={"a": {"rooms": ["net/#a"]}, "b": {"rooms": ["net/#b"], "rules": "league"}}
    )
    club.join("Razor", room="#a")
    razor = club.join("Razor", room="#b")
    assert "written" in await razor.msg("rules arena")
    await razor.say("!top")
    assert "league" in await razor.msg("rules arena")


async def test_a_reboot_is_for_the_broke_confirmed_and_once_a_day(club, razor, moth, op):
    assert "only for those under 2,300" in await razor.say("!reboot")
    await op.say("!ref rp razor -12701 test")
    assert "rated duel needs 2,300" in await razor.say("!challenge moth")
    await razor.say("!reboot")
    assert razor.rp == 2_299
    assert "starts again on 15,000" in await razor.say("!confirm")
    await op.say("!ref rp razor -20000 test")
    assert "once a day" in await razor.say("!reboot")
    await club.wait(86_400)
    assert "!confirm" in await razor.say("!reboot")


@pytest.fixture
async def twin(club):
    await club.open(rooms=["net/#arena", "far/#pit"])
    return club.join("Twin", "far", "#pit")


async def code_for(player):
    return re.search(r"!link (\w+)", await player.msg("link"))[1]


async def test_a_decker_with_no_rated_duel_is_absorbed(club, razor, moth, twin):
    await club.beat(moth, razor)
    code = await code_for(twin)
    assert "now one decker, Razor" in await razor.msg(f"link {code.lower()}")
    assert (twin.decker, twin.rp) == (razor.decker, 14_300)
    assert "wrong, used or expired" in await moth.msg(f"link {code}")
    await razor.say("!challenge")
    assert "can't duel yourself" in await twin.say("!accept")


async def test_the_lower_rp_stands_once_confirmed_and_the_grudge_carries_over(
    club, razor, moth, twin, op
):
    await club.beat(razor, club.join("Zed"))
    await club.beat(moth, twin)
    await club.beat(moth, club.join("Kit"))
    assert "16,400 and 14,300 RP become 14,300" in await twin.msg(f"link {await code_for(razor)}")
    assert razor.rp == 16_400
    await twin.msg("confirm")
    assert "14,300 RP" in await razor.say("!rep")
    assert "Won 1, lost 1" in await razor.say("!rep")
    assert "Grudge" in await razor.say("!challenge moth")
    assert "linked since" in await op.say("!ref void 2")


async def test_a_link_sheds_no_ban_and_no_fine(club, razor, twin, op):
    code = await code_for(razor)
    await op.say("!ref ban twin 1d")
    await op.say("!ref rp twin -500 fine")
    await twin.msg(f"link {code}")
    await twin.msg("confirm")
    assert "banned" in await razor.say("!challenge")
    assert razor.rp == 14_500


async def test_a_code_expires_is_spoiled_in_public_and_is_refused_in_a_duel(
    club, razor, moth, twin
):
    code = await code_for(razor)
    await club.wait(601)
    assert "expired" in await twin.msg(f"link {code}")
    code = await code_for(razor)
    assert "cancelled it" in await twin.say(f"!link {code}")
    assert "expired" in await twin.msg(f"link {code}")
    code = await code_for(razor)
    await club.accepted(razor, moth)
    assert "is in a duel" in await twin.msg(f"link {code}")


async def test_a_linked_decker_can_carry_on_from_the_other_network(club, razor, moth, twin):
    await twin.msg(f"link {await code_for(razor)}")
    await club.fight(razor, moth)
    await twin.say("!trick")
    assert {heard.network for heard in club.latest} == {"net", "far"}


async def test_a_flooder_is_told_once_but_never_loses_a_due_action(club, razor, moth):
    await club.open(network={"throttle": {"commands_per_minute": 3}})
    await club.fight(razor, moth)
    told = [await razor.say("!top") for _ in range(6)]
    assert ["too many" in each for each in told] == [False, False, True, False, False, False]
    assert told[3:] == ["", "", ""]
    slips = [await razor.say("!tap armor 1") for _ in range(5)]
    assert ["winning Pose" in each for each in slips] == [True, True, True, False, False]
    assert "Trick" in await razor.say("!trick")
    assert await razor.say("!trick") == ""
    await club.wait(61)
    assert "Season" in await razor.say("!top")


async def test_a_guest_who_returns_logged_in_keeps_their_decker_and_plays_rated(club, moth):
    razor = club.join(guest("Razor", "u@h"))
    await razor.say("!handle Edge")
    await razor.leave()
    told = await club.join(Person("Razor", "razor", "razor!u@h")).say("!challenge moth")
    assert "Edge challenges" in told
    assert "Rated." in told


async def test_a_link_leaves_an_archived_ladder_alone(club, razor, twin, boss):
    await club.beat(razor, twin)
    await boss.say("!ref season Two")
    await boss.say("!confirm")
    await twin.msg(f"link {await code_for(razor)}")
    assert "now one decker" in await twin.msg("confirm")
    assert "1. Razor 16,400 · 2. Twin 14,300" in await razor.say("!top 1")


async def test_a_seat_does_not_move_to_a_room_that_is_down(club, razor, moth, twin):
    await twin.msg(f"link {await code_for(razor)}")
    await club.fight(razor, moth)
    club.far.sink(RoomDown("#pit", "kicked"))
    assert "Moth, you're up (2m)" in await twin.msg("!trick")


async def test_a_guest_cannot_log_in_and_accept_their_own_challenge(club):
    await club.open(network={"guests": "rated"})
    await club.join("Owner").say("!handle Rich")
    razor = club.join(guest("Razor"))
    await razor.say("!challenge")
    await razor.become(Person("Razor", "owner", razor.person.mask))
    assert "can't duel yourself" in await razor.say("!accept")
