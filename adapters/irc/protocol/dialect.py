"""How one server differs from others: its capabilities, ISUPPORT tokens and software."""

import re
import string
import sys
from collections.abc import Iterator, Sequence
from fnmatch import fnmatchcase
from typing import NamedTuple

# The starts of extended bans on InspIRCd, Ergo, UnrealIRCd and Solanum.
_MUTE = re.compile(r"^(m|mute|~q|~quiet):")
_ACCOUNT = re.compile(r"(r|account|~a|~account|\$a):")
_USUAL_NICKLEN = 32
_ASCII = str.maketrans(string.ascii_uppercase, string.ascii_lowercase)
_CASE_MAPS = {
    "rfc1459": _ASCII | str.maketrans("[]\\^", "{}|~"),
    "strict-rfc1459": _ASCII | str.maketrans("[]\\", "{}|"),
    "rfc1459-strict": _ASCII | str.maketrans("[]\\", "{}|"),
}


def account_named(name: str) -> str | None:
    """Return an account's name in lower case, or None for a placeholder that means no account.

    Only ASCII is folded: Unicode folding could give two accounts one name.
    """
    return None if name in ("", "*", "0") else name.translate(_ASCII)


class Software(NamedTuple):
    """How a server's software behaves in ways that it does not advertise."""

    # It puts "Quit: " or quotes around a user's parting words, so the server's own can be trusted.
    marks_quits: bool = False
    # It drops the lines of those without voice when a channel is busy, or their targets are many.
    throttles_unvoiced: bool = False
    # Under +z, what a mute would refuse goes to the ops alone, with no error.
    diverts_to_ops: bool = False
    # Those without voice share one allowance in a channel, and only the sender hears of a loss.
    shares_limit: bool = False
    # A login is only a user mode, which a change of nick takes away with no other notice.
    login_goes_with_nick: bool = False
    hiding_modes: str = ""  # channel modes that keep members out of NAMES
    targets: int = 1  # of one PRIVMSG, where ISUPPORT does not say
    rations_targets: bool = False  # even a bot with voice may write to only so many new people


# The first whose pattern is in the version that comes with the welcome.
_KNOWN = {
    r"oftc": Software(True, True, True, shares_limit=True, login_goes_with_nick=True),
    r"solanum|charybdis|seven": Software(True, True, True, shares_limit=True),
    r"hybrid|ratbox|plexus": Software(True, True, shares_limit=True),
    r"^u2\.|snircd": Software(True, True, hiding_modes="Dd", rations_targets=True),
    r"ergo|oragono": Software(True, hiding_modes="u"),
    r"ngircd": Software(True, targets=25),
    r"inspircd": Software(hiding_modes="uD"),
    r"unreal": Software(hiding_modes="Dd", rations_targets=True),
}


def software_of(version: str) -> Software:
    found = (kind for pattern, kind in _KNOWN.items() if re.search(pattern, version, re.I))
    return next(found, Software())


