"""Running a table: its GM, sheets, undo, clocks, restarts and links."""

import pytest

from adapters.text import Look
from bot.features.tables.commands import COMMANDS
from bot.store.tables import UNDO_DEPTH
from tests.referee.tables.books import refused, table_of, waiting_clocks


@pytest.mark.parametrize("name", [c.name for c in COMMANDS if c.name not in ("roll", "table open")])
async def test_without_a_table_a_command_gets_one_clear_line(vex, name):
    before = vex.club.snapshot()
    told = await vex.say(f"!{name}", addressed=True)
    assert told.has("table.none", room="#arena")
    assert (len(told.messages), vex.club.snapshot()) == (1, before)
    assert f"!{name}" in await vex.say(f"!help {name}")


async def test_a_room_holds_one_table_and_keeps_the_sheets_of_each_kind(spellpunk, vex, razor):
    assert (await refused(razor, "!table open checks")).has("table.no.already_open", gm="Vex")
    assert (await refused(razor, "!table close")).has("table.no.gm_only")
    await vex.say("!table close")
    await razor.say("!table open d20")
    assert (await refused(razor, "!sheet")).has("table.unable.no_sheet")
    await razor.say("!table close")
    assert (await refused(razor, "!table open spellpunk")).has("table.not_last_gm")
    told = await vex.say("!table open Spell")
    assert told.has("table.sheets_kept")
    assert told.has("table.count.sheet.many", count=3)
    assert "Gymnastics 2" in (await vex.say("!sheet razor")).line("table.sheet.whole")["entries"]


async def test_each_room_has_its_own_table(club, razor):
    await club.open(rooms=["net/#arena", "far/#den"], voice="plain")
    kit = club.join("Kit", "far", "#den")
    await razor.say("!table open checks")
    assert (await refused(kit, "!table close")).has("table.none", room="#den")
    assert (await refused(razor, "!table gm Kit")).has(
        "table.heir_absent", name="Kit", room="#arena"
    )
    await kit.msg("table open spellpunk")
    assert (table_of(club).kind, table_of(club, "#den").kind) == ("checks", "spellpunk")


async def test_an_operator_is_announced_and_audited_but_a_gm_is_not(checks, vex, razor, op):
    told = await vex.say("!table gm razor")
    assert told.has("table.handed_over", new="Razor", old="Vex")
    assert not told.has("ref.announcement")
    told = await op.say("!table gm Vex away")
    assert told.has("ref.announcement", name="Op")
    assert told.has("table.ref.handed_over", gm="Razor", room="#arena", name="Vex")
    assert told.has("ref.because", reason="away")
    assert (await refused(op, "!scene")).has("table.no.gm_only")
    told = await op.msg("table close")
    assert told.has("ref.announcement", name="Op")
    assert told.has("table.ref.closed", gm="Vex")
    told = await op.say("!table open checks")
    assert told.has("ref.announcement", name="Op")
    assert told.has("table.ref.reopened", gm="Vex")
    await op.say("!table close")
    assert len(op.club.store.audit.latest(1, 10)) == 3


async def test_a_ban_holds_at_the_table(checks, vex, razor, op):
    await op.say("!ref ban Razor")
    assert (await razor.say("!roll d6")).keys[0] == "decker.banned"
    before = razor.club.snapshot()
    for words in ("!check climb", "!sheet set climb 99", "!roll d6", "!contest Moth"):
        assert (await razor.say(words), razor.club.snapshot()) == ("", before)
    assert (await refused(vex, "!table gm Razor")).has("decker.banned")


async def test_someone_outside_the_room_cannot_play_in_private(checks, razor):
    await razor.leave()
    assert (await refused(razor, "check climb", private=True)).has(
        "command.join_first", room="#arena"
    )


@pytest.mark.parametrize(
    "words",
    [
        "set moxy 1 animal affinity -2",
        "set Moxy: 1, Animal Affinity: −2.",
        "set m=+1 and animal=-2",
        "set 1 moxy -2 animal affinity",
        "set me moxy1 animal affinity-2",
        "set @Razor: moxy 1 animal affinity -2",
        "moxy 1 animal affinity -2",
        "Razor moxy 1 animal affinity -2",
    ],
)
async def test_a_sheet_is_read_as_people_type_it(spellpunk, razor, words):
    assert (await razor.say(f"!sheet {words}")).has(
        "table.sheet.changed", name="Razor", entries="Moxy 1, Animal Affinity -2"
    )


