"""An evening's figures, from its transcript."""

import re
from collections import Counter
from dataclasses import dataclass

from benchmarks.conference.answers import called, is_answer, is_refusal
from benchmarks.conference.transcript import CUT_SHORT, REFEREE, SCRIPT, Message
from benchmarks.reading import pieces

# Everyone answers every prompt in 3 s, so none of these can be anyone's own fault.
_TIMEOUT = r"runs out of time|did not bid in time|wins by walkover|nobody turned up"
_MOVES_BEFORE_A_FIGHT = 4  # accepting, and three bids
_WINNER = r"(\w+) (?:wins\b|goes through past)"
_VERDICT = r"(Round \d|[Ff]inal): |is the champion"


@dataclass
class Command:
    said: Message
    tag: str  # of the duel in which they were last called on, if its lines had one
    wait: float | None = None
    refused: bool = False


@dataclass(frozen=True)
class Knockout:
    """From the operator's `start` until the champion is named, or the evening is cut short."""

    seconds: float
    finished: bool
    matches: int  # decided
    turns: int
    own_messages: int  # those that were to, or named, someone in a match
    all_messages: int
    moves_in_a_row: int  # the longest chain of them, each of which had to wait for the last


def ending(transcript: list[Message]) -> Message:
    """One that has no note of its end was stopped from outside."""
    notes = (message for message in transcript if message.speaker == SCRIPT)
    return next(notes, Message(transcript[-1].at, SCRIPT, CUT_SHORT))


def commands(transcript: list[Message]) -> list[Command]:
    """Each given before the end, with the first later words that answer it where its giver reads.

    So one line can answer the same question from several people, but only one command of each.
    """
    end = ending(transcript).at
    given: list[Command] = []
    tags: dict[str, str] = {}
    people = {message.speaker for message in transcript}
    for message in transcript:
        if message.speaker == REFEREE:
            for piece in pieces(message.text):
                _settle([each for each in given if each.wait is None], piece, message, people)
                if up := re.match(r"(\[#\d+\])?.*?(\w+), you're up", piece):
                    tags[up[2]] = up[1] or ""
        elif message.text.startswith("!") and message.at <= end:
            given.append(Command(message, tags.get(message.speaker, "")))
    return given


def _settle(waiting: list[Command], piece: str, message: Message, people: set[str]) -> None:
    answered, is_nameless = set(), people.isdisjoint(re.findall(r"\w+", piece))
    for command in waiting:
        name = command.said.speaker
        if name in answered or message.private_with not in ("", name):
            continue
        refused = is_refusal(name, piece, private=bool(message.private_with))
        is_there = message.private_with == command.said.private_with
        is_told = is_there and _tells_move(command, piece, is_nameless)
        if is_there and refused:
            command.refused = True
        elif not (is_told or is_answer(name, command.said.text, piece)):
            continue
        command.wait = message.at - command.said.at
        answered.add(name)


def _tells_move(command: Command, piece: str, is_nameless: bool) -> bool:
    """Some tales name only the target, or an avatar."""
    is_theirs = piece.startswith(command.tag) if command.tag else is_nameless and piece[:2] != "[#"
    return command.said.text == "!attack" and is_theirs and bool(re.search(r"Attack \d+\+", piece))


def timeouts(transcript: list[Message]) -> int:
    return sum(len(re.findall(_TIMEOUT, m.text)) for m in transcript if m.speaker == REFEREE)


def knockout(transcript: list[Message]) -> Knockout | None:
    began = next((m.at for m in transcript if m.text == "!ref tourney start"), None)
    if began is None:
        return None
    end = ending(transcript)
    said = [m for m in transcript if m.speaker == REFEREE and began <= m.at <= end.at]
    opponents: dict[str, str] = {}  # of those who are in a match
    chains: Counter[str] = Counter()
    matches = turns = own = 0
    for message in said:
        is_own = message.private_with in opponents
        for piece in pieces(message.text):
            named = opponents.keys() & set(re.findall(r"\w+", piece))
            is_own |= bool(named or re.search(_VERDICT, piece))
            if named and not re.search(r"\bHouse\b", piece):
                if re.search(r"Attack \d+\+", piece):
                    turns += 1
                    chains.update(named | {opponents[name] for name in named})
                for winner in opponents.keys() & set(re.findall(_WINNER, piece)):
                    del opponents[opponents.pop(winner)]
                    matches += 1
            names = called(piece)
            for first, second in zip(names[::2], names[1::2], strict=True):
                opponents |= {first: second, second: first}
                before = max(chains[first], chains[second])
                chains[first] = chains[second] = before + _MOVES_BEFORE_A_FIGHT
        own += is_own
    finished, longest = end.text != CUT_SHORT, max(chains.values(), default=0)
    return Knockout(end.at - began, finished, matches, turns, own, len(said), longest)
