import time
from pathlib import Path

import pytest

from tests.table import Table, refused
from tracker.campaign.pending import ActionMeta

GAMES = Path(__file__).parent.parent / "rules" / "games"


def balances(campaign):
    return [campaign.balance(hero.name) for hero in campaign.snapshot().heroes.values()]


def test_each_is_not_split(campaign):
    campaign.add_hero("Tobin")

    campaign.award(100)
    assert balances(campaign) == [100, 100, 100]

    campaign.award(100, split=True)
    assert balances(campaign) == [134, 133, 133]


def test_what_a_split_leaves_over_goes_to_who_has_earned_least(campaign):
    campaign.award(3, "Sid")
    campaign.award(5, split=True)

    assert balances(campaign) == [5, 3]
    assert "Mara, who had earned least" in campaign.last.notices[0]


def test_one_share_changes_without_narrowing_the_list(campaign):
    campaign.award(4, own={"mara": 2.5})
    assert balances(campaign) == [4, 2.5]


def test_the_absent_the_retired_and_the_unfinished_are_left_out_by_name(campaign):
    campaign.add_hero("Tobin")
    campaign.add_hero("Ysolde", creating=True)
    campaign.retire_hero("Tobin")
    campaign.start_arc("Cold Start")
    campaign.add_session(absent=["Mara"])

    campaign.award(2)

    assert balances(campaign) == [2, 0, 0, 0]
    assert [vars(hero) for hero in campaign.last.result.left_out] == [
        {"name": "Mara", "why": "absent from session 1"},
        {"name": "Tobin", "why": "retired"},
        {"name": "Ysolde", "why": "still in creation"},
    ]


def test_the_closing_award_goes_to_all_who_played_in_the_arc(campaign):
    campaign.add_hero("Gone")
    campaign.retire_hero("Gone")
    campaign.start_arc("Cold Start")
    campaign.add_session(absent=["Mara"])
    campaign.add_session()
    campaign.retire_hero("Sid", dead=True)

    campaign.close_arc(5)

    assert balances(campaign) == [5, 5, 0]
    assert "Attendance: Sid 2 of 2 and Mara 1 of 2." in campaign.last.lines


def test_one_arc_is_open_at_a_time(campaign):
    with refused(campaign, "No arc is open"):
        campaign.close_arc()
    campaign.start_arc("Cold Start")
    with refused(campaign, "Cold Start is still open"):
        campaign.start_arc("Dead Beacon")


def test_a_forgotten_award_is_filed_under_its_arc_for_the_heroes_then_in_play(campaign):
    campaign.start_arc("Cold Start")
    campaign.add_session(absent=["Mara"])
    campaign.close_arc(1)
    campaign.start_arc("Dead Beacon")
    campaign.add_hero("Late")
    before = campaign.award(10).action

    campaign.award(2, arc="cold start")
    campaign.award(4, session=1)

    assert balances(campaign) == [17, 13, 10]
    snapshot = campaign.snapshot()
    sid = snapshot.hero("Sid")
    assert snapshot.at(arc="Cold Start").totals(sid).balance == 700
    assert snapshot.at(session=1).totals(sid).balance == 700
    assert snapshot.at(action=before).totals(sid).balance == 1100
    assert [hero.name for hero in snapshot.at(arc="Cold Start").heroes.values()] == ["Sid", "Mara"]


def test_a_view_at_an_arc_leaves_out_what_was_undone_later_and_one_at_an_action_does_not(campaign):
    campaign.start_arc("One")
    campaign.close_arc(5)
    bought = campaign.buy("Sid", "Driving 1").action
    campaign.start_arc("Two")
    campaign.undo(bought)

    snapshot = campaign.snapshot()
    assert snapshot.at(arc="One").sheet(snapshot.hero("Sid")).level("driving") is None
    assert snapshot.at(action=bought).sheet(snapshot.hero("Sid")).level("driving") == 1


@pytest.mark.parametrize("amount", [0, -5, 10**9])
def test_negative_zero_and_absurd_amounts_are_refused(campaign, amount):
    campaign.award(10)
    with refused(campaign):
        campaign.award(amount)
    with refused(campaign):
        campaign.spend("Sid", amount)


def test_the_balance_never_drifts_from_the_log(campaign):
    campaign.award(100, "Sid")
    campaign.spend("Sid", 30)
    campaign.adjust("Sid", 10)
    campaign.spend("Sid", 5)
    campaign.spend("Sid", 5)

    assert Table(campaign.path).balance("Sid") == 70
    assert sum(e.amount for line in campaign.log() for e in line.entries if e.pool == "xp") == 7000


