"""What people do at a browser, in a line each."""

import re

from django.conf import settings
from django.test import Client
from django.urls import reverse

from classrooms import cards
from mathgames.mail.models import Mail

PASSWORD = "hazel otter lantern"


def url(name, *rows):
    return reverse(name, args=[getattr(row, "pk", row) for row in rows])


def visitor(client):
    """Whom the server takes this browser for."""
    return client.get(url("sign-out")).wsgi_request.visitor


def type_code(code, client=None, **request):
    client = client or Client()
    client.last_page = client.post(url("pupil-code"), {"code": code}, **request)
    return client


def use_card(pupil):
    return type_code(cards.card_code(pupil.secret))


def tap_pictures(client, pupil, is_right=True):
    pictures = cards.picture_password(pupil.secret)
    tapped = pictures if is_right else reversed(pictures)
    return client.post(url("pupil-pictures", pupil), {"pictures": " ".join(tapped)})


def use_pictures(classroom, pupil):
    client = type_code(classroom.code)
    tap_pictures(client, pupil)
    return client


def use_password(email, password=PASSWORD, **request):
    client = Client()
    sent = {"email": email, "password": password}
    client.last_page = client.post(url("staff-sign-in"), sent, **request)
    return client


def path_in(text):
    """Of the link in a mail or on a page, which must begin with the configured address."""
    return re.search(re.escape(settings.BASE_URL) + r"(/[^\s<]+)", text)[1]


def mailed_path(to):
    return path_in(Mail.objects.filter(to=to).latest("pk").text)


def follow(path, **sent):
    client = Client()
    client.post(path, sent)
    return client
