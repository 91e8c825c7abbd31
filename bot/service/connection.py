"""One network's adapter and outbox, kept running."""

import asyncio
from collections.abc import Callable
from contextlib import suppress
from dataclasses import replace
from pathlib import Path

import structlog

from adapters.backoff import Backoff
from adapters.events import LinkDown, Sink
from adapters.interface import Adapter, Phrases
from adapters.text import bare
from bot.config.networks import IrcSection, MatrixSection, NetworkSection
from bot.engine.places import Network
from bot.narration.line import Line
from bot.narration.voice_files import built_in

log = structlog.get_logger()

MakeAdapter = Callable[[str, NetworkSection, Path, Sink], Adapter]


def matrix_folder(data: Path, network_id: int) -> Path:
    return data / "matrix" / str(network_id)


def phrases() -> Phrases:
    render = built_in("plain").render
    return Phrases(*(bare(render(Line(f"network.{key}"))) for key in Phrases.__struct_fields__))


def make_adapter(
    name: str, config: NetworkSection, folder: Path, sink: Sink, *, only_looking: bool = False
) -> Adapter:
    """Each library is imported only when a network needs it. A check is `only_looking`."""
    if isinstance(config, IrcSection):
        from adapters.irc.adapter import IrcAdapter

        irc = replace(config.settings(name), phrases=phrases(), only_looking=only_looking)
        return IrcAdapter(irc, sink)
    if isinstance(config, MatrixSection):
        from adapters.matrix.adapter import MatrixAdapter

        matrix = config.settings(name, folder)
        return MatrixAdapter(replace(matrix, phrases=phrases(), only_looking=only_looking), sink)
    raise TypeError(f"there is no adapter for {config.type}")


def dials_the_same(old: NetworkSection, new: NetworkSection) -> bool:
    """Whether a reload can keep the connection."""
    if isinstance(old, IrcSection) and isinstance(new, IrcSection):
        return old.settings("") == new.settings("")
    if isinstance(old, MatrixSection) and isinstance(new, MatrixSection):
        return old.settings("", Path()) == new.settings("", Path())
    return old.type == new.type


class Connection:
    def __init__(
        self,
        network: Network,
        sink: Sink,
        position: Callable[[], str | None],
        ended: Callable[[], None],
    ) -> None:
        """`ended` is called if the adapter runs out of input, as only the console can."""
        self._network, self._adapter, self._sink = network, network.adapter, sink
        self._tasks = [
            asyncio.create_task(self._listen(position, ended)),
            asyncio.create_task(network.outbox.run(network.adapter)),
        ]

    async def close(self) -> None:
        for task in self._tasks:
            task.cancel()
        await asyncio.wait(self._tasks, timeout=0.4)
        with suppress(TimeoutError):
            await asyncio.wait_for(self._adapter.close(), 1.1)
        self._sink(LinkDown("closed"))

    async def _listen(self, position: Callable[[], str | None], ended: Callable[[], None]) -> None:
        backoff = Backoff()
        while True:
            try:
                await self._adapter.run(position())
            except Exception:
                log.exception(
                    "A bug stopped a network; it will restart", network=self._network.name
                )
                self._sink(LinkDown("a bug in the adapter"))
                await asyncio.sleep(backoff.next())
            else:
                ended()
                return
