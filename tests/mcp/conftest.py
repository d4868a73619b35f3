import pytest

from tests.commands.conftest import installation
from tests.mcp.clients import Agent

__all__ = ["installation"]


@pytest.fixture
def agent(world):
    """It speaks for an owner of every predicate, as the local one does."""
    world.set_up(members=[{"email": world.owner, "owns": ["*"]}])
    return Agent(world.api(agent="assistant", sources=["mail", "talk"], speaks_for=world.owner))
