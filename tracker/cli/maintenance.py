"""The `verify`, `backup`, `restore`, `accept` and `forget` commands."""

import click

import tracker
from tracker.api.files import Files
from tracker.campaign import restoring
from tracker.cli.columns import columns
from tracker.cli.context import CliContext
from tracker.cli.options import command
from tracker.model.errors import with_remedies
from tracker.model.text import counted
from tracker.store import backup_names, locations
from tracker.store.copies import advice
from tracker.store.files import typed_path


@command("verify")
@click.option(
    "--seal", default="", help="A seal from an old recap: finds a rewritten or shortened history."
)
def verify_command(cli: CliContext, seal: str) -> None:
    name = cli.campaign.name
    verdict = cli.api(Files).verify(seal)
    if verdict.problems:
        cli.status = 1
        newest, remedies = advice(cli.campaign.path)
        failed = f"{name} fails its check. It can still be read and exported.{newest}"
        lines = [problem.message for problem in verdict.problems]
        lines.append(with_remedies(failed, remedies, cli.spell))
    else:
        lines = [f"{name} is sound: {counted(verdict.actions, 'action')}, seal {verdict.seal}."]
    cli.show(
        {"ok": not verdict.problems, "seal": verdict.seal, "problems": verdict.problems}, lines
    )


@command("backup")
@click.option(
    "-o", "--output", metavar="PATH", help="A folder or a new file. [default: its backups]"
)
@click.option(
    "--list", "listing", is_flag=True, help="List the backups, newest first, and take none."
)
def backup_command(cli: CliContext, output: str | None, listing: bool) -> None:
    if listing:
        _list_backups(cli)
        return
    name = cli.campaign.name
    path = cli.api(Files).backup(output)
    cli.show({"campaign": name, "path": path}, [f"{name} is backed up to {path}."])


def _list_backups(cli: CliContext) -> None:
    save = locations.chosen(cli.named) or locations.find()
    found = [
        backup._replace(taken=backup.taken.replace(tzinfo=None, microsecond=0))
        for backup in backup_names.backups(save)
    ]
    rows = [(backup.taken, f"action {backup.action}", backup.why, backup.path) for backup in found]
    cli.show(
        {"backups": [backup._asdict() for backup in found]},
        columns(rows) if rows else ["No backups yet."],
    )


@command("restore")
@click.argument("file", required=False)
def restore_command(cli: CliContext, file: str | None) -> None:
    """The copy is checked first, and whatever it replaces is kept as a backup."""
    source = None if file is None else typed_path(file)
    # TRACKER_CAMPAIGN only says which is current. It is no wish to put another in its place.
    named = cli.campaign_name if source else cli.named
    target = restoring.restore_target(source, named)
    restored = restoring.restore_campaign(source, target)
    cli.show(restored, [restored.summary])


@command("accept")
def accept_command(cli: CliContext) -> None:
    """The actions that it lacks are kept as a backup."""
    accepted = cli.api(Files).accept()
    cli.show(accepted, [accepted.summary])


@command("forget")
@click.argument("name")
def forget_command(cli: CliContext, name: str) -> None:
    forgotten = tracker.forget(name)
    cli.show(forgotten, [forgotten.summary])
