import pytest

from rules import tournament


async def enter(club, op, count, kind="knockout"):
    """P1 is the top seed."""
    players = [club.join(f"P{number}") for number in range(1, count + 1)]
    await op.say(f"!ref tourney open {kind}")
    for seed, player in reversed(list(enumerate(players))):
        await op.say(f"!ref rp {player.person.name} +{100 - seed} seeding")
        await player.say("!tourney join")
    await op.say("!ref tourney start")
    return players


def called(club, players):
    by_id = {player.decker.id: player for player in players}
    return [[by_id[p.decker_id] for p in c.parties] for c in club.store.challenges.called_in(1)]


async def begin(club, challenger, defender):
    await challenger.say("!accept")
    await defender.say("!accept")
    await club.bid(challenger, defender)


def champion(club):
    who = tournament.champion(club.store.tournaments.get(1).draw)
    return who and club.store.deckers.get(who).handle


@pytest.mark.parametrize(("kind", "count", "duels"), [("knockout", 5, 4), ("roundrobin", 4, 6)])
async def test_it_is_played_to_the_end_through_restarts(club, op, kind, count, duels):
    players = await enter(club, op, count, kind)
    played = 0
    while matches := called(club, players):
        challenger, defender = matches[0]
        assert players.index(challenger) < players.index(defender)
        await club.restart()
        await begin(club, challenger, defender)
        await club.restart()
        await challenger.say("!trick")
        told = await defender.say("!jackout")
        played += 1
    assert played == duels
    assert told.has("tourney.champion", name="P1")
    assert (await op.say("!tourney")).has("tourney.champion", name="P1")
    assert players[0].rp == 15_100


async def test_a_rated_tournament_pays(club, op):
    first, second = await enter(club, op, 2, "knockout rated")
    await begin(club, first, second)
    await first.say("!jackout")
    assert second.rp == 15_099 + 1_400


async def test_matches_keep_to_the_rooms_limit_and_take_its_places_first(club, op, razor, moth):
    await club.open(max_duels_per_room=1)
    await club.fight(razor, moth)
    players = await enter(club, op, 4)
    assert not called(club, players)
    await razor.say("!jackout")
    assert len(called(club, players)) == 1
    assert (await club.accepted(razor, moth)).has("queue.duel")
    assert (await players[0].say("!practice")).has("challenge.own_call")


async def test_a_no_show_loses(club, op):
    _, second = await enter(club, op, 2)
    await second.say("!accept")
    assert (await club.wait(300 + 61)).has("tourney.verdict.walkover", winner="P2")


async def test_two_no_shows_both_lose(club, op):
    await enter(club, op, 2)
    assert (await club.wait(300 + 61)).has("tourney.nobody_played")


async def test_a_timeout_or_withdrawal_before_it_is_binding_still_loses(club, op):
    players = await enter(club, op, 4)
    for player in players:
        await player.say("!accept")
    assert (await players[1].say("!withdraw")).has("tourney.concede_question")
    assert (await players[1].say("!confirm")).has("tourney.verdict.walkover", winner="P3")
    assert (await club.wait(180 + 61)).has("tourney.verdict.walkover", winner="P4")


async def test_declining_asks_first_and_loses(club, op):
    first, _ = await enter(club, op, 2)
    assert (await first.say("!decline")).has("tourney.concede_question")
    assert (await first.say("!confirm")).has("tourney.verdict.walkover", winner="P2")


async def test_an_abort_replays_the_match(club, op):
    first, second = await enter(club, op, 2)
    await begin(club, first, second)
    told = await op.say("!ref abort p1")
    assert told.has("tourney.call", challenger="P1", defender="P2")
    assert told.has("tourney.final")


@pytest.mark.parametrize(("faces", "winner"), [((1, 100), "P1"), ((1, 1), "P2")])
async def test_a_knockout_draw_goes_to_the_stat_total_then_the_seed(club, op, faces, winner):
    await club.open(rules={"turn_limit": 2})
    first, second = await enter(club, op, 2)
    await begin(club, first, second)
    await first.say("!reprogram 1 wires chrome")
    club.roll(*faces)
    await second.say("!attack")
    assert champion(club) == winner


async def test_leaving_is_no_way_out_of_a_binding_duel_but_a_drop_forfeits(club, op):
    first, second = await enter(club, op, 2)
    await begin(club, first, second)
    assert (await second.say("!tourney leave")).has("challenge.binding")
    assert (await op.say("!ref tourney drop p2")).has("duel.end.forfeit", loser="P2")
    assert champion(club) == "P1"


async def test_advance_awards_the_match_and_ends_its_duel(club, op):
    first, second = await enter(club, op, 2)
    await begin(club, first, second)
    await op.say("!ref tourney advance p2")
    assert champion(club) == "P2"
    assert not first.live_duel


async def test_an_operator_cannot_rule_on_a_tournament_that_they_are_in(club, op, razor):
    await op.say("!ref tourney open knockout")
    assert (await op.say("!ref tourney start")).has("tourney.refusal.too_few")
    await op.say("!tourney join")
    for player in (razor, club.join("Kit"), club.join("Zed")):
        await player.say("!tourney join")
    await op.say("!ref tourney start")
    for words in ("tourney advance op", "tourney drop razor", "tourney cancel", "ban zed"):
        assert (await op.say(f"!ref {words}")).has("ref.own_affair")


async def test_cancelling_lets_live_duels_go_on(club, op):
    players = await enter(club, op, 4)
    await begin(club, players[0], players[3])
    await op.say("!ref tourney cancel")
    assert not called(club, players)
    assert not (await players[0].say("!jackout")).has("tourney.final")
    assert (await op.say("!tourney")).has("tourney.none")


async def test_it_holds_64(club, op):
    await op.say("!ref tourney open roundrobin")
    told = [await club.join(f"P{number}").say("!tourney join") for number in range(65)]
    assert (await club.wait(5)).has("tourney.joined_together", count=64)
    assert told[-1].has("tourney.full")
    await op.say("!ref tourney start")
    await op.say("!ref tourney drop p0")
    assert max(len(heard.words) for heard in club.latest) < 600


async def test_a_practice_gives_way_to_a_match(club, op, razor, moth):
    await op.say("!ref tourney open round robin: friday cup")
    for player in (razor, moth):
        await player.say("!tourney join")
    await razor.msg("practice")
    assert (await op.say("!ref tourney start")).has("tourney.side_duel_over")
    assert called(club, [razor, moth]) == [[razor, moth]]


async def test_a_reload_calls_matches_into_new_places(club, op):
    await club.open(max_duels_per_room=1)
    players = await enter(club, op, 4)
    await club.open(max_duels_per_room=2)
    assert len(called(club, players)) == 2


async def test_an_arena_that_leaves_the_config_holds_nobody(club, op, razor, moth):
    await club.fight(razor, moth)
    await op.say("!ref pause razor")
    first, _ = await enter(club, op, 2)
    await club.open(arenas={"other": {"rooms": ["net/#b"]}})
    await club.wait(1801)
    for player in (first, razor):
        assert (await club.join(player.person, room="#b").say("!challenge")).has("challenge.open")
