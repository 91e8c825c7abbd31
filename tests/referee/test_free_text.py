"""No free text changes anything but the words that are shown."""

import random

import pytest

from bot.referee import COMMANDS
from tests.referee.club import Club, guest

ASKED = ["Razor !challenge Moth"]
BIDS = ["Razor !bid style 40 armor 30", "Moth !bid 30 60 35 15", "Razor !bid chrome 60 wires 10"]
FIGHT = [*ASKED, "Moth !accept", *BIDS]
OVER = [*FIGHT, "Razor !jackout"]
OPEN = ["Boss !ref tourney open swiss", "Razor !tourney join", "Moth !tourney join"]
STARTED = [*OPEN, "Boss !ref tourney start"]
MELEE = ["Boss !ref tourney open melee 20m", *STARTED[1:]]
TABLE = [
    "Boss !table open spellpunk",
    "Boss !table set style on",
    "Razor !sheet set moxy 9 avoirdupois 3 gym 9",
    "Moth !sheet set gym 1",
]
CHECKED = [*TABLE, "Razor !check gym"]
HURT = [*TABLE, "Boss !hurt Razor 9"]
# For each command that takes free text: what leads up to it, and then its use without any.
USES = {
    "challenge": ASKED,
    "accept": [*ASKED, "Moth !accept"],
    "decline": [*ASKED, "Moth !decline"],
    "withdraw": [*ASKED, "Razor !withdraw"],
    "rematch": [*OVER, "Razor !rematch"],
    **{
        name: [*FIGHT, f"Razor !{name}"]
        for name in ("attack", "moves", "trick", "taunt", "pose", "jackout")
    },
    "reprogram": [*FIGHT, "Razor !reprogram 5 armor chrome"],
    "tap": [*FIGHT, "roll 100 1", "Razor !pose", "Moth !trick", "Razor !tap chrome 1"],
    "tourney join": [*OPEN, "Nyx !tourney join"],
    "tourney leave": [*OPEN, "Moth !tourney leave"],
    "ref close": ["Boss !ref close"],
    "ref open": ["Boss !ref close", "Boss !ref open"],
    "ref set": ["Boss !ref set turn 45s"],
    **{
        f"ref {name}": [*FIGHT, f"Boss !ref {name} Razor"] for name in ("pause", "abort", "forfeit")
    },
    "ref resume": [*FIGHT, "Boss !ref pause 1", "Boss !ref resume 1"],
    "ref extend": [*FIGHT, "Boss !ref extend 1 2m"],
    "ref feature": [*FIGHT, "Boss !ref feature 1"],
    "ref match": ["Boss !ref match Razor Moth"],
    "ref void": [*OVER, "Boss !ref void 1"],
    "ref demo": ["Boss !ref demo"],
    "ref demo stop": ["Boss !ref demo", "Boss !ref demo stop"],
    "ref rp": ["Boss !ref rp Moth +5"],
    **{f"ref {name}": [f"Boss !ref {name} Moth"] for name in ("ban", "mute", "redact")},
    **{
        f"ref un{name}": [f"Boss !ref {name} Moth", f"Boss !ref un{name} Moth"]
        for name in ("ban", "mute")
    },
    "ref rename": ["Boss !ref rename Nyx Bug"],
    "ref unlock": ["Boss !ref rename Nyx Bug", "Boss !ref unlock Bug"],
    "ref merge": ["Boss !ref merge Moth Nyx"],
    "ref unmerge": ["Boss !ref merge Moth Nyx", "Boss !confirm", "Boss !ref unmerge Moth"],
    "ref attach": ["Old !handle Relic", "Old leaves", "Boss !ref attach New Relic"],
    "ref tourney open": ["Boss !ref tourney open swiss"],
    "ref tourney start": STARTED,
    "ref tourney extend": [*MELEE, "Boss !ref tourney extend 5m"],
    "ref tourney end": [*MELEE, "Boss !ref tourney end"],
    "ref tourney rounds": [*OPEN, "Boss !ref tourney rounds 3"],
    "ref tourney final": [*OPEN, "Boss !ref tourney final"],
    **{
        f"ref tourney {name}": [*STARTED, f"Boss !ref tourney {name}"]
        for name in ("pause", "cancel")
    },
    "ref tourney resume": [*STARTED, "Boss !ref tourney pause", "Boss !ref tourney resume"],
    "ref tourney add": [*OPEN, "Boss !ref tourney add Nyx"],
    **{
        f"ref tourney {name}": [*STARTED, f"Boss !ref tourney {name} Moth"]
        for name in ("drop", "advance")
    },
    "ref tourney replace": [*OPEN, "Boss !ref tourney replace Moth Nyx"],
    "ref tourney correct": [
        *STARTED,
        "Boss !ref tourney advance Moth",
        "Boss !ref tourney correct Razor beat Moth",
    ],
    "roll": ["Razor !roll 2d20"],
    "check": CHECKED,
    "call": [*TABLE, "Boss !call Razor gym"],
    "in": [*TABLE, "Boss !call Razor gym", "Razor !in"],
    "group": [*TABLE, "Boss !group gym vs 9 all"],
    "contest": [*TABLE, "Razor !contest Moth gym"],
    **{
        words.split()[0]: [*CHECKED, f"Razor !{words}"]
        for words in ("motivate reroll", "reroll", "cede half")
    },
    "lastact": [*HURT, "Razor !lastact gym"],
    "hurt": HURT,
    "heal": [*HURT, "Boss !heal Razor 1"],
    "give": [*TABLE, "Boss !give Razor motivation"],
    "streak reset": [*CHECKED, "Boss !streak reset Razor"],
    "order": [*TABLE, "Boss !order Razor"],
    "next": [*TABLE, "Boss !order all", "Boss !next"],
    "montage": [
        *TABLE,
        "Boss !give all style",
        "Boss !group gym vs 9 all",
        "Razor !in style",
        "Moth !in style",
        "Boss !montage",
    ],
    **{
        name: [*TABLE, f"Boss !{name}"]
        for name in ("refresh", "scene", "session end", "note", "flourish", "table close")
    },
    "table gm": [*TABLE, "Boss !table gm Moth"],
}
# Here the text is the thing itself: a name to give or look up, or the rest of another command.
NAMING = {
    *("avatar", "signature", "link", "ref season", "ref tourney name"),
    *("table open", "table rename", "table delete", "sheet name", "npc rename"),
    *("help", "rules", "confirm", "no", "join", "ref", "ref tourney", "streak", "session"),
}
ARGUMENTS = """Moth|Razor|all|but Moth|friendly|slow|rated|1d|host|in 15m|at 20:00|manually|3|#1|#2
    |vs 12|+2|-5|with moxy|defend|style|coin|as Moth|for Moth|sport|keep Razor|adv|kh1|+ d6
    |wires 5|?|:|,"""
