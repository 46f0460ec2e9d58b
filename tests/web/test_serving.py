"""Starting and stopping the server, and its news."""

import json
import os
import re
import socket
from types import SimpleNamespace

import httpx
import pytest

from tests.commands import ask, start, tracker
from tracker.web import server


def news(stream):
    event = ""
    for line in stream.iter_lines():
        field, _, value = line.partition(": ")
        if field == "event":
            event = value
        elif field == "data":
            yield json.loads(value)["balance"] if event == "changed" else event


def test_a_stream_tells_of_the_heros_changes_and_ends_with_the_link(campaign, serve, phone):
    served = serve(campaign)
    with phone(campaign, "Sid").client.stream("GET", "events") as stream:
        heard = news(stream)
        assert next(heard) == "0 XP"
        assert served.connected() == {campaign.snapshot().hero("Sid").id}
        campaign.award(3)
        assert next(heard) == "3 XP"
        away = campaign.path.rename(campaign.path.with_suffix(".away"))
        assert next(heard) == "trouble"
        away.rename(campaign.path)
        assert next(heard) == "3 XP"
        campaign.revoke_link("Sid")
        assert list(heard) == ["gone"]


def test_stopping_ends_the_streams_and_frees_the_port(campaign, serve, phone):
    served = serve(campaign)
    with phone(campaign, "Sid").client.stream("GET", "events") as stream:
        served.stop()
        assert list(news(stream)) in ([], ["0 XP"])

    assert served.connected() == set()
    serve(campaign, port=served.port)
    assert phone(campaign, "Sid").get().status_code == 200


@pytest.mark.skipif(os.name == "nt", reason="Windows has no gentle signal to send")
def test_the_command_serves_on_loopback_and_logs_no_secret(campaign):
    with start("-m", "tracker", "serve", "--port", 0, "--json") as process:
        try:
            said = json.loads(process.stdout.readline())
            link = ask("link Sid")
            answer = httpx.get(link["url"], trust_env=False)
        finally:
            process.terminate()
        logged = process.communicate()

    assert said["host"] == "127.0.0.1"
    assert link["url"] == said["address"] + link["path"]
    assert answer.status_code == 200
    assert (process.returncode, logged) == (0, ("", ""))


def test_only_lan_listens_beyond_this_computer(campaign, serve, monkeypatch):
    asked = []
    create_server = socket.create_server

    def on_loopback(address, **options):
        asked.append(address[0])
        return create_server(("127.0.0.1", 0), **options)

    own = ["127.0.0.1", "172.17.0.1", "192.168.56.1", "192.168.1.20"]
    adapter = SimpleNamespace(ips=[SimpleNamespace(ip=ip, is_IPv4=True) for ip in own])
    monkeypatch.setattr(socket, "create_server", on_loopback)
    monkeypatch.setattr(server.ifaddr, "get_adapters", lambda: [adapter])

    serve(campaign, url="https://table.example.org/game/")
    assert campaign.link("Sid").url.startswith("https://table.example.org/game/h/")
    port = serve(campaign, lan=True).port
    assert campaign.link("Sid").url.startswith(f"http://192.168.1.20:{port}/h/")
    assert asked == ["127.0.0.1", "0.0.0.0"]


def test_a_port_in_use_and_a_bad_address_are_refused(campaign, serve):
    port = serve(campaign).port

    busy = start("-m", "tracker", "serve", "--port", port).communicate()

    assert busy == ("", f"Port {port} is in use. Choose another with --port.\n")
    assert tracker("serve --url table.example.org").status == 2


def test_link_renews_and_revokes(campaign):
    first = ask("link Sid")["path"]

    assert ask("link Sid")["path"] == first
    assert ask("link Sid --renew")["path"] != first
    assert "█" in tracker("link Sid").out
    assert ask("link Sid --revoke")["path"] is None
    assert tracker("link Sid --revoke").status == 1


def test_everyday_commands_load_no_server(campaign):
    loaded = start("-X", "importtime", "-m", "tracker", "award", 1).communicate()[1]

    assert "sqlmodel" in loaded
    assert [name for name in ("starlette", "uvicorn", "jinja2", "segno") if name in loaded] == []


def test_every_address_is_relative_so_that_a_proxy_may_add_a_path(campaign, sid):
    sent = sid.do("ask", "driving=1")
    picked = sid.get("plan", add="climbing=1")
    pages = sent.text + picked.text + sid.get().text + sid.get("story").text

    places = re.findall(r'(?:href|action|src)="(.*?)"', pages)
    places += [answer.history[0].headers["location"] for answer in (sent, picked)]

    assert [place for place in places if place.startswith(("/", "http"))] == []
