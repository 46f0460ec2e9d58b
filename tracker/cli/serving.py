"""The `serve` and `link` commands."""

import gc
import signal
import sys
import time
from collections.abc import Iterator
from contextlib import suppress
from typing import TYPE_CHECKING

import click

from tracker.api.links import PlayerLinks
from tracker.campaign.links import LOOPBACK, PORT, Link
from tracker.cli.context import CliContext
from tracker.cli.options import command
from tracker.model.errors import FileError, Misuse

if TYPE_CHECKING:
    from tracker.web.server import TableServer


@command("serve")
@click.option("--port", type=click.IntRange(0, 65535), default=PORT, show_default=True)
@click.option("--lan", is_flag=True, help="Let other devices on this network connect.")
@click.option("--url", default="", metavar="ADDRESS", help="For links, behind a proxy or tunnel.")
@click.option("--self-service", is_flag=True, help="Let players buy what the rules price.")
def serve_command(cli: CliContext, port: int, lan: bool, url: str, self_service: bool) -> None:
    """It runs until ctrl+c. Only this computer can reach it, unless --lan is given."""
    from tracker.web.server import TableServer

    server = TableServer(cli.campaign.path, port=port, lan=lan, url=url, self_service=self_service)
    gc.freeze()
    gc.enable()
    signal.signal(signal.SIGTERM, signal.default_int_handler)
    with suppress(KeyboardInterrupt), server:
        said = {"address": server.address, "host": server.host, "port": server.port}
        cli.show(said, _serving_text(cli.campaign.name, server, proxied=bool(url)))
        sys.stdout.flush()
        # Windows does not interrupt a wait for a thread.
        while server.running:
            time.sleep(0.2)
        raise FileError("server-stopped", "The server has stopped by itself.")


def _serving_text(name: str, server: "TableServer", proxied: bool) -> Iterator[str]:
    yield f"Serving {name} at {server.address}. Press ctrl+c to stop."
    if server.lan:
        yield "Anyone on this network can connect, and plain HTTP does not hide a link from them."
    elif not proxied:
        yield "Only this computer can reach it. For phones on the same Wi-Fi, add --lan."
    if server.self_service:
        yield "Players may buy what the rules price, without asking."
    yield "For each player's link and QR code, run `tracker link HERO` in another terminal."


@command("link")
@click.argument("hero")
@click.option("--renew", is_flag=True, help="Make a new link. The old one stops working.")
@click.option("--revoke", is_flag=True, help="Stop the link from working.")
def link_command(cli: CliContext, hero: str, renew: bool, revoke: bool) -> None:
    """A link is a key: whoever has it acts as that hero's player."""
    if renew and revoke:
        raise Misuse("Give --renew or --revoke, not both.")
    if revoke:
        name = cli.snapshot.hero(hero).name
        cli.api(PlayerLinks).revoke_link(hero)
        cli.show({"hero": name, "path": None, "url": None}, [f"{name}'s link no longer works."])
        return
    link = cli.api(PlayerLinks).link(hero, renew=renew)
    if not cli.json:
        _print_code(link.url)
    cli.show(link, _link_text(link))


def _print_code(url: str) -> None:
    from tracker.web.qr import qr_lines

    for line in qr_lines(url):
        # A camera needs dark on light, whatever the terminal's own colours are.
        click.secho(line, fg=(0, 0, 0), bg=(255, 255, 255))


def _link_text(link: Link) -> Iterator[str]:
    yield link.url
    yield f"Whoever has this link acts as {link.hero}'s player. Give it to them alone."
    if link.url.startswith(f"http://{LOOPBACK}:"):
        yield "It works only on this computer. For phones, first run `tracker serve --lan`."
