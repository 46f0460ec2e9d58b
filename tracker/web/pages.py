"""The four pages, each filled from the views of one hero's player."""

from collections.abc import Callable, Mapping
from functools import cache
from pathlib import Path
from urllib.parse import urlencode

from jinja2 import Environment

from tracker.campaign.basket import Picks, picks_of, read_picks, spell_picks, typed_key
from tracker.exchange.page import templates
from tracker.model.errors import Refusal
from tracker.model.text import one_line, printable
from tracker.views.basket import basket_view
from tracker.views.offers import rolls_of
from tracker.views.party import balance_text
from tracker.views.plan import plan_view
from tracker.views.promised import promised
from tracker.views.requests import request_views
from tracker.views.sheet import sheet_view
from tracker.views.shop import shelves, suggestions
from tracker.views.statement import statement_view
from tracker.views.story import story_view
from tracker.web.forms import ACTIONS
from tracker.web.table import Visit

Query = Mapping[str, str]
Parts = dict[str, object]

HERE = Path(__file__).parent / "templates"
SCRIPT = (HERE / "live.js").read_text(encoding="utf-8")
POLICY = templates.policy(SCRIPT, server="'self'") + "; frame-ancestors 'none'"
LATEST_ROWS = 100
LATEST_ARCS = 12
CARRIED = ("basket", "pay")
"""What every link and form passes on, so that the basket outlives a reload, Back and a restart."""


def address(page: str, query: Query, *keep: str, **more: str) -> str:
    """Relative, so that it holds behind any proxy."""
    fields = {name: query.get(name, "") for name in keep} | more
    encoded = urlencode({name: text for name, text in fields.items() if text}, safe="=,/:")
    return f"{page}?{encoded}" if encoded else page


def _sheet(visit: Visit, query: Query) -> Parts:
    return {
        "sheet": sheet_view(visit.snapshot, visit.hero),
        "rolls": rolls_of(visit.snapshot.sheet(visit.hero)),
    }


def _plan(visit: Visit, query: Query) -> Parts:
    snapshot = visit.snapshot
    ahead = promised(snapshot, visit.sheet)
    lost = ""
    try:
        picks = read_picks(query.get("basket", ""))
        basket = basket_view(snapshot, ahead, picks, query.get("pay", ""))
    except Refusal as refusal:
        lost = f"{refusal.message} The basket is empty again."
        basket = basket_view(snapshot, ahead, {})
    plan = plan_view(snapshot, visit.hero, visit.audience)
    search = query.get("search", "")
    can_buy = not visit.hero.retired
    return {
        "plan": plan,
        "goal_picks": [picks_of(ahead.now, [goal.stored.want]) for goal in plan.goals],
        "basket": basket,
        "lost": lost,
        "search": search,
        "shelves": shelves(ahead, basket.after, search) if can_buy else {},
        "suggestions": suggestions(ahead, basket.after) if can_buy and not search else [],
        "query": {**query, "basket": spell_picks(basket.picks), "pay": basket.pay},
    }


def _requests(visit: Visit, query: Query) -> Parts:
    return {"requests": request_views(visit.snapshot, visit.audience, answered=True)}


def _story(visit: Visit, query: Query) -> Parts:
    snapshot = visit.snapshot
    sheet = snapshot.sheet(visit.hero)
    pools = {pool: snapshot.rules.pool_name(pool) for pool in sheet.pools()}
    pool = query["pool"] if query.get("pool") in pools else snapshot.rules.main_pool
    whole = bool(query.get("all"))
    return {
        "story": story_view(snapshot, visit.audience),
        "statement": statement_view(snapshot, visit.hero, pool, visit.audience),
        "pools": pools,
        "pool": pool,
        "most_rows": None if whole else LATEST_ROWS,
        "most_arcs": None if whole else LATEST_ARCS,
    }


PAGES: dict[str, Callable[[Visit, Query], Parts]] = {
    "sheet": _sheet,
    "plan": _plan,
    "requests": _requests,
    "story": _story,
}


def render(page: str, visit: Visit, query: Query, refusal: str = "") -> str:
    snapshot = visit.snapshot
    action = ACTIONS.get(query.get("done", ""))
    common: Parts = {
        "page": page,
        "query": query,
        "title": snapshot.cover.title,
        "name": visit.hero.name,
        "gm": snapshot.rules.book.gm,
        "credit": snapshot.rules.book.credit,
        "balance": balance_text(snapshot, visit.hero),
        "seal": snapshot.head.seal,
        "day": snapshot.head.local_day,
        "self_service": visit.self_service,
        "done": action.done if action else "",
        "refusal": refusal,
    }
    template = _environment().get_template(f"{page}.html")
    return printable(template.render(common | PAGES[page](visit, query)))


def notice(heading: str, text: str, retry: bool = False) -> str:
    """A page that tells nothing of the campaign."""
    template = _environment().get_template("notice.html")
    return template.render(heading=heading, text=text, retry=retry)


def edited_basket(visit: Visit, query: Query) -> Picks:
    """After a tap on an offer, a typed name, or a line's removal."""
    picks = read_picks(query.get("basket", ""))
    for key, level in read_picks(query.get("add", "")).items():
        picks[key] = max(level, picks.get(key, level))
    kind = query.get("kind", "")
    for typed in query.get("name", "").split(","):
        if name := one_line(typed):
            key = typed_key(query.get("parent", ""), kind, name)
            picks.setdefault(key, visit.snapshot.rules.kind(kind).first)
    removed = read_picks(query.get("remove", ""))
    return {key: level for key, level in picks.items() if key not in removed}


@cache
def _environment() -> Environment:
    jinja = templates.environment(HERE)
    jinja.filters["picks"] = spell_picks
    jinja.globals.update(address=address, carried=CARRIED, script=SCRIPT)
    return jinja
