import pytest

from wikiweave.sections.labels.store import LabelStore


@pytest.fixture
def store(own_workspace):
    return LabelStore(own_workspace)
