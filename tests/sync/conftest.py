import pytest

from tests.helpers.outbox import Outbox
from tests.helpers.scripted import Scripts


@pytest.fixture
def outbox(game):
    """Another phone, which has seen the new game and is then cut off."""
    return Outbox(game.on_another_phone())


@pytest.fixture
def scripts():
    running = Scripts()
    yield running
    running.close()
