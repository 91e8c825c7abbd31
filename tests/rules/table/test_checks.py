import pytest

from rules.table import Approach, Kind, Stat
from rules.table import actions as do
from rules.table.events import Answered, CheckedInSecret, Lapse, Lapsed, Standing
from rules.table.limits import MAX_CONTESTS
from rules.table.refusals import Obstacle, Quantity, Reason, TooMany, WhichCharacter
from tests.rules.table.play import ADA, BO, CY, GM, Play, check, plain, spellpunk

CLIMB, GYM = Approach("climbing"), Approach("gymnastics")


@pytest.fixture
def play():
    return plain()


@pytest.mark.parametrize(("level", "success"), [(60, True), (61, False), (None, None)])
def test_meeting_the_level_succeeds_and_no_level_gets_no_verdict(play, level, success):
    rolled = play.check(ADA, "climbing", 48, vs=level, modifiers=(2,)).check
    assert (rolled.raw, rolled.total, rolled.success, rolled.flourishes) == (48, 60, success, 0)


def test_the_gm_picks_the_dice_and_raw_is_the_dice_alone():
    rolled = Play(Kind.CHECKS, "2d10+1").check(ADA, None, 10, 3).check
    assert (rolled.raw, rolled.total) == (13, 14)


@pytest.mark.parametrize(
    ("faces", "success"),
    [((50, 49), True), ((49, 49), False), ((50, 49, 49), False), ((50, 50, 49), True)],
)
def test_a_group_succeeds_if_half_or_more_do(play, faces, success):
    *early, last = members = (ADA, BO, CY)[: len(faces)]
    play.do(do.CallGroup(GM, members, target=50))
    for who in early:
        assert last in play.do(do.Answer(who)).wait.awaited
    assert play.do(do.Answer(last), *faces).joint.success is success
    assert play.table.waits == ()


def test_a_group_needs_two_members_and_a_level(play):
    assert play.refused(do.CallGroup(GM, ("ogre", "OGRE"), CLIMB, 9)).what is Quantity.MEMBERS
    assert play.refused(do.CallGroup(GM, tuple(range(13)), CLIMB, 9)).what is Quantity.MEMBERS
    assert play.refused(do.CallGroup(GM, (ADA, BO), CLIMB)) is Reason.LEVEL_NEEDED


@pytest.mark.parametrize(("face", "winner"), [(59, ADA), (60, None), (61, CY)])
def test_the_higher_total_wins_a_contest_and_a_tie_is_a_tie(play, face, winner):
    play.do(do.Contest(ADA, CY, CLIMB))
    assert play.refused(do.Answer(ADA)) is Obstacle.ALREADY_IN
    assert play.do(do.Answer(CY), 50, face).joint.winner == winner


def test_each_side_of_a_contest_picks_its_skill_and_keeps_its_modifiers():
    play = spellpunk()
    play.do(do.Contest(BO, ADA, Approach("sport", modifiers=(2,))))
    first, second = play.do(do.Answer(ADA, Approach("gymnastics", defend=True)), 1, 9).joint.checks
    assert (first.total, second.total, second.flourishes) == (3, 14, 2)
    assert (play[BO].acting.skill, play[ADA].defending.skill) == ("sport", "gymnastics")


def test_nobody_contests_themselves(play):
    assert play.refused(do.Contest(ADA, ADA)) is Reason.SELF_CONTEST


def test_motivation_can_turn_a_contest_and_turn_it_back():
    play = spellpunk()
    play.give(BO, "motivation")
    play.do(do.Contest(ADA, BO))
    assert play.do(do.Answer(BO), 2, 3).joint.winner == BO
    assert play.do(do.Reroll(ADA), 4).joint.winner == ADA
    assert play.do(do.Reroll(BO), 4).joint.winner is None


def test_motivation_can_save_a_group():
    play = spellpunk()
    play.do(do.CallGroup(GM, (ADA, BO), GYM))
    play.do(do.Answer(BO))
    assert not play.do(do.Answer(ADA), 1, 1).joint.success
    assert play.do(do.Reroll(ADA), 4).joint.success
    play.do(do.NewScene(GM))
    assert play.table.joints == ()


@pytest.mark.parametrize(
    "answer",
    [
        do.Answer(ADA),
        check(ADA),
        check(ADA, "gymnastics"),
        check(ADA, "gymnastics", 12, modifiers=(-1,)),
    ],
)
def test_a_call_is_answered_by_being_in_or_by_making_that_check(answer):
    play = spellpunk()
    play.option("open_checks", False)
    play.do(do.Call(GM, ADA, Approach("gymnastics", "brilliance", (-1,), defend=True), 12))
    event = play.do(answer, 4)
    assert (event.standing, event.check.attempt.stat) == (Standing.CALLED, Stat.BRILLIANCE)
    assert (event.check.total, event.check.target, play[ADA].defending.uses) == (12, 12, 1)
    assert play.refused(do.Answer(ADA)) is Reason.NOTHING_WAITING


def test_another_check_leaves_a_call_waiting(play):
    play.do(do.Call(GM, ADA, CLIMB, 50))
    assert play.check(ADA, "cooking", 1).standing is Standing.OPEN
    assert play.check(ADA, "climbing", 1, vs=5).standing is Standing.OPEN
    assert play.table.wait_of(ADA).target == 50


def test_with_open_checks_an_answer_may_bring_another_skill(play):
    play.do(do.Call(GM, ADA, Approach("flying"), 50))
    assert play.do(do.Answer(ADA, CLIMB), 40).check.success


