"""Play one tournament in real time, and report whether anyone lost it to the network."""

import argparse
import asyncio
import contextlib
import re
import sys
import time
from pathlib import Path
from statistics import median

from benchmarks.conference.evening import ENTRANTS, ONLOOKERS
from benchmarks.conference.transcript import REFEREE, Message, Transcript, load
from benchmarks.conference.venues import Irc, Venue
from benchmarks.event import figures
from benchmarks.event.crowd import THINK, Crowd, Player
from benchmarks.event.venues import EncryptedMatrix, OwnIrc
from benchmarks.figures import Report, scratch
from tests.live.process import Netduel

HOST = "ottoline"
_RANKS = {"op": "+o", "voice": "+v", "none": ""}
_SOON, _PROMPT_SECONDS = 10, 60
_TROLL_AFTER, _TROLL_LINES = 45, 60


def read_options() -> argparse.Namespace:
    parser = argparse.ArgumentParser(prog="python -m benchmarks.event", description=__doc__)
    add = parser.add_argument
    add("server", help="inspircd, synapse, synapse-lifted, or irc://HOST:PORT of your own server")
    add("--open", default="swiss 3", help='what follows "!ref tourney open" (default: swiss 3)')
    add("--people", type=int, default=16, choices=range(2, 33), metavar="2-32")
    add("--think", type=float, nargs=2, default=THINK, metavar=("LEAST", "MOST"))
    add("--turn", help="the turn clock, such as 45s")
    add("--rank", choices=_RANKS, default="voice", help="the referee's, on IRC (default: voice)")
    add("--troll", action="store_true", help="one entrant sends a line a second for a minute")
    add("--minutes", type=float, default=45, help="cut it short after these (default 45)")
    add("--keep", type=Path, metavar="FOLDER", help="a new folder for the transcript and the log")
    return parser.parse_args()


def venue_for(server: str) -> type[Venue]:
    if server.startswith("irc://"):
        return type("OwnIrc", (OwnIrc,), {"url": server})
    if server == "synapse-lifted":
        return type("Lifted", (EncryptedMatrix,), {"limits": "lifted"})
    return {"inspircd": Irc, "synapse": EncryptedMatrix}[server]


async def play(options: argparse.Namespace, folder: Path) -> float:
    """Return the system clock's time at the start of the transcript."""
    entrants = (ENTRANTS + ONLOOKERS)[: options.people]
    origin, transcript = time.time(), Transcript(folder / "transcript.jsonl")
    async with asyncio.TaskGroup() as tasks:
        crowd = Crowd(transcript, tasks, tuple(options.think))
        venue = venue_for(options.server)(folder, crowd.hear, tasks)
        async with venue:
            await venue.open([HOST, *entrants])
            await crowd.gather(venue, HOST, entrants)
            clocks = {"match_turn": options.turn} if options.turn else {}
            arena = {"rooms": [f"net/{venue.room}"], "clocks": clocks}
            config = {"networks": {"net": venue.network}, "arenas": {"main": arena}}
            async with Netduel(folder, config):
                if isinstance(venue, Irc) and _RANKS[options.rank]:
                    venue.set_mode(f"{_RANKS[options.rank]} {REFEREE}")
                await asyncio.sleep(10)  # for the allowance that its start used
                with contextlib.suppress(TimeoutError):
                    await asyncio.wait_for(_programme(options, crowd), 60 * options.minutes)
                crowd.disperse()
    return origin


async def _programme(options: argparse.Namespace, crowd: Crowd) -> None:
    host, *entrants = crowd.players.values()
    opened, full = crowd.reads("!tourney join"), crowd.reads(rf"Entrants: {len(entrants)}\b")
    await host.say(f"!ref tourney open {options.open}")
    await opened
    for player in entrants:
        crowd.start(player.sign_up())
    await full
    champion = crowd.reads("is the champion|with no champion")
    await host.say("!ref tourney start")
    if options.troll:
        crowd.start(_troll(entrants[-1]))
    await champion


async def _troll(player: Player) -> None:
    await asyncio.sleep(_TROLL_AFTER)
    for number in range(_TROLL_LINES):
        await player.say(f"lol {number}")
        await asyncio.sleep(1)


def summarise(report: Report, folder: Path, origin: float, *, is_matrix: bool) -> None:
    transcript, outcome = load(folder / "transcript.jsonl"), figures.outcome(folder / "data")
    start = next(each.at for each in transcript if each.text == "!ref tourney start")
    report.note("matches decided", f"{outcome.matches} in {transcript[-1].at - start:.0f} s")
    report.check("lost on time", str(outcome.lost_on_time), "none", not outcome.lost_on_time)
    report.note("steps that the referee played for someone", str(outcome.missed))
    _report_timing(report, figures.timing(folder / "data"), transcript)
    began = [(at - origin, name) for at, name in outcome.began]
    worst = max(figures.first_prompt_waits(transcript, began))
    target = f"{_PROMPT_SECONDS} s"
    report.check(
        "longest wait for a first prompt", f"{worst:.1f} s", target, worst <= _PROMPT_SECONDS
    )
    waits = figures.answer_waits(transcript)
    answered = [wait for wait in waits if wait < float("inf")]
    report.note("commands in the room", f"{len(waits)}, of which {len(waits) - len(answered)} lost")
    report.note(
        "wait for an answer", f"median {median(answered):.1f} s, worst {max(answered):.1f} s"
    )
    soon = 100 * sum(wait <= _SOON for wait in waits) / len(waits)
    if is_matrix:
        report.check(f"answers in 100 within {_SOON} s", f"{soon:.1f}", "95", soon >= 95)
    else:
        report.note(f"answers in 100 within {_SOON} s", f"{soon:.1f}")


def _report_timing(report: Report, timing: figures.Timing, transcript: list[Message]) -> None:
    told = (re.search(r"expect about [^.]*", each.text) for each in transcript)
    report.note("estimate", next((found[0] for found in told if found), "none"))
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
        folder = (options.keep or temporary / "event").resolve()
        folder.mkdir(parents=True)
        origin = asyncio.run(play(options, folder))
        print(f"{options.people} people, {options.open}, on {options.server}")
        summarise(report, folder, origin, is_matrix=options.server.startswith("synapse"))
    return report.close()


if __name__ == "__main__":
    sys.exit(main())
