"""Run every speed benchmark in turn, or those named. It exits with 1 if a target is missed."""

import argparse
import subprocess
import sys

NAMES = ("irc", "matrix", "matrix_pace", "memory", "growth", "stalls", "house", "swiss", "web")
ONLY_BY_NAME = ("conference",)  # it takes twenty minutes


def main() -> int:
    parser = argparse.ArgumentParser(prog="python -m benchmarks", description=__doc__)
    known = NAMES + ONLY_BY_NAME
    parser.add_argument("names", nargs="*", metavar="NAME", help=f"of {', '.join(known)}")
    names = parser.parse_args().names or NAMES
    if unknown := set(names) - set(known):
        parser.error(f"there is no benchmark called {min(unknown)}")
    missed = []
    for name in names:
        if subprocess.run([sys.executable, "-m", f"benchmarks.{name}"]).returncode:
            missed.append(name)
        print(flush=True)
    print(f"Fell short: {', '.join(missed)}." if missed else "Every benchmark met its targets.")
    return 1 if missed else 0


if __name__ == "__main__":
    sys.exit(main())
