import pytest

from rules.table import SKILLS, Stat
from rules.table.refusals import AmbiguousName, UnknownName
from tests.rules.table.play import ADA, BO, check, plain, spellpunk


def test_spellpunk_has_six_stats_and_seventeen_skills():
    assert [list(SKILLS.values()).count(stat) for stat in Stat] == [3, 1, 3, 3, 2, 5]


@pytest.mark.parametrize(
    ("typed", "skill"),
    [
        *((skill.upper(), skill) for skill in SKILLS),
        ("gym", "gymnastics"),
        ("anti perceivability", "anti-perceivability"),
        ("antipercievability", "anti-perceivability"),
        ("anti", "anti-perceivability"),
        ("stealth", "anti-perceivability"),
        ("judgement", "judgment"),
        ("sports", "sport"),
        ("animal", "animal affinity"),
        ("trivai", "trivia"),
        ("ｌｕｃｋ", "luck"),
    ],
)
def test_a_skill_is_known_by_any_unambiguous_start_or_near_miss(typed, skill):
    assert spellpunk().check(ADA, typed, 1).check.attempt.skill == skill


@pytest.mark.parametrize(
    ("typed", "choices"),
    [
        ("pa", ("palmistry", "panacea")),
        ("lu", ("luck", "lustiness")),
        ("perce", ("anti-perceivability", "awareness")),
    ],
)
def test_an_ambiguous_start_is_refused_with_its_meanings(typed, choices):
    assert spellpunk().refused(check(ADA, typed)) == AmbiguousName(typed, choices)


@pytest.mark.parametrize("typed", ["hacking", "duck", "?!", "g" * 1000])
def test_spellpunk_has_no_other_skills(typed):
    assert spellpunk().refused(check(ADA, typed)) == UnknownName(typed, (*SKILLS, *Stat))


def test_a_plain_skill_is_looked_up_on_the_sheet():
    play = plain()
    play.sheet(ADA, hiding=5, artillery=7)
    play.sheet(BO, art=1)
    typed = ["CLIMB", "climbign", "riding", "art", "arti"]
    rolled = [play.check(ADA, text, 1).check for text in typed]
    assert [(each.attempt.skill, each.skill_bonus) for each in rolled] == [
        ("climbing", 10),
        ("climbing", 10),
        ("riding", 0),
        ("art", 0),
        ("artillery", 7),
    ]
