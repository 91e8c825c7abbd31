"""One missed clock loses nothing, and no clock runs on a prompt that did not go out."""

import json

import pytest

from adapters import events as net
from adapters.interface import Allowance, Exemption, Route
from bot.records.shape import Record
from bot.records.verify import check
from tests.referee.club import ROOM
from tests.referee.crowd import SYNAPSE

TURN = GRACE = 120
BID, AGAIN = 180, 60
CALL, LAST_CALL = 90, 45
MISS = (1, 100)


async def call_match(club, op, first, second):
    await op.say("!ref tourney open knockout")
    for player in (first, second):
        await player.say("!tourney join")
    await op.say("!ref tourney start")


async def miss_a_turn(club):
    club.roll(*MISS)
    return await club.wait(TURN)


async def test_the_first_miss_is_an_attack_and_the_second_a_timeout_paid_as_a_jackout(
    club, razor, moth
):
    await club.fight(razor, moth)
    told = await club.wait(TURN)
    assert told.has("clock.attack_for", name="Razor", to=ROOM) and told.has("action.attack")
    assert told.has("clock.you_missed", to="razor") and told.has("prompt.turn", name="Moth")
    await moth.say("!moves")
    assert not (await club.wait(TURN - 1)).has("duel.end.timeout")
    assert (await club.wait(1)).has("duel.end.timeout", loser="Razor")
    assert (razor.rp, moth.rp) == (14_300, 16_400)
    record = json.loads(club.store.history.record(1))
    assert [step.get("missed") for step in record["log"][3:]] == [True, None, None]
    check(Record.model_validate(record))


@pytest.mark.parametrize(
    ("words", "counts"), [("!status", True), ("!atack", True), ("!tap 5", True), ("brb", False)]
)
async def test_any_command_in_between_makes_the_next_miss_a_first(club, razor, moth, words, counts):
    await club.fight(razor, moth)
    await miss_a_turn(club)
    await razor.say(words)
    await moth.say("!trick")
    told = await miss_a_turn(club)
    assert (told.has("clock.attack_for"), told.has("duel.end.timeout")) == (counts, not counts)


async def test_an_away_message_is_no_command_and_a_restart_forgives_no_miss(club, razor, moth):
    await club.fight(razor, moth)
    await miss_a_turn(club)
    await club.restart()
    await razor.msg("I am away from my keyboard")
    await moth.say("!trick")
    assert (await club.wait(TURN)).has("duel.end.timeout", loser="Razor")


@pytest.mark.parametrize(("turn", "left"), [(120, "1m"), (44, "22s"), (3600, "15m")])
async def test_the_warning_comes_in_time_and_by_the_other_route(club, razor, moth, turn, left):
    await club.open(clocks={"turn": turn})
    await club.fight(razor, moth)
    told = await club.wait(turn - 1)
    assert [message.to for message in told.messages] == ["razor"]
    assert told.has("clock.warning", time=left) and told.has("clock.send_it_here")


async def test_a_private_prompt_or_no_private_route_has_its_warning_in_the_room(club, razor, moth):
    await club.accepted(razor, moth)
    assert (await club.wait(BID - 1)).has("clock.bid_warning", to=ROOM)
    await club.bid(razor, moth)
    club.net.route = lambda key: Route.CLOSED
    told = await club.wait(TURN - 1)
    assert told.has("clock.warning", to=ROOM) and told.has("clock.send_it_here")


@pytest.mark.parametrize("bidding", ["staged", "sealed"])
async def test_a_missed_bid_is_asked_for_again_by_both_routes(club, razor, moth, bidding):
    await club.open(rules={"bidding": bidding})
    await club.accepted(razor, moth)
    told = await club.wait(BID)
    assert told.has("clock.missed_bid", to=ROOM) and told.has("prompt.clock", time="1m")
    assert told.has("prompt.opening" if bidding == "staged" else "prompt.whole", to="razor")
    assert told.has("room_prompt.*") is (bidding == "staged")
    assert not (await club.wait(AGAIN - 1)).has("duel.cancelled.timeout")
    assert (await club.wait(1)).has("duel.cancelled.timeout")


async def test_one_who_is_here_but_never_bids_holds_nobody_longer(club, razor, moth):
    await club.accepted(razor, moth)
    await club.wait(BID)
    await razor.say("!status")
    assert (await club.wait(AGAIN)).has("clock.bid_for", name="Razor")
    assert club.store.history.log(1)[0]["missed"]


async def test_a_slow_duel_lapses_at_the_first_miss(club, razor, moth):
    await club.accepted(razor, moth, "slow")
    assert (await club.wait(86_400)).has("duel.cancelled.timeout")


async def test_a_missed_call_is_repeated_by_both_routes(club, op, razor, moth):
    await call_match(club, op, razor, moth)
    assert (await razor.say("!accept")).has("challenge.accepted")
    told = await club.wait(CALL)
    assert told.has("challenge.warning", to="moth") and not told.has("tourney.verdict.walkover")
    assert {line.to for line in told.lines("challenge.last_call", names="Moth")} == {ROOM, "moth"}
    assert not (await club.wait(LAST_CALL - 1)).has("tourney.verdict.walkover")
    assert (await club.wait(1)).has("tourney.verdict.walkover", winner="Razor")


async def test_any_command_answers_the_last_call(club, op, razor, moth):
    await call_match(club, op, razor, moth)
    await razor.say("!accept")
    await club.wait(CALL)
    await moth.say("!tourney")
    assert (await club.wait(LAST_CALL)).has("duel.opening")


