"""What one server says about itself: its capabilities and ISUPPORT tokens."""

import re
import string
from collections.abc import Iterator, Sequence

_ASCII = str.maketrans(string.ascii_uppercase, string.ascii_lowercase)
_CASE_MAPS = {
    "rfc1459": _ASCII | str.maketrans("[]\\^", "{}|~"),
    "strict-rfc1459": _ASCII | str.maketrans("[]\\", "{}|"),
    "rfc1459-strict": _ASCII | str.maketrans("[]\\", "{}|"),
}


def account_named(name: str) -> str | None:
    """Only ASCII is folded: Unicode folding could give two accounts one name."""
    return None if name in ("", "*", "0") else name.translate(_ASCII)


class Dialect:
    def __init__(self, nick: str) -> None:
        self.nick = nick  # the bot's own
        self.origin = f"{'u' * 11}@{'h' * 64}"  # the bot's user@host: the longest, until known
        self.server = ""  # the bot's own, as WHO shows it
        self.caps: set[str] = set()
        self.tokens: dict[str, str] = {}
        self.prefixes = {"@": "o", "+": "v"}  # highest first
        self.case_is_fixed = False  # set once there are tables of folded names
        self._case_map = _CASE_MAPS["rfc1459"]

    @property
    def has_accounts(self) -> bool:
        """An account counts only where the server would tell of a logout."""
        return "account-tag" in self.caps or "account-notify" in self.caps

    @property
    def longest_nick(self) -> int:
        length = self.tokens.get("NICKLEN", "")
        return int(length) if re.fullmatch("[0-9]{1,2}", length) else 32

    @property
    def operator_modes(self) -> set[str]:
        """Half-op and up."""
        modes = "".join(self.prefixes.values())
        return set(modes[: max(modes.find("o"), modes.find("h")) + 1])

    def fold(self, name: str) -> str:
        return name.translate(self._case_map)

    def is_me(self, nick: str) -> bool:
        return self.fold(nick) == self.fold(self.nick)

    def learn(self, tokens: Sequence[str]) -> None:
        for token in tokens:
            name, _, value = token.partition("=")
            self.tokens[name] = value
            if name == "CASEMAPPING" and not self.case_is_fixed:
                self._case_map = _CASE_MAPS.get(value, _ASCII)
            elif name == "PREFIX":
                modes, _, symbols = value.removeprefix("(").partition(")")
                self.prefixes = dict(zip(symbols, modes, strict=False))

    def split_prefixes(self, entry: str) -> tuple[set[str], str]:
        """Read "@+alice" as the modes o and v, and alice."""
        name = entry.lstrip("".join(self.prefixes))
        return {self.prefixes[symbol] for symbol in entry[: len(entry) - len(name)]}, name

    def rank_changes(self, modes: str, arguments: Sequence[str]) -> Iterator[tuple[bool, str, str]]:
        """Yield (given, mode, nick) for each member's mode, stepping over all the others."""
        lists, keys, limits, *_ = f"{self.tokens.get('CHANMODES', 'beI,k,l')},,".split(",")
        remaining = iter(arguments)
        given = True
        for mode in modes:
            if mode in "+-":
                given = mode == "+"
            elif mode in self.prefixes.values():
                yield given, mode, next(remaining, "")
            elif mode in lists or mode in keys or (given and mode in limits):
                next(remaining, "")
