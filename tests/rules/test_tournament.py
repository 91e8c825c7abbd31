import random
from itertools import combinations

import pytest
from hypothesis import given
from hypothesis import strategies as st
from pydantic import TypeAdapter

from rules.tournament import (
    Format,
    Refusal,
    Stepped,
    Tournament,
    Verdict,
    champion,
    current_match,
    ready,
    standings,
    start,
    step,
)
from rules.tournament import actions as do
from rules.tournament.events import Decided

STORED = TypeAdapter(Tournament)


def knockout(count):
    """Each entrant's id is their seed."""
    return start(Format.KNOCKOUT, range(1, count + 1)).state


def round_robin(count):
    return start(Format.ROUNDROBIN, range(1, count + 1)).state


def after(cup, *actions):
    for action in actions:
        result = step(cup, action)
        assert isinstance(result, Stepped), result
        cup = result.state
    return cup


def number(cup, *players):
    return next(m.number for m in cup.matches if set(m.players) == set(players))


def beats(cup, *pairs):
    for winner, loser in pairs:
        cup = after(cup, do.Win(number(cup, winner, loser), winner))
    return cup


def pairs(matches):
    return [match.players for match in matches]


@pytest.mark.parametrize(
    ("entrants", "refusal"),
    [([1], Refusal.TOO_FEW), (range(65), Refusal.TOO_MANY), ([1, 2, 1], Refusal.ENTERED_TWICE)],
)
def test_a_tournament_is_for_2_to_64_different_entrants(entrants, refusal):
    assert start(Format.KNOCKOUT, entrants) is refusal


def test_a_knockout_has_standard_seeding():
    assert pairs(knockout(8).rounds[0]) == [(1, 8), (4, 5), (2, 7), (3, 6)]


def test_the_higher_seed_challenges_whatever_the_ids():
    cup = beats(start(Format.KNOCKOUT, [40, 30, 20, 10]).state, (10, 40), (30, 20))
    assert pairs(ready(cup)) == [(30, 10)]


def test_byes_go_to_the_top_seeds_and_are_not_wins():
    result = start(Format.KNOCKOUT, range(1, 6))
    byes = [(event.match.winner, event.match.verdict) for event in result.events[1:]]
    assert byes == [(1, Verdict.BYE), (2, Verdict.BYE), (3, Verdict.BYE)]
    assert pairs(ready(result.state)) == [(4, 5), (2, 3)]
    assert not any(row.wins for row in standings(result.state))


@pytest.mark.parametrize("count", [2, 3, 5, 16, 33, 63, 64])
def test_if_the_favourites_win_the_top_two_meet_in_the_final(count):
    cup, played = knockout(count), 0
    while matches := ready(cup):
        assert champion(cup) is None
        cup = beats(cup, *pairs(matches))
        played += len(matches)
    assert (played, cup.matches[-1].players, champion(cup)) == (count - 1, (1, 2), 1)


@pytest.mark.parametrize(
    ("totals", "winner", "verdict"),
    [
        ((50, 51), 2, Verdict.DRAW_ON_STATS),
        ((51, 50), 1, Verdict.DRAW_ON_STATS),
        ((50, 50), 1, Verdict.DRAW_ON_SEED),
    ],
)
def test_a_knockout_draw_goes_to_the_higher_stat_total_then_seed(totals, winner, verdict):
    cup = after(knockout(2), do.Draw(1, totals))
    assert (cup.matches[0].verdict, champion(cup)) == (verdict, winner)


def test_when_both_are_absent_both_are_out_and_the_next_opponent_has_a_bye():
    cup = after(knockout(4), do.BothAbsent(1), do.Walkover(2, 3))
    assert (cup.matches[-1].verdict, champion(cup)) == (Verdict.BYE, None)
    assert champion(beats(after(knockout(4), do.BothAbsent(1)), (3, 2))) == 3


def test_a_final_that_nobody_attends_has_no_champion():
    cup = after(knockout(2), do.BothAbsent(1))
    assert (cup.finished, champion(cup)) == (True, None)


def test_a_withdrawal_loses_the_match_in_play():
    _, decided = step(after(knockout(4), do.Call(1)), do.Withdraw(1)).events
    match = decided.match
    assert (match.winner, match.verdict, match.called) == (4, Verdict.WITHDRAWAL, True)


def test_a_withdrawal_between_rounds_loses_to_whoever_comes_through():
    cup = after(knockout(3), do.Withdraw(1))
    assert not cup.finished
    assert champion(beats(cup, (3, 2))) == 3


def test_a_withdrawal_from_a_round_robin_loses_the_rest_and_ranks_last():
    cup = after(beats(round_robin(4), (1, 2), (1, 3)), do.Withdraw(1))
    last = standings(cup)[-1]
    assert (last.who, last.wins, last.losses, last.withdrawn) == (1, 2, 1, True)
    assert step(cup, do.Withdraw(1)) is Refusal.ALREADY_OUT


def test_nobody_is_in_two_matches_at_once_and_an_abort_replays():
    cup = round_robin(4)
    assert pairs(ready(cup)) == [(1, 4), (2, 3)]
    assert pairs(ready(cup, busy={4})) == [(2, 3)]
    playing = after(cup, do.Call(1))
    assert pairs(ready(playing)) == [(2, 3)]
    assert step(playing, do.Call(number(cup, 1, 2))) is Refusal.ALREADY_PLAYING
    assert after(playing, do.Replay(1)) == cup


