"""Run every speed benchmark in turn, or those named. It exits with 1 if a target is missed."""

import argparse
import subprocess
import sys

NAMES = ("irc", "matrix", "memory", "growth", "house", "web")


def main() -> int:
    parser = argparse.ArgumentParser(prog="python -m benchmarks", description=__doc__)
    parser.add_argument("names", nargs="*", metavar="NAME", help=f"of {', '.join(NAMES)}")
    names = parser.parse_args().names or NAMES
    if unknown := set(names) - set(NAMES):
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