def test_without_open_checks_only_called_checks_count(play):
    play.give(ADA, "style")
    play.option("open_checks", False)
    before = play.table
    assert play.check(ADA, "climbing", 100, vs=20).standing is Standing.UNCOUNTED
    play.check(ADA, "climbing", 1, vs=90)
    assert play.table == before
    assert play.refused(check(ADA, "climbing", 20, style=True)) is Reason.SPENDING_UNCALLED
    play.do(do.Call(GM, ADA, CLIMB, 20))
    for changed in (Approach("cooking"), Approach(modifiers=(5,))):
        assert play.refused(do.Answer(ADA, changed)) is Reason.AS_CALLED
    assert play.do(do.Answer(ADA), 40).earned_style


def test_without_open_checks_a_players_contest_breaks_no_streak():
    play = spellpunk()
    play.check(ADA, "gymnastics", 1)
    play.option("open_checks", False)
    before = play.table.characters
    play.do(do.Contest(ADA, BO, Approach("luck")))
    assert not play.do(do.Answer(BO), 1, 1).counts
    assert play.table.characters == before


@pytest.mark.parametrize(
    "begin", [do.Call(GM, ADA), do.Contest(BO, ADA), do.CallGroup(GM, (ADA, BO), target=9)]
)
@pytest.mark.parametrize(
    ("end", "why"),
    [
        (do.Expire(1), Lapse.TIMED_OUT),
        (do.Cancel(GM), Lapse.CANCELLED),
        (do.Cancel(GM, ADA), Lapse.CANCELLED),
        (do.Call(GM, ADA), Lapse.REPLACED),
        (do.DropSheet(ADA), Lapse.MEMBER_GONE),
        (do.Hurt(GM, ADA, 4), Lapse.MEMBER_GONE),
        (do.NewScene(GM), Lapse.SCENE_OVER),
        (do.EndSession(GM), Lapse.SCENE_OVER),
        (do.Close(GM), Lapse.TABLE_CLOSED),
    ],
)
def test_an_unanswered_check_lapses_without_a_roll(begin, end, why):
    play = spellpunk()
    wait = play.do(begin).wait
    play.do(end)
    assert play.events[0] == Lapsed(wait, why)
    assert play.refused(do.Expire(1)) in (Reason.NOTHING_WAITING, Reason.CLOSED)


def test_a_group_that_has_begun_to_answer_is_rolled_whole_when_time_runs_out(play):
    wait = play.do(do.CallGroup(GM, (ADA, BO, CY), CLIMB, 50)).wait
    assert isinstance(play.check(BO, "climbing"), Answered)
    event = play.do(do.Expire(wait.serial), 1, 40, 49)
    assert (event.absent, event.joint.successes, play.table.waits) == ((ADA, CY), 1, ())


def test_a_player_may_decline_a_contest_but_not_a_call(play):
    play.do(do.Contest(ADA, BO))
    assert play.refused(do.Cancel(CY, BO)) is Reason.GM_ONLY
    assert play.do(do.Cancel(BO)).why is Lapse.CANCELLED
    play.do(do.Call(GM, BO))
    assert play.refused(do.Cancel(BO)) is Reason.GM_ONLY


def test_a_players_contest_displaces_only_their_own(play):
    play.do(do.Contest(ADA, BO))
    assert play.refused(do.Contest(CY, BO)) is Obstacle.BUSY
    play.do(do.Contest(ADA, CY))
    play.do(do.Call(GM, BO))
    assert play.refused(do.Contest(BO, "Ogre")) is Obstacle.BUSY
    assert [wait.members for wait in play.table.waits] == [(ADA, CY), (BO,)]


def test_contests_cannot_crowd_out_the_gms_calls(play):
    for n in range(MAX_CONTESTS):
        play.do(do.Contest(100 + n, 200 + n))
    assert play.refused(do.Contest(ADA, BO)) == TooMany(Quantity.WAITS, MAX_CONTESTS)
    assert play.do(do.Call(GM, ADA)).wait.members == (ADA,)


def test_the_gm_answers_for_their_characters(play):
    play.sheet("Rat")
    play.do(do.Contest(ADA, "ogre"))
    play.do(do.Contest(BO, "rat"))
    assert play.refused(do.Answer(CY, who="Rat")) is Obstacle.NOT_YOURS
    assert play.refused(do.Answer(GM)) == WhichCharacter(("Ogre", "Rat"))
    assert play.do(do.Answer(GM, who="RAT"), 1, 2).joint.winner == "Rat"
    assert play.do(do.Answer(GM), 1, 2).joint.winner == "Ogre"


@pytest.mark.parametrize(("who", "total"), [(None, 4), (ADA, 7), ("ogre", 10)])
def test_a_secret_check_leaves_the_table_exactly_as_it_was(who, total):
    play = spellpunk()
    play.sheet("Ogre", gymnastics=6)
    play.check(ADA, "gymnastics", 1)
    play.do(do.Call(GM, ADA, GYM))
    before = play.table
    event = play.check(GM, "gymnastics", 4, who=who, secret=True)
    assert (play.events, event.check.total) == ((CheckedInSecret(event.check),), total)
    assert play.table == before


def test_secret_checks_are_the_gms_and_spend_nothing(play):
    play.give(ADA, "coin")
    assert play.refused(check(ADA, secret=True)) is Reason.GM_ONLY
    assert (
        play.refused(check(GM, vs=9, who=ADA, coin=True, secret=True)) is Reason.SPENDING_IN_SECRET
    )
    assert play.refused(check(BO, who=ADA)) is Obstacle.NOT_YOURS
