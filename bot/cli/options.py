"""The options that several subcommands share."""

from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from bot.errors import UserError

if TYPE_CHECKING:
    from bot.config.rulesets import RulesSection

PLAY = "play"  # the terminal arena's own folder, inside the default one

Data = Annotated[
    Path | None,
    typer.Option(
        "--data", metavar="DIR", help="The data folder. Default: the config's, else your own."
    ),
]
ConfigFile = Annotated[
    Path | None,
    typer.Option(
        "--config", metavar="FILE", help="Default: netduel.yaml, here or in ~/.config/netduel."
    ),
]
Rules = Annotated[
    str | None,
    typer.Option(
        "--rules", metavar="R", help="standard, written or league, and options: league,style_cap=75"
    ),
]
Voice = Annotated[
    str, typer.Option("--voice", metavar="VOICE", help="street, plain, or a voice file.")
]


def data_folder(data: Path | None, config: Path | None) -> Path:
    from bot.config.loader import configured_data, default_data, find_config
    from bot.store.database import FILE_NAME

    if data:
        return data
    path = find_config(config)
    folder = (path and configured_data(path)) or default_data()
    # Someone who has only played in the terminal means those duels.
    has_only_played = not (folder / FILE_NAME).exists() and (folder / PLAY / FILE_NAME).exists()
    return folder / PLAY if has_only_played else folder


def rules_section(rules: str | None) -> "RulesSection":
    from bot.config.rulesets import parse_rules

    try:
        return parse_rules(rules or "standard")
    except ValueError as error:
        raise UserError(f"--rules: {error}.") from None
