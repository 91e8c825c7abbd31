"""From an open socket to a welcomed and authenticated client."""

import random
from collections.abc import Callable

from adapters.irc.connection.login import Authenticator, LoginError
from adapters.irc.protocol.dialect import Dialect
from adapters.irc.protocol.lines import IrcLine
from adapters.irc.settings import IrcSettings

_CAPS = {
    "account-notify",
    "account-tag",
    "batch",
    "cap-notify",
    "chghost",
    "draft/relaymsg",
    "extended-join",
    "message-tags",
    "multi-prefix",
    "server-time",
    "userhost-in-names",
}
_MOST_NICKS = 10


class UpgradeError(Exception):
    """The server's `sts` asks for TLS on another port."""

    def __init__(self, port: int) -> None:
        self.port = port


def read_caps(line: IrcLine) -> dict[str, str]:
    """The names and values in a CAP line."""
    parts = (cap.partition("=") for cap in line.reason.split())
    return {name: value for name, _, value in parts}


def sts_number(caps: dict[str, str], key: str) -> int | None:
    """Return a number in the server's `sts` policy, such as its port or duration."""
    for token in caps.get("sts", "").split(","):
        name, _, value = token.partition("=")
        if name == key and value.isascii() and value.isdecimal() and len(value) < 12:
            return int(value)
    return None


def sts_port(settings: IrcSettings, caps: dict[str, str]) -> int | None:
    """Return the TLS port to move to, if the link is in plain text and `sts` names one."""
    port = sts_number(caps, "port")
    return port if not settings.tls and port and port < 2**16 else None


def wanted_caps(settings: IrcSettings, dialect: Dialect) -> set[str]:
    wanted = set(_CAPS)
    # An echo saves the token that a PING would take. A bouncer's own proves nothing.
    if settings.pace and not dialect.is_bouncer:
        wanted.add("echo-message")
    if settings.sasl:
        wanted.add("sasl")
    return wanted


class Handshake(Authenticator):
    """Agrees on capabilities, finds a free nick, and logs in.

    Servers lift their flood limits until the welcome, so nothing here is paced.
    """

    def __init__(
        self, settings: IrcSettings, dialect: Dialect, write: Callable[[str], None]
    ) -> None:
        super().__init__(settings, dialect, write)
        self._nicks_tried = 0

    async def run(self) -> None:
        settings, dialect = self._settings, self._dialect
        if await self._read_offer():
            if port := sts_port(settings, dialect.offered):
                raise UpgradeError(port)
            await self._request(wanted_caps(settings, dialect) & dialect.offered.keys())
            if settings.sasl and "sasl" in dialect.caps:
                await self.authenticate(settings.sasl)
            self._write("CAP END")
        self.awaited = "the bouncer to reach its network" if dialect.is_bouncer else "a welcome"
        await self._next("376", "422")  # the end of the MOTD, by when ISUPPORT is complete
        if not self._logged_in and (login := settings.nickserv or settings.sasl):
            # Whoever has the nick may be the running bot. OFTC would take the nick from it by
            # force, and Undernet allows one login at a time.
            dialect.login_skipped = settings.only_looking and self._nicks_tried > 0
            if not dialect.login_skipped:
                await self.identify(login)

    def _passed_over(self, line: IrcLine) -> None:
        match line.command:
            case "433" | "436" | "437":
                self._try_another_nick()
            case "432":
                raise LoginError(f"the server refuses the nick {line.param(1)}: {line.reason}")
            case "464":
                raise LoginError("the server wants a different password; check `password`")
            case "465":
                raise LoginError(f"the bot is banned from the server: {line.reason}")

    def _try_another_nick(self) -> None:
        nick = self._settings.nick
        self._nicks_tried += 1
        if self._nicks_tried > _MOST_NICKS:
            raise LoginError(f"the nick {nick} is taken, and so are those like it")
        # The longest nick is not known yet; every server allows nine characters or the first try.
        stem = nick[: max(len(nick), 9) - 1]
        first = self._nicks_tried == 1
        self._write(f"NICK {stem}_" if first else f"NICK {nick[:6]}{random.randrange(1000)}")

    async def _read_offer(self) -> bool:
        """Read the capabilities that the server offers. Return False if it has no CAP."""
        dialect = self._dialect
        while (line := await self._next("CAP", "001")).command == "CAP":
            dialect.offered |= read_caps(line)
            if line.param(2) != "*":
                is_soju = "soju.im/bouncer-networks" in dialect.offered
                dialect.is_bouncer = is_soju or line.source == "irc.znc.in"
                return True
        return False

    async def _request(self, caps: set[str]) -> None:
        if caps:
            self._write(f"CAP REQ :{' '.join(sorted(caps))}")
            while (await self._next("CAP")).param(1) not in ("ACK", "NAK"):
                pass
