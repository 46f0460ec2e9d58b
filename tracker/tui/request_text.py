"""A request's details, for the Party and Plan tabs."""

from tracker.campaign.snapshot import Snapshot
from tracker.model.kinds import Verdict
from tracker.model.text import joined, sentence
from tracker.tui.text import BLANK, Lines, Tone, literal, literals, section
from tracker.views.requests import RequestView, quote_today


def request_detail(snapshot: Snapshot, request: RequestView) -> tuple[str, Lines]:
    # The first screen has no use for this, and it brings the dice with it.
    from tracker.tui.sheet_text import quote_lines

    lines = [
        literal(request.wants, Tone.STRONG),
        literal(f"Asked by {request.by}, at {request.price}"),
    ]
    if request.note:
        lines.append(literal(f"“{request.note}”"))
    lines.append(BLANK)
    if request.status == Verdict.WAITING:
        lines += quote_lines(quote_today(snapshot, request))
    else:
        verdict = joined(" by ", sentence(request.status), request.answered_by)
        lines.append(literal(f"{verdict}."))
        lines += section("Reply", literals([request.reply]))
        lines += section("Your note", literals([request.answer]))
    return f"Request {request.request}", lines
