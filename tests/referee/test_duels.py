import json
import re

import pytest

from adapters.text import Look
from bot.records.checking import check
from bot.records.shape import Record
from tests.referee.club import ROOM


async def test_a_turn_is_one_message_with_its_arithmetic(club, razor, moth):
    await club.fight(razor, moth)
    club.roll(71, 22)
    told = await razor.say("!attack eat static")
    assert len(club.latest) == 1
    assert told.endswith(
        "Attack 71+60=131 vs 22+30=52: 79 damage. Moth A0 C26 S35 W0. Moth, you're up (2m)."
    )
    assert [span.person for span in club.latest[0].text if span.look is Look.CALL] == ["moth"]


async def test_a_flatline_pays_and_the_rp_outlives_a_restart(club, razor, moth):
    await club.fight(razor, moth)
    club.roll(100, 1, 1, 100, 100, 1)
    await razor.say("!attack")
    await moth.say("!attack")
    told = await razor.say("!attack")
    assert "Award 40×35 = 1,400; penalty 1,400. Razor 16,400 RP (+1,400), Moth 13,600 RP" in told
    await club.restart()
    assert (razor.rp, moth.rp) == (16_400, 13_600)
    assert "16,400 RP, number 1 on the ladder, budget 164. Won 1, lost 0" in await moth.say(
        "!rep razor"
    )
    assert "1. Razor 16,400 · 2. Moth 13,600" in await moth.say("!top")


async def test_a_played_duel_verifies_and_its_secret_waits_for_the_end(club, razor, moth):
    opening = await club.accepted(razor, moth)
    await club.bid(razor, moth)
    secret = razor.bout.secret
    while bout := razor.bout:
        assert secret not in club.told(ROOM)
        await (razor if bout.duel.actor == "challenger" else moth).say("!attack ha")
    record = json.loads(club.store.history.record(1))
    check(Record.model_validate(record))
    assert record["dice"]["commitment"] in opening
    assert secret in club.latest[-1].words
    assert record["log"][3]["says"] == "ha"


async def test_the_private_prompt_shows_the_budget_and_an_example_that_works(club, razor, moth):
    await club.accepted(razor, moth)
    assert "budget against Moth is 150" in club.told("razor")
    for player in (razor, moth, razor):
        await player.msg(re.findall(r"For example: (.*)", club.told(player.person.key))[-1])
    assert razor.bout.duel.actor
    assert "budget" not in club.told(ROOM)


@pytest.mark.parametrize(
    "words",
    [
        "bid style 40 armor 30",
        "BID  Style 40,   ARMOUR: 30.",
        "!bid s=40 a=30",
        "bid 40 style and 30 armor",
        "bid s40 a30",
        "bid style-40 armor-30",
        "bid 40 to style, 30 to armor please",
        "style 40 armor 30",
        "bid: 30 armor, style 40",
        "bid style ４０ armor ３０",
    ],
)
async def test_a_bid_is_read_as_people_type_it(club, razor, moth, words):
    await club.accepted(razor, moth)
    await razor.msg(words)
    assert razor.bout.duel.challenger.bid == (30, 0, 40, 0)


async def test_rest_leaves_one_for_each_stat_to_come(club, razor, moth):
    await club.accepted(razor, moth)
    await razor.say("bid style 40 chrome rest")
    assert razor.bout.duel.challenger.bid == (0, 108, 40, 0)


@pytest.mark.parametrize(
    ("words", "why"),
    [
        ("bid style 19 armor 30", "at least 20"),
        ("bid style 40 armor 109", "adds up to 149, and you can spend at most 148"),
        ("bid style 40", "exactly one other"),
        ("bid style 40 armor 0", "at least 1"),
        ("bid style 40 armor -5", "at least 1"),
        ("bid style 40 armor 2.5", "isn't a number of points"),
        ("bid style 40 armor " + "9" * 50, "isn't a number of points"),
        ("bid style 40 style 30", "twice"),
        ("bid style rest armor rest", "only one number"),
        ("bid style 40 crome 30", "did you mean chrome"),
        ("bid style 40 armor 30?", "can't read"),
        ("bid 40 30", "one number"),
        ("bid", "one number"),
        ("!attack", "bids aren't all in"),
        ("!tap armor 1", "bids aren't all in"),
        ("bid " + "a 1 " * 300, "over 1,000 characters"),
    ],
)
async def test_a_wrong_bid_gets_one_line_and_changes_nothing(club, razor, moth, words, why):
    await club.accepted(razor, moth)
    before = club.snapshot()
    assert why in await razor.msg(words)
    assert [heard.to for heard in club.latest] == ["razor"]
    assert club.snapshot() == before


