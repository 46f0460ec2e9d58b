"""Users' text in Markdown and HTML. It is never raw HTML, a live link, a picture or a mention."""

import re
from collections.abc import Iterator
from functools import cache
from typing import TYPE_CHECKING

from tracker.model.text import one_line, printable

if TYPE_CHECKING:
    from markdown_it import MarkdownIt

MESSAGE = 2_000
"""Characters in one chat message."""

_MARKUP = re.compile(r"[\\`*_\[\]<>|~#&$]|^[-+=]|(?<=^\d)[.)](?= )|(?<=^\d\d)[.)](?= )")
# A code span ignores backslashes, and a fence that is left open swallows what follows.
_UNSAFE_MARKUP = re.compile(r"[\\`\[\]<]|~(?=~~)")
# A backslash stops neither a mention nor a bare link. A space of no width does.
_LIVE = re.compile(r"@|:(?=//)|\bwww(?=\.)", re.IGNORECASE)


def plain(text: str) -> str:
    """A name or a note, in which no sign means anything."""
    return _inert(_MARKUP.sub(r"\\\g<0>", one_line(text)))


def prose(text: str) -> str:
    """A summary, which keeps its paragraphs, lists and emphasis."""
    return _inert(_UNSAFE_MARKUP.sub(r"\\\g<0>", printable(text)))


def _inert(text: str) -> str:
    return _LIVE.sub("\\g<0>\u200b", text)


def as_html(text: str) -> str:
    return str(parser().render(printable(text)))


@cache
def parser() -> "MarkdownIt":
    from markdown_it import MarkdownIt

    unsafe = ["image", "link", "autolink", "reference"]
    return MarkdownIt("commonmark", {"html": False}).disable(unsafe)


def messages(text: str) -> list[str]:
    """The text in parts that each fit a chat message, cut between paragraphs where it can be."""
    parts = [""]
    for piece in _pieces(text.strip(), ("\n\n", "\n", " ")):
        if _length(parts[-1] + piece) > MESSAGE:
            parts.append("")
        parts[-1] += piece
    return [part.strip() for part in parts if part.strip()]


def _length(text: str) -> int:
    """As chat apps count, with two for an emoji."""
    return len(text.encode("utf-16-le", errors="replace")) // 2


def _pieces(text: str, separators: tuple[str, ...]) -> Iterator[str]:
    if _length(text) <= MESSAGE:
        yield text
    elif separators:
        for piece in re.split(f"(?<={separators[0]})", text):
            yield from _pieces(piece, separators[1:])
    else:
        # A backslash stays with the sign that it escapes.
        yield from re.findall(r"\\.|.", text, re.DOTALL)
