import pytest

from rules.table import Approach, Part, Stat
from rules.table import actions as do
from rules.table.events import Died
from rules.table.refusals import Obstacle, OutOfRange, Quantity, Reason
from tests.rules.table.play import ADA, BO, CY, GM, check, plain, spellpunk


@pytest.fixture
def play():
    return spellpunk()


@pytest.mark.parametrize(("face", "success"), [(3, False), (4, True)])
def test_a_check_is_d10_plus_stat_plus_skill_and_succeeds_at_9(play, face, success):
    rolled = play.check(ADA, "gymnastics", face).check
    assert rolled.terms == ((Part.STAT, 3), (Part.SKILL, 2))
    assert (rolled.total, rolled.success) == (face + 5, success)


@pytest.mark.parametrize(("face", "success"), [(6, False), (7, True)])
def test_the_target_may_be_higher(play, face, success):
    assert play.check(ADA, "gymnastics", face, vs=12).check.success is success


def test_the_target_is_never_under_9(play):
    assert play.refused(check(ADA, "gymnastics", vs=8)) == OutOfRange(Quantity.TARGET, 9, 100_000)


def test_a_check_may_name_another_stat_or_a_stat_alone(play):
    assert play.check(ADA, "gymnastics", 1, stat="brilliance").check.total == 1 + 7 + 2
    alone = play.check(ADA, "brilliance", 1).check
    assert (alone.attempt.stat, alone.terms) == (Stat.BRILLIANCE, ((Part.STAT, 7),))


def test_a_skill_not_on_the_sheet_is_0(play):
    assert play.check(ADA, "palmistry", 1).check.terms == ((Part.STAT, 3), (Part.SKILL, 0))


def test_a_player_needs_a_sheet(play):
    assert play.refused(check(CY, "luck")) is Obstacle.NO_SHEET


@pytest.mark.parametrize(
    ("faces", "raw"), [((9,), 9), ((10, 1), 10), ((10, 7), 13), ((10, 10, 6), 18)]
)
def test_a_10_explodes_adding_half_of_each_new_roll_rounded_down(play, faces, raw):
    assert play.check(BO, "luck", *faces).check.raw == raw


def penalties(play, *skills, **details):
    return [play.check(ADA, skill, 1, **details).check.repetition for skill in skills]


def test_repetition_grows_until_another_skill_is_used_and_failures_count(play):
    assert penalties(play, "gymnastics", "gymnastics", "gymnastics", "luck", "gymnastics") == [
        0,
        -2,
        -4,
        0,
        0,
    ]


def test_acting_and_defending_are_separate_streaks(play):
    assert penalties(play, "gymnastics") == [0]
    assert penalties(play, "gymnastics", "gymnastics", "luck", defend=True) == [0, -2, 0]
    assert penalties(play, "gymnastics") == [-2]


def test_a_check_without_a_skill_neither_takes_nor_breaks_a_streak(play):
    assert penalties(play, "gymnastics", "rapidity", None, None, "gymnastics") == [0, 0, 0, 0, -2]


def test_a_reroll_is_not_a_new_use(play):
    play.check(ADA, "gymnastics", 1)
    play.do(do.Reroll(ADA), 2)
    assert penalties(play, "gymnastics") == [-2]


def test_a_new_scene_keeps_a_streak_and_the_gm_can_reset_it(play):
    play.check(ADA, "gymnastics", 1)
    play.check(ADA, "gymnastics", 1, defend=True)
    play.do(do.NewScene(GM))
    assert penalties(play, "gymnastics") == [-2]
    play.do(do.ResetStreaks(GM, ADA))
    assert penalties(play, "gymnastics") + penalties(play, "gymnastics", defend=True) == [0, 0]


@pytest.mark.parametrize(
    ("total", "vs", "flourishes"),
    [(10, 9, 0), (11, 9, 1), (12, 9, 1), (13, 9, 2), (13, 13, 2), (13, 14, 0)],
)
def test_a_success_earns_a_flourish_for_every_full_2_over_9(play, total, vs, flourishes):
    event = play.check(ADA, "gymnastics", total - 5, vs=vs)
    assert (event.check.flourishes, event.may_cede) == (flourishes, flourishes > 0)


@pytest.mark.parametrize(("share", "gained"), [(do.Share.HALF, 1), (do.Share.ALL, 2)])
def test_ceding_earns_motivation_once_and_closes_the_check(play, share, gained):
    play.check(ADA, "gymnastics", 6)
    ceded = play.do(do.Cede(ADA, share))
    assert (ceded.gained, ceded.gm, play[ADA].motivation) == (gained, GM, 2 + gained)
    assert play.refused(do.Cede(ADA, share)) is Obstacle.NO_OPEN_CHECK
    assert play.refused(do.Reroll(ADA)) is Obstacle.NO_OPEN_CHECK