async def test_an_early_action_says_whose_bid_is_wanted_and_where(club, razor, moth):
    await club.accepted(razor, moth)
    assert "Send me yours in private. For example: bid style" in await razor.say("!attack")
    assert await moth.say("!attack") == "Moth: The bids aren't all in yet. Razor is bidding."


async def test_a_style_cap_of_twenty_is_not_offered_as_a_range(club):
    await club.open(rules={"preset": "written", "style_cap": 20})
    assert "Style (exactly 20)" in await club.accepted(club.join("Ash"), club.join("Birch"))


@pytest.mark.parametrize("words", ["!challenge", "!practice", "!accept", "!handle Blade"])
async def test_a_busy_decker_is_told_so_in_the_second_person(club, razor, moth, words):
    await club.fight(razor, moth)
    assert await razor.say(words) == "Razor: You're in a duel, which has to end first."


async def test_a_move_out_of_turn_says_who_is_up(club, razor, moth):
    await club.fight(razor, moth)
    before = club.snapshot()
    for words in ("!attack", "!jackout", "!reprogram nonsense"):
        assert await moth.say(words) == "Moth: It's not your turn. Razor is up."
    assert club.snapshot() == before


async def test_in_private_an_action_needs_its_prefix_and_is_told_in_the_room(club, razor, moth):
    await club.fight(razor, moth)
    assert "say !attack" in await razor.msg("attack does what?")
    assert razor.bout.duel.turns == 0
    await razor.msg("!attack from the shadows")
    assert club.latest[0].to == ROOM
    assert club.latest[0].words.startswith("Razor: “from the shadows” ")


async def test_the_bots_name_stands_for_the_prefix(club, razor, moth):
    await club.fight(razor, moth)
    assert "Moves " in await razor.say("MOVES.", addressed=True)


@pytest.mark.parametrize(
    "words", ["20 armor chrome", "20 from armor to chrome", "to c from a 20", "armor 20 chrome: ha"]
)
async def test_reprogram_is_read_in_any_plain_order(club, razor, moth, words):
    await club.fight(razor, moth)
    assert "20 from Armor to Chrome. Razor A10 C80 S40 W10" in await razor.say(
        f"!reprogram {words}"
    )


async def test_pose_rp_is_paid_at_once_and_opens_the_tap(club, razor, moth):
    await club.fight(razor, moth)
    club.roll(100, 1, 1, 100)
    assert "+79 RP" in await razor.say("!pose")
    assert razor.rp == 15_079
    await moth.say("!attack")
    assert "10" not in await razor.say("!tap chrome 11")
    assert "at most 10" in await razor.msg("!tap chrome 11")
    assert "Razor A30 C66 S40 W14" in await razor.say("!tap chrome 6 wires 4 a Gift for you")
    assert club.store.history.log(1)[-1]["says"] == "a Gift for you"


async def test_the_reserve_is_shown_only_in_private(club, razor, moth):
    await club.fight(razor, moth)
    assert "reserve" not in await razor.say("!status")
    assert "Your reserve: 10" in await razor.msg("status")
    assert "reserve" not in await club.join("Spy").msg("status razor")


async def test_a_jackout_with_a_question_mark_asks_first(club, razor, moth):
    await club.fight(razor, moth)
    assert "!confirm" in await razor.say("!jackout?")
    assert "nothing to confirm" in await moth.say("!confirm")
    assert razor.bout
    assert "half penalty 700" in await razor.say("!confirm")


async def test_a_confirmation_does_not_outlive_its_turn(club, razor, moth):
    await club.fight(razor, moth)
    await razor.say("!jackout?")
    await razor.say("!trick")
    await moth.say("!trick")
    assert "Say !confirm" in await razor.say("!confirm")
    assert razor.bout