async def test_players_edit_their_own_sheets_and_the_gm_any(club, checks, vex, razor):
    club.join("Kit2")
    assert (await refused(razor, "!sheet set Moth climb 0")).has("table.unable.not_yours")
    assert (await refused(razor, "!sheet drop Moth")).has("table.unable.not_yours")
    assert (await razor.say("!sheet set lock picking 3")).has(
        "table.sheet.changed", name="Razor", entries="Lock Picking 3"
    )
    assert (await vex.say("!sheet set kit2 lock picking 3")).has(
        "table.sheet.made", name="Kit2", entries="Lock Picking 3"
    )
    assert (await vex.say("!sheet drop kit2")).has("table.sheet.dropped", name="Kit2")
    assert (await refused(razor, "!sheet set coin tricks 3")).has("table.bad.keyword")
    assert (await refused(razor, "!sheet set")).has("help.sheet_set")
    assert (await vex.say("!sheet set Kit2")).has("table.sheet.blank", name="Kit2")
    assert (await refused(razor, "!sheet set climb 3 swim")).has("table.bad.entries")


async def test_the_gm_prepares_characters_unseen(club, spellpunk, vex, razor):
    await vex.msg("npc Dragon moxy 9")
    assert "Dragon" in (await vex.msg("table")).line("table.status.npcs")["names"]
    await vex.say("!table")
    await vex.say("!refresh")
    await vex.say("!undo")
    assert (await vex.say("!undo")).has("table.undo.deed", name="Vex", words="!npc")
    assert "Dragon" not in club.told("#arena")
    assert (await refused(razor, "!sheet samurai")).has("table.sheet.behind_screen")
    assert "Sport 3" in (await vex.say("!npc street samurai")).line("table.sheet.whole")["entries"]


@pytest.mark.parametrize("words", ['"Guard 2" living 3', "“Guard 2” living=3"])
async def test_a_name_keeps_its_own_number(spellpunk, vex, words):
    await vex.say(f"!npc {words}")
    assert (await refused(vex, "!hurt Guard 2")).has("help.hurt")
    told = await vex.say("!hurt Guard 2 1")
    assert told.has("table.harm.hurt", name="Guard 2")
    assert told.has("table.count.scratch.one")
    assert not told.has("table.count.injury.*")
    told = await vex.say("!heal guard2 all")
    assert told.has("table.harm.healed", name="Guard 2")
    assert told.has("table.count.scratch.one")
    assert not told.has("table.count.injury.*")


@pytest.mark.parametrize("name", ["!kick", ".op", "@room", "42", "all", "moth"])
async def test_a_character_cannot_pass_for_a_command_or_a_player(spellpunk, vex, name):
    assert (await refused(vex, f"!npc {name} moxy 1")).has("table.bad.npc_*")


async def test_a_player_who_turns_up_with_a_characters_name_is_told_apart(club, spellpunk, vex):
    await vex.say("!npc Kit moxy 1")
    await club.join("Kit").say("!sheet set moxy 5")
    assert (await refused(vex, "!sheet kit")).has("table.bad.namesake", name="Kit")
    assert "Moxy 5" in (await vex.say("!sheet handle:Kit")).line("table.sheet.whole")["entries"]
    assert "Moxy 1" in (await vex.say("!sheet npc:Kit")).line("table.sheet.whole")["entries"]


async def test_players_text_is_marked_as_theirs(club, checks, razor):
    await club.open(voice="street")
    await razor.say("!check {name} <b>moth</b>: {total} @room")
    theirs = [span.text for span in club.latest[0].text if span.look is Look.QUOTED]
    assert theirs == ["{total} @room", "{name} <b>moth</b>", "{name} <b>moth</b>"]


async def test_undo_goes_back_one_change_at_a_time_across_a_restart(club, checks, vex, razor):
    states = []
    club.roll(40, 1)
    for words in ("!check climb vs 20", "!check climb vs 90"):
        states.append(table_of(club))
        await razor.say(words)
    await razor.say("!roll d6")  # it is no step
    await club.restart()
    assert (await refused(razor, "!table undo")).has("table.no.gm_only")
    assert (await vex.say("!table undo")).has(
        "table.undo.deed", name="Razor", words="!check climb vs 90"
    )
    assert table_of(club) == states[1]
    await vex.say("!undo")
    assert table_of(club) == states[0]


async def test_undo_is_bounded_and_never_unseats_a_gm(club, checks, vex, razor):
    for _ in range(UNDO_DEPTH + 2):
        await vex.say("!scene")
    for _ in range(UNDO_DEPTH):
        await vex.say("!undo")
    assert (await refused(vex, "!undo")).has("table.undo.nothing")
    assert table_of(club).scene == 3
    await vex.say("!scene")
    await vex.say("!table gm Razor")
    assert (await refused(razor, "!undo")).has("table.undo.nothing")


