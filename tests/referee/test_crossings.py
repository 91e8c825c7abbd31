"""Where features meet: slow duels, the queue, tournaments, moderation and rooms that move."""

import pytest

from tests.referee.club import guest
from tests.referee.test_moves import NEW, follow

DAY = 86_400


def duel(club, number=1):
    return club.store.live_duels.get(number)


@pytest.fixture
def kit(club):
    return club.join("Kit")


@pytest.fixture
def ash(club):
    return club.join("Ash")


async def begin_tourney(op, entrants, terms):
    await op.say(f"!ref tourney open {terms}")
    for player in entrants:
        await player.say("!tourney join")
    return await op.say("!ref tourney start")


@pytest.mark.parametrize(("words", "emote"), [("!tr", False), ("tricks", True)])
async def test_a_slow_turn_can_be_put_as_a_live_one_can(club, razor, moth, words, emote):
    await club.fight(razor, moth, "slow")
    assert await moth.say("tricks", emote=True) == ""
    await razor.say(words, emote=emote)
    assert duel(club).duel.turns == 1


async def test_days_in_a_slow_duel_leave_talk_and_other_bots_alone(club, razor, moth):
    await club.accepted(razor, moth, "slow")
    assert await razor.say("bid farewell to 2025") == ""
    await club.bid(razor, moth)
    assert await razor.say("!tops") == ""
    assert await moth.say("!m you") == ""
    assert (await razor.say("!atack")).has("command.near_miss")


async def test_every_example_in_a_slow_duel_names_it(club, razor, moth):
    assert "bid #1 auto" in await club.accepted(razor, moth, "slow")
    for words in ("bid style 400 armor 1", "bid 10 10", "bid again", "bid stile", "!attack"):
        told = await razor.msg(words)
        assert "bid #1 style" in told and "bid auto" not in told
    await club.bid(razor, moth)
    assert "!attack #1" in await razor.say("!reprogram 99 armor chrome")
    assert "!reprogram #1 20" in await razor.say("!reprogram 20")


async def test_a_bid_that_only_a_slow_duel_could_take_is_asked_about(club, razor, moth, kit):
    await club.fight(razor, kit)
    await club.accepted(razor, moth, "slow")
    assert (await razor.msg("bid auto")).has("slow.choice", number="2")


async def test_a_move_for_a_slow_duel_that_has_ended_is_not_played_in_the_live_one(
    club, razor, moth, kit
):
    await club.fight(razor, moth, "slow")
    await club.wait(DAY + 1)
    await club.fight(razor, kit)
    assert (await razor.say("!jackout #1")).has("slow.over", number="1")
    assert razor.live_duel


@pytest.mark.parametrize("words", ["!jackout #1 ?", "!jackout #1?"])
async def test_a_confirmation_is_for_the_duel_that_was_named(club, razor, moth, kit, words):
    await club.fight(razor, moth, "slow")
    await club.fight(razor, kit)
    await razor.say(words)
    await razor.say("!confirm")
    assert not duel(club, 1) and duel(club, 2)


async def test_conceding_a_slow_match_leaves_the_live_duel(club, razor, moth, kit, op):
    await begin_tourney(op, [razor, moth], "knockout slow")
    for player in (razor, moth):
        await player.say("!accept")
    await club.accepted(razor, kit)
    await razor.say("!withdraw #1")
    await razor.say("!confirm")
    assert not duel(club, 1) and duel(club, 2)


async def test_withdraw_takes_what_is_live_or_named_and_asks_among_the_slow(
    club, razor, moth, kit, ash
):
    def challenged():
        return [each.defender.decker_id for each in club.store.challenges.in_arena(1)]

    for words in ("moth slow", "kit slow", "ash"):
        await razor.say(f"!challenge {words}")
    await razor.say("!withdraw")
    assert challenged() == [moth.decker.id, kit.decker.id]
    assert (await razor.say("!withdraw")).has("slow.withdraw_which")
    await club.fight(razor, ash)
    assert (await razor.say("!withdraw")).has("challenge.binding")
    await razor.say("!withdraw Kit")
    assert challenged() == [moth.decker.id]


