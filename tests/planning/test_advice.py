from fractions import Fraction
from random import Random

import pytest

from tests.sheets import sheet_of
from tracker.model.errors import Misuse, Refusal
from tracker.planning.advice import advise, next_steps
from tracker.planning.odds import odds, read_check
from tracker.rules.quote import SHORT, next_want, quote
from tracker.rules.wants import read_wants
from tracker.views.dice import best_buys

FUTURE, CHAOS = "future-imperfect", "chaos"
GUNS = "Shooting: Handguns"
FUTURE_SKILLS = [
    "Driving",
    "Awareness",
    "Pilot: FTL",
    GUNS,
    f"{GUNS} (lasers)",
    f"{GUNS} (needlers)",
    "Arts (oils)",
]
CHAOS_SKILLS = ["Driving", "Driving (Rally)", "Driving (Ice)", "Boating (Sails)", "Crime (Locks)"]
TANGLED = {
    FUTURE: """
        [items.skill]
        pilot-ftl = { requires = "has('navigation') and navigation >= new" }
        driving = { price = "max(1, new + 2 - awareness)" }
        [kinds.specialization]
        price = "1 + parent"
    """,
    CHAOS: """
        [kinds.talent]
        slots = "floor(parent / 2)"
        [limits.intelligence]
        most = "1 + floor(crime / 2)"
    """,
}


def house_rules(folder, game, text):
    path = folder / "house.toml"
    path.write_text(f'extends = "{game}"\n{text}')
    return path


class Case:
    """A small random hero with some goals, and the slow ways to advise them."""

    def __init__(self, game, rules, seed):
        chance = Random(seed)
        if game == FUTURE:
            skills, numbers, option, xp = FUTURE_SKILLS, range(3, 13), "tn", chance.randint(0, 11)
            has = ["Dexterity 2d10", "Acuity d4", "Driving 1", f"{GUNS} 1 (blasters)"]
        else:
            skills, numbers, option, xp = (
                CHAOS_SKILLS,
                range(-5, 4),
                "modifier",
                chance.randint(0, 17),
            )
            has = ["Intelligence 1", "Driving 7", "Boating 9 (Sails)", "Crime 5"]
        self.sheet = sheet_of(rules, *(want for want in has if chance.random() < 0.6), xp=xp)
        aims = [
            (skill, chance.choice(numbers), chance.randint(1, 4))
            for skill in chance.sample(skills, 3)
        ]
        self.goals = [f"{skill}@{number}*{weight}" for skill, number, weight in aims]
        self.checks = [
            (read_check(self.sheet, skill)._replace(**{option: n}), weight)
            for skill, n, weight in aims
        ]
        extras = [f"{GUNS} (blasters)"] * any(GUNS in goal for goal in self.goals)
        extras += (["Navigation", "Awareness"] if game == FUTURE else ["Crime"]) * (rules != game)
        checks = [check for check, _ in self.checks] + [
            read_check(self.sheet, extra) for extra in extras
        ]
        self.items = list({item: 0 for check in checks for item in check[:2] if item})

    def score(self, sheet):
        total = sum(odds(sheet, check).chance * weight for check, weight in self.checks)
        return total / sum(weight for _, weight in self.checks)

    def steps(self, sheet):
        quotes = (quote(sheet, [next_want(sheet, item)]) for item in self.items)
        return [step for step in quotes if not step.problems]

    def brute_force(self):
        """Every sheet that the hero's XP can reach, by every order of purchase."""
        seen, ahead = {}, [self.sheet]
        while ahead:
            sheet = ahead.pop()
            if (
                state := (sheet.balance(), *(sheet.level(item.id) for item in self.items))
            ) not in seen:
                seen[state] = self.score(sheet)
                ahead += [step.after for step in self.steps(sheet)]
        score, left = max((score, state[0]) for state, score in seen.items())
        return score, self.sheet.balance() - left

    def greedy(self):
        sheet = self.sheet
        while steps := self.steps(sheet):
            now = self.score(sheet)
            sheet = max(
                steps, key=lambda step: (self.score(step.after) - now) / max(step.cost, 1)
            ).after
        return self.score(sheet)


@pytest.mark.parametrize("tangled", [False, True])
@pytest.mark.parametrize("game", [FUTURE, CHAOS])
def test_advice_equals_brute_force_where_greed_does_not(game, tangled, tmp_path):
    rules, greed_lost = house_rules(tmp_path, game, TANGLED[game]) if tangled else game, 0
    for seed in range(60):
        case = Case(game, rules, seed)
        advice = advise(case.sheet, case.goals, None)
        assert (advice.after, advice.cost) == case.brute_force(), (seed, case.goals)
        bought = quote(case.sheet, read_wants(case.sheet, advice.wants).wants).accepted()
        assert (bought.cost, case.score(bought.after)) == (advice.cost, advice.after)
        assert advice.before == case.score(case.sheet)
        greed_lost += case.greedy() < advice.after
    assert greed_lost >= 3


def test_a_hopeless_roll_is_worth_levels_that_gain_nothing_at_first():
    advice = advise(sheet_of(CHAOS, xp=10), ["Driving@-2*5", "Boating"], None)
    assert (advice.wants, advice.cost, advice.after) == (["Driving 5"], 1000, Fraction(1, 4))
    assert advice.lines == [("Driving@-2*5", 0, Fraction(3, 10)), ("Boating", 0, 0)]


