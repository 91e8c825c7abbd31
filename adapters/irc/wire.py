"""The socket. This is the one typed module around the `irc` package's connection."""

import asyncio
import re
import socket
import ssl
from collections.abc import Callable

from irc.client_aio import AioConnection, AioReactor
from irc.connection import AioFactory

from adapters.irc.lines import LineBuffer
from adapters.irc.settings import IrcSettings

# Every control character but bold, colour, reset and italic.
_FORBIDDEN = re.compile(r"[\x00\x01\x04-\x0e\x10-\x1c\x1e\x1f\x7f]")
_QUICK_ACK = getattr(socket, "TCP_QUICKACK", None)


class _Protocol(asyncio.BufferedProtocol):
    """Reads into one small buffer, where a plain protocol allocates 256 KiB for each read."""

    def __init__(self, wire: "Wire", loop: asyncio.AbstractEventLoop) -> None:
        self.loop = loop
        self._wire = wire
        self._buffer = memoryview(bytearray(16384))

    def connection_made(self, transport: asyncio.BaseTransport) -> None:
        assert isinstance(transport, asyncio.Transport)
        self._wire.transport = transport
        self._socket = transport.get_extra_info("socket")

    def get_buffer(self, sizehint: int) -> memoryview:
        return self._buffer

    def buffer_updated(self, nbytes: int) -> None:
        self._wire.process_data(bytes(self._buffer[:nbytes]))
        if _QUICK_ACK is not None and self._socket.fileno() >= 0:
            # Servers hold their next line until the last is acknowledged, which can take 40 ms.
            self._socket.setsockopt(socket.IPPROTO_TCP, _QUICK_ACK, 1)

    def connection_lost(self, exc: Exception | None) -> None:
        self._wire.on_lost(exc)


class Wire(AioConnection):  # type: ignore[misc]
    """One connection, used once.

    The library's own reading and writing are replaced: they log every line, passwords and bids
    too, turn quoted bytes into line breaks, and drop the link over one byte that is not UTF-8.
    """

    protocol_class = _Protocol

    def __init__(
        self,
        settings: IrcSettings,
        on_lines: Callable[[list[str]], None],
        on_lost: Callable[[Exception | None], None],
    ) -> None:
        super().__init__(AioReactor(on_connect=self._greet, loop=asyncio.get_running_loop()))
        self.transport: asyncio.Transport | None = None
        self.on_lost = on_lost
        self._on_lines = on_lines
        self._settings = settings
        self._lines = LineBuffer()

    async def open(self) -> None:
        settings = self._settings
        await self.connect(
            settings.host,
            settings.port,
            settings.nick,
            username="netduel",  # some servers refuse characters here that a nick may have
            ircname="Netduel referee",
            connect_factory=AioFactory(ssl=_tls_context(settings) if settings.tls else None),
        )

    def process_data(self, new_data: bytes) -> None:
        self._on_lines(self._lines.feed(new_data))

    def send_raw(self, string: str) -> None:
        """The single place that writes: whatever it is given, it writes one line."""
        if self.transport is not None and not self.transport.is_closing():
            self.transport.write(_FORBIDDEN.sub("", string).encode("utf-8", "replace") + b"\r\n")

    def abort(self) -> None:
        if self.transport is not None:
            self.transport.abort()

    def _greet(self, protocol: object, transport: object) -> None:
        self.send_raw("CAP LS 302")
        if self._settings.password:
            self.send_raw(f"PASS :{self._settings.password}")


class TlsFileError(OSError):
    """A certificate file cannot be used."""


def _tls_context(settings: IrcSettings) -> ssl.SSLContext:
    try:
        context = ssl.create_default_context(cafile=settings.tls_ca)
    except OSError as error:
        raise TlsFileError(f"cannot read tls_ca {settings.tls_ca}: {error.strerror}") from error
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
            return (
                f"the TLS certificate of {where} is not trusted ({error.verify_message}); "
                "check the host name, or name a private authority's file in tls_ca"
            )
        case ssl.SSLError() | ConnectionResetError() if settings.tls:
            return f"TLS with {where} failed; if that is a plain-text port, use irc://"
        case socket.gaierror():
            return f"cannot find the host {settings.host}: {error.strerror}"
        case ConnectionRefusedError():
            return f"{where} refused the connection; check the host and port"
    return f"cannot connect to {where}: {error}"
