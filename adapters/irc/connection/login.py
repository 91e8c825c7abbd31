"""Logging in to an account, by SASL or a message to the network's service, and doing so again."""

import asyncio
import base64
import re
from collections.abc import Callable
from typing import NamedTuple

import structlog

from adapters.backoff import Backoff
from adapters.irc.protocol.dialect import Dialect, account_named
from adapters.irc.protocol.lines import IrcLine
from adapters.irc.sending.pacer import Outlet
from adapters.irc.settings import IrcSettings, Login

_SASL_CHUNK = 400
_SASL_ENDS = ("902", "903", "904", "905", "906", "907")
_SASL_SUCCESSES = ("903", "907")  # 907: it was logged in already
_IS_SERVICE = ("309", "310", "313")  # in a WHOIS
_REFUSAL = re.compile(
    r"(invalid|incorrect) password|password incorrect|(is not|isn't) (a )?registered"
    r"|(authentication|identify) failed|already using that account",
    re.IGNORECASE,
)
_ACCEPTANCE = re.compile(
    r"successfully identified|authentication successful|now logged in as", re.IGNORECASE
)
_PATIENCE = 3  # times the usual, since these lines wait their turn
_FIRST_WAIT, _LONGEST_WAIT = 30, 3600  # in units of `first_retry`; services count failures

log = structlog.get_logger()


class _Service(NamedTuple):
    address: str  # with "@server", only the real one can receive it
    request: str

    @property
    def nick(self) -> str:
        return self.address.partition("@")[0]


_NICKSERV = _Service("NickServ", "IDENTIFY {account} {password}")
# By ISUPPORT's NETWORK.
_SERVICES = {
    "oftc": _Service("NickServ", "IDENTIFY {password} {account}"),
    "undernet": _Service("X@channels.undernet.org", "LOGIN {account} {password}"),
    "quakenet": _Service("Q@CServe.quakenet.org", "AUTH {account} {password}"),
}


class LoginError(Exception):
    """A login failed. The message says what an operator should do about it."""


