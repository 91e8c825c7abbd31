"""What people feel of a network's allowance, with scripted time."""

import json
import random
from hashlib import sha256

import pytest

from adapters.events import Filtered
from adapters.interface import Allowance
from tests.referee.club import ROOM
from tests.referee.crowd import IRC, SYNAPSE, THINK, Crowd


def start_duels(crowd, count):
    deckers = crowd.join(*(f"Duellist{letter}" for letter in "ABCDEF"[: 2 * count]))
    for challenger, defender in zip(deckers[::2], deckers[1::2], strict=True):
        crowd.at(0, challenger, f"!challenge {defender.person.name}")
    return deckers


@pytest.mark.parametrize("seed", range(12))
async def test_commands_are_answered_in_time_beside_three_duels_and_16_newcomers(club, op, seed):
    chance, crowd = random.Random(seed), Crowd(club, IRC)
    start_duels(crowd, 3)
    newcomers = crowd.join(*(f"New{number:02}" for number in range(16)))
    asks = []
    for number, player in enumerate(newcomers):
        at, room = chance.uniform(0, 30), None if number % 4 else ROOM
        crowd.at(at, player, "!practice", room)
        asks.append((at, player.person.name, room or player.person.key))
        at, room = chance.uniform(10, 70), chance.choice([ROOM, None])
        crowd.at(at, player, f"!status Nobody{number:02}", room)
        asks.append((at, f"Nobody{number:02}", room or player.person.key))
    for at in range(10, 70, 10):
        crowd.at(at, op, "!ref list")
    await club.wait(900)
    assert max(crowd.wait_for(*ask) for ask in asks) <= 10
    assert max(crowd.wait_for(*move) for move in crowd.moves) <= 10
    assert max(crowd.wait_for(at, "Duels:") for at in range(10, 70, 10)) <= 3
    assert all(club.store.careers.has_duelled(each.decker.id) for each in newcomers)
    assert not any("runs out of time" in m.words or "in time" in m.words for _, m in crowd.heard)


async def test_16_private_practices_at_once_are_answered_in_order_and_the_room_goes_on(club):
    crowd = Crowd(club, IRC)
    club.roll(*[1, 100] * 45)  # so that the duels last through the rush
    start_duels(crowd, 3)
    newcomers = crowd.join(*(f"New{number:02}" for number in range(16)))
    for number, player in enumerate(newcomers):
        crowd.at(30 + number / 100, player, "!practice", None)
    await club.wait(900)
    waits = [crowd.wait_for(30, each.person.name, each.person.key) for each in newcomers]
    assert waits == sorted(waits) and waits[-1] <= 16 + 4  # a line each, and a few for the room
    assert max(crowd.wait_for(*move) for move in crowd.moves if move[-1] == ROOM) <= 10
    assert all(club.store.careers.has_duelled(each.decker.id) for each in newcomers)


@pytest.mark.parametrize("pace", [1, 2])  # at 2, each message takes two lines of the default pace
async def test_six_newcomers_who_keep_typing_in_private_do_not_hold_up_a_bystander(club, pace):
    chance, crowd = random.Random(1), Crowd(club, Allowance(pace, 400))
    for number in range(6):
        newcomer = club.join(f"New{number}")
        for turn in range(20):
            words = chance.choice(["!attack", "!bid auto"]) if turn else "!practice"
            crowd.at(0.7 * number + 5 * turn, newcomer, words, None)
    asks = range(13, 100, 23)
    for at in asks:
        crowd.at(at, club.join(f"Bystander{at}"), "!help")
    await club.wait(130)
    assert max(crowd.wait_for(at, "I referee") for at in asks) <= 10


async def test_a_room_that_asks_at_once_is_answered_together_and_the_rest_in_order(club):
    crowd = Crowd(club, IRC)
    people = crowd.join(*(f"P{number}" for number in range(30)))
    for player in people:
        crowd.at(0, player, "!attack")
    for number, player in enumerate(people):
        crowd.at(10 + number / 100, player, "help attack", None)
    await club.wait(60)
    in_room = [m.words for _, m in crowd.heard if m.to == ROOM]
    assert len(in_room) <= 2
    assert {word.strip(",:") for words in in_room for word in words.split()} >= {
        each.person.name for each in people
    }
    assert [m.to for _, m in crowd.heard if m.to != ROOM] == [each.person.key for each in people]


async def test_lines_that_waited_through_a_restart_are_merged(club):
    crowd = Crowd(club, SYNAPSE)
    deckers = crowd.join(*"ABCDEF")
    crowd.at(0, deckers[0], "!top")
    for challenger, defender in zip(deckers[::2], deckers[1::2], strict=True):
        crowd.at(1, challenger, f"!challenge {defender.person.name}")
    await club.wait(2)
    room = club.world.networks[1].rooms[ROOM]
    assert [row.held for row in club.store.traffic.unsent(room.id)] == [True] * 3
    del club.net.ready  # so that the start need not wait for the pace
    await club.restart()
    assert crowd.heard[-1][1].words.count(" challenges ") == 3


