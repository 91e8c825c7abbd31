"""Logging in again when services come back, or the account is lost. Games go on meanwhile."""

import asyncio

import structlog

from adapters.backoff import Backoff
from adapters.irc.connection.login import Authenticator, LoginError
from adapters.irc.protocol.dialect import Dialect
from adapters.irc.protocol.lines import IrcLine
from adapters.irc.sending.pacer import Outlet
from adapters.irc.settings import IrcSettings, Login

_PATIENCE = 3  # times the usual, since these lines wait their turn
_FIRST_WAIT, _LONGEST_WAIT = 30, 3600  # in units of `first_retry`; services count failures

log = structlog.get_logger()


class Relogin:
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
        """Return why it failed."""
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
