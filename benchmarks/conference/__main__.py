"""Play one tournament in real time, with people who behave like people, and report how it went."""

import argparse
import asyncio
import contextlib
import io
import re
import subprocess
import sys
import tarfile
import time
from math import inf
from pathlib import Path
from statistics import median

from benchmarks.conference import figures
from benchmarks.conference.crowd import THINK, Crowd, Person
from benchmarks.conference.transcript import OVER, SCRIPT, Message, Transcript, load
from benchmarks.conference.venues import Irc, Matrix
from benchmarks.figures import CHECKOUT, Report, scratch
from bot.store import database
from bot.store.store import Store
from tests.live.process import Netduel

RELEASE = "0ed86a7"
_RELEASE_CLOCKS = {"turn": "45s", "challenge": "2m"}  # as its manual advises for an event
_HOST, _TROLL, _ONLOOKERS = "ottoline", "griefer", ("pavel", "oona", "nnamdi", "mirela")
# No name is a word that the referee uses.
_ENTRANTS = (  # noqa: SIM905
    "quentin rania soren tamsin ulrich vanya wanjiru xavier yusuf zofia anselm brigid cosmin "
    "dagny emeka freya amara bastian chiara dmitri elif farid greta hiro imke joaquin keiko lasse"
).split()
_SOON, _SIGN_UP_SECONDS = 10, 150


def read_options() -> argparse.Namespace:
    parser = argparse.ArgumentParser(prog="python -m benchmarks.conference", description=__doc__)
    add = parser.add_argument
    servers = "bucket (the default), inspircd, synapse, synapse-lifted, or your own irc://HOST:PORT"
    add("server", nargs="?", default="bucket", help=servers)
    add("--open", default="melee 10m", help='what follows "!ref tourney open" (default: melee 10m)')
    add("--people", type=int, default=16, choices=range(4, 29), metavar="4-28", help="entrants")
    add("--think", type=float, nargs=2, default=THINK, metavar=("LEAST", "MOST"))
    add("--release", action="store_true", help=f"run {RELEASE}, which has no melee and no final")
    add("--minutes", type=float, default=45, help="cut it short after these (default 45)")
    add("--keep", type=Path, metavar="FOLDER", help="keep it here; one that is here is only summed")
    return parser.parse_args()


def unpack_release(folder: Path) -> Path:
    archive = subprocess.check_output(["git", "archive", RELEASE], cwd=CHECKOUT)
    with tarfile.open(fileobj=io.BytesIO(archive)) as files:
        files.extractall(folder, filter="data")
    return folder


