"""A relay in front of ngIRCd that drops lines as Solanum was seen to. Everyone connects to it.

Those without voice or op share a bucket for each channel, and one for each reader in private. It
holds ten lines and leaks one a second. Once it is full, all of them are refused until it is empty,
and only the sender is told.
"""

import re
import time
from collections import defaultdict

from tests.servers.ircd import HOST
from tests.servers.relay import Listener, write

_LINES, _PENALTY = 10, 2


class _Bucket:
    level, at, is_blocked = 0, 0, False

    def takes_a_line(self):
        now = time.monotonic()
        self.level, self.at = max(0, self.level - (now - self.at)), now
        if self.level == 0:
            self.is_blocked = False
        if not self.is_blocked and self.level > _LINES - 1:
            self.level, self.is_blocked = self.level + _PENALTY, True
        self.level += not self.is_blocked
        return not self.is_blocked


class SharedBucket(Listener):
    """`async with SharedBucket(server) as relay`, and use it in the server's place."""

    host, password = HOST, None

    def __init__(self, server, tokens="IRCD=ngIRCd"):
        super().__init__(server)
        self._tokens = tokens  # more of ISUPPORT
        self.ranks = defaultdict(set)  # by (channel, nick)
        self.dropped = []  # (nick, words)
        self._buckets = defaultdict(_Bucket)

    def url(self):
        return f"irc://{HOST}:{self.port}"

    def voiced(self, channel):
        return {
            nick for (where, nick), has in self.ranks.items() if where == channel and "v" in has
        }

    def _connected(self, near, far):
        nick = "*"

        def from_client(line):
            if said := re.fullmatch(r"PRIVMSG (\S+) :(.*)", line):
                passed = [each for each in said[1].split(",") if self._passes(nick, each)]
                for target in set(said[1].split(",")) - set(passed):
                    self.dropped.append((nick, said[2]))
                    notice = f"*** Message to {target} throttled due to flooding"
                    write(near, f":irc.test NOTICE {nick} :{notice}")
                line = f"PRIVMSG {','.join(passed)} :{said[2]}" if passed else ""
            if re.fullmatch(r"MODE \S+ bq", line):  # ngIRCd has no quiets, and its q is a rank
                line = line.removesuffix("q")
            if line:
                write(far, line)

        def from_server(line):
            nonlocal nick
            if welcome := re.match(r"\S+ 001 (\S+)", line):
                nick = welcome[1]
            elif renamed := re.fullmatch(rf":{re.escape(nick)}!\S+ NICK :?(\S+)", line):
                for channel, _ in [each for each in self.ranks if each[1] == nick]:
                    self.ranks[channel, renamed[1]] = self.ranks.pop((channel, nick))
                nick = renamed[1]
            self._note_ranks(line)
            line = line.replace("IRCD=ngIRCd", self._tokens)
            write(near, re.sub(r"ngircd-\S+", "solanum-1.0", line) if " 004 " in line else line)

        return from_client, from_server

    def _passes(self, nick, target):
        channels = [target] if target.startswith("#") else [where for where, _ in list(self.ranks)]
        is_exempt = any(self.ranks[channel, nick] for channel in channels)
        return is_exempt or self._buckets[target].takes_a_line()

    def _note_ranks(self, line):
        if founder := re.fullmatch(r"\S+ 353 \S+ . (\S+) :@([^\s!]+)\S*", line):
            self.ranks[founder.groups()].add("o")
        elif mode := re.fullmatch(r"\S+ MODE (#\S+) ([-+ov]+) (.*)", line):
            nicks, sign = iter(mode[3].split()), "+"
            for letter in mode[2]:
                if letter in "+-":
                    sign = letter
                else:
                    ranks = self.ranks[mode[1], next(nicks)]
                    (ranks.add if sign == "+" else ranks.discard)(letter)