def test_ceding_needs_a_flourish_which_motivation_can_bring(play):
    play.check(ADA, "gymnastics", 5)
    assert play.refused(do.Cede(ADA, do.Share.HALF)) is Reason.NO_FLOURISH
    assert play.do(do.Reroll(ADA), 6).may_cede
    assert play.do(do.Cede(ADA, do.Share.HALF)).flourishes == 1


@pytest.mark.parametrize(("moxy", "motivation"), [(-9, 0), (11, 1), (12, 2)])
def test_motivation_starts_as_the_mean_of_the_stats_rounded_down(play, moxy, motivation):
    assert play.sheet(BO, moxy=moxy).character.motivation == motivation


def test_editing_a_sheet_does_not_refill_motivation(play):
    play.check(ADA, "gymnastics", 1)
    play.do(do.Reroll(ADA), 1)
    play.do(do.SetSheet(ADA, (("moxy", 60),)))
    assert play[ADA].motivation == 1


def test_the_gm_refreshes_motivation_and_takes_no_surplus(play):
    play.give(ADA, "motivation", -5)
    play.give(BO, "motivation", 7)
    assert play[ADA].motivation == 0
    play.do(do.Refresh(GM, BO))
    assert play[ADA].motivation == 0
    assert [c.motivation for c in play.do(do.Refresh(GM)).characters] == [2, 7]


def test_motivation_ignores_every_penalty_but_the_target_and_the_streak_stay(play):
    play.check(ADA, "gymnastics", 1)
    assert play.refused(do.Ignore(ADA)) is Reason.NO_PENALTY
    play.check(ADA, "gymnastics", 5, vs=12, modifiers=(1, -3))
    event = play.do(do.Ignore(ADA))
    assert (event.before.total, event.before.penalty, event.after.total) == (6, -5, 11)
    assert (event.after.success, event.payer.motivation) == (False, 1)
    assert play.refused(do.Ignore(ADA)) is Reason.NO_PENALTY
    assert penalties(play, "gymnastics") == [-4]


@pytest.mark.parametrize(
    ("first", "again", "faces"),
    [
        ((4,), (3,), (4,)),
        ((4,), (5,), (5,)),
        ((4,), (10, 10, 2), (10, 10, 2)),
        ((10, 2), (8,), (10, 8)),
    ],
)
def test_a_reroll_of_the_lowest_die_keeps_the_higher_face(play, first, again, faces):
    play.check(ADA, "gymnastics", *first)
    event = play.do(do.Reroll(ADA), *again)
    assert (event.new_face, event.after.faces, play[ADA].motivation) == (again[0], faces, 1)


def test_the_die_to_reroll_is_named_by_position_or_face(play):
    play.check(ADA, "gymnastics", 10, 4)
    assert play.refused(do.Reroll(ADA, die=1)) is Reason.DIE_AT_BEST
    assert play.refused(do.Reroll(ADA, die=10)) is Reason.DIE_AT_BEST
    assert play.refused(do.Reroll(ADA, die=3)) == OutOfRange(Quantity.DIE, 1, 2)
    assert play.do(do.Reroll(ADA, die=4), 5).after.faces == (10, 5)
    assert play.do(do.Reroll(ADA, die=2), 6).after.faces == (10, 6)
    assert play.refused(do.Reroll(ADA)) is Obstacle.NO_MOTIVATION


def test_a_friend_pays_only_for_a_player_with_no_motivation_and_says_how(play):
    play.give(BO, "motivation")
    play.check(BO, "luck", 1)
    assert play.refused(do.Reroll(ADA, BO, "a shove")) is Obstacle.HAS_MOTIVATION
    play.do(do.Reroll(BO), 2)
    assert play.refused(do.Reroll(ADA, BO, " ")) is Reason.WORDS_NEEDED
    event = play.do(do.Reroll(ADA, BO, "a shove"), 9)
    assert (event.payer, event.words, event.after.success) == (play[ADA], "a shove", True)
    assert (play[ADA].motivation, play[BO].motivation) == (1, 0)


def test_the_gms_characters_spend_their_own_motivation_and_neither_help_nor_are_helped(play):
    play.sheet("Ogre", motivation=1)
    assert not play.check(GM, "sport", 9, who="ogre", modifiers=(4,)).may_cede
    assert play.refused(do.Reroll(ADA, "Ogre", "a shove")) is Obstacle.NOT_YOURS
    assert play.do(do.Reroll(GM, "ogre"), 1).payer.motivation == 0
    play.check(BO, "luck", 1)
    assert play.refused(do.Reroll(GM, BO, "fate")) is Obstacle.PLAYERS_ONLY


