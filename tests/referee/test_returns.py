"""A guest who comes back is the same person, and nobody else gains by that."""

import asyncio

import pytest

from adapters import events as net
from bot.deckers.nicks import are_alike, core
from bot.store.live_duels import LiveDuels
from tests.referee.club import ROOM, guest

HALL = "web@hall"


async def arrive(club, nick, origin=HALL):
    player = club.join(guest(nick, origin))
    club.net.sink(net.Arrived(player.person))
    player.welcome = await club.settle()
    return player


@pytest.fixture
async def pixel(club, moth):
    """A guest whose turn it is."""
    club.net.probed = []
    club.net.probe = club.net.probed.append
    pixel = await arrive(club, "pixel")
    await club.fight(pixel, moth)
    return pixel


async def can_move(player):
    return (await player.say("!trick")).has("action.trick")


@pytest.mark.parametrize(
    ("first", "second", "alike"),
    [
        ("pixel", "pixel__", True),
        ("pixel_", "pixel`", True),
        ("pixel", "_pixel", True),
        ("pixel", "pixel1", True),
        ("pixel|2", "pixel", True),
        ("pixel1_", "pixel", True),
        ("ninechars", "ninechar_", True),
        ("guest1", "guest2", False),
        ("guest1", "guest12", False),
        ("pixel", "pixie", False),
        ("_", "__", False),
    ],
)
def test_which_nicks_a_client_makes_of_each_other(first, second, alike):
    assert are_alike(f"{first}!u@h", f"{second}!u@h") is alike
    if alike:
        assert core(f"{first}!u@h") in second and core(f"{second}!u@h") in first


@pytest.mark.parametrize("nick", ["pixel", "pixel_", "pixel1"])
async def test_a_guest_returns_to_their_seat_and_prompt(club, pixel, nick):
    decker = pixel.decker
    await pixel.leave()
    back = await arrive(club, nick)
    assert back.welcome.has("prompt.turn") and back.decker == decker
    assert await can_move(back)


async def test_a_return_while_the_referee_was_away_counts_too(club, pixel):
    club.net.people[ROOM].remove(pixel.person)
    back = club.join(guest("pixel_", HALL))
    await club.restart()
    assert await can_move(back)


async def test_one_who_returns_at_the_last_moment_has_time_to_answer(club, pixel):
    await pixel.leave()
    await club.wait(118)
    await arrive(club, "pixel_")
    assert not (await club.wait(29)).has("clock.attack_for")
    assert (await club.wait(1)).has("clock.attack_for")


async def test_a_lingering_connection_is_asked_and_the_clock_held_until_it_is_dead(club, pixel):
    await club.wait(100)
    back = await arrive(club, "pixel_")
    assert back.welcome.has("guest.still_there", to=pixel.person.key)
    assert club.net.probed == [pixel.person.key]
    for words in ("!attack", "!practice"):
        assert (await back.say(words)).has("guest.checking")
    told = await club.wait(30)
    assert told.has("guest.welcome_back") and told.has("prompt.turn")
    assert not (await club.wait(20)).has("clock.attack_for")
    await pixel.leave()
    assert await can_move(back)


async def test_a_sign_of_life_that_is_on_its_way_is_waited_for(club, pixel):
    await arrive(club, "pixel_")
    club.net.gate = asyncio.Event()
    assert not (await club.wait(31)).has("guest.welcome_back")
    club.net.gate.set()
    assert (await club.settle()).has("guest.welcome_back")


async def test_the_servers_word_ends_the_wait(club, pixel):
    back = await arrive(club, "pixel_")
    assert (await pixel.leave()).has("guest.welcome_back")
    assert await can_move(back)


@pytest.mark.parametrize("sign", ["client", "talk"])
async def test_a_connection_that_answers_keeps_its_decker_for_good(club, pixel, sign):
    other = await arrive(club, "pixel_")
    club.net.sink(
        net.Alive(pixel.person) if sign == "client" else net.Said(pixel.person, ROOM, "hm")
    )
    await club.wait(40)
    await pixel.leave()
    assert not await can_move(other)
    await other.become(guest("pixel", HALL))
    assert not await can_move(other)


async def test_silence_shows_nothing_if_the_question_was_blocked(club, pixel):
    other = await arrive(club, "pixel_")
    club.net.sink(net.PrivateBlocked(pixel.person.key))
    await club.wait(60)
    assert not await can_move(other)
    await pixel.leave()
    assert await can_move(other)


async def test_a_connection_that_was_taken_for_dead_has_its_seat_again_when_it_stirs(club, pixel):
    other = await arrive(club, "pixel_")
    await club.wait(31)
    assert other.live_duel
    assert await can_move(pixel)
    assert other.decker is None


