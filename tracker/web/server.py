"""Starting and stopping the server."""

import errno
import socket
import threading
from ipaddress import IPv4Address
from pathlib import Path
from typing import Self
from urllib.parse import urlsplit

import ifaddr
import uvicorn

from tracker.campaign.links import LOOPBACK, PORT
from tracker.model.errors import Field, Misuse, Refusal, Remedy
from tracker.model.text import quoted
from tracker.web.app import Site
from tracker.web.live import Broadcast
from tracker.web.table import LiveTable

EVERY_ADDRESS = "0.0.0.0"
SHUTDOWN_WAIT = 5


class TableServer:
    """Serves one campaign from a thread of its own. Port 0 takes any that is free."""

    def __init__(
        self,
        path: Path,
        *,
        port: int = PORT,
        lan: bool = False,
        url: str = "",
        self_service: bool = False,
    ) -> None:
        self.host = EVERY_ADDRESS if lan else LOOPBACK
        self.port = port
        self.lan = lan
        self.self_service = self_service
        self._url = _checked(url) if url else ""
        self._site = Site(LiveTable(path, self_service))
        self._thread: threading.Thread | None = None
        self._server = _Uvicorn(self._site)

    @property
    def address(self) -> str:
        """What the links start with."""
        return self._url or f"http://{local_address() if self.lan else LOOPBACK}:{self.port}"

    @property
    def running(self) -> bool:
        return self._thread is not None and self._thread.is_alive()

    def connected(self) -> set[int]:
        """The ids of the heroes who have a page open."""
        return self._site.broadcast.connected()

    def start(self) -> Self:
        """When it returns, the port is open. A server starts once."""
        listening = self._listen()
        try:
            self.port = listening.getsockname()[1]
            self._site.table.links.remember_address(self.address)
        except BaseException:
            listening.close()
            raise
        self._thread = threading.Thread(
            target=self._server.run, args=([listening],), name="table", daemon=True
        )
        self._thread.start()
        return self

    def stop(self) -> None:
        """A write that has begun is finished first."""
        self._server.should_exit = True
        if self._thread:
            self._thread.join()

    def __enter__(self) -> Self:
        return self.start()

    def __exit__(self, *raised: object) -> None:
        self.stop()

    def _listen(self) -> socket.socket:
        try:
            listening = socket.create_server((self.host, self.port), backlog=1024)
        except OSError as error:
            why = "is in use" if error.errno == errno.EADDRINUSE else "cannot be opened"
            remedy = Remedy(Field.PORT, "Choose another with")
            raise Refusal("unusable-port", f"Port {self.port} {why}.", remedy) from None
        # Connections inherit this. Without it, each answer waits 40 ms between its head and body.
        listening.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
        return listening


class _Uvicorn(uvicorn.Server):
    def __init__(self, site: Site) -> None:
        config = uvicorn.Config(
            site.app(),
            # A request's path is a secret.
            access_log=False,
            log_config=None,
            log_level="error",
            server_header=False,
            ws="none",
            lifespan="on",
            timeout_graceful_shutdown=SHUTDOWN_WAIT,
        )
        super().__init__(config)
        self._broadcast: Broadcast = site.broadcast

    async def shutdown(self, sockets: list[socket.socket] | None = None) -> None:
        # Uvicorn waits for every response to end, and a stream never would.
        self._broadcast.close()
        await super().shutdown(sockets)


def local_addresses() -> list[str]:
    """This machine's own. A home router's kind comes before a VPN's or a container's."""
    found = [
        IPv4Address(ip.ip) for adapter in ifaddr.get_adapters() for ip in adapter.ips if ip.is_IPv4
    ]
    usable = [ip for ip in found if not (ip.is_loopback or ip.is_link_local)]
    return [str(ip) for ip in sorted(usable, key=lambda ip: (_rank(ip), ip.packed[-1] == 1))]


def _rank(ip: IPv4Address) -> int:
    first = {192: 0, 10: 1, 172: 2}
    return first.get(ip.packed[0], 3) if ip.is_private else 4


def local_address() -> str:
    addresses = local_addresses()
    if not addresses:
        raise Refusal("no-network", "This computer is on no network. Join the players' Wi-Fi.")
    return addresses[0]


def _checked(url: str) -> str:
    try:
        parts = urlsplit(url.strip())
        whole = parts.scheme in ("http", "https") and parts.hostname and parts.port != 0
    except ValueError:
        whole = False
    if not whole or parts.query or parts.fragment or " " in parts.geturl():
        raise Misuse(f"{quoted(url)} is not an address such as https://table.example.org.")
    return parts.geturl().rstrip("/")
