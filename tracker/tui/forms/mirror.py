"""A save that lacks what its mirror has, and a campaign that has only its mirror left."""

from rich.text import Text
from textual.widgets import DataTable

from tracker.campaign import restoring
from tracker.campaign.known_campaigns import KnownCampaign
from tracker.campaign.mirroring import MissingActions
from tracker.campaign.restoring import Accepted, Forgotten
from tracker.model.text import joined, one_line
from tracker.tui.app import TrackerApp
from tracker.tui.dialogs.question import Question
from tracker.tui.forms.restoring import restore
from tracker.tui.text import BLANK, Tone, literal
from tracker.views.log import Log, Query

MOST_SHOWN = 200
_SUMMARY_WIDTH = 44
RESTORE = "Restore them"
ACCEPT = "Accept the save"
FORGET = "Forget it"


def review_missing(app: TrackerApp) -> None:
    missing = app.state.missing
    campaign = app.state.writer
    if missing is None:
        return

    def accepted(result: Accepted) -> None:
        app.look_again(even_if_unchanged=True)
        app.tell(result.summary)

    def answered(answer: str) -> None:
        if answer == RESTORE:
            restore(app, None, campaign.path)
        elif answer == ACCEPT:
            app.jobs.start("Accepting", lambda: restoring.accept(campaign), accepted)

    lines = [
        literal(missing.message, Tone.WARNING),
        BLANK,
        literal(
            "Nothing can be written until you restore these actions, or accept the save without"
            " them. Either way, what you leave behind is kept as a backup."
        ),
    ]
    if missing.count > MOST_SHOWN:
        lines.append(literal(f"These are the last {MOST_SHOWN}.", Tone.MUTED))
    question = Question("Missing actions", lines, ["Not now", RESTORE, ACCEPT], _table(missing))
    app.open_dialog(question, answered)


def _table(missing: MissingActions) -> DataTable[Text]:
    table: DataTable[Text] = DataTable(cursor_type="none")
    table.add_columns("No.", "Date", "By")
    table.add_column("Made here, and not in the save", width=_SUMMARY_WIDTH)
    log = Log(missing.snapshot, Query(audit=True))
    for line in log.before(limit=min(missing.count, MOST_SHOWN)):
        cells = (line.ref, line.date, line.by, joined(" · ", line.summary, line.note))
        table.add_row(*(Text(one_line(cell)) for cell in cells), height=None)
    return table


def forget(app: TrackerApp) -> None:
    known: KnownCampaign = app.tab.chosen

    def forgotten(result: Forgotten) -> None:
        app.look_again(even_if_unchanged=True)
        app.tell(result.summary)

    def answered(answer: str) -> None:
        if answer == FORGET:
            app.jobs.start("Forgetting", lambda: restoring.forget(str(known.path)), forgotten)

    warning = f"The mirror may be the only copy of {known.name}. Forgetting it deletes it for good."
    question = Question(f"Forget {known.name}?", [literal(warning)], ["Keep it", FORGET])
    app.open_dialog(question, answered)
