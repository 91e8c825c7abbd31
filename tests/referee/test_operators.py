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
        assert (await player.say(f"!{name} razor")).has("ref.*_only")
    assert club.snapshot() == before


async def test_rights_reach_only_the_rooms_own_arena(club, razor, moth):
    await club.open(arenas={"a": {"rooms": ["net/#arena"]}, "b": {"rooms": ["net/#b"]}})
    await club.beat(razor, moth)
    await club.fight(razor, moth)
    stranger = club.join("Stranger", room="#b", op=True)
    assert (await stranger.say("!ref abort 2")).has("status.no_such_duel")
    assert (await stranger.say("!ref forfeit razor")).has("status.no_such_duel")
    assert (await stranger.say("!ref void 1")).has("replay.unknown", number=1)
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
        "rp op +5 mine",
        "unban op",
    ],
)
async def test_only_an_admin_rules_on_their_own_affairs(club, op, moth, words):
    await club.beat(moth, op)
    await club.fight(op, moth)
    assert (await op.say(f"!ref {words}")).has("ref.own_affair")
    await club.open(admins=["net/op"])
    assert not (await op.say(f"!ref {words}")).has("ref.own_affair")


async def test_an_operator_who_has_never_played_cannot_pay_themselves(club, op):
    assert (await op.say("!ref rp op +500 because")).has("ref.own_affair")


async def test_a_pause_keeps_the_time_left_across_a_restart(club, razor, moth, op):
    await club.fight(razor, moth)
    await club.wait(50)
    told = await op.say("!ref pause moth lag")
    assert told.has("ref.announcement", name="Op")
    assert told.has("ref.paused")
    assert told.has("ref.duel", number=1, challenger="Razor", defender="Moth")
    assert told.has("ref.because", reason="lag")
    assert (await razor.say("!attack")).has("refusal.paused")
    await club.restart(down_for=500)
    assert await club.wait(4000) == ""
    await op.say("!ref extend 1 20s")
    told = await op.say("!ref resume #1")
    assert told.has("prompt.turn", name="Razor")
    assert told.has("prompt.clock", time="1m30s")
    assert not (await club.wait(89)).has("clock.attack_for")
    assert (await club.wait(2)).has("clock.attack_for")


async def test_an_extension_adds_to_what_is_left(club, razor, moth, op):
    await club.fight(razor, moth)
    await club.wait(60)
    told = await op.say("!ref extend razor 2m")
    assert told.has("prompt.turn")
    assert told.has("prompt.clock", time="3m")
    assert (await op.say("!ref list")).has("status.clock", time="3m")


async def test_an_abort_takes_back_pose_rp_and_a_forfeit_settles_as_a_jackout(
    club, razor, moth, op
):
    await club.fight(razor, moth)
    club.roll(100, 1)
    await razor.say("!pose")
    await op.say("!ref abort razor")
    assert razor.rp == 15_000
    await club.fight(razor, moth)
    assert (await op.say("!ref forfeit 2")).has("ref.name_the_loser")
    assert (await op.say("!ref forfeit moth")).has("duel.end.forfeit", loser="Moth")
    assert (razor.rp, moth.rp) == (16_400, 14_300)


async def test_a_match_needs_both_to_accept(club, razor, moth, op):
    await op.say("!ref match moth razor")
    assert (await razor.say("!accept")).has("challenge.ready", other="Moth")
    assert (await razor.say("!accept")).has("challenge.already_ready")
    await moth.say("!accept")
    assert moth.live_duel.challenger.handle == "Moth"


async def test_a_void_reverses_the_rp_and_the_grudge_once(club, razor, moth, op):
    await club.beat(razor, moth)
    assert (await op.say("!ref void 1 collusion")).has(
        "duel.pay.total", name="Moth", rp=15_000, change="+700"
    )
    assert (await razor.say("!rep")).has("decker.rep", wins=0)
    assert (await op.say("!ref void 1")).has("ref.void_again")
    assert (await razor.say("!challenge moth")).has("stakes.rated")
    assert json.loads(club.store.history.record(1))["voided"] is True


