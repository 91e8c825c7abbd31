"""What an IRC connection needs to know."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from pathlib import Path

from adapters.interface import Phrases


@dataclass(frozen=True)
class Login:
    account: str
    password: str | None = field(default=None, repr=False)  # None: SASL EXTERNAL


@dataclass(frozen=True)
class Pace:
    per_second: float = 1
    burst: int = 5


@dataclass(frozen=True)
class IrcSettings:
    network: str  # its name in the config, for the log
    host: str
    port: int
    tls: bool
    nick: str = "Netduel"
    tls_ca: Path | None = None
    tls_cert: Path | None = None  # a PEM file with the client certificate and its key
    password: str | None = field(default=None, repr=False)
    sasl: Login | None = None  # falls back to NickServ where the server has no SASL
    nickserv: Login | None = None
    channel_keys: Mapping[str, str] = field(default_factory=dict, repr=False)
    on_connect: tuple[str, ...] = field(default=(), repr=False)  # raw lines, after the login
    phrases: Phrases = field(default_factory=Phrases)
    only_looking: bool = False  # for a check, which may share a running bot's session
    pace: Pace | None = field(default_factory=Pace)  # None: unthrottled
    ping_after: float = 30  # seconds of silence before the server is asked for a sign of life
    patience: float = 30  # seconds to wait for that sign, for a login, or for a join
    first_retry: float = 1  # seconds before the first new attempt at a link or a room
