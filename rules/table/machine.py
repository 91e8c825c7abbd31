"""Every transition of a table."""

from dataclasses import replace
from typing import assert_never

from rules.table import actions as do
from rules.table import calls, gm_actions, harm, motivation, order, people, sheets
from rules.table.dice import Dice
from rules.table.events import Stepped
from rules.table.refusals import NotAllowed, Reason, Refusal, Refuse, require
from rules.table.state import Kind, Table


def open_table(kind: Kind, gm: int, dice: str | None = None) -> Stepped | Refusal:
    """Make the table of a new campaign. A stored one is opened again with `Reopen`."""
    try:
        return gm_actions.reopen(gm_actions.unopened(kind, gm), do.Reopen(gm, dice))
    except Refuse as stop:
        return stop.refusal


def step(table: Table, action: do.Action, dice: Dice) -> Stepped | Refusal:
    """Apply one action, and return the new table or a refusal. A refusal has rolled no dice."""
    try:
        done = _apply(table, action, dice)
    except Refuse as stop:
        return stop.refusal
    return Stepped(_without_closed_joints(done.state), done.events)


def refuse_undo(table: Table, by: int) -> Refusal | None:
    """Return why `by` may not undo at this table, or None if they may."""
    if not table.is_open:
        return NotAllowed(Reason.CLOSED)
    return None if by == table.gm else NotAllowed(Reason.GM_ONLY)


def _apply(table: Table, action: do.Action, dice: Dice) -> Stepped:
    require(table.is_open or isinstance(action, do.Reopen | do.Relink), Reason.CLOSED)
    match action:
        case do.Reopen():
            return gm_actions.reopen(table, action)
        case do.Close():
            return gm_actions.close(table, action)
        case do.HandOver():
            return gm_actions.hand_over(table, action)
        case do.Expire():
            return calls.expire(table, action, dice)
        case do.Relink():
            return people.relink(table, action)
    if isinstance(action, do.GmAction):
        require(action.by == table.gm, Reason.GM_ONLY)
        return _direct(table, action)
    return _play(table, action, dice)


def _direct(table: Table, action: do.GmAction) -> Stepped:
    match action:
        case do.SetOption():
            return gm_actions.set_option(table, action)
        case do.Call():
            return calls.call(table, action)
        case do.CallGroup():
            return calls.call_group(table, action)
        case do.Hurt():
            return harm.hurt(table, action)
        case do.Heal():
            return harm.heal(table, action)
        case do.Refresh():
            return motivation.refresh(table, action)
        case do.ResetStreaks():
            return gm_actions.reset_streaks(table, action)
        case do.Give():
            return gm_actions.give(table, action)
        case do.CueMontage() | do.NewScene():
            is_scene = isinstance(action, do.NewScene)
            return gm_actions.new_scene(table) if is_scene else gm_actions.cue_montage(table)
        case do.CopyCharacter():
            return sheets.copy_character(table, action)
        case do.SetOrder():
            return order.set_order(table, action)
        case do.ChangeOrder():
            return order.change_order(table, action)
        case do.EndSession():
            return gm_actions.end_session(table, action)
        case _:
            assert_never(action)


def _play(table: Table, action: do.PlayerAction, dice: Dice) -> Stepped:
    match action:
        case do.SetSheet():
            return sheets.set_sheet(table, action)
        case do.DropSheet():
            return sheets.drop_sheet(table, action)
        case do.NameCharacter():
            return sheets.name_character(table, action)
        case do.NextTurn():
            return order.next_turn(table, action)
        case do.MakeCheck():
            return calls.make_check(table, action, dice)
        case do.Contest():
            return calls.contest(table, action)
        case do.Answer():
            return calls.answer(table, action, dice)
        case do.Cancel():
            return calls.cancel(table, action)
        case do.Ignore() | do.Reroll():
            return motivation.motivate(table, action, dice)
        case do.Cede():
            return motivation.cede(table, action)
        case do.LastAct():
            return harm.last_act(table, action, dice)
        case _:
            assert_never(action)


def _without_closed_joints(table: Table) -> Table:
    """Forget the groups and contests that Motivation can no longer change."""
    live = {c.open_check.joint for c in table.characters if c.open_check}
    return replace(table, joints=tuple(joint for joint in table.joints if joint.serial in live))
