"""Named campaigns, their journals, and taking someone out of them."""

import shutil
import sqlite3
from contextlib import closing
from pathlib import Path

import pytest

from bot.features.tables import erasure
from bot.store import database
from bot.store.journal import NIGHT_GAP, Entry, Topic
from tests.referee.tables.books import refused, table_of, waiting_clocks


def journal(club):
    return list(club.store.journal.whole(1))


async def test_a_room_keeps_several_campaigns_and_plays_one(club, vex, razor):
    await vex.say("!table open spellpunk Neon Rain")
    await razor.say("!sheet set moxy 3")
    await vex.say("!table close")
    told = await razor.say("!table open checks 2d6 + 1 The Long Con")
    assert told.has("table.kind.checks", dice="2d6+1")
    assert told.has("table.campaign.called", name="The Long Con")
    assert (await refused(vex, "!table open neon rain")).has("table.no.already_open")
    await razor.say("!table rename Heist")
    await razor.say("!table close")
    listed = (await vex.say("!table list")).lines("table.campaign.listed")
    assert {(each["name"], each["gm"]) for each in listed} == {
        ("Neon Rain", "Vex"),
        ("Heist", "Razor"),
    }
    assert (await refused(razor, "!table open neon")).has("table.not_last_gm")
    assert (await refused(vex, "!table open checks Neon Rain")).has("table.campaign.taken")
    assert (await refused(vex, "!table delete Heist")).has("table.not_last_gm")
    assert (await refused(razor, "!table delete Heist")).has("command.confirm")
    await razor.say("!confirm")
    assert (await refused(razor, "!table open Heist")).has("table.campaign.unknown")
    assert (await vex.say("!table open NEON-RAIN")).has("table.count.sheet.one")


async def test_one_gm_cannot_fill_the_room(vex, razor):
    for letter in "abcdefghij":
        await vex.say(f"!table open checks Game {letter}")
        await vex.say("!table close")
    assert (await refused(vex, "!table open checks Eleven")).has("table.campaign.too_many")
    assert (await razor.say("!table open checks Eleven")).has("table.opened")


def test_stored_tables_become_campaigns_with_their_undo_history(tmp_path):
    path = tmp_path / database.FILE_NAME
    shutil.copy(Path(__file__).parents[2] / "releases/format-1.db", path)
    with closing(sqlite3.connect(path)) as db, db:
        db.execute("INSERT INTO tables SELECT room_id, 'checks', 0, state FROM tables")
        tables = db.execute("SELECT room_id, kind, is_open, state FROM tables").fetchall()
        undo = db.execute(
            "SELECT id, room_id, 1, state, decker_id, words FROM table_undo"
        ).fetchall()
    assert len(tables) == 2 and len(undo) > 2
    with database.writer(tmp_path) as db:
        assert set(db.execute("SELECT room_id, name, is_open, state FROM campaigns")) == set(tables)
        sql = """SELECT u.id, room_id, is_open, u.state, decker_id, words
                 FROM campaign_undo u JOIN campaigns c ON c.id = campaign_id ORDER BY 1"""
        assert db.execute(sql).fetchall() == undo


async def test_campaigns_follow_their_room_with_a_waiting_check(club, checks, vex, moth):
    await vex.say("!call Moth climb vs 50")
    club.net.people["#new"] = list(club.net.people["#arena"])
    await club.open(rooms=["net/#new"])
    assert len(table_of(club, "#new").waits) == 1
    assert (await club.wait(121)).has("table.lapse.timed_out", to="#new")
    assert (await vex.say("!undo", room="#new")).has("table.undo.clock")


async def test_moving_into_a_room_with_its_own_campaign_loses_neither(club, vex):
    await club.open(rooms=["net/#arena", "net/#den"])
    await vex.say("!table open checks")
    await club.join("Kit", room="#den").say("!table open checks 2d6")
    old, new = club.world.rooms
    club.store.tables.move_room(old, new)
    assert [each.name for each in club.store.tables.listing(new)] == ["checks", "checks 2"]
    assert str(table_of(club, "#den").options.dice) == "2d6"


async def test_the_recap_is_of_the_last_game_night(club, spellpunk, vex, razor):
    await vex.say("!scene The Docks")
    await vex.say("!session end")
    await vex.say("!scene Rooftops")
    club.roll(9)
    await razor.say("!check gym: over the skylight")
    await razor.say("!flourish I land in the soup")
    await razor.say("!note The doorman owes us")
    await vex.say("!table close")
    await razor.say("!handle Blade")
    told = await razor.say("!table recap")
    assert len(told.messages) == 3
    assert told.has("table.recap.head", night=2, nights=2, rolls="1 roll")
    assert told.has("table.recap.scenes", titles="Rooftops")
    assert told.has("table.journal.check", name="Blade", flourishes=", 3 flourishes")
    assert told.has("table.journal.flourish", words="I land in the soup")
    assert told.has("table.journal.note", author="Blade", words="The doorman owes us")
    assert (await razor.say("!table recap 1")).has("table.recap.scenes", titles="The Docks")
    await club.restart(down_for=NIGHT_GAP + 1)
    await vex.say("!table open spellpunk")
    await vex.say("!scene")
    assert journal(club)[-1].night == 3


async def test_undo_takes_its_own_entries_out_of_the_journal(club, spellpunk, vex, razor):
    await vex.say("!scene")
    await vex.say("!hurt all 1")
    await razor.say("!note ouch")
    await vex.say("!undo")
    assert [entry.topic for entry in journal(club)] == [Topic.SCENE, Topic.NOTE]


