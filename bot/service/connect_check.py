"""`netduel check --connect`: try each login and room, say nothing in any, and warn."""

import asyncio
import os
import time
from collections.abc import Callable
from contextlib import ExitStack, suppress
from pathlib import Path

from adapters import events as net
from adapters.irc.adapter import IrcAdapter
from bot.config.model import Config
from bot.config.networks import MatrixSection
from bot.errors import UserError
from bot.service.backups import prepare_restored
from bot.service.connection import make_adapter, matrix_folder
from bot.service.ids import claim_ids
from bot.store import database
from bot.store.store import Store

_PATIENCE_SECONDS = 45


async def try_networks(config: Config, data: Path, report: Callable[[str], None]) -> bool:
    with ExitStack() as stack:
        trials = []
        store = None
        # Matrix is tried as the service's own device: another would replace its signing identity.
        if any(isinstance(network, MatrixSection) for network in config.networks.values()):
            if data.exists() and data.stat().st_uid != os.geteuid():
                raise UserError(
                    f"{data} belongs to another user, and a check would leave files there that"
                    " the service cannot read. Run it as that user: see docs/hosting.md."
                )
            advice = "Stop it first: Matrix is tried as the service's own device."
            store = Store(stack.enter_context(database.writer(data, advice)))
            ids = claim_ids(store, config, time.time())
            prepare_restored(store, data)
        for name in config.networks:
            network_id = ids.networks[name.lower()] if store else 0
            position = store.traffic.position(network_id) if store else None
            trials.append(_try(config, name, matrix_folder(data, network_id), position, report))
        return all(await asyncio.gather(*trials))


async def _try(
    config: Config, name: str, folder: Path, position: str | None, report: Callable[[str], None]
) -> bool:
    rooms = [room for arena in config.arenas.values() for room in arena.on(name, "rooms")]
    events: asyncio.Queue[net.Event] = asyncio.Queue()
    adapter = make_adapter(
        name, config.networks[name], folder, events.put_nowait, only_looking=True
    )
    adapter.set_rooms(rooms)
    running = asyncio.create_task(adapter.run(position))
    # None is the network itself. A place's fault is "" if it has none.
    places: list[str | None] = [None, *rooms]
    faults: dict[str | None, str] = {}
    with suppress(TimeoutError):
        async with asyncio.timeout(_PATIENCE_SECONDS):
            while len(faults) < len(set(places)) and not faults.get(None):
                _note(await events.get(), faults)
            # A refusal may be followed by its cause, such as a forward.
            if not faults.get(None) and isinstance(adapter, IrcAdapter):
                await adapter.round_trip()
            while not events.empty():
                _note(events.get_nowait(), faults)
    for place in [None] if faults.get(None) else places:
        label = f"{name}/{place}" if place else name
        fault = faults.setdefault(place, f"no answer in {_PATIENCE_SECONDS} seconds")
        success = "joined" if place else f"connected as {adapter.own_name}"
        report(f"{label}: FAIL: {fault}" if fault else f"{label}: ok, {success}")
        if not fault and isinstance(adapter, IrcAdapter):
            for warning in adapter.advice(place):
                report(f"{label}: warning: {warning}")
    running.cancel()
    await asyncio.wait([running])
    await adapter.close()
    return not any(faults.values())


def _note(event: net.Event, faults: dict[str | None, str]) -> None:
    match event:
        case net.CaughtUp():
            faults.setdefault(None, "")
        case net.LinkDown(reason):
            faults[None] = faults.get(None) or reason
        case net.RoomUp(room):
            faults[room] = ""
        case net.RoomDown(room, reason):
            faults[room] = reason
