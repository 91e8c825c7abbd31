"""An arena in the terminal, where one keyboard speaks for everyone."""

from adapters.console.adapter import ConsoleAdapter

__all__ = ["ConsoleAdapter"]