def test_nothing_is_bought_past_certainty_and_a_budget_may_pass_the_balance():
    sid = sheet_of(CHAOS, "Driving 7")
    assert advise(sid, ["Driving (Rally)"], None).wants == []
    assert advise(sid, ["Driving (Rally)"], 50_000)[:2] == (["Driving 8 (Rally)"], 900)


def test_the_last_slot_goes_to_the_weightier_goal():
    sid = sheet_of(CHAOS, "Intelligence 1", "Driving 10", "Boating 10", xp=99)
    assert advise(sid, ["Driving (Ice)@-5", "Boating (Sails)@-5*1.5"], None).wants == [
        "Boating 10 (Sails*)"
    ]


def test_a_first_specialization_is_the_first_listed_or_must_be_named():
    sid = sheet_of(FUTURE, xp=3)
    assert advise(sid, [GUNS], None).wants == [f"{GUNS} 1 (blasters)"]
    assert advise(sid, ["Arts", "Arts (oils)"], None).wants == ["Arts 1 (oils)"]
    with pytest.raises(Refusal, match="needs a first specialization"):
        advise(sid, ["Arts"], None)


def test_a_hero_in_creation_spends_skill_points_up_to_the_cap():
    advice = advise(sheet_of(FUTURE, status="creating", ranks={"skills": 1}), ["Driving"], None)
    assert advice[:3] == (["Driving 4"], 500, "skill-points")


def test_a_prerequisite_that_counts_skills_is_made_up_with_the_cheapest(tmp_path):
    text = "[items.skill]\npsi = { requires = \"count('skill') >= 4\" }\nhandguns = { learn = 3 }"
    advice = advise(sheet_of(house_rules(tmp_path, FUTURE, text), xp=3), ["Psi"], None)
    assert advice[:2] == (["Driving 0", "Climbing 0", "Psi 0"], 300)


def test_a_search_too_wide_to_be_exact_is_refused(tmp_path, monkeypatch):
    monkeypatch.setattr("tracker.planning.knapsack.MOST_WORK", 100_000)
    rules = house_rules(tmp_path, FUTURE, "[kinds.skill]\nlearn = \"count('skill')\"")
    with pytest.raises(Refusal, match="too many ways"):
        advise(sheet_of(rules, xp=200), ["Driving", "Climbing", "Gambling", "Bravery"], None)


@pytest.mark.parametrize(
    ("goals", "budget", "error", "says"),
    [
        ([], None, Misuse, "no goal"),
        (["Driving@hard"], None, Misuse, "not a goal"),
        (["@7"], None, Misuse, "not a goal"),
        (["Driving@7*0"], None, Refusal, "weight"),
        (["Driving@7*1001"], None, Refusal, "weight"),
        (["Driving@1001"], None, Refusal, "target number"),
        (["Drivng@7"], None, Refusal, "Did you mean Driving"),
        (["Driving"] * 31, None, Refusal, "Too many goals"),
        (["Driving"], -100, Refusal, "negative"),
    ],
)
def test_goals_that_make_no_sense(goals, budget, error, says):
    with pytest.raises(error, match=says):
        advise(sheet_of(FUTURE), goals, budget)


def test_next_steps_are_ranked_by_chance_for_each_point(tmp_path):
    has = ("Dexterity 2d10", f"{GUNS} 4 (lasers)")
    steps = {step.want: step for step in next_steps(sheet_of(FUTURE, *has))}
    assert steps[f"{GUNS} 4 (needlers)"][2:6] == (
        100,
        "xp",
        Fraction(11529, 15625),
        Fraction(14896, 15625),
    )
    assert [step.gain for step in steps.values()] == sorted(
        (step.gain for step in steps.values()), reverse=True
    )
    assert not {"Dexterity d12", "Psi 0"} & set(steps)
    sid = sheet_of(
        house_rules(tmp_path, FUTURE, "[kinds.trait]\nprice = 8\n[kinds.training]\nprice = 4"), *has
    )
    priced = {step.want: step for step in next_steps(sid)}
    assert priced["Dexterity d12"].gain == (Fraction(63, 64) - Fraction(14896, 15625)) / 8
    assert priced["Dexterity training 3"].after == priced[f"{GUNS} 5"].after
    for step in priced.values():
        assert quote(sid, read_wants(sid, [step.want]).wants).accepted(SHORT).cost == step.cost


def test_next_steps_extend_talents_and_raise_stats():
    steps = {
        step.want: step for step in next_steps(sheet_of(CHAOS, "Driving 3 (Ice)", "Agility 7"))
    }
    assert steps["Driving 3 (Ice*)"].gain == Fraction(1, 50)
    assert steps["Agility 8"][2:6] == (700, "xp", Fraction(4, 10), Fraction(5, 10))


def test_best_buys_prefer_what_is_used_then_what_the_party_lacks(campaign):
    campaign.add_hero("Zed")
    campaign.award(30)
    campaign.buy("Sid", "Driving 2")
    campaign.buy("Zed", "Gambling 1")
    snapshot = campaign.snapshot()
    buys = best_buys(snapshot, snapshot.hero("Sid"))
    wants = [[step.want for step in buy.steps] for buy in buys]
    assert wants[:3] == [["Awareness 1"], ["Language (own) 2"], ["Driving 3"]]
    assert buys[3].why == "no one has it"
    assert len(wants[3]) > 10
    assert "Gambling 0" not in wants[3]
