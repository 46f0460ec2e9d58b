import pytest

from tests.tui.gm import GM


@pytest.fixture
def sit(tmp_path, monkeypatch):
    """Sits a GM down at the app, with a campaign open or none."""
    monkeypatch.chdir(tmp_path)
    seated = []

    def seat(campaign=None, size=(80, 24)):
        seated.append(GM(getattr(campaign, "path", campaign), size))
        return seated[-1]

    yield seat
    for gm in seated:
        gm.leave()
