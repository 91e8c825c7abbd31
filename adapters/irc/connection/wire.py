"""The socket.

The `irc` package's connection is not used: it logs every line, passwords and bids too, turns quoted
bytes into line breaks, drops the link over one byte that is not UTF-8, and takes 5 MiB to import.
"""

import asyncio
import socket
import ssl
from collections.abc import Callable

from adapters.irc.protocol.lines import LineBuffer
from adapters.irc.settings import IrcSettings

# Every control character but bold, colour, reset and italic.
_FORBIDDEN = bytes({*range(0x20), 0x7F} - set(b"\x02\x03\x0f\x1d"))
CTCP_PING = " :\x01PING netduel\x01"  # the one ending of a line that keeps its control characters
_QUICK_ACK = getattr(socket, "TCP_QUICKACK", None)


class Wire(asyncio.BufferedProtocol):
    """One TCP or TLS connection, which carries lines both ways. It is used once."""

    def __init__(
        self,
        settings: IrcSettings,
        on_lines: Callable[[list[str]], None],
        on_lost: Callable[[Exception | None], None],
    ) -> None:
        self.transport: asyncio.Transport | None = None
        self._on_lost = on_lost
        self._on_lines = on_lines
        self._settings = settings
        self._buffer = memoryview(bytearray(16384))  # a plain protocol allocates 256 KiB a read
        self._lines = LineBuffer()
        # A line goes at once. Those that follow it in one pass of the event loop share a write.
        self._following: list[bytes] | None = None

    async def open(self) -> None:
        settings, loop = self._settings, asyncio.get_running_loop()
        tls = _tls_context(settings) if settings.tls else None
        await loop.create_connection(lambda: self, settings.host, settings.port, ssl=tls)
        self.send_raw("CAP LS 302")
        if settings.password:
            self.send_raw(f"PASS :{settings.password}")
        self.send_raw(f"NICK {settings.nick}")
        # Not the nick, since some servers refuse characters here that a nick may have.
        self.send_raw("USER netduel 0 * :Netduel referee")

    def connection_made(self, transport: asyncio.BaseTransport) -> None:
        assert isinstance(transport, asyncio.Transport)
        self.transport = transport
        self._socket = transport.get_extra_info("socket")

    def get_buffer(self, sizehint: int) -> memoryview:
        return self._buffer

    def buffer_updated(self, nbytes: int) -> None:
        self._on_lines(self._lines.feed(bytes(self._buffer[:nbytes])))
        if _QUICK_ACK is not None and self._socket.fileno() >= 0:
            # Servers hold their next line until the last is acknowledged, which can take 40 ms.
            self._socket.setsockopt(socket.IPPROTO_TCP, _QUICK_ACK, 1)

    def connection_lost(self, exc: Exception | None) -> None:
        self._on_lost(exc)

    def send_raw(self, string: str) -> None:
        """Write exactly one line. Line breaks and most other control characters are removed."""
        ending = CTCP_PING if string.endswith(CTCP_PING) else ""
        line = string.removesuffix(ending).encode("utf-8", "replace").translate(None, _FORBIDDEN)
        line += f"{ending}\r\n".encode()
        if self._following is None:
            self._write(line)
            self._following = []
            asyncio.get_running_loop().call_soon(self._flush)
        else:
            self._following.append(line)

    def abort(self) -> None:
        if self.transport is not None:
            self._flush()
            self.transport.abort()

    def _flush(self) -> None:
        lines, self._following = self._following, None
        if lines:
            self._write(b"".join(lines))

    def _write(self, data: bytes) -> None:
        if self.transport is not None and not self.transport.is_closing():
            self.transport.write(data)


class TlsFileError(OSError):
    """A certificate file cannot be used."""


def _tls_context(settings: IrcSettings) -> ssl.SSLContext:
    try:
        context = ssl.create_default_context(cafile=settings.tls_ca)
    except OSError as error:
        raise TlsFileError(f"cannot read tls_ca {settings.tls_ca}: {error.strerror}") from error
    if settings.tls_ca:  # or Python 3.13 refuses an authority made by a plain `openssl req -x509`
        context.verify_flags &= ~ssl.VERIFY_X509_STRICT
    if settings.tls_cert:
        try:
            # With no password given, OpenSSL would stop to ask for one on the terminal.
            context.load_cert_chain(settings.tls_cert, password="")
        except OSError as error:
            raise TlsFileError(
                f"cannot read tls_cert {settings.tls_cert}, which must be a PEM file with a "
                f"certificate and its unencrypted key: {error.strerror}"
            ) from error
    return context


def explain(error: OSError, settings: IrcSettings) -> str:
    """Say why a connection could not be made, and what to check."""
    where = f"{settings.host}:{settings.port}"
    match error:
        case TlsFileError():
            return str(error)
        case ssl.SSLCertVerificationError():
            fix = (
                "and that it was signed by" if settings.tls_ca else "or name a private authority in"
            )
            return (
                f"the TLS certificate of {where} is not trusted ({error.verify_message}); "
                f"check the host name, {fix} tls_ca"
            )
        case ssl.SSLError() | ConnectionResetError() if settings.tls:
            return f"TLS with {where} failed; if that is a plain-text port, use irc://"
        case socket.gaierror():
            return f"cannot find the host {settings.host}: {error.strerror}"
        case ConnectionRefusedError():
            return f"{where} refused the connection; check the host and port"
    return f"cannot connect to {where}: {error}"
