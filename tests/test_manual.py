"""The manual's examples run, and it names every command."""

import re
import shlex
from pathlib import Path

import click
import pytest

from tests.benchmarks.commands import COMMANDS
from tests.commands import PROJECT, tracker
from tracker import Campaign
from tracker.api.base import Base
from tracker.cli import main

PAGES = sorted((PROJECT / "docs").glob("*.md"))
BLOCK = re.compile(r"(?:<!-- file: (\S+) -->\n+)?```(\w*)\n(.*?)```", re.DOTALL)


def examples(page):
    """Writes the page's files as it comes to them, and gives its commands."""
    for named, language, text in BLOCK.findall(page.read_text(encoding="utf-8")):
        if file := named or "".join(re.findall(r"\A# (\S+\.\w+)\n", text)):
            Path(file).write_text(text, encoding="utf-8")
        elif language == "sh":
            yield from (line for line in text.splitlines() if line.startswith("tracker "))


@pytest.mark.parametrize(
    "page",
    [page for page in PAGES if "```sh\ntracker" in page.read_text("utf-8")],
    ids=lambda p: p.stem,
)
def test_the_examples_run(page, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    for line in examples(page):
        ran = tracker("", *shlex.split(line, comments=True)[1:])
        assert ran.status in ((1, 3) if line.endswith("# refused") else (0,)), (line, ran)


def test_the_python_examples_run(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    page = (PROJECT / "docs" / "python.md").read_text(encoding="utf-8")
    programs = [text for _, language, text in BLOCK.findall(page) if language == "python"]
    assert programs
    for program in programs:
        exec(program, {})


def test_every_method_is_in_the_manual():
    page = (PROJECT / "docs" / "python.md").read_text(encoding="utf-8")
    listed = set(
        re.findall(r"`(\w+)`", page.partition("| For | Methods |")[2].partition("\n\n")[0])
    )
    methods = {name for name in dir(Campaign) if not name.startswith("_")} - set(dir(Base))
    assert listed == methods - {"export_pieces"}


def commands(group, words="tracker"):
    for name in group.list_commands(None):
        command = group.get_command(None, name)
        if isinstance(command, click.Group):
            yield from commands(command, f"{words} {name}")
        else:
            yield f"{words} {name}"


def test_every_command_is_in_the_manual():
    manual = (PROJECT / "docs" / "commands.md").read_text(encoding="utf-8")
    assert [
        command
        for command in commands(main.tracker)
        if not re.search(rf"^{command}\b", manual, re.MULTILINE)
    ] == []


def test_every_command_is_in_the_benchmark():
    timed = [f"tracker {line} " for line in COMMANDS.values()]
    untimed = [
        name
        for name in commands(main.tracker)
        if not any(line.startswith(f"{name} ") for line in timed)
    ]
    # One never ends, and the other needs a deleted save, which no command can leave for it.
    assert untimed == ["tracker serve", "tracker forget"]


@pytest.mark.parametrize("page", [PROJECT / "README.md", *PAGES], ids=lambda page: page.stem)
def test_every_link_leads_somewhere(page):
    links = re.findall(r'(?:\]\(|src=")([\w./#-]+)[)"]', page.read_text(encoding="utf-8"))
    assert [link for link in links if not leads_somewhere(page, link)] == []


def leads_somewhere(page, link):
    name, _, anchor = link.partition("#")
    target = page.parent / name if name else page
    if not (anchor and target.exists()):
        return target.exists()
    headings = re.findall(r"^#+ (.*)", target.read_text(encoding="utf-8"), re.MULTILINE)
    return anchor in (re.sub(r"[^\w -]", "", it.lower()).replace(" ", "-") for it in headings)
