"""A duel turn against Sopel's and Limnoria's dice command: `python -m benchmarks.irc`.

Each bot has an unthrottled ngIRCd, 50 channels and two people in each. The bots take turns in
every round, so that a noisy moment does not land on one of them.
"""

import argparse
import sys
import time
from contextlib import ExitStack, closing
from pathlib import Path
from statistics import median

from benchmarks.figures import Report, cpu_seconds, peak_mib, scratch
from benchmarks.load import BOT, Pair, PatientNgircd, all_at_once
from benchmarks.peers import NETDUEL, PEERS, Contender

DUELS = 50
# Turns of each duel in a round: one duel at a time, then all at once. A duel lasts 1,000 turns.
ALONE, TOGETHER, MOST_ROUNDS = 10, 100, 9


class Entrant:
    def __init__(self, stack: ExitStack, contender: Contender, folder: Path) -> None:
        self.name = contender.name
        self.latencies: list[float] = []
        self.rates: list[float] = []
        self.cpu = self.own_cpu = self.seconds = 0.0
        port = stack.enter_context(PatientNgircd()).port
        self._pairs = [
            stack.enter_context(closing(Pair(port, number, contender.command, contender.marker)))
            for number in range(DUELS)
        ]
        channels = [pair.channel for pair in self._pairs]
        self.pid = stack.enter_context(contender.running(folder / self.name, port, channels))
        for pair in self._pairs:
            pair.due.expect(f":{BOT}!")
        time.sleep(1)  # for the WHO and MODE queries that follow a join
        if contender is NETDUEL:
            for pair in self._pairs:
                pair.begin_duel()
        all_at_once(self._pairs, 4)

    def run_round(self) -> None:
        self.latencies += [pair.time() for pair in self._pairs for _ in range(ALONE)]
        cpu, own_cpu = cpu_seconds(self.pid), time.process_time()
        seconds = all_at_once(self._pairs, TOGETHER)
        self.rates.append(DUELS * TOGETHER / seconds)
        self.seconds += seconds
        self.cpu += cpu_seconds(self.pid) - cpu
        self.own_cpu += time.process_time() - own_cpu

    def __str__(self) -> str:
        replies, ordered = len(self.rates) * DUELS * TOGETHER, sorted(self.latencies)
        return (
            f"  {self.name:<9} median {1000 * median(ordered):.2f} ms,"
            f" p99 {1000 * ordered[int(0.99 * len(ordered))]:.2f} ms;"
            f" {median(self.rates):,.0f} replies/s ({min(self.rates):,.0f}-{max(self.rates):,.0f});"
            f" CPU {1e6 * self.cpu / replies:.0f} µs a reply; {peak_mib(self.pid):.0f} MiB;"
            f" busy: bot {self.cpu / self.seconds:.0%}, generator {self.own_cpu / self.seconds:.0%}"
        )


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--rounds", type=int, default=5, choices=range(1, MOST_ROUNDS + 1))
    parser.add_argument("--alone", action="store_true", help="leave out the peers")
    asked, report = parser.parse_args(), Report()
    print(f"IRC: a committed, narrated Trick against a dice command; rounds: {asked.rounds}")
    with scratch() as folder, ExitStack() as stack:
        ours = Entrant(stack, NETDUEL, folder)
        peers = [] if asked.alone else [Entrant(stack, peer, folder) for peer in PEERS]
        for _ in range(asked.rounds):
            for entrant in (ours, *peers):
                entrant.run_round()
        print(ours, *peers, sep="\n")
        memory = peak_mib(ours.pid)
    if peers:
        ratio = median(ours.latencies) / min(median(peer.latencies) for peer in peers)
        report.check("latency, to the faster peer's", f"{ratio:.2f}", "at most 1", ratio <= 1)
        ratio = median(ours.rates) / max(median(peer.rates) for peer in peers)
        report.check("replies/s, to the faster peer's", f"{ratio:.2f}", "at least 2", ratio >= 2)
    report.check(f"peak memory, {DUELS} duels", f"{memory:.1f} MiB", "under 60", memory < 60)
    return report.close()


if __name__ == "__main__":
    sys.exit(main())
