"""Nobody loses time that they could not use, and nobody gains any by going away."""

import asyncio
import re

import pytest

from adapters import events as net
from adapters.interface import Exemption
from tests.referee.club import ROOM

TURN, BID, CHALLENGE, CUT_OFF = 120, 180, 300, 1800
PIT = "#pit"

either_network = pytest.mark.parametrize("name", ["net", "far"])


@pytest.fixture
async def kit(club):
    """A decker in the arena's second room, on the other network."""
    await club.open(rooms=[f"net/{ROOM}", f"far/{PIT}"])
    return club.join("Kit", "far", PIT)


def end_of(club, number=1):
    """How the duel ended, or "missed" if the referee has had to attack for someone."""
    is_missed = any(step.get("missed") for step in club.store.history.log(number))
    return "missed" if is_missed else club.store.history.get(number).end


async def assert_ends_in(club, seconds, end="missed"):
    await club.wait(seconds - 1)
    assert end_of(club) is None
    await club.wait(2)
    assert end_of(club) == end


def hold_round_trips(network):
    """Each round trip waits for its own answer, which the test gives through the list."""
    trips = []

    async def round_trip():
        trips.append(asyncio.get_running_loop().create_future())
        return await trips[-1]

    network.round_trip = round_trip
    return trips


async def test_only_a_clock_that_awaits_an_answer_costs_a_round_trip(club, op):
    club.net.exemption = lambda room: Exemption.POSSIBLE  # so its players are looked at every 2 s
    club.net.exempt = lambda room, keys: None
    await club.restart()
    trips = hold_round_trips(club.net)
    await op.say("!ref demo")
    assert await club.wait(30)
    assert trips == []


def hold_the_house(club):
    """The house thinks until the test calls what is put in the list."""
    moves = []
    club.world.worker.start = lambda think, done, *_, **__: moves.append(lambda: done(think()))
    return moves


@either_network
async def test_a_timeout_waits_for_the_round_trips_of_both_networks(club, razor, kit, name):
    await club.fight(razor, kit)
    trips = hold_round_trips(club.networks[name])
    await club.wait(TURN + 5)
    assert end_of(club) is None
    trips[0].set_result(True)
    await club.settle()
    assert end_of(club) == "missed"


@either_network
async def test_a_failed_round_trip_times_nobody_out(club, razor, kit, name):
    await club.fight(razor, kit)
    trips = {each: hold_round_trips(network) for each, network in club.networks.items()}
    await club.wait(TURN + 5)
    for each, (trip,) in trips.items():
        trip.set_result(each != name)
        await club.settle()
    assert end_of(club) is None


async def test_a_round_trip_vouches_only_for_clocks_that_ran_out_before_it(club, razor, moth):
    await club.fight(razor, moth)
    await club.wait(10)
    await club.fight(club.join("Zed"), club.join("Ash"))
    trips = hold_round_trips(club.net)
    await club.wait(TURN + 5)
    trips[0].set_result(True)
    await club.settle()
    assert (end_of(club, 1), end_of(club, 2)) == ("missed", None)
    trips[1].set_result(True)
    await club.settle()
    assert end_of(club, 2) == "missed"


@either_network
async def test_a_clock_starts_when_both_rooms_have_the_prompt(club, razor, kit, name):
    await club.fight(razor, kit)
    club.networks[name].receipts = False
    await razor.say("!trick")
    await club.wait(1000)
    club.networks[name].confirm_all()
    await assert_ends_in(club, TURN)


async def test_a_pause_before_the_prompt_is_out_keeps_the_whole_clock(club, razor, moth, op):
    await club.fight(razor, moth)
    club.net.receipts = False
    await razor.say("!trick")
    await op.say("!ref pause 1")
    club.net.confirm_all()
    await op.say("!ref resume 1")
    await assert_ends_in(club, TURN)


async def test_one_who_moves_as_the_warning_falls_due_brings_none_on_the_other(club, razor, moth):
    await club.fight(razor, moth)
    await club.wait(59)
    club.net.sink(net.Said(razor.person, ROOM, "!trick"))
    assert club.timers.fire_next(club.timers.now + 1)
    await club.settle()
    assert (razor.live_duel.duel.turns, len(club.latest)) == (1, 1)


async def test_a_prompt_calls_on_a_decker_only_on_their_own_network(club, razor, kit):
    await club.fight(razor, kit)
    await razor.say("!trick")
    called = {(h.network, span.person) for h in club.latest for span in h.text if span.person}
    assert called == {("far", "kit")}


async def test_an_outage_elsewhere_leaves_a_clock_running(club, razor, moth, kit):
    await club.fight(razor, moth)
    await club.wait(50)
    club.far.go_down()
    await assert_ends_in(club, TURN - 50)