async def test_a_void_does_not_cross_a_season(club, razor, moth, boss):
    await club.beat(razor, moth)
    await club.beat(razor, moth)
    await boss.say("!ref season Two")
    await boss.say("!confirm")
    assert (await boss.say("!ref void 2")).has("ref.void_old_season")


async def test_an_adjustment_during_a_duel_is_kept(club, razor, moth, op):
    await club.fight(razor, moth)
    await op.say("!ref rp moth +500 prize")
    assert (await razor.say("!jackout")).has(
        "duel.pay.total", name="Moth", rp=16_900, change="+1,400"
    )


@pytest.mark.parametrize("words", ["razor 500 why", "razor +500", "razor +0 why", "razor +1e9 why"])
async def test_an_adjustment_needs_a_sign_and_a_reason(club, razor, op, words):
    assert (await op.say(f"!ref rp {words}")).has("help.ref_rp")


async def test_a_ban_runs_out_or_is_lifted_and_a_new_nick_is_no_escape(club, moth, op):
    razor = club.join(guest("Razor", "u@h"))
    await op.say("!ref ban razor 2 days spam")
    told = await razor.say("!practice")
    assert told.has("decker.banned")
    assert told.has("decker.ban_length", time="2d")
    assert told.has("ref.because", reason="spam")
    assert await club.join(guest("Fresh", "u@h")).say("!challenge") == ""
    assert (await moth.say("!challenge razor")).has("decker.banned")
    await club.wait(2 * 86_400 + 1)
    assert (await razor.say("!challenge")).has("challenge.open")
    await op.say("!ref ban razor")
    assert (await moth.say("!accept")).has("challenge.none")
    await op.say("!ref unban razor")
    assert (await razor.say("!challenge")).has("challenge.open")


async def test_attach_gives_a_guest_their_seat_back(club, moth, op):
    razor = club.join(guest("Razor", "u@old"))
    await club.fight(razor, moth)
    back = club.join(guest("Razor_", "u@new"))
    await back.say("!challenge")
    await razor.say("still here")
    assert (await op.say("!ref attach Razor_ Razor")).has("ref.attach_still_here")
    await razor.leave()
    assert (await op.say("!ref attach Razor_ Moth")).has("ref.attach_not_a_guest")
    assert (await op.say("!ref attach Razor_ Razor")).has("ref.attached", handle="Razor")
    assert (await back.say("!trick")).has("action.trick")


async def test_closing_stops_new_duels_and_not_live_ones(club, razor, moth, op):
    await club.fight(razor, moth)
    await op.say("!ref close")
    await club.restart()
    assert (await op.say("!challenge")).has("challenge.closed")
    assert (await razor.say("!trick")).has("action.trick")
    await op.say("!ref open")
    assert (await op.say("!challenge")).has("challenge.open")


async def test_settings_are_for_later_duels_and_outlive_a_restart(club, razor, moth, op):
    await club.fight(razor, moth)
    for words in ("rules league", "style_cap 75", "turn 90", "voice plain"):
        assert (await op.say(f"!ref set {words}")).has("ref.set")
    assert (await razor.say("!trick")).has("prompt.clock", time="2m")
    await moth.say("!jackout")
    await club.restart()
    assert (await club.fight(razor, moth)).has("prompt.clock", time="1m30s")
    assert (razor.live_duel.duel.rules.style_cap, razor.live_duel.duel.rules.turn_limit) == (75, 60)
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
        ("max_duels_per_room 0", "greater than or equal to 1"),
    ],
)
async def test_a_wrong_setting_changes_nothing(club, op, words, why):
    before = club.snapshot()
    told = await op.say(f"!ref set {words}")
    assert why in told.line("ref.bad_value", option=words.split()[0])["why"]
    assert club.snapshot() == before


async def test_an_unknown_setting_changes_nothing(club, op):
    before = club.snapshot()
    assert (await op.say("!ref set colour red")).has("ref.no_option", word="colour")
    assert club.snapshot() == before


