"""The words that a newcomer meets in a duel all lead to help."""

import pytest


@pytest.mark.parametrize(
    ("asked", "key"),
    [
        ("commands", "guide.duels"),
        ("coach", "rules.house"),
        ("lesson", "rules.house"),
        ("rated", "rules.friendlies"),
        ("slow", "rules.friendlies"),
        ("queue", "rules.queue"),
        ("concede", "rules.leaving"),
        ("how do I quit?", "rules.leaving"),
        ("swiss", "rules.formats"),
        ("win", "rules.damage"),
        ("turn", "rules.actions"),
        ("auto", "rules.bidding"),
    ],
)
async def test_a_word_of_the_game_has_help(club, razor, asked, key):
    await club.open()
    assert (await razor.say(f"!help {asked}")).has(key)


@pytest.mark.parametrize(
    ("asked", "key"),
    [
        ("what does !next do?", "help.next"),
        ("how does the reserve work?", "rules.reserve"),
        ("what's a taunt?", "help.taunt"),
    ],
)
async def test_a_question_that_is_plainly_about_something_gets_its_page(razor, asked, key):
    assert (await razor.msg(asked)).has(key)


async def swiss(club, op, count):
    players = [club.join(f"P{number}") for number in range(count)]
    await op.say("!ref tourney open swiss")
    for player in players:
        await player.say("!tourney join")
    await op.say("!ref tourney start")
    return players


@pytest.mark.parametrize(
    "asked", ["when does the next round start?", "what's next?", "who do I play?", "am I in?"]
)
async def test_any_other_question_gets_the_askers_situation(club, op, asked):
    *_, with_a_bye = await swiss(club, op, 5)
    told = await with_a_bye.say(asked, addressed=True)
    assert told.has("tourney.you.next_round", number=2, count=2)
    assert not told.has("help.*")


async def test_one_who_waits_in_a_duel_is_told_how_it_stands(club, razor, moth):
    await club.fight(razor, moth)
    told = await moth.msg("is it my turn yet?")
    assert told.has("status.turn", name="Razor") and told.has("situation.waiting")
    assert (await club.join("Fan").msg("what is going on?")).has("situation.duels_on", count=1)


async def test_the_standings_have_pages_and_the_askers_row(club, op):
    *_, last = await swiss(club, op, 24)
    first_page = await last.say("!standings")
    assert len(first_page.lines("tourney.swiss_standing")) == 11
    assert first_page.has("tourney.own_row") and first_page.has("tourney.next_page", page=2)
    last_page = await last.say("!standings 3")
    assert len(last_page.lines("tourney.swiss_standing")) == 4
    assert not last_page.has("tourney.own_row") and not last_page.has("tourney.next_page")
    assert (await last.say("!standings 4")).has("tourney.no_page", most=3)
