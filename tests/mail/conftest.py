import pytest

from classrooms.models import School
from mathgames.mail import actions


@pytest.fixture
def post(db):
    school = School.objects.create(name="Oak Primary")

    def post(**fields):
        usual = {"to": "parent@example.org", "subject": "This week", "text": "Well done."}
        return actions.post(school_id=school.pk, **usual | fields)

    return post
