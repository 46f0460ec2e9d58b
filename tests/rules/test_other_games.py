import ast
import re
from dataclasses import replace
from pathlib import Path

import tracker
from tests.rules.table import CHAOS, FUTURE, GAMES, buy, cost, give_up, refusal
from tests.sheets import sheet_of


def test_skills_outside_a_career_cost_five_more_a_level():
    sid = sheet_of(GAMES / "careers.toml", xp=200, fields={"career": "Riding, Lore"})
    assert (cost(sid, "Riding 3"), cost(sid, "Stealth 3")) == (30, 45)


def test_careers_stop_at_two_in_creation_and_five_in_play():
    recruit, veteran = (
        sheet_of(GAMES / "careers.toml", xp=200, status=status) for status in ("creating", "active")
    )
    assert (cost(recruit, "Lore 2"), cost(veteran, "Lore 5")) == (25, 100)
    assert refusal(buy, recruit, "Lore 3").code == refusal(buy, veteran, "Lore 6").code == "cap"


def test_nine_banded_steps_cost_110():
    sid = sheet_of(GAMES / "banded.toml", xp=500)
    assert [cost(sid, f"Lore {level}") for level in (5, 9, 10, 12)] == [50, 110, 125, 165]


def test_beats_allow_one_raise_of_each_skill_an_arc():
    sid = buy(sheet_of(GAMES / "beats.toml", xp=20), "Lore")
    assert refusal(buy, sid, "Lore").code == refusal(buy, sid, "Riding 2").code == "per-arc"
    assert (
        cost(sid, "Riding")
        == cost(replace(sid, arc=2), "Lore")
        == cost(give_up(sid, "Lore"), "Lore")
        == 2
    )
    assert dict(sid.rules.book.pools["beats"].converts) == {"to": "xp", "rate": 5}


def test_freeform_has_nothing_to_buy():
    assert "named spend" in refusal(buy, sheet_of("freeform", xp=5), "Riding").message


def test_the_program_holds_no_name_of_a_game_or_a_skill():
    names = {"Future Imperfect", "Chaos", "future-imperfect", "chaos"}
    for game in (FUTURE, CHAOS):
        names |= {item.name for item in sheet_of(game).rules.items.values() if not item.parent}
    named = re.compile(rf"(?<![\w-])({'|'.join(map(re.escape, names))})(?![\w-])")
    found = {
        (path.name, match[0])
        for path in Path(tracker.__file__).parent.rglob("*.py")
        for text in working_text(ast.parse(path.read_text(encoding="utf-8")))
        for match in named.finditer(text)
    }
    assert found == {("layers.py", FUTURE)}


def working_text(node):
    """Every string but docstrings and help, which give examples."""
    is_docstring = isinstance(node, ast.Expr) and isinstance(node.value, ast.Constant)
    if is_docstring or (isinstance(node, ast.keyword) and node.arg in ("help", "epilog")):
        return
    if isinstance(node, ast.Constant) and isinstance(node.value, str):
        yield node.value
    for child in ast.iter_child_nodes(node):
        yield from working_text(child)
