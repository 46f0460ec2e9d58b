"""Narrowing the ledger to one hero or one arc."""

from tracker.tui.app import TrackerApp
from tracker.tui.dialogs.form import Form
from tracker.tui.forms.common import arc_choice, hero_choice
from tracker.tui.tabs.ledger import LedgerTab
from tracker.views.log import Query
from tracker.views.story import ArcView


def _ledger_tab(app: TrackerApp) -> LedgerTab:
    app.main.show_tab(LedgerTab.NAME)
    assert isinstance(app.tab, LedgerTab)
    return app.tab


def _show(app: TrackerApp, query: Query) -> None:
    tab = _ledger_tab(app)
    tab.close_filter()
    tab.ask(query)


def show_hero(app: TrackerApp) -> None:
    _show(app, Query(hero=app.state.hero.name))


def show_arc(app: TrackerApp) -> None:
    part = app.tab.chosen
    _show(app, Query(arc=part.title if isinstance(part, ArcView) else part.arc))


class NarrowForm(Form[Query]):
    def __init__(self, app: TrackerApp) -> None:
        self._tab = _ledger_tab(app)
        self._hero = hero_choice(app.state.snapshot, "Hero", "everyone")
        self._hero.chosen = self._tab.asked.hero or ""
        self._arc = arc_choice(app.state.snapshot, "every arc")
        self._arc.chosen = self._tab.asked.arc or ""
        super().__init__(app, "Narrow the ledger", [self._hero, self._arc], "Show")

    def preview(self) -> Query:
        return self._tab.asked._replace(hero=self._hero.value or None, arc=self._arc.value or None)

    def submit(self, shown: Query) -> None:
        self.close()
        self._tab.ask(shown)
