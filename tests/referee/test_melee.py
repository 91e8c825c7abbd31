"""A melee from its opening to its champion, and a Swiss with a final."""

import pytest

from bot.cli import sheets
from rules import tournament


async def begin(club, op, count, terms="melee 20m"):
    players = [club.join(f"P{number}") for number in range(1, count + 1)]
    await op.say(f"!ref tourney open {terms}")
    for player in players:
        await player.say("!tourney join")
    await op.say("!ref tourney start")
    return players


def tourney(club):
    return club.store.tournaments.get(1)


def duels(club, players):
    by_id = {player.decker.id: player for player in players}
    live = map(club.store.live_duels.get, club.store.tournaments.live_duel_ids(1))
    return [[by_id[each.decker_id] for each in duel.people] for duel in live]


def points(club):
    rows = tournament.standings(tourney(club).draw)
    return {club.store.deckers.get(row.who).handle: row.points for row in rows if row.points}


async def lose(club, loser, turns=6):
    """The loser jacks out after so many turns, or one more."""
    pair = next(each for each in duels(club, club.players) if loser in each)
    await club.bid(*pair)
    for turn in range(turns + pair.index(loser)):
        club.roll(50, 50)
        await pair[turn % 2].say("!trick")
    return await loser.say("!jackout")


@pytest.fixture
async def four(club, op):
    club.players = await begin(club, op, 4)
    return club.players


async def test_it_pairs_at_once_survives_restarts_and_ends_with_a_final(club, op, four):
    p1, p2, p3, p4 = four
    assert duels(club, four) == [[p1, p2], [p3, p4]]
    assert (p1.live_duel.bid_seconds, p1.live_duel.turn_seconds) == (60, 45)
    bell = tourney(club).ends
    await lose(club, p2)
    assert duels(club, four) == [[p3, p4]]  # P1 and P2 wait for someone new
    await club.restart()
    await lose(club, p4)
    assert {frozenset(pair) for pair in duels(club, four)} == {
        frozenset((p1, p3)),
        frozenset((p2, p4)),
    }
    told = await club.restart(down_for=20 * 60)
    told = told if told.has("melee.bell") else await club.wait(1)
    assert told.has("melee.bell") and told.has("melee.after_bell")
    assert tourney(club).ends == pytest.approx(bell, abs=2)
    await lose(club, p1)
    assert len(duels(club, four)) == 1
    assert (await lose(club, p4)).has("melee.final", first="P3", second="P1")
    assert p1.live_duel.summons.is_final
    assert (await lose(club, p3)).has("tourney.champion", name="P1")
    assert points(club) == {"P1": 2, "P3": 4, "P2": 2}
    assert sheets.tournament(club.store, 1)[1][:2] == (1, "P1")


async def test_two_who_have_just_met_wait_half_a_minute_at_most(club, four):
    await lose(club, four[1])
    await club.wait(29)
    assert len(duels(club, four)) == 1
    await club.wait(2)
    assert duels(club, four)[-1] == [four[1], four[0]]


async def test_a_quick_jack_out_earns_nothing(club, four):
    told = await lose(club, four[1], turns=2)
    assert told.has("melee.unearned", winner="P1")
    assert points(club) == {}


async def test_a_no_show_is_set_aside_until_they_speak_and_their_opponent_plays_on(club, op):
    p1, p2, p3 = players = await begin(club, op, 3)
    told = await club.wait(91)
    assert told.has("melee.set_aside", names="P1")
    assert [set(pair) for pair in duels(club, players)] == [{p2, p3}]
    assert points(club) == {}
    await club.restart()
    assert not (await p2.say("where is P1?")).has("melee.back")
    await club.wait(2)
    assert (await p1.say("sorry, wifi")).has("melee.back", name="P1")
    assert (await p1.say("!tourney")).has("melee.you_wait")


async def test_a_move_that_comes_too_late_is_not_answered_with_how_to_start_a_duel(club, op):
    p1, _, _ = await begin(club, op, 3)
    await club.wait(93)
    told = await p1.say("!attack")
    assert told.has("melee.you_aside") and told.has("melee.back")


async def test_the_words_that_back_out_or_leave_bring_nobody_back(club, four):
    p1, _, p3, _ = four
    for player in (p1, p3):
        await player.say("!withdraw")
        await player.say("!confirm")
    assert len(tourney(club).draw.aside) == 2
    await club.wait(2)
    await p1.say("!tourney leave")
    await p1.say("bye")
    assert not tourney(club).holds(p1.decker.id)


