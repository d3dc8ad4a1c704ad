"""A pupil's two ways in, both derived from their secret: the card's code, and three pictures."""

import hmac
import secrets

from django.conf import settings
from django.utils.translation import gettext_lazy as _

# Nothing that a child could mistake for something else, and no vowel that could make a word.
ALPHABET = "34679CDFGHJKMNPRTWXY"
CARD_LENGTH = 12
CLASS_CODE_LENGTH = 8
SPARE_CODE_LENGTH = 6
PASSWORD_LENGTH = 3
PICTURES = {
    "cat": _("Cat"),
    "fish": _("Fish"),
    "sun": _("Sun"),
    "moon": _("Moon"),
    "star": _("Star"),
    "tree": _("Tree"),
    "house": _("House"),
    "car": _("Car"),
    "flower": _("Flower"),
    "heart": _("Heart"),
    "key": _("Key"),
    "rocket": _("Rocket"),
}


def new_class_code() -> str:
    return random_code(CLASS_CODE_LENGTH)


def random_code(length: int) -> str:
    return "".join(secrets.choice(ALPHABET) for _index in range(length))


def card_code(secret: str) -> str:
    number, letters = int(_keyed("card", secret), 16), []
    for _index in range(CARD_LENGTH):
        number, letter = divmod(number, len(ALPHABET))
        letters.append(ALPHABET[letter])
    return "".join(letters)


def card_digest(code: str) -> str:
    """What is stored to find a pupil by their card."""
    return _keyed("digest", code)


def picture_password(secret: str) -> list[str]:
    """Three different pictures, in order."""
    return sorted(PICTURES, key=lambda picture: _keyed(picture, secret))[:PASSWORD_LENGTH]


def _keyed(purpose: str, text: str) -> str:
    return hmac.new(settings.CARD_KEY.encode(), f"{purpose}:{text}".encode(), "sha256").hexdigest()
