"""The check that someone asks for: its skill, its numbers, and their own words after it."""

import re
from collections.abc import Collection
from dataclasses import dataclass, field
from functools import cached_property

from bot.features.tables.narrate.cast import titled
from bot.features.tables.narrate.refusal_text import ambiguous
from bot.features.tables.parse import flavour, near_names
from bot.features.tables.parse.command_words import KEYWORDS, NAME, whole_numbers
from bot.narration.line import Line, RefusedError, quoted
from rules.table import ROLLED, Approach, Stat
from rules.table.names import key

_LONGEST_SKILL = 5  # words
_WONDERED = 20  # so far into the flavour is each word compared with every skill
_TARGET = r"(?:vs?|versus|against|dc|cl|tn|level|target)[.:=]?\s*(?:(?:dc|cl|level)\s*)?"
_CLAUSE = re.compile(
    rf"""(?:{_TARGET})?(?P<target>\d+)(?!\w)
       | (?P<modifier>[+-]\s*\d+)(?!\w)
       | (?:(?:with|using|use|spend|and)\s+)?(?:(?:an?|the|my)\s+)?
         (?:(?P<style>style(?:\s*points?)?)|(?P<coin>(?:comeback\s*)?coin))(?![\w-])
       | (?:to\s+)?(?P<defend>defend)(?![\w-])
       | (?P<word>{NAME})""",
    re.VERBOSE | re.IGNORECASE,
)
_LAST_CLAUSE = re.compile(rf"[\s,;]+(?:{_TARGET}(\d+)|\(?([+-]\d+)\)?)[.!?]*$", re.IGNORECASE)
_ADDED_WORD = re.compile(r"\+\s*(?!style|coin)[^\W\d_]+", re.IGNORECASE)
_OPERATOR = re.compile(r"(?<!\S)[*/×÷<]=?\s+\d+")
_SEPARATORS = re.compile('[,;"“”]')
_WORD = re.compile(r"[^\W\d_][\w'’-]*")
_FILLERS = {"a", "an", "and", "for", "on", "the", "to", "my", "roll", "check", "with", "using"}
_DEFENDING = {"defending", "defense", "defence", "def"}
_SPENDING = ("style", "coin", "defend")
_WITH = {"with", "w", "using", "use", "spend", "spending"}


@dataclass(frozen=True)
class Skills:
    """What a word in this check can mean."""

    spellpunk: bool
    own: Collection[str] = ()  # on the sheets of those who roll, at a plain table
    others: Collection[str] = ()  # words in their own right: `art` is not short for `artillery`
    is_answer: bool = False
    called: str | None = None

    @property
    def names(self) -> Collection[str]:
        return ROLLED if self.spellpunk else self.own

    @property
    def synonyms(self) -> dict[str, str]:
        return near_names.SPELLPUNK_SYNONYMS if self.spellpunk else {}

    def exactly(self, text: str) -> str | None:
        return self._known.get(key(text))

    @cached_property
    def _known(self) -> dict[str, str]:
        spellings = self.synonyms | {name: name for name in (*self.others, *self.names)}
        return {key(word): str(name) for word, name in spellings.items()}


@dataclass(frozen=True)
class Asked:
    approach: Approach
    target: int | None
    style: bool
    coin: bool
    words: str
    doubt: Line | None  # to be confirmed before anything is rolled


def read_check(text: str, skills: Skills) -> Asked:
    """`[SKILL] [vs N] [+N|-N] [with STAT] [defend] [style|coin]` in any order, then flavour."""
    if added := _ADDED_WORD.search(text):
        raise RefusedError("table.bad.added_word", word=quoted(added[0].strip(), 30))
    if operator := _OPERATOR.search(text):
        raise RefusedError("table.bad.operator", word=quoted(operator[0], 30))
    reader = _Reader(whole_numbers(text), skills)
    words = reader.read_flavour(reader.read_clauses())
    if len(reader.targets) > 1 or len(reader.stats) > 1:
        raise RefusedError("table.bad.twice")
    stat = reader.stats[0] if reader.stats else None
    approach = Approach(reader.skill, stat, tuple(reader.modifiers), "defend" in reader.flags)
    target = reader.targets[0] if reader.targets else None
    style, coin = "style" in reader.flags, "coin" in reader.flags
    return Asked(approach, target, style, coin, words, reader.doubt)


