"""Follow the manual's steps for systemd in a throw-away Debian, which has no network but loopback.

Run `make systemd` as root, on a machine that lets `systemd-nspawn` boot a container.
"""

import os
import re
import shutil
import subprocess
import sys
import tempfile
from pathlib import Path

CHECKOUT = Path(__file__).parents[2]
PACKAGES = "systemd,dbus,python3-venv,ngircd"
BEFORE = """#!/bin/sh
exec >/trial.log 2>&1
set -eux
trap 'journalctl --unit netduel --no-pager | tail -n 20' EXIT
export PIP_NO_INDEX=1 PIP_FIND_LINKS=/wheels HOME=/root
systemctl start dbus ngircd
cd /checkout
"""
EDITS = {
    "netduel.yaml": """sed -i -e 's|ircs://irc.example.net:6697|irc://127.0.0.1:6667|' \
        -e 's|# channel_keys|channel_keys|' /etc/netduel/netduel.yaml""",
    "secrets.env": "echo CHANNEL_KEY=swordfish >/etc/netduel/secrets.env",
}
AFTER = """
logged() { timeout 60 sh -c "until journalctl --unit netduel | grep -q '$1'; do sleep 1; done"; }
logged 'room up'
first=$(systemctl show --property MainPID netduel)
netduel check --connect
netduel backup backup.db
test "$first" = "$(systemctl show --property MainPID netduel)"
test -z "$(find /var/lib/netduel ! -user netduel)"
for again in 1 2 3; do systemctl restart netduel && systemctl reload netduel; sleep 3; done
logged Reloaded
systemctl is-active netduel
systemctl kill --signal KILL netduel
sleep 20
systemctl is-active netduel
systemctl stop netduel
test "$(systemctl show --property Result netduel)" = Result=success
echo 'All steps passed.'
"""


def manual_steps():
    """The manual's first commands under its heading, with each edit that they ask for."""
    manual = (CHECKOUT / "docs/hosting.md").read_text()
    for line in re.search(r"## systemd.*?```sh\n(.*?)```", manual, re.S)[1].splitlines():
        yield line
        yield from (edit for name, edit in EDITS.items() if f"/etc/netduel/{name}" in line)


def run(*command, **options):
    return subprocess.run(list(map(str, command)), check=True, **options)


def prepare(tree):
    debootstrap = ["debootstrap", "--variant=minbase", f"--include={PACKAGES}", "bookworm", tree]
    run(*debootstrap, stdout=subprocess.DEVNULL)
    for name in ("adapters", "bot", "rules", "deploy"):
        shutil.copytree(CHECKOUT / name, tree / "checkout" / name, symlinks=True)
    for name in ("pyproject.toml", "constraints.txt", "README.md"):
        shutil.copy(CHECKOUT / name, tree / "checkout")
    pip = [sys.executable, "-m", "pip", "wheel", "--quiet", "--wheel-dir", tree / "wheels"]
    run(*pip, "-c", "constraints.txt", ".", "hatchling", cwd=tree / "checkout")
    (tree / "trial.sh").write_text(BEFORE + "\n".join(manual_steps()) + AFTER)
    (tree / "trial.sh").chmod(0o755)


def main():
    if os.geteuid() or not all(map(shutil.which, ("debootstrap", "systemd-nspawn"))):
        return "Not tried: it needs root, and the packages debootstrap and systemd-container."
    if sys.version_info[:2] != (3, 11):
        return "Not tried: it needs Python 3.11, to fetch what Debian 12's Python can install."
    with tempfile.TemporaryDirectory(dir="/var/tmp") as folder:
        tree = Path(folder, "debian")
        prepare(tree)
        boot = ["systemd-nspawn", "--boot", "--private-network", "--register=no", "--keep-unit"]
        ending = ["systemd.run_success_action=exit", "systemd.run_failure_action=exit"]
        command = [*boot, "--console=pipe", f"--directory={tree}", "systemd.run=/trial.sh", *ending]
        booted = subprocess.run(command, stdin=subprocess.DEVNULL, capture_output=True, timeout=900)
        if not (tree / "trial.log").exists():
            return f"Not tried: this machine cannot boot a container.\n{booted.stderr.decode()}"
        print(log := (tree / "trial.log").read_text())
        return 0 if "\nAll steps passed." in log else "A step of the manual failed."


if __name__ == "__main__":
    sys.exit(main())
