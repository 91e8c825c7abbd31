"""Duels and practices that cannot start yet."""

import pytest

from adapters.events import RoomDown, RoomUp
from adapters.interface import Allowance
from bot.engine import capacity
from bot.features.duels.challenge import queue
from tests.referee.club import ROOM


@pytest.fixture
async def full(club, razor, moth):
    """Razor and Moth have the room's only place. Four more wait in the room."""
    await club.open(max_duels_per_room=1)
    await club.fight(razor, moth)
    return [club.join(name) for name in ("Ash", "Birch", "Cedar", "Dell")]


async def test_games_are_told_their_place_and_start_in_order_after_a_restart(club, razor, full):
    ash, birch, cedar, _ = full
    assert (await club.accepted(ash, birch)).has("queue.duel", names="Ash and Birch", place=1)
    assert (await cedar.say("!practice hard")).has("queue.practice", place=2)
    await club.restart()
    assert (await cedar.say("!status")).has("queue.practice", place=2)
    assert (await razor.say("!jackout")).has("duel.opening", number=2)
    assert ash.live_duel.rated and not cedar.live_duel
    assert (await cedar.say("!status")).has("queue.practice", place=1)
    assert (await ash.say("!withdraw")).has("stakes.practice_hard")
    assert not club.store.queue.all()


async def test_a_queued_challenge_does_not_expire_or_take_anothers_with_it(club, razor, op, full):
    ash, birch, cedar, dell = full
    await club.accepted(ash, birch)
    await op.say("!ref pause razor")
    assert await club.wait(1000) == ""
    assert (await op.say("!ref list")).has("queue.listed", count=1)
    await cedar.say("!challenge dell")
    await op.say("!ref abort razor")
    assert ash.live_duel and (await dell.say("!accept")).has("queue.duel", place=1)


async def test_withdraw_leaves_the_queue(club, razor, full):
    ash, birch, cedar, _ = full
    await club.accepted(ash, birch)
    await cedar.say("!practice")
    assert (await birch.say("!withdraw")).has("challenge.withdrawn", name="Birch")
    assert (await cedar.say("!withdraw")).has("queue.left")
    assert not (await razor.say("!jackout")).has("duel.opening")


async def test_a_decker_has_one_place_and_asking_again_keeps_it(club, full):
    ash, birch, cedar, _ = full
    await ash.say("!practice")
    await birch.say("!practice")
    assert (await ash.say("!practice easy")).has("queue.practice", place=1)
    assert (await club.accepted(cedar, ash)).has("queue.duel", place=1)
    assert (await club.accepted(birch, ash)).has("queue.already", name="Ash")
    assert len(club.store.queue.all()) == 2


@pytest.mark.parametrize(
    "mishap", ["leaves", "!ref ban ash", "!ref rp ash -14000 test", "!ref close"]
)
async def test_a_game_that_can_no_longer_be_played_is_called_off_aloud(
    club, razor, boss, full, mishap
):
    ash, birch, cedar, _ = full
    await club.accepted(ash, birch)
    await cedar.say("!practice")
    await (ash.leave() if mishap == "leaves" else boss.say(mishap))
    await razor.say("!jackout")
    assert club.told("#arena").has("queue.called_off", names="Ash and Birch")
    assert not birch.live_duel and bool(cedar.live_duel) == (mishap != "!ref close")


async def test_a_game_waits_while_its_room_is_down(club, razor, full):
    ash, birch, *_ = full
    await club.accepted(ash, birch)
    club.net.sink(RoomDown(ROOM, "kicked"))
    await razor.msg("!jackout")
    await club.wait(10)
    assert not razor.live_duel and not ash.live_duel
    club.net.sink(RoomUp(ROOM))
    assert (await club.settle()).has("duel.opening", number=2)


async def test_a_game_waits_while_one_of_its_deckers_is_in_another(club, razor, op, full):
    ash, birch, *_ = full
    await club.open(max_duels_per_room=1, rooms=[f"net/{ROOM}", "net/#pit"])
    await club.accepted(ash, birch)
    await op.say("!ref tourney open knockout")
    await ash.leave()
    entrants = [club.join(name, room="#pit") for name in ("Ash", "Eve")]
    for player in entrants:
        await player.say("!tourney join")
    await op.say("!ref tourney start")
    for player in entrants:
        await player.say("!accept")
    await razor.say("!jackout")
    assert ash.live_duel.summons and not (razor.live_duel or birch.live_duel)
    assert (await birch.say("!status")).has("queue.duel", place=1)


