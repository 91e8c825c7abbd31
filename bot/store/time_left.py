"""The seconds that each clock had left, by its owner's key, so that an outage refills none."""

from bot.store.memo import remembered
from bot.store.repository import Repository


class TimeLeft(Repository):
    @remembered
    def of(self, key: str) -> float | None:
        seconds: float | None = self._value("SELECT seconds FROM time_left WHERE owner = ?", key)
        return seconds

    def keep(self, key: str, seconds: float) -> None:
        self._run("REPLACE INTO time_left VALUES (?, ?)", key, seconds)

    def forget(self, key: str) -> None:
        if self.of(key) is not None:
            self._run("DELETE FROM time_left WHERE owner = ?", key)
