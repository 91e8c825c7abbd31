"""One connection's life: log in, listen, watch for silence, and end."""

import asyncio
import re
import time
from collections.abc import Callable

import structlog

from adapters.events import Person, Sink
from adapters.irc.connection.handshake import (
    Handshake,
    UpgradeError,
    read_caps,
    sts_port,
    wanted_caps,
)
from adapters.irc.connection.inbound import Inbound
from adapters.irc.connection.login import LoginError, Relogin
from adapters.irc.connection.wire import Wire, explain
from adapters.irc.protocol.dialect import account_named
from adapters.irc.protocol.lines import IrcLine, parse
from adapters.irc.sending.pace import PaceEstimate
from adapters.irc.sending.pacer import Pacer
from adapters.irc.settings import IrcSettings

# What a bouncer says when it has no network behind it, by how its own source starts.
_NO_UPSTREAM = {
    "*status!": r"(?i)disconnected from IRC|not connected to IRC|cannot connect to IRC"
    r"|error from server|connection (timed out|refused)",  # ZNC
    "BouncerServ!BouncerServ@BouncerServ": r"^(disconnected from|failed connecting)",  # soju
}
_FENCE_PATIENCE = 3  # times `patience`: a server that throttles reads a full window first

log = structlog.get_logger()


class Link:
    """One connection to the server, with all the state that lasts only as long as it does."""

    def __init__(
        self,
        settings: IrcSettings,
        estimate: PaceEstimate | None,
        sink: Sink,
        on_end: Callable[[str], None],
    ) -> None:
        self._on_end = on_end
        self.settings = settings
        self._loop = asyncio.get_running_loop()
        self._wire = Wire(settings, self._receive, self._lost)
        self.write = self._wire.send_raw
        self.pacer = Pacer(estimate, self.write, self._loop)
        self.inbound = Inbound(settings, self.pacer, sink)
        self.pacer.on_answer = self.inbound.confirmations.answered
        self.ended: asyncio.Future[None] = self._loop.create_future()
        self.upgrade_port: int | None = None  # set if it ended to move to TLS
        self._dialect = self.inbound.dialect
        self._handshake: Handshake | None = Handshake(settings, self._dialect, self.write)
        self.relogin = Relogin(settings, self._dialect, self.pacer)
        self._heard_at = time.monotonic()
        self._whois: dict[str, IrcLine] = {}  # the answer so far, by numeric
        self._whois_nick = ""
        self._whois_done: asyncio.Future[None] | None = None

    async def log_in(self) -> bool:
        """Connect and log in. Return False if the link ended instead."""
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
        settings = self.settings
        pinged_at = 0.0
        while not self.ended.done():
            now = time.monotonic()
            if (wait := self.pacer.unanswered_for) > _FENCE_PATIENCE * settings.patience:
                self.end(f"the network has not answered for {wait:.0f} s")
            elif now - self._heard_at < settings.ping_after:
                wait = self._heard_at + settings.ping_after - now
            elif pinged_at < self._heard_at:
                pinged_at, wait = now, min(settings.ping_after, settings.patience)
                self.pacer.fence_now()
            elif (wait := pinged_at + settings.patience - now) <= 0:
                silence = now - self._heard_at
                self.end(f"the server was silent for {silence:.0f} s and did not answer a PING")
            await asyncio.wait([self.ended], timeout=wait)

    async def round_trip(self) -> bool:
        """Wait until the server has answered all that was sent. Return False if the link ends."""
        answered: asyncio.Future[None] = self._loop.create_future()
        self.pacer.fence(lambda: answered.set_result(None))
        await asyncio.wait([answered, self.ended], return_when=asyncio.FIRST_COMPLETED)
        return answered.done()

    async def whois(self, nick: str) -> Person | None:
        """Ask who has a nick now. The caller has reserved the tokens."""
        self._whois, self._whois_nick = {}, self._dialect.fold(nick)
        self._whois_done = self._loop.create_future()
        self.pacer.write(f"WHOIS {nick}")
        await asyncio.wait(
            [self._whois_done, self.ended],
            timeout=self.settings.patience,
            return_when=asyncio.FIRST_COMPLETED,
        )
        user, login = self._whois.get("311"), self._whois.get("330")
        self._whois_done.cancel()
        if user is None:
            return None
        source = f"{user.param(1)}!{user.param(2)}@{user.param(3)}"
        return self.inbound.roster.person(source, account_named(login.param(2)) if login else None)

    async def quit(self) -> None:
        # Without their confirmations, the last lines would be said again at the next start.
        if not self._handshake:
            self.pacer.fence_now()
            if self._dialect.is_bouncer:  # it would hang up before the network had answered
                await asyncio.wait([self.ended], timeout=0.4)
        self.write(f"QUIT :{self.settings.phrases.goodbye}")
        await asyncio.wait([self.ended], timeout=0.5)
        self.end("closed")

    def end(self, reason: str) -> None:
        if not self.ended.done():
            self.ended.set_result(None)
            self._on_end(reason)
        self.pacer.stop()
        self._wire.abort()

    async def _log_in(self) -> None:
        settings, handshake = self.settings, self._handshake
        assert handshake is not None
        connected = False
        try:
            async with asyncio.timeout(settings.patience):
                await self._wire.open()
                connected = True
                await handshake.run()
        except LoginError as error:
            self.end(str(error))
        except UpgradeError as upgrade:
            self._upgrade(upgrade.port)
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
            self._settle_in()

    def _upgrade(self, port: int) -> None:
        self.upgrade_port = port
        self.end(f"the server asks for TLS, on port {port}")

    def _settle_in(self) -> None:
        """Do what follows a login: set bot mode, send `on_connect`, and watch for the nick."""
        dialect = self._dialect
        if dialect.is_bouncer:
            # It answers a PING itself, so ask what only the network can answer. A check asks
            # something else, because all who share the session get each answer.
            question = "ISON" if self.settings.only_looking else "USERHOST"
            self.pacer.question = lambda serial: f"{question} {dialect.nick}"
        if self.settings.only_looking:
            return
        if re.fullmatch("[A-Za-z]", mode := dialect.tokens.get("BOT", "")):
            self.pacer.queue(f"MODE {dialect.nick} +{mode}")
        for line in self.settings.on_connect:
            self.pacer.queue(line.replace("{nick}", dialect.nick))
        self._keep_nick()

    def _keep_nick(self) -> None:
        """Ask for the configured nick now and then, since its holder may give it up unseen."""
        self.pacer.later(self.settings.ping_after, self._keep_nick)
        self.pacer.later(self.settings.ping_after, self.inbound.regain_nick)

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
                log.exception("line dropped", network=self.settings.network, command=line.command)

    def _read(self, line: IrcLine) -> None:
        match line.command:
            case "PRIVMSG" if not self._dialect.is_bouncer:
                self.inbound.read(line)
            case "PING":
                self.write(f"PONG :{line.param(0)}")
            case "PONG":
                self.pacer.answered(line.reason)
            case "302" | "303" if self._is_bouncers_answer(line):
                self.pacer.answered(None)
            case "PRIVMSG" | "NOTICE" if self._is_about_upstream(line):
                self.end(f"the bouncer has lost its network: {line.reason}")
            case "CAP":
                self._caps_changed(line)
            case "ERROR":
                self._closed(f"the server closed the link: {line.reason}")
            case "311" | "330" | "318" if self._is_about_whois(line):
                self._whois[line.command] = line
                if line.command == "318" and self._whois_done and not self._whois_done.done():
                    self._whois_done.set_result(None)
            case _:
                had_account = self._dialect.account
                self.inbound.read(line)
                if had_account and not self._dialect.account:
                    self.relogin.is_due.set()
        if self._handshake:
            self._handshake.lines.put_nowait(line)
        self.relogin.hear(line)

    def _caps_changed(self, line: IrcLine) -> None:
        dialect, caps = self._dialect, read_caps(line)
        had_accounts = dialect.has_accounts
        match line.param(1):
            case "NEW":
                dialect.offered |= caps
                wanted = (wanted_caps(self.settings, dialect) & caps.keys()) - dialect.caps
                if port := sts_port(self.settings, caps):
                    self._upgrade(port)
                elif wanted:
                    self.pacer.queue(f"CAP REQ :{' '.join(sorted(wanted))}")
            case "ACK":
                dialect.caps |= caps.keys()
                if "sasl" in caps and not self._handshake:
                    self.relogin.is_due.set()
                if dialect.has_accounts and not had_accounts:
                    self.inbound.rooms.ask_who_is_everywhere()
            case "DEL":
                dialect.caps -= caps.keys()
                if had_accounts and not dialect.has_accounts:
                    self.end("the server no longer tells of logins, so no account can be trusted")

    def _is_bouncers_answer(self, line: IrcLine) -> bool:
        expected = "303" if self.settings.only_looking else "302"
        return self._dialect.is_bouncer and line.command == expected

    def _is_about_upstream(self, line: IrcLine) -> bool:
        return self._dialect.is_bouncer and any(
            line.source.startswith(source) and re.search(words, line.reason)
            for source, words in _NO_UPSTREAM.items()
        )

    def _is_about_whois(self, line: IrcLine) -> bool:
        is_awaited = self._whois_done is not None and not self._whois_done.done()
        return is_awaited and self._dialect.fold(line.param(1)) == self._whois_nick

    def _lost(self, error: Exception | None) -> None:
        reason = f"the connection was lost: {error}" if error else "the server closed the link"
        if self._handshake and not self.settings.tls:
            reason += f"; if port {self.settings.port} is for TLS, use ircs://"
        self._closed(reason)

    def _closed(self, reason: str) -> None:
        if self._handshake and any(
            word in reason.lower() for word in ("password", "access denied")
        ):
            reason += "; check `password`"
        self.end(reason)
