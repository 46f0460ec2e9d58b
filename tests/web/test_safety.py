"""Links, secrets, limits, and a save that is in trouble."""

import os
import shutil
import sqlite3
from contextlib import closing as closed
from pathlib import Path

import httpx
import pytest

from tests.commands import ask, tracker
from tracker.web import limits, table

PAGES = ("", "plan", "requests", "story")


def get(url):
    return httpx.get(url, trust_env=False)


def test_wrong_revoked_and_other_campaigns_links_get_the_same_answer(campaign, chaos, serve):
    address = serve(campaign).address
    renewed = campaign.link("Sid").path
    revoked = campaign.link("Mara").path
    assert get(address + renewed).status_code == 200
    campaign.link("Sid", renew=True)
    campaign.revoke_link("Mara")
    paths = [renewed, revoked, chaos.link("Ilsa").path, "/h/wrong/", "/h/%ff%00/", "/", "/h//"]

    answers = [get(address + path + page) for path in paths for page in (*PAGES, "events")]

    assert {(answer.status_code, answer.text) for answer in answers} == {(404, answers[0].text)}
    assert get(campaign.link("Sid").url).status_code == 200


def test_a_link_does_not_pass_to_whoever_has_the_id_after_a_restore(campaign, serve, tmp_path):
    campaign.backup(tmp_path / "before.campaign")
    campaign.add_hero("Tobin")
    tobin = campaign.snapshot().hero("Tobin").id
    serve(campaign)
    url = campaign.link("Tobin").url
    assert get(url).status_code == 200

    ask("restore", tmp_path / "before.campaign", "-c", campaign.path)
    campaign.add_hero("Nova")

    assert campaign.snapshot().hero("Nova").id == tobin
    assert get(url).status_code == 404


def test_secrets_are_in_no_save_and_only_their_owner_reads_them(campaign, saves):
    secret = ask("link Sid")["path"].split("/")[2]
    campaign.award(1)

    assert len(secret) >= 22
    assert secret in tracker("link Sid").out
    assert not any(secret.encode() in it.read_bytes() for it in saves.rglob("*") if it.is_file())
    [file] = Path.home().rglob("*.link")
    assert os.name == "nt" or file.stat().st_mode & 0o777 == 0o600


def test_every_answer_is_kept_from_caches_and_other_sites(sid):
    for answer in (sid.get(), sid.get("nothing"), sid.client.post("plan", content=b"x" * 70_000)):
        assert answer.headers["cache-control"] == "no-store"
        assert answer.headers["referrer-policy"] == "no-referrer"
        assert "default-src 'none'" in answer.headers["content-security-policy"]
        assert "set-cookie" not in answer.headers


def plant_markers(campaign):
    campaign.plan_arc("MARKER planned", prep="MARKER", award=777)
    campaign.start_arc("Open arc")
    campaign.edit_arc("Open arc", summary="Told to all", prep="MARKER arc prep")
    campaign.add_session(note="MARKER session note", private=True)
    campaign.edit_session(1, prep="MARKER session prep")
    campaign.add_thread("MARKER thread", summary="MARKER", private=True)
    campaign.add_thread("Open thread")
    campaign.note_thread("Open thread", "MARKER thread note", private=True)
    campaign.award(30, note="MARKER private award", private=True)
    campaign.award(1, note="MARKER undone")
    campaign.undo(note="MARKER why")
    campaign.buy("Sid", "Driving 2", price=1, override="MARKER override")
    campaign.edit_hero("Mara", player="MARKER player", fields={"concept": "MARKER concept"})
    campaign.adjust("Mara", amount=1, note="MARKER another's note")
    campaign.buy("Mara", "MARKER-art 1", new=True, trait="Acuity", private=True)
    campaign.request("Mara", "MARKER-lore 1", new=True, trait="Acuity", note="MARKER")
    campaign.deny(1, reply="MARKER another's reply")
    campaign.add_goals("Mara", "Arts (MARKER goal)")
    campaign.request("Sid", "Climbing 1", note="MARKER request note")
    campaign.deny(2, note="MARKER denial", reply="Told to Sid")
    campaign.add_goals("Sid", "Swimming 1", note="MARKER goal note")


