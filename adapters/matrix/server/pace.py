"""The account's limit on room events, learnt from the homeserver's own refusals."""

import asyncio
import time
from collections.abc import Callable

_BURST = 10  # Synapse's default. A refusal corrects it if it is too generous
_TRUST_SECONDS = 60  # after this the server is tried early, in case the limit has been lifted
_PAST_THE_NEXT = 1.2  # of the wait for a token, by when a message that wanted it has taken it
_SYNAPSE_EVENT_SECONDS, _SYNAPSE_ROOM_SECONDS = 5, 62.5
_TOKENS_FOR_A_ROOM = 4  # for it and its first message, with enough left to answer in other rooms


class _Assumed:
    """One of Synapse's default limits. It is only counted: nothing waits for it."""

    def __init__(self, interval: float) -> None:
        self._interval = interval
        self._full_at = 0.0

    @property
    def tokens(self) -> float:
        return _BURST - max(0, self._full_at - time.monotonic()) / self._interval

    def spend(self, tokens: float = 1) -> None:
        left = max(self.tokens - tokens, -_BURST)
        self._full_at = time.monotonic() + (_BURST - left) * self._interval

    def next_in(self, seconds: float) -> None:
        self._full_at = time.monotonic() + seconds + (_BURST - 1) * self._interval


class Pace:
    """A copy of the server's token bucket. Each refusal says exactly when its next token is due.

    A server shows its limits only by refusing, which is too late to plan by. So if they are
    `assumed`, plans go by Synapse's defaults until more has gone than those would allow.
    """

    def __init__(
        self, *, assumed: bool = False, on_refusal: Callable[[], None] = lambda: None
    ) -> None:
        self._is_assumed = assumed
        self._on_refusal = on_refusal
        self._events = _Assumed(_SYNAPSE_EVENT_SECONDS)
        self._rooms = _Assumed(_SYNAPSE_ROOM_SECONDS)
        self.interval = 0.0  # seconds for each event; 0 until a limit is met
        self._due = 0.0  # when the next event may go. In the past, there is credit
        self._promised = float("-inf")  # the time that the last refusal named
        self._last = 0.0  # when the last event went
        self._spent = 0  # events since then
        self._idled = False  # since then; the bucket may have overflowed
        self._turn = asyncio.Lock()  # first come, first served. No request is made under it
        self._room_turn = asyncio.Lock()
        self._room_due = 0.0

    @property
    def expected_interval(self) -> float:
        """The seconds for each event to plan by, or 0 if there is no limit."""
        return self.interval or (_SYNAPSE_EVENT_SECONDS if self._is_assumed else 0)

    @property
    def affords_room(self) -> bool:
        """Whether a new room and its first message would go at once, and delay nothing."""
        if not self.expected_interval:
            return True
        return self._events.tokens >= _TOKENS_FOR_A_ROOM and self._rooms.tokens >= 1

    @property
    def wait(self) -> float:
        """Seconds until an event may go."""
        now = time.monotonic()
        if now < self._promised + _TRUST_SECONDS:
            return max(0, self._due - now)
        # Not at once: a message that is refused keeps its words, and what came since must wait.
        return max(0, min(self._due, self._last + self.interval * 0.9) - now)

    async def ready(self, *, spend: bool = False) -> None:
        """Wait until an event may go. With `spend`, count one as sent."""
        async with self._turn:
            while wait := self.wait:
                await asyncio.sleep(wait)
            if spend:
                self._spend()

    async def spend_between_messages(self) -> None:
        """Wait for a token for a join or a new room, and spend it.

        These take at most every other token, or a crowd's would leave none for messages.
        """
        async with self._room_turn:
            await asyncio.sleep(self._room_due - time.monotonic())
            await self.ready(spend=True)
            self._room_due = time.monotonic() + _PAST_THE_NEXT * self.wait

    def _spend(self) -> None:
        now = self._last = time.monotonic()
        if self._due - now > 2 * self.interval:  # far more has gone than the limit would allow
            self.interval = 0
        if self._events.tokens < -1:
            self._is_assumed = False
        self._events.spend()
        self._spent += 1
        self._idled |= now - self._due > self.interval / 2
        self._due = max(self._due, now - (_BURST - 1) * self.interval) + self.interval

    def refund(self) -> None:
        """Give back the token of a request that made no event."""
        self._spent -= 1
        self._events.spend(-1)
        self._due = max(self._due - self.interval, self._promised)

    def made_room(self) -> None:
        self._rooms.spend()

    def room_refused(self, wait: float) -> None:
        self.refund()
        self._rooms.next_in(wait)
        self._on_refusal()

    def refused(self, wait: float) -> None:
        """Correct the bucket from a refusal that asks for a wait of this many seconds."""
        due, spent = time.monotonic() + wait, self._spent - 1
        if spent > 0 and not self._idled:
            self.interval = (due - self._promised) / spent
        self.interval = max(self.interval, wait)
        self._due = self._promised = due
        self._spent, self._idled = 0, False
        self._events.next_in(wait)
        self._on_refusal()
