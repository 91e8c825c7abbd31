"""One connection's life: log in, listen, watch for silence, and end."""

import asyncio
import time
from collections.abc import Callable

import structlog

from adapters.events import Person, Sink
from adapters.irc.dialect import account_named
from adapters.irc.inbound import Inbound
from adapters.irc.lines import Line, parse
from adapters.irc.login import Handshake, LoginError
from adapters.irc.pacing import Pacer
from adapters.irc.settings import IrcSettings
from adapters.irc.wire import Wire, explain

log = structlog.get_logger()


class Link:
    def __init__(self, settings: IrcSettings, sink: Sink, on_end: Callable[[str], None]) -> None:
        self._on_end = on_end
        self._settings = settings
        self._loop = asyncio.get_running_loop()
        self._wire = Wire(settings, self._receive, self._lost)
        self.write = self._wire.send_raw
        self.pacer = Pacer(settings.pace, self.write)
        self.inbound = Inbound(settings, self.pacer, sink)
        self.ended: asyncio.Future[None] = self._loop.create_future()
        self._handshake: Handshake | None = Handshake(settings, self.inbound.dialect, self.write)
        self._heard_at = time.monotonic()
        self._whois: dict[str, Line] = {}  # the answer so far, by numeric
        self._whois_nick = ""
        self._whois_done: asyncio.Future[None] | None = None

    async def log_in(self) -> bool:
        """Return False if the link ended instead."""
        task = asyncio.create_task(self._log_in())
        try:
            await asyncio.wait([task, self.ended], return_when=asyncio.FIRST_COMPLETED)
            if task.done():
                task.result()
        finally:
            task.cancel()
        return not self.ended.done()

    async def watch(self) -> None:
        """Return when the link ends, and end it if the server falls silent."""
        settings = self._settings
        pinged_at = 0.0
        while not self.ended.done():
            now = time.monotonic()
            if now - self._heard_at < settings.ping_after:
                wait = self._heard_at + settings.ping_after - now
            elif pinged_at < self._heard_at:
                pinged_at, wait = now, min(settings.ping_after, settings.patience)
                self.pacer.reserve()
                self.write("PING :alive")
            elif (wait := pinged_at + settings.patience - now) <= 0:
                silence = now - self._heard_at
                self.end(f"the server was silent for {silence:.0f} s and did not answer a PING")
            await asyncio.wait([self.ended], timeout=wait)

    async def round_trip(self) -> bool:
        answered: asyncio.Future[None] = self._loop.create_future()
        self.pacer.fence(lambda: answered.set_result(None))
        await asyncio.wait([answered, self.ended], return_when=asyncio.FIRST_COMPLETED)
        return answered.done()

    async def whois(self, nick: str) -> Person | None:
        """Ask who has a nick now. The caller has reserved the tokens."""
        self._whois, self._whois_nick = {}, self.inbound.dialect.fold(nick)
        self._whois_done = self._loop.create_future()
        self.write(f"WHOIS {nick}")
        await asyncio.wait(
            [self._whois_done, self.ended],
            timeout=self._settings.patience,
            return_when=asyncio.FIRST_COMPLETED,
        )
        user, login = self._whois.get("311"), self._whois.get("330")
        if user is None:
            return None
        source = f"{user.param(1)}!{user.param(2)}@{user.param(3)}"
        return self.inbound.roster.person(source, account_named(login.param(2)) if login else None)

    async def quit(self) -> None:
        # Without their receipts, the last lines would be said again at the next start.
        if not self._handshake:
            self.pacer.fence_now(self.inbound.receipts.confirm_all)
        self.write("QUIT :Jacking out")
        await asyncio.wait([self.ended], timeout=0.5)
        self.end("closed")

    def end(self, reason: str) -> None:
        if not self.ended.done():
            self.ended.set_result(None)
            self._on_end(reason)
        self.pacer.stop()
        self._wire.abort()

    async def _log_in(self) -> None:
        settings, handshake = self._settings, self._handshake
        assert handshake is not None
        connected = False
        try:
            async with asyncio.timeout(settings.patience):
                await self._wire.open()
                connected = True
                await handshake.run()
        except LoginError as error:
            self.end(str(error))
        except TimeoutError:
            where = f"{settings.host}:{settings.port}"
            if connected:
                self.end(f"{where}: gave up waiting for {handshake.awaited}")
            else:
                hint = "; if that is a plain-text port, use irc://" if settings.tls else ""
                self.end(f"{where} did not answer; check the host, port and firewall{hint}")
        except OSError as error:
            self.end(explain(error, settings))
        except UnicodeError:
            self.end(f"{settings.host!r} is not a valid host name")
        else:
            self._handshake = None
            self._keep_nick()

    def _keep_nick(self) -> None:
        """Whoever has the bot's nick may give it up where the bot cannot see."""
        self.pacer.later(self._settings.ping_after, self._keep_nick)
        self.pacer.later(self._settings.ping_after, self.inbound.regain_nick)

    def _receive(self, texts: list[str]) -> None:
        self._heard_at = time.monotonic()
        for text in texts:
            if self.ended.done():
                return
            line = parse(text)
            try:
                self._read(line)
            except Exception:
                # The line itself may hold a bid or a password.
                log.exception("line dropped", network=self._settings.network, command=line.command)

    def _read(self, line: Line) -> None:
        match line.command:
            case "PING":
                self.write(f"PONG :{line.param(0)}")
            case "PONG":
                self.pacer.answered(line.reason)
            case "ERROR":
                self._closed(f"the server closed the link: {line.reason}")
            case "311" | "330" | "318" if self._is_about_whois(line):
                self._whois[line.command] = line
                if line.command == "318" and self._whois_done and not self._whois_done.done():
                    self._whois_done.set_result(None)
            case _:
                self.inbound.read(line)
                if self._handshake:
                    self._handshake.lines.put_nowait(line)

    def _is_about_whois(self, line: Line) -> bool:
        return not self._handshake and self.inbound.dialect.fold(line.param(1)) == self._whois_nick

    def _lost(self, error: Exception | None) -> None:
        reason = f"the connection was lost: {error}" if error else "the server closed the link"
        if self._handshake and not self._settings.tls:
            reason += f"; if port {self._settings.port} is for TLS, use ircs://"
        self._closed(reason)

    def _closed(self, reason: str) -> None:
        if self._handshake and any(
            word in reason.lower() for word in ("password", "access denied")
        ):
            reason += "; check `password`"
        self.end(reason)
