"""Figures beside their targets, and what the system knows of a process (Linux only)."""

import os
import tempfile
import time
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from tests.live.process import Netduel

CHECKOUT = Path(__file__).parents[1]
TOOLS = CHECKOUT / ".tools"


class Report:
    def __init__(self) -> None:
        self.missed: list[str] = []

    def note(self, what: str, figure: str) -> None:
        print(f"  {what:<46}{figure}", flush=True)

    def check(self, what: str, figure: str, target: str, met: bool) -> None:
        self.note(what, f"{figure}  target: {target}{'' if met else '  MISSED'}")
        if not met:
            self.missed.append(what)

    def close(self) -> int:
        """Return the exit status."""
        print(f"Missed: {'; '.join(self.missed)}." if self.missed else "All targets are met.")
        return 1 if self.missed else 0


@contextmanager
def scratch() -> Iterator[Path]:
    """On the checkout's disk, because /tmp is often in memory, where a commit costs nothing."""
    TOOLS.mkdir(exist_ok=True)
    with tempfile.TemporaryDirectory(prefix="scratch-", dir=TOOLS) as name:
        Path(name).chmod(0o755)
        yield Path(name)


def peak_mib(pid: int) -> float:
    """The most memory that the process has had resident."""
    status = Path(f"/proc/{pid}/status").read_text()
    return int(status.partition("VmHWM:")[2].split()[0]) / 1024


def cpu_seconds(pid: int) -> float:
    fields = Path(f"/proc/{pid}/stat").read_text().rpartition(")")[2].split()
    return (int(fields[11]) + int(fields[12])) / os.sysconf("SC_CLK_TCK")


async def start_up(bot: Netduel) -> float:
    """Start it afresh, and return the seconds from the new process until it is in its rooms."""
    if bot.process:
        await bot.stop()
    began = time.perf_counter()
    await bot.start()
    return time.perf_counter() - began
