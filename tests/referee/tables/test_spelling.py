"""Skills, stats and options, as people type them."""

import pytest

from bot.features.tables.parse.names import meant, spellings
from bot.narration.line import RefusedError
from rules.table import ROLLED, SKILLS
from tests.referee.tables.books import refused, table_of


@pytest.mark.parametrize(
    ("typed", "skill"),
    [
        *((skill.upper(), skill) for skill in SKILLS),
        ("gym", "gymnastics"),
        ("anti perceivability", "anti-perceivability"),
        ("anti", "anti-perceivability"),
        ("stealth", "anti-perceivability"),
        ("judgement", "judgment"),
        ("sports", "sport"),
        ("pickpocketing", "palmistry"),
        ("animal", "animal affinity"),
        ("ｌｕｃｋ", "luck"),
    ],
)
def test_a_skill_is_known_by_any_unambiguous_start_or_synonym(typed, skill):
    assert meant(typed, spellings(ROLLED)) == skill


@pytest.mark.parametrize(
    ("typed", "choices"),
    [
        ("pa", ("palmistry", "panacea")),
        ("lu", ("luck", "lustiness")),
        ("perce", ("anti-perceivability", "awareness")),
    ],
)
def test_an_ambiguous_start_has_all_its_meanings(typed, choices):
    with pytest.raises(RefusedError) as refusal:
        meant(typed, spellings(ROLLED))
    assert tuple(span.text for span in refusal.value.line.fields["choices"][::2]) == choices


@pytest.mark.parametrize("typed", ["hacking", "duck", "?!", "g" * 1000])
def test_spellpunk_has_no_other_skills(typed):
    assert meant(typed, spellings(ROLLED)) is None


@pytest.mark.parametrize(
    ("words", "near"),
    [
        ("!check trivai", "trivia"),
        ("!check antipercievability vs 12", "anti-perceivability"),
        ("!sheet set gymnastcs 3", "gymnastics"),
        ("!sheet set moxy 1 gymnastcs 3", "gymnastics"),
    ],
)
async def test_a_near_miss_is_suggested_and_never_taken(spellpunk, vex, words, near):
    assert (await refused(vex, words)).has("table.bad.near_miss", near=near)


async def test_diving_is_not_taken_for_driving(checks, razor):
    await razor.say("!sheet set driving 9")
    told = await refused(razor, "!check diving vs 75")
    assert told.has("table.doubt.untrained", skill="Driving")


async def test_a_misspelt_kind_opens_no_table(vex):
    told = await refused(vex, "!table open chekcs d20")
    assert told.has("command.near_miss", command="table open checks")


async def test_a_plain_skill_is_looked_up_on_the_sheet(checks, razor, moth):
    await razor.say("!sheet set hiding 5 artillery 7")
    await moth.say("!sheet set art 1")
    skills = {"CLIM": "climb", "hidign": "hiding", "riding": "riding", "arti": "artillery"}
    for typed, skill in skills.items():
        assert skill in (await razor.say(f"!check {typed}")).lower()
    assert "artillery" not in (await razor.say("!check art")).lower()


async def test_the_gms_answer_is_looked_up_on_the_sheet_of_the_awaited(checks, vex, razor):
    await vex.say("!npc Ogre wrestling 9")
    await razor.say("!contest Ogre climb")
    assert "wrestling" in (await vex.say("!in wres")).lower()


async def test_an_ambiguous_word_shows_no_sheet_to_one_who_may_not_play_it(checks, vex, razor):
    await vex.msg("npc Ogre poison 9 pottery 2")
    assert "poison or pottery" in await vex.msg("check po as Ogre")
    assert "poison" not in (await razor.say("!check po as Ogre")).lower()


async def test_an_ambiguous_word_is_asked_about_and_changes_nothing(club, spellpunk, razor):
    before = club.snapshot()
    for words in ("!check pa", "!sheet set moxy 1 pa 2", "!contest Moth pa"):
        assert "palmistry or panacea" in await razor.say(words)
    assert club.snapshot() == before


@pytest.mark.parametrize(
    ("words", "option", "value"),
    [
        ("coin OFF", "comeback_coin", False),
        ("open checks no", "open_checks", False),
        ("bon 7", "bonus", 7),
        ("coin maybe", "comeback_coin", True),
        ("bonus on", "bonus", 5),
        ("sty off", "style_points", True),
    ],
)
async def test_an_option_is_set_only_by_words_that_are_clear(
    club, checks, vex, words, option, value
):
    assert await vex.say(f"!table set {words}")
    (room,) = club.world.rooms
    assert getattr(club.store.tables.open_in(room).options, option) == value


@pytest.mark.parametrize(
    ("words", "value"),
    [
        *(("set climb to 3", 3), ("set my climb is 3", 3), ("set climb at 3", 3)),
        *(("change climb to 3", 3), ("change climb = 3", 3), ("change climb +3", 13)),
        ("add 3 to climb", 13),
    ],
)
async def test_small_words_are_no_part_of_a_skills_name(club, checks, razor, words, value):
    await razor.say(f"!sheet {words}")
    assert table_of(club).character(razor.decker.id).skills == (("climb", value),)


async def test_a_skill_may_still_hold_a_small_word(checks, razor):
    told = await razor.say("!sheet set to hit 2 drive by 3")
    assert told.has("table.sheet.changed", entries="To Hit 2, Drive By 3")


async def test_small_words_on_a_spellpunk_sheet(club, spellpunk, razor):
    await razor.say("!sheet set gym to 3")
    assert table_of(club).character(razor.decker.id).skill("gymnastics") == 3


async def test_a_number_that_reads_two_ways_is_refused(checks, razor):
    assert (await refused(razor, "!sheet change climb 3")).has("table.bad.signed")
    assert (await refused(razor, "!sheet set guns - 10, knives - 5")).has("table.bad.dash")


@pytest.mark.parametrize("typed", ["climbing", "clmib"])
async def test_a_slip_begins_no_second_skill_unasked(club, checks, razor, typed):
    assert (await refused(razor, f"!sheet set {typed} 12")).has("table.doubt.new_skill")
    await razor.say("!confirm")
    assert len(table_of(club).character(razor.decker.id).skills) == 2


async def test_part_of_a_hyphened_skill_is_asked_about(checks, razor):
    await razor.say("!sheet set first-aid 4")
    assert (await refused(razor, "!check aid vs 30")).has("table.doubt.untrained")


@pytest.mark.parametrize("words", ["lsit", "delte Ogre", "Ogre Delete"])
async def test_a_slip_in_a_verb_makes_no_character(checks, vex, words):
    await vex.say("!npc Ogre climb 30")
    assert await refused(vex, f"!npc {words}")
    assert (await vex.say("!npc Lisa climb 3")).has("table.sheet.made")
