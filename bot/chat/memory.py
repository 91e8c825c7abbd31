"""What the referee remembers about senders for a short while. A restart forgets it."""

from collections.abc import Callable, Hashable
from dataclasses import dataclass, field
from typing import Literal

from cachetools import LRUCache, TTLCache

from adapters.events import Changed, Said
from bot.engine.timers import Timers

Verdict = Literal["obey", "warn", "ignore"]
# Not understood; only guessed at; a command's name with no prefix; a command as it is taught.
Kind = Literal["stray", "guess", "bare", "command"]

MOST_IN_A_ROW: dict[Kind, int] = {"stray": 3, "bare": 20, "command": 60}
PAUSE_SECONDS = 600  # a pause this long ends a run
LINK_SECONDS = 600
CONFIRM_SECONDS = 120
_MOST = 20_000

Sender = tuple[int, str]  # a network's id and a person's key


@dataclass(frozen=True)
class Question:
    """A command that waits for `!confirm`."""

    command: str
    said: Said
    words: str
    room_id: int
    about: object  # what the sender was shown; if that has changed, they are asked again


@dataclass(slots=True)
class _Run:
    counts: dict[Kind, int] = field(default_factory=dict)
    last_guess: str = ""
    last_deed: str = ""


class Exchanges:
    """Counts each sender's messages that change nothing, to end a loop with another bot.

    A bot that answers whatever the referee says cannot be told from a person by its words, only by
    getting nowhere. It stops once it is not answered.
    """

    def __init__(self, now: Callable[[], float]) -> None:
        self._runs: TTLCache[Hashable, _Run] = TTLCache(_MOST, PAUSE_SECONDS, now)

    def count(self, sender: Hashable, kind: Kind, words: str) -> Verdict:
        """Count a message, and return whether to obey it, warn its sender, or ignore it."""
        run = self._runs.get(sender) or _Run()
        if kind == "guess":  # a person asks something new each time
            kind, run.last_guess = "stray" if words == run.last_guess else "bare", words
        count = run.counts.get(kind, 0) + 1
        if count > MOST_IN_A_ROW[kind] + 1:
            return "ignore"
        self._runs[sender] = run
        run.counts[kind] = count
        if kind != "stray":
            run.counts.pop("stray", None)
        if kind == "command":
            run.counts.pop("bare", None)
        return "obey" if count <= MOST_IN_A_ROW[kind] else "warn"

    def end(self, sender: Hashable) -> None:
        if sender in self._runs:  # every move comes here, and this is much quicker than `pop`
            self._runs.pop(sender, None)

    def got_somewhere(self, sender: Hashable, words: str) -> None:
        """Start the count afresh because a message changed something, unless it is a repeat."""
        if (run := self._runs.get(sender)) and run.last_deed != words:
            run.counts, run.last_deed = {}, words


class Memory:
    def __init__(self, timers: Timers) -> None:
        now = timers.monotonic
        self.questions: TTLCache[Sender, Question] = TTLCache(_MOST, CONFIRM_SECONDS, now)
        self.link_codes: TTLCache[str, int] = TTLCache(_MOST, LINK_SECONDS, now)  # to an identity
        self.told_of_ban: LRUCache[Hashable, bool] = LRUCache(_MOST)
        self.last_rooms: LRUCache[Sender, int] = LRUCache(_MOST)
        # The accounts that a connection was logged in to earlier.
        self.logins: LRUCache[Sender, frozenset[str]] = LRUCache(_MOST)
        # Those who have had their one move out of what they sent while the bot was away.
        self.caught_up: set[Sender] = set()
        self.exchanges = Exchanges(now)
        self._slips: LRUCache[tuple[int, Hashable], int] = LRUCache(_MOST)
        self._commands: TTLCache[Sender, list[int]] = TTLCache(_MOST, 60, now)

    def count_command(self, sender: Sender, limit: int) -> Verdict:
        """Count a command against a limit for each minute. The first one over it gets a warning."""
        counter = self._commands.setdefault(sender, [0])
        counter[0] += 1
        if counter[0] <= limit:
            return "obey"
        if counter[0] > limit + 1:
            return "ignore"
        self._commands[sender] = counter  # a fresh minute of silence
        return "warn"

    def silence(self, sender: Sender, limit: int) -> None:
        """Ignore them for a minute, as if they had gone over the limit."""
        self._commands[sender] = [limit + 1]

    def count_slip(self, decker_id: int, move: Hashable) -> int:
        """Count a refused try at a move, and return how many this decker has now made."""
        key = decker_id, move
        self._slips[key] = count = self._slips.get(key, 0) + 1
        return count

    def follow(self, network_id: int, change: Changed) -> None:
        """Carry a sender's limits over to their new nick or account, and drop its old question."""
        before, after = (network_id, change.before.key), (network_id, change.after.key)
        if before == after:
            return
        logins = self.logins.pop(before, frozenset()).union(filter(None, [change.before.account]))
        if logins:
            self.logins[after] = logins | self.logins.get(after, frozenset())
        self.questions.pop(after, None)
        if counter := self._commands.pop(before, None):
            self._commands[after] = counter
        if room_id := self.last_rooms.pop(before, None):
            self.last_rooms[after] = room_id
