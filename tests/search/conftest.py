import pytest


@pytest.fixture(params=["waiting", "indexed"])
def ask(request, world):
    """Searches as the agent, or as `by`: once before the worker has run, and once after."""

    def ask(words, by=None, **query):
        if request.param == "indexed":
            world.work()
        return (by or world.agent).ok("GET", "/search", q=words, **query)

    return ask