async def test_on_a_default_synapse_three_duels_advance_as_fast_as_one(club):
    crowd = Crowd(club, SYNAPSE)
    deckers = start_duels(crowd, 3)
    club.roll(*[1, 100] * 1000)  # every attack misses
    await club.wait(120)
    before = [each.live_duel.duel.turns for each in deckers[::2]]
    await club.wait(100)
    turns = [
        each.live_duel.duel.turns - was for each, was in zip(deckers[::2], before, strict=True)
    ]
    assert SYNAPSE.seconds_per_message > THINK and turns == [20] * 3


@pytest.mark.parametrize("voice", ["plain", "street"])
async def test_between_old_hands_a_duel_takes_its_turns_and_eight_lines(club, voice):
    await club.open(voice=voice)
    crowd = Crowd(club, IRC)
    first, second = start_duels(crowd, 1)
    await club.wait(300)
    for number in range(2, 5):
        crowd.heard.clear()
        crowd.at(0, first, f"!challenge {second.person.name}")
        await club.wait(300)
        turns = len(json.loads(club.store.history.record(number))["log"]) - 3
        assert len(crowd.heard) == turns + 8
        assert max(len(m.words.encode()) for _, m in crowd.heard) <= IRC.longest


async def test_a_busy_room_hears_the_primer_once_and_each_commitment_before_its_bid(club):
    crowd = Crowd(club, IRC)
    deckers = start_duels(crowd, 3)
    for number in range(9):
        crowd.at(3, club.join(f"P{number}"), "!rules " + ("stats", "rp", "dice")[number % 3])
    await club.wait(60)
    assert len(club.told(ROOM).lines("coach.primer")) == 1
    order = [(line.key, line.to) for _, m in crowd.heard for line in m.lines]
    openings = [at for at, (key, _) in enumerate(order) if key == "duel.opening"]
    asked = sorted(order.index(("prompt.opening", each.person.key)) for each in deckers[::2])
    assert all(opened < ask for opened, ask in zip(openings, asked, strict=True))


async def test_lines_carry_their_duels_tag_only_while_several_share_the_room(club, razor, moth):
    ash, birch = club.join("Ash"), club.join("Birch")
    await club.fight(razor, moth)
    assert "[#" not in club.told(ROOM)
    await club.fight(ash, birch)
    assert (await razor.say("!trick")).startswith("[#1] ")
    assert (await ash.say("!jackout")).startswith("[#2] ")
    assert "[#" not in await moth.say("!trick")


@pytest.mark.parametrize("private", [True, False])
async def test_no_clock_runs_before_a_private_prompt_is_out(club, razor, moth, private):
    club.net.receipts = False
    await (razor.msg("!practice") if private else club.accepted(razor, moth))
    prompt = club.net.unconfirmed.pop()
    club.net.confirm_all()
    await club.wait(100)
    club.net.unconfirmed.append(prompt)
    club.net.confirm_all()
    assert not (await club.wait(179)).has("clock.missed_bid")
    assert (await club.wait(1)).has("clock.missed_bid")


async def test_a_filtered_turn_is_said_plainly_and_its_clock_waits_for_that(club, razor, moth):
    await club.fight(razor, moth)
    club.net.receipts = False
    assert (await razor.msg("!trick rude words")).has("duel.flourish")
    club.net.sink(Filtered(club.net.unconfirmed.pop()))
    again = await club.wait(1000)
    assert again.has("prompt.turn", name="Moth") and "rude" not in again
    club.net.confirm_all()
    assert not (await club.wait(119)).has("clock.attack_for")
    assert (await club.wait(1)).has("clock.attack_for")


@pytest.mark.parametrize("words", ["!help", "!attack"])
async def test_an_answer_or_a_refusal_goes_to_the_thread_that_asked(club, razor, words):
    sent, send = [], club.net.send
    club.net.send = lambda message: sent.append(message) or send(message)
    await razor.say(words, thread="$root")
    assert {message.thread for message in sent} == {"$root"}


async def test_proof_gives_the_whole_commitment_and_the_secret_only_at_the_end(club, razor, moth):
    assert (await razor.say("!proof")).has("proof.none")
    shown = (await club.accepted(razor, moth)).line("telling.commitment")["commitment"]
    await club.bid(razor, moth)
    secret = razor.live_duel.secret
    whole = sha256(bytes.fromhex(secret)).hexdigest()
    told = await razor.say("!proof")
    assert shown == whole[:32] and told.has("proof.live", commitment=whole) and secret not in told
    await razor.say("!jackout")
    for asker, words in ((moth, "!proof"), (club.join("Ash"), "!proof duel #1")):
        told = await asker.say(words)
        assert told.has("proof.over", commitment=whole) and told.has("duel.proof", secret=secret)
    assert (await moth.say("!proof 2")).has("replay.unknown")
    assert (await moth.say("!proof one")).has("command.usage")


async def test_the_proof_of_a_private_practice_is_its_deckers_alone(club, razor, moth):
    await razor.msg("!practice")
    assert (await moth.say("!proof 1")).has("replay.unknown")
    assert (await razor.say("!proof")).has("proof.live", to="razor")
