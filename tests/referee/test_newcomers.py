"""Someone who has read no manual is never left guessing."""

from dataclasses import replace
from random import Random

import pytest

from bot.simulation.duels import series
from rules.duel.ruleset import LEAGUE, MIN_RP, WRITTEN
from rules.duel.state import Duel, Seat, Stats
from rules.duel.step import Stepped, step
from rules.house import turns
from rules.house.players import choose
from rules.house.suggestion import suggested


@pytest.mark.parametrize(
    ("words", "meant"),
    [
        ("!challange moth", "challenge"),
        ("!pratice", "practice"),
        ("!tourny join", "tourney"),
        ("!acept", "accept"),
        ("!declne", "decline"),
    ],
)
async def test_a_misspelt_way_into_a_game_is_answered(razor, words, meant):
    assert (await razor.say(words)).has("command.near_miss", command=meant)


@pytest.mark.parametrize("word", ["change", "challenges", "journey", "accent", "deadline"])
async def test_another_bots_command_is_no_misspelling(razor, word):
    assert not await razor.say(f"!{word}")


@pytest.mark.parametrize(
    "words",
    [
        "I bid style 40 armor 30",
        "My bid: style 40, armor 30",
        "style is 40 and armor is 30",
        "`bid style 40 armor 30`",
        '"bid style 40 armor 30"',
        "“!bid style 40 armor 30”",
    ],
)
async def test_a_private_bid_may_be_a_sentence_or_a_quotation(club, razor, moth, words):
    await club.accepted(razor, moth)
    await razor.msg(words)
    assert razor.live_duel.duel.challenger.bid == Stats(30, 0, 40, 0)


@pytest.mark.parametrize("words", ["auto", "!auto", "Auto please"])
async def test_auto_alone_is_a_bid_in_private(club, razor, moth, words):
    await club.accepted(razor, moth)
    await razor.msg(words)
    assert razor.live_duel.steps == 1


async def test_a_bare_word_from_the_decker_who_is_due_is_answered(club, razor, moth, op):
    await club.accepted(razor, moth)
    assert not await op.say("auto") + await op.say("bid atuo")
    assert (await razor.say("bid atuo")).has("reading.near_miss", stat="auto")
    for decker in (razor, moth, razor):
        await decker.say("auto")
    up, other = (razor, moth) if razor.live_duel.duel.actor == "challenger" else (moth, razor)
    assert not await other.say("attack")
    assert (await up.say("attack")).has("command.needs_prefix")


async def test_a_bid_with_a_word_for_a_number_is_refused_as_a_bid(club, razor, moth):
    await club.accepted(razor, moth)
    assert (await razor.msg("style forty armor 30")).has("reading.unknown", word="forty")


@pytest.mark.parametrize("words", ["blah blah", "what do I do", "?"])
async def test_whoever_is_due_and_lost_is_told_what_to_say(club, razor, moth, words):
    await club.accepted(razor, moth)
    assert (await razor.msg(words)).has("due.bid", example="bid style 20 chrome 49")
    assert not (await moth.msg(words)).has("due.*")
    await club.bid(razor, moth)
    assert "!attack" in (await razor.say(words, addressed=True)).line("due.turn")["actions"]


@pytest.mark.parametrize("words", ["!attack", "bid auto", "what do I do", "ok"])
async def test_whoever_has_still_to_accept_is_told_so(club, razor, moth, op, words):
    await razor.say("!challenge moth")
    assert (await moth.msg(words)).has("due.accept", what="Razor's challenge to Moth")
    assert (await razor.msg(words)).has("status.waiting")
    await moth.say("!decline")
    await op.say("!ref tourney open knockout")
    for entrant in (razor, moth):
        await entrant.say("!join")
    await op.say("!ref tourney start")
    await razor.say("!accept")
    is_question = words.startswith("what")  # which the tournament answers, with the round
    assert (await moth.msg(words)).has("tourney.wait.accept" if is_question else "due.accept")
    waits = "tourney.wait.their_accept" if is_question else "status.waiting"
    assert (await razor.msg(words)).has(waits)


@pytest.mark.parametrize("words", ["!attack", "what now"])
async def test_whoever_is_queued_is_told_their_place(club, razor, moth, words):
    await club.open(max_duels_per_room=1)
    await club.fight(razor, moth)
    kit = club.join("Kit")
    await kit.say("!practice")
    assert (await kit.msg(words)).has("queue.practice", place=1)


async def test_a_slow_duel_is_mentioned_when_nothing_quicker_waits(club, razor, moth, op):
    await razor.say("!challenge moth slow")
    assert (await moth.msg("what now")).has("due.accept")
    assert (await razor.msg("what now")).has("guide.start")
    await moth.say("!accept")
    assert (await razor.msg("what now")).has("due.bid", bid="bid #1")
    assert (await moth.msg("what now")).has("guide.start")
    await op.say("!challenge razor")
    assert (await razor.msg("what now")).has("due.accept")


async def test_a_players_question_still_leads_to_the_rules(club, razor, moth):
    await club.accepted(razor, moth)
    assert (await razor.msg("what is armor?")).has("rules.stats")
    told = await razor.msg("how do I play?")
    assert told.has("situation.line") and told.has("due.bid")
    assert not told.startswith("!"), "another bot would obey it"