# Where words are kept: in these tables, and in these columns of the others.
WORD_TABLES = ("outbox", "words", "names", "sqlite_")
WORD_COLUMNS = ("reason", "words", "says", "narration", "text", "name")


def test_every_command_with_free_text_is_tried():
    assert {each.name for each in COMMANDS.commands if each.usage.text} == {*USES, *NAMING}


def without_words(club, text):
    db, found = club.store.db, {}
    for (table,) in db.execute("SELECT name FROM sqlite_master WHERE type = 'table'").fetchall():
        columns = [row[1] for row in db.execute(f"PRAGMA table_info({table})")]
        kept = ", ".join(f'"{each}"' for each in columns if each not in WORD_COLUMNS)
        if kept and not table.startswith(WORD_TABLES):
            rows = db.execute(f"SELECT {kept} FROM {table}").fetchall()
            found[table] = repr(rows).replace(text, "")
    return found


async def outcome(folder, script, ending):
    """Return what was stored, and the lines that were said, once the last has had this ending."""
    club = Club(folder)
    await club.open(voice="plain")
    people = {name: club.join(name) for name in ("Boss", "Razor", "Moth", "Nyx")}
    people |= {name: club.join(guest(name)) for name in ("Old", "New")}
    try:
        for line in (*script[:-1], script[-1] + ending):
            who, _, words = line.partition(" ")
            if who == "roll":
                club.roll(*map(int, words.split()))
            else:
                told = await (people[who].leave() if words == "leaves" else people[who].say(words))
        if told.lines("command.confirm"):
            told = await people[who].say("!confirm")
        assert told and not told.lines("command.to") and not club.world.counts["bugs"], told
        numbers = [
            (line.key, n)
            for line in told.lines("*")
            for n in line.fields.values()
            if isinstance(n, int)
        ]
        return without_words(club, ending.strip(' :"')), told.keys, numbers
    finally:
        await club.close()


@pytest.mark.parametrize("name", USES)
async def test_free_text_changes_nothing(tmp_path, name):
    chance, pieces = random.Random(name), [each.strip() for each in ARGUMENTS.split("|")]
    plain = await outcome(tmp_path / "plain", USES[name], ": zq zz")
    for number, marks in enumerate((": {} zz", ' "{} zz"')):
        text = " ".join(chance.sample(pieces, 4))
        assert await outcome(tmp_path / str(number), USES[name], marks.format(text)) == plain, text
