import json
import os
import re
import shutil
from decimal import Decimal

import pytest

from tests.exporting.reading import rows, text, tracks
from tests.table import Table
from tracker.exchange import recap
from tracker.exchange.exporting import export_to
from tracker.exchange.page import render
from tracker.model.errors import FileError, Misuse, Refusal

FOR_PLAYERS = ["markdown", "html"]


def summed(found, hero):
    return sum(Decimal(row["Amount"]) for row in found if row["Hero"] == hero)


def test_every_export_says_70(campaign):
    campaign.award(100, "Sid")
    campaign.spend("Sid", 30)
    campaign.adjust("Sid", 10)
    campaign.spend("Sid", 5)
    campaign.spend("Sid", 5)

    assert json.loads(text(campaign, "json"))["heroes"][0]["balance"] == 70
    assert summed(rows(campaign), "Sid") == 70
    assert rows(campaign)[-1]["Balance"] == "70"
    assert "**Sid**: earned 110, spent 40, has 70" in text(campaign, "markdown")
    assert "earned 110, spent 40, has 70" in text(campaign, "markdown", hero="Sid")
    assert "XP to spend</dt><dd>70</dd>" in text(campaign, "html", hero="Sid")


def test_under_a_discount_the_quote_plan_page_and_ledger_give_one_price(chaos):
    chaos.set_rule("settings.section_discount", 1)
    chaos.edit_hero("Ilsa", fields={"cheaper-sections": "Science"})
    chaos.add_goals("Ilsa", "Biology 3")

    quoted = chaos.quote("Ilsa", "Biology 3").cost
    planned = chaos.plan("Ilsa").cost
    on_the_page = sum(step["cost"] for step in tracks(chaos, "Ilsa")["Biology"]["steps"][:3]) / 100
    chaos.buy("Ilsa", "Biology 3")

    assert quoted == planned == on_the_page == 350 - summed(rows(chaos), "Ilsa") == 3


def test_the_csv_is_what_stands_as_amended(campaign):
    campaign.start_arc("One")
    campaign.amend(campaign.award(9, "Sid", note="typo"), amount=1250.5, note="right")
    campaign.amend(campaign.award(4, "Sid"), hero="Mara")
    campaign.undo(campaign.award(50))
    campaign.close_arc()
    campaign.start_arc("Two")
    campaign.buy("Sid", "Driving 1")

    for hero in ("Sid", "Mara"):
        assert (
            summed(rows(campaign), hero)
            == summed(rows(campaign, hero=hero), hero)
            == campaign.balance(hero)
        )
    assert [
        (row["Amount"], row["Other amount"], row["Note"]) for row in rows(campaign, hero="Sid")[:2]
    ] == [
        ("0", "2500", ""),
        ("1250.5", "", "right"),
    ]
    assert [(row["Amount"], row["Balance"]) for row in rows(campaign, arc="Two")] == [
        ("-1", "1249.5"),
        ("-2", "1247.5"),
    ]


def test_the_csv_opens_in_excel(campaign, tmp_path):
    campaign.add_hero("=SUM(A1)")
    campaign.award(3, "=SUM(A1)", note='@everyone, "Renée"', story_date="-3 AD", by="+gm")

    export_to(tmp_path / "out.csv", campaign.snapshot(), "csv")

    raw, last = (tmp_path / "out.csv").read_bytes(), rows(campaign)[-1]
    assert raw.startswith(b"\xef\xbb\xbfAction,")
    assert raw.count(b"\n") == raw.count(b"\r") == raw.count(b"\r\n") == 5
    assert [last[key] for key in ("Hero", "Note", "Story date", "By")] == [
        "'=SUM(A1)",
        '\'@everyone, "Renée"',
        "'-3 AD",
        "'+gm",
    ]


def test_a_recap_is_of_the_latest_arc_unless_another_is_named_and_ends_with_the_seal(campaign):
    campaign.start_arc("Cold Start")
    campaign.add_session("Customs", absent=["Mara"])
    campaign.close_arc(5)
    campaign.buy("Sid", "Driving 1")
    campaign.start_arc("Dead Beacon")
    campaign.award(2)

    first, latest = text(campaign, "markdown", arc="Cold Start"), text(campaign, "markdown")

    assert "absent: Mara" in first
    assert "- Sid buys Driving 1 for 3 XP" in first
    assert "**Sid**: earned 5, spent 3, has 2" in first
    assert latest.startswith("# Arc 2: Dead Beacon")
    assert "Driving" not in latest
    assert latest.endswith(f"Seal: {campaign.snapshot().head.seal}\n")


@pytest.mark.parametrize(
    ("typed", "sent"),
    [
        ("<script>", r"\<script\>"),
        ("@everyone", "@\u200beveryone"),
        ("a|b *c* `d`", r"a\|b \*c\* \`d\`"),
        ("[x](https://a.example)", "\\[x\\](https:\u200b//a.example)"),
        ("=SUM(A1)", r"\=SUM(A1)"),
        ("1. first", r"1\. first"),
    ],
)
def test_names_and_notes_stay_text_in_a_recap(campaign, typed, sent):
    campaign.start_arc(typed)
    campaign.add_hero(typed)
    campaign.award(1, typed, note=typed)

    for only in ({}, {"hero": typed}):
        assert f"— {sent}\n" in text(campaign, "markdown", **only)
        assert f"- {sent} joins" in text(campaign, "markdown", **only)


