import pytest
from fastapi.testclient import TestClient

import wikiweave


@pytest.fixture
def connect(own_lakes):
    def client(address="127.0.0.1", **options):
        app = wikiweave.create_app(own_lakes, **options)
        return TestClient(app, "http://localhost", client=(address, 1))

    return client


@pytest.fixture
def client(connect):
    with connect() as running:
        yield running
