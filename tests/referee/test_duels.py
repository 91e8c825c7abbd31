import json
import re

import pytest

from adapters.text import Look, bare
from bot.records.shape import Record
from bot.records.verify import check
from tests.referee.club import ROOM


async def test_a_turn_is_one_message_with_its_arithmetic(club, razor, moth):
    await club.fight(razor, moth)
    club.roll(71, 22)
    told = await razor.say("!attack eat static")
    assert len(club.latest) == 1
    assert told.has("duel.turn", ours="71+60=131", theirs="22+30=52")
    assert told.has("action.attack")
    assert told.has("duel.effect.damage", damage=79)
    assert told.has("duel.standing", name="Moth", stats="A0 C26 S35 W0")
    assert told.has("prompt.turn", name="Moth")
    assert told.has("prompt.clock", time="2m")
    assert [span.person for span in club.latest[0].text if span.look is Look.CALL] == ["moth"]


async def test_a_flatline_pays_and_the_rp_outlives_a_restart(club, razor, moth):
    await club.fight(razor, moth)
    club.roll(100, 1, 1, 100, 100, 1)
    await razor.say("!attack")
    await moth.say("!attack")
    told = await razor.say("!attack")
    assert told.has("duel.pay.award", style=40, their_style=35, award=1_400, mismatch="")
    assert told.has("duel.pay.whole", penalty=1_400)
    assert told.has("duel.pay.total", name="Razor", rp=16_400, change="+1,400")
    assert told.has("duel.pay.total", name="Moth", rp=13_600)
    await club.restart()
    assert (razor.rp, moth.rp) == (16_400, 13_600)
    told = await moth.say("!rep razor")
    assert told.has("decker.rep", rp=16_400, budget=164, wins=1, losses=0)
    assert told.has("decker.rank", rank=1)
    told = await moth.say("!top")
    assert told.has("decker.rung", rank=1, name="Razor", rp=16_400)
    assert told.has("decker.rung", rank=2, name="Moth", rp=13_600)


async def test_a_played_duel_verifies_and_its_secret_waits_for_the_end(club, razor, moth):
    opening = await club.accepted(razor, moth)
    await club.bid(razor, moth)
    secret = razor.live_duel.secret
    while live := razor.live_duel:
        assert secret not in club.told(ROOM)
        await (razor if live.duel.actor == "challenger" else moth).say("!attack ha")
    record = json.loads(club.store.history.record(1))
    check(Record.model_validate(record))
    assert record["dice"]["commitment"][:32] in opening
    assert secret in await razor.say("!proof")
    assert record["log"][3]["says"] == "ha"


async def test_the_private_prompt_shows_the_budget_and_an_example_that_works(club, razor, moth):
    await club.accepted(razor, moth)
    assert club.told("razor").has("prompt.opening", opponent="Moth", budget=150)
    for player, prompt in ((razor, "opening"), (moth, "whole"), (razor, "closing")):
        await player.msg(club.told(player.person.key).line(f"prompt.{prompt}")["example"])
    assert razor.live_duel.duel.actor
    assert not any(club.told(ROOM).has(f"prompt.{p}") for p in ("opening", "whole", "closing"))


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
    assert razor.live_duel.duel.challenger.bid == (30, 0, 40, 0)


async def test_rest_leaves_one_for_each_stat_to_come(club, razor, moth):
    await club.accepted(razor, moth)
    await razor.say("bid style 40 chrome rest")
    assert razor.live_duel.duel.challenger.bid == (0, 108, 40, 0)


