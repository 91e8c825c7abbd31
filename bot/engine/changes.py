"""Telling readers, such as the site, that a commit, a clock or the config changed something."""

from collections.abc import Callable
from dataclasses import dataclass, field


@dataclass
class Changes:
    """Counts changes. It does not say what changed, so none can be left out: readers look again."""

    count: int = 0
    # They are called on the writer's path, so they may only set flags.
    listeners: list[Callable[[], None]] = field(default_factory=list)

    def note(self) -> None:
        self.count += 1
        for listener in self.listeners:
            listener()
