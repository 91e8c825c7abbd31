"""What an organiser does in an evening: Swiss rounds, start times, and putting things right."""

from datetime import UTC, datetime
from types import SimpleNamespace

import pytest

from bot.features.tournaments.start_time import WHEN
from tests.referee.club import guest
from tests.referee.test_tournaments import begin, called, champion, enter


def tourney(club):
    return club.store.tournaments.get(1)


def names(club, players):
    return [" ".join(each.person.name for each in pair) for pair in called(club, players)]


async def decide(club, challenger, defender):
    """The defender wins."""
    await begin(club, challenger, defender)
    return await challenger.say("!jackout")


async def test_a_swiss_is_played_to_its_standings_through_restarts(club, op, monkeypatch):
    players = await enter(club, op, 5, "swiss 3: Friday Cup")
    late = club.join("Late")
    assert (await late.say("!tourney join")).has("tourney.joined_late", number=2)
    met = []
    while matches := called(club, [*players, late]):
        await club.restart()
        met.append(frozenset(matches[0]))
        told = await decide(club, *matches[0])
    assert len(met) == len(set(met)) == 2 + 3 + 3
    assert told.has("tourney.named", name="Friday Cup")
    assert [row["place"] for row in told.lines("tourney.swiss_standing")] == [1, 2, 3, 4, 5, 6]
    assert len(club.told("#arena").lines("tourney.standings")) == 1
    assert (await op.say(f"!rep {champion(club)}")).has("decker.titles", tourneys="Friday Cup")
    monkeypatch.setattr("bot.store.tournaments._FEW_DUELS", 0)  # a regular's are found another way
    assert (await op.say(f"!rep {champion(club)}")).has("decker.titles", tourneys="Friday Cup")


async def test_a_round_is_one_call_and_a_no_show_one_line(club, op):
    players = await enter(club, op, 4, "swiss")
    assert len(club.told("#arena").lines("tourney.calls")) == 1
    assert (await players[0].say("!accept")).has("challenge.accepted")
    await decide(club, *called(club, players)[1])
    told = await club.wait(90 + 46)
    assert told.has("tourney.verdict.walkover", winner="P1") and told.has("tourney.missed")
    assert not told.has("challenge.expired")
    assert all("P3" not in pair for pair in names(club, players))
    assert (await players[2].say("!tourney")).has("tourney.you.may_join")
    assert (await players[2].say("!tourney join")).has("tourney.joined_late", number=3)


async def test_whoever_is_dropped_cannot_join_again(club, op):
    players = await enter(club, op, 4, "swiss")
    await op.say("!ref tourney drop p1")
    assert (await players[0].say("!tourney join")).has("tourney.expelled")
    await op.say("!ref tourney add p1")
    assert tourney(club).holds(players[0].decker.id)


async def test_a_pairing_that_a_restart_lost_is_made_again(club, op, monkeypatch):
    monkeypatch.setattr(club.world.worker, "start", lambda think, done: None)
    players = await enter(club, op, 4, "swiss")
    assert (await players[0].say("!tourney")).has("tourney.being_paired")
    await club.restart()
    assert len(called(club, players)) == 2


@pytest.mark.parametrize("kind", ["knockout", "roundrobin", "swiss"])
async def test_an_event_in_which_nobody_played_has_no_champion(club, op, kind):
    await enter(club, op, 3, kind)
    assert (await club.wait(1100)).has("tourney.nobody_played")
    assert champion(club) is None


async def test_each_match_knows_the_duel_that_decided_it(club, op):
    first, second = await enter(club, op, 2, "knockout rated")
    await begin(club, first, second)
    await op.say("!ref abort p1")
    assert tourney(club).draw.matches[0].duel is None
    await decide(club, first, second)
    assert (await op.say("!ref void 2")).has("tourney.result_stands")
    assert tourney(club).draw.matches[0].duel == 2
    assert (await op.say("!ref tourney correct p1 beat p2")).has("tourney.champion", name="P1")
    assert tourney(club).draw.matches[0].duel is None


async def test_a_knockout_follows_a_correction_or_says_what_is_in_the_way(club, op):
    p1, p2, p3, p4 = players = await enter(club, op, 4)
    await decide(club, p1, p4)
    await decide(club, p2, p3)
    await op.say("!ref tourney correct P1 beat P4 wrong button")
    assert names(club, players) == ["P1 P3"]
    await begin(club, p1, p3)
    told = await op.say("!ref tourney correct p2 beat p3")
    assert told.has("tourney.blocked_by_duel", first="P1", second="P3")
    await p1.say("!jackout")
    assert (await op.say("!ref tourney correct p2 beat p3")).has("tourney.blocked_by_result")
    await op.say("!ref tourney correct p1 vs p3 replay")
    await op.say("!ref tourney correct p2 beat p3")
    assert names(club, players) == ["P1 P2"]
    assert club.store.tournaments.live(1)
    for words, why in [
        ("p2 p3", "command.usage"),
        ("p2 beat p3", "tourney.refusal.same_result"),
        ("p2 p3 draw", "tourney.refusal.no_draws"),
        ("p1 beat p2", "tourney.refusal.not_decided"),
        ("p4 beat p2", "tourney.never_met"),
    ]:
        assert (await op.say(f"!ref tourney correct {words}")).has(why)


