"""Threads: which event a `ToRoom.thread` stands for."""

from cachetools import LRUCache

from adapters.matrix.link import Link
from adapters.matrix.server.wire import Json

_MOST = 1000


class Threads:
    def __init__(self, link: Link) -> None:
        self._link = link
        self._sent: LRUCache[str, str] = LRUCache(_MOST)  # transaction: event id
        self._latest: LRUCache[str, str] = LRUCache(_MOST)  # root: the bot's last event in it

    def sent(self, transaction: str, event_id: str, root: str | None) -> None:
        if root:
            self._latest[root] = event_id
        self._sent[transaction] = root or event_id

    def root(self, thread: str | None) -> str | None:
        """None means the main timeline, which is also where an unknown thread's messages go."""
        if thread is None or thread.startswith("$"):
            return thread
        saved = self._link.memory.threads
        if thread not in saved and thread in self._sent:
            saved[thread] = self._sent[thread]
            for old in list(saved)[:-_MOST]:
                del saved[old]
            self._link.save()
        return saved.get(thread)

    def relation(self, root: str) -> Json:
        # A client without threads shows it as a reply.
        reply = {"event_id": self._latest.get(root, root)}
        return {
            "rel_type": "m.thread",
            "event_id": root,
            "is_falling_back": True,
            "m.in_reply_to": reply,
        }
