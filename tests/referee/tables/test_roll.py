"""`!roll`: where the dice end and the comment begins."""

import pytest


@pytest.mark.parametrize(
    ("dice", "words"),
    [
        *(("4d6", "minus the lowest"), ("2d20", "pick the best"), ("6d10", "count successes")),
        *(("d20", "to dis the guard"), ("d20 + 5", "stealth with advantage"), ("2d6", "half")),
    ],
)
@pytest.mark.parametrize("gap", [" ", ", "])
async def test_words_that_start_like_an_instruction_wait_for_a_yes(vex, dice, words, gap):
    told = await vex.say(f"!roll {dice}{gap}{words}")
    assert told.has("table.would.roll", dice=dice) and not told.has("table.roll")
    told = await vex.say("!yes")
    assert told.has("table.aside", words=words) and "dropped" not in told


@pytest.mark.parametrize("comment", [": adv +5: d4", " # adv +5: d4", ' "adv +5: d4"'])
async def test_a_marked_comment_changes_nothing(club, vex, comment):
    club.roll(7)
    told = await vex.say(f"!roll d20{comment}")
    assert told.has("table.roll", total=7) and told.has("table.aside", words="adv +5: d4")


async def test_a_roll_shows_each_die_and_what_became_of_it(club, vex):
    club.roll(1, 6, 3, 2, 5)
    told = await vex.say("!roll 3d6r1!kh3 fire + 2 str")
    assert told.has(
        "table.roll", sum="14 (3d6rr=1!kh3: 6!, 5, 3; dropped 1→2) fire + 2 str", total=16
    )


@pytest.mark.parametrize(("typed", "word"), [("d20 vs AC-15", "AC-15"), ("d20 room 3/4", "3/4")])
async def test_a_number_that_is_joined_to_a_comment_is_not_worked_out(vex, typed, word):
    assert (await vex.say(f"!roll {typed}")).has("table.notation.joined", word=word)
    assert (await vex.say(f"!roll {typed.replace(' ', ' # ', 1)}")).has("table.roll")