async def test_a_duel_that_can_no_longer_be_rated_starts_as_a_friendly(club, razor, boss, full):
    ash, birch, *_ = full
    await boss.say("!ref set max_duels_per_room 2")
    await club.beat(ash, birch)
    await boss.say("!ref set max_duels_per_room 1")
    await club.accepted(ash, birch)
    await boss.say("!ref set rated_per_pair_per_day 1")
    assert (await razor.say("!jackout")).has("stakes.daily_limit") and not ash.live_duel.rated


async def test_a_ban_from_before_its_turn_came_is_noticed(club, razor, full, monkeypatch):
    ash, birch, *_ = full
    await club.accepted(ash, birch)
    monkeypatch.setattr(queue, "turn_away", lambda work, decker_id: None)
    await club.join("Boss").say("!ref ban ash")
    assert club.store.queue.all()
    assert (await razor.say("!jackout")).has("queue.called_off") and not birch.live_duel


async def test_a_raised_limit_is_noticed(club, boss, full):
    await full[0].say("!practice")
    await boss.say("!ref set max_duels_per_room 2")
    assert (await club.wait(5)).has("duel.opening")


async def test_a_full_queue_refuses_at_once(club, full, monkeypatch):
    monkeypatch.setattr(queue, "LONGEST", 1)
    await full[0].say("!practice")
    assert (await full[1].say("!practice")).has("challenge.room_full")


async def test_a_full_queue_for_one_room_does_not_fill_another(club, full, monkeypatch):
    monkeypatch.setattr(queue, "LONGEST", 1)
    main = {"rooms": [f"net/{ROOM}"], "max_duels_per_room": 1}
    await club.open(arenas={"main": main, "side": {"rooms": ["far/#pit"]}})
    assert (await full[0].say("!practice")).has("queue.practice")
    assert (await club.join("Eve", "far", "#pit").say("!practice")).has("duel.opening")


async def test_private_practices_follow_the_pace_and_an_idle_one_holds_no_place(club, razor, moth):
    club.net.allowance = Allowance(5, 4000)
    third = club.join("Ash")
    await razor.msg("!practice")
    assert (await moth.msg("!practice")).has("queue.practice", place=1, to="moth")
    await third.msg("!practice")
    assert (await club.wait(5)).has("duel.opening", to="moth")  # the network has time to spare
    assert await club.wait(20) == ""
    assert (await club.wait(10)).has("duel.opening", to="ash")


@pytest.mark.parametrize(
    ("pace", "longest", "duels"), [(1, 400, 8), (2, 400, 4), (5, 400, 2), (5, 4000, 8), (60, 99, 1)]
)
def test_what_a_network_carries(pace, longest, duels):
    assert capacity.games_carried(Allowance(pace, longest)) == duels


@pytest.mark.parametrize(("options", "called"), [({}, 4), ({"max_duels_per_room": 3}, 3)])
async def test_a_round_has_all_that_the_network_carries_unless_a_limit_is_set(
    club, op, options, called
):
    await club.open(**options)
    club.net.allowance = Allowance(2, 400)
    await op.say("!ref tourney open knockout")
    for number in range(16):
        await club.join(f"P{number}").say("!tourney join")
    await op.say("!ref tourney start")
    assert len(club.store.challenges.called_in(1)) == called


async def test_a_saturated_network_takes_a_duel_but_no_practice_and_has_brief_help(club, full):
    ash, birch, cedar, dell = full
    await club.open(max_duels_per_room=3)
    club.net.allowance = Allowance(1)
    for _ in range(15):
        await dell.say("!rep")
    assert (await dell.say("!help")).keys == ["guide.start", "guide.more"]
    assert (await cedar.say("!practice")).has("queue.practice", place=1)
    assert (await club.accepted(ash, birch)).has("duel.opening")
    assert (await club.wait(20)).has("duel.opening") and cedar.live_duel
