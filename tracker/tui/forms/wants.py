"""From the row under the cursor to the want that it stands for."""

from collections.abc import Callable
from dataclasses import dataclass

from tracker.rules import notation
from tracker.rules.sheet import Sheet
from tracker.rules.wants import Naming
from tracker.tui.app import TrackerApp
from tracker.tui.dialogs.chooser import Choice, Chooser
from tracker.views import offers
from tracker.views.dice import BestBuy
from tracker.views.offers import OfferLine
from tracker.views.plan import GoalView


@dataclass(frozen=True)
class Wanted:
    text: str = ""
    naming: Naming | None = None


def with_chosen_want(app: TrackerApp, then: Callable[[Wanted], object]) -> None:
    chosen = app.tab.chosen
    if isinstance(chosen, OfferLine):
        with_next_step(app, app.state.sheet, chosen, then)
    elif isinstance(chosen, BestBuy):
        _choose(app, [step.want for step in chosen.steps], then)
    else:
        then(Wanted(chosen_name(app)))


def _choose(app: TrackerApp, wants: list[str], then: Callable[[Wanted], object]) -> None:
    if len(wants) == 1:
        then(Wanted(wants[0]))
    else:
        app.open_dialog(Chooser("Which step?", [Choice(it, Wanted(it)) for it in wants]), then)


def chosen_name(app: TrackerApp) -> str:
    chosen = app.tab.chosen
    if isinstance(chosen, OfferLine) and chosen.item:
        return notation.in_full(app.state.snapshot.rules, chosen.item, None, app.state.sheet)
    if isinstance(chosen, BestBuy):
        return chosen.steps[0].want
    return chosen.want if isinstance(chosen, GoalView) else ""


def with_next_step(
    app: TrackerApp, sheet: Sheet, line: OfferLine, then: Callable[[Wanted], object]
) -> None:
    """Gives `then` the want for a line's next step, after asking for a name if that takes one."""
    if line.item and not offers.kinds_to_name(sheet, line):
        then(Wanted(offers.next_want_text(sheet, line.item)))
        return

    def typed(name: str) -> Choice[Wanted]:
        return Choice(name, Wanted(*offers.named_want(sheet, line, name)), "new")

    listed = [Choice(it.name, Wanted(it.want), it.price) for it in offers.options(sheet, line)]
    what = offers.kinds_text(sheet, line)
    title = f"{line.item.name}: which {what}?" if line.item else f"New {what}"
    hint = "choose one, or type a name" if listed else "type its name"
    app.open_dialog(Chooser(title, listed, typed, hint), then)
