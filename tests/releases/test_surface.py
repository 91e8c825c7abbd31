"""What the manual of a release showed still works. `test_docs.py` runs its Python example."""

import dataclasses
from pathlib import Path

import pytest
import yaml

from bot.config.loader import load_config
from bot.referee import COMMANDS
from rules.duel.dice import commitment, committed
from rules.duel.ruleset import LEAGUE, WRITTEN, Ruleset
from rules.duel.state import Duel, End
from rules.duel.step import step
from rules.house.players import POLICIES, choose
from rules.house.view import as_seen_by

HERE = Path(__file__).parent


def test_the_presets_and_the_commitment_are_as_released():
    assert Ruleset("staged", False, None, None, 200, None) == WRITTEN
    assert Ruleset("staged", True, 60, 500, 60, 3) == LEAGUE
    assert commitment(bytes(32)).startswith("66687aadf862bd77")


@pytest.mark.parametrize("policy", ["random", "attack", "easy", "normal", "hard"])
@pytest.mark.parametrize("bidding", ["staged", "sealed"])
def test_each_policy_plays_a_whole_duel_from_what_it_may_see(policy, bidding):
    assert policy in POLICIES
    duel = Duel.between(15_000, 15_000, dataclasses.replace(LEAGUE, bidding=bidding), grudge=False)
    while duel.due:
        seat = duel.due[0]
        view = as_seen_by(duel, seat)
        assert view.side(seat.other).reserve == 0
        action = choose(policy, view, seat, duel.turns)
        duel = step(duel, action, committed(bytes(32), duel)).duel
    assert duel.result.end in (End.FLATLINE, End.DRAW)


@pytest.mark.parametrize("kept", sorted(HERE.glob("commands-*.yaml")), ids=lambda path: path.name)
def test_every_documented_command_and_alias_leads_to_the_same_command(kept):
    released = yaml.load(kept.read_text(), yaml.BaseLoader)
    assert released
    for name, aliases in released.items():
        for typed in (name, *aliases):
            command, rest = COMMANDS.find(typed)
            assert (command.name, rest) == (name, ""), typed


def test_a_released_password_file_is_still_read():
    config = load_config(HERE / "config-1-password-file.yaml")
    assert config.networks["home"].settings("home", Path()).password == "example"