def test_taking_back_what_was_spent_leaves_a_debt_that_blocks_spending(campaign):
    campaign.award(3, "Sid")
    campaign.buy("Sid", "Driving 1")
    with refused(campaign, "2 short", "override"):
        campaign.adjust("Sid", -2)

    campaign.adjust("Sid", -2, override="Awarded twice")
    campaign.award(2, "Sid")

    with refused(campaign, "1 short"):
        campaign.buy("Sid", "Climbing", override="No override overspends")
    assert campaign.log(search="twice")[0].marks == ["debt allowed: Awarded twice"]
    assert not campaign.problems()


def test_a_late_joiner_matches_and_a_successor_inherits(campaign):
    campaign.award(10, own={"Mara": 6})
    campaign.spend("Sid", 3)
    campaign.add_hero("Late", match="lowest")
    with refused(campaign, "still in play"):
        campaign.add_hero("Heir", inherit="Sid")
    campaign.retire_hero("Sid")
    campaign.add_hero("Heir", inherit="Sid")
    assert balances(campaign) == [0, 6, 6, 7]

    campaign.undo()
    assert balances(campaign) == [7, 6, 6]


def test_a_retired_hero_neither_earns_nor_spends_until_they_return(campaign):
    campaign.award(5)
    campaign.retire_hero("Sid")
    for attempt in (
        lambda: campaign.award(1, "Sid"),
        lambda: campaign.buy("Sid", "Driving"),
        lambda: campaign.spend("Sid", 1),
    ):
        with refused(campaign, "retired", "Return them"):
            attempt()

    campaign.return_hero("Sid")
    campaign.buy("Sid", "Driving")
    assert campaign.balance("Sid") == 4


def test_names_match_without_case_accents_or_spacing(campaign):
    campaign.add_hero("Renée Okoro")
    campaign.award(1, " renee  OKORO")
    assert campaign.balance("Renée Okoro") == 1
    with refused(campaign, "already a hero called Renée Okoro"):
        campaign.add_hero("ReneeOkoro")
    with refused(campaign, "Did you mean Renée Okoro?"):
        campaign.award(1, "Rene Okoro")


def test_control_characters_are_removed_on_entry(campaign):
    campaign.add_hero("Evil\x1b[2J\u202e\nTwin")
    assert campaign.last.result.hero == "Evil[2J Twin"


def test_three_dates_do_three_jobs(campaign):
    campaign.award(1, date="26 Dec 2020", story_date="Day 212, Year 9")
    line = campaign.log()[-1]
    assert (line.date, line.story_date) == ("2020-12-26", "Day 212, Year 9")
    assert line.recorded_at > "2025"
    with refused(campaign, "2024-03-04 or 2024-04-03"):
        campaign.award(1, date="03/04/2024")


@pytest.mark.skipif(not hasattr(time, "tzset"), reason="the time zone cannot be changed here")
def test_an_entry_late_at_night_keeps_its_own_day(monkeypatch):
    with monkeypatch.context() as patched:
        patched.setenv("TZ", "PST8")
        patched.setattr(time, "time", lambda: 1_767_339_000)  # 07:30 UTC on 2 January
        time.tzset()
        day = ActionMeta("gm").completed().date
    time.tzset()
    assert day == "2026-01-01"


def test_attendance_can_be_corrected(campaign):
    campaign.add_session("Customs", absent=["Mara"])
    campaign.edit_session(1, absent=["Sid"], present=["Mara"])
    campaign.award(1)
    assert balances(campaign) == [0, 1]


def test_beats_turn_into_xp_and_count_once(saves):
    campaign = Table.new(saves / "beats.campaign", GAMES / "beats.toml", heroes=["Sid"])
    first = campaign.award(3, pool="beats").action
    campaign.award(9, pool="beats")
    assert (campaign.balance("Sid"), campaign.earned("Sid"), campaign.balance("Sid", "beats")) == (
        2,
        2,
        2,
    )

    campaign.undo(first)
    assert (campaign.balance("Sid"), campaign.balance("Sid", "beats")) == (1, 4)
    assert not campaign.problems()


def test_freeform_takes_awards_and_named_spends_only(saves):
    campaign = Table.new(saves / "any.campaign", "freeform", heroes=["Sid"])
    campaign.award(1250)
    campaign.spend("Sid", 0.5, note="A horse")
    assert campaign.balance("Sid") == 1249.5
    with refused(campaign, "named spend"):
        campaign.buy("Sid", "Driving")


def test_an_award_by_attendance_is_never_more_than_the_award(campaign):
    campaign.start_arc("One")
    campaign.add_session()
    campaign.add_session(absent="Mara")

    campaign.close_arc("2.5", by_attendance=True)

    assert (campaign.balance("Sid"), campaign.balance("Mara")) == (2.5, 1)


def test_those_left_out_are_named_in_the_partys_order(campaign):
    others = [f"Hero {letter}" for letter in "ABCDEFGH"]
    for name in others:
        campaign.add_hero(name)

    awarded = campaign.award(1, without=others)

    assert [hero.name for hero in awarded.result.left_out] == others