@pytest.mark.parametrize(
    ("words", "key", "fields"),
    [
        ("bid style 19 armor 30", "refusal.style_too_low", {}),
        ("bid style 40 armor 109", "refusal.over_budget", {"asked": 149, "limit": 148}),
        ("bid style 40", "refusal.opening_bid", {}),
        ("bid style 40 armor 0", "refusal.under_one", {}),
        ("bid style 40 armor -5", "refusal.under_one", {}),
        ("bid style 40 armor 2.5", "reading.not_whole", {}),
        ("bid style 40 armor " + "9" * 50, "reading.not_whole", {}),
        ("bid style 40 style 30", "reading.twice", {}),
        ("bid style rest armor rest", "reading.two_rests", {}),
        ("bid style 40 crome 30", "reading.near_miss", {"stat": "chrome"}),
        ("bid style 40 armor 30?", "reading.unknown", {}),
        ("bid 40 30", "reading.bare_opening", {}),
        ("bid", "reading.pairs", {}),
        ("!attack", "refusal.still_bidding", {}),
        ("!tap armor 1", "refusal.still_bidding", {}),
        ("bid " + "a 1 " * 300, "command.too_long", {"most": 1_000}),
    ],
)
async def test_a_wrong_bid_gets_one_line_and_changes_nothing(club, razor, moth, words, key, fields):
    await club.accepted(razor, moth)
    before = club.snapshot()
    assert (await razor.msg(words)).has(key, **fields)
    assert [heard.to for heard in club.latest] == ["razor"]
    assert club.snapshot() == before


async def test_an_early_action_says_whose_bid_is_wanted_and_where(club, razor, moth):
    await club.accepted(razor, moth)
    assert (await razor.say("!attack")).has(
        "refusal.bid_first", example=club.told("razor").line("prompt.opening")["example"]
    )
    told = await moth.say("!attack")
    assert told.has("command.to", name="Moth")
    assert told.has("refusal.still_bidding")
    assert told.has("refusal.wait_bid", name="Razor")


async def test_a_style_cap_of_twenty_is_not_offered_as_a_range(club):
    await club.open(rules={"preset": "written", "style_cap": 20})
    assert (await club.accepted(club.join("Ash"), club.join("Birch"))).has("prompt.style_fixed")


@pytest.mark.parametrize("words", ["!challenge", "!practice", "!accept", "!handle Blade"])
async def test_a_busy_decker_is_told_so_in_the_second_person(club, razor, moth, words):
    await club.fight(razor, moth)
    told = await razor.say(words)
    assert told.has("command.to", name="Razor")
    assert told.has("decker.own_duel")


async def test_a_move_out_of_turn_says_who_is_up(club, razor, moth):
    await club.fight(razor, moth)
    before = club.snapshot()
    for words in ("!attack", "!jackout", "!reprogram nonsense"):
        told = await moth.say(words)
        assert told.has("command.to", name="Moth")
        assert told.has("refusal.out_of_turn")
        assert told.has("refusal.wait_turn", name="Razor")
    assert club.snapshot() == before


async def test_in_private_an_action_needs_its_prefix_and_is_told_in_the_room(club, razor, moth):
    await club.fight(razor, moth)
    assert (await razor.msg("attack does what?")).has("command.needs_prefix", command="attack")
    assert razor.live_duel.duel.turns == 0
    told = await razor.msg("!attack from the shadows")
    assert club.latest[0].to == ROOM
    assert told.keys[0] == "duel.flourish"
    assert told.has("duel.flourish", actor="Razor", words="from the shadows", to=ROOM)


async def test_the_bots_name_stands_for_the_prefix(club, razor, moth):
    await club.fight(razor, moth)
    assert (await razor.say("MOVES.", addressed=True)).has("action.moves")


@pytest.mark.parametrize(
    "words", ["20 armor chrome", "20 from armor to chrome", "to c from a 20", "armor 20 chrome: ha"]
)
async def test_reprogram_is_read_in_any_plain_order(club, razor, moth, words):
    await club.fight(razor, moth)
    told = await razor.say(f"!reprogram {words}")
    assert told.has("duel.reprogram.effect", points=20, source="Armor", target="Chrome")
    assert told.has("duel.standing", name="Razor", stats="A10 C80 S40 W10")


