"""The live table, beside Fava: `python -m tests.benchmarks.pages [--quick]`.

Both servers listen on 127.0.0.1. It reads memory from /proc, and so needs Linux.
"""

import asyncio
import http.client
import json
import os
import re
import shutil
import socket
import subprocess
import sys
import tempfile
import time
from contextlib import closing, contextmanager, suppress
from itertools import cycle, islice
from pathlib import Path
from statistics import median
from time import perf_counter
from urllib.parse import urlencode

import tracker
from tests.benchmarks.building import SIZES, build
from tests.benchmarks.commands import TRACKER

HOST = "127.0.0.1"
ROUNDS = 15
WRITES = 3
REQUESTS = 2_000 if "--quick" in sys.argv else 20_000
PAGES = {
    "Sheet": "",
    "Plan, with a basket": "plan?basket=driving=20",
    "Requests": "requests",
    "Story": "story",
}


def fetch(port, path, form=None):
    """The seconds that it took, and the body."""
    start = perf_counter()
    with closing(http.client.HTTPConnection(HOST, port, timeout=120)) as connection:
        if form:
            headers = {"Content-Type": "application/x-www-form-urlencoded"}
            connection.request("POST", path, urlencode(form), headers)
        else:
            connection.request("GET", path)
        answer = connection.getresponse()
        body = answer.read().decode()
    assert answer.status < 400, (answer.status, body[-500:])
    return perf_counter() - start, body


def timed(name, port, path, write):
    fetch(port, path)
    warm = median(fetch(port, path)[0] for _ in range(ROUNDS))
    after = []
    for _ in range(WRITES):
        write()
        after.append(fetch(port, path)[0])
    print(f"| {name} | {warm * 1000:,.1f} ms | {median(after) * 1000:,.0f} ms |", flush=True)


@contextmanager
def running(command):
    with subprocess.Popen(list(map(str, command)), stdout=subprocess.PIPE, text=True) as process:
        try:
            yield process
        finally:
            process.terminate()


def megabytes(process):
    status = Path(f"/proc/{process.pid}/status").read_text()
    return int(re.search(r"VmRSS:\s+(\d+)", status)[1]) / 1024


def fava(ledger):
    program = shutil.which("fava", path=Path(sys.executable).parent) or shutil.which("fava")
    if not program:
        print("| Fava is not installed | | |")
        return
    with socket.create_server((HOST, 0)) as free:
        port = free.getsockname()[1]

    def write():
        with ledger.open("a") as file:
            file.write('2030-01-01 * "award"\n  Assets:Hero3  1 XP\n  Income:Awards\n\n')
        # Its watcher takes a moment to notice. The next request then reads the ledger again.
        time.sleep(1)

    with running([program, "--host", HOST, "--port", port, ledger]):
        for _ in range(600):
            with suppress(ConnectionError):
                fetch(port, "/")
                break
            time.sleep(0.1)
        path = "/beancount/api/account_report?a=Assets:Hero3&r=journal"
        timed("Fava's account report", port, path, write)


async def listen(port, path, heard):
    """As a phone does: notes each new balance, and then asks for the page."""
    reader, writer = await asyncio.open_connection(HOST, port)
    writer.write(f"GET {path}events HTTP/1.1\r\nHost: {HOST}\r\n\r\n".encode())
    with closing(writer):
        async for line in reader:
            if line.startswith(b"data: "):
                told = perf_counter()
                await asyncio.to_thread(fetch, port, path)
                heard.append((json.loads(line[6:])["balance"], told, perf_counter()))


async def crowd(campaign, port, paths, server):
    heard = {hero: [] for hero in paths}
    phones = [asyncio.create_task(listen(port, paths[hero], heard[hero])) for hero in paths]
    while not all(heard.values()):
        await asyncio.sleep(0.05)
    campaign.award(1)
    recorded = perf_counter()
    while any(len(news) < 2 for news in heard.values()):
        await asyncio.sleep(0.05)
    await asyncio.sleep(1)
    for hero in campaign.party().heroes:
        if hero.name in heard:
            assert [news[0] for news in heard[hero.name][1:]] == [f"{hero.balance:,} XP"]
    most = int(len(paths) * 0.95) - 1
    told, drawn = (sorted(news[1][at] for news in heard.values())[most] for at in (1, 2))
    print(f"With {len(paths)} players connected, each heard of an award once.")
    print(f"95% had the new balance in {told - recorded:.2f} s,", end=" ")
    print(f"and the whole page in {drawn - recorded:.2f} s.")
    await requests_at_once(campaign, port, paths)
    print(f"The server then held {megabytes(server):.0f} MB.")
    for phone in phones:
        phone.cancel()


async def requests_at_once(campaign, port, paths):
    def ask_twice(path):
        page = fetch(port, path + "plan?basket=edge:Lucky=1")[1]
        form = dict(re.findall(r'name="(basket|shown|seal)" value="(.*?)"', page))
        for _ in range(2):
            fetch(port, path + "plan", form | {"do": "ask"})

    start = perf_counter()
    await asyncio.gather(*(asyncio.to_thread(ask_twice, path) for path in paths.values()))
    assert sorted(request.hero for request in campaign.requests()) == sorted(paths)
    print(f"Each sent a request twice: {len(paths)} were recorded, in", end=" ")
    print(f"{perf_counter() - start:.0f} s.")


def endurance(port, paths, server):
    """Nine in ten are the sheet, as a plan takes far longer to draw."""
    pages = cycle([*[""] * 27, *list(PAGES.values())[1:]])
    asked = (path + page for path, page in zip(cycle(paths.values()), pages))
    for quarter in range(1, 5):
        for path in islice(asked, REQUESTS // 4):
            fetch(port, path)
        print(f"After {REQUESTS * quarter // 4:,} requests: {megabytes(server):.0f} MB", flush=True)


def measure(folder, size):
    build(folder, size)
    save = folder / f"{size}.campaign"
    campaign = tracker.open(save)
    playing = [hero.name for hero in campaign.party().heroes if not hero.retired]
    paths = {hero: campaign.link(hero).path for hero in playing}
    print(f"| Page, on {size} | Median | Just after a write |\n|---|---|---|")
    if size != "tenfold":
        fava(folder / f"{size}.beancount")
    with running([*TRACKER, "-c", save, "serve", "--port", 0, "--json"]) as server:
        port = json.loads(server.stdout.readline())["port"]
        for name, page in PAGES.items():
            timed(name, port, paths["Hero 3"] + page, lambda: campaign.award(1, "Hero 3"))
        print()
        if size == "huge":
            asyncio.run(crowd(campaign, port, paths, server))
            endurance(port, paths, server)


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch:
        for name in ("SAVES", "MIRRORS", "LINKS"):
            os.environ[f"TRACKER_{name}"] = str(Path(scratch) / name.lower())
        for size in SIZES[:2] if "--quick" in sys.argv else SIZES:
            measure(Path(scratch), size)
