import pytest
from hypothesis import settings

from tests.table import Table

settings.register_profile("seeded", derandomize=True, deadline=None, database=None)
settings.load_profile("seeded")


@pytest.fixture(autouse=True, scope="session")
def _no_real_folders(tmp_path_factory):
    """For fixtures that outlive one test."""
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("TRACKER_SAVES", str(tmp_path_factory.mktemp("saves")))
        patch.setenv("TRACKER_MIRRORS", str(tmp_path_factory.mktemp("mirrors")))
        yield


@pytest.fixture(autouse=True)
def saves(tmp_path, tmp_path_factory, monkeypatch):
    """Every test has its own saves, mirrors and home, and none can reach a real one."""
    folder = tmp_path / "saves"
    monkeypatch.setenv("TRACKER_SAVES", str(folder))
    monkeypatch.setenv("TRACKER_MIRRORS", str(tmp_path_factory.mktemp("mirrors")))
    home = tmp_path_factory.mktemp("home")
    monkeypatch.setenv("HOME", str(home))
    monkeypatch.setenv("USERPROFILE", str(home))
    monkeypatch.delenv("TRACKER_CAMPAIGN", raising=False)
    monkeypatch.delenv("TRACKER_LINKS", raising=False)
    return folder


@pytest.fixture
def campaign(saves):
    """Future Imperfect, with Sid and Mara."""
    return Table.new(saves / "coterie.campaign", heroes=["Sid", "Mara"])


@pytest.fixture
def chaos(saves):
    """The Chaos Fantasy System, with Ilsa and her 350 XP."""
    return Table.new(saves / "marches.campaign", "chaos", heroes=["Ilsa"])
