"""The `verify`, `backup` and `restore` commands."""

from pathlib import Path

import click

from tracker.campaign import maintenance
from tracker.cli.columns import columns
from tracker.cli.context import CliContext
from tracker.cli.options import command
from tracker.model.text import counted
from tracker.store import locations


@command("verify")
@click.option(
    "--seal", default="", help="A seal from an old recap: finds a rewritten or shortened history."
)
def verify_command(cli: CliContext, seal: str) -> None:
    verdict = maintenance.verify(cli.campaign, seal)
    problems = [problem._asdict() for problem in verdict.problems]
    cli.status = int(bool(problems))
    sound = (
        f"{cli.campaign.name} is sound: {counted(verdict.actions, 'action')}, seal {verdict.seal}."
    )
    advice = locations.backup_advice(cli.campaign.path)
    failed = f"{cli.campaign.name} fails its check. It can still be read and exported.{advice}"
    lines = [*(problem.message for problem in verdict.problems), failed] if problems else [sound]
    cli.show({"ok": not problems, "seal": verdict.seal, "problems": problems}, lines)


@command("backup")
@click.option(
    "-o",
    "--output",
    type=click.Path(path_type=Path),
    metavar="FILE",
    help="[default: among its backups]",
)
@click.option(
    "--list", "listing", is_flag=True, help="List the backups, newest first, and take none."
)
def backup_command(cli: CliContext, output: Path | None, listing: bool) -> None:
    if listing:
        found = locations.backups(locations.chosen(cli.named) or locations.find())
        rows = [
            (backup.taken, f"action {backup.action}", backup.why, backup.path) for backup in found
        ]
        cli.show(
            {"backups": [backup._asdict() for backup in found]},
            columns(rows) if rows else ["No backups yet."],
        )
    else:
        path = maintenance.back_up(cli.campaign, output)
        cli.show(
            {"campaign": cli.campaign.name, "path": path},
            [f"{cli.campaign.name} is backed up to {path}."],
        )


@command("restore")
@click.argument("file", type=click.Path(path_type=Path))
def restore_command(cli: CliContext, file: Path) -> None:
    """The backup is checked first, and the file that it replaces is kept."""
    target = maintenance.restore_target(file, cli.named)
    lines = maintenance.restore(file, target)
    cli.campaign_name = str(target)
    cli.show(
        {
            "action": cli.snapshot.head.number,
            "campaign": cli.campaign.name,
            "path": target,
            "summary": " ".join(lines),
        },
        lines,
    )
