"""Where the console reads and writes, and the plain way to do it: pipes and files."""

import asyncio
import io
import os
from typing import BinaryIO, Protocol, TextIO

from adapters.text import Text, bare, clean

# Far above the limit for a command, so that a line cut here is still refused as too long.
LONGEST_LINE = 8192


class Screen(Protocol):
    async def read(self, speaker: str) -> str | None:
        """Return the next line, or None at the end of the input."""

    def echo(self, label: str, words: str) -> None:
        """Show what was read, unless it can be seen already."""

    def show(self, label: str, text: Text) -> None: ...


class Pipe:
    """Writes a transcript with no escapes in it."""

    def __init__(self, source: BinaryIO, output: TextIO) -> None:
        self._source = source
        self._output = output
        self._unread = b""
        self._unheard = False

    async def read(self, speaker: str) -> str | None:
        while b"\n" not in self._unread:
            chunk = await self._chunk()
            if not chunk and not self._unread:
                return None
            self._unread = self._unread[:LONGEST_LINE] + (chunk or b"\n")
        line, _, self._unread = self._unread.partition(b"\n")
        return None if self._unheard else line[:LONGEST_LINE].decode("utf-8-sig", "replace")

    def echo(self, label: str, words: str) -> None:
        encoding = self._output.encoding or "utf-8"
        try:
            self._output.write(f"{label} {words}\n".encode(encoding, "replace").decode(encoding))
            self._output.flush()
        except BrokenPipeError:
            # As after `| head`. Python flushes again at exit, so give that somewhere to go.
            self._unheard = True
            nowhere = os.open(os.devnull, os.O_WRONLY)
            os.dup2(nowhere, self._output.fileno())
            os.close(nowhere)

    def show(self, label: str, text: Text) -> None:
        self.echo(label, clean(bare(text)))

    async def _chunk(self) -> bytes:
        """Wait on the event loop: a thread blocked in a read would hold up the exit."""
        try:
            descriptor = self._source.fileno()
        except io.UnsupportedOperation:
            return self._source.read(LONGEST_LINE)
        loop = asyncio.get_running_loop()
        readable = asyncio.Event()
        try:
            loop.add_reader(descriptor, readable.set)
        except (PermissionError, NotImplementedError):
            await asyncio.sleep(0)  # a file or /dev/null, which is always ready
        else:
            try:
                await readable.wait()
            finally:
                loop.remove_reader(descriptor)
        return os.read(descriptor, LONGEST_LINE)