def test_a_check_is_open_until_that_characters_next_or_the_end_of_the_scene(play):
    play.check(ADA, "gymnastics", 1)
    play.check(ADA, "luck", 2)
    play.check(BO, "sport", 3)
    assert play.do(do.Reroll(ADA), 1).before.attempt.skill == "luck"
    play.do(do.NewScene(GM))
    assert play.refused(do.Reroll(ADA)) is Obstacle.NO_OPEN_CHECK


def condition(character):
    return character.scratches, character.injuries, character.out


def test_scratches_and_injuries_default_to_avoirdupois_and_at_least_1(play):
    assert (condition(play[ADA]), condition(play[BO])) == ((2, 2, False), (1, 1, False))
    assert condition(play.sheet(ADA, scratches=5, injuries=3).character) == (5, 3, False)


@pytest.mark.parametrize(
    ("amount", "left"),
    [(2, (0, 2, False)), (3, (0, 1, False)), (4, (0, 0, True)), (9, (0, 0, True))],
)
def test_harm_takes_scratches_and_then_injuries(play, amount, left):
    event = play.do(do.Hurt(GM, ADA, amount))
    assert condition(event.character) == left
    assert (event.scratches, event.injuries) == (2, 2 - left[1])


def test_a_character_who_is_out_makes_no_checks_until_the_next_scene(play):
    play.do(do.Hurt(GM, ADA, 4))
    play.check(BO, "luck", 1)
    for action in (check(ADA, "gymnastics"), do.Call(GM, ADA), do.Reroll(ADA, BO, "a groan")):
        assert play.refused(action) is Obstacle.OUT
    (back,) = play.do(do.NewScene(GM)).back
    assert condition(back) == (0, 1, False)
    assert play.check(ADA, "gymnastics", 4).check.success


def test_healing_mends_injuries_first_and_ends_nobodys_time_out(play):
    play.do(do.Hurt(GM, ADA, 4))
    assert condition(play.do(do.Heal(GM, ADA, 3)).character) == (1, 2, True)
    play.do(do.NewScene(GM))
    assert condition(play.do(do.Heal(GM, ADA, 9)).character) == (2, 2, False)
    assert play.refused(do.Heal(GM, ADA, 1)) is Obstacle.UNHURT


def test_editing_a_sheet_neither_puts_out_nor_brings_back(play):
    play.do(do.Hurt(GM, ADA, 3))
    assert condition(play.sheet(ADA, avoirdupois=1).character) == (0, 1, False)
    play.do(do.Hurt(GM, ADA, 1))
    assert play.sheet(ADA, avoirdupois=9).character.out


def test_death_is_the_players_choice_when_out(play):
    assert play.refused(do.LastAct(ADA, "Run.")) is Obstacle.NOT_OUT
    play.do(do.Hurt(GM, ADA, 4))
    assert play.refused(do.LastAct(GM, "Run.", who=ADA)) is Obstacle.OWN_DEATH
    assert play.refused(do.LastAct(ADA, "")) is Reason.WORDS_NEEDED
    assert play.do(do.LastAct(ADA, "Run.")) == Died(ADA, "Run.")


def test_the_last_act_starts_at_10_and_explodes_and_then_the_character_is_dead(play):
    play.do(do.Hurt(GM, ADA, 4))
    died = play.do(do.LastAct(ADA, "Run.", Approach("gymnastics"), 20), 10, 6)
    assert (died.check.faces, died.check.total, died.words) == ((10, 10, 6), 23, "Run.")
    assert play.do(do.NewScene(GM)).back == ()
    for action in (check(ADA), do.Reroll(ADA), do.Heal(GM, ADA, 1), do.SetSheet(ADA)):
        assert play.refused(action) is Obstacle.DEAD
    play.do(do.DropSheet(ADA))
    assert play.do(do.SetSheet(ADA)).created


@pytest.mark.parametrize(
    "action",
    [
        do.Reroll(ADA),
        do.Cede(ADA, do.Share.ALL),
        do.Hurt(GM, ADA, 1),
        do.Heal(GM, ADA, 1),
        do.Refresh(GM),
        do.ResetStreaks(GM, ADA),
        do.LastAct(ADA, "Run."),
        do.Give(GM, ADA, do.Gift.MOTIVATION),
        check(ADA, stat="moxy"),
        check(ADA, defend=True),
    ],
)
def test_a_plain_table_has_none_of_this(action):
    assert plain().refused(action) is Reason.SPELLPUNK_ONLY
