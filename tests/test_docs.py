"""The manuals are held to the product."""

import doctest
import re
from pathlib import Path

import pytest
import typer.main

from bot.cli.app import app
from bot.config import model, networks, rulesets
from bot.config.loader import load_config
from bot.config.section import Section
from bot.narration.voice_files import load_voices
from bot.referee import COMMANDS
from bot.web.pages import addresses

ROOT = Path(__file__).parents[1]
PAGES = [ROOT / "README.md", *sorted(ROOT.glob("docs/*.md"))]
MANUAL = "\n".join(page.read_text() for page in PAGES)
# These only begin longer commands, and do nothing but say how to go on.
STEMS = {"ref", "ref tourney", "session", "streak"}
# Any other section's keys belong on config.md.
PAGES_OF_SECTION = {
    "NetworkSection": ["config.md", "irc.md"],
    "IrcSection": ["irc.md"],
    "LoginSection": ["irc.md"],
    "MatrixSection": ["matrix.md"],
    "RulesSection": ["config.md"],
}


def read(page):
    return (ROOT / "docs" / page).read_text()


def spans(text):
    return re.findall(r"`([^`]+)`", re.sub(r"(?s)```.*?```", "", text))


def page_of(command):
    if command.name.startswith("ref "):
        return "operators.md"
    return "tables.md" if ".tables." in command.run.__module__ else "players.md"


def commands_in(text):
    """A span is read as chat reads it, so `!table open` says nothing of `!table`."""
    typed = [span[1:] for span in spans(text) if span.startswith("!")]
    # A table of commands may leave the start of each to its heading.
    for heading, rows in re.findall(r"(?m)^\| (Command|`!ref …`) \|.*\n((?:\|.*\n)+)", text):
        start = "" if heading == "Command" else "ref "
        for cell in re.findall(r"(?m)^\| (.*?) \| ", rows):
            typed += [start + span for span in spans(cell)]
    found = filter(None, (COMMANDS.find(each) for each in typed))
    return {command.name for command, _ in found}


def keys_in(text):
    """Keys that have a span to themselves, or are shown with a value in a span or in YAML."""
    examples = spans(text) + re.findall(r"(?s)```yaml\n(.*?)```", text)
    return {*spans(text), *(key for each in examples for key in re.findall(r"(\w+):\s", each))}


def test_the_python_example_runs():
    failed, attempted = doctest.testfile(str(ROOT / "docs/house.md"), module_relative=False)
    assert attempted
    assert not failed


def test_the_example_voice_loads(tmp_path):
    example = re.search(r"```yaml\n(extends.*?)```", MANUAL, re.DOTALL)[1]
    (tmp_path / "noir.yaml").write_text(example)
    assert len(load_voices([str(tmp_path / "noir.yaml")])["noir"].lines["duel.attack.graze"]) == 2


@pytest.mark.parametrize("page", ["players.md", "tables.md", "operators.md"])
def test_every_command_is_on_the_page_of_its_reader(page):
    names = {command.name for command in COMMANDS.commands if page_of(command) == page}
    assert names
    assert names - STEMS - commands_in(read(page)) == set()


@pytest.mark.parametrize(
    ("page", "name"), [("players.md", "link"), ("tables.md", "heal"), ("operators.md", "ref void")]
)
def test_a_command_that_is_only_mentioned_counts_as_missing(page, name):
    word = name.removeprefix("ref ")
    assert name in commands_in(read(page))
    without = re.sub(rf"`(!ref |!)?{word}\b", f"!{name} `!{name}s", read(page))
    assert name not in commands_in(without)


def test_every_alias_is_on_the_page_of_its_command():
    missing = []
    for command in COMMANDS.commands:
        page = read(page_of(command))
        for alias in command.aliases:
            first, _, rest = alias.partition(" ")
            listed = rf"`!{first}` takes [^!]*`{rest}`"
            if not re.search(rf"`!{alias}[` ]|{listed}", page):
                missing.append(alias)
    assert missing == []


def test_every_subcommand_and_flag_is_in_the_manual():
    commands = typer.main.get_command(app).commands
    flags = {flag for each in commands.values() for param in each.params for flag in param.opts}
    wanted = [f"netduel {name}" for name in commands] + [f for f in flags if f.startswith("--")]
    assert [each for each in wanted if not re.search(rf"{each}\b", MANUAL)] == []


def test_every_page_of_the_site_is_in_the_manual():
    shown = {span.replace("…", "/arenas/{arena}").split("?")[0] for span in spans(read("web.md"))}
    assert addresses.PAGES.keys() - shown == set()


@pytest.mark.parametrize("page", ["config.md", "matrix.md"])
def test_the_example_config_loads(page, tmp_path, monkeypatch):
    monkeypatch.setenv("MATRIX_PASSWORD", "swordfish")
    (tmp_path / "netduel.yaml").write_text(re.search(r"(?s)```yaml\n(.*?)```", read(page))[1])
    assert load_config(tmp_path / "netduel.yaml").arenas["main"].rooms


def test_every_config_key_is_on_the_page_of_its_section():
    found = (each for module in (model, networks, rulesets) for each in vars(module).values())
    sections = {each for each in found if isinstance(each, type) and issubclass(each, Section)}
    missing = []
    for section in sections:
        names = PAGES_OF_SECTION.get(section.__name__, ["config.md"])
        own = section.model_fields.keys() - section.__base__.model_fields.keys()
        missing += [(key, names) for key in own - keys_in("".join(map(read, names)))]
    assert missing == []


def test_a_key_that_is_only_mentioned_counts_as_missing():
    assert keys_in("The nick, in `nickserv` or `{burst: 5}`") & {"nick", "burst"} == {"burst"}


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links_lead_somewhere(page):
    for path, anchor in re.findall(r"\]\((?!http)([^)#]*)#?([^)]*)\)", page.read_text()):
        target = page.parent / path if path else page
        assert target.exists(), path
        if anchor:
            headings = re.findall(r"(?m)^#+ (.*)", target.read_text().lower())
            assert anchor in [re.sub(r"[^\w -]", "", each).replace(" ", "-") for each in headings]
