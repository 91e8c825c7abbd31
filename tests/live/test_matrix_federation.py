"""Duels with a decker on another homeserver, while federation lags."""

import asyncio

import pytest

from tests.clients.matrix import MatrixClient
from tests.live.duelling import Duel, MatrixPlayer, up
from tests.servers.federation import shared_federation

LAGGING = "time is up, but your server"


@pytest.fixture
async def duel(scene, request):
    """The challenger is on the bot's server, and is due. The defender is on the other.

    Its parameter is the turn's clock.
    """
    scene.home, scene.away = await asyncio.to_thread(shared_federation)
    (moth,) = await scene.add_matrix(scene.home, "moth")
    client = await MatrixClient.register(scene.away, scene.away.unique("razor"))
    await scene.enter_async_context(client)
    await client.join(scene.alias)
    razor = MatrixPlayer(client, scene.alias, moth.bot)
    scene.players.append(razor)
    await scene.start(clocks={"turn": request.param})
    duel = await Duel.accepted(moth, razor)
    await duel.send_bids()
    await moth.hears(up(moth))
    return duel


@pytest.mark.parametrize("duel", [8], indirect=True)
async def test_lag_in_either_direction_costs_nothing(scene, duel):
    moth, razor = duel.challenger, duel.defender
    with scene.away.relay.holding("/send/"):
        await moth.say("!moves")
        await moth.hears(LAGGING)
        assert not razor.heard(up(razor))
    await razor.hears(up(razor))
    await razor.say("!moves")
    await moth.hears(up(moth))

    await moth.say("!moves")
    await razor.hears(up(razor))
    await razor.client.read(razor.client.messages[-1])
    # The receipt gets through, and the move does not.
    room = moth.client.nio.rooms[moth.client.room_id(scene.alias)]
    await moth.client.until(lambda: razor.client.id in room.read_receipts, "the receipt")
    with scene.home.relay.holding("/send/"):
        await razor.say("!moves")
        await moth.hears(LAGGING)
    await moth.hears(up(moth))
    await moth.say("!jackout")
    await moth.hears("jacks out|wins")
    (record,) = await scene.bots[0].export()
    assert [step["action"] for step in record["log"][3:]] == ["moves"] * 4 + ["jackout"]


@pytest.mark.parametrize("duel", [16], indirect=True)
async def test_one_who_read_the_prompt_has_missed_once_their_server_is_heard(scene, duel):
    """The grace is two minutes, which is longer than anyone here listens."""
    moth, razor = duel.challenger, duel.defender
    await moth.say("!moves")
    for pattern in (up(razor), LAGGING):
        await razor.client.read(await razor.client.expect(pattern))
    await moth.hears(f"{razor.name} missed the turn")
