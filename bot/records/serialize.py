"""A duel's steps and result in the record's format."""

from collections.abc import Mapping, Sequence
from typing import Any, assert_never

from rules.duel import actions, dice
from rules.duel.events import Clashed
from rules.duel.ruleset import REVISION
from rules.duel.state import Duel, Seat, Stat
from rules.duel.step import Stepped

FORMAT = 1

Json = dict[str, Any]

_NAMES = {
    actions.Bid: "bid",
    actions.Tap: "tap",
    actions.Reprogram: "reprogram",
    actions.Jackout: "jackout",
    actions.Timeout: "timeout",
    actions.Forfeit: "forfeit",
    actions.Abort: "abort",
}


def action_name(action: actions.Action) -> str:
    """The action's name in a record, which is also the command that takes it."""
    return action.kind if isinstance(action, actions.Roll) else _NAMES[type(action)]


def step_entry(action: actions.Action, stepped: Stepped) -> Json:
    entry: Json = {} if isinstance(action, actions.Abort) else {"by": action.by}
    entry["action"] = action_name(action)
    match action:
        case actions.Roll():
            event = stepped.events[0]
            assert isinstance(event, Clashed)
            entry["rolls"] = [event.clash.actor.roll, event.clash.responder.roll]
        case actions.Bid() | actions.Tap():
            entry["stats"] = action.points
        case actions.Reprogram(_, source, target, points):
            entry |= {"from": source, "to": target, "points": points}
        case actions.Jackout() | actions.Timeout() | actions.Forfeit() | actions.Abort():
            pass
        case _:
            assert_never(action)
    return entry


def result_entry(duel: Duel) -> Json:
    result = duel.result
    if result is None:
        raise ValueError("a live duel has no result")
    return {
        "end": result.end.value,
        "winner": result.winner.value if result.winner else None,
        "award": result.award,
        "penalty": result.penalty,
        "rp": {seat.value: result.rp(seat) for seat in Seat},
        "stats": {
            seat.value: {
                stat.value: duel.side(seat).stats.of(stat)
                for stat in Stat
                if duel.side(seat).bid.of(stat)
            }
            for seat in Seat
        },
    }


def record(
    number: int,
    duel: Duel,
    *,
    rated: bool,
    handles: Mapping[Seat, str],
    log: Sequence[Json],
    secret: bytes,
    revision: int = REVISION,
) -> Json:
    """With no `secret`, as in a duel that was restored from a backup, it has no `dice`."""
    options = ["bidding", "equal_budgets", "style_cap", "pose_rp_cap", "turn_limit"]
    options += ["table_stakes"] if duel.rules.table_stakes else []
    proof = {"dice": {"commitment": dice.commitment(secret), "secret": secret.hex()}}
    return {
        "format": FORMAT,
        "revision": revision,
        "id": number,
        "rated": rated,
        "grudge": duel.grudge,
        "rules": {option: getattr(duel.rules, option) for option in options},
        **{seat.value: {"handle": handles[seat], "rp": duel.side(seat).rp} for seat in Seat},
        "log": list(log),
        "result": result_entry(duel),
        **(proof if secret else {}),
    }
