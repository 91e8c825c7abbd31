from typing import get_args

import pytest

from rules.table import Approach, Coin, Kind, Option, limits, open_table, refuse_undo
from rules.table import actions as do
from rules.table.refusals import (
    BadDice,
    BadName,
    BadNumber,
    NotAllowed,
    Obstacle,
    Quantity,
    Reason,
    TooMany,
)
from tests.rules.table.play import ADA, BO, CY, GM, Play, check, plain, spellpunk


@pytest.fixture
def play():
    return plain()


def test_only_a_plain_table_takes_dice():
    assert str(open_table(Kind.CHECKS, GM).state.options.dice) == "d100"
    assert open_table(Kind.CHECKS, GM, "lots") == BadDice("lots")
    assert open_table(Kind.SPELLPUNK, GM, "d20") == NotAllowed(Reason.PLAIN_ONLY)


def test_a_closed_table_keeps_its_sheets_for_the_last_gm_or_an_operator(play):
    before = play.table
    assert play.refused(do.Reopen(GM)) is Reason.ALREADY_OPEN
    assert play.refused(do.Close(ADA)) is Reason.GM_ONLY
    play.do(do.Close(ADA, operator=True))
    assert play.refused(check(ADA)) is Reason.CLOSED
    assert play.refused(do.Reopen(ADA)) is Reason.GM_ONLY
    assert play.do(do.Reopen(GM)).sheets == 3
    assert play.table == before
    play.do(do.Close(GM))
    opened = play.do(do.Reopen(CY, "d20", operator=True))
    assert (opened.gm, play.table.gm, str(play.table.options.dice)) == (CY, CY, "d20")


def test_the_gm_or_an_operator_hands_the_table_over_with_its_characters(play):
    assert play.refused(do.HandOver(ADA, ADA)) is Reason.GM_ONLY
    play.do(do.HandOver(GM, ADA))
    assert play.refused(check(GM, who="Ogre")) is Obstacle.NOT_YOURS
    assert play.check(ADA, "climbing", 1, who="Ogre").check.total == 11
    assert play.do(do.HandOver(CY, BO, operator=True)).old == ADA
    assert play.refused(do.HandOver(BO, BO)) is Reason.ALREADY_GM


def test_what_is_the_gms_is_refused_to_players():
    tried = [
        do.SetOption(ADA, Option.BONUS, 9),
        do.Call(ADA, BO),
        do.CallGroup(ADA, (ADA, BO)),
        do.Hurt(ADA, BO, 1),
        do.Heal(ADA, ADA, 1),
        do.Refresh(ADA),
        do.ResetStreaks(ADA, ADA),
        do.Give(ADA, ADA, do.Gift.MOTIVATION),
        do.CueMontage(ADA),
        do.NewScene(ADA),
        do.EndSession(ADA),
        do.CopyCharacter(ADA, "Ogre"),
        do.SetOrder(ADA, (ADA, BO)),
        do.ChangeOrder(ADA, (BO,)),
    ]
    assert set(map(type, tried)) == set(get_args(do.GmAction))
    play = spellpunk()
    assert {play.refused(action) for action in tried} == {Reason.GM_ONLY}
    assert play.refused(do.SetSheet(ADA, (("motivation", 9),))) is Reason.GM_ONLY


def test_undo_is_the_gms_at_an_open_table(play):
    assert refuse_undo(play.table, GM) is None
    assert refuse_undo(play.table, ADA) == NotAllowed(Reason.GM_ONLY)
    play.do(do.Close(GM))
    assert refuse_undo(play.table, GM) == NotAllowed(Reason.CLOSED)


def test_players_edit_only_their_own_sheet(play):
    for who in (BO, "Ogre", "Newcomer"):
        assert play.refused(do.SetSheet(ADA, who=who)) is Obstacle.NOT_YOURS
        assert play.refused(do.DropSheet(ADA, who)) is Obstacle.NOT_YOURS
    entries = (("Lock  Picking", 3), ("lock-picking", 4), ("CLIMBING", 0))
    assert play.do(do.SetSheet(ADA, entries)).character.skills == (("lock-picking", 4),)
    assert play.do(do.DropSheet(GM, "ogre")).who == "Ogre"
    assert play["Ogre"] is None


@pytest.mark.parametrize(
    ("action", "refusal"),
    [
        (do.SetOption(GM, Option.BONUS, 0), BadNumber("bonus", 1, 1000)),
        (do.SetOption(GM, Option.BONUS, 1001), BadNumber("bonus", 1, 1000)),
        (
            do.SetSheet(ADA, (("moxy", 1), ("gymnastics", 1001))),
            BadNumber("gymnastics", -1000, 1000),
        ),
        (do.SetSheet(ADA, (("injuries", 0),)), BadNumber("injuries", 1, 1000)),
        (do.SetSheet(GM, who="12"), BadName("12", 24)),
        (do.SetSheet(GM, who="x" * 25), BadName("x" * 25, 24)),
        (do.SetSheet(GM, who="a\x1b[0m"), BadName("a\x1b[0m", 24)),
        (check(ADA, modifiers=(1,) * 6), TooMany(Quantity.MODIFIERS, 5)),
    ],
)
def test_a_bad_value_is_refused_with_what_is_allowed(action, refusal):
    assert spellpunk().refused(action) == refusal


def test_skills_and_characters_are_bounded():
    play = Play(Kind.CHECKS)
    play.sheet(ADA, **{f"s{n}": 1 for n in range(limits.MAX_SKILLS)})
    assert play.refused(do.SetSheet(ADA, (("more", 1),))).what is Quantity.SKILLS
    for n in range(limits.MAX_PLAYERS - 1):
        play.sheet(100 + n)
    for n in range(limits.MAX_NPCS):
        play.sheet(f"Rat {n}")
    for action in (do.SetSheet(BO), check(BO, vs=20), do.Give(GM, BO, do.Gift.STYLE)):
        assert play.refused(action) == TooMany(Quantity.PLAYERS, limits.MAX_PLAYERS)
    assert play.refused(do.SetSheet(GM, who="Ogre")) == TooMany(Quantity.NPCS, limits.MAX_NPCS)
    assert not play.sheet("rat 1", bite=1).created


def test_a_linked_player_keeps_everything_under_the_new_id():
    play = spellpunk()
    play.option("comeback_coin", True)
    play.give(ADA, "coin")
    play.do(do.Contest(ADA, BO))
    play.do(do.Answer(BO), 1, 2)
    play.do(do.Contest(ADA, BO, Approach("gymnastics"), coin=True))
    play.do(do.Relink(ADA, 20))
    play.do(do.Relink(GM, 10))
    assert (play[ADA], play.table.gm, play.table.coin) == (None, 10, Coin(20, 20))
    assert play.do(do.Reroll(20), 9).joint.winner == 20
    assert play.do(do.Answer(BO), 1, 1).joint.checks[0].total == 11


def test_of_two_linked_sheets_one_stands_with_the_style_points_of_both(play):
    play.sheet(BO, song=1)
    for who in (ADA, BO, CY):
        play.give(who, "style")
    play.do(do.Contest(ADA, BO))
    play.do(do.Relink(ADA, BO))
    assert (play[ADA], play.table.waits) == (None, ())
    play.do(do.Relink(BO, CY))
    assert (play[BO], play[CY].skill("song"), play[CY].style_points) == (None, 1, 3)
