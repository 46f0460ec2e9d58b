"""Arcs, game sessions and threads: writing them up, planning them and putting them in order."""

import io
import sys

import pytest

from tests.commands import ask, tracker
from tests.table import refused

TWO_PARAGRAPHS = "The crew sold the **gold**.\n\nThen they learned who was buying."


def titles(campaign):
    return [(arc.title, arc.status) for arc in campaign.arcs()]


def play(campaign, *arcs):
    for title in arcs:
        campaign.start_arc(title)
        campaign.add_session()
        campaign.close_arc(4)


def test_an_arc_and_a_game_session_are_written_up_next_morning(campaign):
    play(campaign, "Gold")

    campaign.edit_arc("Gold", summary=TWO_PARAGRAPHS, prep="The buyer is her brother.")
    written = campaign.edit_session(1, summary="A vault.\r\n\r\nA \x1b[31mtrap.", prep="Bring maps")

    [arc] = campaign.arcs()
    [session] = campaign.sessions()
    assert (arc.summary, arc.prep) == (TWO_PARAGRAPHS, "The buyer is her brother.")
    assert (session.summary, session.prep) == ("A vault.\n\nA [31mtrap.", "Bring maps")
    campaign.undo(written)
    assert campaign.sessions()[0].summary == ""


def test_a_game_sessions_notes_show_in_the_story(campaign):
    campaign.add_session(note="We ran late")
    campaign.edit_session(1, note="And ate pizza")
    assert campaign.story().sessions[0].notes == ["We ran late", "And ate pizza"]


def test_text_over_the_limit_is_refused(campaign):
    campaign.start_arc("Gold")
    campaign.edit_arc("Gold", summary="x" * 50_000)
    with refused(campaign, "50,001 characters", "50,000"):
        campaign.close_arc(4, summary="x" * 50_001)


def test_a_dash_reads_the_text_from_standard_input(campaign, monkeypatch):
    campaign.start_arc("Gold")
    typed = "Renée’s café burned down.\n\nNobody minded.\n"
    monkeypatch.setattr(sys, "stdin", io.TextIOWrapper(io.BytesIO(typed.encode())))

    ask("arc edit Gold --summary -")

    assert campaign.arcs()[0].summary == typed.strip()
    assert tracker("arc edit Gold --summary - --prep -").status == 2


def test_planned_arcs_are_reordered_dropped_and_started(campaign):
    play(campaign, "Gold")
    for title in ("Quarantine", "The Rim", "Heist"):
        campaign.plan_arc(title, prep=f"Prep for {title}", award=6)

    campaign.edit_arc("Heist", before="Quarantine")
    campaign.drop_arc("The Rim")
    started = campaign.start_arc("heist")

    assert titles(campaign) == [("Gold", "closed"), ("Heist", "open"), ("Quarantine", "planned")]
    assert (campaign.arcs()[1].prep, campaign.arcs()[1].award) == ("Prep for Heist", 6)
    campaign.undo(started)
    assert titles(campaign)[1:] == [("Heist", "planned"), ("Quarantine", "planned")]
    assert not campaign.problems()


def test_a_planned_arc_takes_no_award_and_shares_no_title(campaign):
    play(campaign, "Gold")
    campaign.plan_arc("Heist")

    with refused(campaign, "already called Gold"):
        campaign.plan_arc("gold")
    with refused(campaign, "A planned arc is already called Heist"):
        campaign.rename_arc("Gold", "HEIST")
    with refused(campaign, "only planned"):
        campaign.award(1, arc="Heist")
    with refused(campaign, "cannot be dropped"):
        campaign.drop_arc("Gold")
    with refused(campaign, "only planned, so it cannot come before Gold"):
        campaign.edit_arc("Heist", before="Gold")


def test_an_undo_leaves_no_started_arc_without_its_plan_and_no_two_of_one_title(campaign):
    planned = campaign.plan_arc("Heist")
    campaign.start_arc("Heist")
    with refused(campaign, "In the way", "Arc begins: Heist"):
        campaign.undo(planned)

    campaign.plan_arc("Gold")
    dropped = campaign.drop_arc("Gold")
    campaign.plan_arc("Gold")
    with refused(campaign, "two arcs called Gold"):
        campaign.undo(dropped)


