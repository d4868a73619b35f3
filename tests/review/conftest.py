import pytest

from tests.review.pages import Pages


@pytest.fixture
def pages(world):
    return Pages(world, world.editor_email)