async def test_a_room_that_is_reported_up_twice_gives_no_more_time(club, razor, moth):
    await club.fight(razor, moth)
    await club.wait(50)
    club.net.sink(net.RoomUp(ROOM))
    await assert_ends_in(club, TURN - 50)


@either_network
async def test_a_challenge_keeps_its_time_while_either_room_was_down(club, razor, kit, name):
    network, room = club.networks[name], {"net": ROOM, "far": PIT}[name]
    await razor.say("!challenge kit")
    await club.wait(50)
    network.sink(net.RoomDown(room, "kicked"))
    await club.settle()
    await club.wait(1000)
    network.sink(net.RoomUp(room))
    await club.settle()
    await club.wait(CHALLENGE - 50 - 1)
    assert club.store.challenges.in_arena(1)
    await club.wait(2)
    assert not club.store.challenges.in_arena(1)


async def test_the_grace_has_its_own_length(club, razor, moth):
    await club.open(clocks={"grace": 30})
    await club.fight(razor, moth)
    await razor.leave()
    await assert_ends_in(club, TURN + 30)


async def test_either_sealed_bidder_gets_the_grace(club, razor, moth):
    await club.open(rules={"bidding": "sealed"})
    await club.accepted(razor, moth)
    await moth.leave()
    await club.wait(BID + 1)
    assert moth.live_duel.defender.had_grace


async def test_leaving_and_coming_back_gives_no_more_time(club, razor, moth):
    await club.fight(razor, moth)
    await club.wait(50)
    await razor.leave()
    await razor.come_back()
    await assert_ends_in(club, TURN - 50)


async def test_a_move_starts_no_clock_for_one_who_is_split_off(club, razor, moth):
    await club.fight(razor, moth)
    await moth.leave(netsplit=True)
    await club.wait(100)
    await razor.say("!trick")
    await assert_ends_in(club, CUT_OFF - 100, "aborted")


async def test_one_who_was_split_off_is_still_waited_for_after_a_restart(club, razor, moth):
    await club.fight(razor, moth)
    await razor.leave(netsplit=True)
    await club.restart()
    await assert_ends_in(club, CUT_OFF, "aborted")


async def test_quitting_during_an_outage_of_ones_own_network_gains_nothing(club, razor, kit):
    await club.fight(razor, kit)
    club.net.people[ROOM].clear()
    await club.restart()
    await assert_ends_in(club, 2 * TURN)


async def test_a_split_of_a_linked_identity_that_is_not_seated_stops_no_clock(
    club, razor, moth, kit
):
    code = re.search(r"\b[A-Z2-9]{10}\b", await razor.msg("link"))[0]
    await kit.msg(f"link {code}")
    await kit.msg("!confirm")
    assert kit.decker == razor.decker
    await club.fight(razor, moth)
    await kit.leave(netsplit=True)
    await assert_ends_in(club, TURN)


async def test_a_duel_whose_network_never_returns_after_a_restart_is_aborted(club, razor, moth):
    await club.fight(razor, moth)
    club.net.comes_up = False
    await club.restart()
    await assert_ends_in(club, CUT_OFF, "aborted")


async def test_a_pause_outlasts_an_outage_but_not_its_arena(club, razor, moth, op):
    await club.fight(razor, moth)
    await op.say("!ref pause 1")
    club.net.go_down()
    await club.settle()
    await club.wait(2 * CUT_OFF)
    assert end_of(club) is None
    await club.restart(arenas={"other": {"rooms": ["net/#other"]}})
    await assert_ends_in(club, CUT_OFF, "aborted")


async def test_the_house_does_not_move_in_a_paused_duel(club, razor, op):
    await razor.say("!practice easy")
    moves = hold_the_house(club)
    await razor.say("!bid style 30 armor 40")
    await op.say("!ref pause 1")
    moves.pop()()
    await club.settle()
    assert razor.live_duel.steps == 1
    await op.say("!ref resume 1")
    moves.pop()()
    await club.settle()
    assert razor.live_duel.steps == 2


async def test_the_house_moves_once_though_it_was_woken_twice(club, razor, op):
    await razor.say("!practice easy")
    moves = hold_the_house(club)
    await razor.say("!bid style 30 armor 40")
    await op.say("!ref pause 1")
    await op.say("!ref resume 1")
    first, second = moves
    first()
    second()
    await club.settle()
    assert (razor.live_duel.steps, club.world.counts["bugs"]) == (2, 0)


async def test_a_deckers_clock_stops_while_the_house_thinks(club, razor):
    await razor.say("!practice easy")
    hold_the_house(club)
    await club.wait(BID - 1)
    await razor.say("!bid style 30 armor 40")
    await club.wait(2)
    assert (razor.live_duel.steps, club.world.counts["bugs"]) == (1, 0)
