"""Goals, advice, and the answers to requests."""

from tracker.campaign import plans, requests
from tracker.campaign.pending import PendingAction
from tracker.model.errors import Refusal
from tracker.model.text import listing
from tracker.planning import odds
from tracker.planning.advice import Advice, advise
from tracker.rules import notation
from tracker.rules.quote import fulfilled
from tracker.rules.wants import read_wants
from tracker.tui.desk import Desk
from tracker.tui.fields import Words
from tracker.tui.form import Form, override, recording
from tracker.tui.forms.common import why
from tracker.tui.forms.purchases import price_field, wants_field
from tracker.tui.ink import Lines, bar, fitted, say, section


def drop(desk: Desk) -> None:
    name, number = desk.hero.name, desk.chosen.number
    recording(
        desk, "Drop a goal", [], lambda pending: plans.drop_goal(pending, name, number), "Drop"
    )


def move(desk: Desk, step: int) -> None:
    name, number = desk.hero.name, desk.chosen.number
    if 0 < number + step <= len(plans.plan_of(desk.now, desk.hero).goals):
        desk.record(lambda pending: plans.move_goal(pending, name, number, number + step))


def buy_affordable(desk: Desk) -> None:
    name = desk.hero.name
    recording(
        desk,
        "Buy what is affordable, in order",
        [],
        lambda pending: plans.buy_goals(pending, name),
        "Buy",
    )


def advice(desk: Desk) -> None:
    hero, rules = desk.hero, desk.snapshot.rules
    aims, budget = wants_field(rules, "To be good at"), Words("Budget", hint="the balance")
    aims.hint = "SKILL@DIFFICULTY*WEIGHT; several with ; between"

    def show(found: Advice) -> Lines:
        buys = f"Buy {listing(found.wants, most=40)} for {notation.priced(rules, found.cost, found.pool)}."
        lines = [
            fitted(say(text), 28)
            + say(f" {odds.percent(before):>6} → {odds.percent(after):>6} ")
            + bar(before, 20, after - before)
            for text, before, after in (*found.lines, ("Weighted mean", found.before, found.after))
        ]
        return [
            say(buys if found.wants else "Nothing within this budget helps.", "good"),
            *section("Chances", lines),
        ]

    def write(pending: PendingAction, found: Advice) -> None:
        sheet, planned = pending.sheet(hero), [goal.want for goal in pending.snapshot.goals(hero)]
        wants = [
            w
            for w in read_wants(sheet, found.wants).wants
            if w not in planned and not fulfilled(sheet, w)
        ]
        if not wants or desk.snapshot.past:
            raise Refusal("no-change", "There is nothing here to add to today's goals.")
        plans.set_goals(pending, hero, wants)

    def adopt(found: Advice) -> None:
        desk.record(lambda pending: write(pending, found), form.close)

    def look() -> Advice:
        return advise(desk.sheet, aims.several(), budget.amount())

    form = Form(
        desk,
        f"Advice for {hero.name}",
        [aims, budget],
        look,
        show,
        adopt,
        "Make these goals",
        slow=True,
    )


def approve(desk: Desk) -> None:
    number, price, waiver = desk.chosen.number, price_field(), override()

    def write(pending: PendingAction) -> None:
        requests.approve(pending, number, price.amount(), waiver.value)

    recording(desk, f"Approve request {number}", [price, waiver], write, "Approve").look_ahead()


def deny(desk: Desk) -> None:
    number, note = desk.chosen.number, why("Why")
    recording(
        desk,
        f"Deny request {number}",
        [note],
        lambda pending: requests.deny(pending, number),
        "Deny",
        note=note,
    )


def withdraw(desk: Desk) -> None:
    number = desk.chosen.number
    recording(
        desk,
        f"Withdraw request {number}",
        [],
        lambda pending: requests.withdraw(pending, number),
        "Withdraw",
    )


def paste(desk: Desk, text: str = "") -> None:
    from tracker.exchange import line

    pasted = Words("Line", text, required=True, hint="paste the line from a players' page")
    recording(
        desk, "A line from a player", [pasted], lambda pending: line.paste(pending, pasted.value)
    )
