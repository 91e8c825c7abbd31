"""The subcommands, and how a mistake reaches the user."""

import io
import os
import sys
from typing import Annotated, NoReturn

import typer

from bot.cli import campaigns, records, serve, simulate, upkeep
from bot.errors import UserError

app = typer.Typer(add_completion=False, rich_markup_mode=None, pretty_exceptions_enable=False)

for command in (
    serve.play,
    serve.run,
    upkeep.init,
    upkeep.check,
    records.export,
    records.verify,
    records.replay,
    upkeep.backup,
    simulate.simulate,
):
    app.command()(command)
app.command("import")(campaigns.import_)


@app.callback(invoke_without_command=True)
def netduel(
    context: typer.Context,
    version: Annotated[bool, typer.Option("--version", help="Show the version.")] = False,
) -> None:
    """A referee for A Matter of Style on IRC and Matrix. Start with: netduel play"""
    if version:
        from importlib import metadata

        print(f"netduel {metadata.version('netduel')}")
        raise typer.Exit
    if context.invoked_subcommand is None:
        print(context.get_help())


def run() -> NoReturn:
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(errors="replace")
    try:
        status = app(prog_name="netduel", standalone_mode=False)
        sys.stdout.flush()
    except UserError as error:
        _fail(str(error))
    except typer.TyperException as error:
        _fail(f"{error.format_message()} See netduel --help.")
    except (KeyboardInterrupt, typer.Abort):
        status = 130
    except BrokenPipeError:
        # The reader has seen enough. Python would complain of the pipe again on its way out.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        status = 1
    except ModuleNotFoundError as error:
        if error.name != "fcntl":
            raise
        _fail("This command needs Linux, macOS or a BSD. On Windows, use WSL or Docker.")
    except OSError as error:
        _fail(f"{error.filename or 'Cannot go on'}: {error.strerror}.")
    sys.exit(status or 0)


def _fail(message: str) -> NoReturn:
    print(f"netduel: {' '.join(message.splitlines())}", file=sys.stderr)
    sys.exit(2)
