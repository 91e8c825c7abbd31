"""The stats, skills and numbers of Spellpunk Cyberfight: Revised."""

from enum import StrEnum, auto

TARGET = 9
FLOURISH_STEP = 2
REPETITION_STEP = 2


class Stat(StrEnum):
    MOXY = auto()
    AVOIRDUPOIS = auto()
    RAPIDITY = auto()
    BRILLIANCE = auto()
    LUSTINESS = auto()
    ENLIGHTENMENT = auto()


SKILLS = {
    "discouraging": Stat.MOXY,
    "entertaining": Stat.MOXY,
    "luck": Stat.MOXY,
    "living": Stat.AVOIRDUPOIS,
    "gymnastics": Stat.RAPIDITY,
    "palmistry": Stat.RAPIDITY,
    "anti-perceivability": Stat.RAPIDITY,
    "trivia": Stat.BRILLIANCE,
    "probing": Stat.BRILLIANCE,
    "biologenics": Stat.BRILLIANCE,
    "convincing": Stat.LUSTINESS,
    "sport": Stat.LUSTINESS,
    "animal affinity": Stat.ENLIGHTENMENT,
    "judgment": Stat.ENLIGHTENMENT,
    "panacea": Stat.ENLIGHTENMENT,
    "awareness": Stat.ENLIGHTENMENT,
    "faiths": Stat.ENLIGHTENMENT,
}
"""Each skill with its usual stat."""

SYNONYMS = {
    **{stat[0]: stat.value for stat in Stat},
    "moxie": "moxy",
    "presence": "moxy",
    "toughness": "avoirdupois",
    "speed": "rapidity",
    "intellect": "brilliance",
    "might": "lustiness",
    "spirit": "enlightenment",
    "intimidation": "discouraging",
    "charm": "entertaining",
    "endurance": "living",
    "agility": "gymnastics",
    "sleight of hand": "palmistry",
    "stealth": "anti-perceivability",
    "perceivability": "anti-perceivability",
    "knowledge": "trivia",
    "research": "probing",
    "persuasion": "convincing",
    "affinity": "animal affinity",
    "healing": "panacea",
    "perception": "awareness",
}
"""What a newcomer types before learning the game's own word."""
