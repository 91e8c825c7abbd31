"""One scripted person, who acts only on what they read."""

import asyncio
import re
from collections.abc import Callable, Coroutine
from typing import Any

from benchmarks.conference.answers import BUSY, called, is_answer, is_refusal
from benchmarks.conference.transcript import Transcript
from benchmarks.conference.venues import THINK, Venue
from benchmarks.reading import pieces

_PATIENCE = 60  # for an answer; and the wait that a busy referee asks for


class Person:
    """They accept what they are offered, bid what the prompt suggests, and always attack."""

    def __init__(
        self,
        name: str,
        venue: Venue,
        transcript: Transcript,
        later: Callable[[Coroutine[Any, Any, Any]], None],
    ) -> None:
        self.name = name
        self.is_here = self.challenges = False
        self._venue, self._transcript, self._later = venue, transcript, later
        self._awaited: list[tuple[Callable[[str, bool], bool], asyncio.Future[str]]] = []
        self._last = {False: "", True: ""}

    async def chat(self, words: str, *, private: bool = False) -> None:
        self._transcript.add(self.name, words, self.name if private else "")
        await self._venue.say(self.name, words, private=private)

    async def ask(self, command: str, *, private: bool = False, insist: bool = False) -> None:
        """Ask again if the referee says that it is busy or, with `insist`, if it says nothing."""

        def answers(piece: str, in_private: bool) -> bool:
            refused = is_refusal(self.name, piece, private=in_private)
            return refused or is_answer(self.name, command, piece)

        while True:
            answer = self._await(answers)
            await self.chat(command, private=private)
            await asyncio.wait([answer], timeout=_PATIENCE)
            if answer.done() and re.search(BUSY, answer.result()):
                await asyncio.sleep(_PATIENCE)
            elif answer.done() or not insist:
                return

    def reads(self, pattern: str) -> asyncio.Future[str]:
        return self._await(lambda piece, _: bool(re.search(pattern, piece)))

    def read(self, text: str, *, private: bool) -> None:
        if rest := re.match(r"(?:\S+: )?\.\.\.( .*)", text):  # IRC may have cut a prompt in two
            text = self._last[private] + rest[1]
        for piece in pieces(text):
            acted = self._act_on(piece, private)
            self._last[private] = "" if acted else piece
            for wanted, future in self._awaited:
                if not future.done() and wanted(piece, private):
                    future.set_result(piece)
        self._awaited = [each for each in self._awaited if not each[1].done()]

    def _await(self, wanted: Callable[[str, bool], bool]) -> asyncio.Future[str]:
        future = asyncio.get_running_loop().create_future()
        self._awaited.append((wanted, future))
        return future

    def _act_on(self, piece: str, private: bool) -> bool:
        me = rf"\b{self.name}\b"
        if re.search(rf"{me}, you're up", piece):
            command = "!attack"
        elif asked := re.search(rf"{me}, you(?:r budget| have).*example: !?(bid[ \w]+)", piece):
            command = f"!{asked[1].strip()}"
        elif (
            self.name in called(piece)
            or re.search(rf"{me}[^.]*your tournament match is still waiting", piece)
            or (not self.challenges and re.search(rf"{me}.*!accept or !decline", piece))
        ):
            command = "!accept"
        elif re.search(rf"{me}, my private messages aren't reaching you", piece):
            command, private = "!status", True
        else:
            return False
        self._later(self._respond(command, private))
        return True

    async def _respond(self, command: str, private: bool) -> None:
        await asyncio.sleep(THINK)
        await self.ask(command, private=private)
