import random
import subprocess
import sys
from collections import Counter

import pytest

from rules.tournament import Format, Refusal, Verdict, champion, standings, start, step, swiss
from rules.tournament import actions as do
from tests.rules.test_tournament import STORED, after, beats, knockout, number, pairs


def begin(count, rounds=None):
    return paired(start(Format.SWISS, range(1, count + 1), rounds).state)


def paired(cup):
    return after(cup, swiss.pair(cup))


def favourites_win(cup):
    return after(cup, *(do.Win(m.number, min(m.players)) for m in cup.matches if m.playable))


def points(cup):
    return {row.who: row.points for row in standings(cup)}


def test_the_top_half_meets_the_bottom_half_and_the_lowest_has_the_bye():
    assert pairs(begin(9).matches) == [(1, 5), (6, 2), (3, 7), (8, 4), (9,)]


@pytest.mark.parametrize(("count", "rounds"), [(2, 1), (3, 3), (4, 3), (16, 4), (17, 5), (64, 6)])
def test_the_usual_rounds(count, rounds):
    assert start(Format.SWISS, range(count)).state.planned == rounds


def test_equal_scores_meet_and_seats_alternate():
    cup = begin(16)
    for _ in range(3):
        cup = favourites_win(cup)
        before, cup = points(cup), paired(cup)
        assert all(before[one] == before[other] for one, other in pairs(cup.rounds[-1]))
    first, second = ({m.players[0] for m in matches} for matches in cup.rounds[:2])
    assert not first & second
    challenges = Counter(m.players[0] for m in cup.matches)
    assert all(1 <= challenges[who] <= 3 for who in cup.entrants)
    assert champion(favourites_win(cup)) == 1


def test_two_small_gaps_in_score_are_better_than_one_large_one():
    def draws(cup, *boards):
        return after(cup, *(do.Draw(number(cup, *board), (0, 0)) for board in boards))

    cup = paired(draws(beats(begin(6, 5), (5, 2)), (1, 4), (3, 6)))
    cup = draws(beats(cup, (4, 5), (2, 3)), (1, 6))
    score = points(cup)
    assert score == {4: 3, 1: 2, 2: 2, 5: 2, 6: 2, 3: 1}
    # If 4 met 3, the gaps would be 0, 0 and 2: the same sum.
    gaps = [abs(score[one] - score[other]) for one, other in swiss.pair(cup).players]
    assert sorted(gaps) == [0, 1, 1]


def test_ties_go_by_buchholz():
    cup = beats(begin(8, 2), (1, 5), (2, 6), (3, 7), (4, 8))
    cup = after(cup, do.Pair(((1, 4), (2, 3), (5, 6), (7, 8))))
    cup = after(cup, *(do.Win(m.number, max(m.players)) for m in cup.rounds[1]))
    rows = [(row.who, row.points, row.buchholz) for row in standings(cup)]
    assert rows[:2] == [(4, 4, 4), (3, 4, 2)]
    cup = paired(beats(begin(4, 2), (3, 1), (2, 4)))
    assert [row.buchholz for row in standings(cup)] == [0, 0, 2, 2]
    cup = after(cup, do.Draw(number(cup, 2, 3), (0, 0)), do.Win(number(cup, 1, 4), 1))
    rows = [(row.who, row.points, row.buchholz) for row in standings(cup)]
    assert rows == [(3, 3, 5), (2, 3, 3), (1, 2, 3), (4, 0, 5)]


def test_a_latecomer_plays_from_the_next_round_and_is_not_given_the_bye():
    cup = paired(favourites_win(after(begin(4), do.Join(9))))
    assert [m.round for m in cup.matches if 9 in m.players and m.playable] == [2]
    assert step(paired(favourites_win(cup)), do.Join(10)) is Refusal.LAST_ROUND


def test_it_ends_early_rather_than_have_two_meet_twice():
    cup = paired(favourites_win(begin(2, 5)))
    assert (cup.finished, cup.cut_short, champion(cup)) == (True, True, 1)


def test_one_who_leaves_keeps_their_place_and_one_who_is_expelled_comes_last():
    cup = favourites_win(begin(4))
    assert standings(after(cup, do.Withdraw(1)))[0].who == 1
    assert standings(after(cup, do.Withdraw(1), do.Withdraw(1, expelled=True)))[-1].who == 1


def test_a_correction_undoes_the_byes_and_withdrawals_that_followed():
    cup = after(beats(knockout(4), (1, 4)), do.BothAbsent(2))
    assert champion(cup) == 1
    cup = after(cup, do.Correct(2, Verdict.WIN, 3))
    assert (cup.finished, cup.matches[-1].players) == (False, (1, 3))


def cheapest(field, met, score):
    """The least sum of squared gaps in score, by trying every pairing."""
    if not field:
        return 0
    one, *rest = field
    costs = (
        (score[one] - score[other]) ** 2 + cheapest([r for r in rest if r != other], met, score)
        for other in rest
        if frozenset((one, other)) not in met
    )
    return min(costs, default=float("inf"))


def play_round(rng, cup):
    for match in cup.rounds[-1]:
        who, luck = rng.choice(match.players), rng.random()
        if not match.playable:
            continue
        if luck < 0.1:
            cup = after(cup, do.Withdraw(who) if luck < 0.05 else do.Walkover(match.number, who))
        else:
            result = do.Draw(match.number, (0, 0)) if luck < 0.2 else do.Win(match.number, who)
            cup = after(cup, result)
    return cup


@pytest.mark.parametrize("count", range(2, 65))
def test_any_swiss_with_drop_outs_and_latecomers_keeps_its_promises(count):
    rng = random.Random(count)
    cup = start(Format.SWISS, rng.sample(range(1, 99), count), rng.choice([None, 7])).state
    while not cup.finished:
        if cup.drawn and len(cup.entrants) < 64 and rng.random() < 0.3:
            cup = after(cup, do.Join(100 + cup.drawn))
        field, score = list(filter(cup.remains, cup.entrants)), points(cup)
        met = {frozenset(match.players) for match in cup.matches}
        pairing = swiss.pair(cup)
        if len(field) in (2, 4, 6, 8, 10):
            gaps = sum((score[one] - score[other]) ** 2 for one, other in pairing.players)
            assert cheapest(field, met, score) == (gaps if pairing.players else float("inf"))
        cup = after(cup, pairing)
        if not pairing.players:
            assert len(field) <= 2 * cup.drawn + 1  # with more, a pairing always exists
            break
        assert sorted(who for each in pairing.players for who in each) == sorted(field)
        assert met.isdisjoint(map(frozenset, pairing.players))  # a bye is a set of one
        cup = STORED.validate_json(STORED.dump_json(play_round(rng, cup)))
    seats = Counter()
    for match in (match for match in cup.matches if match.played):
        seats.update(dict(zip(match.players, (1, -1), strict=True)))
    assert all(abs(balance) <= 3 for balance in seats.values())
    ranked = [(row.points, row.buchholz) for row in standings(cup)]
    assert ranked == sorted(ranked, reverse=True)


def test_the_service_does_not_import_the_matching_library():
    code = "import sys, bot.service.service; sys.exit('networkx' in sys.modules)"
    assert subprocess.run([sys.executable, "-c", code]).returncode == 0
