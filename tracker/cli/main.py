"""The `tracker` command: finding the subcommand, and reporting how it ended."""

import errno
import io
import os
import sys
from collections.abc import Sequence
from importlib import import_module

import click

from tracker.cli.context import CliContext, everywhere
from tracker.model.errors import FileError, Misuse, TrackerError

# Each command's module and summary are kept here, so that --help imports none of them.
COMMANDS = {
    "Campaigns": {
        "demo": ("campaigns", "Make the sample campaign if it is missing, and open it."),
        "new": ("campaigns", "Make a campaign, and make it the current one."),
        "list": ("campaigns", "Show the saves folder and its campaigns."),
        "use": ("campaigns", "Choose the current campaign."),
        "edit": ("campaigns", "Change the campaign's title or fields."),
        "rules": ("rules", "Show, export, check and change the rules."),
    },
    "The story": {
        "hero": ("heroes", "Add, finish, edit, set, rename, retire and return heroes."),
        "arc": ("story", "Plan, start, write up, reorder and close story arcs."),
        "session": ("story", "Add, write up and list game sessions."),
        "thread": ("threads", "Keep the side plots that run across arcs."),
        "story": ("story", "Read or search the whole story."),
    },
    "Earning and spending": {
        "award": ("awards", "Award points to the party, or to named heroes."),
        "adjust": ("awards", "Add to or take from what a hero has earned."),
        "spend": ("awards", "Spend points on something that the rules do not list."),
        "buy": ("purchases", "Buy skills and anything else that the rules price."),
        "quote": ("purchases", "Say what buy would do, and write nothing."),
        "grant": ("purchases", "Give a hero something for nothing."),
        "item": ("catalogue", "Add, edit, rename and remove skills and other items."),
    },
    "Putting things right": {
        "refund": ("purchases", "Give steps back for the price that was paid."),
        "undo": ("corrections", "Reverse an action, or one row of it."),
        "redo": ("corrections", "Take back the latest undo."),
        "amend": ("corrections", "Correct an action's hero, amount, note, date or arc."),
    },
    "Looking": {
        "party": ("sheets", "Show each hero's balance."),
        "sheet": ("sheets", "Show one hero's sheet."),
        "statement": ("questions", "Show why a hero has what they have."),
        "skills": ("questions", "Show who is best at each skill, and what no one has."),
        "pace": ("questions", "Show who is behind, why, and where each will be."),
        "log": ("log", "Show who did what, when and why."),
    },
    "Planning": {
        "plan": ("plans", "Keep a hero's goals, and buy what is affordable."),
        "odds": ("dice", "Give the exact chance of a check."),
        "roll": ("dice", "Roll a check, or work out dice that were thrown."),
        "advise": ("dice", "Find the best use of a hero's points."),
        "request": ("plans", "Ask the GM for a purchase; approve or deny one."),
        "paste": ("plans", "Take a line from the players' page."),
    },
    "The live table": {
        "serve": ("serving", "Let players plan and ask from their own phones."),
        "link": ("serving", "Show a hero's link and its QR code; renew or revoke it."),
    },
    "In, out and safe": {
        "import": ("importing", "Bring in a spreadsheet, or a JSON export."),
        "export": ("exporting", "Write JSON, CSV, a Markdown recap or the players' page."),
        "verify": ("maintenance", "Check the file, the hash chain and every price."),
        "backup": ("maintenance", "Copy the save now, or list its backups."),
        "restore": ("maintenance", "Bring back the newest good copy, or a chosen backup."),
        "accept": ("maintenance", "Go on with a save that lacks actions made here."),
        "forget": ("maintenance", "Drop the mirror of a campaign that was deleted on purpose."),
    },
}
_HOMES = {name: home for commands in COMMANDS.values() for name, home in commands.items()}


class Tracker(click.Group):
    def list_commands(self, ctx: click.Context) -> list[str]:
        return list(_HOMES)

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        if cmd_name not in _HOMES:
            from tracker.model.text import quoted, suggest

            hint = suggest(cmd_name, _HOMES)
            raise Misuse(f"There is no command {quoted(cmd_name)}.{hint} See `tracker --help`.")
        module, summary = _HOMES[cmd_name]
        command: click.Command = getattr(
            import_module(f"tracker.cli.{module}"), f"{cmd_name}_command"
        )
        if not (command.help or "").startswith(summary):
            command.help = f"{summary}\n\n{command.help or ''}"
        return command

    def invoke(self, ctx: click.Context) -> None:
        try:
            super().invoke(ctx)
        except BrokenPipeError as error:  # click would make a failure of it
            _stop_output(ctx.obj, error)

    def format_commands(self, ctx: click.Context, formatter: click.HelpFormatter) -> None:
        for heading, commands in COMMANDS.items():
            with formatter.section(heading):
                formatter.write_dl(
                    [(name.ljust(9), summary) for name, (_, summary) in commands.items()]
                )


@click.group(
    cls=Tracker,
    invoke_without_command=True,
    context_settings={"help_option_names": ["-h", "--help"]},
)
@everywhere
@click.version_option(package_name="campaign-tracker")
@click.pass_context
def tracker(context: click.Context) -> None:
    """Story arcs, XP and skill purchases over an audited ledger.

    With no command, opens the terminal app.
    """
    if context.invoked_subcommand is None:
        context.obj.open_app()


def run(arguments: Sequence[str]) -> int:
    cli = CliContext(json="--json" in arguments)
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(encoding="utf-8", errors="backslashreplace")
    try:
        _run_command(cli, arguments)
        sys.stdout.flush()
    except (click.Abort, KeyboardInterrupt):
        return 130
    except OSError as error:
        _stop_output(cli, error)
    return cli.status


def _run_command(cli: CliContext, arguments: Sequence[str]) -> None:
    try:
        tracker.main(
            arguments, "tracker", standalone_mode=False, obj=cli, windows_expand_args=False
        )
    except TrackerError as error:
        _check_mirror(cli, error)
        cli.fail(error)
    except click.UsageError as error:
        message = error.format_message()
        if error.ctx and "Usage:" not in error.message:
            # Click gives each choice a line of its own.
            said = " ".join(message.split())
            stop = "" if said.endswith((".", "?", ")")) else "."
            message = f"{said}{stop} See `{error.ctx.command_path} --help`."
        cli.fail(Misuse(message))
    else:
        _check_mirror(cli)


def _check_mirror(cli: CliContext, failure: TrackerError | None = None) -> None:
    if cli._campaign:
        from tracker.cli.mirror import report_missing

        report_missing(cli, cli._campaign, failure)


def _stop_output(cli: CliContext, error: OSError) -> None:
    """For a file that no command expected to fail, such as standard output on a full disk."""
    # What is still buffered would fail again at exit.
    os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
    # Whoever was reading has had enough. Windows calls that an invalid argument.
    if error.errno in (errno.EPIPE, errno.EINVAL) and not error.filename:
        return
    cli.json = False
    what = error.filename or "The output"
    cli.fail(FileError("unusable-file", f"{what} cannot be used: {error.strerror}."))
