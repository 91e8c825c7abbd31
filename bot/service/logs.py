"""Logs go to standard error: for people on a terminal, and as JSON anywhere else."""

import logging
import sys
from contextlib import suppress

import structlog
from structlog.typing import EventDict


class _Stderr:
    """A log that cannot be written, as on a full disk, must not stop the game."""

    def msg(self, line: str) -> None:
        with suppress(OSError, ValueError):
            print(line, file=sys.stderr, flush=True)

    debug = info = warning = error = critical = exception = msg


def _readable_order(logger: object, method: str, entry: EventDict) -> EventDict:
    return {**{key: entry[key] for key in ("timestamp", "level", "event")}, **entry}


def configure_logs(level: int = logging.INFO) -> None:
    on_terminal = sys.stderr.isatty()
    structlog.configure(
        processors=[
            structlog.processors.add_log_level,
            structlog.processors.TimeStamper("%H:%M:%S" if on_terminal else "iso", not on_terminal),
            _readable_order,
            # As plain text: a richer traceback would show local variables, and so secrets.
            structlog.processors.format_exc_info,
            structlog.dev.ConsoleRenderer(exception_formatter=structlog.dev.plain_traceback)
            if on_terminal
            else structlog.processors.JSONRenderer(),
        ],
        wrapper_class=structlog.make_filtering_bound_logger(level),
        logger_factory=lambda *_: _Stderr(),
    )
