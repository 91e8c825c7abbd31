"""Judging whether a player on another homeserver could have answered a prompt in time.

Their server must have had the prompt, and its own traffic must be reaching ours: each direction can
lag alone. A server sends its events in order, so once something from after a deadline has come, so
has every move from before it.
"""

from collections import deque
from collections.abc import Callable
from typing import NamedTuple

from cachetools import LRUCache

from adapters.matrix.server.wire import Json, objects, part, sent_at, server_of, string

_MOST = 5000
_MOST_EACH = 500
_SKEW_SECONDS = 1  # a stamp that is further ahead of our clock than this proves nothing


class _Reading(NamedTuple):
    """Proof, from a read receipt or a reply, that another server had one of our events."""

    sent: float  # when our server had the event
    learnt: float  # when we learnt that theirs had it too


class Evidence:
    def __init__(self, bot: str, monotonic: Callable[[], float], wall: Callable[[], float]) -> None:
        self._monotonic = monotonic
        self._wall = wall
        self._home = server_of(bot)
        self._ours: LRUCache[str, float] = LRUCache(_MOST)  # our server's events: when
        self._spoken: LRUCache[str, deque[float]] = LRUCache(_MOST)  # the bot's, by room
        self._readings: LRUCache[str, deque[_Reading]] = LRUCache(_MOST)  # by server
        self._heard: LRUCache[str, float] = LRUCache(_MOST)  # by server: all up to then has come

    def spoke(self, room_id: str, event_id: str) -> None:
        """Note when the bot sent an event."""
        sent = self._ours.setdefault(event_id, self._monotonic())
        self._spoken.setdefault(room_id, deque(maxlen=_MOST_EACH)).append(sent)

    def take(self, update: Json) -> None:
        """Note the events and read receipts in one room's part of a sync."""
        for event in objects(part(update, "timeline"), "events"):
            server = server_of(string(event, "sender"))
            if server == self._home:
                self._ours.setdefault(string(event, "event_id"), self._monotonic())
            else:
                reply = part(event, "content", "m.relates_to", "m.in_reply_to")
                self._note(server, string(reply, "event_id"), sent_at(event))
        for event in objects(part(update, "ephemeral"), "events"):
            for event_id in (receipts := part(event, "content")):
                for user in (readers := part(receipts, event_id, "m.read")):
                    self._note(server_of(user), event_id, sent_at(part(readers, user), "ts"))

    def _note(self, server: str, read: str, stamp: float) -> None:
        """Note something from another server, stamped `stamp`, that may refer to event `read`."""
        now, age = self._monotonic(), self._wall() - stamp
        heard = [self._heard.get(server, float("-inf"))]
        if age > -_SKEW_SECONDS:
            heard.append(now - age - _SKEW_SECONDS)
        if (sent := self._ours.get(read)) is not None:
            heard.append(sent)
            readings = self._readings.setdefault(server, deque(maxlen=_MOST_EACH))
            if not readings or sent > readings[-1].sent:
                readings.append(_Reading(sent, now))
        self._heard[server] = max(heard)

    def vouches_for(self, user: str, room_ids: list[str], asked: float, due: float) -> bool:
        """Whether their server had the prompt in time, and was heard from after the deadline.

        `asked` and `due` are seconds ago. The prompt is the bot's last message in these rooms by
        `asked`.
        """
        server, now = server_of(user), self._monotonic()
        if server == self._home:
            return True
        start, deadline = now - asked, now - due
        spoken = (sent for room_id in room_ids for sent in self._spoken.get(room_id, ()))
        prompt = max((sent for sent in spoken if sent <= start), default=start)
        # A prompt that came with less than half of the time left did not come in time.
        in_time = any(
            reading.sent >= prompt and reading.learnt <= (start + deadline) / 2
            for reading in self._readings.get(server, ())
        )
        return in_time and self._heard[server] >= deadline if server in self._heard else False
