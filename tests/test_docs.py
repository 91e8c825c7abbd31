"""The manuals are held to the product."""

import doctest
import re
from pathlib import Path

import pytest

from bot.config import model, networks, rulesets
from bot.config.section import Section
from bot.narration.loading import load_voices
from bot.referee import COMMANDS

ROOT = Path(__file__).parents[1]
PAGES = [ROOT / "README.md", *sorted(ROOT.glob("docs/*.md"))]
MANUAL = "\n".join(page.read_text() for page in PAGES)


def test_the_python_example_runs():
    failed, attempted = doctest.testfile(str(ROOT / "docs/developers.md"), module_relative=False)
    assert attempted
    assert not failed


def test_the_example_voice_loads(tmp_path):
    example = re.search(r"```yaml\n(extends.*?)```", MANUAL, re.DOTALL)[1]
    (tmp_path / "noir.yaml").write_text(example)
    assert len(load_voices([str(tmp_path / "noir.yaml")])["noir"].lines["duel.attack.graze"]) == 2


def test_every_command_and_config_key_is_in_the_manual():
    names = {command.name.removeprefix("ref ") for command in COMMANDS.commands}
    assert [name for name in names if not re.search(rf"[!`]{name}\b", MANUAL)] == []
    found = (each for module in (model, networks, rulesets) for each in vars(module).values())
    sections = [each for each in found if isinstance(each, type) and issubclass(each, Section)]
    assert [key for s in sections for key in s.model_fields if key not in MANUAL] == []


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links_lead_somewhere(page):
    for path, anchor in re.findall(r"\]\((?!http)([^)#]*)#?([^)]*)\)", page.read_text()):
        target = page.parent / path if path else page
        assert target.exists(), path
        if anchor:
            headings = re.findall(r"(?m)^#+ (.*)", target.read_text().lower())
            assert anchor in [re.sub(r"[^\w -]", "", each).replace(" ", "-") for each in headings]
