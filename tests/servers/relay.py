"""A relay in front of ngIRCd, which answers as servers that CI cannot install were seen to."""

import asyncio
import contextlib
import re
import time

from tests.servers.ircd import HOST


class Listener:
    """A port in front of a server. A subclass's `_connected` says what to do with each line."""

    def __init__(self, server):
        self.server = server
        self._tasks = []

    async def __aenter__(self):
        self._listener = await asyncio.start_server(self._accept, HOST, 0)
        self.port = self._listener.sockets[0].getsockname()[1]
        return self

    async def __aexit__(self, *_):
        self._listener.close()
        for task in self._tasks:
            task.cancel()
        await asyncio.gather(*self._tasks, return_exceptions=True)

    async def _accept(self, reader, near):
        far_reader, far = await asyncio.open_connection(self.server.host, self.server.port)
        from_client, from_server = self._connected(near, far)
        self._tasks += [
            asyncio.create_task(_carry(reader, far, from_client)),
            asyncio.create_task(_carry(far_reader, near, from_server)),
        ]

    def _connected(self, near, far):
        """Given the writers to a client and to the server, return what takes each one's lines."""
        raise NotImplementedError


def write(writer, line):
    writer.write(f"{line}\r\n".encode())


async def _carry(reader, other, take):
    with contextlib.closing(other), contextlib.suppress(OSError):
        while line := await reader.readline():
            take(line.decode().rstrip("\r\n"))


class Relay(Listener):
    """`async with Relay(server) as relay`, then connect the bot to `relay.port`.

    It serves one connection at a time. `heard` holds every line that the bot wrote. A subclass
    overrides `from_bot` and `from_server`, which pass a line on with `forward` and `tell`.
    """

    version = None  # in place of ngIRCd's
    tokens = ""  # more of ISUPPORT
    caps = ""  # more capabilities, which the relay itself acknowledges

    def __init__(self, server, **traits):
        super().__init__(server)
        self.heard = []
        self.nick = "*"
        self.connections = 0
        vars(self).update(traits)

    def wrote(self, pattern):
        return [line for line in self.heard if re.search(pattern, line)]

    def forward(self, line):
        write(self._far, line)

    def tell(self, line):
        write(self._near, line)

    def reply(self, numeric, rest):
        self.tell(f":irc.test {numeric} {self.nick} {rest}")

    def hang_up(self, reason):
        self.tell(f"ERROR :Closing Link: {self.nick} ({reason})")
        self._near.close()
        self._far.close()

    def from_bot(self, line):
        if line.startswith("CAP REQ") and self.caps:
            self.tell(f":irc.test CAP * ACK :{line.partition(':')[2]}")
        elif found := re.fullmatch(r"PRIVMSG (\S+) :(.*)", line):
            self.message(*found.groups())
        else:
            self.forward(line)

    def message(self, target, words):
        self.forward(f"PRIVMSG {target} :{words}")
        if "echo-message" in self.caps:
            self.tell(f":{self.nick}!~netduel@{HOST} PRIVMSG {target} :{words}")

    def from_server(self, line):
        if found := re.match(r"\S+ 001 (\S+)", line):
            self.nick = found[1]
        if self.version and " 004 " in line:
            line = re.sub(r"ngircd-\S+", self.version, line)
        line = line.replace("IRCD=ngIRCd", self.tokens or "IRCD=ngIRCd")
        self.tell(f"{line} {self.caps}" if " CAP * LS " in line else line)

    def _connected(self, near, far):
        self._near, self._far = near, far
        self.connections += 1
        return self._hear, self.from_server

    def _hear(self, line):
        self.heard.append(line)
        self.from_bot(line)


class IrcuPace(Relay):
    """A line costs 2 s and 1 s for each 120 bytes, with 10 s of credit. Waiting bytes kill.

    `second` is how long one of its seconds really lasts.
    """

    version = "u2.10.12.19"
    second = 0.02
    most_bytes = 1024
    kills = 0
    _waiting = 0
    _busy_until = 0

    def from_bot(self, line):
        now, size = time.monotonic(), len(line.encode()) + 2
        wait = self._busy_until - 10 * self.second - now
        self._busy_until = max(self._busy_until, now) + (2 + size // 120) * self.second
        if self._near.is_closing():
            return
        if wait <= 0 and not self._waiting:
            super().from_bot(line)
        elif self._waiting + size > self.most_bytes:
            self.kills += 1
            self._busy_until = self._waiting = 0
            self.hang_up("Excess Flood")
        else:
            self._waiting += size
            due = now + max(wait, 0)
            asyncio.get_running_loop().call_at(due, self._read, line, size, self.kills)

    def _read(self, line, size, kills):
        if kills == self.kills:
            self._waiting -= size
            super().from_bot(line)


class Dropper(Relay):
    """While a target is in `drops`, a message to it gets that answer, or none, and is lost."""

    def __init__(self, server, **traits):
        super().__init__(server, **traits)
        self.drops = {}

    def message(self, target, words):
        if target not in self.drops:
            super().message(target, words)
        elif self.drops[target]:
            self.tell(self.drops[target].format(me=self.nick, target=target))

    def from_bot(self, line):
        if found := re.fullmatch(r"CPRIVMSG (\S+) \S+ (:.*)", line):
            self.forward(f"PRIVMSG {found[1]} {found[2]}")
        else:
            super().from_bot(line)


class Bouncer(Relay):
    """As ZNC: it answers PINGs itself, and is in its `channels` before the bot asks."""

    channels = ()
    upstream = True

    def from_bot(self, line):
        if line.startswith("PING "):
            self.tell(f":irc.znc.in PONG irc.znc.in {line[5:]}")
        elif self.upstream:
            super().from_bot(line)

    def from_server(self, line):
        if " CAP * LS " in line:
            line = line.replace(":irc.test", ":irc.znc.in")
        if " 376 " in line and self.channels:
            self._end_of_motd = line
            self.forward(f"JOIN {','.join(self.channels)}")
        elif self.channels and f" 366 {self.nick} {self.channels[-1]} " in line:
            self.channels = ()
            self.tell(self._end_of_motd)
        else:
            super().from_server(line)


class Service(Relay):
    """A network's login service, which answers `request` at `address`, and only with a notice."""

    address = request = acceptance = refusal = ""

    def from_bot(self, line):
        if line == "WHOIS NickServ":
            self.reply(309, "NickServ :is a Network Service")
            self.reply(318, "NickServ :End of /WHOIS list.")
        else:
            super().from_bot(line)

    def message(self, target, words):
        assert target == self.address
        for answer in (self.acceptance if words == self.request else self.refusal).split("\n"):
            source = f":{target.partition('@')[0]}!service@services.test"
            self.tell(
                answer.format(me=self.nick)
                if answer[0] == ":"
                else f"{source} NOTICE {self.nick} :{answer}"
            )
