"""Seeded random evenings, through the whole referee."""

import asyncio
import json
import random
import tempfile
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from bot.records.shape import Record
from bot.records.verify import check
from bot.referee import COMMANDS
from rules.duel.ruleset import STARTING_RP
from tests.referee.club import ROOM, Club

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
        "slow",
        "auto",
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
        for line in (await player.msg("link")).lines("link.code"):
            await players[(who + number) % 4].msg(f"link {line['code']}")
            await players[(who + number) % 4].msg("!confirm")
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


FORMATS = ["knockout", "roundrobin", "swiss"]
ASKS = [
    *["challenge {who}", "challenge {who} slow SECRET", "challenge", "challenge slow", "rematch"],
    *["accept", "accept", "accept {who}", "yes", "no", "join", "decline", "block {who}"],
    *["withdraw", "withdraw {who}", "withdraw #{duel}", "practice easy", "practice heckle"],
    *["bid auto", "bid #{duel} auto", "bid again", "a SECRET", "pose #{duel} SECRET"],
    *["jackout", "jackout #{duel}?", "status", "odds", "proof", "recap {duel}", "history {who}"],
    *["tourney join", "tourney leave", "tourney", "standings", "bracket", "top", "rep {who}"],
    *["forget", "handle New{duel}", "avatar SECRET", "signature SECRET", "rep SECRET"],
]
ORDERS = [
    *["ban {who} 10m", "unban {who}", "mute {who} 1h", "rename {who} Plain{duel}", "redact {who}"],
    *["redact {duel}", "merge {who} {other}", "unmerge {who}", "match {who} {other}", "list"],
    *["pause {duel}", "resume {duel}", "extend {duel} 1m", "abort {duel}", "forfeit {who} #{duel}"],
    *["tourney drop {who}", "tourney replace {who} {other}", "tourney advance {who}", "demo"],
    *["tourney correct {who} beat {other}", "tourney correct {who} {other} replay"],
    *["tourney pause", "tourney resume", "tourney resume"],
]


async def move(live, players, pick):
    due = live and live.participant(live.duel.due[0]).decker_id
    for each in players:
        if each.decker and each.decker.id == due:
            turn = f"!{pick(['pose', 'attack', 'attack', 'jackout'])} zq{each.person.key}"
            number = f" #{live.id}" if live.slow else ""
            await each.msg((turn if live.duel.actor else "bid auto") + number)


async def mingle(club, players, boss, chance):
    """One thing that may happen on a busy evening, by anyone and to anyone."""
    pick = chance.choice
    player, ids = pick(players), club.store.live_duels.ids()
    who, other = (f"net/{pick(players).person.name}" for _ in range(2))
    fields = {"who": who, "other": other, "duel": pick([*ids, *ids, 1, 2])}
    kinds = ["ask", "order", "play", "duel", "wait", "tourney", "outage", "forget"]
    match chance.choices(kinds, [12, 5, 5, 3, 1, 0.5, 0.5, 0.5])[0]:
        case "ask":
            words = pick(ASKS).format(**fields).replace("SECRET", f"zq{player.person.key}")
            await pick([player.say, player.msg])(f"!{words}")
            await player.msg("confirm")
        case "order":
            await boss.say(f"!ref {pick(ORDERS).format(**fields)}")
            await boss.msg("confirm")
        case "duel":
            await club.accepted(player, pick(players), pick(["", "", "slow"]))
        case "play":
            for each in players:
                await each.msg("accept")
            for duel_id in club.store.live_duels.ids() * 2:
                await move(club.store.live_duels.get(duel_id), players, pick)
        case "forget":
            await player.msg("forget")
            await player.msg("confirm")
        case "wait":
            await club.wait(pick([100, 400, 400, 4000]))
        case "tourney":
            await boss.say(f"!ref tourney open {pick(FORMATS)} {pick(['', 'slow', 'rated'])}")
            for each in players[pick(range(3)) :]:
                await each.say("!tourney join")
            await boss.say("!ref tourney start")
        case "outage":
            room = pick([ROOM, "#new"])
            club.net.people[room] = club.net.people.pop(boss.room)
            for each in (*players, boss):
                each.room = room
            await pick([club.open, club.restart])(rooms=[f"net/{room}"], max_duels_per_room=1)


@pytest.mark.parametrize("seed", range(3))
async def test_a_busy_evening_hits_no_bug_passes_on_no_muted_word_and_comes_to_an_end(
    club, boss, seed
):
    await club.open(max_duels_per_room=1)
    players = [club.join(name) for name in ("Troll", "Razor", "Moth", "Zed", "Kit", "Ash")]
    chance = random.Random(seed)
    for _ in range(150):
        await boss.say("!ref mute net/Troll")  # whatever has been ruled or merged since
        await mingle(club, players, boss, chance)
    await boss.say("!ref tourney resume")
    for duel_id in club.store.live_duels.ids():
        await boss.say(f"!ref resume {duel_id}")
    for _ in range(12):
        await club.wait(86_400)
    store = club.store
    assert not (store.live_duels.ids() or store.queue.all() or store.challenges.in_arena(1))
    assert not any(tourney.draw for tourney in store.tournaments.all_live())
    assert "zqtroll" not in club.told(ROOM) + club.told("#new") + "".join(club.snapshot())
    for record in store.history.records():
        check(Record.model_validate(json.loads(record)))
