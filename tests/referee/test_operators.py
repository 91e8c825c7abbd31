import json

import pytest

from adapters.events import Person
from bot.referee import COMMANDS
from tests.referee.club import ROOM, guest

REF = [command.name for command in COMMANDS.commands if command.name.split()[0] == "ref"]


@pytest.mark.parametrize("name", REF)
async def test_a_member_and_another_arenas_operator_cannot(club, razor, moth, name):
    await club.open(arenas={"a": {"rooms": ["net/#arena"]}, "b": {"rooms": ["net/#b"]}})
    await club.fight(razor, moth)
    club.join("Stranger", room="#b", op=True)
    before = club.snapshot()
    for player in (moth, club.join("Stranger")):
        assert "That's for" in await player.say(f"!{name} razor")
    assert club.snapshot() == before


async def test_rights_reach_only_the_rooms_own_arena(club, razor, moth):
    await club.open(arenas={"a": {"rooms": ["net/#arena"]}, "b": {"rooms": ["net/#b"]}})
    await club.beat(razor, moth)
    await club.fight(razor, moth)
    stranger = club.join("Stranger", room="#b", op=True)
    assert "no live duel" in await stranger.say("!ref abort 2")
    assert "no live duel" in await stranger.say("!ref forfeit razor")
    assert "no duel #1" in await stranger.say("!ref void 1")
    await stranger.say("!ref rp razor -100 spite")
    assert razor.rp == 16_400


@pytest.mark.parametrize(
    "words",
    [
        "pause 2",
        "extend moth 1m",
        "abort moth",
        "forfeit moth",
        "void 1",
        "rp op +5 me",
        "unban op",
    ],
)
async def test_only_an_admin_rules_on_their_own_affairs(club, op, moth, words):
    await club.beat(moth, op)
    await club.fight(op, moth)
    assert "your own duel or RP" in await op.say(f"!ref {words}")
    await club.open(admins=["net/op"])
    assert "your own duel or RP" not in await op.say(f"!ref {words}")


async def test_an_operator_who_has_never_played_cannot_pay_themselves(club, op):
    assert "your own duel or RP" in await op.say("!ref rp op +500 because")


async def test_a_pause_keeps_the_time_left_across_a_restart(club, razor, moth, op):
    await club.fight(razor, moth)
    await club.wait(50)
    assert "Operator Op paused duel #1, Razor vs Moth (lag)." in await op.say("!ref pause moth lag")
    assert "paused" in await razor.say("!attack")
    await club.restart(down_for=500)
    assert await club.wait(4000) == ""
    await op.say("!ref extend 1 20s")
    assert "Razor, you're up (1m30s)" in await op.say("!ref resume #1")
    assert "runs out" not in await club.wait(89)
    assert "runs out" in await club.wait(2)


async def test_an_extension_adds_to_what_is_left(club, razor, moth, op):
    await club.fight(razor, moth)
    await club.wait(60)
    assert "you're up (3m)" in await op.say("!ref extend razor 2m")
    assert "3m left" in await op.say("!ref list")


async def test_an_abort_takes_back_pose_rp_and_a_forfeit_settles_as_a_jackout(
    club, razor, moth, op
):
    await club.fight(razor, moth)
    club.roll(100, 1)
    await razor.say("!pose")
    await op.say("!ref abort razor")
    assert razor.rp == 15_000
    await club.fight(razor, moth)
    assert "Name the decker" in await op.say("!ref forfeit 2")
    assert "Moth forfeits" in await op.say("!ref forfeit moth")
    assert (razor.rp, moth.rp) == (16_400, 14_300)


async def test_a_match_needs_both_to_accept(club, razor, moth, op):
    await op.say("!ref match moth razor")
    assert "waits for Moth" in await razor.say("!accept")
    assert "accepted already" in await razor.say("!accept")
    await moth.say("!accept")
    assert moth.bout.challenger.handle == "Moth"


