"""Duels through real clients, on any two networks. The dice are real: nothing here needs luck.

    moth = IrcPlayer(client, "#arena", "Netduel")
    razor = MatrixPlayer(other, room_id, "@netduel:localhost")
    duel = await Duel.begin(moth, razor)
    await duel.turn()
    await duel.fight()

It reads the prompts that both built-in voices share.
"""

import asyncio
import re
import time

from tests.clients.irc import plain

TIMEOUT = 90  # longer than any back-off after an outage, and shorter than the grace
_BREAK = re.compile(r"\n\n| \| ")
# Each stage's private prompt, and the answer.
BIDS = [
    ("Bid Style", "bid style 21 armor 1"),
    ("Bid all four", "bid style 20 armor 1 wires 1 chrome rest"),
    ("left for Chrome and Wires", "bid wires 1 chrome rest"),
]
# No Attack gets through these, so a turn that the referee plays cannot end the duel.
STURDY_BIDS = [
    ("Bid Style", "bid style 21 armor 127"),
    ("Bid all four", "bid style 20 chrome 1 wires 1 armor rest"),
    ("left for Chrome and Wires", "bid wires 1 chrome 1"),
]


class Player:
    """Someone in a room with the bot. The room and private messages are each read in order."""

    def __init__(self, client, room, bot):
        self.client, self.room, self.bot = client, room, bot
        self._cursors = {False: 0, True: 0}
        self._rests = {False: "", True: ""}

    def heard(self, pattern="", *, private=False):
        """Each of the bot's messages so far that matches, whatever `hears` has passed."""
        return [words for words in self._messages(private) if re.search(pattern, words)]

    def heard_apart(self, pattern=""):
        """As `heard`, in the room, but whatever was merged counts piece by piece."""
        pieces = (piece for words in self.heard() for piece in _BREAK.split(words))
        return [piece for piece in pieces if re.search(pattern, piece)]

    async def hears(self, pattern, *, private=False, timeout=TIMEOUT):
        """Return the match in the bot's next message that has one, or fail with the transcript."""
        deadline = time.monotonic() + timeout
        while True:
            messages = self._messages(private)
            unread = [self._rests[private], *messages[self._cursors[private] :]]
            for count, words in enumerate(unread):
                if match := _search(pattern, words):
                    self._cursors[private] += count
                    # What was merged in behind the match is still to be read.
                    self._rests[private] = _past_break(match.string[match.end() :])
                    return match
            if time.monotonic() > deadline:
                lines = [*self.heard()[-25:], "In private:", *self.heard(private=True)[-8:]]
                raise AssertionError("\n".join([f"{self.name} never heard {pattern!r}:", *lines]))
            await asyncio.sleep(0.005)

    def skip(self):
        """Have `hears` pass over all that has come so far."""
        self._cursors = {private: len(self._messages(private)) for private in (False, True)}
        self._rests = {False: "", True: ""}

    async def asks(self, words, pattern, *, private=False):
        """Speak, and return the match in an answer that came afterwards."""
        await self._catch_up()  # or an answer to someone else, still on its way, would pass for it
        self.skip()
        await (self.whisper if private else self.say)(words)
        return await self.hears(pattern, private=private)

    async def rp(self, who=""):
        found = await self.asks(f"!rep {who}".strip(), r": (-?[\d,]+) RP.*, budget")
        return int(found[1].replace(",", ""))


class IrcPlayer(Player):
    """`bot` is the bot's nick."""

    def __init__(self, client, room, bot):
        super().__init__(client, room, bot)
        self._read = 0
        self._said = {False: [], True: []}

    @property
    def name(self):
        return self.client.nick

    def reconnected(self, client):
        self._messages(False)
        self.client, self._read = client, 0

    async def say(self, words):
        self.client.say(self.room, words)

    async def whisper(self, words):
        self.client.msg(self.bot, words)

    async def _catch_up(self):
        await self.client.sync()

    def _messages(self, private):
        for line in self.client.lines[self._read :]:
            found = re.match(rf":{re.escape(self.bot)}!\S+ PRIVMSG (\S+) :(.*)", plain(line))
            if found and (found[1] == self.room or found[1][0] != "#"):
                self._said[found[1] != self.room].append(found[2])
        self._read = len(self.client.lines)
        return self._said[private]


