"""Two people who duel again and again, and act only when the referee calls on them."""

import asyncio
import re
import sqlite3
import time
from collections import Counter
from collections.abc import Sequence
from random import Random

from benchmarks.reading import pieces
from tests.clients.irc import plain
from tests.live.duelling import IrcPlayer, Player

_ACTIONS = ("!attack",) * 5 + ("!pose", "!pose", "!moves", "!trick")
# In the plain voice: the messages that tell a step, and what follows the step in them.
_STEP = re.compile(r"^Duel #\d+\. |^\w+ bids |=\d+ vs | wins\.|a draw\.|aborted|cancelled")
_AFTER = re.compile(r" (\S+, (you're up|send me your bid|you have)|Chrome hits, |Check the dice).*")
COMMITMENT = re.compile(r" Dice commitment \w+\.")  # always stored, but told only if rated
_TAG = re.compile(r"^(\[#\d+\] )?(\w+, \w+: )?")  # a result calls on both
# The last turn and the result are two steps of the tale in one message.
_RESULT = re.compile(r" (?=\w+ flatlines\. |\w+ and \w+ reach the turn limit)")


def _apart(messages: list[tuple[str, bool]]) -> list[tuple[str, bool]]:
    """What was merged, piece by piece and without its tags."""
    return [
        (piece, private)
        for words, private in messages
        for part in pieces(words)
        for piece in _RESULT.split(_TAG.sub("", part))
    ]


class Match:
    """`told` counts the steps that were announced, by their words. `numbers` are its duels."""

    terms = ""

    def __init__(self, players: Sequence[Player], random: Random, think: float) -> None:
        self.players = players
        self.told: Counter[str] = Counter()
        self.unchecked: list[str] = []
        self.numbers: list[int] = []
        self.ended: set[int] = set()
        self.longest_wait = 0.0  # from an action to the next call
        self.winding_up = self.conceding = False
        self._random, self._think = random, think
        self._ours = re.compile(rf"\b({'|'.join(player.name for player in players)})\b")
        self._read = dict.fromkeys(self.players, 0)
        self._last_bid: dict[Player, str] = {}
        self._acted_at = self._challenged_at = 0.0

    @property
    def is_fighting(self) -> bool:
        return not self.ended.issuperset(self.numbers[-len(self.players) :])

    def has_heard(self, pattern: str) -> bool:
        return any(p.heard(pattern) or p.heard(pattern, private=True) for p in self.players)

    async def play(self) -> None:
        while True:
            for player in self.players:
                for words, private in _apart(self._news(player)):
                    if private:
                        await self._hear_in_private(player, words)
                    elif player is self.players[0] and self._ours.search(words):
                        await self._hear(words)
            await self._unprompted()
            await asyncio.sleep(0.03)

    def check(self, db: sqlite3.Connection) -> None:
        """What else must hold whenever the bot is dead."""

    async def _unprompted(self) -> None:
        """A challenge that the referee never read is the one thing that it cannot call for."""
        stale = time.monotonic() - self._challenged_at > max(1, 20 * self._think)
        if stale and not self.is_fighting and not self.winding_up:
            self._challenged_at = time.monotonic()
            await self.players[0].say(f"!challenge {self.players[1].name} {self.terms}".strip())

    def _news(self, player: Player) -> list[tuple[str, bool]]:
        """The referee's new messages, and whether each was private."""
        client, start = player.client, self._read[player]
        if isinstance(player, IrcPlayer):
            self._read[player] = len(client.lines)
            pattern = rf":{player.bot}!\S+ PRIVMSG (\S+) :(.*)"
            found = (re.match(pattern, plain(line)) for line in client.lines[start:])
            return [(each[2], each[1] != player.room) for each in found if each]
        self._read[player], room = len(client.messages), client.room_id(player.room)
        return [(m.body, m.room != room) for m in client.messages[start:] if m.sender == player.bot]

    async def _hear(self, words: str) -> None:
        if _STEP.search(words):
            self.told[step := COMMITMENT.sub("", _AFTER.sub("", words))] += 1
            self.unchecked.append(step)
        if (opened := re.match(r"Duel #(\d+)\. ", words)) and int(opened[1]) not in self.numbers:
            self.numbers.append(int(opened[1]))
        if ended := re.search(r"Check the dice: !proof (\d+)", words):
            self.ended.add(int(ended[1]))
            self._challenged_at = self._acted_at = 0
        for player in self.players:
            # An `!accept` that was sent while the referee was down has to be said again.
            offered = rf"challenges {player.name}\.|challenge to {player.name} is still waiting"
            if re.search(offered, words) and not self.winding_up:
                await player.say("!accept")
            elif f"{player.name}, you're up" in words:
                await self._act(player, self._random.choice(_ACTIONS))
            elif asked := re.search(rf"{player.name}, you have.*For example: (!bid.*)", words):
                await player.say(asked[1])
            elif words.startswith(f"{player.name}: That needs Style"):
                await self._act(player, "!attack")

    async def _act(self, player: Player, action: str) -> None:
        if self._acted_at:
            self.longest_wait = max(self.longest_wait, time.monotonic() - self._acted_at)
        await asyncio.sleep(self._random.uniform(0, self._think))
        await player.say("!jackout" if self.conceding else action)
        self._acted_at = time.monotonic()

    async def _hear_in_private(self, player: Player, words: str) -> None:
        if asked := re.search(rf"{player.name}, you.*For example: (bid [^|]*)", words):
            self._last_bid[player] = asked[1]
            await player.whisper(asked[1])
        elif "send it again" in words:
            await player.whisper(self._last_bid[player])