async def test_a_void_reverses_the_rp_and_the_grudge_once(club, razor, moth, op):
    await club.beat(razor, moth)
    assert "Moth 15,000 RP (+700)" in await op.say("!ref void 1 collusion")
    assert "Won 0" in await razor.say("!rep")
    assert "void already" in await op.say("!ref void 1")
    assert "Rated." in await razor.say("!challenge moth")
    assert json.loads(club.store.history.record(1))["voided"] is True


async def test_a_void_does_not_cross_a_reboot_or_a_season(club, razor, moth, boss):
    await club.beat(razor, moth)
    await boss.say("!ref rp moth -14,000 test")
    await moth.say("!reboot")
    await moth.say("!confirm")
    assert "rebooted" in await boss.say("!ref void 1")
    assert razor.rp == 16_400
    await club.beat(razor, moth)
    await boss.say("!ref season Two")
    await boss.say("!confirm")
    assert "closed season" in await boss.say("!ref void 2")


async def test_an_adjustment_during_a_duel_is_kept(club, razor, moth, op):
    await club.fight(razor, moth)
    await op.say("!ref rp moth +500 prize")
    assert "Moth 16,900 RP (+1,400)" in await razor.say("!jackout")


@pytest.mark.parametrize("words", ["razor 500 why", "razor +500", "razor +0 why", "razor +1e9 why"])
async def test_an_adjustment_needs_a_sign_and_a_reason(club, razor, op, words):
    assert "needs the sign and the reason" in await op.say(f"!ref rp {words}")


async def test_a_ban_runs_out_or_is_lifted_and_a_new_nick_is_no_escape(club, moth, op):
    razor = club.join(guest("Razor", "u@h"))
    await op.say("!ref ban razor 2 days spam")
    assert "banned from this arena's games for 2d (spam)" in await razor.say("!practice")
    assert "banned" in await club.join(guest("Fresh", "u@h")).say("!challenge")
    assert "banned" in await moth.say("!challenge razor")
    await club.wait(2 * 86_400 + 1)
    assert "challenges" in await razor.say("!challenge")
    await op.say("!ref ban razor")
    assert "Nobody has challenged" in await moth.say("!accept")
    await op.say("!ref unban razor")
    assert "challenges" in await razor.say("!challenge")


async def test_attach_gives_a_guest_their_seat_back(club, moth, op):
    razor = club.join(guest("Razor", "u@old"))
    await club.fight(razor, moth)
    back = club.join(guest("Razor_", "u@new"))
    await back.say("!challenge")
    assert "still connected" in await op.say("!ref attach Razor_ Razor")
    await razor.leave()
    assert "logging in" in await op.say("!ref attach Razor_ Moth")
    assert "gave the decker Razor back" in await op.say("!ref attach Razor_ Razor")
    assert "Trick" in await back.say("!trick")


async def test_closing_stops_new_duels_and_not_live_ones(club, razor, moth, op):
    await club.fight(razor, moth)
    await op.say("!ref close")
    await club.restart()
    assert "closed" in await op.say("!challenge")
    assert "Trick" in await razor.say("!trick")
    await op.say("!ref open")
    assert "challenges anyone" in await op.say("!challenge")


async def test_settings_are_for_later_duels_and_outlive_a_restart(club, razor, moth, op):
    await club.fight(razor, moth)
    for words in ("rules league", "style_cap 75", "turn 90", "voice plain"):
        assert "for later duels" in await op.say(f"!ref set {words}")
    assert "(2m)" in await razor.say("!trick")
    await moth.say("!jackout")
    await club.restart()
    assert "(1m30s)" in await club.fight(razor, moth)
    assert (razor.bout.duel.rules.style_cap, razor.bout.duel.rules.turn_limit) == (75, 60)
    assert {span.look for heard in club.latest for span in heard.text} <= {"plain", "call"}
    await op.say("!ref set rules default")
    assert "style_cap none" in await op.say("!ref set")


