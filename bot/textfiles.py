"""Files as people really save them."""

import codecs
import io
from pathlib import Path
from typing import BinaryIO, TextIO, cast

from bot.errors import UserError

MAX_BYTES = 2**20


def open_binary(path: Path) -> BinaryIO:
    try:
        return path.open("rb")
    except OSError as error:
        raise UserError(f"Cannot read {path}: {error.strerror}.") from None


def as_text(stream: BinaryIO) -> TextIO:
    """Decode UTF-8, -16 or -32, with any line ending. A bad byte becomes a lone surrogate."""
    buffered = io.BufferedReader(cast(io.RawIOBase, stream))
    encoding = _encoding(buffered.peek(4)[:4])
    errors = "surrogateescape" if encoding == "utf-8-sig" else "replace"
    return io.TextIOWrapper(buffered, encoding, errors)


def is_misencoded(text: str) -> bool:
    try:
        text.encode()
    except UnicodeEncodeError:
        return True
    return False


def read_small(path: Path) -> str:
    """Read a config, voice or password file."""
    with open_binary(path) as stream:
        data = stream.read(MAX_BYTES + 1)
    if len(data) > MAX_BYTES:
        raise UserError(f"{path} is larger than 1 MiB.")
    text = as_text(io.BytesIO(data)).read()
    for number, line in enumerate(text.split("\n"), 1):
        if is_misencoded(line):
            raise UserError(f"{path}, line {number}: this is not UTF-8. Save the file as UTF-8.")
    return text


def _encoding(start: bytes) -> str:
    if start in (codecs.BOM_UTF32_LE, codecs.BOM_UTF32_BE):
        return "utf-32"
    if start[:2] in (codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE):
        return "utf-16"
    # Without a mark, UTF-16 shows in the zero half of each ASCII character.
    if start[1::2] == b"\0\0":
        return "utf-16-le"
    if start[0::2] == b"\0\0":
        return "utf-16-be"
    return "utf-8-sig"
