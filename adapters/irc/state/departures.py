"""Telling a netsplit from a quit message that imitates one.

A split reads "near.server far.server". Most servers mark a user's own words, so there the shape is
proof. InspIRCd, unless configured to add a prefix, passes them on untouched. So elsewhere the bot
asks where the user was (WHOWAS), and whether that server is still there (VERSION). That takes
tokens, so it asks only about those who may be in a game.
"""

import re
from dataclasses import dataclass

from adapters.events import Left, Person, Sink
from adapters.irc.protocol.dialect import Dialect
from adapters.irc.protocol.lines import IrcLine
from adapters.irc.sending.pacer import Outlet
from adapters.irc.state.roster import Client, Roster

_SPLIT = re.compile(r"[\w*-]+(\.[\w*-]+)+ [\w*-]+(\.[\w*-]+)+", re.ASCII)


@dataclass
class _Claim:
    person: Person
    message: str
    server: str = ""
    server_gone: bool = False


class Departures:
    def __init__(self, dialect: Dialect, roster: Roster, outlet: Outlet, sink: Sink) -> None:
        self._dialect = dialect
        self._roster = roster
        self._outlet = outlet
        self._sink = sink
        self._claims: list[_Claim] = []  # the first is being checked

    def left(self, person: Person, netsplit: bool = False, *, stays: bool = False) -> None:
        """Report `Left`, unless they are still here on another connection, or are back."""
        if self._roster.locate(person.key) is None:
            self._sink(Left(person, netsplit, stays))

    def quit(self, client: Client, message: str) -> None:
        """Report a QUIT, first checking a claim of a netsplit where it could be forged."""
        person, shaped = client.person, _SPLIT.fullmatch(message) is not None
        is_marked = self._dialect.software.marks_quits
        if is_marked and message.startswith("Server going down"):
            # ngIRCd's words. If it is the bot's own server, no answer comes: there was no split.
            self._outlet.fence(lambda: self.left(person, netsplit=True))
        elif is_marked:
            self.left(person, shaped)
        elif not shaped or not client.involved:
            self.left(person)
        else:
            self._claims.append(_Claim(person, message))
            if len(self._claims) == 1:
                self._ask_where()

    def on_server_named(self, line: IrcLine) -> None:
        if self._claims and line.param(1) == self._claims[0].person.name:
            self._claims[0].server = line.param(2)

    def on_no_such_server(self, line: IrcLine) -> None:
        if self._claims and line.param(1) == self._claims[0].server:
            self._claims[0].server_gone = True

    def _ask_where(self) -> None:
        self._outlet.queue(f"WHOWAS {self._claims[0].person.name} 1")
        self._outlet.fence(self._ask_whether_gone)

    def _ask_whether_gone(self) -> None:
        server = self._claims[0].server
        # A network that hides its servers gives them all the same name, which proves nothing.
        if server in ("", self._dialect.server):
            self._judge()
        else:
            self._outlet.queue(f"VERSION {server}")
            self._outlet.fence(self._judge)

    def _judge(self) -> None:
        first, *others = self._claims
        self.left(first.person, first.server_gone)
        self._claims = []
        for claim in others:
            if first.server_gone and claim.message == first.message:
                self.left(claim.person, netsplit=True)
            else:
                self._claims.append(claim)
        if self._claims:
            self._ask_where()
