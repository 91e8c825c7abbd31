"""A knockout of eight. Each entrant acts only on what they see, so a lost prompt is a timeout."""

import asyncio
import contextlib
import itertools
import re
from functools import partial

from tests.clients.irc import IrcClient
from tests.live.duelling import BIDS, IrcPlayer, up
from tests.live.process import Netduel

NAMES = ["Razor", "Moth", "Jinx", "Kite", "Vex", "Nyx", "Juno", "Sable"]
NICK = "Netduel"
THINKING = 2
LONGEST = 3600


async def insist(player, words):
    """Say it again, as a person would, while the server answers that it was throttled."""
    while True:
        refusals = len(player.client.heard("throttled due to flooding"))
        await player.say(words)
        await player.client.sync()
        if len(player.client.heard("throttled due to flooding")) == refusals:
            return
        await asyncio.sleep(2 * THINKING)


async def play(player):
    """Follow the bot's calls for ever."""
    actions = itertools.cycle(["!moves", "!moves", "!attack"])  # an attack ends most duels
    seen = {False: 0, True: 0}
    # One line may hold several messages, and only this player's part of it counts.
    called = rf"\b{player.name}\b[^|]*!accept"
    asked = rf"\b{player.name}[,:] (?:\[#\d+\] )?you have[^|]*For example: (!bid [\w ]+)"
    while True:
        await asyncio.sleep(THINKING)
        for private, count in seen.items():
            news = " | ".join((heard := player.heard(private=private))[count:])
            seen[private] = len(heard)
            if f"{player.name}, my private messages" in news:
                await player.whisper("status")
            answer = player.whisper if private else partial(insist, player)
            if re.search(up(player), news):
                await answer(next(actions))
            elif example := re.search(asked, news):
                await answer(example[1])
            elif bids := [bid for prompt, bid in BIDS if private and re.search(prompt, news)]:
                await player.whisper(bids[-1])
            elif re.search(called, news):
                await insist(player, "!accept")


async def hold(folder, server, channel, **network):
    """The bot has no voice, and no setting but `network`. Return a summary."""
    async with contextlib.AsyncExitStack() as stack:
        clients = await asyncio.gather(*(IrcClient.connect(server, n) for n in ["Op", *NAMES]))
        for client in clients:
            stack.push_async_callback(client.close)
            await client.join(channel)
        op, *players = [IrcPlayer(client, channel, NICK) for client in clients]
        stack.callback(lambda: (folder / "channel.txt").write_text("\n".join(op.client.heard(""))))
        config = {
            "networks": {"net": {"type": "irc", **network}},
            "arenas": {"main": {"rooms": [f"net/{channel}"]}},
        }
        bot = await stack.enter_async_context(Netduel(folder, config))
        await op.asks("!ref tourney open knockout", "tourney join")
        for player in players:
            await insist(player, "!tourney join")
            stack.callback(asyncio.create_task(play(player)).cancel)
        await insist(op, "!ref tourney start")
        await op.hears("(?i)champion", timeout=LONGEST)
        records = await bot.export()
    endings = [record["result"]["end"] for record in records]
    assert len(endings) >= len(NAMES) - 1 and set(endings) <= {"flatline", "draw"}, endings
    assert not bot.entries("link down|room down") and "Traceback" not in bot.log, bot.log
    slowest = max((entry["seconds_per_line"] for entry in bot.entries('"pace"')), default=1)
    version = bot.entries('"logged in"')[0]["server"]
    return f"{version}, {len(endings)} duels, {len(op.heard())} lines, slowest pace {slowest} s"
