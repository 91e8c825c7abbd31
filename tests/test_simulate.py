import json
import sys
from functools import partial
from random import Random

import pytest
import typer
from typer.testing import CliRunner

from bot.cli.simulate import simulate
from bot.errors import UserError
from bot.simulation.duels import play
from bot.simulation.report import Fortunes, margin_of_error
from bot.simulation.season import Season
from rules.duel.actions import Jackout
from rules.duel.ruleset import WRITTEN
from rules.duel.state import Duel, Seat
from rules.house.players import choose

ATTACKERS = dict.fromkeys(Seat, partial(choose, "attack"))


def run(arguments):
    app = typer.Typer()
    app.command()(simulate)
    return CliRunner().invoke(app, arguments, catch_exceptions=False).output


def figures(arguments):
    return json.loads(run(f"{arguments} --json"))


def test_json_counts_every_duel_once():
    found = figures("--challenger random --defender attack --duels 50 --seed 3")
    assert found["challenger_wins"] + found["defender_wins"] + found["draws"] == 50
    assert found["defender_wins"] > 35
    assert found["mean_turns"] > 2
    assert 0 < found["margin_of_error"] < 0.15


def test_the_text_shows_the_same_figures():
    found, text = figures("--duels 40"), run("--duels 40")
    wins = found["challenger_wins"]
    assert text.startswith("normal challenges normal under standard, seed 1\n")
    assert f"Challenger wins  {wins} ({wins / 40:.1%})" in text
    assert f"Mean turns       {found['mean_turns']:.1f}" in text


@pytest.mark.parametrize("mode", ["", "--population 5"])
def test_the_seed_decides_the_output(mode):
    def outcome(seed):
        return figures(f"--challenger easy --duels 30 --seed {seed} {mode}") | {"seed": None}

    assert outcome(7) == outcome(7) != outcome(-7)


def test_options_go_over_a_preset():
    found = figures("--rules league,turn_limit=1,style_cap=75 --defender attack --duels 20")
    assert (found["mean_turns"], found["rules"]["style_cap"]) == (1, 75)
    assert found["draws"] > 15


def test_a_season_of_flatlines_moves_rp_about_and_ruins_some_deckers():
    found = figures("--challenger attack --defender attack --population 10 --duels 400")
    assert 0 < found["unable_to_bid"] < found["population"] == 10
    assert found["lowest_rp"] < 2_300 < 15_000 < found["highest_rp"]
    assert found["total_rp"] == 10 * 15_000


def test_a_season_ends_when_nobody_is_left_to_duel():
    text = run("--population 2 --duels 100000 --challenger attack --defender attack")
    assert "Unable to bid    1 of 2" in text
    assert "ended early" in text


def test_a_rematch_in_a_season_is_a_grudge():
    assert [d.grudge for d in Season(2).duels(ATTACKERS, WRITTEN, 3, Random(1))] == [0, 1, 1]


def test_a_decker_on_2300_rp_can_still_bid():
    assert Fortunes.of([2_299, 2_300, -5]) == Fortunes(3, 2, -5, 2_299, 2_300, 4_594)


def test_the_margin_of_error_matches_wilsons_interval():
    assert margin_of_error(500, 1000) == pytest.approx(0.0309, abs=1e-4)
    assert margin_of_error(10, 10) == pytest.approx(1 - 0.7225, abs=1e-4)


def test_an_illegal_choice_stops_the_simulation():
    players = dict.fromkeys(Seat, lambda view, seat, luck: Jackout(seat.other))
    with pytest.raises(RuntimeError, match="OutOfTurn"):
        play(Duel.between(15_000, 15_000, WRITTEN), players, Random(1))


@pytest.mark.parametrize("terminal", [True, False])
def test_only_a_terminal_gets_a_progress_bar(terminal, monkeypatch, capsys):
    monkeypatch.setattr(sys.stderr, "isatty", lambda: terminal)
    monkeypatch.setenv("TERM", "xterm")
    simulate(duels=5, as_json=True)
    out, err = capsys.readouterr()
    assert json.loads(out)["duels"] == 5
    assert ("Duelling" in err) == terminal


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ("--defender expert", "--defender: no player is called 'expert'"),
        ("--duels 0", "--duels must be 1 or more"),
        ("--population 1", "--population must be from 2"),
        ("--population 1000001", "--population must be from 2"),
        ("--rules casual", "--rules: preset"),
        ("--rules league,style_cap=5", "--rules: style_cap"),
    ],
)
def test_a_mistake_is_named(arguments, message):
    with pytest.raises(UserError, match=message):
        run(arguments)
