"""One run of the command: the options that work everywhere, the campaign that they pick, and what is printed."""

import gc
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
    from tracker.campaign.pending import ActionMeta, Operation, Receipt
    from tracker.campaign.snapshot import Snapshot

F = TypeVar("F", bound=Callable[..., Any])


class CliContext:
    campaign_name = ""
    by = ""
    note: str | None = None
    private: bool | None = None
    date: str | None = None
    story_date: str | None = None
    dry_run = False
    status = 0
    offered: Collection[str] = ()
    """The options of the command that is running."""

    def __init__(self, json: bool) -> None:
        self.json = json
        self._campaign: Campaign | None = None

    @property
    def named(self) -> str:
        """The campaign that was asked for by name, if one was."""
        return self.campaign_name or os.environ.get("TRACKER_CAMPAIGN", "")

    @property
    def campaign(self) -> "Campaign":
        if self._campaign is None:
            from tracker.store import locations

            path = locations.find(self.named)
            from tracker.campaign.campaign import Campaign

            self._campaign = Campaign(path)
        return self._campaign

    @property
    def snapshot(self) -> "Snapshot":
        return self.campaign.snapshot()

    @property
    def meta(self) -> "ActionMeta":
        from tracker.campaign.pending import ActionMeta

        return ActionMeta(
            self.by, self.note or "", bool(self.private), self.date or "", self.story_date or ""
        )

    def write(self, operation: "Operation[object]", meta: "ActionMeta | None" = None) -> None:
        self.report(self.attempt(operation, meta))

    def attempt(
        self, operation: "Operation[object]", meta: "ActionMeta | None" = None
    ) -> "Receipt[object]":
        meta = meta or self.meta
        return (
            self.campaign.preview(operation, meta)
            if self.dry_run
            else self.campaign.record(operation, meta)
        )

    def report(self, receipt: "Receipt[object]", *more: str) -> None:
        name, done = (
            self.campaign.name,
            f"action {receipt.action}" if receipt.action else "nothing was written",
        )
        said = {"action": receipt.action, "campaign": name, "summary": " ".join(receipt.lines)}
        data = said | {"notices": receipt.notices} | receipt.data
        self.show(data, [*receipt.lines, *receipt.notices, *more, f"({name}: {done})"])

    def show(self, data: object, lines: Iterable[str]) -> None:
        """Pass the lines as a generator where they take work: a script never asks for them."""
        from tracker.model.text import printable

        if self.json:
            from tracker.model.results import to_json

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

        gc.freeze()
        gc.enable()
        run(path)


def kept(name: str, *flags: str, **settings: Any) -> Callable[[F], F]:
    """An option that is kept on the call, wherever on the line it is given."""

    def keep(context: click.Context, _: click.Parameter, value: object) -> None:
        if context.get_parameter_source(name) == click.core.ParameterSource.COMMANDLINE:
            setattr(context.obj, name, value)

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
