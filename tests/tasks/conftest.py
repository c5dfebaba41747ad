import pytest

from tests.tasks.samples import write_all
from wikiweave.tasks.data_folder import unpacked


@pytest.fixture(scope="session")
def samples(tmp_path_factory):
    return write_all(tmp_path_factory.mktemp("samples"))


@pytest.fixture(scope="session")
def real_file(data):
    """From a path as the oracles give it, whose first folder names its archive."""
    return lambda path: unpacked(data / "tasks" / f"{path.partition('/')[0]}.tar.xz") / path
