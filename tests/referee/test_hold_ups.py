"""Nobody holds up a tournament or a queue, with a side game or with throw-away nicks."""

import pytest

from rules.tournament import MAX_ENTRANTS
from tests.referee.club import guest


@pytest.fixture
async def four(club, op):
    """A Swiss whose first match is over. Its players come first, and wait for the second."""
    players = [club.join(f"P{number}") for number in range(4)]
    await op.say("!ref tourney open swiss 2")
    for player in players:
        await player.say("!tourney join")
    await op.say("!ref tourney start")
    first, second = (
        [next(p for p in players if p.decker.id == party.decker_id) for party in called.parties]
        for called in club.store.challenges.called_in(1)
    )
    await concede(first[0])
    return *first, *second


async def concede(player):
    await player.say("!withdraw")
    return await player.say("!confirm")


async def test_a_side_duel_is_a_friendly_and_gives_way_to_the_match(club, four, razor):
    idle, _, busy, _ = four
    assert (await idle.say("!challenge razor")).has("stakes.entered")
    assert (await razor.say("!accept")).has("duel.gives_way", names=idle.person.name)
    await club.bid(idle, razor)
    told = await concede(busy)
    assert told.has("tourney.side_duel_over") and told.has("tourney.calls")
    assert club.store.history.get(1).end == "aborted" and razor.live_duel is None
    assert (idle.rp, razor.rp) == (15_000, 15_000)


async def test_a_practice_is_told_that_it_will_give_way(four):
    assert (await four[0].msg("!practice")).has("duel.gives_way")


async def test_a_rated_challenge_from_before_the_start_is_played_as_a_friendly(
    club, op, razor, moth
):
    await op.say("!ref tourney open knockout")
    for player in (razor, club.join("Ash"), club.join("Birch")):
        await player.say("!tourney join")
    assert (await moth.say("!challenge razor")).has("stakes.rated")
    await op.say("!ref tourney start")  # Razor has the bye
    await razor.say("!accept")
    assert not razor.live_duel.rated


async def test_the_tournament_says_what_it_waits_for(club, op, razor, moth):
    ash, birch, cedar = (club.join(name) for name in ("Ash", "Birch", "Cedar"))
    await op.say("!ref tourney open knockout")
    for player in (razor, ash, birch, cedar):
        await player.say("!tourney join")
    await club.fight(razor, moth)
    await op.say("!ref tourney start")
    await ash.say("!accept")
    told = await op.say("!tourney")
    assert told.has("tourney.waits.other_game", names="Razor")
    assert told.has("tourney.waits.accept", names="Birch")
    await birch.say("!accept")
    assert (await op.say("!tourney")).has("tourney.waits.duels", duels="#2")
    await op.say("!ref pause 2")
    assert (await op.say("!tourney")).has("tourney.waits.paused", number=2)


def nicks(club, count, origin):
    return [club.join(guest(f"n{number}x", origin)) for number in range(count)]


@pytest.mark.parametrize("stay", [False, True])
async def test_one_address_can_fill_a_sign_up_but_keeps_nobody_else_out(club, op, razor, stay):
    await op.say("!ref tourney open swiss")
    *hall, late = nicks(club, MAX_ENTRANTS + 1, "web@hall")
    for player in hall:
        await player.say("!tourney join")
        if not stay:
            await player.leave()
    assert (await late.say("!tourney join")).has("tourney.full") is stay
    assert (await razor.say("!tourney join")).has("tourney.gave_way") is stay
    tourney = club.store.tournaments.live(1)
    assert len(tourney.entrants) == MAX_ENTRANTS and tourney.holds(razor.decker.id)


async def test_nicks_that_come_and_go_cannot_fill_a_running_swiss(club, four):
    *gone, last = nicks(club, 17, "troll@den")
    for player in gone:
        assert (await player.say("!tourney join")).has("tourney.joined_late")
        await player.leave()
    assert (await last.say("!tourney join")).has("tourney.address_full")


async def test_unanswered_slow_challenges_take_none_of_their_receivers_places(club, razor, moth):
    *pests, last = nicks(club, 4, "troll@den")
    for player in (*pests, *(club.join(f"Other{number}") for number in range(10))):
        assert (await player.say("!challenge razor slow")).has("challenge.direct")
    assert (await last.say("!challenge razor slow")).has("slow.address_waiting")
    assert (await razor.say("!challenge moth slow")).has("challenge.direct")
    for number in range(9):
        assert (await razor.say(f"!accept Other{number}")).has("duel.opening")
    assert (await razor.say("!accept Other9")).has("slow.too_many")


async def test_a_duel_goes_before_queued_practices_and_ends_an_abandoned_one(club, razor, moth):
    pests = nicks(club, 12, "troll@den")
    for player in pests:
        await player.say("!practice easy")
    assert (await club.accepted(razor, moth)).has("queue.duel", place=1)
    await pests[0].leave()
    assert (await club.wait(5)).has("queue.place_needed") and razor.live_duel


async def test_guests_at_one_address_take_turns_with_others(club, razor):
    for player in nicks(club, 12, "troll@den"):
        await player.say("!practice easy")
    assert (await razor.say("!practice easy")).has("queue.practice", place=2)
