"""Names, copies, the party, turns, and what the GM keeps hidden."""

import pytest

from adapters.text import Look
from tests.referee.tables.books import refused, table_of


async def test_a_character_is_narrated_and_found_by_name(club, spellpunk, vex, razor, moth):
    await razor.say("!sheet name Kit Marlowe")
    assert (await razor.say("!check gym")).has("table.check.rolled", name="Kit Marlowe")
    assert (await vex.say("!hurt kit 1")).has("table.harm.hurt", name="Kit Marlowe")
    assert (await vex.say("!call Kit Marlowe gym")).has("table.character.of", player="Razor")
    assert [span.person for span in club.latest[0].text if span.look is Look.CALL] == ["razor"]
    assert (await refused(moth, "!sheet name kit marlowe")).has("table.no.name_taken")
    assert (await refused(moth, "!sheet name Vex")).has("table.bad.npc_is_player")
    await vex.say("!sheet name Razor none")
    assert (await razor.say("!in")).has("table.check.rolled", name="Razor")


async def test_the_gm_plays_an_absent_players_character_but_not_their_death(
    club, spellpunk, vex, razor
):
    await razor.leave()
    club.roll(1, 9)
    told = await vex.say("!check gym as Razor")
    assert told.has("table.character.stand_in", gm="Vex", name="Razor")
    assert told.has("table.sum.whole", total=7)
    assert (await vex.say("!motivate reroll as Razor")).has("table.motivation.own", left=1)
    assert (await vex.say("!cede all as Razor")).has("table.cede.all", motivation=3)
    await vex.say("!hurt Razor 9")
    assert (await refused(vex, "!lastact as Razor: bye")).has("table.unable.own_death")


async def test_characters_are_copied_listed_renamed_and_deleted(club, spellpunk, vex):
    await vex.say("!npc Goon avoirdupois 2 sport 1")
    await vex.say("!hurt Goon 1")
    assert (await vex.say("!npc copy Goon 2")).has("table.npc.copied", names="Goon2 and Goon3")
    copy = table_of(club).character("Goon3")
    assert (copy.skill("sport"), copy.scratches) == (1, 2)
    assert (await vex.say("!hurt Goon 2")).has("table.harm.hurt", name="Goon")
    await vex.say("!npc rename Goon2 to Big Sal")
    await vex.say("!npc delete Goon")
    told = await refused(vex, "!npc list")
    assert told.has("table.status.npcs", names="Street Samurai, Big Sal, Goon3", to="vex")


async def test_all_is_every_player_and_one_undo(club, spellpunk, vex, razor):
    before = table_of(club)
    told = await vex.say("!hurt all 2 as the floor gives way")
    assert [line["name"] for line in told.lines("table.harm.hurt")] == ["Razor", "Moth"]
    assert len((await vex.say("!hurt all 1")).lines("table.harm.hurt")) == 1  # Moth is out
    assert len((await vex.say("!give all 2 motivation")).lines("table.gift.given")) == 2
    told = await razor.say("!party")
    assert told.has("table.party.member", name="Moth (out)")
    assert told.has("table.party.motivation", count=4)
    await vex.say("!heal all")
    assert table_of(club).character(razor.decker.id).scratches == 2
    for _ in range(4):
        await vex.say("!undo")
    assert table_of(club) == before


async def test_next_calls_on_whoever_is_up_and_skips_the_fallen(club, spellpunk, vex, razor, moth):
    assert (await refused(vex, "!next")).has("table.no.no_order")
    assert (await vex.say("!order Razor, Samurai, Moth")).has("table.order.up", name="Razor")
    assert (await refused(moth, "!next")).has("table.no.not_up")
    assert (await razor.say("!next")).has("table.played_by", name="Street Samurai")
    assert (await vex.say("!npc delete Street Samurai")).has("table.order.up", name="Moth", round=1)
    await vex.say("!hurt Razor 9")
    await club.restart()
    assert (await moth.say("!next")).has("table.order.up", name="Moth", round=2)
    await vex.say("!scene")
    assert (await moth.say("!order")).has("table.no.no_order")


@pytest.mark.parametrize("words", ["drop", "set scratches 0", "set scratches 9", "set a 1"])
async def test_a_player_cannot_erase_their_harm(spellpunk, vex, razor, words):
    await vex.say("!hurt Razor 2")
    assert (await refused(razor, f"!sheet {words}")).has("table.unable.worn")
    assert (await razor.say("!sheet set gym 3")).has("table.sheet.changed")
    assert (await vex.say("!sheet drop Razor")).has("table.sheet.dropped")


async def test_nor_win_back_spent_motivation(club, spellpunk, razor, moth):
    await razor.say("!check gym")
    await razor.say("!motivate reroll")
    assert (await refused(razor, "!sheet drop")).has("table.unable.worn")
    assert (await moth.say("!sheet drop")).has("table.sheet.dropped")