async def test_people_come_and_go_and_keep_their_points(club, op, four):
    p1, p2, *_ = four
    await lose(club, p2)
    await p1.say("!tourney leave")
    await p2.leave()
    late = club.join("Late")
    assert (await late.say("!tourney join")).has("melee.joined", name="Late")
    assert late.live_duel is None  # P2 is not there
    await p2.come_back()
    assert p2.live_duel == late.live_duel is not None
    await p1.say("!tourney join")
    assert points(club) == {"P1": 2}


async def test_a_pause_holds_the_bell_and_extend_moves_it(club, op, four):
    await club.wait(10)
    await op.say("!ref tourney pause")
    await club.restart(down_for=3600)
    await op.say("!ref tourney extend 5m")
    await op.say("!ref tourney resume")
    assert (await op.say("!tourney")).has("melee.time_left", time="24m50s")
    assert (await op.say("!ref tourney extend 3h")).has("melee.bad_length")
    assert (await op.say("!ref tourney end")).has("melee.bell")
    assert (await op.say("!ref tourney extend 5m")).has("tourney.refusal.bell_rung")
    assert (await club.join("Late").say("!tourney join")).has("tourney.refusal.bell_rung")


async def test_whoever_has_waited_longest_gets_the_next_place(club, op):
    await club.open(max_duels_per_room=1)
    club.players = players = await begin(club, op, 4)
    await lose(club, players[1])
    assert duels(club, players) == [players[2:]]


async def test_a_banned_entrant_is_passed_over_and_nobody_is_told_that_a_round_waits(club, op):
    *_, waiting = club.players = await begin(club, op, 3)
    told = await op.say("!ref ban P3")
    assert told.has("melee.banned_stays")
    assert not told.has("tourney.banned_stays")
    await club.join("Late").say("!tourney join")
    assert waiting.live_duel is None


async def test_a_start_time_where_there_are_no_clocks_opens_nothing(club, op):
    club.world.timed = False
    assert (await op.say("!ref tourney open melee 12m in 5m")).has("tourney.no_clocks")
    assert tourney(club) is None
    await op.say("!ref tourney open melee 12m")
    assert tourney(club).seconds == 720


async def test_an_operator_awards_corrects_and_drops(club, op):
    club.players = p1, p2 = await begin(club, op, 2)
    await op.say("!ref tourney advance P1")
    assert (points(club), len(duels(club, club.players))) == ({"P1": 2}, 1)
    assert len(tourney(club).draw.matches) == 2
    await op.say("!ref tourney correct P2 beat P1")
    assert points(club) == {"P2": 2}
    await op.say("!ref tourney drop P2")
    assert p1.live_duel is None
    await club.wait(2)
    assert not (await p2.say("hello?")).has("melee.back")


@pytest.mark.parametrize(
    ("words", "seconds", "rated", "wait"),
    [
        ("melee", 1200, False, None),
        ("melee 10m rated in 5m", 600, True, 300),
        ("Melee rated 10 minutes", 600, True, None),
        ("melee in 5m for 1h", 3600, False, 300),
    ],
)
async def test_the_length_is_not_mistaken_for_the_start(club, op, words, seconds, rated, wait):
    told = await op.say(f"!ref tourney open {words}")
    opened = tourney(club)
    assert (opened.seconds, opened.rated) == (seconds, rated)
    assert (opened.starts and opened.starts - opened.opened) == wait
    assert told.has("estimate.melee")


@pytest.mark.parametrize(
    ("words", "why"),
    [
        ("melee 20", "melee.bad_length"),
        ("melee 20m slow", "melee.bad_length"),
        ("melee 2d", "melee.bad_length"),
        ("swiss 20m", "melee.only_length"),
    ],
)
async def test_what_cannot_be_is_refused(club, op, words, why):
    assert (await op.say(f"!ref tourney open {words}")).has(why)
    assert tourney(club) is None


async def test_a_match_has_clocks_of_its_own_that_are_never_the_longer_by_default(club, op):
    await op.say("!ref set bid 30s")
    await op.say("!ref set match_turn 2m")
    first, _ = await begin(club, op, 2)
    assert (first.live_duel.bid_seconds, first.live_duel.turn_seconds) == (30, 120)


