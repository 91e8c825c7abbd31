"""What a game night asks of the referee: secrets, calls on all, turns, deaths, and its end."""

import pytest

from bot.store.journal import NIGHT_GAP
from tests.referee.tables.books import refused, table_of


@pytest.mark.parametrize(
    "command",
    [
        *("give Moth motivation: Zorb", "hurt Moth 1 Zorb", "call Moth gym: Zorb", "scene Zorb"),
        *("sheet name Moth Zorb", "table rename Zorb", "note Zorb", "session end: Zorb"),
    ],
)
async def test_private_words_reach_the_room_only_after_a_question(club, spellpunk, vex, command):
    assert (await refused(vex, command, private=True)).has("command.confirm", to="vex")
    await vex.msg("yes")
    assert "Zorb" in club.told("#arena") + "".join(club.snapshot())


async def test_one_question_holds_every_doubt(checks, vex):
    told = await refused(vex, "call Razor clmib: the rope is cut", private=True)
    assert told.has("table.doubt.untrained") and told.has("table.doubt.overheard")
    assert (await vex.msg("yes")).has("table.check.called", to="#arena")
    assert (await vex.msg("call Moth climb")).has("table.check.called", to="#arena")


@pytest.mark.parametrize("whom", ["all", "Razor and Moth"])
async def test_a_call_on_several_gives_each_their_own_result(
    club, spellpunk, vex, razor, moth, whom
):
    told = await vex.say(f"!call {whom} awareness vs 10")
    assert [line["names"] for line in told.lines("table.wait.prompt")] == ["Razor and Moth"]
    club.roll(2, 10, 2)
    assert (await moth.say("!in")).has("table.check.failure")
    assert (await razor.say("!in")).has("table.check.success")


async def test_the_order_is_changed_within_its_round(club, spellpunk, vex):
    for words in ("order Razor Moth", "next", "next", "next"):
        await vex.say(f"!{words}")
    told = await vex.say("!order add Samurai")
    assert told.has("table.order.set", names="Razor, Moth, Street Samurai")
    assert (await vex.say("!order")).has("table.order.shown", name="Moth", round=2)
    assert (await vex.say("!order remove Moth")).has("table.played_by", name="Street Samurai")
    assert (await refused(vex, "!order remove Moth")).has("table.unable.not_in_order")
    assert (await vex.say("!order remove Samurai")).has("table.order.up", name="Razor", round=3)
    assert (await vex.say("!scene")).has("table.order.off")
    assert not (await vex.say("!scene")).has("table.order.off")


async def test_whoever_wins_a_contest_in_the_end_can_cede(club, spellpunk, vex, razor, moth):
    await moth.say("!contest Razor probing")
    club.roll(8, 2, 9)
    assert (await razor.say("!in gym")).has("table.count.flourish.one")
    assert (await refused(razor, "!cede half")).has("table.no.no_flourish")
    assert (await razor.say("!reroll")).has("table.count.flourish.many", count=3)
    assert (await refused(moth, "!cede half")).has("table.no.no_flourish")
    assert (await razor.say("!cede all")).has("table.cede.all", motivation=3)


@pytest.fixture
async def dying(spellpunk, vex, razor):
    await vex.say("!hurt Razor 9")


async def test_a_last_act_need_not_be_rolled(dying, razor):
    assert (await razor.say("!lastact: I hold the door")).has("table.death.unrolled")
    told = await razor.say("!yes")
    assert told.has("table.death.dead") and not told.has("table.check.rolled")
    assert (await razor.say("!table recap")).has("table.journal.unrolled_death")


async def test_a_last_act_is_open_to_motivation_until_the_scene_ends(club, dying, vex, razor):
    await razor.say("!lastact gym -4 vs 15: goodbye")
    club.roll(2)
    assert (await razor.say("!yes")).has("table.check.failure", miss=2)
    assert (await razor.say("!motivate ignore")).has("table.check.success")
    await vex.say("!scene")
    assert (await refused(razor, "!reroll")).has("table.unable.dead")


async def test_a_last_act_may_be_a_contest(club, dying, vex, razor):
    await razor.say("!lastact sport vs Samurai: you are coming with me")
    assert (await razor.say("!yes")).has("table.death.win_or_lose")
    await club.restart()
    club.roll(2, 9, 8)
    assert (await vex.say("!in")).has("table.contest.tie")
    assert (await razor.say("!reroll")).has("table.contest.won", name="Razor", margin=3)
    assert table_of(club).character(razor.decker.id).dead


@pytest.fixture
async def stylish(club, checks, vex, razor):
    club.roll(40)
    await razor.say("!check climb vs 20")


async def test_style_points_end_with_a_night_that_ends_by_itself(club, stylish, vex, razor):
    assert not await club.wait(NIGHT_GAP - 1)
    told = await club.wait(5)
    assert told.has("table.session.lost", points="Razor 1")
    assert told.has("table.session.by_itself", gm="Vex")
    await vex.say("!give Razor style")
    await club.restart(down_for=NIGHT_GAP * 2)
    assert (await razor.say("!sheet")).has("table.sheet.style", count=1)


@pytest.mark.parametrize("closed", [False, True])
async def test_a_gm_who_has_gone_home_is_told_next_time(club, stylish, vex, closed):
    if closed:
        await vex.say("!table close")
    await vex.leave()
    assert not await club.wait(NIGHT_GAP * 2)
    await vex.come_back()
    told = await vex.say("!table open checks" if closed else "!party")
    assert told.has("table.session.lost", points="Razor 1")


async def test_a_note_after_the_end_belongs_to_that_night(club, stylish, vex, razor):
    for words in ("session end", "note we owe the cook", "session end", "scene"):
        await vex.say(f"!{words}")
    assert [entry.night for entry in club.store.journal.whole(1)] == [1, 1, 1, 1, 2]


async def test_the_gm_can_undo_past_a_player_who_is_forgotten(club, spellpunk, vex, razor, moth):
    await vex.say("!hurt Razor 1")
    await moth.say("!sheet name Zorb")
    await vex.say("!hurt Zorb 1")
    await moth.msg("forget")
    assert (await moth.msg("!confirm")).has("forget.done")
    assert "Zorb" not in "".join(club.snapshot())
    for _ in range(2):
        assert (await vex.say("!undo")).has("table.undo.deed", words="!hurt")
    assert [c.who for c in table_of(club).characters] == [razor.decker.id, "Street Samurai"]
    assert table_of(club).character(razor.decker.id).scratches == 2
