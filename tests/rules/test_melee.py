"""The melee, and the final that ends one or a Swiss."""

from dataclasses import replace
from random import Random

import pytest

from rules.duel.actions import Jackout
from rules.duel.state import End, Seat
from rules.duel.step import step as duel_step
from rules.tournament import (
    Format,
    Refusal,
    Stepped,
    Verdict,
    champion,
    melee,
    standings,
    start,
    step,
    swiss,
)
from rules.tournament import actions as do
from rules.tournament.ranks import points_of
from tests.rules.duel.scenes import fight


class Event:
    def __init__(self, count, format=Format.MELEE, **plan):
        self.state = start(format, range(1, count + 1), **plan).state

    def do(self, action):
        stepped = step(self.state, action)
        assert isinstance(stepped, Stepped), stepped
        self.state = stepped.state

    def pair(self, away=(), **mood):
        """Start every match that can be, and return their players."""
        made = []
        while meet := melee.next_pair(self.state, away, **mood):
            self.do(meet)
            self.do(do.Call(len(self.state.matches)))
            made.append((meet.challenger, meet.defender))
        return made

    def match_of(self, who):
        return next(m for m in self.state.matches if who in m.players and not m.verdict)

    def wins(self, *winners, **how):
        for who in winners:
            self.do(do.Win(self.match_of(who).number, who, duel=1, **how))

    @property
    def order(self):
        return [row.who for row in standings(self.state)]


def test_two_who_have_just_met_wait_for_the_next_to_come_free():
    event = Event(4)
    assert event.pair() == [(1, 2), (3, 4)]
    event.wins(1)
    assert event.pair() == []
    event.wins(4)
    assert event.pair() == [(4, 1), (2, 3)]  # by score, and each in the other seat


def test_they_meet_again_when_they_have_waited_or_nobody_else_plays():
    event = Event(4)
    event.pair()
    event.wins(1)
    assert event.pair(impatient=True) == [(2, 1)]
    alone = Event(2)
    alone.pair()
    alone.wins(1)
    assert alone.pair() == [(2, 1)]


def test_whoever_has_waited_longest_goes_first():
    event = Event(5)
    event.pair()
    event.wins(1)
    assert [set(pair) for pair in event.pair()] == [{5, 2}]
    assert event.state.line == (1,)


def test_a_no_show_is_set_aside_and_earns_their_opponent_nothing():
    event = Event(3)
    event.pair()
    event.do(do.Walkover(1, 1, conceded=True))
    assert (event.state.aside, event.pair()) == ((2,), [(3, 1)])
    assert not any(points_of(event.state).values())
    event.do(do.Join(2))
    assert (event.state.aside, event.state.line) == ((), (2,))


def test_people_join_leave_and_come_back_with_their_points():
    event = Event(2)
    event.pair()
    event.wins(2)
    event.do(do.Withdraw(2))
    event.do(do.Join(9))
    assert event.pair() == [(9, 1)]
    event.do(do.Join(2))
    assert (event.order[0], points_of(event.state)[2]) == (2, 2)


def test_at_the_bell_the_matches_under_way_count_and_then_the_top_two_meet():
    event = Event(4)
    event.pair()
    event.wins(2)
    event.do(do.Ring())
    assert (event.pair(impatient=True), event.state.final) == ([], None)
    assert step(event.state, do.Join(9)) is Refusal.BELL_RUNG
    event.wins(4)
    assert event.state.final.players == (2, 4) and not event.state.finished
    event.do(do.Draw(3, (10, 30)))
    assert (champion(event.state), event.order[:2]) == (4, [4, 2])
    assert points_of(event.state)[4] == 2


def test_a_leader_who_is_away_at_the_bell_is_passed_over_for_the_final():
    event = Event(4)
    event.pair()
    event.wins(1, 3)
    event.do(do.Ring(away=(1,)))
    assert event.state.final.players == (3, 2)


def test_a_correction_draws_the_final_again_unless_it_has_begun():
    event = Event(4)
    event.pair()
    event.wins(1, 3)
    event.do(do.Ring())
    event.do(do.Correct(1, Verdict.WIN, 2))
    assert event.state.final.players == (2, 3)
    event.do(do.Correct(1, Verdict.WIN, 1, live=frozenset({3})))
    assert event.state.final.players == (2, 3)