async def test_each_use_is_announced_and_kept_with_who_when_and_why(club, razor, op):
    await op.msg("ref rp razor +5 a fine tale")
    told = club.told(ROOM)
    assert told.has("ref.announcement", name="Op")
    assert told.has("ref.adjusted", name="Razor", change="+5", rp=15_005)
    assert told.has("ref.because", reason="a fine tale")
    await club.wait(3600)
    told = await op.say("!ref log")
    (entry,) = told.lines("ref.log_entry")
    assert (entry["ago"], entry["name"]) == ("1h", "Op")
    assert entry["deed"] == club.told(ROOM).line("ref.announcement")["deed"]
    assert told.has("ref.because", reason="a fine tale")
    assert club.store.audit.latest(1, 1)[0].identity == "net/op"


async def test_a_season_is_for_admins_confirmed_and_stays_readable(club, razor, moth, op, boss):
    await club.beat(razor, moth)
    assert (await op.say("!ref season Spring")).has("ref.admins_only")
    await club.fight(razor, moth)
    assert (await boss.say("!ref season Spring")).has("ref.season_busy")
    await op.say("!ref abort 2")
    await boss.say("!ref season Spring")
    assert razor.rp == 16_400
    assert (await boss.say("!confirm")).has("ref.season_winner", name="Razor", rp=16_400)
    assert razor.rp == 15_000
    assert (await razor.say("!top 1")).has("decker.rung", name="Razor", rp=16_400)
    assert (await razor.say("!top spring")).has("decker.empty_ladder", season="Spring")


async def test_rights_are_checked_again_at_the_confirmation(club, boss):
    await boss.say("!ref season Spring")
    await club.open(admins=[])
    assert (await boss.say("!confirm")).has("ref.admins_only")


@pytest.mark.parametrize(
    ("words", "key", "fields", "reason"),
    [
        ("set turn 2 minutes long day", "ref.set", {"option": "turn", "value": "2m"}, "long day"),
        ("set turn 1m 30s", "ref.set", {"option": "turn", "value": "1m30s"}, None),
        ("set turn 0.001", "ref.set", {"option": "turn", "value": "1s"}, None),
        ("extend razor by 5 min", "ref.extended", {"time": "5m"}, None),
        ("ban zed for 1d spam", "decker.ban_length", {"time": "1d"}, "spam"),
        ("ban zed: for spamming", "ref.for_good", {}, "for spamming"),
        ("ban zed 1 month", "grammar.question", {}, None),
        ("ban zed 1y", "grammar.question", {}, None),
        ("match zed op friendly rematch", "stakes.asked", {}, "rematch"),
    ],
)
async def test_times_and_terms_are_read_as_operators_type_them(
    club, razor, moth, op, words, key, fields, reason
):
    club.join("Zed")
    await club.fight(razor, moth)
    told = await op.say(f"!ref {words}")
    assert told.has(key, **fields)
    assert [line["reason"] for line in told.lines("ref.because")] == ([reason] if reason else [])


async def test_an_extension_outlasts_a_restart_and_ends_with_the_turn(club, razor, moth, op):
    await club.fight(razor, moth)
    await op.say("!ref extend razor 1h")
    told = await club.restart()
    assert told.has("prompt.turn")
    assert told.has("prompt.clock", time="1h2m")
    told = await razor.say("!trick")
    assert told.has("prompt.turn")
    assert told.has("prompt.clock", time="2m")


async def test_logging_out_does_not_make_an_operator_impartial(club, moth):
    razor = club.join(Person("Razor", "razor", "razor!u@h"))
    await club.fight(razor, moth)
    await razor.become(guest("Razor", "u@h"))
    await razor.become(guest("Other", "u@h"))
    club.net.operators.add((ROOM, razor.person.key))
    assert (await razor.say("!ref forfeit moth")).has("ref.own_affair")


async def test_an_operator_cannot_seat_a_friend_as_their_opponent(club, op):
    moth = club.join(guest("Moth"))
    club.join(guest("Pal"))
    await club.fight(op, moth)
    await moth.leave()
    assert (await op.say("!ref attach Pal Moth")).has("ref.own_affair")