async def test_a_long_journal_adds_no_work_to_a_command(club, spellpunk, vex, razor):
    async def steps():
        counted = []
        club.store.db.set_progress_handler(lambda: counted.append(1), 10)
        for words in ("!check luck", "!note hello", "!party", "!table list"):
            await razor.say(words)
        await vex.say("!undo")
        club.store.db.set_progress_handler(None, 0)
        return len(counted)

    await steps()
    few = await steps()
    with club.store.db:
        club.store.db.execute("BEGIN")
        entries = [Entry(Topic.CHECK, razor.decker.id, total=3)] * 10_000
        club.store.journal.write(1, entries, club.timers.wall())
    assert await steps() < few * 1.2


@pytest.fixture(params=["spellpunk", "checks"])
async def rude(request, club, vex, razor, moth):
    """Razor, first as GM and then as a player, gets one word into every place that keeps words."""
    skill = "gym" if request.param == "spellpunk" else "zorble"
    await razor.say(f"!table open {request.param} Zorb Nights")
    for words in (
        f"npc Zorbo {skill} 1",
        "npc copy Zorbo",
        f"check {skill} as Zorbo",
        "scene zorb",
    ):
        await razor.say(f"!{words}")
    await razor.say("!table gm Vex")
    await moth.say("!sheet set luck 1")
    await moth.say("!note kind words")
    for words in (
        f"sheet set {skill} 2",
        "sheet name Zorbert",
        f"check {skill}: zorb",
        "note zorb",
    ):
        await razor.say(f"!{words}")
    await razor.say(f"!contest Moth {skill}: zorb")
    assert "zorb" in stored(club)


def stored(club):
    return "".join(club.snapshot()).lower()


async def erase(club, how, *arguments):
    club.service.writer.submit(lambda work: how(work, *arguments))
    await club.settle()


async def test_redacting_removes_one_deckers_words_and_keeps_the_numbers(club, rude, razor):
    await erase(club, erasure.redact, razor.decker.id, [999])
    assert "zorb" in stored(club)
    await erase(club, erasure.redact, razor.decker.id)
    assert "zorb" not in stored(club) and "kind words" in stored(club)
    table = table_of(club)
    assert [value for _, value in table.character(razor.decker.id).skills] == [2]
    assert [npc.who for npc in table.npcs] == ["Stranger1", "Stranger2"]
    assert (await razor.say("!table recap")).has("table.recap.head", rolls="2 rolls")


async def test_forgetting_leaves_no_trace_and_closes_a_gms_table(club, rude, vex, razor):
    await erase(club, erasure.forget, razor.decker.id)
    assert "zorb" not in stored(club) and not waiting_clocks(club)
    assert not table_of(club).involves(razor.decker.id)
    assert not club.store.journal.campaigns_of(razor.decker.id)
    await erase(club, erasure.forget, vex.decker.id)
    assert table_of(club) is None


async def test_a_linked_deckers_words_can_still_be_redacted(club, rude, razor):
    home = club.join("Home")
    code = (await home.msg("!link")).line("link.code")["code"]
    await razor.msg(f"!link {code}")
    await razor.msg("!confirm")
    await erase(club, erasure.redact, home.decker.id)
    assert "zorb" not in stored(club)


@pytest.mark.parametrize(
    "words",
    [
        *("refresh", "streak reset Razor", "sheet set Razor gym 2", "table set bonus 5"),
        *("session end", "npc Street Samurai sport 3"),
    ],
)
@pytest.mark.parametrize("private", [False, True])
async def test_undo_takes_back_what_changed_nothing(club, spellpunk, vex, words, private):
    await vex.msg("npc Dragon moxy 9")
    before = table_of(club)
    await (vex.msg if private else vex.say)(f"!{words}")
    assert table_of(club) == before
    assert (await vex.say("!undo")).has("table.undo.deed")
    assert table_of(club) == before and not journal(club)


async def test_undo_takes_back_a_plain_check_but_passes_over_a_secret_one(club, checks, vex, razor):
    await razor.say("!check climb")
    await vex.msg("check climb")
    assert (await vex.say("!undo")).has("table.undo.deed", words="!check climb", name="Razor")
    assert not journal(club)


async def test_the_journal_keeps_words_that_come_before_the_roll(club, spellpunk, vex, razor, moth):
    await vex.say("!call Razor gym: the roof gives way")
    await vex.say("!contest Razor sport as Samurai: he swings")
    await vex.say("!group gym vs 9 all: the bridge sways")
    await razor.say("!in I crawl")
    gm, player = vex.decker.id, razor.decker.id
    assert [(e.topic, e.author_id, e.name or e.decker_id, e.words) for e in journal(club)] == [
        (Topic.FLOURISH, gm, gm, "the roof gives way"),
        (Topic.FLOURISH, gm, "Street Samurai", "he swings"),
        (Topic.FLOURISH, gm, gm, "the bridge sways"),
        (Topic.FLOURISH, player, player, "I crawl"),
    ]
    await vex.say("!undo")
    await razor.say("!in")
    assert len(journal(club)) == 3


async def test_the_gms_words_go_with_the_character_that_they_play(club, spellpunk, vex, razor):
    await vex.say("!group gym vs 9 Samurai Razor")
    await razor.say("!in")
    await vex.say("!in: he leaps")
    assert [(e.name, e.words) for e in journal(club)] == [("Street Samurai", "he leaps"), ("", "")]