async def test_a_swiss_changes_its_rounds_while_it_runs_and_ends_with_a_final(club, op):
    p1, p2, p3, p4 = await begin(club, op, 4, "swiss 3")
    assert club.told("#arena").has("estimate.rounds")
    assert (await op.say("!ref tourney rounds 16")).has("tourney.refusal.bad_rounds")
    await op.say("!ref tourney final")
    await op.say("!ref tourney rounds 1")
    for player in (p1, p3):
        await player.say("!accept")
    await club.bid(p1, p3)
    await p1.say("!jackout")
    told = await op.say("!ref tourney advance P2")
    assert told.has("tourney.final")
    final = tourney(club).draw.final
    assert set(final.players) == {p2.decker.id, p3.decker.id}
    assert (await p4.say("!tourney")).has("tourney.you.done")
    assert (await op.say("!ref tourney rounds 2")).has("tourney.refusal.final_drawn")
    assert (await op.say("!ref tourney advance P3")).has("tourney.champion", name="P3")


async def test_someone_with_no_result_is_not_in_the_final(club, op):
    club.players = p1, p2, _ = await begin(club, op, 3)
    await op.say("!ref tourney end")
    await lose(club, p2)
    assert duels(club, club.players) == [[p1, p2]]


async def test_a_leader_whose_room_is_down_at_the_bell_keeps_their_place_in_the_final(club, op):
    await club.open(rooms=["net/#arena", "far/#annex"])
    leader = club.join("Far", "far", "#annex")
    club.players = _, p1, p2 = [leader, club.join("P1"), club.join("P2")]
    await op.say("!ref tourney open melee 20m")
    for player in club.players:
        await player.say("!tourney join")
    await op.say("!ref tourney start")
    await op.say("!ref tourney pause")
    await op.say("!ref tourney advance Far")
    club.far.go_down()
    await op.say("!ref tourney resume")
    assert [set(pair) for pair in duels(club, club.players)] == [{p1, p2}]
    await op.say("!ref tourney end")
    await lose(club, p1)
    club.far.come_up()
    await club.settle()
    assert duels(club, club.players) == [[leader, p2]]


async def test_a_move_during_the_bidding_is_answered_as_the_bid_was_asked_for(club, op):
    first, _ = await begin(club, op, 2)
    await club.wait(61)
    asked = club.told("#arena").line("room_prompt.opening")
    told = await first.say("!attack")
    assert told.has("refusal.can_bid", example=asked["example"])
    assert not told.has("refusal.bid_first")


async def test_the_standings_say_why_the_finalists_come_first(club, op):
    club.players = p1, p2 = await begin(club, op, 2)
    await op.say("!ref tourney end")
    await lose(club, p2)
    await lose(club, p1)
    told = await op.say("!standings")
    assert told.line("tourney.won_final")["row"].startswith("1. P2 0 pts")
    assert told.line("tourney.lost_final")["row"].startswith("2. P1 2 pts")


@pytest.mark.parametrize("way_out", ["!withdraw", "!tourney leave", "!jackout"])
async def test_someone_who_spoils_three_matches_in_a_row_is_paired_no_more(club, op, way_out):
    club.players = troll, victim = await begin(club, op, 2)

    async def spoil():
        if way_out == "!jackout":
            await lose(club, troll, turns=0)
        else:
            await troll.say(way_out)
            await troll.say("!confirm")
        await club.wait(2)
        await troll.say("back again")
        return await troll.say("!tourney join")

    for _ in range(2):
        await spoil()
    await lose(club, troll)  # a real fight clears the count
    for _ in range(2):
        await spoil()
    assert victim.live_duel
    told = await spoil()
    assert victim.live_duel is None
    assert told.has("melee.barred", name="P1")
    assert not club.told("#arena").has("melee.barred", name="P2")
    await op.say("!ref tourney add P1")
    assert victim.live_duel


async def test_someone_who_is_not_in_the_final_may_play_for_rp_beside_it(club, op, four):
    p1, p2, p3, p4 = four
    await op.say("!ref tourney end")
    await lose(club, p2)
    await lose(club, p4)
    assert duels(club, four) == [[p1, p3]]
    await club.accepted(p2, p4)
    assert p2.live_duel.rated


async def test_an_entrant_is_not_told_to_enter(club, op, razor, moth):
    await op.say("!ref tourney open melee")
    await razor.say("!tourney join")
    assert "!tourney join" in await moth.say("!tourney")
    assert "!tourney join" not in await razor.say("!tourney")