async def test_a_slow_call_that_is_answered_does_not_hide_other_challenges(
    club, razor, moth, kit, op
):
    await begin_tourney(op, [razor, moth], "knockout slow")
    await razor.say("!accept")
    await kit.say("!challenge")
    await razor.say("!accept")
    assert razor.live_duel


async def test_join_takes_the_open_challenge_and_not_one_made_to_the_speaker(
    club, razor, moth, kit
):
    await moth.say("!challenge razor slow")
    await kit.say("!challenge")
    await razor.say("!join")
    assert kit.live_duel and not club.store.live_duels.slow_ids()


async def test_an_open_challenge_is_no_way_to_a_second_slow_duel_of_a_pair(club, razor, moth):
    await club.accepted(razor, moth, "slow")
    await razor.say("!challenge slow")
    assert (await moth.say("!accept")).has("slow.already")


async def test_status_shows_first_the_slow_duels_that_wait_for_the_asker(club, razor):
    for number in range(3):
        await club.accepted(club.join(f"pen{number}"), razor, "slow")
    await club.accepted(razor, club.join("Last"), "slow")
    assert (await razor.say("!status")).lines("status.line")[0]["number"] == "4"


async def test_a_slow_duel_goes_on_under_a_new_handle(club, razor, moth):
    await club.fight(razor, moth, "slow")
    await razor.say("!handle Blade")
    assert "Razor" not in await razor.say("!jackout")


async def test_an_operator_can_say_which_duel_is_forfeited(club, razor, moth, kit, ash, op):
    await club.fight(razor, moth, "slow")
    await club.accepted(razor, kit, "slow")
    assert (await op.say("!ref pause razor")).has("slow.several", numbers="#1, #2")
    await club.fight(razor, ash)
    await op.say("!ref forfeit ash #2")
    assert duel(club, 2) and duel(club, 3)
    await op.say("!ref forfeit razor #2 rude")
    assert duel(club, 1) and not duel(club, 2) and duel(club, 3)


async def test_a_rematch_keeps_the_level_and_the_pace(club, razor, moth):
    await razor.say("!practice hard")
    await razor.msg("bid auto")
    await club.wait(600)
    assert (await razor.say("!rematch")).has("stakes.practice_hard")
    await razor.say("!withdraw")
    await club.wait(601)
    await club.beat(moth, razor, "slow")
    assert (await razor.say("!rematch")).has("stakes.slow")


async def test_the_terms_of_a_match_are_not_its_reason(club, razor, moth, op):
    told = await op.say("!ref match razor moth friendly, rematch")
    assert told.has("stakes.asked")
    assert club.store.audit.latest(1, 1)[0].reason == ["rematch"]


async def test_a_refusal_names_its_reader_once(club, razor, op):
    await op.say("!ref ban razor")
    assert (await razor.say("!practice")).count("Razor") == 1


async def test_the_arenas_page_has_every_option_that_can_be_set(club, razor, op):
    await op.say("!ref set flourishes off")
    told = await razor.say("!rules arena")
    assert "flourishes off" in told and "slow 1d" in told


@pytest.mark.parametrize(
    "command", ["rep", "help", "rules", "challenge", "status", "top", "roll", "roll d6", "bid"]
)
async def test_a_refusal_does_not_repeat_a_muted_deckers_words(club, razor, moth, op, command):
    await club.accepted(razor, moth)
    await op.say("!ref mute razor")
    told = await razor.say(f"!{command} slurword")
    assert told and "slurword" not in told


async def test_a_muted_guest_gets_no_handle_from_a_new_nick(club, op):
    await club.join(guest("Troll", "u@h")).say("!handle Troll")
    await op.say("!ref mute Troll")
    again = club.join(guest("Slurword", "u@h"))
    await again.say("!practice")
    assert again.decker.handle == "decker"


async def test_a_mute_holds_a_handle_in_every_arena(club, razor, boss):
    admins = {"admins": ["net/boss"]}
    await club.open(
        arenas={"main": {"rooms": ["net/#arena"]} | admins, "pit": {"rooms": ["net/#pit"]}}
    )
    await boss.say("!ref mute razor")
    club.net.people["#pit"] = [razor.person]
    assert (await razor.say("!handle Slurword", room="#pit")).has("decker.muted")


