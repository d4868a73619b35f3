from datetime import timedelta

import pytest
from django.test.utils import setup_databases, teardown_databases
from django.utils import translation
from hypothesis import HealthCheck, Phase, settings

from tests.world import World

# Shrinking an example that writes to the database takes minutes.
settings.register_profile(
    "quick",
    derandomize=True,
    deadline=None,
    database=None,
    suppress_health_check=list(HealthCheck),
    phases=[Phase.explicit, Phase.generate],
)
settings.load_profile("quick")


@pytest.fixture(scope="session")
def _test_database(django_test_environment, django_db_blocker):
    with django_db_blocker.unblock():
        created = setup_databases(verbosity=0, interactive=False, serialized_aliases=[])
    yield
    with django_db_blocker.unblock():
        teardown_databases(created, verbosity=0)


@pytest.fixture
def database(_test_database, django_db_blocker):
    """Tests commit for real, and each makes its own base: the ledger refuses the truncation that would clean up."""
    with django_db_blocker.unblock():
        yield


@pytest.fixture(autouse=True)
def _english():
    """A request leaves its language active in the thread."""
    translation.deactivate()


@pytest.fixture
def no_grace(monkeypatch):
    """Lone claims reach Today at once."""
    monkeypatch.setattr("governance.attention.today.GRACE", timedelta(0))


@pytest.fixture
def world(database):
    return World()
