"""A duel's events as lines: the tale, its arithmetic, and what changed."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from typing import assert_never

from adapters.text import Part
from bot.narration.line import Field, Line, joined, quoted, signed
from bot.narration.teller import Teller
from rules.duel import events as ev
from rules.duel.actions import Abort, Action, Timeout
from rules.duel.state import Duel, End, Result, Seat, Stat, Stats

# The margins from which a hit is solid, and devastating.
_SOLID, _DEVASTATING = 20, 60
_NOTHING = Line("duel.effect.nothing")


def stat_line(stats: Stats, bid: Stats) -> Line:
    armor, chrome, style, wires = stats if all(bid) else (p or "?" for p in stats)
    return Line("duel.stats", armor=armor, chrome=chrome, style=style, wires=wires)


def stat_name(stat: Stat) -> Line:
    return Line(f"stat.{stat}")


def points_line(points: Mapping[Stat, int]) -> list[Field]:
    return joined([stat_name(stat), " ", points[stat]] for stat in Stat if stat in points)


def flourish_line(handle: str, pieces: Iterable[str]) -> Line:
    """`pieces` are the decker's words, split at the names that they mention."""
    words = [quoted(piece) for piece in pieces if piece]
    return Line("duel.flourish", actor=handle, words=words).as_part(Part.FLOURISH)


def _sum(total: ev.Total) -> str:
    bonus = f"+{total.bonus}" if total.bonus else ""
    return f"{total.roll}+{total.stat}{bonus}={total.value}"