async def test_pose_rp_is_paid_at_once_and_opens_the_tap(club, razor, moth):
    await club.fight(razor, moth)
    club.roll(100, 1, 1, 100)
    assert (await razor.say("!pose")).has("duel.effect.pose.rated", rp=79)
    assert razor.rp == 15_079
    await moth.say("!attack")
    assert "10" not in await razor.say("!tap chrome 11")
    assert (await razor.msg("!tap chrome 11")).has("refusal.tap_too_large", limit=10)
    assert (await razor.say("!tap chrome 6 wires 4 a Gift for you")).has(
        "duel.standing", name="Razor", stats="A30 C66 S40 W14"
    )
    assert club.last_flourish(1) == "a Gift for you"


async def test_the_reserve_is_shown_only_in_private(club, razor, moth):
    await club.fight(razor, moth)
    assert not (await razor.say("!status")).has("status.reserve")
    assert (await razor.msg("status")).has("status.reserve", reserve=10)
    assert not (await club.join("Spy").msg("status razor")).has("status.reserve")


async def test_a_jackout_with_a_question_mark_asks_first(club, razor, moth):
    await club.fight(razor, moth)
    assert (await razor.say("!jackout?")).has("command.confirm")
    assert (await moth.say("!confirm")).has("command.nothing_to_confirm")
    assert razor.live_duel
    assert (await razor.say("!confirm")).has("duel.pay.half", penalty=700)


async def test_a_confirmation_does_not_outlive_its_turn(club, razor, moth):
    await club.fight(razor, moth)
    await razor.say("!jackout?")
    await razor.say("!trick")
    await moth.say("!trick")
    assert (await razor.say("!confirm")).has("command.confirm")
    assert razor.live_duel


async def test_sealed_bids_stay_out_of_the_room_until_both_are_in(club, razor, moth):
    await club.open(rules={"bidding": "sealed"})
    await club.accepted(razor, moth)
    assert (await moth.say("!bid a 1 c 1 s 20 w 1")).has("refusal.sealed")
    await moth.msg("bid a 11 c 77 s 33 w 22")
    await razor.say("!status")
    await razor.msg("status")
    assert "C77" not in club.told(ROOM) + club.told("razor")
    assert "Chrome 77" not in club.told(ROOM) + club.told("razor")
    assert (await moth.msg("status")).has("status.own_bid", stats="A11 C77 S33 W22")
    told = await razor.msg("bid a 1 c 1 s 20 w 1")
    assert "Chrome 77" in told.line("duel.bid", actor="Moth")["points"]


async def test_withdrawing_is_free_until_the_duel_is_binding(club, razor, moth):
    await club.accepted(razor, moth)
    await razor.msg("bid style 40 armor 30")
    assert (await razor.say("!withdraw")).has("duel.cancelled.*")
    assert club.store.history.get(1) is None
    await club.fight(razor, moth)
    assert (await moth.say("!withdraw")).has("challenge.binding")


async def test_a_rematch_is_a_grudge_until_both_have_fought_someone_else(club, razor, moth, op):
    zed = club.join("Zed")
    for name in ("moth", "zed"):
        await op.say(f"!ref rp {name} +5000 enough to keep bidding")
    await club.beat(razor, moth)
    await club.beat(razor, zed)
    assert (await club.beat(razor, moth)).has("duel.pay.grudge", penalty=1_400)
    await club.beat(razor, zed)
    await club.beat(moth, zed, "friendly")
    assert (await moth.say("!challenge razor")).has("stakes.grudge")
    await club.beat(moth, zed)
    assert (await moth.say("!challenge razor")).has("stakes.rated")


async def test_a_friendly_is_played_at_15000_and_pays_nothing(club, razor, moth):
    await club.beat(razor, moth)
    assert (await club.beat(razor, moth, "friendly")).has("duel.pay.friendly")
    assert (razor.rp, moth.rp) == (16_400, 14_300)
    assert json.loads(club.store.history.record(2))["challenger"]["rp"] == 15_000


