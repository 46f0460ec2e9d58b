"""Laying the desk out on the screen. Every read of the save for display happens here, where a fault can be shown."""

from rich.cells import cell_len
from rich.text import Text
from textual.geometry import Size

from tracker.model.errors import TrackerError
from tracker.tui import actions
from tracker.tui.desk import Desk
from tracker.tui.ink import Lines, clickable, fitted, hints, joined, say, spread, wrapped
from tracker.tui.keys import TABS
from tracker.tui.screens import Main, Window

_ALWAYS = [("?", "Help"), ("ctrl+p", "Commands")]


def paint_main(main: Main, desk: Desk, size: Size) -> None:
    width = size.width - 2
    try:
        desk.tab.freshen()
        top, intro, keys = _top(desk, width), _intro(desk, width), _keys(desk, width)
    except TrackerError as error:
        desk.trouble = error.message
        top, intro, keys = main.top.lines, [], hints([("o", "Campaigns"), *_ALWAYS], width)

    used = (
        main.top.fit(top)
        + main.intro.fit(intro)
        + main.keys.fit([keys])
        + main.toast.fit(_some(desk.toast, width, 5))
    )
    height = size.height - used - len(_banner(desk, width)) - 2
    try:
        _panes(main, desk, size.width, max(1, height))
    except TrackerError as error:
        desk.trouble = error.message
        main.rows.show([say(" This cannot be read just now.", "faint")], desk.tab_name)
        main.detail.show([])
    main.banner.fit(_banner(desk, width))


def _some(lines: Lines, width: int, most: int) -> Lines:
    lines = wrapped(lines, width)
    return (
        lines
        if len(lines) <= most
        else [*lines[: most - 1], fitted(lines[most - 1] + say(" …"), width)]
    )


def _top(desk: Desk, width: int) -> Lines:
    if not desk.path:
        return [
            say("tracker", "heading")
            + say(" · story arcs, XP and what heroes spend it on", "faint")
        ]
    snapshot, when = desk.snapshot, "No arc yet"
    if arc := snapshot.latest_arc:
        session = snapshot.sessions.get(snapshot.filing.session)
        state = " (closed)" if arc.closed else f" (session {session.number})" if session else ""
        room = max(width - cell_len(snapshot.cover.title) - 2, width // 2) - len(state)
        when = fitted(say(f"Arc {arc.number}: {arc.title}"), room).plain.rstrip() + state
    title, game = (
        say(snapshot.cover.title, "heading"),
        say(f" · {snapshot.rules.book.name}", "faint"),
    )
    title += game if title.cell_len + game.cell_len + cell_len(when) + 2 <= width else say("")
    tabs = (
        clickable(
            say(f" {number} {name} ", "cursor" if name == desk.tab_name else ""), key=str(number)
        )
        for number, name in enumerate(TABS, 1)
    )
    return [spread(title, say(when), width), joined(tabs, " ")]


def _banner(desk: Desk, width: int) -> Lines:
    lines = (
        [say(f"! {desk.trouble.replace('`tracker restore`', 'Restore (R)')}", "bold")]
        if desk.trouble
        else []
    )
    if desk.path and desk.snapshot.past:
        past = say(f"The past, as at {desk.snapshot.past}. Nothing can be changed. ", "bold")
        lines.append(clickable(past + say("esc returns.", "key"), key="escape"))
    return _some(lines, width, 5)


def _intro(desk: Desk, width: int) -> Lines:
    lines, search = _some(desk.tab.intro(), width, 4), desk.tab.filter
    return (
        [*lines, say("/ ", "key") + search.draw(width - 2, desk.typing)]
        if desk.typing or search.text
        else lines
    )


def _keys(desk: Desk, width: int) -> Text:
    if desk.typing:
        return hints([("enter", "Done"), ("escape", "Clear")], width)
    always = hints(_ALWAYS, width)
    return spread(hints(actions.footer(desk), width - always.cell_len - 2), always, width)


def _panes(main: Main, desk: Desk, width: int, height: int) -> None:
    tab = desk.tab
    tab.freshen()
    main.rows.styles.width = left = round(width * tab.share)
    nothing = "Nothing matches. Press esc to see it all." if tab.filter.value else tab.empty()
    rows = (
        tab.list.draw(left - 2, height)
        if tab.list.items
        else [say(" ") + t for t in wrapped([say(nothing)], left - 4)]
    )
    main.rows.show(rows, tab.title(), tab.place())
    right = max(width - left - 4, 8)
    title, lines = ("", []) if tab.list.current is None else tab.detail(tab.list.current, right)
    main.detail.show(tab.scroll.view(lines, right, height), title)


def paint_window(window: Window, desk: Desk, size: Size) -> None:
    dialog = desk.dialogs[-1]
    width, above = (
        min(max(dialog.width, size.width * 3 // 5), size.width),
        max(0, min(4, (size.height - 22) // 2)),
    )
    width = size.width if size.width - width < 8 else width
    inner, height = width - 4, max(3, size.height - above - 4)
    if desk.progress:
        # The work may be changing what the dialog would draw.
        lines, keys = window.pane.lines[:-2], say(desk.progress, "bold")
    else:
        try:
            lines = dialog.draw(inner, height)
        except TrackerError as error:
            lines = wrapped([say(error.message, "bad")], inner)
        keys = hints([*dialog.keys()[:1], ("escape", "Close"), *dialog.keys()[1:]], inner)
    window.pane.show([*lines, say(""), keys], dialog.title)
    styles = window.pane.styles
    styles.width, styles.height, styles.margin = width, len(lines) + 4, (above, 0, 0, 0)