class Authenticator:
    """One attempt to log in. While it runs, the link puts every line that comes in `lines`."""

    def __init__(
        self, settings: IrcSettings, dialect: Dialect, write: Callable[[str], None]
    ) -> None:
        self.lines: asyncio.Queue[IrcLine] = asyncio.Queue()
        self.awaited = "a welcome"  # what a timeout should be blamed on
        self._settings = settings
        self._dialect = dialect
        self._write = write
        self._logged_in = False

    async def authenticate(self, login: Login) -> None:
        """Log in by SASL: with the password, or else with the TLS certificate."""
        mechanism = "EXTERNAL" if login.password is None else "PLAIN"
        self.awaited = f"an answer to SASL {mechanism}"
        self._write(f"AUTHENTICATE {mechanism}")
        line = await self._next("AUTHENTICATE", *_SASL_ENDS)
        if line.command == "AUTHENTICATE":
            account, password = login.account, login.password
            proof = "" if password is None else f"{account}\0{account}\0{password}"
            encoded = base64.b64encode(proof.encode()).decode()
            for start in range(0, len(encoded) + 1, _SASL_CHUNK):
                self._write(f"AUTHENTICATE {encoded[start : start + _SASL_CHUNK] or '+'}")
            line = await self._next(*_SASL_ENDS)
        if line.command not in _SASL_SUCCESSES:
            fix = "the password" if login.password else "that tls_cert is added to the account"
            raise LoginError(
                f"SASL {mechanism} login as {login.account} failed ({line.reason}); check {fix}"
            )
        self._logged_in = True

    async def identify(self, login: Login) -> None:
        """Log in by sending the password to NickServ, or to what this network has instead."""
        if login.password is None:
            raise LoginError("the server offers no SASL, which a login by certificate needs")
        # A bouncer stays logged in from one of the bot's visits to the next.
        if self._dialect.is_bouncer and await self._is_logged_in():
            return
        service = _SERVICES.get(self._dialect.tokens.get("NETWORK", "").lower(), _NICKSERV)
        # Where services are absent, anyone might be using their nick.
        if "@" not in service.address and not await self._whois_has(service.nick, *_IS_SERVICE):
            raise LoginError(
                f"cannot log in as {login.account}: the network's {service.nick} is missing, "
                "so the password was not sent"
            )
        self.awaited = f"{service.nick} to accept the login as {login.account}"
        request = service.request.format(account=login.account, password=login.password)
        self._write(f"PRIVMSG {service.address} :{request}")
        while not self._logged_in:
            line = await self._next("900", "ACCOUNT", "NOTICE")
            if line.command != "NOTICE" or line.nick.lower() != service.nick.lower():
                continue
            if _REFUSAL.search(line.reason):
                said = line.reason.replace(login.password, "...")
                raise LoginError(f"{service.nick} refused the login as {login.account}: {said}")
            # Not every server sends a 900 or an ACCOUNT.
            if _ACCEPTANCE.search(line.reason) or (
                self.lines.empty() and await self._is_logged_in()
            ):
                break
        self._dialect.account = account_named(login.account)

    async def _next(self, *commands: str) -> IrcLine:
        while True:
            line = await self.lines.get()
            is_own_account = line.command == "ACCOUNT" and self._dialect.is_me(line.nick)
            if line.command == "900" or (is_own_account and account_named(line.param(0))):
                self._logged_in = True
            if line.command in commands:
                return line
            self._passed_over(line)

    def _passed_over(self, line: IrcLine) -> None:
        """Let a subclass act on a line that was not the one awaited."""

    async def _is_logged_in(self) -> bool:
        return await self._whois_has(self._dialect.nick, "307", "330")

    async def _whois_has(self, nick: str, *numerics: str) -> bool:
        self._write(f"WHOIS {nick}")
        found = False
        notices = []
        while (line := await self._next("318", "NOTICE", *numerics)).command != "318":
            if line.command == "NOTICE":
                notices.append(line)
            elif self._dialect.fold(line.param(1)) == self._dialect.fold(nick):
                found = True
        for notice in notices:  # the service's verdict may be among them
            self.lines.put_nowait(notice)
        return found


class Relogin:
    """Logs in again when services come back or the account is lost. Games go on meanwhile."""

    def __init__(self, settings: IrcSettings, dialect: Dialect, outlet: Outlet) -> None:
        self.is_due = asyncio.Event()
        self._settings = settings
        self._dialect = dialect
        self._outlet = outlet
        self._attempt: Authenticator | None = None

    def hear(self, line: IrcLine) -> None:
        if self._attempt:
            self._attempt.lines.put_nowait(line)

    async def run(self) -> None:
        settings = self._settings
        backoff = Backoff(_FIRST_WAIT * settings.first_retry, _LONGEST_WAIT * settings.first_retry)
        while login := settings.sasl or settings.nickserv:
            await self.is_due.wait()
            self.is_due.clear()
            if failure := await self._try(login):
                log.warning("could not log in again", network=settings.network, reason=failure)
                if self._dialect.account is None:
                    self._outlet.later(backoff.next(), self.is_due.set)
            else:
                log.info("logged in again", network=settings.network)
                backoff.reset()
                self.is_due.clear()  # a server may log out of the old account on the way

    async def _try(self, login: Login) -> str | None:
        """Try once to log in. Return why that failed, or None if it worked."""
        settings = self._settings
        self._attempt = attempt = Authenticator(settings, self._dialect, self._outlet.queue)
        try:
            async with asyncio.timeout(_PATIENCE * settings.patience):
                if settings.sasl and "sasl" in self._dialect.caps:
                    await attempt.authenticate(login)
                else:
                    await attempt.identify(settings.nickserv or login)
        except LoginError as error:
            return str(error)
        except TimeoutError:
            return f"gave up waiting for {attempt.awaited}"
        finally:
            self._attempt = None
        return None
