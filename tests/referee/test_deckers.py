import re

import pytest

from adapters.events import Person, RoomDown
from tests.referee.club import guest


async def test_a_guests_seat_follows_the_nick_and_its_taker_gets_nothing(club, moth):
    razor = club.join(guest("Razor", "u@h"))
    await club.fight(razor, moth)
    await razor.become(guest("Blade", "u@h"))
    assert (await club.join(guest("Razor", "u@h")).say("!attack")).has("refusal.no_duel")
    assert (await razor.say("!trick")).has("action.trick")


async def test_a_returning_guest_needs_their_latest_nick_and_address(club):
    razor = club.join(guest("Razor", "u@h"))
    await razor.say("!handle Edge")
    await razor.leave()
    assert (await club.join(guest("Razor", "x@elsewhere")).say("!rep")).has(
        "decker.rep", name="Razor"
    )
    assert (await club.join(guest("Razor", "u@h")).say("!rep")).has("decker.rep", name="Edge")


async def test_a_guest_who_passes_through_anothers_nick_does_not_take_their_decker(club):
    first, second = club.join(guest("One", "u@h")), club.join(guest("Two", "u@h"))
    await first.say("!handle First")
    await second.say("!handle Second")
    await first.leave()
    await second.become(guest("One", "u@h"))
    assert second.decker.handle == "Second"
    await second.become(guest("Two", "u@h"))
    await first.come_back()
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
    assert (await razor.say("!jackout")).has("duel.end.jackout", loser="Razor")
    assert (await razor.say("!rep")).has("decker.rep", name="Rich")


async def test_a_seat_stays_with_the_account_that_took_it(club, moth):
    razor = club.join(Person("Razor", "razor", "razor!u@h"))
    await club.fight(razor, moth)
    await razor.become(guest("Razor", "u@h"))
    assert (await razor.say("!trick")).has("refusal.no_duel")
    assert (await club.join(Person("Phone", "razor", "phone!p@q")).say("!trick")).has(
        "action.trick"
    )


@pytest.mark.parametrize(
    ("policy", "accounts", "origin", "key"),
    [
        ("auto", False, "b@h", "stakes.rated"),
        ("auto", False, "a@h", "stakes.same_origin"),
        ("auto", True, "b@h", "stakes.guest"),
        ("rated", True, "b@h", "stakes.rated"),
        ("friendly", False, "b@h", "stakes.guest"),
        ("refused", True, "b@h", "decker.guests_refused"),
    ],
)
async def test_guests_play_as_the_network_allows(club, policy, accounts, origin, key):
    await club.open(network={"guests": policy})
    club.net.has_accounts = accounts
    club.join(guest("Moth", origin))
    assert (await club.join(guest("Razor", "a@h")).say("!challenge moth")).has(key)


@pytest.mark.parametrize(
    ("handle", "key", "fields"),
    [
        ("1337", "handle.number", {}),
        ("Attack", "handle.reserved", {}),
        ("netDUEL", "handle.reserved", {}),
        ("ＭＯＴＨ", "handle.is_a_nick", {}),
        ("ZEdge", "handle.taken", {}),
        ("ｚｅｄｇｅ", "handle.taken", {}),
        ("zed\u3164ge", "handle.taken", {}),
        ("x" * 25, "handle.too_long", {"most": 24}),
        ("!quit", "handle.illegible", {}),
        ("net/Moth", "handle.illegible", {}),
        ("@room", "handle.illegible", {}),
        ("two words", "help.handle", {}),
    ],
)
async def test_a_wrong_handle_is_refused(club, razor, moth, handle, key, fields):
    await moth.say("!handle zedge")
    assert (await razor.say(f"!handle {handle}")).has(key, **fields)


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
    choices = (await razor.say("!challenge moth")).line("who.which")["choices"]
    assert re.findall(r"\w+/\w+", choices) == ["net/moth", "far/moth"]
    await razor.say("!challenge far/moth")
    assert other.decker.handle == "Moth2"


async def test_the_ignored_are_not_heard_and_cannot_be_challenged(club, razor):
    await club.open(ignore=["net/irc_*"])
    assert await club.join("irc_moth").say("!help") == ""
    assert (await razor.say("!challenge irc_moth")).has("who.nobody")


async def test_a_private_command_applies_to_the_room_last_used(club):
    await club.open(
        arenas={"a": {"rooms": ["net/#a"]}, "b": {"rooms": ["net/#b"], "rules": "league"}}
    )
    club.join("Razor", room="#a")
    razor = club.join("Razor", room="#b")
    assert (await razor.msg("rules arena")).has("rules.arena", preset="standard")
    await razor.say("!top")
    assert (await razor.msg("rules arena")).has("rules.arena", preset="league")


async def test_a_reboot_is_for_the_broke_confirmed_and_once_a_day(club, razor, moth, op):
    assert (await razor.say("!reboot")).has("reboot.too_rich", least=2_300)
    await op.say("!ref rp razor -12701 test")
    assert (await razor.say("!challenge moth")).has("challenge.broke", least=2_300)
    await razor.say("!reboot")
    assert razor.rp == 2_299
    assert (await razor.say("!confirm")).has("reboot.done", rp=15_000)
    await op.say("!ref rp razor -20000 test")
    assert (await razor.say("!reboot")).has("reboot.too_soon")
    await club.wait(86_400)
    assert (await razor.say("!reboot")).has("command.confirm")