async def test_the_room_hears_nothing_of_a_hidden_character(club, spellpunk, vex, razor):
    heard = club.told("#arena")
    for words in (
        *("npc Dragon moxy 9", "npc copy Dragon", "hurt Dragon 1", "heal Dragon 1", "undo"),
        *("give Dragon motivation", "refresh Dragon", "streak reset Dragon", "hurt Dragon2 9"),
        *("check luck as Dragon", "npc rename Dragon2 Dragonet", "hurt Street Samurai 1"),
    ):
        assert not (await vex.msg(words)).has("command.*"), words
    assert club.told("#arena") == heard
    assert club.store.journal.last(1) is None
    for words in ("!scene", "!refresh", "!party", "!table", "!order all", "!table recap"):
        await vex.say(words)
    assert "Dragon" not in club.told("#arena")
    for words in ("!sheet Dragon", "!contest Dragon"):
        assert (await refused(razor, words)).has("who.nobody")


async def test_the_gm_is_asked_before_a_private_command_reveals_one(club, spellpunk, vex, razor):
    await vex.msg("npc Dragon moxy 9")
    told = await refused(vex, "contest Razor luck as Dragon", private=True)
    assert told.has("table.doubt.reveals", names="Dragon", to="vex")
    assert (await vex.msg("confirm")).has("table.contest.called", to="#arena")
    assert (await razor.say("!sheet Dragon")).has("table.sheet.behind_screen")


async def test_the_rules_of_spellpunk_lead_from_page_to_page(vex):
    told, seen = await vex.say("!rules spellpunk"), []
    assert told.has("rules.spellpunk")
    while pointers := told.lines("table.lesson.next"):
        seen.append(pointers[0]["name"])
        told = await vex.say(f"!rules spellpunk {seen[-1]}")
        assert told.has(f"table.lesson.{seen[-1]}")
    assert seen == ["stats", "skills", "flourishes", "motivation", "harm"]
    assert (await vex.say("!rules spellpunk 3")).has("table.lesson.skills")


async def test_a_name_shared_with_a_hidden_character_tells_the_player_nothing(
    spellpunk, vex, razor
):
    await vex.msg("npc Dragon moxy 9")
    assert (await razor.say("!sheet name Dragon")).has("table.character.named")
    assert (await refused(vex, "hurt Dragon 1", private=True)).has("table.bad.two_characters")
    assert (await vex.msg("hurt npc:Dragon 1")).has("table.harm.hurt", to="vex")
    assert (await refused(razor, "!sheet name For")).has("table.bad.npc_name")


@pytest.mark.parametrize(
    "words",
    [
        *("hurt all but Moth 1", "hurt all 1 except for Moth", "give all motivation but not Moth"),
        *("refresh all but Moth", "order all except Moth"),
    ],
)
async def test_all_can_leave_someone_out(spellpunk, vex, words):
    told = await vex.say(f"!{words}: in the dark")
    assert "Razor" in told and "Moth" not in told
    assert told.has("table.flavour", words="in the dark")


@pytest.mark.parametrize(
    "command",
    [
        *("check driving as Thug 2", "check as thug 3 driving", "check driving as Thug 1"),
        *("call Thug 2 driving", "sheet set Thug 2 driving"),
    ],
)
async def test_a_number_that_may_name_a_copy_is_refused(checks, vex, command):
    await vex.say("!npc Thug driving 20")
    assert not (await vex.say(f"!{command}")).has("table.bad.*")
    await vex.say("!npc copy Thug 2")
    assert (await refused(vex, f"!{command}")).has("table.bad.which_copy")
    for words in ("as Thug 50", "as Thug vs 2", "as Thug +2"):
        assert (await vex.say(f"!check driving {words}")).has("table.check.rolled", name="Thug")


@pytest.mark.parametrize(
    ("words", "skill"),
    [
        *(("Big Sal driving 30", "Sal Driving"), ("big sal driving 30 climb 2", "Sal Driving")),
        ("Thug Boss driving 40", "Boss Driving"),
    ],
)
async def test_a_name_that_may_run_into_a_skill_is_asked_about(checks, vex, words, skill):
    await vex.say("!npc Thug driving 20")
    assert (await refused(vex, f"!npc {words}")).has("table.doubt.long_name", skill=skill)
    assert skill in await vex.say("!confirm")


@pytest.mark.parametrize(
    "words",
    [
        *('"Big Sal" Fast Talk 3', "Big Sal: Fast Talk 3", "Sal fast talk 3", "Sal Lock Picking 3"),
        "sal driving 3 fast talk 3",
    ],
)
async def test_a_name_whose_end_is_plain_is_not(checks, vex, words):
    assert (await vex.say(f"!npc {words}")).has("table.sheet.made")