@pytest.mark.parametrize("has_decker", [False, True])
@pytest.mark.parametrize("nick", ["pixel", "pixel_"])
async def test_a_neighbour_gains_nothing_by_any_nick(club, moth, nick, has_decker):
    neighbour = await arrive(club, "bob")
    if has_decker:
        await neighbour.say("!avatar a heron")
    pixel = await arrive(club, "pixel")
    await club.fight(pixel, moth)
    decker = pixel.decker
    await pixel.leave()
    await neighbour.become(guest(nick, HALL))
    assert not await can_move(neighbour) and neighbour.decker != decker
    assert not (await club.wait(100)).has("clock.warning", to=neighbour.person.key)
    back = await arrive(club, "pixel__")
    assert back.decker == decker and await can_move(back)


@pytest.mark.parametrize("nick", ["pixel", "pixel_"])
@pytest.mark.parametrize("stays", [True, False])
async def test_only_a_new_connection_is_judged_afresh(club, pixel, nick, stays):
    other = await arrive(club, "pixel_")
    await pixel.say("hello")
    await pixel.leave()
    if nick == "pixel":
        await other.become(guest(nick, HALL))
    club.net.people[ROOM].remove(other.person)
    club.net.sink(net.Left(other.person, stays=stays))
    assert await can_move(await arrive(club, nick)) is not stays


async def test_people_who_were_there_together_at_a_start_are_two(club, pixel):
    neighbour = club.join(guest("pixel_", HALL))
    await club.restart()
    await pixel.leave()
    await neighbour.become(guest("pixel", HALL))
    assert not await can_move(neighbour)


async def test_a_numbered_nick_is_someone_else_after_a_while(club):
    alex = await arrive(club, "alex")
    await alex.say("!avatar a heron")
    await alex.leave()
    await club.wait(3600)
    assert (await arrive(club, "alex2")).decker is None


async def test_under_another_nick_they_are_told_to_take_their_own(club, pixel):
    await pixel.leave()
    back = await arrive(club, "Guest77")
    assert back.welcome.has("guest.take_nick", nick="pixel", to=back.person.key)
    assert (await back.say("!attack")).has("guest.take_nick")
    assert (await back.become(guest("pixel", HALL))).has("prompt.turn")
    assert await can_move(back)


@pytest.mark.parametrize("lingers", [False, True])
async def test_from_another_address_it_takes_one_ruling(club, pixel, op, lingers):
    if not lingers:
        await pixel.leave()
    back = await arrive(club, "pixel_", "phone@cell")
    ruling = back.welcome.line("guest.ask_operator")["attach"]
    await back.msg("!practice")
    assert (await op.say(ruling)).has("prompt.turn", name="pixel")
    assert await can_move(back)


async def sign_up(club, op, *players, kind="swiss 3"):
    await op.say(f"!ref tourney open {kind}")
    for player in players:
        await player.say("!tourney join")


def entered(club):
    tourney = club.store.tournaments.live(1)
    ids = [party.decker_id for party in tourney.entrants if tourney.holds(party.decker_id)]
    return sorted(club.store.deckers.get(each).handle for each in ids)


async def test_one_who_joins_drops_and_joins_again_is_entered_once(club, op):
    pixel = await arrive(club, "pixel")
    await sign_up(club, op, pixel)
    await pixel.leave()
    back = await arrive(club, "pixel_")
    assert (await back.say("!tourney join")).has("tourney.already_in")
    await back.leave()
    again = await arrive(club, "foo")
    await again.say("!tourney join")
    await again.become(guest("pixel_", HALL))
    assert entered(club) == ["pixel"] and again.decker.handle == "pixel"


async def test_a_call_is_repeated_for_one_who_returns(club, op, moth):
    pixel = await arrive(club, "pixel")
    await sign_up(club, op, pixel, moth)
    await op.say("!ref tourney start")
    await pixel.leave()
    back = await arrive(club, "pixel_")
    assert back.welcome.has("challenge.reminder")
    await moth.say("!accept")
    assert (await back.say("!accept")).has("duel.opening")


async def test_those_who_have_left_are_not_drawn(club, op, razor, moth):
    pixel = await arrive(club, "pixel")
    await sign_up(club, op, pixel, razor, moth)
    await pixel.leave()
    assert (await op.say("!ref tourney start")).has("tourney.not_drawn")
    assert entered(club) == ["Moth", "Razor"]


@pytest.mark.parametrize("start", ["never", "with pixel", "with foo"])
async def test_attach_leaves_one_entry_in_a_tournament(club, op, razor, moth, start):
    pixel = await arrive(club, "pixel")
    await sign_up(club, op, pixel, razor, moth)
    if start == "with pixel":
        await op.say("!ref tourney start")
    await pixel.leave()
    back = await arrive(club, "foo", "phone@cell")
    await back.say("!tourney join")
    if start == "with foo":
        await op.say("!ref tourney start")
    assert (await op.say("!ref attach foo pixel")).has("ref.attached")
    assert entered(club) == ["Moth", "Razor", "pixel"]


async def test_an_arrival_who_resembles_nobody_has_no_duel_read(club, pixel, monkeypatch):
    read = []
    monkeypatch.setattr(LiveDuels, "in_room", lambda _, room: read.append(room) or [])
    await arrive(club, "stranger", "else@where")
    assert read == []
