"""The `verify`, `backup` and `restore` commands."""

from pathlib import Path

import click

from tracker.campaign import keeping
from tracker.cli.call import Call
from tracker.cli.columns import columns
from tracker.cli.options import command
from tracker.model.text import counted
from tracker.store import shelf


@command("verify")
@click.option("--seal", default="", help="A seal from an old recap: finds a rewritten or shortened history.")
def verify_command(call: Call, seal: str) -> None:
    verdict = keeping.verify(call.campaign, seal)
    problems = [problem._asdict() for problem in verdict.problems]
    call.status = int(bool(problems))
    sound = f"{call.campaign.name} is sound: {counted(verdict.actions, 'action')}, seal {verdict.seal}."
    advice = shelf.backup_advice(call.campaign.path)
    failed = f"{call.campaign.name} fails its check. It can still be read and exported.{advice}"
    lines = [*(problem.message for problem in verdict.problems), failed] if problems else [sound]
    call.show({"ok": not problems, "seal": verdict.seal, "problems": problems}, lines)


@command("backup")
@click.option("-o", "--output", type=click.Path(path_type=Path), metavar="FILE", help="[default: among its backups]")
@click.option("--list", "listing", is_flag=True, help="List the backups, newest first, and take none.")
def backup_command(call: Call, output: Path | None, listing: bool) -> None:
    if listing:
        found = shelf.backups(shelf.chosen(call.named) or shelf.find())
        rows = [(backup.taken, f"action {backup.action}", backup.why, backup.path) for backup in found]
        call.show({"backups": [backup._asdict() for backup in found]}, columns(rows) if rows else ["No backups yet."])
    else:
        path = keeping.back_up(call.campaign, output)
        call.show({"campaign": call.campaign.name, "path": path}, [f"{call.campaign.name} is backed up to {path}."])


@command("restore")
@click.argument("file", type=click.Path(path_type=Path))
def restore_command(call: Call, file: Path) -> None:
    """The backup is checked first, and the file that it replaces is kept."""
    target = keeping.restore_target(file, call.named)
    lines = keeping.restore(file, target)
    call.campaign_name = str(target)
    call.show(
        {"action": call.books.head.number, "campaign": call.campaign.name, "path": target, "summary": " ".join(lines)},
        lines,
    )
