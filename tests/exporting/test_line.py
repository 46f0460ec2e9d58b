import textwrap
from contextlib import suppress

import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from tests.exporting.reading import line_for
from tracker.campaign import requests
from tracker.exchange.line import paste
from tracker.model.errors import Refusal, TrackerError


def asked(campaign):
    return [
        requests.request_text(campaign.snapshot(), request)
        for request in requests.waiting(campaign.snapshot())
    ]


def test_a_line_becomes_a_request_at_the_pages_total(campaign):
    campaign.paste(line_for(campaign, "Sid", "driving=2, handguns=1, handguns/lasers=1", 9))

    assert asked(campaign) == ["Driving 2 and Shooting: Handguns 1 (lasers)"]
    assert (campaign.last.result.request.purchase.cost, campaign.last.result.price_changed) == (
        9,
        False,
    )
    assert campaign.balance("Sid") == 0


def test_a_line_becomes_goals(campaign):
    campaign.paste(
        line_for(
            campaign, "Sid", "driving=2, academia=0, academia/specialization:Old+maps=1", 7, "goals"
        ),
    )

    assert [goal.want for goal in campaign.plan("Sid").goals] == [
        "Driving 2",
        "Academia (Old maps)",
    ]
    assert campaign.plan("Sid").cost == 7


@pytest.mark.parametrize(
    "sent",
    [
        lambda line: f"[20:14] Ben: my plan for no.1 skill: “{line}”. Thanks!",
        lambda line: textwrap.fill(line, 9, initial_indent="> ", subsequent_indent="> "),
        lambda line: line.replace(" ", "\u00a0").replace("-", "–\u200b"),
        lambda line: f"```\r\n{line}\r\n```\r\n{line}",
    ],
)
def test_a_line_survives_a_chat(campaign, sent):
    campaign.paste(sent(line_for(campaign, "Sid", "fast-draw=1", 3)))

    assert asked(campaign) == ["Fast Draw 1"]


def test_a_line_survives_renames(campaign):
    line = line_for(campaign, "Sid", "driving=1", 3)
    campaign.rename_hero("Sid", "Scorpio")
    campaign.rename_hero("Mara", "Sid")
    campaign.rename_item("Driving", "Wheels")

    campaign.paste(line)

    assert "Scorpio asks for Wheels 1" in campaign.last.lines[0]


def test_a_cut_or_changed_line_is_refused(campaign):
    line = line_for(campaign, "Sid", "driving=1, climbing=2", 9)
    changed = [
        line.replace("=1", "=4"),
        line.replace("climbing=2, ", ""),
        line.replace("request", "goals"),
    ]

    for text in (*changed, *(line[:end] for end in range(len(line)))):
        with pytest.raises(Refusal, match="copy the whole line"):
            campaign.paste(text)
    with pytest.raises(Refusal, match="one at a time"):
        campaign.paste(line + line_for(campaign, "Mara", "driving=1", 3))
    with pytest.raises(Refusal, match="Too many"):
        campaign.paste(line * 1000)


def test_another_campaigns_line_is_refused(campaign, chaos):
    with pytest.raises(Refusal, match="not from a page of coterie"):
        campaign.paste(line_for(chaos, "Ilsa", "driving=1", 2))


def test_what_is_held_or_planned_is_skipped_with_a_notice(campaign):
    line = line_for(campaign, "Sid", "driving=1, climbing=1, swimming=1", 9, "goals")
    campaign.grant("Sid", "Driving 2")
    campaign.add_goals("Sid", "Climbing 3")

    campaign.paste(line)

    assert [goal.want for goal in campaign.plan("Sid").goals] == ["Climbing 3", "Swimming 1"]
    assert campaign.last.notices[:2] == [
        "Skipped: Driving 1 is already on the sheet.",
        "Skipped: Climbing 1 is already planned.",
    ]


@pytest.mark.parametrize("purpose", ["goals", "request"])
def test_the_same_line_twice_adds_nothing(campaign, purpose):
    line = line_for(campaign, "Sid", "driving=1", 3, purpose)
    campaign.paste(line)

    with pytest.raises(Refusal, match="nothing new"):
        campaign.paste(line)


def test_a_price_that_has_changed_is_mentioned(campaign):
    line = line_for(campaign, "Sid", "driving=1", 3)
    campaign.set_rule("kinds.skill.price", "10")

    campaign.paste(line)

    assert "it said 3 XP, and it is now 11 XP" in campaign.last.notices[-1]


def test_shared_slots_are_checked_when_the_line_is_pasted(chaos):
    chaos.buy("Ilsa", "Crime 1 (Locks, Safes, Bribes, Fences, Alibis)")

    with pytest.raises(Refusal, match="Intelligence allows 5"):
        chaos.paste(line_for(chaos, "Ilsa", "crime/talent:Forgery=1", 5))


KEYS = st.sampled_from(
    ["crime", "agility", "crime/+1-charisma", "crime/limit-break", "crime/talent:", "/", "x/"]
)
STEPS = st.builds(
    "{}{}={}".format,
    KEYS,
    st.sampled_from(["", "a", "%29+%28", "%2c", "%ff", "%2a"]),
    st.integers(0, 9999),
)


@settings(max_examples=300, suppress_health_check=[HealthCheck.function_scoped_fixture])
@given(
    st.lists(STEPS, min_size=1, max_size=3),
    st.sampled_from(["goals", "request"]),
    st.text(),
    st.integers(0, 400),
)
def test_no_line_gives_a_traceback(chaos, steps, purpose, noise, place):
    line = line_for(chaos, "Ilsa", ", ".join(steps), 1, purpose)

    with suppress(TrackerError):
        receipt = chaos.preview(lambda pending: paste(pending, line[:place] + noise + line[place:]))
        assert {entry.kind for entry in receipt.entries} <= {"goal", "request"}
