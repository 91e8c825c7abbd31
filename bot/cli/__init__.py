"""The `netduel` command. Each subcommand imports what it needs only when it runs."""

import signal
import sys


def main() -> None:
    if sys.argv[1:2] == ["run"] and hasattr(signal, "SIGHUP"):
        signal.pthread_sigmask(signal.SIG_BLOCK, [signal.SIGHUP])  # until the service can reload
    # Imported here because the house's process loads this module too, and needs none of it.
    from bot.cli.app import run

    run()
