"""The GM's questions: the statement, the party's skills, and pace."""

import csv
import io
import random
from contextlib import suppress
from decimal import Decimal

import pytest

from tests.commands import ask, tracker
from tests.table import Table, refused
from tracker import Refusal


def lines(statement):
    return [(row.session, row.what, row.change, row.balance) for row in statement.rows]


def test_a_statement_is_in_story_order_with_absences_and_a_running_balance(campaign):
    campaign.start_arc("Gold")
    campaign.add_session()
    campaign.add_session(absent="Sid")
    campaign.add_session()
    campaign.close_arc(8, note="Well done")
    campaign.buy("Sid", "Driving 1")
    campaign.undo(campaign.award(50))
    campaign.amend(campaign.award(1, "Sid", session=1, note="Forgotten"), 2)

    assert lines(campaign.statement("Sid")) == [
        (1, "Award: Forgotten", 2, 2),
        (2, "Absent", 0, 2),
        (3, "Award: Well done", 8, 10),
        (3, "Buys Driving 1 for 3 XP", -3, 7),
    ]
    assert "Sid has 7 XP." in tracker("statement Sid").out
    assert lines(campaign.statement("Sid", pool="cash"))[0] == (None, "Starting points", 2500, 2500)


def test_a_statement_tells_an_arcs_award_from_its_last_game_sessions(campaign):
    campaign.start_arc("Gold")
    campaign.add_session()
    campaign.award(2)
    campaign.close_arc(4)

    assert lines(campaign.statement("Sid")) == [(1, "Award", 2, 2), (1, "Award for the arc", 4, 6)]


def test_imported_rows_stand_among_the_rest(campaign, tmp_path):
    (tmp_path / "log.csv").write_text("Hero,XP,Note\nSid,5,The mill\nSid,-2,A horse\n")
    imported = campaign.import_file(tmp_path / "log.csv").action

    rows = campaign.statement("Sid").rows

    assert [(row.what, row.balance) for row in rows] == [
        ("Award: The mill", 5),
        ("Spent: A horse", 3),
    ]
    assert [row.ref for row in rows] == [f"{imported}.1", f"{imported}.2"]


def test_a_purchase_is_filed_under_its_arc_and_judged_as_of_today(campaign):
    campaign.start_arc("One")
    campaign.close_arc(1)
    campaign.start_arc("Two")
    campaign.award(9)

    campaign.buy("Sid", "Driving 1", arc="One")
    later = campaign.buy("Sid", "Climbing 1")

    then = campaign.sheet("Sid", at_arc="One")
    assert then.balance == -2
    assert {"Driving"} == {item.name for item in then.items} & {"Driving", "Climbing"}

    campaign.amend(later, arc="One")
    assert campaign.sheet("Sid", at_arc="One").balance == -5
    assert later.action in [line.action for line in campaign.log(arc="One")]
    assert later.action not in [line.action for line in campaign.log(arc="Two")]
    assert (campaign.balance("Sid"), campaign.problems()) == (4, [])


def test_refiling_keeps_to_a_limit_on_raises_in_one_arc(campaign):
    campaign.set_rule("kinds.skill.per_arc", 1)
    campaign.award(20)
    campaign.start_arc("One")
    campaign.buy("Sid", "Driving")
    campaign.close_arc()
    campaign.start_arc("Two")
    raised = campaign.buy("Sid", "Driving")
    climbing = campaign.buy("Sid", "Climbing")

    with refused(campaign, "once an arc"):
        campaign.amend(raised, arc="One")
    campaign.amend(climbing, arc="One")
    campaign.buy("Sid", "Climbing")
    assert not campaign.problems()


def play_at_random(campaign, chance):
    """Late filings, refilings, reordered arcs, late joiners and undos."""
    for turn in range(45):
        hero = chance.choice(campaign.party().heroes).name
        arcs = [arc.title for arc in campaign.arcs()]
        sessions = [session.session for session in campaign.sessions()]
        when = chance.choice(
            [{}, {"arc": chance.choice(arcs)}, {"session": chance.choice(sessions)}]
        )
        action = chance.randint(4, campaign.snapshot().head.number)
        with suppress(Refusal):
            match chance.randrange(13):
                case 0:
                    campaign.close_arc(chance.randint(1, 6))
                    campaign.start_arc(f"Arc {turn}")
                case 1 | 2:
                    campaign.add_session(absent=[hero] * chance.randint(0, 1))
                case 3 | 4:
                    campaign.award(chance.randint(1, 9), **when)
                case 5:
                    campaign.buy(hero, chance.choice(["Driving", "Climbing"]), **when)
                case 6:
                    campaign.spend(hero, 1, **when)
                case 7:
                    campaign.edit_arc(chance.choice(arcs), before=chance.choice(arcs))
                case 8 | 9:
                    campaign.amend(action, **(when or {"amount": 7}))
                case 10:
                    campaign.undo(max(action, 6), cascade=True)
                case 11:
                    campaign.add_hero(f"Hero {turn}", start_xp=3)
                case 12:
                    campaign.add_arc(f"Older {turn}", before=chance.choice(arcs))