@dataclass
class _Reader:
    text: str
    skills: Skills
    skill: str | None = None
    stats: list[str] = field(default_factory=list)
    targets: list[int] = field(default_factory=list)
    modifiers: list[int] = field(default_factory=list)
    flags: set[str] = field(default_factory=set)
    doubt: Line | None = None

    def read_clauses(self) -> str:
        """Return the text that is left where they stop."""
        clauses = list(_CLAUSE.finditer(_SEPARATORS.sub(" ", self.text.rstrip(".!? "))))
        at = 0
        while at < len(clauses):
            clause = clauses[at]
            if clause.lastgroup != "word":
                self._note(clause)
                at += 1
                continue
            run = next((n for n, c in enumerate(clauses[at:]) if c.lastgroup != "word"), None)
            words = [each[0].lower() for each in clauses[at:][:run]]
            taken = self._take(words, more=run is not None)
            if not taken:
                if at and clauses[at - 1][0].isdigit() and not flavour.is_starter(words[0]):
                    raise flavour.doubt(clauses[at - 1][0])  # a target, or `3 cars`
                return self.text[clause.start() :]
            at += taken
        return ""

    def read_flavour(self, text: str) -> str:
        """A target or a modifier at its very end still counts."""
        while last := _LAST_CLAUSE.search(text):
            (self.targets if last[1] else self.modifiers).append(int(last[1] or last[2]))
            text = text[: last.start()]
        words = _WORD.findall(text.lower())
        if words and (
            words[0] in ("vs", "versus", "dc") or (words[0] in KEYWORDS and not words[1:])
        ):
            raise RefusedError("table.bad.dangling", word=words[0])
        for at, word in enumerate(words):
            spends = word in _SPENDING or (self.skills.spellpunk and word in _DEFENDING)
            before = next((w for w in reversed(words[:at]) if w not in ("my", "a")), "")
            is_last = words[at + 1 :] in ([], ["point"], ["instead"])
            is_used = (before in _WITH and is_last) or len(words) == 1
            if spends or (
                is_used and (word == "comeback" or near_names.resembled(word, _SPENDING))
            ):
                raise flavour.doubt(word)
            if at < _WONDERED:
                is_prominent = at == 0 or words[at - 1] in ("with", "using")
                self._wonder(word, is_prominent=is_prominent or is_used or self._is_a_stat(word))
        return flavour.trailing(text)

    def _is_a_stat(self, word: str) -> bool:
        """By its own name. `might` and `speed` are everyday words too."""
        name = self.skills.exactly(word) if self.skills.spellpunk and not self.stats else None
        return name is not None and name in tuple(Stat) and name[:3] == word[:3]

    def _note(self, clause: re.Match[str]) -> None:
        if clause["target"]:
            self.targets.append(int(clause["target"]))
        elif clause["modifier"]:
            self.modifiers.append(int("".join(clause["modifier"].split())))
        else:
            self.flags.add(clause.lastgroup or "")

    def _take(self, words: list[str], *, more: bool) -> int:
        """How many of these words belong to the check. `more` says whether a clause follows."""
        spellpunk, first = self.skills.spellpunk, words[0]
        if spellpunk and first in _DEFENDING:
            self.flags.add("defend")
            return 1
        if spellpunk and (taken := self._take_stat(words)):
            return taken
        if self.skill is None:
            for start in range(len(words)):
                if taken := self._take_known(words[start:]):
                    return start + taken
                if words[start] not in _FILLERS:
                    break
        if first in ("check", "roll") and (self.skill or not words[1:]):
            return 1
        if more and all(word in _FILLERS for word in words):
            return len(words)
        return 0 if self.skill else self._take_unknown(words)

    def _take_stat(self, words: list[str]) -> int:
        synonyms = self.skills.synonyms
        if words[0] in ("with", "using") and words[1:]:
            is_word = flavour.is_starter(words[1]) and bool(words[2:])
            found = [] if is_word else near_names.meanings(words[1], Stat, synonyms)
            if len(found) > 1:
                raise ambiguous(words[1], found)
            self.stats += found
            return 2 if found else 0
        if self.skill and len(words[0]) > 1:
            name = self.skills.exactly(words[0])
            if name and name in tuple(Stat):
                self.stats.append(name)
                return 1
            if self.skill in tuple(Stat):  # as in: rapidity gym
                stat, self.skill = self.skill, None
                taken = self._take_known(words)
                self.stats += [stat] if taken else []
                self.skill = self.skill or stat
                return taken
        return 0

    def _take_known(self, words: list[str]) -> int:
        phrases = [words[:n] for n in range(min(len(words), _LONGEST_SKILL), 0, -1)]
        for phrase in phrases:
            is_article = len(phrase[0]) == 1 and len(words) > 1 and flavour.is_starter(phrase[0])
            if not is_article and (name := self.skills.exactly(" ".join(phrase))):
                self.skill = name
                return len(phrase)
        for phrase in phrases:
            typed, rest = " ".join(phrase), words[len(phrase) :]
            if flavour.is_starter(phrase[-1]) or flavour.is_starter(phrase[0]):
                continue
            found = near_names.meanings(typed, self.skills.names, self.skills.synonyms)
            if len(found) > 1:
                raise ambiguous(typed, found)
            if found:
                self.skill = found[0]
                goes_on = rest and not flavour.is_starter(rest[0]) and rest[0] not in _FILLERS
                if goes_on and (len(typed) < 3 or len(found[0].split()) > len(phrase)):
                    said = quoted(f"{typed} {rest[0]}", 40)
                    self.doubt = Line("table.doubt.taken", word=said, skill=titled(found[0]))
                return len(phrase)
        return 0

    def _take_unknown(self, words: list[str]) -> int:
        """At a plain table it is a skill that is on no sheet. Spellpunk's rules will refuse it."""
        start = next((at for at, word in enumerate(words) if word not in _FILLERS), len(words))
        stops = (at for at in range(start, len(words)) if flavour.is_starter(words[at]))
        name = [w for w in words[start : next(stops, None)] if w not in ("check", "roll")]
        if not name or len(name) > 3 or {word.rstrip(".") for word in name} & KEYWORDS:
            return 0
        if set(words[:start]) & {"to", "with", "using"}:
            return 0
        if self.skills.is_answer and len(words) > 1:
            return 0  # the called skill stands
        if near_names.resembled(name[0], _SPENDING) and len(name) == 1 and self.skills.is_answer:
            return 0
        self.skill = " ".join(name)
        flavour.trailing(self.skill)
        if not self.skills.spellpunk:
            near = (near_names.resembled(word, self.skills.own) for word in (self.skill, *name))
            if meant := next(filter(None, near), self.skills.called):
                word = quoted(self.skill, 40)
                self.doubt = Line("table.doubt.untrained", word=word, skill=titled(meant))
        return start + len(name)

    def _wonder(self, word: str, *, is_prominent: bool) -> None:
        """Ask about a word of the flavour that may have been meant for the skill or the stat."""
        skills = self.skills
        has_bonus = self.skill is not None and self.skill in skills.names
        if flavour.is_starter(word) or len(word) < 3 or (has_bonus and not is_prominent):
            return
        meant = skills.exactly(word) or near_names.resembled(word, skills.names, skills.synonyms)
        if meant and meant != (self.skill or skills.called) and not self.doubt:
            self.doubt = Line("table.doubt.flavour", word=quoted(word, 40), skill=titled(meant))
