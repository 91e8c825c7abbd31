"""The tale's part of a voice: lines with conditions, indexed by the moment that they tell."""

import re
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from typing import Any, NamedTuple

_HITS = ("attack.graze", "attack.solid", "attack.devastating")
# Each moment, and the voice key of the lines that tell it when no rule does.
MOMENTS = {
    **{
        moment: f"duel.{moment}"
        for moment in (
            *("jack_in", "began.ahead", "began.tied", "tie", "attack.miss", *_HITS),
            *("moves.miss", "moves.win", "moves.great", "trick.miss", "trick.win", "trick.great"),
            *("taunt.miss", "taunt.win", "taunt.numb", "pose.win", "pose.great", "pose.backfire"),
            *("end.flatline", "end.jackout", "end.timeout", "end.forfeit", "end.draw"),
        )
    },
    "reprogram": "duel.reprogram.tale",
    "tap": "duel.tap.tale",
}
_HARD = ("attack.solid", "attack.devastating")
_WINS = ("moves.win", "moves.great", "trick.win", "trick.great", "pose.win", "pose.great")
GROUPS = {
    "hit": _HITS,
    "hard_hit": _HARD,
    "success": (*_HITS, *_WINS, "taunt.win"),
    "failure": ("attack.miss", "moves.miss", "trick.miss", "taunt.miss", "pose.backfire"),
    "win": ("end.flatline", "end.jackout", "end.timeout", "end.forfeit"),
}
# How salient each fact is. A rule's score is the sum over those that it asks for.
FACTS = {
    **dict.fromkeys(("flourish", "kill", "place", "long", "close", "favourite"), 1),
    **dict.fromkeys(("perfect", "fumble", "reeling", "desperate", "shout", "question"), 1),
    **dict.fromkeys(("avatar_due", "signature", "stripped", "said"), 2),
    **dict.fromkeys(("grudge", "underdog", "streak", "flawless", "turned", "trick_beaten"), 3),
    **dict.fromkeys(("third_miss", "drought", "drought_ended", "rival", "against"), 3),
    "first_blood": 3,
    **dict.fromkeys(("moves_paid", "moves_wasted", "moves_chained", "trick_sprung"), 4),
    **dict.fromkeys(("comeback", "their_streak", "turned_on"), 5),
    "final": 6,
}
_VALUED = {"place", "stripped", "said", "turned", "turned_on", "rival", "against"}
_VALUES = {
    "stripped": ("armor", "wires", "chrome"),
    "turned": ("hit", "moves", "trick", "backfire", "comeback", "blow", "nothing"),
}
FIELDS = ("actor", "target", "avatar", "their_avatar", "signature")
_WIN_FIELDS = ("turn", "points")
SECTIONS = ("lines", "asides", "callbacks")
_REMEMBERED, _OWN = 2, 20  # the salience of a remembered fact, and a voice file's head start

_FIELD = re.compile(r"\{(\w+)\}")
_NOT_WORDS = re.compile(r"\{\w+\}|</?[a-z]+>")
_NAME = re.compile(r"(place=)?\w+")


@dataclass
class RuleError(Exception):
    """Why a rule cannot be used, and which of its keys is at fault."""

    key: str
    reason: str


class Wording(NamedTuple):
    template: str
    size: int  # in bytes, without its fields
    fields: tuple[str, ...]

    @classmethod
    def of(cls, template: str) -> "Wording":
        size = len(_NOT_WORDS.sub("", template).encode())
        return cls(template, size, tuple(_FIELD.findall(template)))


@dataclass(eq=False, slots=True)
class Rule:
    moments: tuple[str, ...]
    wordings: tuple[Wording, ...]
    needs: frozenset[str] = frozenset()
    forbids: frozenset[str] = frozenset()
    any_of: tuple[frozenset[str], ...] = ()
    remember: tuple[str, ...] = ()
    score: int = 0
    own: bool = False  # from an operator's voice file
    choices: dict[str, "Choice"] = field(init=False, repr=False)  # by template

    def __post_init__(self) -> None:
        self.choices = {wording.template: (self, wording) for wording in self.wordings}

    @property
    def conditions(self) -> frozenset[str]:
        return self.needs.union(self.forbids, *self.any_of)


Choice = tuple[Rule, Wording]