def test_advancing_wins_the_current_match():
    cup = round_robin(4)
    cup = after(cup, do.Call(number(cup, 2, 4)))
    assert current_match(cup, 4).players == (2, 4)
    match = step(cup, do.Advance(4)).events[0].match
    assert (match.players, match.winner, match.verdict) == ((2, 4), 4, Verdict.ADVANCED)


@pytest.mark.parametrize(
    ("action", "refusal"),
    [
        (do.Win(0, 1), Refusal.NO_SUCH_MATCH),
        (do.Win(8, 1), Refusal.NO_SUCH_MATCH),
        (do.Win(1, 1), Refusal.ALREADY_DECIDED),
        (do.Win(2, 1), Refusal.NOT_IN_MATCH),
        (do.Call(5), Refusal.NO_OPPONENT_YET),
        (do.Replay(2), Refusal.NOT_CALLED),
        (do.Advance(1), Refusal.NO_OPPONENT_YET),
        (do.Advance(3), Refusal.ALREADY_OUT),
        (do.Withdraw(9), Refusal.NOT_ENTERED),
    ],
)
def test_what_cannot_happen_is_refused(action, refusal):
    assert step(beats(knockout(5), (2, 3)), action) is refusal


def test_knockout_standings_follow_the_round_reached():
    cup = beats(knockout(5), (5, 4), (3, 2), (5, 1), (5, 3))
    assert [(r.place, r.who) for r in standings(cup)] == [(1, 5), (2, 3), (3, 1), (3, 2), (5, 4)]


def test_level_points_are_split_head_to_head():
    cup = beats(round_robin(4), (2, 1), (1, 3), (1, 4), (2, 4), (3, 2), (4, 3))
    assert [(row.who, row.points) for row in standings(cup)] == [(2, 4), (1, 4), (4, 2), (3, 2)]


def test_then_by_wins_and_then_by_seed():
    cup = round_robin(4)
    cup = after(cup, *(do.Draw(number(cup, 1, who), (1, 9)) for who in (2, 3, 4)))
    cup = beats(cup, (2, 3), (3, 4), (4, 2))
    rows = [(row.who, row.points, row.wins) for row in standings(cup)]
    assert rows == [(2, 3, 1), (3, 3, 1), (4, 3, 1), (1, 3, 0)]


@pytest.mark.parametrize("count", [2, 3, 4, 7, 63, 64])
def test_each_round_robin_pair_meets_once_and_nobody_twice_in_a_round(count):
    cup = round_robin(count)
    assert sorted(pairs(cup.matches)) == list(combinations(range(1, count + 1), 2))
    assert len(cup.rounds) == count - 1 + count % 2
    for matches in cup.rounds:
        assert len({who for match in matches for who in match.players}) == 2 * len(matches)


def test_a_tournament_stored_by_the_first_release_still_opens():
    cup = STORED.validate_json(
        '{"format":"knockout","entrants":[1,2,3],"withdrawn":[1],"matches":['
        '{"number":1,"round":1,"players":[1],"called":false,"verdict":"bye","winner":1},'
        '{"number":2,"round":1,"players":[2,3],"called":true,"verdict":null,"winner":null},'
        '{"number":3,"round":2,"players":[1],"called":false,"verdict":null,"winner":null}]}'
    )
    assert cup == after(knockout(3), do.Call(2), do.Withdraw(1))


def any_action(rng, cup):
    match = rng.choice(ready(cup) + cup.in_play)
    who = rng.choice(match.players)
    return rng.choice(
        [
            *[do.Replay(match.number) if match.called else do.Call(match.number)] * 3,
            *[do.Win(match.number, who)] * 3,
            do.Draw(match.number, (rng.randrange(2), rng.randrange(2))),
            do.Walkover(match.number, who),
            do.BothAbsent(match.number),
            do.Advance(who),
            do.Withdraw(rng.choice([each for each in cup.entrants if cup.remains(each)])),
        ]
    )


@given(
    st.tuples(st.just(Format.KNOCKOUT), st.integers(2, 64))
    | st.tuples(st.just(Format.ROUNDROBIN), st.integers(2, 12)),
    st.integers(),
)
def test_any_results_end_with_one_champion_unless_nobody_is_left(shape, seed):
    rng = random.Random(seed)
    result = start(shape[0], rng.sample(range(100), shape[1]))
    cup, told, action = result.state, list(result.events), None
    while not cup.finished:
        playing = [who for match in ready(cup) + cup.in_play for who in match.players]
        assert len(set(playing)) == len(playing)
        assert all(map(cup.remains, playing))
        action = any_action(rng, cup)
        result = step(cup, action)
        cup = STORED.validate_json(STORED.dump_json(result.state))
        assert cup == result.state
        told += result.events
    winner = champion(cup)
    decided = sorted(event.match.number for event in told if isinstance(event, Decided))
    assert decided == [match.number for match in cup.matches if match.players]
    left = [who for who in cup.entrants if cup.remains(who)]
    if not any(match.verdict.startswith(("win", "draw")) for match in cup.matches):
        assert winner is None
    elif cup.format is Format.ROUNDROBIN:
        assert winner in left
    elif winner is None:
        assert not left
        assert isinstance(action, do.BothAbsent)
    else:
        assert left == [winner] == [cup.matches[-1].winner]
    assert step(cup, do.Withdraw(cup.entrants[0])) is Refusal.FINISHED