class MatrixPlayer(Player):
    """`bot` is the bot's user id. The client shares no other group room with it."""

    @property
    def name(self):
        return self.client.name

    async def say(self, words):
        await self.client.say(self.room, words)

    async def whisper(self, words):
        await self.client.msg(self.bot, words)

    async def _catch_up(self):
        await self.client.catch_up()

    def _messages(self, private):
        # The room has more than one id once it has been upgraded.
        said = self.client.heard(sender=self.bot, private=private)
        return [words.replace("\u200b", "") for words in said]


def _search(pattern, words):
    """A `^` also matches where one message was merged in behind another."""
    while words:
        if match := re.search(pattern, words, re.DOTALL):
            return match
        words = _past_break(words)
    return None


def _past_break(words):
    return "".join(_BREAK.split(words, 1)[1:])


def up(player):
    """The pattern of the prompt that calls on a player."""
    return f"{_named(player)}[,:] you're up"


def _named(player):
    return rf"(?<!\w){re.escape(player.name)}(?!\w)"


class Duel:
    """Staged bids, all in on Chrome, so that a few attacks end it. The challenger goes first.

    `ending` is the message with the result, once there is one.
    """

    def __init__(self, challenger, defender):
        self.challenger, self.defender = challenger, defender
        self.due, self.waiting = challenger, defender
        self.number = self.ending = None
        challenger.skip()
        defender.skip()

    @classmethod
    async def begin(cls, challenger, defender, terms=""):
        """Challenge, accept and bid."""
        duel = await cls.accepted(challenger, defender, terms)
        await duel.bid()
        return duel

    @classmethod
    async def accepted(cls, challenger, defender, terms=""):
        duel = cls(challenger, defender)
        await challenger.say(f"!challenge {defender.name} {terms}".strip())
        both = "".join(rf"(?=.*{_named(player)})" for player in (challenger, defender))
        await defender.hears(f"^{both}.*!accept or !decline")
        await defender.say("!accept")
        return await duel._opened()

    @classmethod
    async def paired(cls, challenger, defender):
        """Accept a match that an operator or a tournament has called."""
        duel = cls(challenger, defender)
        await challenger.say("!accept")
        await defender.say("!accept")
        return await duel._opened()

    async def resumed(self, prompt=""):
        """Wait until it is back on, after an outage. `prompt` tells one outage from another."""
        await self._both_hear(rf"Duel #{self.number}, .* is back on.*?{prompt}")

    async def bid(self):
        await self.send_bids()
        await self._both_hear(up(self.challenger))

    async def send_bids(self, bids=BIDS):
        """Return as soon as the last is sent. A limited network may ask for one in the room."""
        bidders = (self.challenger, self.defender, self.challenger)
        for player, (prompt, bid) in zip(bidders, bids, strict=True):
            routes = (
                player.hears(prompt, private=True),
                player.hears(rf"{_named(player)}[,:] you have"),
            )
            asked, other = await asyncio.wait(
                map(asyncio.create_task, routes), return_when="FIRST_COMPLETED"
            )
            for task in other:
                task.cancel()
            await asyncio.gather(*asked)
            await player.whisper(bid)

    async def turn(self, action="!moves"):
        """Return the narration. Moves does no damage, so it cannot end the duel."""
        await self.due.say(action)
        return await self.turn_told()

    async def turn_told(self):
        """Wait for the narration of an action that has been sent."""
        end = rf"!proof {self.number}\."
        told = (await self._both_hear(f"{up(self.waiting)}|{end}")).string
        self.due, self.waiting = self.waiting, self.due
        if re.search(end, told):
            self.ending = told
        return told

    async def fight(self):
        """Attack until it is over, and return the ending."""
        while not self.ending:
            await self.turn("!attack")
        return self.ending

    async def lost_by(self, loser):
        """End it with a jack-out, and return the ending."""
        if self.due is not loser:
            await self.turn()
        return await self.turn("!jackout")

    async def _opened(self):
        pattern = rf"Duel #(\d+)\.\s.*{_named(self.challenger)}, (?:send me )?your? (?:bid|have)"
        self.number = int((await self.challenger.hears(pattern))[1])
        await self.defender.hears(rf"Duel #{self.number}\.\s")
        return self

    async def _both_hear(self, pattern):
        await self.defender.hears(pattern)
        return await self.challenger.hears(pattern)
