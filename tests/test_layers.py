"""Only a front end knows what its flags and commands are called."""

import re
from pathlib import Path

import pytest

import tracker
from tracker.cli.main import tracker as root

PACKAGE = Path(tracker.__file__).parent
FRONT_ENDS = {"cli", "tui", "web", "__main__.py"}
BELOW = [
    path.relative_to(PACKAGE).as_posix()
    for pattern in ("*.py", "*.toml")
    for path in sorted(PACKAGE.rglob(pattern))
    if path.relative_to(PACKAGE).parts[0] not in FRONT_ENDS
]
COMMANDS = "|".join(root.list_commands(None))
SPELLINGS = re.compile(
    rf"""(?<![\w-])--[a-z][a-z-]+|(?<=[ `"'])-[co]\b|\btracker (?:{COMMANDS})\b|`(?:{COMMANDS}) """
)


@pytest.mark.parametrize(
    "text", ["use --price.", "name it with -c NAME", "run tracker restore", "see `rules show`"]
)
def test_the_search_finds_flags_and_commands(text):
    assert SPELLINGS.search(text)


def test_nothing_below_the_front_ends_names_a_flag_or_a_command():
    assert len(BELOW) > 100
    found = {
        name: spelt
        for name in BELOW
        if (spelt := SPELLINGS.findall((PACKAGE / name).read_text(encoding="utf-8")))
    }
    assert found == {}
