"""The story as players get it: recaps, the chronicle and their own pages."""

import pytest
from markdown_it import MarkdownIt

from tests.commands import ask, tracker
from tests.table import refused

HOSTILE = [
    "<script>alert(1)</script>",
    "\\<img src=x onerror=alert(1)>",
    "![x](https://a.example/x.png) [y](https://a.example) <https://a.example>",
    "```\n<script>alert(1)</script>",
    "`\\`<img src=x>`",
    "[x]: https://a.example\n\n[x]",
    "<div\nonclick=alert(1)>\x1b[2J",
]


@pytest.fixture
def told(campaign):
    campaign.plan_arc("Gold", prep="SECRET buyer", award=777)
    campaign.start_arc("Gold")
    campaign.add_session("The vault", summary="They *cracked* it.", prep="SECRET map")
    campaign.add_thread("The debt", summary="Owed to the bank.")
    campaign.note_thread("The debt", "A letter came.")
    campaign.note_thread("The debt", "SECRET forgery", private=True)
    campaign.add_thread("SECRET brother", heroes="Sid", summary="SECRET lives", private=True)
    campaign.note_thread("SECRET brother", "SECRET seen at the docks")
    campaign.close_arc(9, summary="The crew sold the gold.\n\nThen they ran.")
    campaign.buy("Sid", "Driving 1", "Awareness 1")
    campaign.edit_session(1, prep="SECRET trap", note="SECRET reminder")
    campaign.plan_arc("SECRET heist", prep="SECRET plans", note="SECRET note")
    campaign.edit_arc("SECRET heist", summary="SECRET draft")
    return campaign


def all_that_players_get(campaign):
    formats = ("markdown", "chronicle", "html")
    return "".join(campaign.export(it, hero=hero) for it in formats for hero in (None, "Sid"))


def test_a_recap_tells_what_happened_then_who_grew_and_the_books_last(told):
    recap = told.export("markdown")

    order = [
        "The crew sold the gold.\n\nThen they ran.",
        "They *cracked* it.",
        "- **The debt**: Owed to the bank. A letter came.",
        "- **Sid**: new Driving 1, Awareness 0 → 1",
        "Awarded 9 XP each",
        "**Sid**: earned 9, spent 5, has 4",
    ]
    assert sorted(order, key=recap.index) == order


def test_the_chronicle_is_the_whole_story(told):
    told.start_arc("Flight")
    told.edit_arc("Flight", summary="They flew.")

    chronicle = told.export("chronicle")

    order = ["## Arc 1: Gold", "They *cracked* it.", "## Arc 2: Flight", "They flew.", "A letter"]
    assert sorted(order, key=chronicle.index) == order


def test_prep_planned_arcs_and_private_threads_are_in_nothing_that_players_get(told):
    got = all_that_players_get(told)

    assert "SECRET" not in got
    assert "They <em>cracked</em> it." in got
    assert "777" not in told.export("markdown").rpartition("Seal")[0]
    with refused(told, "only planned"):
        told.export("markdown", arc="SECRET heist")


def test_a_thread_is_hidden_and_revealed_with_its_notes(told):
    told.edit_thread("The debt", private=True)
    assert "A letter" not in all_that_players_get(told)

    told.edit_thread("The debt", private=False)
    got = all_that_players_get(told)
    assert ("A letter" in got, "SECRET" in got, told.problems()) == (True, False, [])


@pytest.mark.parametrize("text", HOSTILE)
def test_markdown_never_becomes_html_a_link_or_a_terminal_escape(campaign, text):
    campaign.start_arc("Gold")
    campaign.edit_arc("Gold", summary=text)
    campaign.add_thread("Debt", summary=text)
    campaign.note_thread("Debt", text)

    lenient = MarkdownIt("commonmark", {"html": True})
    pages = [lenient.render(campaign.export(format)) for format in ("markdown", "chronicle")]
    pages.append(campaign.export("html").partition("The story so far")[2].partition("</main>")[0])
    for page in pages:
        assert not [tag for tag in ("<script", "<img", "<a ", "<div", "\x1b") if tag in page]
    assert "<p>Seal: " in pages[0]
    assert "\x1b" not in tracker("story").out


@pytest.mark.parametrize("paragraph", ["A word. " * 100, "A word. " * 900, "🎲" * 3000])
def test_a_recap_comes_in_parts_that_fit_a_chat_message(campaign, paragraph):
    campaign.start_arc("Gold")
    campaign.edit_arc("Gold", summary="\n\n".join([paragraph] * 5))

    parts = ask("export --format markdown --parts")["parts"]

    assert max(len(part.encode("utf-16-le")) // 2 for part in parts) <= 2000
    assert "".join("".join(parts).split()) == "".join(campaign.export("markdown").split())


def test_one_command_writes_every_heros_own_page(campaign, tmp_path):
    for name in ('Sid "Lucky" Scorpio', "a/b", "a:b", "con"):
        campaign.add_hero(name)
    campaign.award(1, "Mara", note="Only hers")

    pages = ask("export --format html --each -o", tmp_path / "pages")["pages"]

    written = {path.name: path.read_text("utf-8") for path in (tmp_path / "pages").iterdir()}
    assert len(written) == len(pages) == 6
    assert [name for name, page in written.items() if "Only hers" in page] == ["Mara.html"]


def test_no_page_is_written_if_one_would_replace_someones_own_file(campaign, tmp_path):
    (tmp_path / "Mara.html").write_text("My drawing")

    assert tracker("export --format html --each -o", tmp_path).status == 3
    assert not (tmp_path / "Sid.html").exists()