@pytest.mark.parametrize("seed", range(12))
def test_the_statement_the_csv_and_the_party_agree_at_every_game_session(saves, seed):
    campaign = Table.new(saves / "random.campaign", heroes=["Sid", "Mara"])
    campaign.start_arc("First")
    campaign.add_session()
    campaign.award(5)
    play_at_random(campaign, random.Random(seed))

    arcs = [None, *(arc.title for arc in campaign.arcs())]
    table = list(csv.DictReader(io.StringIO(campaign.export("csv").removeprefix("\ufeff"))))
    for hero in campaign.party().heroes:
        from_statement = [
            ((arcs.index(row.arc), row.session or 0), row.balance)
            for row in campaign.statement(hero.name).rows
        ]
        from_csv = [
            ((arcs.index(row["Arc"] or None), int(row["Session"] or 0)), Decimal(row["Balance"]))
            for row in table
            if row["Hero"] == hero.name
        ]
        for session in campaign.sessions():
            party = {
                it.name: it.balance for it in campaign.party(at_session=session.session).heroes
            }
            then = (arcs.index(session.arc), session.session)
            for rows in (from_statement, from_csv):
                assert sorted(rows, key=lambda row: row[0]) == rows
                balances = [0, *(balance for place, balance in rows if place <= then)]
                assert balances[-1] == party.get(hero.name, 0), (hero.name, session.session)
    assert not campaign.problems()


def test_skills_side_by_side_name_the_best_and_the_gaps(campaign):
    campaign.add_hero("Gone")
    campaign.grant("Gone", "Pilot: FTL 9")
    campaign.retire_hero("Gone")
    campaign.grant("Sid", "Pilot: Spacecraft 3", "Driving 0", "Climbing 1")
    campaign.grant("Mara", "Pilot: Spacecraft 2", "Driving 0", "Dexterity d10")
    campaign.refund("Sid", "Climbing", everything=True)
    campaign.undo(campaign.grant("Mara", "Pilot: Spacecraft 5"))

    pilots = ask("skills pilot")
    assert pilots["rows"] == [
        {"name": "Pilot: Spacecraft", "levels": {"Sid": 3, "Mara": 2}, "best": ["Sid"]}
    ]
    assert pilots["gaps"] == ["Pilot: FTL"]

    everything = campaign.skills()
    rows = {row.name: row for row in everything.rows}
    assert (rows["Driving"].best, rows["Awareness"].levels["Sid"]) == (["Sid", "Mara"], 0)
    assert "Climbing" in everything.gaps
    assert "d10*" in tracker("skills dex --kind trait").out


def test_pace_says_who_is_behind_and_why_and_counts_a_planned_award(campaign):
    for number in range(3):
        campaign.start_arc(f"Arc {number}")
        if number == 2:
            campaign.add_hero("Late")
        campaign.add_session()
        campaign.add_session(absent="Mara")
        campaign.close_arc(4, by_attendance=True)
    campaign.plan_arc("Big one", award=10)
    campaign.plan_arc("Unknown")

    heroes = ask("pace --arcs 5")["heroes"]

    figures = [
        [hero[key] for key in ("per_arc", "attended", "sessions", "forecast")] for hero in heroes
    ]
    assert figures == [[4, 6, 6, 38], [2, 3, 6, 24], [4, 2, 2, 30]]
    assert [hero["why"] for hero in heroes] == [
        "",
        "absent from 3 sessions",
        "not in play for 2 arcs",
    ]
    assert campaign.pace(2).heroes[0].chart == [4, 8, 12, 22, 26]
    assert "Big one (10)" in tracker("pace").out


def test_a_planned_award_counts_in_the_gms_arcs_to_go_and_is_not_told_to_players(campaign):
    campaign.start_arc("One")
    campaign.close_arc(2)
    campaign.add_goals("Sid", "Driving 4")
    assert campaign.plan("Sid").arcs_to_go == 7

    campaign.plan_arc("Big one", award=11)

    assert campaign.plan("Sid").arcs_to_go == 2
    assert "about 7 arcs to go" in campaign.export("html", hero="Sid")


def test_the_party_has_every_pool(campaign, chaos):
    campaign.award(2, "Sid", pool="chips")
    chaos.buy("Ilsa", "Intelligence 8")

    assert campaign.party().heroes[0].pools == {"xp": 0, "story-chips": 2, "cash": 2500}
    assert chaos.party().heroes[0].pools["free-talents"] == 1


def test_pace_blames_only_what_cost_points(campaign):
    def why(name):
        return next(hero.why for hero in campaign.pace().heroes if hero.name == name)

    campaign.add_hero("Zed")
    campaign.start_arc("One")
    campaign.add_session(absent="Zed")
    campaign.close_arc(8)
    campaign.start_arc("Two")
    campaign.add_session()
    campaign.close_arc(8, own={"Zed": 6})
    assert why("Zed") == "smaller awards"

    campaign.add_hero("Late")
    campaign.add_hero("Matched", match="Sid")
    campaign.start_arc("Three")
    campaign.add_session()
    campaign.add_session(absent=["Matched", "Late"])
    campaign.close_arc(8, by_attendance=True)
    assert why("Matched") == "absent from 1 session"
    assert why("Late") == "not in play for 2 arcs and absent from 1 session"
