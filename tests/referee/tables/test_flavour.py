"""Where a table's command ends, and the player's own words begin."""

import pytest

from tests.referee.tables.books import refused, table_of


@pytest.fixture
async def driver(checks, vex, razor):
    await razor.say("!sheet set driving 10 lock picking 7 shooting 3")
    await vex.say("!give Razor style")
    await vex.say("!give Razor coin")


@pytest.mark.parametrize(
    ("typed", "words"),
    [
        ("driving vs 50 to lose the cops", "to lose the cops"),
        ("driving vs 50: to lose 2 cops, in style +5", "to lose 2 cops, in style +5"),
        ("driving vs 50 I do it with a coin", "I do it with a coin"),
        ('driv check vs 50 "one in 1000000"', "one in 1000000"),
    ],
)
async def test_marked_words_leave_the_sum_alone(driver, razor, typed, words):
    told = await razor.say(f"!check {typed}")
    assert told.has("table.sum.whole", terms=" + 10 Driving")
    assert told.has("table.sum.versus", target=50) and told.has("table.aside", words=words)


async def test_a_word_after_to_is_no_defence(spellpunk, razor):
    told = await razor.say("!check convincing to defend my client")
    assert told.has("table.check.rolled", attempt="Convincing")


@pytest.mark.parametrize(
    ("typed", "check"),
    [
        ("shooting a coin out of the air vs 55", "Shooting"),
        ("driving - 10 guards are watching", "Driving -10"),
        ("driving dropping to floor -2", "Driving"),
        ("driving to lose the cops vs 50", "Driving"),
        ("driving vs 50 stlye", "Driving vs 50"),
        ("driving vs fifty", "Driving"),
        ("driving 3 cars", "Driving vs 3"),
        ("driving as fast as I can", "Driving"),
    ],
)
async def test_bare_words_in_a_check_wait_for_a_yes(club, driver, razor, typed, check):
    assert (await refused(razor, f"!check {typed}")).has(
        "table.would.check", check=check, spends=""
    )
    told = await razor.say("!yes")
    assert told.has("table.check.rolled") and not told.has("table.*.spent")


@pytest.mark.parametrize("words", ["I floor it", ": floor it", '"here goes nothing"'])
async def test_an_answer_keeps_the_called_skill(driver, vex, razor, words):
    await vex.say("!call Razor driving vs 50")
    assert (await refused(razor, "!in floor it")).has("table.would.as_called")
    assert (await razor.say(f"!in {words}")).has("table.sum.whole", terms=" + 10 Driving")


@pytest.mark.parametrize(
    ("typed", "skill"),
    [("friving", "Driving"), ("drive", "Driving"), ("lock smashing", "Lock Picking")],
)
async def test_a_word_that_may_be_a_mistyped_skill_is_asked_about(driver, razor, typed, skill):
    assert (await refused(razor, f"!check {typed} vs 50")).has("table.doubt.untrained", skill=skill)
    assert (await razor.say("!yes")).has("table.sum.whole", terms=f" + 0 {typed.title()}")


@pytest.mark.parametrize(
    ("command", "words"),
    [
        *(("hurt Razor 1", "injury"), ("hurt 1 Razor", "Moht too")),
        *(("give Razor motivation", "two points"), ("refresh Razor", "2"), ("scene", "list")),
        *(("group gym vs 11 Razor Moth", "Samuria"), ("session end", "Razor")),
        *(("order Razor", "Moht"), ("check sport as Samurai", "in secret")),
        *(("check", "Samurai sport"), ("hurt all 1 but Moth", "Razr")),
    ],
)
async def test_words_that_may_say_whom_or_how_many_wait_for_a_yes(spellpunk, vex, command, words):
    assert (await refused(vex, f"!{command} {words}")).has("grammar.question")
    assert words in await vex.say("!yes")


async def test_bare_words_are_flavour_where_nothing_else_is_left(spellpunk, vex):
    told = await vex.say("!hurt Moth 1 when Razor trips the mine")
    assert [line["name"] for line in told.lines("table.harm.hurt")] == ["Moth"]
    assert told.has("table.flavour", words="when Razor trips the mine")


async def test_a_cheer_spends_no_motivation(club, spellpunk, razor, moth):
    club.roll(1, 1)
    await razor.say("!check gym")
    await moth.say("!check probing")
    told = await refused(razor, "!motivate reroll come on Moth, you can do it")
    assert told.has("table.would.be_for", names="Razor")
    assert (await razor.say("!reroll")).has("table.motivation.own")


async def test_defending_in_a_contest_has_its_own_streak(club, spellpunk, vex, razor):
    await vex.say("!contest razor sport as Samurai")
    await razor.say("!in gym")
    assert not (await razor.say("!check gym")).has("table.sum.repetition")
    character = table_of(club).character(razor.decker.id)
    assert (character.acting.uses, character.defending.uses) == (1, 1)
    await razor.say("!contest Samurai gym defend")
    await vex.say("!in sport")
    assert table_of(club).character("Street Samurai").acting.uses == 2


@pytest.mark.parametrize(
    ("words", "value"),
    [
        *(("set gym += 1", 3), ("set gym-=3", -1), ("add gym +1", 3), ("add gym -1", 1)),
        *(("set gym = -1", -1), ("add Razor gym 2", 4)),
    ],
)
async def test_a_number_is_set_or_changed(club, spellpunk, razor, words, value):
    await razor.say(f"!sheet {words}")
    assert table_of(club).character(razor.decker.id).skill("gymnastics") == value


async def test_a_bare_sign_is_asked_about_where_it_matters(spellpunk, vex, razor):
    for words in ("gym +1", "gym -1", "gym+1", "scratches +1"):
        assert (await refused(razor, f"!sheet set {words}")).has("table.bad.signed", now=2)
    assert (await refused(vex, "!npc Street Samurai sport +1")).has("table.bad.signed", now=3)
    assert (await refused(razor, "!sheet set gym 1 agility 3")).has("table.bad.entry_twice")
    assert (await razor.say("!sheet set luck +1")).has("table.sheet.changed", entries="Luck 1")


@pytest.mark.parametrize("words", ["open checks 2d6!", "open 2d20kh1", "open checks 4d6 k3 Heist"])
async def test_a_tables_dice_lose_no_modifier(vex, words):
    assert (await vex.say(f"!table {words}")).has("table.notation.plain_dice")
    assert (await refused(vex, "!table open checks Heist d20")).has("grammar.question")
    await vex.say("!table open checks")
    assert (await refused(vex, "!table set dice d6!")).has("table.notation.plain_dice")


async def test_the_before_a_name_loses_nobody(club, spellpunk, vex):
    await vex.say("!order Razor, the Samurai and Moth")
    assert len(table_of(club).order.members) == 3
    told = await vex.say("!check sport as the Street Samurai +1")
    assert told.has("table.check.rolled", name="Street Samurai")


@pytest.mark.parametrize("command", ["sheet set Razr climb 9", "check Thug climb", "sheet Thugg 2"])
async def test_the_gm_is_asked_before_a_name_becomes_a_skill(checks, vex, command):
    await vex.say("!npc Thug climb 3")
    assert await refused(vex, f"!{command}")
    assert (await vex.say("!yes")).has("table.*", name="Vex")
