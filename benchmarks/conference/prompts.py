"""What a line of the referee asks of a reader. One set of patterns serves both versions."""

import re
from typing import NamedTuple

# What people ask, and words that only its answer has.
QUESTIONS = {
    "!help": r"I referee A Matter of Style",
    "!help taunt": r"!taunt \[",
    "!rules damage": r"Damage empties Armor",
    "!rules reserve": r"What you don't bid is your reserve",
    "!standings": r"Standings:|Sign-up is open|Still in:|No tournament is on",
}
# These name a player, but answer nothing that they said.
REMINDER = r"left to |your time is up|Last call|ask once more|missed the turn|still waiting"


class Prompt(NamedTuple):
    command: str
    is_reminder: bool


def pieces(text: str) -> list[str]:
    """What was merged into one message."""
    return re.split(r" \| |\n\n", text)


def names(nick: str, piece: str) -> bool:
    return bool(re.search(rf"\b{nick}\b", piece))


def prompt_for(nick: str, piece: str, *, private: bool) -> Prompt | None:
    command = _command(nick, piece, private)
    return Prompt(command, bool(re.search(REMINDER, piece))) if command else None


def _command(nick: str, piece: str, private: bool) -> str | None:
    addressed, is_named = rf"\b{nick}[,:] (?:\[#\d+\] )?", names(nick, piece)
    if re.search(rf"{addressed}(?:you're up|\w+ left to act)", piece):
        return "!attack"
    if is_named and (reminder := re.search(r"send it here: (![ \w]+)", piece)):
        return reminder[1].strip()
    is_call = re.search(r"!accept.*or lose|left to !accept|still waiting: say !accept", piece)
    if (is_named and is_call) or (private and "You can say it here" in piece):
        return "!accept"
    bid = re.search(rf"(?s){addressed}you(?:r budget| have).*?example: !?(bid[ \w]+)", piece)
    return f"!{bid[1].strip()}" if bid else None


def lost_unplayed(piece: str) -> list[str]:
    """Who has lost a match by not turning up."""
    found = re.search(
        r"by walkover against (\w+)|a loss for ([\w ]+)\.|([\w ]+): you are set aside", piece
    )
    return next(filter(None, found.groups())).strip().split(" and ") if found else []
