"""Choosing the words of the tale: the most salient lines that the room has not heard lately."""

from collections import defaultdict
from collections.abc import Iterable
from dataclasses import dataclass, field
from functools import cache

from adapters.text import Span
from bot.narration import facts as known
from bot.narration.avatars import Cast
from bot.narration.line import Chosen, Field, Line
from bot.narration.tale_rules import MOMENTS, Choice, Rule, Wording
from bot.narration.voice import Voice
from bot.narration.voice_files import built_in
from bot.store.tales import Story
from rules.duel import events as ev
from rules.duel.state import Duel, Seat

# The bytes of an IRC line that are left after the server's prefix (135), a duel's tag, the
# arithmetic, the stats and the prompt. The last two name a decker each, and so does the line's
# start, which comes off this.
_TURN_BYTES = 248
_FRAME_BYTES = 280  # an opening or an ending, which has no arithmetic
_OUTCOME_BYTES = 60  # kept from a long flourish, to tell how it came off
_FRESH_AFTER = 500  # lines
_RECURS_AFTER = 250  # sooner for asides and changes to the place, which each duel needs
_AVATAR_EVERY = 8  # turns
_MOMENT_OF = {key: moment for moment, key in MOMENTS.items()}
_ENDS = frozenset(moment for moment in MOMENTS if moment.startswith("end"))
_FRAMES = _ENDS | {"jack_in", "began.ahead", "began.tied"}
# An ordinary line would ignore these, so only a line that asks for them will do.
_BINDING = frozenset({"flourish", "kill"})
_OCCASIONS = frozenset({"final", "their_streak", "underdog"})


@dataclass(slots=True)
class Heard:
    """When one room last heard each line. A restart forgets it, which costs only a repeat."""

    count: int = 0
    last: dict[str, int] = field(default_factory=lambda: defaultdict(lambda: -_FRESH_AFTER))

    def add(self, templates: Iterable[str]) -> None:
        for template in templates:
            self.last[template] = self.count = self.count + 1


@cache
def _as_rule(variants: tuple[str, ...]) -> Rule:
    return Rule((), tuple(map(Wording.of, variants)))


