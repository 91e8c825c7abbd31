"""Which words of the referee answer a command. One set of patterns serves both versions."""

import re

# What people ask, and words that only its answer has.
QUESTIONS = {
    "!help": r"I referee A Matter of Style",
    "!help taunt": r"!taunt \[words\]",
    "!help pose": r"!pose \[words\]",
    "!rules damage": r"Damage empties Armor",
    "!rules reserve": r"What you don't bid is your reserve",
    "!top": r"Season \S+(:| has no rated duel)",
    "!rep": r"{name}: -?[\d,]+ RP",
}
_OPENED = r"Duel #\d+\. .*\b{name}\b"
_QUEUED = r"\b{name}\b[^.:]*: your "
_COMMANDS = {
    "!practice": rf"(?=.*House){_OPENED}|{_QUEUED}practice is|{{name}}, your bid",
    "!challenge": r"\b{name}\b.*!decline",
    "!accept": rf"{{name}} is ready|{_OPENED}|{_QUEUED}duel is",
    "!bid chrome": r"^Bid taken\. |{name} bids Chrome",
    "!bid": r"^Bid taken|{name} bids (Armor|Chrome)",
    "!attack": r"\b{name}\b.*Attack \d+\+",
    "!status": r"Duel #\d+ \(|No duel is on|in the queue",
    "!tourney join": r"\b{name}\b[\w, ]* enters? the tournament",
    "!ref tourney open": r"Operator {name} opened",
    "!ref tourney start": r"Operator {name} started|The draw is made",
}
BUSY = r"I'm behind with my messages\. Try|I still owe you|too many commands"
_REFUSED = (
    rf"{BUSY}|wait until I call on you|is full \(|not your turn|not in a duel|has to end first"
    r"|which comes first|Nobody has challenged|has no challenge|accepted already|bidding is over"
    r"|aren't all in|isn't taking a challenge|is already in the|in the tournament already"
    r"|This bid needs exactly"
)


def is_answer(name: str, command: str, piece: str) -> bool:
    pattern = QUESTIONS.get(command) or next(
        pattern for start, pattern in _COMMANDS.items() if command.startswith(start)
    )
    return bool(re.search(pattern.format(name=name), piece))


def is_refusal(name: str, piece: str, *, private: bool) -> bool:
    """In the room, a refusal begins with all whom it is for."""
    names = piece.partition(": ")[0].split(", ")
    return (private or name in names) and bool(re.search(_REFUSED, piece))


def called(piece: str) -> list[str]:
    """Whom it calls to a tournament match."""
    call = re.search(r": ((?:\w+ against \w+\W+)+)[^|]*or lose the match", piece)
    return [name for name in re.findall(r"\w+", call[1]) if name != "against"] if call else []
