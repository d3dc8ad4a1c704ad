import pytest


@pytest.fixture
def cover(classroom):
    return classroom.cover_passes.create(days=[classroom.school.today().isoformat()])