@dataclass(slots=True)
class Narrator:
    """Tells one step. `duel` is how things stand after it. With no teller, it knows no story."""

    duel: Duel
    handles: Mapping[Seat, str]
    rated: bool
    teller: Teller | None = None

    def lead_with(self, seat: Seat, says: str) -> str | None:
        """Have the tale answer a flourish. Return the words that lead, unless there is no tale."""
        return self.teller.lead_with(seat, says) if self.teller else None

    def jack_in(self) -> Line:
        challenger, defender = (self.handles[seat] for seat in Seat)
        opening = Line("duel.jack_in", challenger=challenger, defender=defender)
        return self._told(opening, Seat.CHALLENGER)

    def standing(self, seat: Seat) -> Line:
        side = self.duel.side(seat)
        stats = stat_line(side.stats, side.bid)
        return Line("duel.standing", name=self.handles[seat], stats=stats).as_part(Part.STATS)

    def story(self, events: tuple[ev.Event, ...]) -> list[Field]:
        """All but the result, as one message."""
        if isinstance(events[0], ev.Clashed):  # only an ending can follow it
            return [self._clash(events[0])]
        return joined(map(self._event, events), " ")

    def tale(self, event: ev.Event) -> Line | None:
        """What happened, without its arithmetic. A bid has no tale."""
        match event:
            case ev.Attacked() | ev.Moved() | ev.Tricked() | ev.Taunted() | ev.Posed():
                margin = event.clash.margin
                kind, outcome, _, _ = self._outcome(event, margin)
                return self._clash_tale(event.clash.by, margin, kind, outcome)
            case ev.FightBegan(by):
                tied = self.duel.challenger.bid.style == self.duel.defender.bid.style
                line = Line(
                    "duel.began.tied" if tied else "duel.began.ahead", actor=self.handles[by]
                )
            case ev.Reprogrammed(by):
                line = Line("duel.reprogram.tale", actor=self.handles[by])
            case ev.Tapped(by):
                line = Line("duel.tap.tale", actor=self.handles[by])
            case _:
                return None
        return self._told(line, by)

    def ending(self, result: Result) -> Line:
        if result.winner:
            winner, loser = self.handles[result.winner], self.handles[result.winner.other]
            line = Line(f"duel.end.{result.end}", winner=winner, loser=loser)
        else:
            challenger, defender = (self.handles[seat] for seat in Seat)
            line = Line(f"duel.end.{result.end}", challenger=challenger, defender=defender)
        return self._told(line, result.winner or Seat.CHALLENGER)

    def result(self, result: Result, action: Action, rp: Mapping[Seat, int]) -> list[Field]:
        """`rp` is what each decker now has."""
        if result.end is End.CANCELLED:
            return [self._cancellation(action)]
        tale = self.ending(result)
        if not self.rated:
            return joined([tale, Line("duel.pay.friendly").as_part(Part.RESULT)], " ")
        if not result.winner and all(result.rp(seat) == self.duel.side(seat).rp for seat in Seat):
            return joined([tale, Line("duel.pay.nothing").as_part(Part.RESULT)], " ")
        totals = joined(
            Line(
                "duel.pay.total",
                name=self.handles[seat],
                rp=rp[seat],
                change=signed(result.rp(seat) - self.duel.side(seat).rp),
            )
            for seat in Seat
        )
        award = self._award(result, result.winner) if result.winner else ""
        paid = Line("duel.pay.settled", paid=joined([award, totals], " "))
        return joined([tale, paid.as_part(Part.RESULT)], " ")

    def _told(self, line: Line, seat: Seat) -> Line:
        line.as_part(Part.TALE)
        return self.teller.tell(line, self.duel, seat) if self.teller else line

    def _clash_tale(self, by: Seat, margin: int, kind: str, outcome: str) -> Line:
        key = f"duel.{kind}.{outcome}" if margin else "duel.tie"
        return self._told(Line(key, actor=self.handles[by], target=self.handles[by.other]), by)

    def _cancellation(self, action: Action) -> Line:
        if isinstance(action, Abort):
            return Line("duel.cancelled.aborted")
        cause = "timeout" if isinstance(action, Timeout) else "withdrawn"
        return Line(f"duel.cancelled.{cause}", name=self.handles[action.by])

    def _award(self, result: Result, winner: Seat) -> Line:
        richer = self.duel.richer
        mismatch = richer and ("halved" if richer is winner else "doubled")
        penalty = (
            "whole" if result.end is End.FLATLINE else "grudge" if self.duel.grudge else "half"
        )
        return Line(
            "duel.pay.award",
            style=self.duel.side(winner).stats.style,
            their_style=self.duel.side(winner.other).bid.style,
            mismatch=Line(f"duel.pay.{mismatch}") if mismatch else "",
            award=result.award,
            penalty=Line(f"duel.pay.{penalty}", penalty=result.penalty),
        )

    def _event(self, event: ev.Event) -> Field:
        match event:
            case ev.Attacked() | ev.Moved() | ev.Tricked() | ev.Taunted() | ev.Posed():
                return self._clash(event)
            case ev.BidSealed(by):
                return Line("duel.sealed", actor=self.handles[by])
            case ev.BidShown(by, points):
                return Line("duel.bid", actor=self.handles[by], points=points_line(points))
            case ev.FightBegan():
                return joined([*map(self.standing, Seat), self.tale(event) or ""], " ")
            case ev.Reprogrammed(by, source, target, amount):
                moved = Line(
                    "duel.reprogram.effect",
                    points=amount,
                    source=stat_name(source),
                    target=stat_name(target),
                )
                return joined(
                    [self.tale(event) or "", moved.as_part(Part.ROLL), self.standing(by)], " "
                )
            case ev.Tapped(by, points):
                drawn = Line("duel.tap.effect", points=points_line(points))
                return joined(
                    [self.tale(event) or "", drawn.as_part(Part.ROLL), self.standing(by)], " "
                )
            case ev.Ended():
                return ""
            case _:
                assert_never(event)

    def _clash(self, event: ev.Clashed) -> Line:
        clash, margin = event.clash, event.clash.margin
        kind, outcome, effect, changed = self._outcome(event, margin)
        if not margin:
            effect = Line("duel.effect.tie")
        return Line(
            "duel.turn",
            tale=self._clash_tale(clash.by, margin, kind, outcome),
            action=Line(f"action.{kind}"),
            ours=_sum(clash.actor),
            theirs=_sum(clash.responder),
            effect=effect,
            standing=[" ", self.standing(changed)] if changed else "",
        ).as_part(Part.ROLL)

    def _outcome(self, event: ev.Clashed, margin: int) -> tuple[str, str, Field, Seat | None]:
        """The action, how it went, its effect, and whose stats it changed."""
        by = event.clash.by
        size = "great" if margin >= _DEVASTATING else "win"
        match event:
            case ev.Attacked(_, damage):
                if not damage:
                    return "attack", "miss", _NOTHING, None
                size = (
                    "graze"
                    if damage < _SOLID
                    else "solid"
                    if damage < _DEVASTATING
                    else "devastating"
                )
                return "attack", size, Line("duel.effect.damage", damage=damage), by.other
            case ev.Moved(_, bonus) | ev.Tricked(_, bonus):
                kind = "moves" if isinstance(event, ev.Moved) else "trick"
                if not bonus:
                    return kind, "miss", _NOTHING, None
                return kind, size, Line(f"duel.effect.{kind}", bonus=bonus), None
            case ev.Taunted(_, lost):
                if not lost:
                    return "taunt", "miss" if margin <= 0 else "numb", _NOTHING, None
                return "taunt", "win", Line("duel.effect.taunt", lost=lost), by.other
            case ev.Posed(_, rp, backfire):
                if backfire:
                    return "pose", "backfire", Line("duel.effect.backfire", damage=backfire), by
                gain = "unrated" if not self.rated else "capped" if rp < margin else "rated"
                # A friendly's budgets are no secret, so it need not offer more than there is.
                if not self.rated and (limit := self.duel.side(by).tap_limit) < margin:
                    key = "short" if limit else "empty"
                    effect = Line(f"duel.effect.pose.{key}", margin=margin, limit=limit)
                    return "pose", size, effect, None
                return "pose", size, Line(f"duel.effect.pose.{gain}", rp=rp, margin=margin), None
            case _:
                assert_never(event)
