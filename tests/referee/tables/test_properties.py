"""Whole evenings of sense and nonsense through chat, and the manual's own."""

import random
import re
from itertools import product
from pathlib import Path

import pytest

from bot.features.tables.commands import COMMANDS
from bot.narration.voice import fields_of
from bot.narration.voice_files import built_in
from rules.table import events, refusals
from tests.referee.tables.books import table_of, waiting_clocks

DOCS = Path(__file__).parents[3] / "docs"

PARTS = {
    "WHO": ["Razor", "Moth", "Razor", "Moth", "Ogre", "Vex", "me"],
    "SKILL": ["gym", "gym", "luck", "sport", ""],
    "LEVEL": ["vs 9", "vs 20", "vs 60", "vs 12 -2", ""],
    "SPEND": ["", "", "style", "coin", "defend", "as Ogre"],
    "N": ["1", "2", "5", "-1"],
    "GIFT": ["style", "coin", "motivation"],
    "OPTION": ["style on", "coin on", "open_checks off", "open_checks on", "coin_margin 2"],
}
PLAYERS_SAY = [
    *["check SKILL LEVEL SPEND", "in SPEND", "in", "in style"] * 2,
    *["sheet set gym N moxy 9", "contest WHO SKILL SPEND", "motivate reroll", "motivate ignore"],
    *[
        "motivate reroll for WHO a hand",
        "cede half",
        "lastact SKILL: bye",
        "lastact SKILL vs WHO: bye",
        "confirm",
        "cancel",
    ],
    *["sheet WHO", "table", "party", "next", "note hello", "sheet name SKILL Joe"],
]
GM_SAYS = [
    *["call WHO SKILL LEVEL", "group SKILL LEVEL WHO WHO", "give WHO GIFT N"] * 2,
    *["npc Ogre gym N moxy 9", "hurt WHO N", "heal WHO N", "refresh", "streak reset WHO", "scene"],
    *["montage", "session end", "session end keep WHO", "table set OPTION", "sheet drop WHO"],
    *[
        "order WHO WHO",
        "order add WHO",
        "order remove WHO",
        "call all SKILL",
        "next",
        "hurt all N",
        "npc copy Ogre",
        "check SKILL as WHO for a laugh",
    ],
    *[
        "check SKILL LEVEL SPEND",
        "contest WHO SKILL as Ogre",
        "in",
        "cancel",
        "sheet set WHO gym N",
    ],
]
ODDMENTS = """
    vs as with for to keep all and set drop style coin defend reroll half dice on npc:
    Razor @moth: Ogre me handle: net/ gym moxy m 0 3 -1 +2 12 2d6 d% 1.5 1,000
    : , ; = + - " “ ” ( ? . @ {name} <b> ² ٣ İ ß 忍 🎲 \u200b \u0301
"""
JUNK = [*ODDMENTS.split(), "9" * 300, "x" * 300]


def count_deeds(club):
    """One that changed nothing is a step to undo too."""
    return club.store.db.execute("SELECT count(*) FROM campaign_undo").fetchone()[0]


@pytest.mark.parametrize(("kind", "seed"), list(product(["spellpunk", "checks"], range(3))))
async def test_undo_restores_each_state_exactly(club, razor, moth, kind, seed):
    chance, vex = random.Random(seed), club.join("Vex")
    await vex.say(f"!table open {kind}")
    history, undone = [table_of(club)], 0
    for _ in range(500):
        deeds = count_deeds(club)
        if len(history) > 1 and (chance.random() < 0.05 or len(history) > 45):
            assert (await vex.say("!undo")).keys[0] in ("table.undo.deed", "table.undo.clock")
            history.pop()
            assert table_of(club) == history[-1]
            undone += 1
        elif chance.random() < 0.03:
            await club.wait(120 / 16)
        else:
            speaker = chance.choice([vex, razor, moth])
            shape = chance.choice(GM_SAYS if speaker is vex else PLAYERS_SAY)
            await speaker.say(
                "!" + re.sub(r"\b[A-Z]+\b", lambda m: chance.choice(PARTS[m[0]]), shape)
            )
            assert len(club.latest) == 1
        table = table_of(club)
        if table != history[-1] or count_deeds(club) > deeds:
            history.append(table)
        assert waiting_clocks(club) == {wait.serial for wait in table.waits}
        assert all(c.motivation >= 0 and c.style_points >= 0 for c in table.characters)
    assert undone > 20


@pytest.mark.parametrize(("kind", "seed"), list(product(["spellpunk", "checks"], range(2))))
async def test_any_words_get_one_answer_and_hit_no_bug(club, razor, moth, kind, seed):
    chance, vex = random.Random(seed), club.join("Vex")
    await vex.say(f"!table open {kind}")
    for words in ("npc Ogre gym 1", "sheet set Razor gym 1", "sheet set Moth gym 1"):
        await vex.say(f"!{words}")
    names = [c.name for c in COMMANDS if c.name not in ("table close", "table gm", "table recap")]
    for _ in range(1000):
        junk = chance.choices(JUNK, k=chance.randrange(6))
        words = f"!{chance.choice(names)} " + "".join(
            word + chance.choice(["", " ", " ", " "]) for word in junk
        )
        speaker = chance.choice([vex, vex, razor])
        await (speaker.say if chance.random() < 0.8 else speaker.msg)(words)
        assert (len(club.latest), club.world.counts["bugs"]) == (1, 0), words


def test_every_refusal_and_lapse_has_its_line():
    lines = built_in("plain").lines
    for family, members, fields in [
        ("no", refusals.Reason, {"gm"}),
        ("unable", refusals.Obstacle, {"name"}),
        ("range", refusals.Quantity, {"low", "high"}),
        ("lapse", events.Lapse, {"what"}),
    ]:
        for member in members:
            assert fields_of(lines[f"table.{family}.{member}"][0]) <= fields


def test_the_street_tells_the_same_facts():
    plain, street = built_in("plain").lines, built_in("street").lines
    for key in (key for key in street if key.startswith("table.")):
        assert all(fields_of(variant) == fields_of(plain[key][0]) for variant in street[key]), key


@pytest.mark.parametrize("page", ["table-evening.md", "campaigns.md", "dice.md"])
async def test_the_manuals_transcripts_play_as_printed(club, page):
    manual = (DOCS / page).read_text()
    await club.open(voice="plain")
    people = {name: club.join(name) for name in ("Vex", "Razor", "Moth")}
    scenes = re.findall(r"<!-- dice:([\d ]*)-->\n```text\n(.*?)```", manual, re.S)
    assert len(scenes) == manual.count("```text") > 0
    for faces, printed in scenes:
        club.roll(*map(int, faces.split()))
        played = []
        for line in re.finditer(r"^<(?!Netduel)(\w+)> (\(in private\) )?(.*)", printed, re.M):
            player = people[line[1]]
            await (player.msg if line[2] else player.say)(line[3])
            played.append(line[0])
            for heard in club.latest:
                played.append(f"<Netduel> {'(in private) ' * (heard.to != '#arena')}{heard.words}")
        assert played == re.sub(r"\n +", " ", printed).splitlines()
        assert not club.chance.faces
