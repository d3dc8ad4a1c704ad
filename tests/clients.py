from django.contrib.auth.models import AnonymousUser
from django.http import HttpRequest
from django.test import Client

from classrooms import visitors
from classrooms.models import CoverPass, Guardian, Pupil, User

_SIGN_IN = {
    User: visitors.sign_in_staff,
    Pupil: visitors.sign_in_pupil,
    Guardian: visitors.sign_in_guardian,
    CoverPass: visitors.sign_in_cover,
}


def client_of(person):
    """A test client that is signed in as a member of staff, a pupil, a guardian or a cover."""
    client, request = Client(), HttpRequest()
    request.session, request.user = client.session, AnonymousUser()
    _SIGN_IN[type(person)](request, person)
    request.session.save()
    client.cookies["sessionid"] = request.session.session_key
    return client
