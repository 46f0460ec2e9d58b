"""Answering requests, and taking a line from a players' page."""

from functools import partial

from tracker.campaign import requests
from tracker.campaign.pending import PendingAction
from tracker.model.errors import Field
from tracker.tui.app import TrackerApp
from tracker.tui.dialogs.fields import TextField
from tracker.tui.dialogs.form import RecordForm
from tracker.tui.forms.common import override_field, pay_field, price_field


def approve(app: TrackerApp) -> RecordForm[requests.Approved]:
    number = app.tab.chosen.request
    price = price_field()
    override = override_field()
    pay = pay_field(app.state.sheet)

    def write(pending: PendingAction) -> requests.Approved:
        return requests.approve(pending, number, price.amount(), override.value, pay.value)

    title = f"Approve request {number}"
    return RecordForm(app, title, [pay, price, override], write, "Approve", eager=True)


def deny(app: TrackerApp) -> RecordForm[requests.Answered]:
    number = app.tab.chosen.request
    why = TextField("Why", hint="for you alone", remedy=Field.NOTE)
    reply = TextField("Reply", hint="the player sees this")

    def write(pending: PendingAction) -> requests.Answered:
        return requests.deny(pending, number, reply.value)

    return RecordForm(app, f"Deny request {number}", [why, reply], write, "Deny", note=why)


def withdraw(app: TrackerApp) -> RecordForm[requests.Answered]:
    number = app.tab.chosen.request
    write = partial(requests.withdraw, number=number)
    return RecordForm(app, f"Withdraw request {number}", [], write, "Withdraw")


def paste(app: TrackerApp, text: str = "") -> RecordForm[None]:
    from tracker.exchange import line
    from tracker.tui.dialogs.paragraphs_field import ParagraphsField

    hint = "paste the line from a players' page"
    pasted = ParagraphsField("Line", text, required=True, hint=hint, enter_submits=True)

    def write(pending: PendingAction) -> None:
        line.paste(pending, pasted.value)

    return RecordForm(app, "A line from a player", [pasted], write, "Record")
