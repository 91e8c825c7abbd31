"""Seeded random evenings, through the whole referee."""

import asyncio
import json
import tempfile
from pathlib import Path

from hypothesis import given, settings
from hypothesis import strategies as st

from bot.records.checking import check
from bot.records.shape import Record
from bot.referee import COMMANDS
from rules.duel.ruleset import STARTING_RP
from tests.referee.club import Club

NAMES = ["Razor", "Moth", "Zed", "Boss"]
WORDS = [
    *NAMES,
    *[
        "1",
        "2",
        "#1",
        "0",
        "-1",
        "+500",
        "20",
        "9" * 30,
        "²",
        "٣",
        "1d",
        "2m",
        "?",
        ":",
        "/",
        "{x}",
        "\u200b",
    ],
    *[
        "style",
        "armor",
        "c",
        "rest",
        "all",
        "from",
        "to",
        "friendly",
        "hard",
        "knockout",
        "turn",
        "default",
    ],
    *["handle:", "net/", "@", "vs", "d6", "%s", "'", "İ", "ß"],
]
word = st.sampled_from(WORDS) | st.text(max_size=8)
line = (
    st.builds(
        lambda name, words: " ".join([f"!{name}", *words]),
        st.sampled_from([c.name for c in COMMANDS.commands if c.name != "practice"]),
        st.lists(word, max_size=4),
    )
    | st.text()
)


def evening(play):
    async def run():
        with tempfile.TemporaryDirectory() as folder:
            club = Club(Path(folder))
            await club.open()
            try:
                await play(club, [club.join(name) for name in NAMES])
                assert not club.world.counts["bugs"]
            finally:
                await club.close()

    asyncio.run(run())


@given(
    st.integers(0, 2),
    st.lists(st.tuples(st.integers(0, 3), st.booleans(), line), min_size=30, max_size=60),
)
def test_no_chat_input_raises(stage, lines):
    async def play(club, players):
        if stage:
            await club.accepted(*players[:2])
        if stage == 2:
            await club.bid(*players[:2])
        for who, private, words in lines:
            words = words.encode(errors="replace").decode()
            await (players[who].msg if private else players[who].say)(words)

    evening(play)


deed = st.tuples(
    st.sampled_from(
        ["duel"] * 4
        + ["turn"] * 8
        + ["jackout", "abort", "void", "rp", "reboot", "season", "link", "wait", "restart"]
    ),
    st.integers(0, 3),
    st.integers(1, 4),
)


async def perform(club, players, kind, who, number):
    player, boss = players[who], players[3]
    if kind == "duel":
        await club.fight(player, players[(who + number) % 4])
    elif kind in ("turn", "jackout"):
        for each in players:
            await each.say("!jackout" if kind == "jackout" else ("!pose", "!attack")[number % 2])
    elif kind == "wait":
        await club.wait(200)
    elif kind == "restart":
        await club.restart()
    elif kind == "link":
        code = (await player.msg("link")).partition("!link ")[2][:10]
        await players[(who + number) % 4].msg(f"link {code}")
    else:
        name = player.person.name
        orders = {
            "abort": f"!ref abort {name}",
            "void": f"!ref void {number}",
            "rp": f"!ref rp {name} {(-14_000, 700, -3, 10**15)[number - 1]:+} test",
            "reboot": "!reboot",
            "season": f"!ref season s{who}{number}",
        }
        await (player if kind == "reboot" else boss).say(orders[kind])
    for each in players:
        await each.msg("confirm")


@settings(max_examples=40)
@given(st.lists(deed, min_size=15, max_size=40))
def test_each_deckers_rp_equals_their_ledger_and_every_record_holds(deeds):
    async def play(club, players):
        for each in deeds:
            await perform(club, players, *each)
            db = club.store.db
            sums = db.execute("SELECT season_id, decker_id, sum(change) FROM ledger GROUP BY 1, 2")
            standings = db.execute("SELECT season_id, decker_id, rp FROM standings").fetchall()
            assert {row for row in sums if row[2]} == {row for row in standings if row[2]}
        starts = db.execute("SELECT DISTINCT change FROM ledger WHERE cause = 'start'").fetchall()
        assert starts in ([], [(STARTING_RP,)])
        assert not db.execute(
            "SELECT 1 FROM standings WHERE min(wins, losses, draws) < 0"
        ).fetchall()
        for record in club.store.history.records():
            check(Record.model_validate(json.loads(record)))

    evening(play)
