"""`netduel init`, `netduel check` and `netduel backup`."""

from pathlib import Path
from typing import Annotated

import typer

from bot.cli.options import ConfigFile, Data, data_folder
from bot.errors import UserError


def init(
    config: Annotated[
        Path, typer.Option("--config", metavar="FILE", help="Where to write it.")
    ] = Path("netduel.yaml"),
    data: Data = None,
) -> None:
    """Write a config to start from, or one that carries on from `netduel run URL`."""
    from bot.cli.first_config import carried_on
    from bot.config.loader import EXAMPLE, default_data

    folder = data or default_data()
    found = carried_on(folder)
    if data and not found:
        raise UserError(f"{data} holds no players from `netduel run URL`. Leave out --data.")
    try:
        config.touch(mode=0o600, exist_ok=False)  # it may come to hold passwords
        config.write_text(found[0] if found else EXAMPLE.read_text("utf-8"), "utf-8")
    except FileExistsError:
        raise UserError(f"{config} exists already, and was left alone.") from None
    except OSError as error:
        raise UserError(f"Cannot write {config}: {error.strerror}.") from None
    if found:
        print(f"Wrote {config}. It keeps the players and duels in {folder}. {found[1]}".strip())
        print("Next: netduel check --connect, and: netduel run")
        return
    print(f"Wrote {config}.")
    print("Put your network and channel in it, then: netduel check --connect, and: netduel run")


def check(
    config: ConfigFile = None,
    connect: Annotated[
        bool, typer.Option("--connect", help="Also try its logins and rooms.")
    ] = False,
    data: Data = None,
) -> None:
    """Validate a config and its voice files."""
    from bot.config.loader import default_data, find_config, load_config
    from bot.narration.voice_files import load_voices

    path = find_config(config)
    if path is None:
        raise UserError("There is no netduel.yaml here. Name one with --config, or: netduel init")
    loaded = load_config(path)
    load_voices((arena.voice for arena in loaded.arenas.values()), print)
    print(f"{path} is ok.")
    for name, arena in loaded.arenas.items():
        print(f"Arena {name}: {', '.join(arena.rooms)}; {arena.rules.preset} rules.")
    if connect:
        import asyncio
        import logging

        from bot.service.connect_check import try_networks
        from bot.service.logs import configure_logs

        configure_logs(logging.CRITICAL)
        if not asyncio.run(try_networks(loaded, data or loaded.data or default_data(), print)):
            raise typer.Exit(1)


def backup(
    file: Annotated[Path, typer.Argument(metavar="FILE", help="Where to write the copy.")],
    config: ConfigFile = None,
    data: Data = None,
) -> None:
    """Make a consistent copy of the data, even while the service runs."""
    from bot.service.backups import make_backup

    finished = make_backup(data_folder(data, config), file)
    print(f"Wrote {file} (finished duels: {finished:,}). It holds secrets, so keep it private.")
