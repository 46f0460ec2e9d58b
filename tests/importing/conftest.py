import pytest

from tests.importing.files import Importer
from tests.table import Table


@pytest.fixture
def gm(saves, tmp_path):
    """A GM with a new Future Imperfect campaign, whose books must verify whatever is imported."""
    importer = Importer(Table.new(saves / "new.campaign"), tmp_path)
    yield importer
    assert importer.campaign.problems() == []