async def test_sealed_bids_stay_out_of_the_room_until_both_are_in(club, razor, moth):
    await club.open(rules={"bidding": "sealed"})
    await club.accepted(razor, moth)
    assert "sealed here" in await moth.say("!bid a 1 c 1 s 20 w 1")
    await moth.msg("bid a 11 c 77 s 33 w 22")
    await razor.say("!status")
    await razor.msg("status")
    assert "C77" not in club.told(ROOM) + club.told("razor")
    assert "Chrome 77" not in club.told(ROOM) + club.told("razor")
    assert "C77" in await moth.msg("status")
    assert "Chrome 77" in await razor.msg("bid a 1 c 1 s 20 w 1")


async def test_withdrawing_is_free_until_the_duel_is_binding(club, razor, moth):
    await club.accepted(razor, moth)
    await razor.msg("bid style 40 armor 30")
    assert "cancelled, and costs no RP" in await razor.say("!withdraw")
    assert club.store.history.get(1) is None
    await club.fight(razor, moth)
    assert "binding" in await moth.say("!withdraw")


async def test_a_rematch_is_a_grudge_until_both_have_fought_someone_else(club, razor, moth, op):
    zed = club.join("Zed")
    for name in ("moth", "zed"):
        await op.say(f"!ref rp {name} +5000 enough to keep bidding")
    await club.beat(razor, moth)
    await club.beat(razor, zed)
    assert "grudge penalty 1,400" in await club.beat(razor, moth)
    await club.beat(razor, zed)
    await club.beat(moth, zed, "friendly")
    assert "Grudge" in await moth.say("!challenge razor")
    await club.beat(moth, zed)
    assert "Rated." in await moth.say("!challenge razor")


async def test_a_friendly_is_played_at_15000_and_pays_nothing(club, razor, moth):
    await club.beat(razor, moth)
    assert "no RP changes hands" in await club.beat(razor, moth, "friendly")
    assert (razor.rp, moth.rp) == (16_400, 14_300)
    assert json.loads(club.store.history.record(2))["challenger"]["rp"] == 15_000


async def test_a_pair_has_only_so_many_rated_duels_a_day(club, razor, moth):
    await club.open(rules={"rated_per_pair_per_day": 1})
    await club.beat(razor, moth)
    assert "all their rated duels" in await razor.say("!challenge moth")
    await club.wait(86_401)
    assert "Grudge" in await razor.say("!challenge moth")


async def test_the_turn_limit_is_a_draw(club, razor, moth):
    await club.open(rules={"turn_limit": 2})
    await club.fight(razor, moth)
    await razor.say("!trick")
    assert "It's a draw" in await moth.say("!trick")
    assert "drawn 1" in await moth.say("!rep")


async def test_challenges_can_be_open_replaced_declined_and_withdrawn(club, razor, moth):
    zed = club.join("Zed")
    await razor.say("!challenge")
    assert "can't duel yourself" in await razor.say("!accept")
    await razor.say("!challenge @Moth:")
    assert "Nobody has challenged you" in await zed.say("!accept")
    await zed.say("!challenge moth")
    assert "one of: Razor, Zed" in await moth.say("!accept")
    assert "declines Razor's challenge" in await moth.say("!decline razor")
    assert "is off" in await zed.say("!withdraw")
    assert not club.store.challenges.in_arena(1)


async def test_a_room_holds_only_so_many_duels_and_a_decker_one(club):
    await club.open(max_duels_per_room=2)
    a, b, c, d, e, f = (club.join(f"P{n}") for n in range(6))
    await club.fight(a, b)
    await club.fight(c, d)
    assert "is in a duel" in await e.say("!challenge p0")
    assert "is full" in await club.accepted(e, f)
    await a.say("!jackout")
    assert "Duel #3" in await f.say("!accept")


async def test_a_duel_across_networks_is_told_in_both_rooms_with_its_flourishes(club, razor):
    await club.open(rooms=["net/#arena", "far/#pit"])
    moth = club.join("Moth", "far", "#pit")
    await razor.say("!challenge")
    assert "challenges anyone" in club.told("#pit", "far")
    await moth.say("!accept")
    await club.bid(razor, moth)
    await razor.say("!trick watch this")
    here, there = sorted(club.latest, key=lambda heard: heard.network == "far")
    assert there.words == f"Razor: “watch this” {here.words}"
    assert [span.person for span in there.text if span.person] == ["moth"]
    assert not any(span.person for span in here.text)


async def test_a_flourish_is_cut_and_stays_text(club, razor, moth):
    await club.fight(razor, moth)
    await razor.msg("!trick {actor} <b>x</b> " + "y" * 300)
    (span,) = [span for span in club.latest[0].text if span.look is Look.QUOTED]
    assert span.text.startswith("{actor} <b>x</b>")
    assert len(span.text) == 200


