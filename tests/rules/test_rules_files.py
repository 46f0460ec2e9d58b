import pytest

from tests.rules.table import CHAOS, FUTURE, refusal
from tracker.model.errors import FileError
from tracker.rules.check import checked
from tracker.rules.formulas import formula
from tracker.rules.layers import Layer, bundled_games, read_layers


def problems(text, game=FUTURE):
    layers = (*(read_layers(game) if game else ()), Layer("house.toml", text))
    return [f"{place}: {message}" for place, message in refusal(checked, layers).problems]


@pytest.mark.parametrize("game", bundled_games())
def test_the_bundled_games_pass(game):
    assert checked(read_layers(game)).about


def test_every_problem_comes_in_one_report_with_its_place():
    text = '[kinds.skill]\nprise = 2\nfirst = "none"\npool = "xq"\n'
    text += 'price = "nwe + 1"\nlearn = "1 / new"\n'
    found = problems(text)
    assert [problem.partition(":")[0] for problem in found[:4]] == [
        f"house.toml, line {line}, kinds.skill.{key}"
        for line, key in enumerate(("prise", "first", "pool", "price"), 2)
    ]
    assert "Did you mean price" in found[0]
    assert "Did you mean new" in found[3]


@pytest.mark.parametrize(
    ("text", "said"),
    [
        ("modifiers = 3", "should be a table"),
        ("kinds.skill.price = [1]", "should be a number, or a formula"),
        ("kinds.skill.price = { one = 1 }", "whole numbers"),
        ("kinds.skill.price = '2 if new < 9 else levle'", 'cannot use "levle"'),
        ("kinds.skill.max = 'new + 1'", 'cannot use "new"'),
        ("kinds.skill.price = 'parent'", 'cannot use "parent"'),
        ("kinds.skill.price = '10 / (new - 3)'", "divides by zero when new is 3"),
        ("kinds.skill.price = '10 / (new - 20)'", "divides by zero when new is 20"),
        ("kinds.skill.price = '10 ^ new'", "too large"),
        ("kinds.skill.price = '9 ^ 9 ^ 9'", "too large"),
        ("kinds.skill.price = 'min(new)'", "two numbers or more"),
        ("kinds.skill.price = '__import__(\"os\")'", "calls __import__"),
        ("kinds.skill.price = 'new.real'", "other than arithmetic"),
        ("kinds.skill.requires = \"has('drivng')\"", "Did you mean driving"),
        ("kinds.skill.requires = \"chose('psi', 'Adpet')\"", "Did you mean Adept"),
        ("kinds.skill.requires = \"tagged('complx')\"", "Did you mean complex"),
        ("kinds.skill.pool = 'skill-points'", "ends with creation"),
        ("kinds.perk.parents = ['skil']", "Did you mean skill"),
        ("kinds.perk.parents = ['specialization']", "a child can have no children"),
        ("kinds.trait.start = 5", "there is no level 5"),
        ("derived.nerve.value = '10 / bravery'", "divides by zero"),
        ("derived.nerve.value = '10 / (presence - 8)'", "divides by zero when presence is 8"),
        ("derived.nerve.value = 'size'\nderived.size.value = 'nerve'", "a loop"),
        ("settings = { a = 'b', b = 'a' }", "a loop"),
        ("settings.a = 'presence'", 'cannot use "presence"'),
        ("settings.nerve = 1", "already belongs to"),
        ("pools.cash.converts = { to = 'cash', rate = 2 }", "a loop"),
        ("pools.cash.converts = { to = 'xp' }", 'needs the key "rate"'),
        ("pools.xp.allowance = 3", "cannot be an allowance"),
        ("items.skill.'a/b' = {}", "cannot be an id"),
        ("items.skill.wheels = { name = 'DRIVING' }", "already belongs to items.skill.driving"),
        ("items.edge.driving = {}", "already belongs to"),
        ("items.skill.driving.trait = 'dexterty'", "Did you mean dexterity"),
        ("items.skill.driving.section = 'Corporal'", "Did you mean Corporeal"),
        ("items.edge.big.effects = { sise = 1 }", "Did you mean size"),
        ("items.skill.drivng = false", "nothing of this name to take out. Did you mean driving"),
        ("items.skil.riding = {}", "Did you mean skill"),
        ("creation.aspects.race.race_points = [1, 2]", "each of the 5 ranks"),
        ("creation.aspects.race.race_points = [1, 2, 3, 4, 'many']", "a row holds numbers"),
        ("creation.pooled = 99", "from 5 to 25"),
        ("dice.mechanic = 'cards'", "exploding-pool or roll-under"),
        ("dice.pol = 1", "Did you mean pool"),
        ("dice.pool = 'roll'", 'cannot use "roll"'),
        ("[kinds", "not TOML"),
        ("name =\u00a0'Ours'", "no-break space"),
        ("name = “Ours”", "left double quotation mark"),
        ("name = ''", "this is empty"),
        ("a" + ".a" * 5000 + " = 1", "too many parts"),
    ],
    ids=lambda text: text[:50],
)
def test_one_fault_is_one_problem(text, said):
    [problem] = problems(text)
    assert problem.startswith("house.toml")
    assert said in problem


def test_a_misspelt_bonus_is_not_taken_for_a_description():
    assert (
        "Did you mean agility"
        in problems("items.skill.driving.choices.bonus = ['+1 Agilty']", CHAOS)[0]
    )


def test_a_game_needs_a_pool():
    assert "there is no pool" in problems("", game=None)[0]


def test_a_chain_of_formulas_cannot_take_forever():
    chain = "".join(f"d{n}.value = 'd{n - 1} + d{n - 2}'\n" for n in range(2, 90))
    assert "leans on more than" in problems(f"[derived]\nd0.value = 0\nd1.value = 0\n{chain}")[0]


def test_a_level_that_cannot_be_reached_is_no_problem():
    text = "kinds.skill = { price = { 1 = '12 / new', 5 = '10 / (9 - new)' }, max = 8 }"
    assert checked((*read_layers(FUTURE), Layer("house.toml", text))).kinds["skill"].max == "8"


@pytest.mark.parametrize(
    ("source", "value"), [("3^2", 9), ("ceil(1.1 * 50)", 55), ("round(2.5)", 3), ("7 // 2", 3)]
)
def test_formulas_are_exact_arithmetic(source, value):
    assert formula(source).of() == value


def test_an_extends_loop_and_a_missing_parent_are_refused(tmp_path):
    for name, parent in (("a", "b.toml"), ("b", "a"), ("c", "kaos")):
        (tmp_path / f"{name}.toml").write_text(f'extends = "{parent}"')
    assert (
        "a.toml extends b.toml extends a.toml"
        in refusal(read_layers, str(tmp_path / "a.toml")).message
    )
    assert "Did you mean chaos" in refusal(read_layers, str(tmp_path / "c.toml")).message


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
def test_a_file_saved_by_notepad_loads(tmp_path, encoding):
    text = "# Les règles de la maison, à lire\r\n"
    text += 'extends = "freeform"\r\nname = "Épées et Châteaux"\r\n'
    (tmp_path / "house.toml").write_bytes(text.encode(encoding))
    assert checked(read_layers(str(tmp_path / "house.toml"))).name == "Épées et Châteaux"


@pytest.mark.parametrize(
    "name", ["huge.toml", "missing.toml", "x" * 5000, "a\0b"], ids=lambda name: repr(name[:12])
)
def test_a_file_that_cannot_be_used_says_so(tmp_path, name):
    (tmp_path / "huge.toml").write_text("#" * 1_000_001)
    with pytest.raises(FileError):
        read_layers(str(tmp_path / name))
