"""From an open socket to a welcomed and authenticated client."""

import asyncio
import base64
import random
import re
from collections.abc import Callable

from adapters.irc.dialect import Dialect
from adapters.irc.lines import Line
from adapters.irc.settings import IrcSettings, Login

_CAPS = {
    "account-notify",
    "account-tag",
    "batch",
    "chghost",
    "extended-join",
    "message-tags",
    "multi-prefix",
    "server-time",
    "userhost-in-names",
}
_SASL_CHUNK = 400
_SASL_FAILURES = ("902", "904", "905", "906")
_MOST_NICKS = 10
_NICKSERV_REFUSAL = re.compile(
    r"(invalid|incorrect) password|password incorrect|is not a registered|authentication failed",
    re.IGNORECASE,
)


class LoginError(Exception):
    """Says what an operator should do about it."""


class Handshake:
    """Servers lift their flood limits until the welcome, so nothing here is paced."""

    def __init__(
        self, settings: IrcSettings, dialect: Dialect, write: Callable[[str], None]
    ) -> None:
        self.lines: asyncio.Queue[Line] = asyncio.Queue()
        self.awaited = "a welcome"  # what a timeout should be blamed on
        self._settings = settings
        self._dialect = dialect
        self._write = write
        self._nicks_tried = 0
        self._logged_in = False

    async def run(self) -> None:
        settings = self._settings
        offered = await self._offered_caps()
        if offered is not None:
            wanted = set(_CAPS)
            if settings.pace:
                wanted.add("echo-message")  # saves the tokens that PINGs would take
            if settings.sasl:
                wanted.add("sasl")
            await self._request(wanted & offered)
            if settings.sasl and "sasl" in self._dialect.caps:
                await self._authenticate(settings.sasl)
            self._write("CAP END")
        await self._next("376", "422")  # the end of the MOTD, by when ISUPPORT is complete
        if not self._logged_in and (login := settings.nickserv or settings.sasl):
            await self._identify(login)

    async def _next(self, *commands: str) -> Line:
        while (line := await self.lines.get()).command not in commands:
            match line.command:
                case "433" | "436" | "437":
                    self._try_another_nick()
                case "432":
                    raise LoginError(f"the server refuses the nick {line.param(1)}: {line.reason}")
                case "464":
                    raise LoginError("the server wants a different password; check `password`")
                case "465":
                    raise LoginError(f"the bot is banned from the server: {line.reason}")
                case "900":
                    self._logged_in = True
        return line

    def _try_another_nick(self) -> None:
        nick = self._settings.nick
        self._nicks_tried += 1
        if self._nicks_tried > _MOST_NICKS:
            raise LoginError(f"the nick {nick} is taken, and so are those like it")
        # The longest nick is not known yet; every server allows nine characters or the first try.
        stem = nick[: max(len(nick), 9) - 1]
        first = self._nicks_tried == 1
        self._write(f"NICK {stem}_" if first else f"NICK {nick[:6]}{random.randrange(1000)}")

    async def _offered_caps(self) -> set[str] | None:
        """Return None for a server that has no CAP."""
        offered = set()
        while (line := await self._next("CAP", "001")).command == "CAP":
            offered |= {cap.partition("=")[0] for cap in line.reason.split()}
            if line.param(2) != "*":
                return offered
        return None

    async def _request(self, caps: set[str]) -> None:
        if caps:
            self._write(f"CAP REQ :{' '.join(sorted(caps))}")
            while (answer := (await self._next("CAP")).param(1)) not in ("ACK", "NAK"):
                pass
            if answer == "ACK":
                self._dialect.caps = caps

    async def _authenticate(self, login: Login) -> None:
        mechanism = "EXTERNAL" if login.password is None else "PLAIN"
        self.awaited = f"an answer to SASL {mechanism}"
        self._write(f"AUTHENTICATE {mechanism}")
        line = await self._next("AUTHENTICATE", *_SASL_FAILURES)
        if line.command == "AUTHENTICATE":
            account, password = login.account, login.password
            proof = "" if password is None else f"{account}\0{account}\0{password}"
            encoded = base64.b64encode(proof.encode()).decode()
            for start in range(0, len(encoded) + 1, _SASL_CHUNK):
                self._write(f"AUTHENTICATE {encoded[start : start + _SASL_CHUNK] or '+'}")
            line = await self._next("903", *_SASL_FAILURES)
        if line.command != "903":
            fix = "the password" if login.password else "that tls_cert is added to the account"
            raise LoginError(
                f"SASL {mechanism} login as {login.account} failed ({line.reason}); check {fix}"
            )
        self._logged_in = True
        self.awaited = "a welcome"

    async def _identify(self, login: Login) -> None:
        if login.password is None:
            raise LoginError("the server offers no SASL, which a login by certificate needs")
        # Where services are absent, anyone might be using their nick.
        if not await self._whois_has("NickServ", "310", "313"):
            raise LoginError(
                f"cannot log in as {login.account}: the network's NickServ is missing, "
                "so the password was not sent"
            )
        self.awaited = f"NickServ to accept the login as {login.account}"
        self._write(f"PRIVMSG NickServ :IDENTIFY {login.account} {login.password}")
        while not self._logged_in and (line := await self._next("900", "NOTICE")).command != "900":
            if line.nick.lower() != "nickserv":
                continue
            if _NICKSERV_REFUSAL.search(line.reason):
                said = line.reason.replace(login.password, "...")
                raise LoginError(f"NickServ refused the login as {login.account}: {said}")
            # Not every server sends a 900.
            if self.lines.empty() and await self._whois_has(self._dialect.nick, "307", "330"):
                return

    async def _whois_has(self, nick: str, *numerics: str) -> bool:
        self._write(f"WHOIS {nick}")
        found = False
        notices = []
        while (line := await self._next("318", "NOTICE", *numerics)).command != "318":
            if line.command == "NOTICE":
                notices.append(line)
            else:
                found = True
        for notice in notices:  # NickServ's verdict may be among them
            self.lines.put_nowait(notice)
        return found