class Dialect:
    """What one connection has learnt of its server, and of the bot's own identity there."""

    def __init__(self, nick: str) -> None:
        self.nick = nick  # the bot's own
        self.origin = f"{'u' * 11}@{'h' * 64}"  # the bot's user@host: the longest, until known
        self.server = ""  # the bot's own, as WHO shows it
        self.account: str | None = None  # the bot's own
        self.version = ""
        self.software = Software()
        self.is_bouncer = False
        self.login_skipped = False  # by a check, for the sake of a running bot
        self.offered: dict[str, str] = {}  # capabilities, with their values
        self.caps: set[str] = set()  # those in use
        self.tokens: dict[str, str] = {}
        self.longest_nick = _USUAL_NICKLEN
        self.prefixes = {"@": "o", "+": "v"}  # highest first
        self.case_is_fixed = False  # set once there are tables of folded names
        self._case_map = _CASE_MAPS["rfc1459"]

    @property
    def has_accounts(self) -> bool:
        """Whether accounts can be trusted, which needs a server that would tell of a logout."""
        return "account-tag" in self.caps or "account-notify" in self.caps

    @property
    def echoes(self) -> bool:
        return "echo-message" in self.caps

    @property
    def most_targets(self) -> int:
        """How many nicks one PRIVMSG may go to, by TARGMAX or the older MAXTARGETS."""
        listed = re.search(r"(?:^|,)PRIVMSG:([^,]*)", self.tokens.get("TARGMAX", ""))
        most = listed[1] if listed else self.tokens.get("MAXTARGETS")
        if most == "":  # no limit
            return sys.maxsize
        return int(most) if most and re.fullmatch("[0-9]{1,4}", most) else self.software.targets

    @property
    def operator_modes(self) -> set[str]:
        """The modes that make a member an operator: half-op and up."""
        modes = "".join(self.prefixes.values())
        return set(modes[: max(modes.find("o"), modes.find("h")) + 1])

    def fold(self, name: str) -> str:
        """Return a nick or a channel's name in lower case, by the server's own case mapping."""
        if name.isascii() and (self._case_map is _ASCII or name.isalnum()):
            return name.lower()  # the same, and much quicker
        return name.translate(self._case_map)

    def is_me(self, nick: str) -> bool:
        return len(nick) == len(self.nick) and self.fold(nick) == self.fold(self.nick)

    def learn(self, tokens: Sequence[str]) -> None:
        """Take in the tokens of an ISUPPORT line."""
        for token in tokens:
            name, _, value = token.partition("=")
            self.tokens[name] = value
            if name == "CASEMAPPING" and not self.case_is_fixed:
                self._case_map = _CASE_MAPS.get(value, _ASCII)
            elif name == "NICKLEN":
                is_number = re.fullmatch("[0-9]{1,2}", value)
                self.longest_nick = int(value) if is_number else _USUAL_NICKLEN
            elif name == "PREFIX":
                modes, _, symbols = value.removeprefix("(").partition(")")
                self.prefixes = dict(zip(symbols, modes, strict=False))

    def split_prefixes(self, entry: str) -> tuple[set[str], str]:
        """Read "@+alice" as the modes o and v, and alice."""
        name = entry.lstrip("".join(self.prefixes))
        return {self.prefixes[symbol] for symbol in entry[: len(entry) - len(name)]}, name

    def rank_changes(self, modes: str, arguments: Sequence[str]) -> Iterator[tuple[bool, str, str]]:
        """Yield (given, mode, nick) for each member's mode, stepping over all the others."""
        changes = self.mode_changes(modes, arguments)
        return (change for change in changes if change[1] in self.prefixes.values())

    def mode_changes(self, modes: str, arguments: Sequence[str]) -> Iterator[tuple[bool, str, str]]:
        """Yield (given, mode, argument) for each of a channel's modes."""
        lists, keys, limits, *_ = f"{self.tokens.get('CHANMODES', 'beI,k,l')},,".split(",")
        always = f"{lists}{keys}{''.join(self.prefixes.values())}"
        remaining = iter(arguments)
        given = True
        for mode in modes:
            if mode in "+-":
                given = mode == "+"
            else:
                has_argument = mode in always or (given and mode in limits)
                yield given, mode, next(remaining, "") if has_argument else ""

    def may_silence(self, modes: str, arguments: Sequence[str]) -> bool:
        """Whether a change of a channel's modes could be what stops the bot from speaking."""
        for given, mode, argument in self.mode_changes(modes, arguments):
            if mode in self.prefixes.values():
                if not given and self.is_me(argument):
                    return True
            elif given and (mode in "mMRz" or (mode in "bq" and self._may_match_me(argument))):
                return True
        return False

    def matches(self, mask: str, source: str, account: str | None) -> bool:
        """Whether a ban mask covers someone. Of extended bans, it knows mutes and accounts."""
        mask = _MUTE.sub("", mask)
        if mask in ("$a", "$~a"):
            return (mask == "$a") == (account is not None)
        if by_account := _ACCOUNT.match(mask):
            mask, source = mask[by_account.end() :], account or ""
        return bool(source) and fnmatchcase(self.fold(source), self.fold(mask).replace("[", "[[]"))

    def matches_me(self, mask: str) -> bool:
        return self.matches(mask, f"{self.nick}!{self.origin}", self.account)

    def _may_match_me(self, ban: str) -> bool:
        return "@" not in ban or self.matches_me(re.sub(r"^[~$]?\w+:|\$#.*", "", ban))