async def test_where_lines_may_have_been_dropped_a_miss_waits_for_the_grace(club, razor, moth):
    await club.fight(razor, moth)
    club.net.may_have_dropped = lambda key, room, seconds: key == "razor"
    told = await club.wait(TURN + GRACE - 1)
    assert {line.to for line in told.lines("lag.dropped")} == {ROOM, "razor"}
    assert not told.has("clock.attack_for")
    assert (await club.wait(1)).has("clock.attack_for")


async def test_a_prompt_that_would_wait_for_a_limit_is_whole_in_the_room(club, razor, moth):
    club.net.route = lambda key: Route.LIMITED if key == "razor" else Route.OPEN
    told = await club.accepted(razor, moth)
    assert told.has("room_prompt.opening", left=150) and not club.told("razor")
    assert (await razor.msg("bid style 40 armor 30")).has("prompt.whole", to="moth")


async def test_a_busy_slow_network_is_asked_in_the_room(club, razor, moth):
    club.net.allowance = SYNAPSE
    for _ in range(14):
        await razor.say("!roll d6")
    assert (await club.accepted(razor, moth)).has("room_prompt.opening")


@pytest.mark.parametrize("delayed", [False, True])
async def test_a_private_prompt_that_is_held_up_moves_to_the_room_with_its_clock(
    club, razor, moth, delayed
):
    club.net.reach = lambda key: False
    await club.accepted(razor, moth)
    await club.wait(20)
    for _ in range(2):
        club.net.sink(net.PrivateBlocked("razor", delayed=delayed))
    assert len((await club.settle()).lines("room_prompt.opening", to=ROOM)) == 1
    assert not (await club.wait(BID - 1)).has("clock.missed_bid")
    assert (await club.wait(1)).has("clock.missed_bid")


async def test_a_sealed_bids_clock_waits_for_as_long_as_the_referees_own_limit(club, razor, moth):
    await club.open(rules={"bidding": "sealed"})
    club.net.reach, club.net.route = lambda key: False, lambda key: Route.LIMITED
    await club.accepted(razor, moth)
    club.net.sink(net.PrivateBlocked("razor", delayed=True))
    told = await club.wait(1500)
    assert told.has("prompt.sealed") and not told.has("clock.*") and "150" not in club.told(ROOM)
    club.net.reach, club.net.route = lambda key: True, lambda key: Route.OPEN
    for key in ("razor", "moth"):
        club.net.sink(net.PrivateOpen(key))
    assert (await club.settle()).has("prompt.whole", to="razor")
    assert not (await club.wait(BID - 1)).has("clock.missed_bid")
    assert (await club.wait(1)).has("clock.missed_bid")


async def test_a_prompt_that_the_network_never_takes_is_made_again(club, razor, moth):
    await club.fight(razor, moth)
    club.net.receipts = False
    await razor.say("!trick")
    while club.net.unconfirmed:
        club.net.sink(net.Filtered(club.net.unconfirmed.pop()))
        await club.settle()
    club.net.receipts = True
    told = await club.wait(60 + TURN - 1)
    assert told.has("prompt.turn", name="Moth") and not told.has("clock.attack_for")
    assert (await club.wait(1)).has("clock.attack_for", name="Moth")


@pytest.mark.parametrize(
    ("move", "key"), [("!jackout", "duel.end.jackout"), ("!trick", "action.trick")]
)
async def test_with_the_referee_put_out_both_hear_a_private_move(club, razor, moth, move, key):
    await club.fight(razor, moth)
    club.net.sink(net.RoomDown(ROOM, "kicked"))
    await club.settle()
    told = await razor.msg(move)
    assert sorted(line.to for line in told.lines(key)) == ["moth", "razor"]


async def test_operators_are_told_once_of_a_limit_that_slows_an_event(club, op, razor, moth):
    club.net.sink(net.Limited())
    assert not await club.settle()
    await call_match(club, op, razor, moth)
    club.net.sink(net.Limited())
    assert (await club.settle()).has("limits.slowed")
    await club.restart()
    club.net.sink(net.Limited())
    assert not await club.settle()


async def test_entrants_and_duellists_are_exempted_while_they_play(club, op, razor, moth):
    exempt = []
    club.net.exemption = lambda room: Exemption.POSSIBLE
    club.net.exempt = lambda room, keys: exempt.append(keys)
    await club.restart()
    told = await op.say("!ref tourney open swiss")
    assert told.has("limits.may_drop") and not told.has("limits.needs_op")
    await op.say("!tourney join")
    await club.fight(razor, moth)
    await club.wait(2)
    assert exempt[-1] == {"op", "razor", "moth"}
    await razor.say("!jackout")
    await club.wait(2)
    assert exempt[-1] == {"op"}


@pytest.fixture
async def apart(club):
    """The challenger of a duel that is told in private, since the room is crowded."""
    club.net.allowance = Allowance(readers=2)
    await club.open(max_duels_per_room=9)
    for number in range(4):
        first, second = club.join(f"A{number}"), club.join(f"B{number}")
        told = await club.accepted(first, second)
    assert told.has("telling.private")
    return first, second


async def test_a_duel_that_is_told_in_private_has_the_room_as_its_other_route(club, apart):
    told = await club.wait(BID)
    assert told.has("clock.bid_warning", name="A3", to=ROOM)
    assert told.has("clock.missed_bid", to="a3") and told.has(
        "clock.waiting_for", name="A3", to=ROOM
    )
    await club.bid(*apart)
    told = await club.wait(TURN)
    assert told.has("clock.attack_for", name="A3", to="a3")
    assert told.has("clock.you_missed", name="A3", to=ROOM)


async def test_a_duel_that_is_told_in_private_is_told_once_with_the_referee_put_out(club, apart):
    await club.bid(*apart)
    club.net.sink(net.RoomDown(ROOM, "kicked"))
    await club.settle()
    assert len((await apart[0].msg("!trick")).lines("action.trick", to="b3")) == 1
