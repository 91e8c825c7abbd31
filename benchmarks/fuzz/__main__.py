"""Fuzz each target in turn with atheris. An input for each kind of fault is kept in .tools/fuzz."""

import argparse
import os
import re
import subprocess
import sys
import traceback
from pathlib import Path
from random import Random

from benchmarks.figures import CHECKOUT, TOOLS, Report

NAMES = ("commands", "grammar", "config", "voice", "record", "dice", "campaign", "irc", "matrix")
_LONGEST_WORD = 64  # libFuzzer's limit


def fuzz(name: str, seconds: int, folder: Path) -> None:
    """It never returns: libFuzzer ends the process."""
    import atheris

    with atheris.instrument_imports(include=["adapters", "bot", "rules"]):
        from benchmarks.fuzz import seeds, targets

    def attempt(data: bytes) -> None:
        try:
            targets.TARGETS[name](data)
        except Exception as error:  # carry on, so that one fault does not hide the next
            frames = traceback.extract_tb(error.__traceback__)
            place = [frame for frame in frames if ".venv" not in frame.filename][-1]
            kind = f"{type(error).__name__}-{Path(place.filename).stem}-{place.lineno}"
            kept = folder / "faults" / kind
            if not kept.exists() or len(data) < kept.stat().st_size:
                kept.write_bytes(data)

    def mutate(data: bytes, most: int, seed: int) -> bytes:
        random = Random(seed)
        if name not in ("commands", "grammar") or random.random() < 0.2:
            return bytes(atheris.Mutate(data, most))
        if name == "grammar":
            return seeds.a_command(random, data.decode(errors="replace")).encode()[:most]
        for _ in range(8):
            data = seeds.with_a_command(data, random)
        return data[:most]

    for number, seed in enumerate(seeds.SEEDS[name]):
        (folder / "corpus" / f"seed{number}").write_text(seed)
    words = (word.encode()[:_LONGEST_WORD] for word in seeds.words(name))
    escaped = ("".join(f"\\x{byte:02x}" for byte in word) for word in words)
    (folder / "words").write_text("".join(f'"{word}"\n' for word in escaped))
    flags = f"-max_total_time={seconds} -timeout=60 -max_len=2048 -len_control=0".split()
    flags += ["-print_final_stats=1", f"-dict={folder}/words", f"-artifact_prefix={folder}/faults/"]
    atheris.Setup([sys.argv[0], *flags, str(folder / "corpus")], attempt, custom_mutator=mutate)
    atheris.Fuzz()


def main() -> int:
    parser = argparse.ArgumentParser(prog="python -m benchmarks.fuzz", description=__doc__)
    parser.add_argument("names", nargs="*", metavar="NAME", help=f"of {', '.join(NAMES)}")
    parser.add_argument("--seconds", type=int, default=60, help="for each (default 60)")
    parser.add_argument("--here", action="store_true", help="fuzz one, with libFuzzer's output")
    asked, report = parser.parse_args(), Report()
    if unknown := set(asked.names) - set(NAMES):
        parser.error(f"there is no target called {min(unknown)}")
    for name in asked.names or NAMES:
        folder, seconds = TOOLS / "fuzz" / name, max(1, asked.seconds)
        for part in ("corpus", "faults"):
            (folder / part).mkdir(parents=True, exist_ok=True)
        if asked.here:
            fuzz(name, seconds, folder)
        for stale in (folder / "faults").iterdir():
            stale.replace(folder / "corpus" / stale.name)  # it comes back unless it is mended
        command = [sys.executable, "-m", "benchmarks.fuzz", name, "--here", f"--seconds={seconds}"]
        done = subprocess.run(
            command, cwd=CHECKOUT, capture_output=True, text=True, errors="replace"
        )
        runs = re.search(r"number_of_executed_units: (\d+)", done.stderr)
        faults = sorted(os.path.relpath(path) for path in (folder / "faults").iterdir())
        figure = f"{int(runs[1]):,} inputs, {len(faults)} kinds of fault" if runs else "did not run"
        report.check(name, figure, "no fault", not faults and not done.returncode)
        for line in faults or ([done.stderr[-2000:]] if done.returncode else []):
            print(f"    {line}")
    return report.close()


if __name__ == "__main__":
    sys.exit(main())
