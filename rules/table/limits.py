"""The limits on the size of everything at a table."""

MAX_DICE = 100
MAX_SIDES = 1_000
MAX_NOTATION = 100
MAX_TERMS = 40
MAX_DEPTH = 8
MAX_REPEATS = 20
MAX_EXTRA_DICE = 100
"""Those that one roll's explosions and rerolls add."""
MAX_TOTAL = 10**12
MAX_NUMBER = 1_000
"""The size of a stat, skill, modifier, option, gift or hurt."""
MAX_TARGET = MAX_DICE * MAX_SIDES
MAX_MODIFIERS = 5
MAX_SKILLS = 40
MAX_SKILL_NAME = 32
MAX_NPC_NAME = 24
MAX_CAMPAIGN_NAME = 40
MAX_COPIES = 12
MAX_ORDER = 20
MAX_PLAYERS = 50
MAX_NPCS = 50
MAX_GROUP = 12
"""A Group Check is told in one message."""
MAX_CONTESTS = 10
"""Players start no contest while this many checks wait, which leaves room for the GM's calls."""
MAX_WAITS = 30
