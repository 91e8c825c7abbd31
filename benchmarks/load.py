"""A lean IRC load generator: bare sockets, and one command in flight in each channel."""

import select
import socket
from collections.abc import Sequence
from time import perf_counter

from tests.servers.ngircd import Ngircd

HOST = "127.0.0.1"
BOT = "Referee"
TIMEOUT = 30
# Trick rolls, commits and is narrated, but does no damage, and its bonus cannot build up.
TURN, TURN_TOLD = "!trick", "you're up"


class PatientNgircd(Ngircd):
    """A `Talker` reads only while it waits for an answer, so it would miss a PING."""

    def _config(self) -> str:
        return str(super()._config()).replace("[Limits]", "[Limits]\nPingTimeout = 7200")


class Talker:
    def __init__(self, port: int, nick: str, channel: str) -> None:
        self.nick, self.channel = nick, channel
        self.socket = socket.create_connection((HOST, port), TIMEOUT)
        self.socket.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
        self._unread = b""
        self.send(f"NICK {nick}\r\nUSER {nick.lower()} 0 * :{nick}")
        self.expect(" 376 ")
        self.send(f"JOIN {channel}")
        self.expect(" 366 ")

    def send(self, line: str) -> None:
        self.socket.sendall(f"{line}\r\n".encode())

    def say(self, words: str, to: str | None = None) -> None:
        self.send(f"PRIVMSG {to or self.channel} :{words}")

    def receive(self) -> None:
        if not (data := self.socket.recv(65536)):
            raise ConnectionError(f"The server dropped {self.nick}")
        # The server holds its next line until this one is acknowledged, which can take 40 ms.
        self.socket.setsockopt(socket.IPPROTO_TCP, socket.TCP_QUICKACK, 1)
        self._unread += data

    def take(self, marker: bytes) -> bool:
        """Pass over the next `marker`, if it has come."""
        _, found, rest = self._unread.partition(marker)
        if found:
            self._unread = rest
        return bool(found)

    def expect(self, marker: str) -> None:
        try:
            while not self.take(marker.encode()):
                self.receive()
        except TimeoutError:
            raise TimeoutError(f"{self.nick} saw no {marker!r} in {self._unread!r}") from None


class Pair:
    """Two people in a channel, who take turns at `command`. `marker` is in each answer."""

    def __init__(
        self,
        port: int,
        number: int,
        command: str = TURN,
        marker: str = TURN_TOLD,
        channel: str = "",
    ) -> None:
        self.channel = channel or f"#b{number}"
        self.due, self.waiting = (Talker(port, f"{n}{number}", self.channel) for n in ("Al", "Bo"))
        self._command, self._marker = command, marker.encode()
        # Only the sender's socket is read, so it first holds the answer to the other's command.
        self._to_pass = self._earlier = 0

    def close(self) -> None:
        self.due.socket.close()
        self.waiting.socket.close()

    def begin_duel(self, terms: str = "") -> None:
        first, second = self.due, self.waiting
        first.say(f"!challenge {second.nick} {terms}")
        first.expect("!decline")
        second.say("!accept")
        for talker, prompt, bid in (
            (first, "Bid Style", "bid style 40 armor 30"),
            (second, "Bid all four", "bid style 35 armor 30 wires 30 chrome rest"),
            (first, "left for", "bid wires 30 chrome rest"),
        ):
            talker.expect(prompt)
            talker.say(bid, BOT)
        first.expect(TURN_TOLD)
        second.expect(TURN_TOLD)

    def ask(self) -> None:
        self._to_pass, self._earlier = 1 + self._earlier, 1
        self.due.say(self._command)

    def is_answered(self) -> bool:
        """Read once. With the answer, the turn passes."""
        self.due.receive()
        while self._to_pass and self.due.take(self._marker):
            self._to_pass -= 1
        if not self._to_pass:
            self.due, self.waiting = self.waiting, self.due
        return not self._to_pass

    def time(self) -> float:
        began = perf_counter()
        self.ask()
        while not self.is_answered():
            pass
        return perf_counter() - began


def all_at_once(pairs: Sequence[Pair], turns: int) -> float:
    """Have every pair take `turns` turns as fast as they are answered. Return the seconds."""
    left = dict.fromkeys(pairs, turns)
    owners = {each.socket.fileno(): pair for pair in pairs for each in (pair.due, pair.waiting)}
    with select.epoll() as poll:
        for descriptor in owners:
            poll.register(descriptor, 0)
        began = perf_counter()
        for pair in pairs:
            pair.ask()
            poll.modify(pair.due.socket, select.EPOLLIN | select.EPOLLONESHOT)
        while left:
            if not (ready := poll.poll(TIMEOUT)):
                raise TimeoutError(f"{len(left)} channels got no answer")
            for descriptor, _ in ready:
                pair = owners[descriptor]
                if pair.is_answered():
                    left[pair] -= 1
                    if not left[pair]:
                        del left[pair]
                        continue
                    pair.ask()
                poll.modify(pair.due.socket, select.EPOLLIN | select.EPOLLONESHOT)
        return perf_counter() - began


def network(port: int) -> dict[str, object]:
    return {"type": "irc", "url": f"irc://{HOST}:{port}", "nick": BOT, "throttle": False}


def arenas(rooms: Sequence[str], **more: object) -> dict[str, object]:
    """The longest duels, and clocks that outlast a run."""
    main = {
        "rooms": rooms,
        "rules": {"turn_limit": 1000},
        "clocks": {"turn": "1h"},
        "max_duels_per_room": 10**6,
        "all_in_room": True,
        **more,
    }
    return {"main": main}


def config(port: int, channels: Sequence[str], **arena: object) -> dict[str, object]:
    rooms = [f"net/{name}" for name in channels]
    return {"networks": {"net": network(port)}, "arenas": arenas(rooms, **arena)}
