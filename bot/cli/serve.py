"""`netduel play` and `netduel run`."""

import gc
import importlib
import sys
from functools import partial
from pathlib import Path
from typing import Annotated

import typer

from bot.cli.options import PLAY, ConfigFile, Data, Rules, Voice, rules_section
from bot.errors import UserError

_GO_ONLINE = (
    "To referee a channel: netduel run 'ircs://irc.example.net/#arena'. For Matrix or several"
    " rooms, write a config with: netduel init"
)


def play(
    data: Data = None,
    rules: Rules = None,
    voice: Voice = "street",
    web: Annotated[bool, typer.Option("--web", help="Also serve the arena's site.")] = False,
    listen: Annotated[
        str, typer.Option(metavar="HOST:PORT", help="Where --web listens.")
    ] = "127.0.0.1:8080",
) -> None:
    """An arena in the terminal. /as NAME changes who speaks, and /msg TEXT is private."""
    from bot.config.loader import default_data
    from bot.service.console import play_in_terminal

    folder = data or default_data() / PLAY
    play_in_terminal(folder, rules_section(rules), voice, listen if web else None)


def run(
    url: Annotated[
        str | None, typer.Argument(metavar="[URL]", help="Such as ircs://irc.example.net/#arena")
    ] = None,
    config: ConfigFile = None,
    data: Data = None,
    nick: Annotated[str | None, typer.Option(help="With a URL. Default: Netduel.")] = None,
    rules: Rules = None,
    guests: Annotated[
        str | None, typer.Option(help="With a URL: auto, rated, friendly or refused.")
    ] = None,
) -> None:
    """Referee one IRC channel by its URL, or everything in a config."""
    gc.disable()  # until the service has started: imports make much to walk, and little to free
    _import_structlog_without_rich()
    import asyncio

    from bot.cli import first_config
    from bot.config.loader import config_for_url, default_data, find_config, load_config
    from bot.service.logs import configure_logs
    from bot.service.process import serve
    from bot.service.service import Service
    from bot.store import database
    from bot.store.store import Store

    if url and config:
        raise UserError("Give a URL or a --config, not both.")
    if not url and (nick or rules or guests):
        raise UserError("--nick, --rules and --guests go with a URL. Or set them in the config.")
    path: Path | None = None if url else find_config(config)
    if url:
        read = partial(
            config_for_url, url, nick or "Netduel", rules_section(rules), guests or "auto"
        )
    elif path:
        read = partial(load_config, path)
    elif sys.stdin.isatty() and sys.stdout.isatty():
        print(f"{_GO_ONLINE}\nMeanwhile, here is an arena in the terminal.\n")
        play(data)
        return
    else:
        raise UserError(f"There is no URL and no config. {_GO_ONLINE}")
    first = read()
    folder = data or first.data or default_data()
    configure_logs()
    with database.writer(folder) as db:
        import structlog

        log = structlog.get_logger()
        log.info("Starting", data=str(folder))
        if url:
            first_config.remember(Store(db), first)
        asyncio.run(serve(Service(Store(db), folder), first, read))


def _import_structlog_without_rich() -> None:
    """It loads rich if it can, at 5 MiB, for tracebacks that the service does not use."""
    if "rich" not in sys.modules:
        sys.modules["rich"] = None  # type: ignore[assignment]
        try:
            importlib.import_module("structlog")
        finally:
            del sys.modules["rich"]