@pytest.mark.parametrize(
    ("words", "why"),
    [
        ("style_cap 19", "greater than or equal to 20"),
        ("rules chess", "'written' or 'league'"),
        ("turn soon", "length of time"),
        ("voice /etc/passwd", "street or plain"),
        ("colour red", "no option"),
        ("max_duels_per_room 0", "greater than or equal to 1"),
    ],
)
async def test_a_wrong_setting_changes_nothing(club, op, words, why):
    before = club.snapshot()
    assert why in await op.say(f"!ref set {words}")
    assert club.snapshot() == before


async def test_each_use_is_announced_and_kept_with_who_when_and_why(club, razor, op):
    await op.msg("ref rp razor +5 a fine tale")
    assert "Operator Op adjusted Razor's RP by +5, to 15,005 (a fine tale)." in club.told(ROOM)
    await club.wait(3600)
    assert (
        await op.say("!ref log") == "1h ago: Op adjusted Razor's RP by +5, to 15,005 (a fine tale)."
    )
    assert club.store.audit.latest(1, 1)[0].identity == "net/op"


async def test_a_season_is_for_admins_confirmed_and_stays_readable(club, razor, moth, op, boss):
    await club.beat(razor, moth)
    assert "admins" in await op.say("!ref season Spring")
    await club.fight(razor, moth)
    assert "Rated duels are live" in await boss.say("!ref season Spring")
    await op.say("!ref abort 2")
    await boss.say("!ref season Spring")
    assert razor.rp == 16_400
    assert "won by Razor on 16,400" in await boss.say("!confirm")
    assert razor.rp == 15_000
    assert "Razor 16,400" in await razor.say("!top 1")
    assert "Season Spring has no rated duel" in await razor.say("!top spring")


async def test_rights_are_checked_again_at_the_confirmation(club, boss):
    await boss.say("!ref season Spring")
    await club.open(admins=[])
    assert "admins" in await boss.say("!confirm")


@pytest.mark.parametrize(
    ("words", "told"),
    [
        ("set turn 2 minutes slow day", "set turn to 2m, for later duels (slow day)"),
        ("set turn 1m 30s", "set turn to 1m30s"),
        ("set turn 0.001", "set turn to 1s"),
        ("extend razor by 5 min", "added 5m"),
        ("ban zed for 1d spam", "from the games for 1d (spam)"),
        ("ban zed for spamming", "for good (for spamming)"),
        ("ban zed 1 month", "not how it goes"),
        ("ban zed 1y", "not how it goes"),
        ("match zed op friendly rematch", "Friendly, by request"),
    ],
)
async def test_times_and_terms_are_read_as_operators_type_them(club, razor, moth, op, words, told):
    club.join("Zed")
    await club.fight(razor, moth)
    assert told in await op.say(f"!ref {words}")


async def test_an_extension_outlasts_a_restart_and_ends_with_the_turn(club, razor, moth, op):
    await club.fight(razor, moth)
    await op.say("!ref extend razor 1h")
    assert "you're up (1h2m)" in await club.restart()
    assert "you're up (2m)" in await razor.say("!trick")


async def test_logging_out_does_not_make_an_operator_impartial(club, moth):
    razor = club.join(Person("Razor", "razor", "razor!u@h"))
    await club.fight(razor, moth)
    await razor.become(guest("Razor", "u@h"))
    await razor.become(guest("Other", "u@h"))
    club.net.operators.add((ROOM, razor.person.key))
    assert "your own duel" in await razor.say("!ref forfeit moth")


async def test_an_operator_cannot_seat_a_friend_as_their_opponent(club, op):
    moth = club.join(guest("Moth"))
    club.join(guest("Pal"))
    await club.fight(op, moth)
    await moth.leave()
    assert "your own duel" in await op.say("!ref attach Pal Moth")
