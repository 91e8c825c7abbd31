"""When each connection to an IRC network came, and when it was last active. A restart forgets it.

Guests are known only by their masks, and many people can share a user@host. This is the evidence
that two masks are two people.
"""

from collections.abc import Iterable
from dataclasses import dataclass
from itertools import count

from cachetools import LRUCache

_MOST = 10_000


@dataclass(slots=True)
class Visit:
    """`came` and `active` are places in the order of events, which may share an instant."""

    came: int
    active: int
    left_at: float | None = None
    stays: bool = False  # it has left the rooms, but not the network
    claims: str = ""  # the mask of a lingering connection that this one may be the return of
    is_waiting: bool = False  # for that connection to answer
    gave_up: int | None = None  # the identity that it lost by not answering


def set_aside(mask: str) -> str:
    """Return the key for an absent guest whose mask another has taken. No nick has a `*`."""
    return mask.replace("!", "*!", 1)


class Visits:
    def __init__(self) -> None:
        self._by_mask: LRUCache[str, Visit] = LRUCache(_MOST)
        self._order = count(1)

    def get(self, mask: str) -> Visit | None:
        return self._by_mask.get(mask)

    def claiming(self, mask: str) -> list[str]:
        return [each for each, visit in self._by_mask.items() if visit.claims == mask]

    def is_waiting(self, mask: str | None) -> bool:
        """Whether it is not yet known if this connection is the return of a lingering one."""
        visit = self._by_mask.get(mask or "")
        return bool(mask and visit and visit.is_waiting and not self.are_two(visit.claims, mask))

    def found(self, masks: Iterable[str]) -> list[str]:
        """Note who is there as the referee joins, and return the new ones: all different people."""
        for visit in self._by_mask.values():
            visit.is_waiting = False  # an outage has dropped the wait's clock
        new, came = [mask for mask in masks if mask not in self._by_mask], next(self._order)
        active = next(self._order)
        self._by_mask.update({mask: Visit(came, active) for mask in new})
        return new

    def active(self, mask: str) -> bool:
        """Note a sign of life, and return whether it is the first since they came or came back."""
        now, visit = next(self._order), self._by_mask.get(mask)
        if visit and visit.left_at is None:
            visit.active = now
            return False
        self._by_mask[mask] = Visit(visit.came if visit and visit.stays else now, now)
        return True

    def left(self, mask: str, now: float, *, stays: bool) -> None:
        if visit := self._by_mask.get(mask):
            visit.left_at, visit.stays = now, stays

    def renamed(self, before: str, after: str) -> None:
        """Move a connection to its new mask. Whoever had that last is set aside."""
        self.active(before)
        if before != after:
            if earlier := self._by_mask.get(after):
                self._by_mask[set_aside(after)] = earlier
            self._by_mask[after] = self._by_mask.pop(before)

    def forget(self, mask: str) -> None:
        self._by_mask.pop(mask, None)

    def are_two(self, earlier: str, later: str) -> bool:
        """Whether the connection with the `earlier` mask was active after the `later` one came."""
        first, second = self._by_mask.get(earlier), self._by_mask.get(later)
        return first is not None and second is not None and first.active > second.came

    def is_silent_since(self, earlier: str, later: str | None) -> bool:
        """Whether the one connection is known to have done nothing since the other came."""
        return later is not None and later in self._by_mask and not self.are_two(earlier, later)