@pytest.mark.parametrize("word", ["stop", "quit", "surrender", "resign"])
async def test_a_player_who_wants_out_is_told_how_and_is_not_taken_out(club, razor, moth, word):
    assert not await razor.say(f"!{word}")
    await club.fight(razor, moth)
    assert (await razor.say(f"!{word}")).has("rules.leaving")
    assert (await razor.msg(word)).has("rules.leaving")
    assert razor.live_duel.duel.turns == 0


async def test_other_pages_are_only_for_someone_who_asks_the_referee(club, razor, moth):
    await club.fight(razor, moth)
    assert not await razor.say("!queue")
    assert (await razor.msg("queue")).has("rules.queue")


@pytest.mark.parametrize(
    ("words", "says"),
    [("moth", None), ("@Moth!", None), ("#1", None), ("Moth, catch", "Moth, catch")],
)
async def test_naming_the_opponent_or_the_duel_is_no_flourish(club, razor, moth, words, says):
    await club.fight(razor, moth)
    await razor.say(f"!trick {words}")
    assert club.last_flourish(1) == says


async def test_bid_auto_always_leaves_enough_chrome_to_attack(club, razor, moth):
    for _ in range(10):
        await club.accepted(razor, moth, "friendly")
        for decker in (razor, moth, razor):
            await decker.msg("bid auto")
        duel = razor.live_duel.duel
        assert min(duel.challenger.bid.chrome, duel.defender.bid.chrome) >= 35
        await (razor if duel.actor is Seat.CHALLENGER else moth).say("!jackout")


@pytest.mark.parametrize("rules", [WRITTEN, LEAGUE, replace(WRITTEN, bidding="sealed")])
@pytest.mark.parametrize("rp", [MIN_RP, MIN_RP + 100, 4000, 10**12])
def test_bid_auto_is_legal_on_any_budget(rules, rp):
    for seed in range(20):
        duel = Duel.between(rp, rp, rules)
        while not duel.actor:
            stepped = step(duel, suggested(duel, duel.due[0], rated=seed % 2, luck=seed), None)
            assert isinstance(stepped, Stepped), stepped
            duel = stepped.duel


def test_bid_auto_and_attack_are_a_match_for_a_plain_attacker():
    def newcomer(view, seat, luck):
        return turns.attack(view, seat, luck) if view.actor else suggested(view, seat, rated=False)

    players = {Seat.CHALLENGER: newcomer, Seat.DEFENDER: lambda *turn: choose("attack", *turn)}
    duels = series(players, WRITTEN, 300, Random(1))
    assert sum(duel.result.winner is Seat.CHALLENGER for duel in duels) >= 150


@pytest.mark.parametrize("words", ["moth unrated", "Unranked moth"])
async def test_no_rp_is_staked_by_another_word_for_friendly(razor, moth, words):
    await razor.say(f"!challenge {words}")
    await moth.say("!accept")
    assert not razor.live_duel.rated


@pytest.mark.parametrize("words", ["unrated", "friendly, for the camera"])
async def test_nor_in_a_match_that_an_operator_makes(razor, moth, op, words):
    await op.say(f"!ref match razor vs moth {words}")
    for decker in (razor, moth):
        await decker.say("!accept")
    assert not razor.live_duel.rated


@pytest.mark.parametrize("words", ["frendly", "not rated", "no RP", "just for fun", "u wish"])
async def test_other_words_stake_nothing_until_a_yes(club, razor, moth, words):
    told = await razor.say(f"!challenge moth {words}")
    assert told.has("challenge.would_be", terms="rated")
    assert not club.store.challenges.in_arena(1)
    assert (await razor.say("!yes")).has("challenge.talk", words=words)


@pytest.mark.parametrize("talk", ["friendly", "you unranked fool"])
async def test_trash_talk_with_such_a_word_in_it_is_still_rated(razor, moth, talk):
    assert (await razor.say(f"!challenge moth: {talk}")).has("challenge.talk", words=talk)
    await moth.say("!accept")
    assert razor.live_duel.rated


async def test_someone_with_such_a_name_can_be_challenged(club, razor):
    unrated = club.join("Unrated")
    assert (await razor.say("!challenge @unrated")).has("challenge.direct")
    await unrated.say("!accept")
    assert razor.live_duel.rated


@pytest.mark.parametrize("words", ["challenge the house hard", "practice on hard"])
async def test_the_house_is_asked_for_in_plain_words(razor, words):
    await razor.say(f"!{words}")
    assert razor.live_duel.defender.house == "hard"


@pytest.mark.parametrize("words", ["!accept", "!attack", "what now"])
async def test_an_entrant_who_has_to_wait_is_told_what_for(razor, moth, op, words):
    await op.say("!ref tourney open knockout")
    for entrant in (razor, moth):
        await entrant.say("!join")
    await op.say("!ref tourney start")
    await op.say("!ref tourney pause")
    assert (await razor.msg(words)).has("tourney.wait.resume")
    assert not (await op.msg(words)).has("tourney.wait.*")