async def test_a_pair_has_only_so_many_rated_duels_a_day(club, razor, moth):
    await club.open(rules={"rated_per_pair_per_day": 1})
    await club.beat(razor, moth)
    assert (await razor.say("!challenge moth")).has("stakes.daily_limit")
    await club.wait(86_401)
    assert (await razor.say("!challenge moth")).has("stakes.grudge")


async def test_the_turn_limit_is_a_draw(club, razor, moth):
    await club.open(rules={"turn_limit": 2})
    await club.fight(razor, moth)
    await razor.say("!trick")
    assert (await moth.say("!trick")).has("duel.end.draw")
    assert (await moth.say("!rep")).has("decker.rep", draws=1)


async def test_challenges_can_be_open_replaced_declined_and_withdrawn(club, razor, moth):
    zed = club.join("Zed")
    await razor.say("!challenge")
    assert (await razor.say("!accept")).has("challenge.yourself")
    await razor.say("!challenge @Moth:")
    assert (await zed.say("!accept")).has("challenge.none")
    await zed.say("!challenge moth")
    assert (await moth.say("!accept")).has("challenge.which", names="Razor, Zed")
    told = await moth.say("!decline razor")
    assert told.has("challenge.declined")
    assert told.has("challenge.between", challenger="Razor")
    assert (await zed.say("!withdraw")).has("challenge.withdrawn")
    assert not club.store.challenges.in_arena(1)


async def test_a_room_holds_only_so_many_duels_and_a_decker_one(club):
    await club.open(max_duels_per_room=2)
    a, b, c, d, e, f = (club.join(f"P{n}") for n in range(6))
    await club.fight(a, b)
    await club.fight(c, d)
    assert (await e.say("!challenge p0")).has("decker.in_duel")
    assert (await club.accepted(e, f)).has("queue.duel")
    assert (await a.say("!jackout")).has("duel.opening", number=3)


async def test_a_duel_across_networks_is_told_in_both_rooms_with_its_flourishes(club, razor):
    await club.open(rooms=["net/#arena", "far/#pit"], voice="plain")
    moth = club.join("Moth", "far", "#pit")
    await razor.say("!challenge")
    assert club.told("#pit", "far").has("challenge.open")
    await moth.say("!accept")
    await club.bid(razor, moth)
    await razor.say("!trick watch this")
    here, there = sorted(club.latest, key=lambda heard: heard.network == "far")
    flourish, *turn = there.lines
    assert flourish.fields == {"actor": "Razor", "words": "watch this"}
    assert [line.key for line in turn] == [line.key for line in here.lines]
    assert there.words.endswith(here.words)
    assert [span.person for span in there.text if span.person] == ["moth"]
    assert not any(span.person for span in here.text)


async def test_a_flourish_is_cut_and_stays_text(club, razor, moth):
    await club.fight(razor, moth)
    await razor.msg("!trick {actor} <b>x</b> " + "y" * 300)
    span = next(span for span in club.latest[0].text if span.look is Look.QUOTED)
    assert span.text.startswith("{actor} <b>x</b>")
    assert span.text.endswith("yy…")
    assert len(club.last_flourish(1)) == 200


async def test_a_mention_in_a_flourish_is_kept_without_its_address(club, razor, moth):
    await club.fight(razor, moth)
    await razor.say("!trick catch, @moth:example.org!")
    assert club.last_flourish(1) == "catch, someone!"


async def test_only_a_duellists_near_miss_breaks_the_silence_in_a_room(club, razor, moth):
    assert await razor.say("!atack") == ""
    assert await razor.say("bid 20 on the blue one") == ""
    assert (await razor.msg("xyzzy")).has("command.unknown")
    await club.fight(razor, moth)
    assert (await razor.say("!atack")).has("command.near_miss", command="attack")
    assert await razor.say("!weather") == ""