class Teller:
    """Tells one step of a duel, and keeps its story. It never sees the dice's secret."""

    def __init__(self, voice: Voice, story: Story, cast: Cast, heard: Heard, flavour: int) -> None:
        self.handles = cast.handles
        self.used: list[str] = []  # for `Heard.add`, once the step is committed
        self._voice = voice
        self._story = story
        self._cast = cast
        self._heard = heard
        self._flavour = flavour
        self._facts: set[str] = set()
        self._room = _TURN_BYTES - 3 * cast.widest
        self._fields: dict[str, Field] = {}

    def follow(self, before: Duel, after: Duel, event: ev.Event) -> None:
        self._facts |= known.follow(self._story, before, after, event)

    def lead_with(self, seat: Seat, says: str) -> str | None:
        """Take up a flourish, and return as much of it as one line has room for."""
        if not self._voice.tale:
            return None
        self._facts |= known.of_a_flourish(says)
        self._room -= _size(self.handles[seat]) + _size(": “” ")
        most = max(self._room - _OUTCOME_BYTES - _size(self.handles[seat.other]), _OUTCOME_BYTES)
        if _size(says) > most:
            head = says.encode()[: most - _size("…")].decode(errors="ignore")
            says = (head.rpartition(" ")[0] if " " in head[-15:] else head) + "…"
        self._room -= _size(says)
        return says

    def tell(self, line: Line, duel: Duel, seat: Seat) -> Line:
        """`line` in this voice's most salient words. Any other voice says it as it stands."""
        moment, story = _MOMENT_OF.get(line.key), self._story
        if moment is None or not self._voice.tale:
            return line
        is_turn = moment not in _FRAMES
        self._fields = self._cast.fields[seat] | line.fields
        facts = known.of_the_match(story, duel, seat)
        facts.update(self._cast.facts[seat])
        if is_turn:
            facts |= self._facts
            if duel.turns - story.seen.get(seat, -_AVATAR_EVERY) >= _AVATAR_EVERY:
                facts.add("avatar_due")
        else:
            self._room = _FRAME_BYTES
            facts |= self._of_the_frame(duel, seat)
        parts = [self._main(moment, facts)]
        if is_end := moment in _ENDS:
            parts += self._choose(self._matching("callbacks", moment, facts), insist=True)
        if not is_turn or "kill" not in facts:
            parts += self._aside(moment, facts, parts, unseen=not story.seen)
        templates = []
        for rule, wording in parts:
            templates.append(wording.template)
            if rule.remember:
                self._remember(rule, duel, seat)
            if is_turn and "avatar" in wording.fields:
                story.seen[seat] = duel.turns
            if is_turn and "their_avatar" in wording.fields:
                story.seen[seat.other] = duel.turns
        chosen = Chosen(line, self._voice.tale, " ".join(templates), self._fields)
        if is_end and line.key not in self._voice.tale.replaced:
            chosen.briefer = self._briefer(line, parts[1:])
        return chosen

    def _briefer(self, line: Line, rest: list[Choice]) -> list[Line]:
        """An ending shares its message with the last turn, so it may have to lose its trimmings."""
        bare = built_in("plain").lines[line.key][0]
        kept = [w.template for n, (rule, w) in enumerate(rest) if not n or rule.needs & _OCCASIONS]
        return [
            Chosen(line, self._voice.tale, " ".join([bare, *kept[:count]]), self._fields)
            for count in range(len(kept), 0, -1)
        ]

    def _of_the_frame(self, duel: Duel, seat: Seat) -> set[str]:
        """The facts of an opening or an ending. After a win, `seat` is the winner's."""
        facts = set() if self._story.seen else {"avatar_due"}
        if duel.result and duel.result.winner:
            if point := known.turning_point(self._story, duel, seat):
                self._fields |= {"turn": point.turn, "points": point.points}
            facts |= known.of_the_win(self._story, duel, seat)
        return facts

    def _main(self, moment: str, facts: set[str]) -> Choice:
        rules = self._matching("lines", moment, facts)
        ordinary = _as_rule(tuple(self._voice.lines[MOMENTS[moment]]))
        if moment == "jack_in":  # a retelling has its place already
            place = f"place={self._story.place}"
            rules = [rule for rule in rules if place in rule.remember] or rules
        elif binding := facts & _BINDING:
            rules = [rule for rule in rules if binding <= rule.needs]
        else:
            rules.append(ordinary)
        found = self._choose(rules, insist=True) or self._choose([ordinary], insist=True)
        if found:
            return found[0]
        self._room = 0
        return ordinary, min(ordinary.wordings, key=lambda wording: wording.size)

    def _aside(
        self, moment: str, facts: set[str], parts: list[Choice], *, unseen: bool
    ) -> list[Choice]:
        """A second sentence, on something that has not been said. Silence beats a repeat."""
        untold = facts.copy()
        for rule, wording in parts:
            for fact in rule.needs:
                if not fact.startswith("place="):
                    untold.discard(fact)
            if "avatar" in wording.fields:
                untold.discard("avatar_due")
        rules = self._matching("asides", moment, untold)
        found = self._choose(rules, insist=False, fresh_after=_RECURS_AFTER)
        if not found and unseen:
            found = self._choose([r for r in rules if "avatar_due" in r.needs], insist=True)
        return found

    def _matching(self, section: str, moment: str, facts: set[str]) -> list[Rule]:
        return [
            rule
            for rule in self._voice.tale.rules_for(section, moment, self._story.place)
            if rule.needs <= facts
            and rule.forbids.isdisjoint(facts)
            and not (rule.any_of and any(map(facts.isdisjoint, rule.any_of)))
        ]

    def _choose(
        self, rules: list[Rule], *, insist: bool, fresh_after: int = _FRESH_AFTER
    ) -> list[Choice]:
        """A fresh line of the best score or else, if `insist`, the one heard longest ago."""
        last, now = self._heard.last, self._heard.count
        heard_at = last.__getitem__
        fresh: list[Choice] = []
        for rule in rules:
            if fresh and rule.score != fresh[0][0].score:
                if found := self._any_that_fits(fresh):
                    return found
                fresh = []
            stale = now - (_RECURS_AFTER if rule.remember else fresh_after)
            if min(map(heard_at, rule.choices)) <= stale:
                fresh += [each for key, each in rule.choices.items() if last[key] <= stale]
        if fresh and (found := self._any_that_fits(fresh)):
            return found
        if not insist:
            return []
        every: dict[str, Choice] = {}
        for rule in rules:
            every |= rule.choices
        return self._first_that_fits(map(every.__getitem__, sorted(every, key=heard_at)))

    def _any_that_fits(self, choices: list[Choice]) -> list[Choice]:
        start = hash((self._flavour, self._heard.count)) % len(choices)
        return self._first_that_fits(choices[start:] + choices[:start])

    def _first_that_fits(self, choices: Iterable[Choice]) -> list[Choice]:
        for rule, wording in choices:
            if (size := self._bytes(wording)) <= self._room:
                self._room -= size + 1
                self.used.append(wording.template)
                return [(rule, wording)]
        return []

    def _bytes(self, wording: Wording) -> int:
        words = ""
        for name in wording.fields:
            if (value := self._fields.get(name)) is None:
                return _FRAME_BYTES + 1  # without its field, a line never fits
            words += value.text if type(value) is Span else str(value)
        return wording.size + _size(words)

    def _remember(self, rule: Rule, duel: Duel, seat: Seat) -> None:
        story = self._story
        for mark in rule.remember:
            if mark.startswith("place="):
                story.marks = [each for each in story.marks if not each.startswith("place=")]
            elif (point := story.best.get(seat)) and point.turn == duel.turns:
                story.best[seat] = point._replace(change=mark)
            if mark not in story.marks:
                story.marks.append(mark)


def _size(words: str) -> int:
    return len(words.encode(errors="replace"))