def test_an_older_arc_goes_before_the_present_one_which_stays_open(campaign):
    campaign.start_arc("Tonight")
    campaign.award(1)

    added = campaign.add_arc("Prologue", before="Tonight", summary="Long ago.")
    campaign.award(5, arc="Prologue")
    campaign.award(2)

    assert titles(campaign) == [("Prologue", "closed"), ("Tonight", "open")]
    assert campaign.sheet("Sid", at_arc="Prologue").balance == 5
    assert [row.balance for row in campaign.statement("Sid").rows] == [5, 6, 8]
    campaign.undo(added, cascade=True)
    assert (titles(campaign), campaign.balance("Sid")) == ([("Tonight", "open")], 3)


def test_closing_an_arc_takes_its_summary_and_names_the_next(campaign):
    campaign.start_arc("Gold")
    campaign.plan_arc("Heist")

    closed = campaign.close_arc(4, summary=TWO_PARAGRAPHS)

    assert "Planned next: Heist." in closed.lines
    assert campaign.arcs()[0].summary == TWO_PARAGRAPHS


def test_an_award_by_attendance_is_rounded_to_whole_points_halves_up(campaign):
    campaign.add_hero("Tobin")
    campaign.add_hero("Never")
    campaign.start_arc("Gold")
    for present in (["Sid"], ["Sid", "Mara"], ["Sid", "Mara", "Tobin"], ["Sid"]):
        campaign.add_session(present=present)

    awarded = campaign.close_arc(5, by_attendance=True).result

    assert {share.name: share.amount for share in awarded.awards} == {
        "Sid": 5,
        "Mara": 3,
        "Tobin": 1,
    }
    assert [hero.name for hero in awarded.left_out] == ["Never"]


def test_an_award_by_attendance_needs_game_sessions(campaign):
    campaign.start_arc("Gold")
    with refused(campaign, "no game sessions"):
        campaign.close_arc(5, by_attendance=True)


def test_no_one_is_both_present_and_absent(campaign):
    with refused(campaign, "both present and absent"):
        campaign.add_session(present="Sid", absent="Sid")


def test_a_thread_gathers_notes_across_arcs_and_shows_how_long_it_has_been_left(campaign):
    play(campaign, "One")
    campaign.add_thread("The debt", heroes="Mara", summary="Owed to the bank.")
    campaign.add_thread("Her brother")
    play(campaign, "Two", "Three")
    campaign.note_thread("the debt", "A letter came.")
    play(campaign, "Four")

    debt, brother = campaign.threads()
    assert (debt.idle, debt.heroes, brother.idle) == (1, ["Mara"], 3)
    assert [(note.session, note.text) for note in debt.notes] == [(3, "A letter came.")]

    campaign.close_thread("The debt")
    assert [thread.title for thread in campaign.threads()] == ["Her brother"]
    campaign.edit_thread("The debt", reopen=True)
    assert len(campaign.threads()) == 2


def test_an_unknown_thread_and_a_title_in_use_are_refused(campaign):
    opened = campaign.add_thread("The debt")
    campaign.note_thread("The debt", "A letter came.")

    with refused(campaign, "no thread called", "Did you mean The debt?"):
        campaign.note_thread("The det", "More")
    with refused(campaign, "already a thread"):
        campaign.add_thread("the debt")
    with refused(campaign, "the thread has notes"):
        campaign.undo(opened)


@pytest.mark.parametrize(
    ("words", "found"),
    [
        ("VAULT", ["Arc 1: Gold", "Session 1"]),
        ("brother buyer", ["Arc 1: Gold"]),
        ("plague", ["Planned: Quarantine"]),
        ("letter", ["The debt"]),
        ("dragons", []),
    ],
)
def test_the_story_and_the_log_are_searched(campaign, words, found):
    play(campaign, "Gold", "Other")
    campaign.edit_arc("Gold", prep="The buyer is her brother.")
    campaign.edit_session(1, summary="They cracked the vault.")
    campaign.plan_arc("Quarantine", prep="A plague ship")
    campaign.add_thread("The debt")
    campaign.note_thread("The debt", "A letter came.")

    story = campaign.story(words)

    labels = [part.label for part in story.in_order()]
    assert labels + [thread.title for thread in story.threads] == found
    assert len(campaign.log(search=words.split()[0])) == bool(found)