@pytest.fixture
async def twin(club):
    await club.open(rooms=["net/#arena", "far/#pit"])
    return club.join("Twin", "far", "#pit")


async def code_for(player):
    return (await player.msg("link")).line("link.code")["code"]


async def test_a_decker_with_no_rated_duel_is_absorbed(club, razor, moth, twin):
    await club.beat(moth, razor)
    code = await code_for(twin)
    await razor.msg(f"link {code.lower()}")
    assert (await razor.msg("!confirm")).has("link.done", name="Razor")
    assert (twin.decker, twin.rp) == (razor.decker, 14_300)
    assert (await moth.msg(f"link {code}")).has("link.unknown_code")
    await razor.say("!challenge")
    assert (await twin.say("!accept")).has("challenge.yourself")


async def test_the_lower_rp_stands_once_confirmed_and_the_grudge_carries_over(
    club, razor, moth, twin, op
):
    await club.beat(razor, club.join("Zed"))
    await club.beat(moth, twin)
    await club.beat(moth, club.join("Kit"))
    assert (await twin.msg(f"link {await code_for(razor)}")).has(
        "link.stake", first=16_400, second=14_300, rp=14_300
    )
    assert razor.rp == 16_400
    await twin.msg("confirm")
    assert (await razor.say("!rep")).has("decker.rep", rp=14_300)
    assert (await razor.say("!rep")).has("decker.rep", wins=1, losses=1)
    assert (await razor.say("!challenge moth")).has("stakes.grudge")
    assert (await op.say("!ref void 2")).has("ref.void_reset")


async def test_a_link_sheds_no_mute_and_no_fine(club, razor, twin, op):
    code = await code_for(razor)
    await op.say("!ref mute twin 1d")
    await op.say("!ref rp twin -500 fine")
    await twin.msg(f"link {code}")
    await twin.msg("confirm")
    assert (await razor.say("!avatar a toad")).has("decker.muted")
    assert razor.rp == 14_500


async def test_a_code_expires_is_spoiled_in_public_and_is_refused_in_a_duel(
    club, razor, moth, twin
):
    code = await code_for(razor)
    await club.wait(601)
    assert (await twin.msg(f"link {code}")).has("link.unknown_code")
    code = await code_for(razor)
    assert (await twin.say(f"!link {code}")).has("link.spoiled")
    assert (await twin.msg(f"link {code}")).has("link.unknown_code")
    code = await code_for(razor)
    await club.accepted(razor, moth)
    assert (await twin.msg(f"link {code}")).has("decker.in_duel")


async def test_a_linked_decker_can_carry_on_from_the_other_network(club, razor, moth, twin):
    await twin.msg(f"link {await code_for(razor)}")
    await twin.msg("!confirm")
    await club.fight(razor, moth)
    await twin.say("!trick")
    assert {heard.network for heard in club.latest} == {"net", "far"}


async def test_a_flooder_is_told_once_but_never_loses_a_due_action(club, razor, moth):
    await club.open(network={"throttle": {"commands_per_minute": 3}})
    await club.fight(razor, moth)
    told = [await razor.say("!top") for _ in range(6)]
    assert [each.has("command.slow_down") for each in told] == [
        False,
        False,
        True,
        False,
        False,
        False,
    ]
    assert told[3:] == ["", "", ""]
    slips = [await razor.say("!tap armor 1") for _ in range(5)]
    assert [each.has("refusal.tap_closed") for each in slips] == [True, True, True, False, False]
    assert (await razor.say("!trick")).has("action.trick")
    assert await razor.say("!trick") == ""
    await club.wait(61)
    assert (await razor.say("!top")).has("decker.empty_ladder")


async def test_a_guest_who_returns_logged_in_keeps_their_decker_and_plays_rated(club, moth):
    razor = club.join(guest("Razor", "u@h"))
    await razor.say("!handle Edge")
    await razor.leave()
    told = await club.join(Person("Razor", "razor", "razor!u@h")).say("!challenge moth")
    assert told.has("challenge.direct", challenger="Edge")
    assert told.has("stakes.rated")


async def test_a_link_leaves_an_archived_ladder_alone(club, razor, twin, boss):
    await club.beat(razor, twin)
    await boss.say("!ref season Two")
    await boss.say("!confirm")
    await twin.msg(f"link {await code_for(razor)}")
    assert (await twin.msg("confirm")).has("link.done")
    told = await razor.say("!top 1")
    assert told.has("decker.rung", rank=1, name="Razor", rp=16_400)
    assert told.has("decker.rung", rank=2, name="Twin", rp=14_300)


async def test_a_seat_does_not_move_to_a_room_that_is_down(club, razor, moth, twin):
    await twin.msg(f"link {await code_for(razor)}")
    await twin.msg("!confirm")
    await club.fight(razor, moth)
    club.far.sink(RoomDown("#pit", "kicked"))
    told = await twin.msg("!trick")
    assert told.has("prompt.turn", name="Moth")
    assert told.has("prompt.clock", time="2m")


async def test_a_guest_cannot_log_in_and_accept_their_own_challenge(club):
    await club.open(network={"guests": "rated"})
    await club.join("Owner").say("!handle Rich")
    razor = club.join(guest("Razor"))
    await razor.say("!challenge")
    await razor.become(Person("Razor", "owner", razor.person.mask))
    assert (await razor.say("!accept")).has("challenge.yourself")