async def test_a_swiss_pairs_again_after_a_correction_until_the_round_has_begun(club, op):
    p1, p2, p3, p4 = players = await enter(club, op, 4, "swiss")
    await decide(club, p1, p3)
    await decide(club, p4, p2)
    assert {p2, p3} in map(set, called(club, players))
    assert (await op.say("!ref tourney correct p1 beat p3")).has("tourney.calls_off")
    assert {p1, p2} in map(set, called(club, players))
    await begin(club, *called(club, players)[0])
    before = tourney(club).draw.rounds[1]
    assert (await op.say("!ref tourney correct p1 p3 replay")).has("tourney.round_begun")
    assert (await op.say("!ref tourney correct p1 drew with p3")).has("tourney.pairings_stand")
    assert tourney(club).draw.rounds[1] == before
    assert (await op.say("!standings")).has("tourney.swiss_standing", name="P3", points=1)


async def test_a_replacement_takes_the_place_and_not_the_past(club, op, razor):
    p1, p2, p3, p4 = players = await enter(club, op, 4)
    await decide(club, p1, p4)
    await begin(club, p2, p3)
    assert (await op.say("!ref tourney replace p2 razor")).has("tourney.replace_live")
    await p2.say("!jackout")
    assert (await op.say("!ref tourney replace p4 p3")).has("tourney.already_in")
    await op.say("!ref tourney replace p4 with razor had to go")
    assert names(club, [*players, razor]) == ["P3 Razor"]
    assert (await op.say("!bracket 1")).has("tourney.listed.won", winner="P4", loser="P1")


async def test_a_pause_holds_calls_and_duels_through_a_restart(club, op):
    p1, _, _, p4 = players = await enter(club, op, 4)
    await begin(club, p1, p4)
    await club.wait(10)
    await op.say("!ref tourney pause fire alarm")
    await club.restart()
    await club.wait(4000)
    assert p1.live_duel.paused and not called(club, players)
    assert (await players[1].say("!tourney")).has("tourney.wait.resume")
    assert (await op.say("!ref tourney resume")).has("prompt.clock", time="35s")
    assert names(club, players) == ["P2 P3"]
    await op.say("!ref tourney pause")
    await op.say("!ref tourney cancel")
    assert not p1.live_duel.paused


async def test_it_starts_on_time_with_one_reminder_through_restarts(club, op, razor, moth):
    await op.say("!ref tourney open knockout in 20m")
    for player in (razor, moth):
        await player.say("!tourney join")
    await club.restart(down_for=600)
    assert not (await club.wait(299)).messages
    assert (await club.wait(2)).has("tourney.reminder", count=2)
    await club.restart()
    assert not (await club.wait(298)).messages
    assert (await club.wait(2)).has("tourney.call")


async def test_a_start_that_an_outage_missed_gives_notice_and_needs_two(club, op):
    await op.say("!ref tourney open swiss")
    await op.say("!ref tourney start in 10 minutes")
    assert (await club.restart(down_for=3600)).has("tourney.reminder")
    assert (await club.wait(60)).has("tourney.too_few_to_start")
    await op.say("!ref tourney start in 1m")
    await op.say("!ref tourney start manually")
    assert not (await club.wait(100)).messages


async def test_each_asker_is_told_their_own_position(club, op):
    await club.open(max_duels_per_room=1, web={"listen": "1", "public_url": "https://a.example"})
    p1, p2, p3, p4 = await enter(club, op, 4)
    await p1.say("!accept")
    told = await p1.say("!tourney")
    assert told.has("tourney.wait.their_accept") and "https://a.example/tournaments/1" in told
    assert (await p4.say("!tourney")).has("tourney.wait.accept")
    told = await p2.say("!tourney")
    assert told.has("tourney.you.meet", name="P3") and told.has("tourney.wait.place")
    await decide(club, p1, p4)
    assert (await p4.say("!tourney")).has("tourney.you.meet_winner", match="P2 vs P3")
    assert (await p1.say("!tourney")).has("tourney.you.out")
    assert (await p3.say("!bracket 9")).has("tourney.no_round", most=2)


async def test_entrants_practices_never_hold_the_places(club, op):
    await club.open(max_duels_per_room=2)
    players = [club.join(f"P{number}") for number in range(6)]
    await op.say("!ref tourney open knockout")
    for player in players:
        await player.say("!tourney join")
    for player in players[:2]:  # these two have byes
        await player.say("!practice")
    assert (await op.say("!ref tourney start")).has("tourney.place_needed")
    assert len(called(club, players)) == 2


