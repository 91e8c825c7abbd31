"""`netduel simulate`."""

import json
import sys
from dataclasses import asdict
from functools import partial
from random import Random
from typing import Annotated

import typer

from bot.cli.options import Rules, rules_section
from bot.errors import UserError

MOST_DECKERS = 1_000_000
_PLAYERS = "random, attack, easy, normal, hard, lesson or a rival's name."


def simulate(
    challenger: Annotated[str, typer.Option(metavar="PLAYER", help=_PLAYERS)] = "normal",
    defender: Annotated[str, typer.Option(metavar="PLAYER", help=_PLAYERS)] = "normal",
    duels: Annotated[int, typer.Option(metavar="N", help="How many duels to play.")] = 1000,
    seed: Annotated[int, typer.Option(metavar="S", help="The same seed plays the same duels.")] = 1,
    rules: Rules = None,
    population: Annotated[
        int | None,
        typer.Option(metavar="N", help="Play a season among this many deckers, who keep their RP."),
    ] = None,
    as_json: Annotated[bool, typer.Option("--json", help="Print one JSON object.")] = False,
) -> None:
    """Play the house against itself, to see what a ruleset does."""
    from rich.console import Console
    from rich.progress import track

    from bot.simulation.duels import series
    from bot.simulation.report import Fortunes, Tally
    from bot.simulation.season import Season
    from rules.duel.state import Seat
    from rules.house.players import POLICIES, choose

    policies = {Seat.CHALLENGER: challenger.lower(), Seat.DEFENDER: defender.lower()}
    for seat, policy in policies.items():
        if policy not in POLICIES:
            raise UserError(f"--{seat}: no player is called {policy!r}. Choose {_PLAYERS}")
    if duels < 1:
        raise UserError("--duels must be 1 or more.")
    if population is not None and not 2 <= population <= MOST_DECKERS:
        raise UserError(f"--population must be from 2 to {MOST_DECKERS:,}.")
    ruleset = rules_section(rules).ruleset

    players = {seat: partial(choose, policy) for seat, policy in policies.items()}
    season = Season(population) if population else None
    # Seeded with text, because Random takes an integer and its negative for the same seed.
    played = (season.duels if season else series)(players, ruleset, duels, Random(str(seed)))
    if sys.stderr.isatty():
        played = iter(
            track(played, "Duelling", duels, console=Console(stderr=True), transient=True)
        )
    tally = Tally.of(played)
    fortunes = Fortunes.of(season.rp) if season else None

    if as_json:
        terms = {seat.value: policy for seat, policy in policies.items()}
        found = asdict(tally) | (asdict(fortunes) if fortunes else {})
        print(json.dumps({**terms, "seed": seed, "rules": asdict(ruleset), **found}))
        return
    print(f"{' challenges '.join(policies.values())} under {rules or 'standard'}, seed {seed}")
    for label, figure in tally.rows() + (fortunes.rows() if fortunes else []):
        print(f"{label:<17}{figure}")
    if tally.duels < duels:
        print("The season ended early: fewer than two deckers could bid.")
