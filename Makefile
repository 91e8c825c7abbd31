PYTHON ?= python3
BIN := .venv/bin
PIP := -m pip install --quiet --disable-pip-version-check
SYNAPSE := matrix-synapse==1.163.2
export URL

.PHONY: run test lint bench soak fuzz interop systemd servers packages

# The arena in the terminal, or with URL='ircs://irc.example.net/#arena' a channel.
run: .venv/installed
	@if [ -n "$$URL" ]; then exec $(BIN)/netduel run "$$URL"; else exec $(BIN)/netduel play; fi

# The tests start many processes: compile once for them all, even where Python caches no bytecode.
test:
	@$(MAKE) --no-print-directory -j 3 .venv/dev servers
	@$(BIN)/python -m compileall -q adapters bot rules
	$(BIN)/pytest -q -n 4 --dist loadfile

lint: .venv/dev
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports

bench: .venv/dev servers
	$(BIN)/python -m benchmarks

soak: .venv/dev servers
	$(BIN)/python -m benchmarks.soak

fuzz: .venv/dev
	$(BIN)/python $(PIP) atheris
	$(BIN)/python -m benchmarks.fuzz

# PARTS names some of them, or a server that is running: PARTS=irc://127.0.0.1:6667
interop: .venv/dev servers
	@sh .ci/install-packages znc weechat-headless weechat-plugins libltdl7
	$(BIN)/python -m tests.interop $(PARTS)

# Follows the manual's steps in a throw-away container, or says why this machine cannot.
systemd: .venv/installed
	@sh .ci/install-packages debootstrap systemd-container
	$(BIN)/python -m tests.interop.systemd

# Tests that need a server which could not be installed are skipped, and under CI=true they fail.
servers: .tools/synapse/installed packages

# After .venv is made, which may itself need apt.
packages: | $(BIN)/pip
	@sh .ci/install-packages ngircd inspircd atheme-services openssl git chromium nginx

$(BIN)/pip:
	@$(PYTHON) -c 'import sys; sys.exit(sys.version_info < (3, 11))' || \
		{ echo "Netduel needs Python 3.11 or later: make PYTHON=python3.12"; exit 1; }
	@$(PYTHON) -c 'import ensurepip' 2>/dev/null || sh .ci/install-packages python3-venv
	$(PYTHON) -m venv .venv

.venv/installed: pyproject.toml constraints.txt | $(BIN)/pip
	$(BIN)/python $(PIP) -c constraints.txt -e .
	@touch $@

.venv/dev: pyproject.toml constraints.txt | $(BIN)/pip
	$(BIN)/python $(PIP) -c constraints.txt -e '.[dev]'
	@touch $@ .venv/installed

.tools/synapse/installed: | $(BIN)/pip
	$(PYTHON) -m venv .tools/synapse
	.tools/synapse/bin/python $(PIP) $(SYNAPSE)
	@touch $@
