"""What a restart must not forget of a server: its need of TLS, a flood kill, the voices lent."""

import json
import time
from dataclasses import asdict, dataclass, field, replace
from typing import Self

from adapters.irc.settings import IrcSettings, Pace

_KILL_REMEMBERED = 24 * 3600


@dataclass(frozen=True)
class LearntLimits:
    """Stored as JSON in the network's read position, so the fields' names must not change."""

    host: str
    configured: float = 0  # the throttle's rate; a change of it ends the slowness after a kill
    tls_port: int = 0  # from `sts`
    tls_until: float = 0
    per_second: float = 1  # the ceiling since a flood kill
    burst: int = 1
    slow_until: float = 0
    voiced: list[str] = field(default_factory=list)  # see `Voices.loans`

    @classmethod
    def read(cls, position: str | None, settings: IrcSettings) -> Self:
        """Parse a stored position. One from another host or kind of network is ignored."""
        fresh = cls(settings.host, settings.pace.per_second if settings.pace else 0)
        try:
            learnt = cls(**json.loads(position or "{}"))
        except (ValueError, TypeError):
            return fresh
        if learnt.configured != fresh.configured:
            learnt = replace(learnt, configured=fresh.configured, slow_until=0)
        return learnt if learnt.host == fresh.host else fresh

    @property
    def position(self) -> str:
        return json.dumps(asdict(self))

    @property
    def ceiling(self) -> Pace | None:
        """The slower pace to keep for a day after a flood kill, or None."""
        return Pace(self.per_second, self.burst) if time.time() < self.slow_until else None

    def after_kill(self, ceiling: Pace) -> Self:
        until = time.time() + _KILL_REMEMBERED
        return replace(self, per_second=ceiling.per_second, burst=ceiling.burst, slow_until=until)

    def with_tls(self, port: int, seconds: int) -> Self:
        return replace(self, tls_port=port, tls_until=time.time() + seconds)

    def secured(self, settings: IrcSettings) -> IrcSettings:
        """Return the settings, moved to TLS if the server's `sts` policy still requires it."""
        if settings.tls or time.time() >= self.tls_until:
            return settings
        return replace(settings, tls=True, port=self.tls_port)
