"""The examples in the README, the manual and the docstrings are true."""

import doctest
import importlib
import pkgutil
import re
import shlex
from pathlib import Path

import pytest

import perceptron
from perceptron.data.gates import GATES
from perceptron.data.reading.decoding import ENCODINGS
from perceptron.jobs import finish
from perceptron.lab.books import books
from perceptron.lab.drafts import FIELDS
from perceptron.lab.importing import FILE_OPTIONS
from perceptron.lab.link import PARTS, VIEW, parse_link
from perceptron.lab.setups import set_up
from perceptron.lab.viewing import View, completed
from perceptron.publish.build import site_files
from tests.opening import opened

ROOT = Path(__file__).parents[2]
TEXT = "\n".join(
    p.read_text("utf-8") for p in [ROOT / "README.md", *sorted(ROOT.glob("site/docs/*.md"))]
)


def blocks(kind):
    found = re.findall(rf"```{kind}\n(.*?)```", TEXT, re.DOTALL)
    assert found
    return found


@pytest.mark.parametrize(
    "session", re.split(r"(?m)^\$ ", "".join(blocks("console")))[1:], ids=lambda s: s[:24]
)
def test_commands(command, session):
    line, _break, expected = session.partition("\n")
    printed = command(*shlex.split(line)[1:])
    assert doctest.OutputChecker().check_output(expected, printed, doctest.ELLIPSIS), printed


def test_python_examples():
    runner = doctest.DocTestRunner()
    for block in blocks("pycon"):
        runner.run(doctest.DocTestParser().get_doctest(block, {}, "manual", None, 0))
    assert runner.tries and not runner.failures


def test_docstrings():
    names = [each.name for each in pkgutil.walk_packages(perceptron.__path__, "perceptron.")]
    results = [doctest.testmod(importlib.import_module(n)) for n in names if "__main__" not in n]
    assert sum(each.attempted for each in results) and not any(each.failed for each in results)


def test_the_saved_file():
    saved = next(block for block in blocks("json") if "perceptron-lab" in block)
    assert opened(saved).outcome == "trained"


@pytest.mark.parametrize("fragment", re.findall(r"\]\(\.\./(#.*?)\)", TEXT))
def test_links_into_the_lab_open(fragment):
    draft, view = completed(parse_link(fragment))
    assert finish(finish(set_up(draft)).train()).rounds and not View(view).problems


def test_every_name_is_documented():
    names = {*FIELDS, *FILE_OPTIONS, *VIEW, *PARTS, *GATES, *books(), *perceptron.RULES}
    assert {name for name in names | {*ENCODINGS} if f"`{name}`" not in TEXT} == set()


@pytest.mark.parametrize("rule", perceptron.RULES)
def test_every_rule_has_a_worked_example(rule):
    assert any(f"--rule {rule}" in block for block in blocks("console"))


def test_every_link_leads_somewhere():
    files = site_files()
    for name in (name for name in files if name.endswith(".html")):
        for target, anchor in re.findall(
            r'(?:href|src)="([\w./-]+\.\w+)(?:#([\w-]+))?"', files[name].decode()
        ):
            path = re.sub(r"^docs/\.\./", "", "docs/" * name.startswith("docs/") + target)
            assert not anchor or f'id="{anchor}"'.encode() in files[path]
            assert path in files
    readme = (ROOT / "README.md").read_text("utf-8")
    for target, anchor in re.findall(r"\]\((.*?)(?:#(.*?))?\)", readme):
        assert (ROOT / target).exists()
        assert not anchor or f'id="{anchor}"'.encode() in files[f"docs/{Path(target).stem}.html"]


def test_every_picture_is_shown_described_and_small():
    shown = re.findall(r"!\[(.*?)\]\((?:site/docs/)?(.*?)\)", TEXT)
    sizes = {path.name: path.stat().st_size for path in ROOT.glob("site/docs/*.png")}
    assert {name for _description, name in shown} == set(sizes)
    assert all(description for description, _name in shown)
    assert max(sizes.values()) < 100_000  # Every visitor fetches them, for use offline.
