import pytest

from tests.routes.world import built_world


@pytest.fixture(scope="module")
def _world(django_db_setup, django_db_blocker):
    with django_db_blocker.unblock(), built_world() as world:
        yield world


@pytest.fixture
def world(_world, db):
    """Built once for a module. Each test's changes to it are undone."""
    return _world