async def test_a_mention_in_a_flourish_is_kept_without_its_address(club, razor, moth):
    await club.fight(razor, moth)
    await razor.say("!trick catch, @moth:example.org!")
    assert club.store.history.log(1)[-1]["says"] == "catch, moth!"


async def test_only_a_duellists_near_miss_breaks_the_silence_in_a_room(club, razor, moth):
    assert await razor.say("!atack") == ""
    assert await razor.say("bid 20 on the blue one") == ""
    assert "!help" in await razor.msg("xyzzy")
    await club.fight(razor, moth)
    assert "Did you mean !attack" in await razor.say("!atack")
    assert await razor.say("!weather") == ""


async def test_history_and_replay_tell_the_tale_as_it_was_told(club, razor, moth):
    await club.fight(razor, moth)
    turn = await razor.say("!trick eat static")
    assert "still being fought" in await moth.say("!replay 1")
    await moth.say("!jackout")
    assert "#1 lost to Razor (jackout, -700)" in await moth.say("!history")
    await moth.say("!replay #1")
    assert "Razor: “eat static” " + turn.rpartition(" Moth, you")[0] in club.told("moth")
    assert "no duel #9" in await moth.say("!replay 9")


async def test_a_newcomers_first_prompt_explains_the_actions(club, razor, moth):
    assert "New here?" in await club.fight(razor, moth)
    await razor.say("!jackout")
    assert "New here?" not in await club.fight(razor, moth)


async def test_a_duel_does_not_repeat_its_lines(club, razor, moth):
    await club.fight(razor, moth)
    tales = set()
    for _ in range(4):
        for player in (razor, moth):
            club.roll(1, 100)
            tales.add(
                re.sub("Razor|Moth", "X", (await player.say("!attack")).partition(" Attack ")[0])
            )
    assert len(tales) == 8


async def test_odds_cover_each_legal_action(club, razor, moth):
    await club.fight(razor, moth)
    told = await moth.say("!odds")
    assert "Odds for Razor: Attack 75.15%" in told
    await razor.say("!reprogram 21 style chrome")
    await moth.say("!trick")
    assert "Pose" not in await razor.say("!odds")


async def test_the_last_line_links_to_the_replay(club, razor, moth):
    await club.open(web={"listen": "127.0.0.1:0", "public_url": "https://duels.example.org/"})
    assert (await club.beat(razor, moth)).endswith(" https://duels.example.org/duels/1")


@pytest.mark.parametrize("words", ["", " challenge", " bring it on", " Razor's challenge"])
async def test_an_acceptance_is_read_as_people_type_it(club, razor, moth, words):
    await razor.say("!challenge moth")
    assert "waiting for an !accept" in await razor.say("!status")
    assert "Duel #1" in await moth.say(f"!accept{words}")
    assert "cancelled" in await moth.say("!decline")


async def test_the_closing_bid_may_repeat_the_opening_one_but_not_change_it(club, razor, moth):
    await club.accepted(razor, moth)
    await razor.msg("bid style 40 armor 30")
    await moth.msg("bid a 30 c 60 s 35 w 15")
    assert "exactly these: Chrome, Wires" in await razor.msg("bid s 41 a 30 c 1 w 1")
    assert "Razor A30 C1 S40 W79" in await razor.msg("bid s 40 a 30 c 1 w rest")


async def test_a_turn_is_never_spent_on_half_of_what_was_typed(club, razor, moth):
    await club.fight(razor, moth)
    await razor.say("!reprogram 10 armor chrome 5 wires chrome")
    await razor.msg("taunt does what?", addressed=True)
    assert razor.bout.duel.turns == 0
    club.roll(100, 1, 1, 100)
    await razor.say("!pose")
    await moth.say("!attack")
    assert "Chrome 4, Wires 6" in await razor.say("!tap 4 to chrome wires all")


@pytest.mark.parametrize(
    ("words", "told"),
    [
        ("!rep me", "Razor: 15,000"),
        ("!top 10", "no rated duel"),
        ("!rules grudge", "rematch"),
        ("!help armour", "Armor defends"),
    ],
)
async def test_questions_are_understood(razor, words, told):
    assert told in await razor.say(words)
