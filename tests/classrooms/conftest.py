import pytest

from classrooms.models import User
from tests.clients import client_of


@pytest.fixture
def as_teacher(teacher):
    return client_of(teacher)


@pytest.fixture
def administrator(school):
    return User.objects.create(
        school=school, email="head@example.org", name="Dr Ames", role=User.Role.ADMINISTRATOR
    )


@pytest.fixture
def as_administrator(administrator):
    return client_of(administrator)