def test_an_aborted_match_frees_both():
    event = Event(2)
    event.pair()
    event.do(do.Replay(1))
    assert (event.state.line, standings(event.state)[0].losses) == ((1, 2), 0)


def test_only_a_real_fight_earns_points():
    duel = fight()

    def conceded(duel):
        return duel_step(duel, Jackout(duel.actor), None).duel

    assert not melee.was_a_fight(conceded(duel))
    long = conceded(replace(duel, turns=6))
    assert melee.was_a_fight(long)
    flatlined = replace(conceded(duel), result=replace(long.result, end=End.FLATLINE))
    assert melee.was_a_fight(flatlined)
    loser = flatlined.side(Seat.CHALLENGER)
    feeble = replace(loser, bid=type(loser.bid)(1, 1, 20, 1))
    assert not melee.was_a_fight(flatlined.with_side(Seat.CHALLENGER, feeble))
    event = Event(2)
    event.pair()
    event.wins(1, unearned=True)
    assert points_of(event.state)[1] == 0


def test_a_swiss_can_end_in_a_final_and_change_its_rounds():
    event = Event(4, Format.SWISS, rounds=3)
    event.do(swiss.pair(event.state))
    assert step(event.state, do.Plan(16, False)) is Refusal.BAD_ROUNDS
    event.do(do.Plan(1, True))
    event.wins(1, 2)
    assert event.state.final.players == (1, 2)
    assert step(event.state, do.Plan(2, True)) is Refusal.FINAL_DRAWN
    event.wins(2)
    assert (champion(event.state), event.order[:2]) == (2, [2, 1])


def _anything(random, state):
    who, under_way = random.randint(1, 12), state.in_play
    actions = [do.Join(who), do.Withdraw(who), do.Withdraw(who, expelled=True), do.Replace(who, 20)]
    if under_way:
        match = random.choice(under_way)
        winner = random.choice(match.players)
        results = [
            do.Win(match.number, winner, 1, random.random() < 0.2, random.random() < 0.1),
            do.Draw(match.number, (1, 2), 1),
            do.Walkover(match.number, winner),
            do.BothAbsent(match.number),
            do.Replay(match.number),
        ]
        actions += [results[0]] * 12 + results
    if state.matches:
        old = random.choice(state.matches)
        actions += [
            do.Correct(old.number, Verdict.WIN, old.players[0]),
            do.Correct(old.number, None),
        ]
    return random.choice(actions)


@pytest.mark.parametrize("seed", range(40))
def test_whatever_happens_nobody_waits_idly_or_plays_twice_and_it_ends(seed):
    random = Random(seed)
    event = Event(random.randint(2, 10))
    for count in range(400):
        before = event.state
        if count == 120:
            event.do(do.Ring())
        if event.state.finished:
            break
        for match in event.state.matches:
            if match.playable and not match.called:
                stepped = step(event.state, do.Call(match.number))
                event.state = stepped.state if isinstance(stepped, Stepped) else event.state
        event.pair(impatient=random.random() < 0.3)
        state = event.state
        playing = [who for match in state.in_play for who in match.players]
        assert len(playing) == len(set(playing)) and set(playing).isdisjoint(state.line)
        assert all(map(state.remains, state.line)) and set(state.aside) <= set(state.withdrawn)
        if state.rung:
            assert sum(not m.is_final for m in state.matches) == sum(
                not m.is_final for m in before.matches
            )
        else:  # at most three are left over, each of whom has just met another
            assert len(state.line) <= (3 if state.in_play else 1)
        rows = standings(state)
        assert all(row.points == 2 * row.wins + row.draws for row in rows)
        if isinstance(stepped := step(state, _anything(random, state)), Stepped):
            event.state = stepped.state
    assert event.state.finished
    final = event.state.final
    if final and final.winner and final.winner not in event.state.expelled:
        assert champion(event.state) == final.winner


def test_seats_even_out():
    random, event = Random(1), Event(8)
    for _ in range(200):
        event.pair(impatient=random.random() < 0.2)
        event.wins(random.choice(random.choice(event.state.in_play).players))
    for who in range(1, 9):
        seats = [m.players.index(who) for m in event.state.matches if who in m.players]
        assert abs(seats.count(0) - seats.count(1)) <= 3
