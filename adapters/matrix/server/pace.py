"""The account's limit on room events, learnt from the homeserver's own refusals."""

import asyncio
import time

_BURST = 10  # Synapse's default. A refusal corrects it if it is too generous
_TRUST_SECONDS = 60  # after this the server is tried early, in case the limit has been lifted
_PAST_THE_NEXT = 1.2  # of the wait for a token, by when a message that wanted it has taken it


class Pace:
    """A copy of the server's token bucket. Each refusal says exactly when its next token is due."""

    def __init__(self) -> None:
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
        self._spent += 1
        self._idled |= now - self._due > self.interval / 2
        self._due = max(self._due, now - (_BURST - 1) * self.interval) + self.interval

    def refund(self) -> None:
        """Give back the token of a request that made no event."""
        self._spent -= 1
        self._due = max(self._due - self.interval, self._promised)

    def refused(self, wait: float) -> None:
        """Correct the bucket from a refusal that asks for a wait of this many seconds."""
        due, spent = time.monotonic() + wait, self._spent - 1
        if spent > 0 and not self._idled:
            self.interval = (due - self._promised) / spent
        self.interval = max(self.interval, wait)
        self._due = self._promised = due
        self._spent, self._idled = 0, False
