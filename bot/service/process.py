"""The process around the service: signals, reloads and the web site."""

import asyncio
import gc
import os
import re
import signal
import socket
from collections.abc import Callable
from contextlib import AsyncExitStack

import structlog

from bot.config.model import Config, WebSection
from bot.errors import UserError
from bot.service.service import Service

log = structlog.get_logger()


async def serve(
    service: Service, config: Config, reread: Callable[[], Config] | None = None
) -> None:
    """Run until told to stop. SIGHUP reloads with `reread`; without one it stops."""
    loop, hung_up = asyncio.get_running_loop(), asyncio.Event()
    loop.add_signal_handler(signal.SIGTERM, service.stopping.set)
    loop.add_signal_handler(signal.SIGINT, service.stopping.set)
    loop.add_signal_handler(signal.SIGHUP, hung_up.set if reread else service.stopping.set)
    signal.pthread_sigmask(signal.SIG_UNBLOCK, [signal.SIGHUP])

    async def reload_when_asked(reread: Callable[[], Config], current: Config) -> None:
        while True:
            await hung_up.wait()
            hung_up.clear()
            try:
                fresh = reread()
                await service.apply(fresh)
            except UserError as error:
                log.error("The reload was refused, and the old config stays", cause=str(error))
                continue
            except Exception:
                log.exception("A bug stopped the reload")
                continue
            log.info("Reloaded the config and voices")
            if _fixed_at_start(fresh) != _fixed_at_start(current):
                log.warning("A change to data or web.listen takes effect at the next start")

    async with AsyncExitStack() as stack:
        stack.push_async_callback(service.stop)
        if config.web:
            await _open_site(stack, service, config.web)
        await service.start(config)
        _settle_collector()
        if reread:
            stack.callback(asyncio.create_task(reload_when_asked(reread, config)).cancel)
        _tell_systemd_of_start()
        await service.stopping.wait()
        log.info("Stopping")


def _tell_systemd_of_start() -> None:
    """The networks may still be connecting: one that is down should not fail the start."""
    if address := os.environ.pop("NOTIFY_SOCKET", ""):
        with socket.socket(socket.AF_UNIX, socket.SOCK_DGRAM) as manager:
            manager.sendto(b"READY=1", re.sub("^@", "\0", address))


def _settle_collector() -> None:
    """Tune the garbage collector: start-up's objects all stay, and a turn's are short-lived."""
    gc.freeze()
    gc.set_threshold(10_000)
    gc.enable()


def _fixed_at_start(config: Config) -> tuple[object, ...]:
    return config.data, config.web and config.web.listen


async def _open_site(stack: AsyncExitStack, service: Service, web: WebSection) -> None:
    from bot.web.site import serving

    service.site_port = await stack.enter_async_context(serving(service, *web.address))