async def test_history_and_replay_tell_the_tale_as_it_was_told(club, razor, moth):
    await club.fight(razor, moth)
    turn = await razor.say("!trick eat static")
    assert (await moth.say("!replay 1")).has("replay.live")
    await moth.say("!jackout")
    assert (await moth.say("!history")).has(
        "history.lost", number=1, opponent="Razor", end="jackout", stake="-700"
    )
    await moth.say("!replay #1")
    tale = club.told("moth")
    assert tale.has("duel.flourish", actor="Razor", words="eat static")
    (story,) = club.store.history.steps(1)[-2].narration
    assert bare(story) in turn and bare(story) in tale
    assert turn.line("duel.turn")["ours"] in bare(story)
    assert (await moth.say("!replay 9")).has("replay.unknown", number=9)


async def test_a_newcomers_first_prompt_explains_the_actions(club, razor, moth):
    assert (await club.fight(razor, moth)).has("coach.primer")
    await razor.say("!jackout")
    assert not (await club.fight(razor, moth)).has("coach.primer")


async def test_a_duel_does_not_repeat_its_lines(club, razor, moth):
    await club.fight(razor, moth)
    tales = set()
    for _ in range(4):
        for player in (razor, moth):
            club.roll(1, 100)
            told = await player.say("!attack")
            tales.add(re.sub("Razor|Moth", "X", told.partition(told.line("duel.turn")["ours"])[0]))
    assert len(tales) == 8


async def test_odds_cover_each_legal_action(club, razor, moth):
    await club.fight(razor, moth)
    told = await moth.say("!odds")
    assert told.has("odds.line", name="Razor")
    assert told.has("odds.attack", chance="75.15%")
    await razor.say("!reprogram 21 style chrome")
    await moth.say("!trick")
    assert not (await razor.say("!odds")).has("odds.pose")


async def test_the_last_line_links_to_the_replay(club, razor, moth):
    await club.open(web={"listen": "127.0.0.1:0", "public_url": "https://duels.example.org/"})
    assert (await club.beat(razor, moth)).endswith(" https://duels.example.org/duels/1")


@pytest.mark.parametrize("words", ["", " challenge", ": bring it on", " Razor bring it on"])
async def test_an_acceptance_is_read_as_people_type_it(club, razor, moth, words):
    await razor.say("!challenge moth")
    assert (await razor.say("!status")).has("status.waiting")
    assert (await moth.say(f"!accept{words}")).has("duel.opening", number=1)
    assert (await moth.say("!decline")).has("duel.cancelled.*")


async def test_the_closing_bid_may_repeat_the_opening_one_but_not_change_it(club, razor, moth):
    await club.accepted(razor, moth)
    await razor.msg("bid style 40 armor 30")
    await moth.msg("bid a 30 c 60 s 35 w 15")
    assert (await razor.msg("bid s 41 a 30 c 1 w 1")).has(
        "refusal.wrong_stats", stats="Chrome, Wires"
    )
    assert (await razor.msg("bid s 40 a 30 c 1 w rest")).has(
        "duel.standing", name="Razor", stats="A30 C1 S40 W79"
    )


async def test_a_turn_is_never_spent_on_half_of_what_was_typed(club, razor, moth):
    await club.fight(razor, moth)
    await razor.say("!reprogram 10 armor chrome 5 wires chrome")
    await razor.msg("taunt does what?", addressed=True)
    assert razor.live_duel.duel.turns == 0
    club.roll(100, 1, 1, 100)
    await razor.say("!pose")
    await moth.say("!attack")
    assert (await razor.say("!tap 4 to chrome wires all")).has(
        "duel.tap.effect", points="Chrome 4, Wires 6"
    )


@pytest.mark.parametrize(
    ("words", "key", "fields"),
    [
        ("!rep me", "decker.rep", {"name": "Razor", "rp": 15_000}),
        ("!top 10", "decker.empty_ladder", {}),
        ("!rules grudge", "rules.rp", {}),
        ("!help armour", "rules.stats", {}),
    ],
)
async def test_questions_are_understood(razor, words, key, fields):
    assert (await razor.say(words)).has(key, **fields)
