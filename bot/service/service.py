"""The referee and its connections, shaped to a config that may change while they run."""

import asyncio
import time
from collections.abc import Callable, Sequence
from functools import partial
from pathlib import Path

from bot.chance import Chance
from bot.chat.feature import Feature, Features
from bot.chat.router import Router, room_down
from bot.config.model import Config, split_entry
from bot.engine.handlers import restart_clocks
from bot.engine.outbox.scheduler import Outbox
from bot.engine.places import Arena, Network, Room
from bot.engine.timers import Timers
from bot.engine.writer import Writer
from bot.narration.voice_files import load_voices
from bot.referee import FEATURES
from bot.service import backups
from bot.service.connection import (
    Connection,
    MakeAdapter,
    dials_the_same,
    make_adapter,
    matrix_folder,
)
from bot.service.ids import Ids, claim_ids
from bot.service.room_changes import follow_rooms
from bot.store.database import explained
from bot.store.store import Store

# With the second and a half that closing may take, this keeps a stop under five seconds.
_FAREWELL_SECONDS = 2.5


class Service:
    def __init__(
        self,
        store: Store,
        data: Path,
        *,
        adapters: MakeAdapter = make_adapter,
        timers: Timers | None = None,
        chance: Chance | None = None,
        features: Sequence[Feature] = FEATURES,
    ) -> None:
        self.data = data
        self.stopping = asyncio.Event()
        self.site_port: int | None = None
        plugged = Features(*features)
        self.writer = Writer(store, timers or Timers(), chance or Chance(), plugged.handlers)
        self._router = Router(plugged, self.writer)
        self.world = self.writer.world
        self._adapters = adapters
        self._connections: dict[int, Connection] = {}

    async def start(self, config: Config) -> None:
        if backups.prepare_restored(self.world.store, self.data):
            self.writer.submit(backups.finish_restoring)
        await self.apply(config)

    async def apply(self, config: Config) -> None:
        """Raises `UserError`, with nothing changed, if the config cannot be used."""
        world = self.world
        voices = load_voices(arena.voice for arena in config.arenas.values())
        with explained(self.data):
            ids = claim_ids(world.store, config, world.timers.wall())
        wanted = {ids.networks[name.lower()]: network for name, network in config.networks.items()}
        stale = [
            self._connections.pop(network.id)
            for network in world.networks.values()
            if network.id not in wanted or not dials_the_same(network.config, wanted[network.id])
        ]
        if stale:
            await asyncio.gather(*(connection.close() for connection in stale))
        world.voices = voices
        world.has_site = config.web is not None
        world.public_url = config.web.public_url if config.web else None
        self._shape_networks(config, ids)
        self._shape_arenas(config, ids)
        world.changes.note()
        self.writer.submit(follow_rooms)  # before any news of the new rooms
        for network in world.networks.values():
            self._connect(network)
        self.writer.submit(restart_clocks)

    async def settled(self) -> None:
        """Return once all that has arrived has been handled, and all that can be sent has been."""
        await self._until(
            lambda: self.writer.is_idle and self.world.worker.is_idle and self._sent()
        )

    async def stop(self) -> None:
        """Send what can be sent in the time. The rest is in the store for the next start."""
        self.writer.stop_taking_jobs()
        outboxes = [network.outbox for network in self.world.networks.values()]
        deadline = time.monotonic() + _FAREWELL_SECONDS
        await self._until(
            lambda: (
                time.monotonic() > deadline
                or (self._sent() and all(outbox.is_confirmed for outbox in outboxes))
            )
        )
        await asyncio.gather(*(connection.close() for connection in self._connections.values()))
        self.writer.close()

    def _sent(self) -> bool:
        return all(network.outbox.is_idle for network in self.world.networks.values())

    async def _until(self, done: Callable[[], bool]) -> None:
        turns = 0
        while not done():
            turns += 1
            await asyncio.sleep(0 if turns < 20 else 0.005)

    def _shape_networks(self, config: Config, ids: Ids) -> None:
        world, networks = self.world, {}
        for name, section in config.networks.items():
            network_id = ids.networks[name.lower()]
            network = networks[network_id] = world.networks.get(network_id) or Network(
                network_id, name, section, Outbox(world.timers, self.writer)
            )
            network.name, network.config = name, section
        world.networks = networks

    def _shape_arenas(self, config: Config, ids: Ids) -> None:
        """A room that stays is the same object, since clocks hold it."""
        world, former = self.world, self.world.rooms
        world.arenas, world.rooms = {}, {}
        for network in world.networks.values():
            network.rooms = {}
        for name, section in config.arenas.items():
            arena = world.arenas[ids.arenas[name]] = Arena(ids.arenas[name], name, section)
            for entry in section.rooms:
                where, room_name = split_entry(entry)
                network, room_id = world.networks[ids.networks[where.lower()]], ids.rooms[entry]
                room = former.pop(room_id, None)
                if room is None:
                    is_public = self.world.store.places.is_public(room_id)
                    room = Room(room_id, room_name, network, arena, is_public)
                    network.outbox.recover(room_name, world.store.traffic.unsent(room_id))
                room.arena = arena
                arena.rooms.append(room)
                world.rooms[room_id] = network.rooms[room.name] = room
        for room in former.values():
            room.network.outbox.forget_room(room.name)
            self.writer.submit(partial(room_down, room))

    def _connect(self, network: Network) -> None:
        if network.id in self._connections:
            network.adapter.set_rooms(list(network.rooms))
            return
        sink, folder = partial(self._router.hear, network), matrix_folder(self.data, network.id)
        network.adapter = self._adapters(network.name, network.config, folder, sink)
        network.adapter.set_rooms(list(network.rooms))
        position = partial(self.world.store.traffic.position, network.id)
        self._connections[network.id] = Connection(network, sink, position, self.stopping.set)