@pytest.fixture
async def queued(club, razor, moth, kit, ash):
    await club.open(max_duels_per_room=1)
    await club.fight(razor, moth)
    await club.accepted(kit, ash)


async def test_a_ban_frees_whoever_was_queued_with_the_banned(club, queued, op):
    assert (await op.say("!ref ban kit")).has("queue.called_off")
    assert not club.store.queue.all()


async def test_a_queued_decker_is_not_merged(club, queued, boss):
    club.join("Twin")
    assert (await boss.say("!ref merge twin kit")).has("queue.busy", name="Kit")


async def test_the_queue_follows_its_room(club, razor, moth, kit, ash, queued):
    late = club.join("Late")
    await late.say("!practice")
    await club.open(max_duels_per_room=1, rooms=[f"net/{NEW}"])
    await follow(club, razor, moth, kit, ash, late)
    await club.wait(10)
    assert (await razor.say("!jackout")).has("duel.opening", to=NEW)
    assert (await kit.say("!withdraw")).has("duel.opening", to=NEW)
    assert late.live_duel.challenger.room_id == late.live_duel.defender.room_id


async def test_a_tournament_is_told_in_its_new_room(club, razor, moth, boss):
    await boss.say("!ref tourney open knockout")
    for player in (razor, moth):
        await player.say("!tourney join")
    await club.open(rooms=[f"net/{NEW}"])
    await follow(club, razor, moth, boss)
    await boss.say("!ref tourney start")
    await razor.say("!accept")
    assert "Razor" in await club.wait(300 + 61)


async def test_slow_duellists_hear_where_their_duel_has_gone(club, razor, moth):
    await club.fight(razor, moth, "slow")
    assert (await club.open(rooms=[f"net/{NEW}"])).has("slow.moved", room=NEW, to="moth")


async def test_a_demo_ends_with_its_room(club, op):
    await op.say("!ref demo")
    await club.open(rooms=[f"net/{NEW}"])
    assert not (await club.wait(600)).has("demo.step")


async def test_a_result_can_be_corrected_after_its_loser_is_forgotten(club, razor, moth, op):
    await begin_tourney(op, [razor, moth], "knockout")
    await razor.say("!accept")
    await club.wait(300 + 61)
    name = f"Forgotten:{moth.decker.id}"
    await moth.msg("forget")
    await moth.msg("confirm")
    assert (await razor.say("!tourney")).count("Moth") == 0
    told = await op.say(f"!ref tourney correct razor {name} replay")
    assert told.has("tourney.forgotten")
    assert (await op.say(f"!ref tourney correct {name} beat razor")).has("ref.tourney_beat")


async def test_a_restart_does_not_make_talk_an_answer_to_an_old_challenge(club, razor, moth):
    await razor.say("!challenge moth slow")
    await club.wait(7200)
    await club.restart()
    await moth.say("no")
    assert club.store.challenges.in_arena(1)


async def test_a_slow_challenge_is_answered_in_private_whichever_arena_was_used_last(
    club, razor, moth
):
    await club.open(arenas={"main": {"rooms": ["net/#arena"]}, "pit": {"rooms": ["net/#pit"]}})
    club.net.people["#pit"] = [moth.person]
    await razor.say("!challenge moth slow")
    await moth.say("!top", room="#pit")
    assert (await moth.msg("!accept Razor")).has("duel.opening", to="#arena")


async def test_there_is_no_rematch_with_the_forgotten(club, razor, moth):
    await club.beat(razor, moth)
    await moth.msg("forget")
    await moth.msg("confirm")
    assert (await razor.say("!rematch")).has("challenge.opponent_forgotten")


async def test_someone_behind_a_relay_plays_a_slow_duel_in_the_room(club, razor):
    await club.open(relays=["net/bridge"])
    bridge = club.join("bridge")
    await bridge.say("<alice> !challenge razor slow")
    assert "bid #1 style" in await razor.say("!accept")
    assert (await bridge.say("<alice> bid #1 style 900 armor 1")).has("refusal.over_budget")
    await bridge.say("<alice> bid #1 style 70 armor 30")
    await razor.msg("30 60 20 15")
    await bridge.say("<alice> bid 10 10")
    await bridge.say("<alice> !tr")
    assert duel(club).duel.turns == 1