@pytest.mark.parametrize("format", FOR_PLAYERS)
@pytest.mark.parametrize("only", [{}, {"hero": "Sid"}, {"arc": "1"}])
def test_players_see_no_reason_denial_or_private_note(campaign, format, only):
    campaign.start_arc("One", note="SECRET villain", private=True)
    campaign.award(20, note="Well fought")
    campaign.award(1, note="SECRET bribe", private=True)
    campaign.amend(campaign.award(1, note="SECRET on second thoughts"), private=True)
    campaign.amend(campaign.award(1, note="SECRET slip"), note="Reworded")
    campaign.undo(campaign.award(1, note="SECRET undone"))
    campaign.buy("Sid", "Driving 1", price=1, override="SECRET favour")
    bought = campaign.buy("Sid", "Gambling 1").action
    campaign.amend(bought, 1, override="SECRET discount")
    campaign.deny(campaign.request("Sid", "Climbing 1").result.request, note="SECRET denial")
    campaign.request("Sid", "Swimming 1", note="SECRET wish", private=True)

    said = text(campaign, format, **only)

    assert "SECRET" not in said
    assert all(words in said for words in ("Well fought", "Reworded", "special price"))


@pytest.mark.parametrize("format", FOR_PLAYERS)
@pytest.mark.parametrize("only", [{}, {"arc": "1"}])
def test_one_heros_export_holds_no_sheet_history_or_absence_of_another(campaign, format, only):
    campaign.add_hero("Renée Okoro", player="Priya")
    campaign.start_arc("The debt")
    campaign.add_session("A birthday game", absent=["Mara"])
    campaign.award(7, "Mara", note="Flew the blockade")
    campaign.add_goals("Mara", "Driving 3")
    campaign.request("Mara", "Climbing")
    campaign.retire_hero("Mara")
    campaign.add_hero("Heir", inherit="Mara")
    campaign.award(1, note="Well fought")

    said = text(campaign, format, hero="Heir", **only)

    assert not re.search(r"\b(mara|sid|ren[eé]e|okoro|priya|blockade)\b", said, re.IGNORECASE)
    assert "Well fought" in said
    assert "Heir starts with 7 XP" in said


def test_a_long_history_is_cut_to_its_latest_and_says_so(campaign, monkeypatch):
    monkeypatch.setattr(recap, "MOST", 2)
    monkeypatch.setattr(render, "EVENTS", 2)
    monkeypatch.setattr(render, "FEWEST_EVENTS", 2)
    for night in range(5):
        campaign.award(1, "Sid", note=f"night {night}")

    for format, says in (
        ("markdown", "without 4 earlier ones"),
        ("html", "Earlier events, not shown: 4"),
    ):
        said = text(campaign, format, hero="Sid")
        assert re.findall(r"night (\d)", said) in (["3", "4"], ["4", "3"])
        assert says in said


def test_the_page_names_the_limits_that_it_cannot_judge(chaos, campaign):
    assert "Intelligence sets how many talents and bonuses a hero has in all. Room now: 5." in text(
        chaos, "html"
    )
    assert "The Master names the price of traits" in text(campaign, "html")
    assert "Latent" in tracks(campaign, "Sid")["Psi"]["barred"]


@pytest.mark.parametrize("format", ["json", "csv", "markdown", "html"])
def test_a_game_with_no_catalogue_exports_before_and_after_its_first_hero(saves, format):
    campaign = Table.new(saves / "free.campaign", "freeform")
    assert text(campaign, format)

    campaign.add_hero("Wren", start_xp=12.5)

    assert "12.5" in text(campaign, format)


def test_an_export_never_overwrites_a_save(campaign, tmp_path):
    before = campaign.path.read_bytes()
    os.link(campaign.path, tmp_path / "twin.csv")
    shutil.copy(campaign.path, tmp_path / "backup.csv")
    names = ["twin.csv", "backup.csv", "new.campaign", "NEW.CAMPAIGN"]
    if os.name != "nt":  # there, only an administrator can make a symbolic link
        (tmp_path / "link.csv").symlink_to(campaign.path)
        names.append("link.csv")

    for path in (
        campaign.path,
        campaign.path.with_suffix(".campaign-journal"),
        *(tmp_path / name for name in names),
    ):
        with pytest.raises(FileError, match="is a save"):
            export_to(path, campaign.snapshot(), "csv")

    assert campaign.path.read_bytes() == (tmp_path / "backup.csv").read_bytes() == before
    assert not (tmp_path / "new.campaign").exists()


def test_a_refused_export_leaves_the_old_file_and_a_good_one_replaces_it(campaign, tmp_path):
    out = tmp_path / "out" / "recap.md"
    out.parent.mkdir()
    export_to(out, campaign.snapshot(), "csv")
    old = out.read_bytes()

    for error, path, asked in (
        (Refusal, out, {"format": "markdown", "hero": "Syd"}),
        (Misuse, out, {"format": "pdf"}),
        (FileError, out.parent, {"format": "csv"}),
        (FileError, out / "under-a-file", {"format": "csv"}),
    ):
        with pytest.raises(error):
            export_to(path, campaign.snapshot(), **asked)
    assert out.read_bytes() == old

    export_to(out, campaign.snapshot(), "markdown")
    assert "Seal" in out.read_text(encoding="utf-8")
    assert list(out.parent.iterdir()) == [out]
