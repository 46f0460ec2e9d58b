"""One run of the command: its campaign, the options that work everywhere, and what it prints.

The help imports this module, so whatever is slow to import waits until it is used.
"""

import os
import sys
from collections.abc import Callable, Collection, Iterable
from typing import TYPE_CHECKING, Any, TypeVar

import click

from tracker.cli.spelling import spell
from tracker.model.errors import Misuse, Remedy, TrackerError

if TYPE_CHECKING:
    from pathlib import Path

    from tracker.campaign.campaign import Campaign
    from tracker.campaign.pending import Receipt
    from tracker.campaign.snapshot import Snapshot

F = TypeVar("F", bound=Callable[..., Any])
P = TypeVar("P", bound="Campaign")


class CliContext:
    def __init__(self, json: bool) -> None:
        self.json = json
        self.campaign_name = ""
        self.details: dict[str, Any] = {}
        """The API's keywords for a write, as far as they were given: who, why and when."""
        self.offered: Collection[str] = ()
        """The options of the command that is running."""
        self.status = 0
        self._campaign: Campaign | None = None

    @property
    def named(self) -> str:
        """The campaign that was asked for by name, if one was."""
        return self.campaign_name or os.environ.get("TRACKER_CAMPAIGN", "")

    def api(self, part: type[P]) -> P:
        """The campaign, as one part of the API. Loading every part would slow each command."""
        if not isinstance(self._campaign, part):
            self._campaign = part(self._campaign.path if self._campaign else self._path())
        return self._campaign

    @property
    def campaign(self) -> "Campaign":
        if self._campaign is None:
            path = self._path()
            from tracker.campaign.campaign import Campaign

            self._campaign = Campaign(path)
        return self._campaign

    def _path(self) -> "Path":
        from tracker.store import locations

        return locations.find(self.named)

    @property
    def snapshot(self) -> "Snapshot":
        return self.campaign.snapshot()

    def report(self, receipt: "Receipt[object]", more: Iterable[str] = ()) -> None:
        from tracker.model.results import as_object

        name = self.campaign.name
        said = {
            "action": receipt.action,
            "campaign": name,
            "summary": receipt.summary,
            "notices": receipt.notices,
        }
        done = f"action {receipt.action}" if receipt.action else "nothing was written"
        lines = [*receipt.lines, *more, *receipt.notices, f"({name}: {done})"]
        self.show(as_object(receipt.result) | said, lines)

    def show(self, data: object, lines: Iterable[str]) -> None:
        """Pass the lines as a generator where they take work: a script never asks for them."""
        from tracker.model.results import to_json
        from tracker.model.text import printable

        if self.json:
            lines = [to_json(data)]
        sys.stdout.write("".join(f"{printable(line)}\n" for line in lines))

    def fail(self, error: TrackerError) -> None:
        from tracker.model.text import printable

        self.status = error.status
        message = error.explained(self.spell)
        if self.json:
            self.show({"error": {"code": error.code, "message": message}}, ())
        else:
            print(printable(message), file=sys.stderr)

    def spell(self, remedy: Remedy) -> str | None:
        return spell(remedy, self.offered)

    def open_app(self, path: "Path | None" = None) -> None:
        if self.json:
            raise Misuse("The terminal app has no JSON. Name a command, or see `tracker --help`.")
        from tracker.store import locations

        path = path or (locations.find(self.named) if self.named else locations.chosen())
        if not (sys.stdin.isatty() and sys.stdout.isatty()):
            raise Misuse(
                "The terminal app needs a terminal. For the command line, see `tracker --help`."
            )
        from tracker.tui.app import run

        self.status = run(path)


def kept(name: str, *flags: str, **settings: Any) -> Callable[[F], F]:
    """An option that is kept on the context, wherever on the line it is given."""

    def keep(context: click.Context, _: click.Parameter, value: object) -> None:
        if context.get_parameter_source(name) != click.core.ParameterSource.COMMANDLINE:
            return
        if hasattr(context.obj, name):
            setattr(context.obj, name, value)
        else:
            context.obj.details[name] = value

    return click.option(*flags, name, callback=keep, expose_value=False, **settings)


def together(*decorators: Callable[[F], F]) -> Callable[[F], F]:
    def decorate(function: F) -> F:
        for decorator in reversed(decorators):
            function = decorator(function)
        return function

    return decorate


def everywhere(function: F) -> F:
    return together(
        kept(
            "campaign_name",
            "-c",
            "--campaign",
            metavar="NAME",
            help="A campaign's name or path. [default: current]",
        ),
        kept("json", "--json", is_flag=True, help="Print one JSON value."),
        kept("by", "--by", metavar="NAME", help="Who is acting. [default: the login name]"),
    )(function)
