"""What the bot may rely on, whatever the network."""

import pytest

from adapters.events import Arrived, CaughtUp, Delivered, Left, RoomUp, Said
from adapters.interface import ToPerson, ToRoom
from adapters.text import Look, Span

NETWORKS = ["ngircd", "inspircd", "matrix"]


@pytest.fixture(params=["console", *NETWORKS])
def stage(request):
    return request.getfixturevalue(f"{request.param}_stage")


@pytest.fixture(params=NETWORKS)
def network(request):
    """Unlike the console, a network has people who are absent, or are not operators."""
    return request.getfixturevalue(f"{request.param}_stage")


async def speaks(stage, actor, words="hello"):
    await actor.say(words)
    return (await stage.events.next(Said, words=words)).sender


async def test_a_room_message_is_reported_with_its_sender_and_room(stage):
    moth = await stage.enter("moth")
    await moth.say("!attack éclair ⚡")
    said = await stage.events.next(Said, words="!attack éclair ⚡")
    assert (said.sender.name, said.room) == (moth.name, stage.room)
    assert not said.addressed
    assert not said.backlog

    await moth.say(f"{stage.adapter.own_name.upper()}: status")
    assert (await stage.events.next(Said, words="status")).addressed

    kinds = [type(event) for event in stage.events.all]
    assert kinds.index(CaughtUp) < kinds.index(RoomUp)


async def test_a_round_trip_reports_all_that_was_said_before_it_in_order(stage):
    moth = await stage.enter("moth")
    for number in range(5):
        await moth.say(f"line {number}")
    assert await stage.adapter.round_trip()
    assert [said.words for said in stage.events.of(Said)] == [f"line {n}" for n in range(5)]


async def test_room_messages_arrive_in_order_with_receipts_and_are_not_heard_back(stage):
    moth = await stage.enter("moth")
    ids = [f"{moth.name}-{number}" for number in range(3)]
    for number, transaction in enumerate(ids):
        text = (Span(f"!turn {number}: "), Span("64", Look.BAD), Span(" damage", Look.BOLD))
        await stage.adapter.send(ToRoom(stage.room, text, transaction))
    for number in range(3):
        assert await moth.hears(f"turn {number}") == f"!turn {number}: 64 damage"
    await stage.events.next(Delivered, transaction=ids[-1])
    assert [receipt.transaction for receipt in stage.events.of(Delivered)] == ids
    assert await stage.adapter.round_trip()
    assert stage.events.of(Said) == []


async def test_a_private_message_is_answered_for_its_sender_alone(stage):
    moth, razor = await stage.enter("moth"), await stage.enter("razor")
    await moth.whisper("bid style 40")
    said = await stage.events.next(Said, words="bid style 40")
    assert (said.sender.name, said.room) == (moth.name, None)

    await stage.adapter.send(ToPerson(said.sender.key, (Span("your reserve is 17"),)))
    await stage.adapter.send(ToRoom(stage.room, (Span("bids are in"),)))
    assert await moth.hears("reserve", private=True) == "your reserve is 17"
    await razor.hears("bids are in")
    assert "reserve" not in await razor.overheard()


async def test_members_are_listed_found_and_located_as_they_speak(stage):
    moth = await stage.enter("moth")
    person = await speaks(stage, moth)
    assert (await stage.events.next(Arrived, person=person)).person.name == moth.name
    members = stage.adapter.members(stage.room)
    assert person in members
    assert stage.adapter.own_name not in [member.name for member in members]
    assert list(stage.adapter.find(stage.room, moth.name.upper())) == [person]
    assert stage.adapter.locate(person.key) == person

    call = (Span(moth.name, Look.CALL, person.key), Span(", you're up"))
    await stage.adapter.send(ToRoom(stage.room, call))
    assert moth.name in await moth.hears("you're up")


async def test_words_stay_text(stage):
    moth = await stage.enter("moth")
    words = "<b>x</b>\r\nQUIT :gone\x1b[2J\x00 end"
    await stage.adapter.send(ToRoom(stage.room, (Span("said "), Span(words, Look.QUOTED))))
    heard = await moth.hears("said ")
    assert heard.isprintable()
    assert heard.split() == ["said", "<b>x</b>", "QUIT", ":gone[2J", "end"]


async def test_operators_are_told_from_others_and_leavers_are_gone(network):
    boss, moth = await network.enter("boss", operator=True), await network.enter("moth")
    chief, player = await speaks(network, boss, "one"), await speaks(network, moth, "two")
    assert network.adapter.is_operator(network.room, chief)
    assert not network.adapter.is_operator(network.room, player)

    await boss.leave()
    assert not (await network.events.next(Left, person=chief)).netsplit
    assert network.adapter.locate(chief.key) is None
    assert not network.adapter.find(network.room, boss.name)
    assert chief not in network.adapter.members(network.room)