async def test_a_call_warns_and_lapses_and_undo_brings_its_clock_back(club, checks, vex):
    await vex.say("!call Razor climb vs 50")
    told = await club.wait(60)
    assert told.keys == ["table.wait.warning"]
    assert told.has("table.wait.warning", names="Razor", time="1m")
    told = await club.wait(60)
    assert told.has("table.lapse.timed_out")
    assert told.has("table.wait.solo", name="Razor")
    assert told.has("table.sum.versus", target=50)
    told = await vex.say("!undo")
    assert told.has("table.wait.reminder")
    assert told.has("table.wait.solo", name="Razor")
    assert not (await club.wait(119)).has("table.lapse.timed_out")
    assert (await club.wait(1)).has("table.lapse.timed_out")
    await vex.say("!undo")
    await vex.say("!undo")
    assert await club.wait(600) == ""


async def test_a_group_that_has_begun_to_answer_is_rolled_whole(club, checks, vex, razor):
    await vex.say("!group climb vs 50 Razor Moth")
    await club.wait(30)
    await razor.say("!in")
    club.roll(40, 1)
    told = await club.wait(90)
    assert told.has("table.wait.warning", names="Moth", time="1m")
    assert told.has("table.group.absent", names="Moth")
    assert told.has("table.group.success", passed=1, members=2)


async def test_the_clock_starts_when_the_call_is_delivered(club, checks, vex):
    club.net.receipts = False
    await vex.say("!call Razor climb")
    assert await club.wait(600) == ""
    club.net.confirm_all()
    assert not (await club.wait(119)).has("table.lapse.timed_out")
    assert (await club.wait(1)).has("table.lapse.timed_out")


async def test_a_wait_goes_on_after_a_restart_or_an_outage(club, checks, razor):
    await razor.say("!contest Moth climb")
    await club.wait(100)
    reminder = await club.restart(down_for=3600)
    assert len(reminder.lines("table.wait.reminder")) == len(reminder.messages) == 1
    assert reminder.has("table.wait.contest")
    assert reminder.has("table.wait.prompt", names="Moth")
    assert reminder.has("prompt.clock", time="1m")
    club.net.go_down()
    assert await club.wait(600) == ""
    club.net.come_up()
    assert await club.settle() == reminder
    assert not (await club.wait(59)).has("table.lapse.timed_out")
    assert (await club.wait(1)).has("table.lapse.timed_out")


async def test_a_link_that_flaps_piles_up_no_reminders(club, checks, razor):
    await razor.say("!contest Moth climb")
    club.net.receipts = False
    for _ in range(3):
        club.net.go_down()
        await club.settle()
        club.net.come_up()
        await club.settle()
    assert [heard.lines[0].key for heard in club.latest] == ["table.wait.reminder"]
    club.net.confirm_all()
    assert (await club.wait(120)).has("table.lapse.timed_out")


@pytest.mark.parametrize("words", ["!table cancel", "!cancel Moth", "!scene", "!table close"])
async def test_a_wait_that_is_called_off_has_no_clock(club, checks, vex, moth, words):
    await vex.say("!call Moth climb")
    assert (await refused(moth, "!cancel")).has("table.no.gm_only")
    assert (await vex.say(words)).has("table.wait.solo", name="Moth")
    assert await club.wait(600) == "" and not waiting_clocks(club)


async def link(keeper, absorbed):
    code = (await keeper.msg("!link")).line("link.code")["code"]
    await absorbed.msg(f"!link {code}")
    return await absorbed.msg("!confirm")


async def test_linked_deckers_keep_their_sheet_seat_and_history(club, checks, vex, razor):
    await vex.say("!call Razor climb vs 50")
    await vex.say("!give Razor coin")
    home, laptop = club.join("Home"), club.join("Laptop")
    await link(home, razor)
    await link(laptop, vex)
    told = await razor.say("!sheet")
    assert told.has("table.sheet.whole", name="Home", entries="Climb 10")
    assert told.has("table.sheet.style", count=0)
    assert told.has("table.sheet.coin")
    assert (await vex.say("!undo")).has("table.undo.deed", name="Laptop", words="!give Razor coin")
    assert table_of(club).gm == laptop.decker.id
    assert (await home.say("!in")).has("table.check.rolled", name="Home", attempt="Climb")
