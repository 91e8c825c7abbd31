"""A tournament's matches on a network with few lines, in scripted time."""

import pytest

from adapters.events import PrivateBlocked
from adapters.interface import Allowance
from bot.engine.outbox.message import size
from tests.referee.club import ROOM
from tests.referee.crowd import IRC, Crowd
from tests.referee.outbox_rig import Rig


async def begin_match(club, op, first, second, terms=""):
    await op.say(f"!ref tourney open knockout {terms}")
    for player in (first, second):
        await player.say("!tourney join")
    await op.say("!ref tourney start")
    await first.say("!accept")
    return await second.say("!accept")


def start_knockout(crowd, op, count):
    entrants = crowd.join(*(f"Entrant{number}" for number in range(count)))
    crowd.at(0, op, "!ref tourney open knockout")
    for player in entrants:
        crowd.at(1, player, "!tourney join")
    crowd.at(20, op, "!ref tourney start")
    return entrants


@pytest.mark.parametrize("terms", ["", "rated"])
async def test_a_match_is_bid_in_the_room_by_copying_each_example(club, op, razor, moth, terms):
    club.net.allowance = IRC
    told = await begin_match(club, op, razor, moth, terms)
    stages = (razor, "opening", 150), (moth, "whole", 150), (razor, "closing", 81)
    for player, stage, left in stages:
        assert told.has(f"room_prompt.{stage}", to=ROOM, name=player.person.name, left=left)
        told = await player.say(told[told.rindex("!bid") :])
    assert told.has("prompt.turn", name="Moth")
    assert not club.told("razor") and not club.told("moth")


@pytest.mark.parametrize(
    ("allowance", "terms", "bidding"),
    [(IRC, "", "sealed"), (Allowance(), "", "staged"), (Allowance(), "rated", "staged")],
)
async def test_a_secret_or_lines_to_spare_keep_the_request_private(
    club, op, razor, moth, allowance, terms, bidding
):
    await club.open(rules={"preset": "written", "bidding": bidding})
    club.net.allowance = allowance
    told = await begin_match(club, op, razor, moth, terms)
    assert told.has("prompt.bid", to=ROOM) and not told.has("room_prompt.opening")
    assert told.has("prompt.opening" if bidding == "staged" else "prompt.whole", to="razor")


async def test_the_bid_to_copy_is_never_cut_in_two(club, op, razor, moth):
    club.net.allowance = Allowance(1, 240)
    await begin_match(club, op, razor, moth)
    last = club.latest[-1]
    assert "Razor, you have" in last.words and size(last.text) <= 240


async def test_the_bids_clock_waits_for_the_rooms_request(club, op, razor, moth):
    club.net.allowance = IRC
    await begin_match(club, op, razor, moth)
    club.net.receipts = False
    await razor.msg("bid style 40 armor 30")
    await club.wait(1000)
    club.net.confirm_all()
    assert not (await club.wait(59)).has("clock.missed_bid")
    assert (await club.wait(1)).has("clock.missed_bid")


async def test_one_who_was_away_is_asked_again_once(club, op, razor, moth):
    club.net.allowance = IRC
    await begin_match(club, op, razor, moth)
    await razor.leave()
    assert (await razor.come_back()).has("room_prompt.opening", to=ROOM)
    await razor.leave()
    assert not await razor.come_back()
    club.net.sink(PrivateBlocked("razor"))
    assert not await club.settle()


async def test_a_round_of_eight_is_bid_in_half_a_minute(club, op):
    await club.open(all_in_room=True)
    crowd = Crowd(club, IRC)
    start_knockout(crowd, op, 16)
    await club.wait(20 + 30)
    assert len(club.told(ROOM).lines("duel.began.*")) == 8


async def test_a_friendly_waits_for_one_of_two_quick_matches_and_then_starts(club, op):
    crowd = Crowd(club, IRC)
    entrants = start_knockout(crowd, op, 4)
    ash, _ = crowd.join("Ash", "Birch")
    club.roll(*[1, 100] * 1000)  # every attack misses
    crowd.at(60, ash, "!challenge Birch")
    await club.wait(90)
    assert club.told(ROOM).has("queue.duel") and not ash.live_duel
    crowd.at(0, op, f"!ref forfeit {entrants[0].person.name}")
    await club.wait(10)
    assert ash.live_duel


async def test_a_friendly_starts_beside_two_matches_that_leave_lines_to_spare(club, op):
    club.net.allowance = IRC
    await op.say("!ref tourney open knockout")
    for number in range(4):
        await club.join(f"Entrant{number}").say("!tourney join")
    await op.say("!ref tourney start")
    await club.wait(30)
    assert (await club.accepted(club.join("Ash"), club.join("Birch"))).has("duel.opening")


@pytest.mark.parametrize(
    ("earlier", "terse", "lengths"), [(0, 100, [300, 300]), (15, 100, [203]), (15, 250, [300, 300])]
)
async def test_a_full_network_shortens_two_turns_if_they_then_share_a_line(earlier, terse, lengths):
    rig = Rig()
    for number in range(earlier):
        rig.narrate("#a", str(number))
        await rig.step()
    rig.narrate("#a", "a" * 300, "b" * 300, terse="t" * terse)
    said = await rig.flush()
    rig.stop()
    assert [len(words) for words in said] == lengths


async def test_a_private_room_that_waits_on_the_rate_limit_is_not_called_blocked(club, razor, moth):
    await club.accepted(razor, moth)
    club.net.sink(PrivateBlocked("razor", delayed=True))
    told = await club.settle()
    assert told.has("prompt.delayed", to=ROOM, name="Razor") and not told.has("prompt.blocked")
