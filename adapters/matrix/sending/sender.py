"""Sending one message at a time, at the homeserver's pace, in its thread, and encrypted."""

from collections.abc import Callable

from cachetools import LRUCache

from adapters.matrix.link import Link
from adapters.matrix.room_state import Room
from adapters.matrix.sending import offers
from adapters.matrix.sending.read_receipts import ReadReceipts
from adapters.matrix.sending.render import render
from adapters.matrix.sending.room_keys import RoomKeys
from adapters.matrix.server.homeserver import LimitedError, OutageError, path
from adapters.matrix.server.wire import Json, string
from adapters.text import Text

# Where a message may go at this moment, if anywhere.
FindRoom = Callable[[], Room | None]

_SHARE_SECONDS = 5
_MOST_THREADS = 1000


class Sender:
    def __init__(self, link: Link) -> None:
        self._link = link
        self.threads = Threads(link)
        self.read_receipts = ReadReceipts(link)
        self._room_keys: RoomKeys | None = None

    def _keys_for(self, room: Room) -> RoomKeys | None:
        keys = self._link.keys
        if keys and not (self._room_keys and self._room_keys.keys is keys):
            self._room_keys = RoomKeys(self._link, keys)
        return self._room_keys if room.encrypted else None

    def is_ready(self, room: Room) -> bool:
        """Whether a room's members could read a message now, with no wait for another server."""
        keys = self._keys_for(room)
        return not keys or all(map(self._link.is_local, room.joined)) or keys.is_shared(room)

    async def prepare(self, room: Room) -> bool:
        """Share a room's key, and return whether that was done within a few seconds."""
        keys = self._keys_for(room)
        return not keys or await keys.share(room, _SHARE_SECONDS)

    async def post(
        self,
        find_room: FindRoom,
        text: Text,
        transaction: str,
        thread: str | None = None,
        offered: tuple[str, ...] = (),
    ) -> bool:
        """Return True once the server has the message, or False if it has no room to go to."""
        room = find_room()
        if room is None:
            return False
        root = self.threads.root(thread)
        for index, content in enumerate(render(text, room.joined)):
            piece = f"{transaction}.{index}" if index else transaction
            if root:
                content["m.relates_to"] = self.threads.relation(root)
            event_id = await self._put(find_room, content, piece)
            if event_id is None:
                return False
            self.threads.sent(piece, event_id, root)
            if offered:
                offers.note(self._link, room.id, event_id, offered)
        return True

    async def _put(self, find_room: FindRoom, content: Json, transaction: str) -> str | None:
        link = self._link
        # The room is looked for again after every wait: it may have stopped being private.
        while (room := find_room()) and link.keys:
            if keys := self._keys_for(room):
                await keys.hand_out(room)
            await link.pace.ready(spend=True)
            if find_room() is not room or keys is not self._keys_for(room):
                link.pace.refund()
                continue
            kind = "m.room.encrypted" if keys else "m.room.message"
            body = keys.encrypt(room, content) if keys else content
            try:
                where = path("rooms", room.id, "send", kind, transaction)
                answer = await link.server.ask("PUT", where, body)
            except LimitedError as limit:
                link.pace.refused(limit.wait)
                continue
            if not (event_id := string(answer, "event_id")):
                raise OutageError("the homeserver gave no event id for a message")
            link.evidence.spoke(room.id, event_id)
            self.read_receipts.answered(room.id)
            return event_id
        return None


class Threads:
    """Maps a `ToRoom.thread`, which may be a transaction id, to the thread's first event."""

    def __init__(self, link: Link) -> None:
        self._link = link
        self._sent: LRUCache[str, str] = LRUCache(_MOST_THREADS)  # transaction: event id
        self._latest: LRUCache[str, str] = LRUCache(_MOST_THREADS)  # root: the bot's last event

    def sent(self, transaction: str, event_id: str, root: str | None) -> None:
        if root:
            self._latest[root] = event_id
        self._sent[transaction] = root or event_id

    def root(self, thread: str | None) -> str | None:
        """Return a thread's first event. None is the main timeline, as for an unknown thread."""
        if thread is None or thread.startswith("$"):
            return thread
        saved = self._link.memory.threads
        if thread not in saved and thread in self._sent:
            saved[thread] = self._sent[thread]
            for old in list(saved)[:-_MOST_THREADS]:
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
