"""One test's bot, rooms and people. Names are unique, so that tests can share servers."""

import asyncio
import contextlib

from tests.adapters.irc_stage import unique
from tests.clients.irc import IrcClient
from tests.clients.matrix import MatrixClient
from tests.live.duelling import IrcPlayer, MatrixPlayer
from tests.live.process import Netduel


class Scene(contextlib.AsyncExitStack):
    """Add networks, then `start`. Whoever enters a room first is its operator."""

    def __init__(self, folder):
        super().__init__()
        self.folder = folder
        self.networks = {}
        self.rooms = []
        self.bots = []
        self.players = []
        self.channel, self.nick = unique("#live"), unique("Ref")

    def add_irc(self, server, **settings):
        self.ircd = server
        network = {"type": "irc", "url": server.url(), "nick": self.nick, "throttle": False}
        self.networks["net"] = network | settings
        self.rooms.append(f"net/{self.channel}")

    async def on_irc(self, *names, server=None, channel=None, **options):
        """Each gets a number after their name, and a username of their own."""
        server, channel = server or self.ircd, channel or self.channel
        nicks = [unique(name) for name in names]
        clients = await asyncio.gather(*(IrcClient.connect(server, n, **options) for n in nicks))
        players = [IrcPlayer(client, channel, self.nick) for client in clients]
        self.players += players
        for player in players:
            await self._enter(player)
        return players

    async def reconnect(self, player, **options):
        """The same nick and username, on a new connection."""
        player.reconnected(await IrcClient.connect(self.ircd, player.name, **options))
        await self._enter(player)

    async def _enter(self, player):
        self.push_async_callback(player.client.close)
        await player.client.join(player.room)

    async def add_matrix(self, server, *names, url=None, **room):
        """Return the players, of whom the first makes the room. `room` is for `create_room`."""
        self.homeserver = server
        self.account = await asyncio.to_thread(server.register, server.unique("referee"))
        self.networks["home"] = {
            "type": "matrix",
            "url": url or server.url,
            "user": self.account.id,
            "password": self.account.password,
            "throttle": False,
        }
        players = await self.on_matrix(*names, **room)
        self.alias = players[0].room
        return players

    async def on_matrix(self, *names, **room):
        """Make one more room, with new people in it."""
        server, players = self.homeserver, []
        localpart = server.unique("live")
        alias = f"#{localpart}:{server.name}"
        self.rooms.append(f"home/{alias}")
        for name in names:
            client = await MatrixClient.register(server, server.unique(name))
            await self.enter_async_context(client)
            await (client.join(alias) if players else client.create_room(alias=localpart, **room))
            players.append(MatrixPlayer(client, alias, self.account.id))
        self.players += players
        return players

    def config(self, **arena):
        return {"networks": self.networks, "arenas": {"main": {"rooms": self.rooms, **arena}}}

    def prepare(self, target, *flags, **options):
        """A bot in a folder of its own, not started yet."""
        bot = Netduel(self.folder / f"bot{len(self.bots)}", target, *flags, **options)
        self.bots.append(bot)
        self.push_async_callback(bot.kill)
        return bot

    async def start(self, **arena):
        return await self.prepare(self.config(**arena)).start()

    def transcript(self):
        parts = [bot.log for bot in self.bots]
        for player in self.players:
            parts += [f"--- {player.name}, in {player.room}", *player.heard()]
            parts += [f"--- {player.name}, in private", *player.heard(private=True)]
        return "\n".join(parts)