async def test_a_slow_tournament_takes_no_places(club, op, razor, moth):
    await club.open(max_duels_per_room=1)
    await club.fight(razor, moth)
    await enter(club, op, 4, "swiss slow")
    await club.wait(3600)
    calls = club.store.challenges.in_arena(1)
    assert [each.summons.slow for each in calls] == [True, True]


@pytest.mark.parametrize(
    "words",
    ["name Cup", "pause", "replace p3 razor", "correct p1 beat p3", "add razor", "drop p4"],
)
async def test_each_act_is_an_operators_and_is_announced_everywhere_and_audited(
    club, op, razor, words
):
    await club.open(rooms=["net/#arena", "far/#far"])
    p1, _, p3, _ = await enter(club, op, 4, "swiss")
    away = club.join(guest("Away"), "far", "#far")
    await away.say("!tourney join")
    await decide(club, p1, p3)
    before = club.store.audit.latest(1, 99, 0)
    for player in (razor, away):
        assert (await player.say(f"!ref tourney {words}")).has("ref.operators_only")
    told = await club.join("Mod", "far", "#far", op=True).say(f"!ref tourney {words}")
    assert all(told.has("ref.announcement", network=each) for each in ("net", "far"))
    assert club.store.audit.latest(1, 99, 0)[1:] == before


async def test_an_operator_who_is_out_cannot_correct_themselves_back_in(club, op, razor):
    await op.say("!ref tourney open knockout")
    for player in (op, razor):
        await player.say("!tourney join")
    await op.say("!ref tourney start")
    await decide(club, op, razor)
    assert (await op.say("!ref tourney correct op beat razor")).has("ref.own_affair")


NOON = datetime(2030, 5, 17, 12, tzinfo=UTC).timestamp()


@pytest.mark.parametrize(
    ("when", "hours"),
    [
        ("in 90 minutes", 1.5),
        ("IN 1h30m", 1.5),
        ("at 20:00", 8),
        ("20:00 UTC", 8),
        ("at 8 PM", 8),
        ("at 9:00", 21),
        ("at 20:00+02:00", 6),
        ("at 20:00 utc+2", 6),
        ("at 20:00 -0530", 13.5),
        ("at 20:00 europe/berlin", 6),
        ("tomorrow at 20:00", 32),
        ("at 20:00 tomorrow", 32),
        ("at 2030-05-19T12:00Z", 48),
    ],
)
def test_a_start_as_people_write_it(when, hours):
    found = WHEN.read(SimpleNamespace(work=SimpleNamespace(now=NOON)), f"{when} Zero Cup")
    assert (found.value, found.end) == (NOON + hours * 3600, len(when))


@pytest.mark.parametrize(
    ("words", "why"),
    [
        ("swiss in 10", "bad_time"),
        ("swiss at 8", "bad_time"),
        ("swiss at 25:00", "bad_time"),
        ("swiss at 20:00 Mars/Olympus", "bad_zone"),
        ("swiss at 2001-01-01 20:00", "time_out_of_range"),
        ("knockout 5 rounds", "bad_rounds"),
    ],
)
async def test_a_doubtful_opening_is_refused_with_its_cause(op, words, why):
    assert (await op.say(f"!ref tourney open {words}")).has(f"tourney.{why}")


async def test_a_slow_match_is_played_beside_a_live_duel(club, op, razor):
    first, second = await enter(club, op, 2, "knockout slow")
    await begin(club, first, second)
    await club.accepted(razor, second)
    await club.wait(7200)
    assert (await second.say("!tourney")).has("tourney.wait.live", number=1)
    await op.say("!ref tourney pause")
    assert not (await club.wait(3 * 86_400)).has("tourney.champion")
    await op.say("!ref tourney resume")
    assert (await club.wait(2 * 86_400)).has("tourney.champion", name="P2")


async def test_the_queue_does_not_slip_in_between_swiss_rounds(club, op, razor, moth):
    await club.open(max_duels_per_room=1)
    players = await enter(club, op, 4, "swiss")
    assert (await club.accepted(razor, moth)).has("queue.duel")
    for _ in range(6):
        assert not razor.live_duel
        await decide(club, *called(club, players)[0])
    assert razor.live_duel


async def test_with_no_limit_set_a_whole_round_is_called_and_taught_once(club, op):
    players = await enter(club, op, 16)
    matches = called(club, players)
    for pair in matches:
        await begin(club, *pair)
    assert len(matches) == 8
    assert len(club.told("#arena").lines("coach.primer")) == 1


async def test_a_ban_takes_back_an_accepted_call_and_says_what_is_left_to_do(club, op, razor):
    first, second = await enter(club, op, 2)
    await first.say("!accept")
    told = await op.say("!ref ban p1")
    await second.say("!accept")
    assert first.live_duel is None
    assert told.has("tourney.banned_stays", name="P1")
    assert not (await op.say("!ref ban razor")).has("tourney.banned_stays")
    assert (await club.wait(90 + 46)).has("tourney.verdict.walkover", winner="P2")
