"""Markdown that a GM wrote, as text for the screen."""

from functools import lru_cache

from markdown_it.token import Token
from textual.content import Content

from tracker.exchange.markdown import parser
from tracker.tui.text import BLANK, Lines, Tone, literal

_STYLES = {"strong": "bold", "em": "italic", "s": "strike", "link": "underline"}


@lru_cache(maxsize=64)
def prose_lines(text: str) -> Lines:
    lines: Lines = []
    depth = 0
    marker = ""
    is_heading = False
    for token in parser().parse(text):
        if token.level == 0 and token.nesting >= 0 and lines:
            lines.append(BLANK)
        if token.type.endswith(("list_open", "list_close")):
            depth += token.nesting
        elif token.type == "list_item_open":
            marker = "  " * (depth - 1) + (f"{token.info}. " if token.info else "• ")
        elif token.type.startswith("heading"):
            is_heading = token.nesting > 0
        elif token.type == "inline":
            line = literal(marker) + _inline(token)
            lines.append(line.stylize(Tone.STRONG.value) if is_heading else line)
            marker = ""
        elif token.content:
            lines.append(literal(token.content.rstrip("\n")))
    return lines


def _inline(token: Token) -> Content:
    pieces = []
    styles: list[str] = []
    for child in token.children or ():
        if child.nesting > 0:
            styles.append(_STYLES.get(child.type.removesuffix("_open"), ""))
        elif child.nesting < 0:
            styles.pop()
        else:
            piece = literal("\n" if child.type.endswith("break") else child.content)
            pieces.append(piece.stylize(" ".join(styles)))
    return Content.assemble(*pieces)
