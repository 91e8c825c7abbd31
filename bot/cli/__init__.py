"""The `netduel` command. Each subcommand imports what it needs only when it runs."""


def main() -> None:
    # Imported here because the house's process loads this module too, and needs none of it.
    from bot.cli.app import run

    run()
