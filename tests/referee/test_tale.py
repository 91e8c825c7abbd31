"""The tale as a room hears it."""

import random
import re

import pytest

from adapters.irc.render import render
from adapters.text import bare, parts
from rules.duel.state import Seat

SUMS = re.compile(r" (Attack|Moves|Trick|Taunt|Pose) \d+\+.*")
MIXED = ["attack"] * 6 + ["moves", "trick", "taunt", "pose"]


async def turns(club, players, seed, actions, count, flourish=""):
    """Yield each turn's messages and its stored story, over as many duels as it takes."""
    dice, live = random.Random(seed), None
    for _ in range(count):
        if not live:
            await club.wait(60)
            pair = dict(zip(Seat, dice.sample(players, 2), strict=True))
            await club.fight(*pair.values(), "friendly")
            live = pair[Seat.CHALLENGER].live_duel
        has_style = live.duel.side(live.duel.actor).stats.style >= 20
        club.roll(dice.randint(1, 100), dice.randint(1, 100))
        action = dice.choice(actions) if has_style else "attack"
        told = await pair[live.duel.actor].say(f"!{action} {dice.choice(['', flourish])}")
        yield told, club.store.history.steps(live.id, live.steps + 1)[0].narration[0]
        live = pair[Seat.CHALLENGER].live_duel


async def bid_walls(challenger, defender):
    await challenger.msg("bid style 30 armor 100")
    await defender.msg("bid armor 100 chrome 10 style 25 wires 10")
    await challenger.msg("bid chrome 10 wires 10")


@pytest.mark.parametrize(
    ("seed", "actions", "bid"),
    [(1, ["attack"], None), (2, MIXED, None), (3, ["attack"], bid_walls)],
)
async def test_nine_in_ten_tales_are_new(club, razor, moth, seed, actions, bid):
    club.bid = bid or club.bid
    tales = []
    async for _, story in turns(club, [razor, moth], seed, actions, 150):
        words = "".join("X" if span.whose or span.look == "quoted" else span.text for span in story)
        tales.append(re.sub(r"\d+", "N", SUMS.sub("", words)))
    first_sentences = {tale.split(". ")[0].rstrip(".") for tale in tales}
    print("new:", len(set(tales)), len(first_sentences))
    assert len(set(tales)) >= len(first_sentences) >= 135


async def test_a_turn_is_one_irc_line_at_the_longest(club):
    class Nobody:
        locate = route = member = staticmethod(lambda _: None)

    players = [club.join(letter * 24) for letter in "AB"]
    for player in players:
        assert (await player.say("!avatar " + "W" * 40)).has("persona.avatar_set")
        assert (await player.say("!signature " + "S" * 30)).has("persona.signature_set")
    async for told, _ in turns(club, players, 3, MIXED, 100, "so it goes " * 20):
        if players[0].live_duel:
            assert len(render(told.messages[0].text, Nobody, 375 - len("[#12345] "))) == 1


async def test_a_deckers_words_are_marked_wherever_they_are_stored(club, razor, moth):
    await razor.say("!avatar zebra")
    await razor.say("!signature Big Finish")
    await club.fight(razor, moth)
    club.roll(100, 1, 1, 100, 100, 1)
    for player in (razor, moth, razor):
        await player.say("!attack")
    spans = [s for step in club.store.history.steps(1) for t in step.narration for s in t]
    assert {(s.whose.decker_id, s.whose.kind, s.text) for s in spans if s.whose} == {
        (razor.decker.id, "handle", "Razor"),
        (razor.decker.id, "avatar", "a zebra"),
        (razor.decker.id, "signature", "Big Finish"),
        (moth.decker.id, "handle", "Moth"),
    }
    stored = str(club.store.db.execute("SELECT * FROM steps").fetchall())
    assert not re.search("Razor|Moth|zebra|Big Finish", stored)


async def test_a_turn_is_made_of_parts(club, razor, moth):
    await club.fight(razor, moth)
    club.roll(50, 1)
    await razor.msg("!attack hi-ya")
    told = [(part, bare(spans).strip()) for part, spans in parts(club.latest[-1].text)]
    assert [part for part, _ in told] == ["flourish", "tale", "roll", "stats", "prompt"]
    assert [words for part, words in told if part != "tale"] == [
        "Razor: “hi-ya”",
        "Attack 50+60=110 vs 1+30=31: 79 damage.",
        "Moth A0 C26 S35 W0.",
        "Moth, you're up (2m).",
    ]


