"""Numbers and names that are unusual, and must not be taken for something else."""

import pytest

JOINED = [
    "Zed 👩\u200d💻",
    "Zed 🏳\ufe0f\u200d🌈",
    "Zed 🏴\U000e0067\U000e0062\U000e0073\U000e0063\U000e0074\U000e007f",
    "Zed \U0001fa77",
    "علی\u200cرضا",
]


@pytest.mark.parametrize("number", ["12345678901", "9" * 900, "0", "16 Friday"])
async def test_what_cannot_be_a_number_of_rounds_is_not_taken_for_a_name(op, number):
    assert (await op.say(f"!ref tourney open swiss {number}")).has("tourney.bad_rounds")


@pytest.mark.parametrize(
    ("words", "rounds", "name"),
    [
        ("5rounds", 5, ""),
        ("5: Friday Cup", 5, "Friday Cup"),
        ('"Slow Burn"', None, "Slow Burn"),
        ('"12345678901"', None, "12345678901"),
    ],
)
async def test_rounds_are_told_from_a_name(club, op, words, rounds, name):
    await op.say(f"!ref tourney open swiss {words}")
    tourney = club.store.tournaments.live(1)
    assert (tourney.rounds, tourney.name, tourney.slow) == (rounds, name, False)


@pytest.mark.parametrize("name", JOINED)
async def test_a_name_may_hold_a_joined_emoji_or_word(club, razor, moth, name):
    await moth.say(f"!table open checks {name}")
    assert club.store.tables.get(1).name == name
    await razor.say(f"!sheet name {name}")
    assert club.store.tables.get(1).table.character(razor.decker.id).name == name
    await razor.say(f'!avatar "{name}"')
    assert club.store.tales.persona(razor.decker.id).avatar == name
    boss = club.join("Boss")
    await boss.say(f"!ref season {name}")
    await boss.say("!confirm")
    assert club.store.places.season(1).name == name


async def test_a_name_that_cannot_be_shown_is_refused(club, razor, moth):
    await moth.say("!table open checks")
    assert (await razor.say("!sheet name Zed\ue000")).has("table.bad.name")


@pytest.mark.parametrize("amount", ["+1,5", "-15,00", "+1,,000"])
async def test_rp_with_a_comma_that_is_not_between_thousands_is_refused(razor, op, amount):
    await razor.say("!handle Razor")
    assert (await op.say(f"!ref rp razor {amount} a bet")).has("command.usage")
    assert (await op.say("!ref rp razor +1,500 a bet")).has("ref.adjusted", rp=16_500)
