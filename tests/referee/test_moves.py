"""People and rooms that move, and a referee that is put out of its room."""

import pytest

from adapters import events as net
from tests.referee.club import ROOM, guest

NEW = "#new"
either_way = pytest.mark.parametrize("how", ["open", "restart"])


async def follow(club, *players):
    for player in players:
        club.net.people[ROOM].remove(player.person)
        player.room = NEW
        club.net.people.setdefault(NEW, [])
        told = await player.come_back()
    return told


async def test_a_guest_who_was_challenged_under_a_spare_nick_keeps_decker_and_duel(club, moth):
    razor, kit = club.join(guest("Razor", "u@h")), club.join("Kit")
    await club.fight(razor, moth)
    own = razor.decker
    await razor.leave()
    spare = club.join(guest("Razor_", "u@h"))
    await kit.say("!challenge Razor_")
    assert spare.decker != own
    await spare.become(guest("Razor", "u@h"))
    assert spare.decker == own
    await spare.say("!trick")
    assert moth.live_duel.duel.turns == 1


@pytest.mark.parametrize(("origin", "has_played"), [("x@elsewhere", False), ("u@h", True)])
async def test_nobody_else_gains_them_by_taking_the_nick(club, moth, origin, has_played):
    razor, thief = club.join(guest("Razor", "u@h")), club.join(guest("Thief", origin))
    await thief.say("!handle Magpie")
    if has_played:
        await club.beat(moth, thief)
    await club.fight(razor, moth)
    await razor.leave()
    await thief.become(guest("Razor", origin))
    assert (await thief.say("!jackout")).has("refusal.no_duel")


@either_way
async def test_a_duel_follows_its_room_and_its_clock_waits_for_both(club, razor, moth, how):
    await club.fight(razor, moth)
    await club.wait(30)
    told = await getattr(club, how)(rooms=[f"net/{NEW}"])
    assert told.has("clock.moved", room=NEW, to="razor")
    assert told.has("clock.moved", room=NEW, to="moth")
    await follow(club, moth)
    await club.wait(600)
    told = await follow(club, razor)
    assert told.has("prompt.clock", time="1m30s", to=NEW)
    assert (await razor.say("!jackout")).has("duel.end.jackout", to=NEW)
    assert moth.rp == 16_400


async def test_a_duel_with_no_room_left_on_its_network_is_held_and_says_so(club, razor, moth):
    await club.fight(razor, moth)
    assert (await club.open(rooms=["far/#pit"])).has("clock.stranded", to="razor")
    await club.wait(600)
    assert (await club.open(rooms=[f"net/{ROOM}"])).has("clock.back", to=ROOM)


@either_way
@pytest.mark.parametrize("room", [ROOM, NEW])
@pytest.mark.parametrize("forgot_was", [False, True])
async def test_a_called_match_keeps_a_clock_when_its_arena_is_renamed(
    club, razor, moth, op, how, room, forgot_was
):
    await op.say("!ref tourney open knockout")
    for player in (razor, moth):
        await player.say("!tourney join")
    await op.say("!ref tourney start")
    arena = {"rooms": [f"net/{room}"]}
    if forgot_was:
        await getattr(club, how)(arenas={"pit": arena})
        await club.wait(400)
    told = await getattr(club, how)(arenas={"pit": arena | {"was": "main"}})
    assert room == ROOM or told.has("challenge.reminder", to=NEW)
    await club.wait(300 + 61)
    assert club.store.tournaments.live(1) is None


async def test_a_challenge_can_be_accepted_in_the_new_room(club, razor, moth):
    await razor.say("!challenge moth")
    await club.open(rooms=[f"net/{NEW}"])
    await follow(club, razor, moth)
    await moth.say("!accept")
    assert razor.live_duel


@pytest.mark.parametrize("restarts", [False, True])
async def test_a_loser_who_bans_the_referee_only_delays_the_duel(club, op, moth, restarts):
    await club.fight(op, moth)
    club.net.sink(net.RoomDown(ROOM, "banned", by=op.person))
    assert (await club.settle()).has("clock.barred", to="moth")
    (entry,) = club.store.audit.latest(1, 5)
    assert (entry.identity, "#1" in "".join(entry.deed)) == ("net/op", True)
    if restarts:  # into a room that both have left
        club.net.people[ROOM].clear()
        await club.restart()
    await club.wait(7200)
    club.net.people[ROOM] = [op.person, moth.person]
    club.net.sink(net.RoomUp(ROOM))
    await club.settle()
    await club.wait(121)
    await moth.say("!trick")
    await club.wait(121)
    assert (club.store.history.get(1).end, moth.rp) == ("timeout", 16_400)