async def test_the_room_hears_the_last_blow_and_the_call_back(club, razor, moth):
    await club.fight(razor, moth)
    club.roll(100, 1, 1, 100, 100, 1)
    for player in (razor, moth, razor):
        told = await player.say("!attack")
    blow, ending = map(bare, club.store.history.steps(1)[-1].narration)
    assert SUMS.sub("", blow) in told
    assert re.search(r"wins\. (?!Award)([^.]+)", ending)[1] in told
    assert (await moth.say("!recap")).has("recap.line", number=1)
    assert re.search(r"129", await moth.say("!recap #1"))
    assert (await moth.say("!recap 7")).has("replay.unknown")


async def test_a_flourish_leads_and_is_answered(club, razor, moth):
    await club.fight(razor, moth)
    club.roll(1, 100)
    told = await razor.say("!attack sudo die")
    assert "Razor: “sudo die” Permission denied." in told


@pytest.mark.parametrize(
    ("typed", "shown"),
    [
        ("A chrome heron.", "a chrome heron"),
        ("octopus", "an octopus"),
        ("unicorn", "a unicorn"),
        ("Elvis", "Elvis"),
        ("three raccoons in a coat", "three raccoons in a coat"),
        ('"static"', "static"),
        ("default", "a chrome heron"),
    ],
)
async def test_an_avatar_is_made_to_fit_a_sentence(razor, typed, shown):
    await razor.say(f"!avatar {typed}")
    assert (await razor.say("!avatar")).has("persona.avatar", avatar=shown)


@pytest.mark.parametrize(
    ("typed", "key"), [("鷺" * 14, "too_long"), ("spam.example", "address"), ("***", "illegible")]
)
async def test_an_unfit_avatar_is_refused(razor, typed, key):
    assert (await razor.say(f"!avatar {typed}")).has(f"persona.{key}")


async def test_the_ending_tells_of_a_streak_that_it_ends(club, razor, moth):
    for name in ("Kit", "Zed", "Ada"):
        await club.beat(razor, club.join(name))
    assert re.search("Razor's (winning )?streak", await club.beat(moth, razor))


@pytest.mark.parametrize(
    ("script", "words"),
    [
        ([("moves", 90, 1), ("attack", 1, 100), ("attack", 1, 100)], "run-up|spot|ground|tripod"),
        ([("trick", 90, 1), ("attack", 50, 50)], "trap|confetti|bait|mirror"),
        ([("attack", 1, 100)] * 5, "third|three"),
    ],
)
async def test_a_turn_is_told_in_the_light_of_those_before(club, razor, moth, script, words):
    await club.fight(razor, moth)
    for number, (action, *faces) in enumerate(script):
        club.roll(*faces)
        told = await (razor, moth)[number % 2].say(f"!{action}")
    assert re.search(words, told)


async def play(club, razor, moth, *script):
    """Return what the last step is told with, and then the recap in the plain voice."""
    await club.fight(razor, moth)
    for number, (action, *faces) in enumerate(script):
        club.roll(*faces)
        told = await (razor, moth)[number % 2].say(f"!{action}")
    await club.open(voice="plain")
    return told, await razor.say("!recap")


@pytest.mark.parametrize(("answer", "turned"), [((1, 100), True), ((60, 50), False)])
async def test_a_win_handed_to_the_trailer_has_no_turning_point(club, razor, moth, answer, turned):
    script = ("attack", 39, 50), ("attack", *answer), ("attack", 1, 100), ("jackout",)
    ending, recap = await play(club, razor, moth, *script)
    assert ("turn 1" in ending) == turned
    assert ("hit for 19 on turn 1" in recap) == turned


async def test_a_last_blow_from_far_behind_is_the_turning_point(club, razor, moth):
    script = ("attack", 80, 50), ("attack", 100, 10), ("attack", 100, 1)
    _, recap = await play(club, razor, moth, *script)
    assert "from far behind to lead on turn 3" in recap


@pytest.mark.parametrize(("face", "words"), [(56, "Razor hit"), (76, "Moves set up")])
async def test_footwork_gets_the_credit_only_if_it_counted(club, razor, moth, face, words):
    script = ("moves", face, 50), ("attack", 1, 100), ("attack", 80, 50), ("jackout",)
    _, recap = await play(club, razor, moth, *script)
    assert words in recap


async def test_a_jack_out_is_dated_to_the_turn_that_it_takes(club, razor, moth):
    _, recap = await play(club, razor, moth, ("attack", 80, 50), ("jackout",))
    assert "jacked out on turn 2" in recap
