"""What commands are made of: their shared options, and the reading of arguments."""

import re
import sys
from collections.abc import Callable, Sequence
from typing import Any

import click

from tracker.campaign.snapshot import Snapshot
from tracker.cli.context import F, everywhere, kept, together
from tracker.model import bounds
from tracker.model.errors import Misuse
from tracker.model.text import match_key, quoted

_WRITING = (
    kept("note", "--note", help="Why, or what happened."),
    kept("private", "--private/--public", help="Keep the note off players' pages and recaps."),
    kept("date", "--date", metavar="DAY", help="The day played. [default: today]"),
    kept("story_date", "--story-date", help="The date in the story."),
    kept("dry_run", "--dry-run", is_flag=True, help="Say what would happen, and write nothing."),
)


class Command(click.Command):
    def parse_args(self, ctx: click.Context, args: list[str]) -> list[str]:
        ctx.obj.offered = [flag for option in self.params for flag in option.opts]
        # With a space before it, a negative number is an argument and not an unknown option.
        return super().parse_args(
            ctx, [f" {word}" if re.match(r"-[0-9.]", word) else word for word in args]
        )


def command(
    name: str, *more: Callable[[Any], Any], under: click.Group | None = None
) -> Callable[[Callable[..., None]], click.Command]:
    """A command whose function takes the call first."""

    def decorate(function: Callable[..., None]) -> click.Command:
        made = click.command(name, cls=Command)(click.pass_obj(function))
        together(everywhere, *more)(made)
        if under:
            under.add_command(made)
        return made

    return decorate


def write_command(
    name: str, under: click.Group | None = None
) -> Callable[[Callable[..., None]], click.Command]:
    return command(name, *_WRITING, under=under)


def group(name: str) -> click.Group:
    return everywhere(click.Group(name))


class LongText(click.ParamType):  # type: ignore[type-arg]
    """A dash stands for standard input."""

    name = "text"

    def convert(self, value: Any, param: click.Parameter | None, ctx: click.Context | None) -> str:
        if value != "-":
            return str(value)
        if ctx and ctx.meta.setdefault("reads stdin", param) is not param:
            raise Misuse("Only one text can be read from standard input.")
        # Read no further than it takes to know that it is too long.
        return decoded(sys.stdin.buffer.read(4 * bounds.TEXT + 8))


def decoded(data: bytes) -> str:
    import chardet

    # These two are written in ASCII, so plain text can pass for them.
    found = chardet.detect(data, prefer_superset=True, exclude_encodings=["hz", "utf-7"])
    return data.decode(found["encoding"] or "utf-8", errors="replace")


def given_only(options: dict[str, Any]) -> dict[str, Any]:
    return {name: value for name, value in options.items() if value is not None}


TEXT = LongText()
summary = click.option("--summary", type=TEXT, help="For the table, in Markdown; - reads it in.")
prep = click.option("--prep", type=TEXT, help="For the GM alone, in Markdown; - reads it in.")
override = click.option(
    "--override", default="", metavar="WHY", help="Waive what the rules would refuse, for a reason."
)
pool = click.option("--pool", default="", metavar="POOL", help="Another pool than the main one.")
fields = click.option(
    "--set", "fields", multiple=True, metavar="FIELD=VALUE", help="Set a field; may be repeated."
)
price = click.option("--price", metavar="N", help="The whole price, where the GM names it.")
pay = click.option(
    "--pay", default="", metavar="POOL", help="Pay from another pool, where the rules allow it."
)
force = click.option(
    "--force",
    is_flag=True,
    help="Replace a file that was edited, or is not this campaign's export.",
)
wants = click.argument("wants", nargs=-1, required=True, metavar="WANT...")


def naming(function: F) -> F:
    return together(
        click.option(
            "--new", is_flag=True, help="Add a name that the catalogue lacks to this campaign."
        ),
        click.option("--kind", default="", help="What kind of thing a new name is."),
        click.option("--trait", default="", help="A new skill's trait."),
        click.option("--section", default="", help="A new skill's section."),
        click.option(
            "--effect",
            default="",
            help="What a new item adds to the sheet: +1, then a value's name.",
        ),
    )(function)


def moment(function: F) -> F:
    return together(
        click.option("--at-arc", metavar="TITLE", help="As it stood at the end of an arc."),
        click.option(
            "--at-session", type=int, metavar="N", help="As it stood after a game session."
        ),
        click.option(
            "--at-action", type=int, metavar="N", help="Exactly as it was after an action."
        ),
    )(function)


def pairs(words: Sequence[str], shape: str) -> dict[str, str]:
    split = [word.partition("=") for word in words]
    for word, (name, equals, _) in zip(words, split, strict=True):
        if not (equals and name.strip()):
            raise Misuse(f"{quoted(word)} should be written {shape}.")
    return {name.strip(): value for name, _, value in split}


def heroes_and_shares(snapshot: Snapshot, words: Sequence[str]) -> tuple[list[str], dict[str, str]]:
    """Sorts `HERO` from `HERO=N`. A hero's own name may hold an equals sign."""
    known = {match_key(hero.name) for hero in snapshot.heroes.values()} if words else set()
    named = []
    own: dict[str, str] = {}
    for word in words:
        name, equals, share = word.rpartition("=")
        if not equals or match_key(word) in known:
            named.append(word)
        elif any(match_key(name) == match_key(other) for other in own):
            raise Misuse(f"{quoted(name)} is given two shares. Give one.")
        else:
            own[name] = share
    return named, own


def sharing(function: F) -> F:
    return together(
        click.option(
            "--except",
            "without",
            multiple=True,
            metavar="HERO",
            help="Leave a hero out; may be repeated.",
        ),
        click.option("--split", is_flag=True, help="Share N among the heroes, in whole points."),
        pool,
    )(function)


def filing(function: F) -> F:
    return together(
        click.option("--arc", metavar="TITLE", help="File it under an earlier arc."),
        click.option(
            "--session", type=int, metavar="N", help="File it under an earlier game session."
        ),
    )(function)