@dataclass(eq=False)
class Tale:
    rules: Mapping[str, list[Rule]] = field(default_factory=dict)  # by section
    places: Mapping[str, str] = field(default_factory=dict)  # such as "in a dead bank's server"
    # The voice keys that a file replaces. No built-in rule speaks for those moments.
    replaced: frozenset[str] = frozenset()
    _index: dict[tuple[str, str, str], list[Rule]] = field(default_factory=dict, repr=False)

    def __bool__(self) -> bool:
        return any(self.rules.values())

    def rules_for(self, section: str, moment: str, place: str) -> list[Rule]:
        """Those that could apply, the most salient first."""
        found = self._index.get((section, moment, place))
        if found is None:
            inherit, here = MOMENTS[moment] not in self.replaced, f"place={place}"
            found = self._index[section, moment, place] = [
                rule
                for rule in self.rules.get(section, ())
                if moment in rule.moments
                and (inherit or rule.own)
                and all(need == here for need in rule.needs if need.startswith("place="))
            ]
            found.sort(key=lambda rule: -rule.score)
        return found

    def remembered(self) -> set[str]:
        return {mark for rules in self.rules.values() for rule in rules for mark in rule.remember}


def read_rule(given: Mapping[str, Any], *, own: bool = False) -> Rule:
    moments = tuple(each for name in _listed(given.get("on")) for each in _moments(name))
    needs, forbids, any_of, score = set(), set(), [], _OWN * own
    for condition in _listed(given.get("when")):
        name, equals, values = condition.removeprefix("not ").replace(" ", "").partition("=")
        facts = [name + equals + value for value in values.split("|")]
        if condition.startswith("not "):
            forbids.update(facts)
            continue
        score += FACTS.get(name, _REMEMBERED)
        if len(facts) > 1:
            any_of.append(frozenset(facts))
        else:
            needs.update(facts)
    remember = tuple(mark.replace(" ", "") for mark in _listed(given.get("remember")))
    say = given["say"]
    return Rule(
        moments,
        tuple(map(Wording.of, [say] if isinstance(say, str) else say)),
        frozenset(needs),
        frozenset(forbids),
        tuple(any_of),
        remember,
        score + _REMEMBERED * bool(remember),  # a change to the place is an event in itself
        own,
    )


def check_rule(rule: Rule, remembered: set[str]) -> None:
    """Raise `RuleError` for a fact or field that is unknown, or a condition that cannot hold."""
    if not rule.moments:
        raise RuleError("on", "a rule needs a moment, such as `on: attack.miss`")
    for mark in rule.remember:
        if not _NAME.fullmatch(mark) or mark in FACTS:
            raise RuleError("remember", f"{mark} should be one new word, or place=WORD")
    for fact in sorted(rule.conditions - remembered):
        name, _, value = fact.partition("=")
        if name not in FACTS:
            raise RuleError("when", f"there is no fact {name}, and no rule remembers it")
        if (name in _VALUED) != bool(value):
            raise RuleError("when", f"{name} takes {'a' if name in _VALUED else 'no'} =VALUE")
        if name == "place" or (name == "turned_on" and value not in remembered):
            raise RuleError("when", f"no rule remembers {fact if name == 'place' else value}")
        if value not in _VALUES.get(name, (value,)):
            raise RuleError("when", f"{name} is one of {', '.join(_VALUES[name])}")
    allowed = (*FIELDS, *(_WIN_FIELDS if set(rule.moments) <= set(GROUPS["win"]) else ()))
    if unknown := {name for each in rule.wordings for name in each.fields} - set(allowed):
        choices = ", ".join(f"{{{name}}}" for name in allowed)
        raise RuleError("say", f"there is no field {{{min(unknown)}}}; this rule has {choices}")


def _moments(name: str) -> Iterable[str]:
    found = GROUPS.get(name) or [m for m in MOMENTS if name in (m, m.partition(".")[0])]
    if not found:
        raise RuleError("on", f"there is no moment {name}")
    return found


def _listed(given: Any) -> list[str]:
    """From a YAML list, or from words with commas between them."""
    words = ",".join(map(str, given)) if isinstance(given, list) else str(given or "")
    return [" ".join(each.split()) for each in words.lower().split(",") if each.strip()]
