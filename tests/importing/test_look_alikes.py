"""Rows that read like awards and are something else."""

import pytest

from tests.commands import ask, tracker

GRID = "Session,Mara,Tobin\n1,5,4\n2,4,3\n"
LOG = "Date,Hero,XP,Note\n03/04/2024,Mara,5,a\n05/04/2024,Mara,3,b\n"


@pytest.fixture
def bring(gm, tmp_path):
    """Imports some text, and gives the exit status, the balances and all that was said."""

    def bring(text, options=""):
        (tmp_path / "books.csv").write_text(text, encoding="utf-8")
        ran = tracker(f"import --apply {options}", tmp_path / "books.csv")
        return (
            ran.status,
            {hero["name"]: hero["balance"] for hero in ask("party")["heroes"]},
            ran.out,
        )

    return bring


@pytest.mark.parametrize(
    "label", ["Earned", "Total so far", "Running total", "Current XP", "Arc 1 total"]
)
def test_a_row_of_sums_is_checked_whatever_it_is_called(bring, label):
    assert bring(f"{GRID}{label},9,7\n")[:2] == (0, {"Mara": 9, "Tobin": 7})


@pytest.mark.parametrize(
    ("text", "balances"),
    [
        ("Session,Mara,Tobin\n1,5,4\n,4,3\n,9,7\n", {"Mara": 9, "Tobin": 7}),
        ("Date,Hero,XP,Note\n,Mara,2,Balance\n2024-01-05,Mara,4,\n,Mara,6,Balance\n", {"Mara": 6}),
        ("Hero,XP,Note\nMara,5,\nMara,-3,Balance\n", {"Mara": 2}),
        ("Hero,Type,XP\nMara,Award,5\nMara,Spend,3\nTotal,,8\n", {"Mara": 2}),
        (f"{GRID}Average,4.5,3.5\n", {"Mara": 9, "Tobin": 7}),
        ("Session,Mara,Mara spent\n1,5,2\n2,4,1\n", {"Mara": 6}),
        ("Hero,Earned,Spent,Total\nMara,10,,10\nMara,,4,10\nMara,5,,15\n", {"Mara": 11}),
    ],
)
def test_sums_are_told_from_awards(bring, text, balances):
    assert bring(text)[:2] == (0, balances)


@pytest.mark.parametrize(
    ("text", "words"),
    [
        (f"{GRID}Spent,6,2\n", "Row 4"),
        ("Session,Glory\n1,5\n2,4\n", "--column grid=Glory"),
        ("Hero,Type,XP\nMara,Award,10\nMara,Skill,4\n", "--match Skill=spend"),
        ("Hero,Earned,Spent,Skill\nMara,2,,Driving\n", "no price"),
        ("Hero,XP\nMara,1\nTobin,1\nAll,2\n", '"All" is not one hero'),
        ("Hero,XP\nMara,1\nTobin,1\nMara & Tobin,2\n", "is not one hero"),
        ("Date,Hero,XP\n24/01/05,Mara,1\n24/01/12,Mara,1\n24/02/02,Mara,1\n", "year first"),
        ("Hero,XP,Purchase\nMara,5,\nMara,-3,New ship\n", '--match "New ship=spend"'),
    ],
)
def test_what_could_be_meant_two_ways_stops_the_import(bring, text, words):
    status, balances, said = bring(text)
    assert (status, balances) == (1, {})
    assert words in said


def test_undated_rows_are_known_by_their_game_session(bring):
    bring("Session,Mara,Tobin\n1,3,3\n2,3,3\n")
    assert bring("Session,Mara,Tobin\n03,3,3\n04,3,3\n")[:2] == (0, {"Mara": 12, "Tobin": 12})
    assert bring("Session,Mara,Tobin\n3,3,3\n4,3,3\n")[:2] == (0, {"Mara": 12, "Tobin": 12})
    assert "edit of 2.3" in bring("Session,Mara,Tobin\n1,3,3\n2,5,3\n3,3,3\n4,3,3\n5,3,3\n")[2]


@pytest.mark.parametrize(
    ("again", "options"),
    [
        (LOG.replace("3,b", "4,b (fixed)"), "--day-first"),
        (LOG, "--month-first"),
        ("Hero,XP,Note\nMara,5,a\nMara,3,b\n", ""),
    ],
)
def test_the_same_log_said_another_way_is_not_a_second_award(bring, again, options):
    bring(LOG, "--day-first")
    status, balances, said = bring(again, options)
    assert (status, balances, "edit of 2.2" in said) == (1, {"Mara": 8}, True)


def test_a_longer_name_is_asked_about_and_is_then_no_second_award(bring):
    bring(LOG, "--day-first")
    longer = LOG.replace("Mara", "Mara Voss")

    assert '--match "Mara Voss=Mara"' in bring(longer)[2]
    assert bring(longer, "--match 'Mara Voss=Mara'")[:2] == (0, {"Mara": 8})


def test_a_row_that_left_the_file_is_mentioned(bring):
    bring(LOG, "--day-first")
    assert (
        "not in this file: 2.2" in bring(LOG.replace("05/04/2024,Mara,3,b\n", ""), "--day-first")[2]
    )


def test_our_own_csv_keeps_its_secrets_and_is_not_added_to_its_own_campaign(bring):
    ask("hero add =Mara")
    ask("award 3 --note Betrayal --private")
    exported = tracker("export --format csv").out
    assert bring(exported)[:2] == (0, {"=Mara": 3})

    ask("new second")
    assert bring(exported)[:2] == (0, {"=Mara": 3})
    assert "Betrayal" in tracker("log").out
    assert "Betrayal" not in tracker("export --format markdown --hero =Mara").out
