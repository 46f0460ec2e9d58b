import pytest
from hypothesis import settings

from tests.table import Table

settings.register_profile("seeded", derandomize=True, deadline=None, database=None)
settings.load_profile("seeded")


@pytest.fixture(autouse=True)
def saves(tmp_path, monkeypatch):
    """Every test has its own saves folder, and none can reach a real one."""
    folder = tmp_path / "saves"
    monkeypatch.setenv("TRACKER_SAVES", str(folder))
    monkeypatch.delenv("TRACKER_CAMPAIGN", raising=False)
    return folder


@pytest.fixture
def campaign(saves):
    """Future Imperfect, with Sid and Mara."""
    return Table.new(saves / "coterie.campaign", heroes=["Sid", "Mara"])


@pytest.fixture
def chaos(saves):
    """The Chaos Fantasy System, with Ilsa and her 350 XP."""
    return Table.new(saves / "marches.campaign", "chaos", heroes=["Ilsa"])