def test_nothing_that_a_player_may_not_see_is_in_any_answer(campaign, sid):
    plant_markers(campaign)

    answers = [sid.get(page, all=1) for page in PAGES]
    answers += [sid.get("story", pool="cash"), sid.get("plan", search="mark")]
    answers += [sid.get("plan", basket="marker-art=1"), sid.get("plan", add="marker-lore=1")]
    answers += [sid.do(do, "marker-art=1") for do in ("ask", "aim", "buy")]
    answers += [sid.do("withdraw", request=number) for number in (1, 2, 3)]
    with sid.client.stream("GET", "events") as stream:
        news = next(line for line in stream.iter_lines() if line.startswith("data"))

    everything = news + "".join(answer.text for answer in answers)
    assert "marker-art" in campaign.levels("Mara")
    assert "MARKER" not in everything
    assert "Mara" not in everything
    assert "Told to all" in everything
    assert "Told to Sid" in everything


def test_users_text_stays_text(campaign, sid):
    typed = '"><img src=x onerror=alert(1)>{{7*7}}'
    campaign.rename_hero("Sid", typed)
    campaign.start_arc(typed)
    campaign.edit_arc(typed, summary=f"{typed} ![a](b) [c](javascript:d)")
    campaign.grant(typed, typed[:10], new=True, trait="Acuity")

    for page in PAGES:
        text = sid.get(page, search=typed, basket=typed, note=typed).text
        assert "<img" not in text
        assert 'href="javascript' not in text


@pytest.mark.parametrize("chunked", [False, True])
def test_a_large_body_is_refused(sid, chunked):
    body = b"note=" + b"x" * limits.BODY_BYTES
    headers = {"content-type": "application/x-www-form-urlencoded"}

    answer = sid.client.post("plan", content=iter([body]) if chunked else body, headers=headers)

    assert answer.status_code == 413


def test_one_links_writes_are_limited(campaign, sid, phone):
    form = sid.form("ask", "driving=1")

    answers = [sid.post(form) for _ in range(limits.WRITES_A_MINUTE + 1)]

    assert [answer.status_code for answer in answers[-2:]] == [200, 429]
    assert "60 changes a minute" in answers[-1].text
    assert phone(campaign, "Mara").do("ask", "driving=1").status_code == 200


def test_one_links_streams_are_limited(sid, closing):
    streams = [closing.enter_context(sid.client.stream("GET", "events")) for _ in range(11)]

    assert [stream.status_code for stream in streams] == [200] * 10 + [429]
    assert sid.get().status_code == 200


def test_goals_and_waiting_requests_are_limited(campaign, sid):
    campaign.add_goals("Sid", *(f"Driving {level}" for level in range(50)))
    for level in range(50):
        campaign.request("Sid", f"Swimming {level}")

    assert "50 goals at most" in sid.do("aim", "climbing=1").text
    assert "50 requests waiting at most" in sid.do("ask", "climbing=1").text


@pytest.mark.parametrize(
    "query",
    [
        {"basket": "driving"},
        {"basket": "driving=9999"},
        {"basket": "driving=1," * 300},
        {"basket": "arts/specialization:%29+%28=1,/=1,:=1"},
        {"basket": "acuity=5", "pay": "nothing"},
        {"add": "edge:%00=1"},
        {"name": "x", "kind": "no such"},
        {"name": "x" * 500, "kind": "edge"},
    ],
)
def test_a_mangled_address_gets_a_page(sid, query):
    answer = sid.get("plan", **query)

    assert answer.status_code in (200, 409)
    assert 'class="warning"' in answer.text


def test_a_locked_save_gives_a_plain_page_and_the_server_lives_on(
    campaign, serve, phone, monkeypatch
):
    monkeypatch.setattr(table, "WAIT", 0.1)
    serve(campaign)
    player = phone(campaign, "Sid")
    form = player.form("ask", "driving=1")

    with closed(sqlite3.connect(campaign.path)) as other:
        other.execute("BEGIN EXCLUSIVE")
        assert (player.get().status_code, player.post(form).status_code) == (503, 503)

    assert campaign.requests() == []
    assert player.post(form).status_code == 200


def test_a_missing_save_gives_a_plain_page_until_it_is_restored(campaign, sid):
    campaign.path.unlink()

    answer = sid.get()

    assert answer.status_code == 503
    assert "coterie" not in answer.text
    ask("restore -c coterie")
    assert "10 XP" in sid.get().text


def test_a_save_that_lacks_actions_takes_no_write_and_names_none(campaign, sid, tmp_path):
    shutil.copy(campaign.path, tmp_path / "old")
    campaign.award(1, note="MARKER", private=True)
    shutil.copy(tmp_path / "old", campaign.path)

    answer = sid.do("ask", "driving=1")

    assert answer.status_code == 503
    assert "MARKER" not in answer.text
