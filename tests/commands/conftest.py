import pytest

from tests.installation import Installation, own_database


@pytest.fixture
def installation(tmp_path):
    with own_database() as url:
        yield Installation(tmp_path, url)