async def play(options: argparse.Namespace, folder: Path, checkout: Path) -> None:
    transcript = Transcript(folder / "transcript.jsonl")
    transcript.add(SCRIPT, str(time.time()))
    async with asyncio.TaskGroup() as tasks:
        crowd = Crowd(transcript, tasks, tuple(options.think))
        kind = Matrix if options.server.startswith("synapse") else Irc
        async with kind(options.server, folder, crowd.hear, tasks) as crowd.venue:
            await crowd.venue.open()
            early = _ENTRANTS[options.people // 8 : options.people]
            people = [crowd.add(name) for name in (_HOST, _TROLL, *_ONLOOKERS, *early)]
            for person in people:
                await person.arrive()
            arena = {"rooms": [f"net/{crowd.venue.room}"]}
            arena["clocks"] = _RELEASE_CLOCKS if options.release else {}
            config = {"networks": {"net": crowd.venue.network}, "arenas": {"main": arena}}
            async with Netduel(folder, config, env={"PYTHONPATH": str(checkout)}):
                if isinstance(crowd.venue, Irc):
                    crowd.venue.op_the_referee()
                await asyncio.sleep(10)  # for the allowance that its start used
                with contextlib.suppress(TimeoutError):
                    await asyncio.wait_for(_programme(options, crowd, people), 60 * options.minutes)
                    transcript.add(SCRIPT, OVER)
                crowd.disperse()


async def _programme(options: argparse.Namespace, crowd: Crowd, people: list[Person]) -> None:
    """One entrant in eight comes late and, on IRC, one in four loses their connection."""
    host, troll, entrants = people[0], people[1], people[2 + len(_ONLOOKERS) :]
    opened, full = crowd.reads("!tourney join"), crowd.reads(rf"Entrants: {len(entrants)}\b")
    await host.say(f"!ref tourney open {options.open}")
    await opened
    for person in people[2:]:
        crowd.start(person.sign_up() if person in entrants else person.look_on())
    await asyncio.wait([full], timeout=_SIGN_UP_SECONDS)
    champion = crowd.reads("is the champion|with no champion")
    await host.say("!ref tourney start")
    crowd.start(troll.troll())
    for name in _ENTRANTS[: options.people // 8]:
        crowd.start(crowd.add(name).come_late())
    for person in entrants[::4] if isinstance(crowd.venue, Irc) else ():
        crowd.start(person.lose_the_wifi())
    await champion


def summarise(report: Report, store: Store, transcript: list[Message], *, is_matrix: bool) -> None:
    origin = float(transcript[0].text)
    event = transcript[[each.text for each in transcript].index("!ref tourney start") :]
    told = (re.search(r"expect about [^.]*", each.text) for each in transcript)
    is_over = any((each.speaker, each.text) == (SCRIPT, OVER) for each in transcript)
    report.note(
        "length", f"{(event[-1].at - event[0].at) / 60:.1f} min{', cut short' * (not is_over)}"
    )
    report.note("its estimate", next((found[0] for found in told if found), "none"))
    draw = store.tournaments.latest(1, 1)[0].draw
    decided = sum(len(m.players) == 2 and bool(m.verdict) for m in (draw.matches if draw else ()))
    lost = figures.lost_on_time([(at - origin, who) for at, who in figures.timeouts(store)], event)
    unfair = sum(figures.is_unfair(transcript, at, name) for at, name in lost)
    report.note("matches decided; losers on time", f"{decided}; {len(lost)}")
    report.check("of them, had tried or were never prompted", str(unfair), "none", not unfair)
    waits = figures.answer_waits(transcript, in_private_too=not is_matrix)
    soon = 100 * sum(wait <= _SOON for wait in waits) / len(waits)
    report.note("commands; never answered", f"{len(waits)}; {waits.count(inf)}")
    report.note("median wait for an answer", f"{median(waits):.1f} s")
    report.check(f"answers in 100 within {_SOON} s", f"{soon:.1f}", "95", soon >= 95)
    report.note("the referee's words a minute in the room", f"{figures.words_a_minute(event):.0f}")
    _report_timing(report, figures.timing(store))


def _report_timing(report: Report, timing: figures.Timing) -> None:
    report.note("a duel", f"median {timing.duel:.0f} s, longest {timing.longest_duel:.0f} s")
    share = f"{100 * timing.share:.0f}%"
    if timing.after_bell is None:
        report.note("an entrant's time in a duel", share)
        return
    report.check("an entrant's time in a duel", share, "75%", timing.share >= 0.75)
    most = timing.longest_duel + timing.final
    after, target = f"{timing.after_bell:.0f} s", f"one duel and the final, {most:.0f} s"
    report.check("from the bell to the end", after, target, timing.after_bell <= most)


def main() -> int:
    options, report = read_options(), Report()
    with scratch() as temporary:
        folder = (options.keep or temporary / "evening").resolve()
        if not folder.exists():
            folder.mkdir(parents=True)
            checkout = unpack_release(temporary / "release") if options.release else CHECKOUT
            asyncio.run(play(options, folder, checkout))
        version = RELEASE if options.release else "today's code"
        print(f"{options.people} entrants, {options.open}, on {options.server}, with {version}")
        transcript, is_matrix = load(folder / "transcript.jsonl"), "synapse" in options.server
        with database.writer(folder / "data") as db:  # which migrates the release's
            summarise(report, Store(db), transcript, is_matrix=is_matrix)
    return report.close()


if __name__ == "__main__":
    sys.exit(main())
