"""Text for people, made where Django is not, and translated when a page shows it."""

from msgspec import Struct


def gettext_noop(text: str) -> str:
    """Mark text for `makemessages`."""
    return text


class Amount(Struct, frozen=True, tag=True):
    """Real money in hundredths, which a page writes in the school's currency and locale."""

    cents: int


class Phrase(Struct, frozen=True):
    """A sentence with `%(name)s` gaps, and the values that fill them."""

    text: str
    values: dict[str, int | str | Amount] = {}

    def __str__(self) -> str:
        return self.text % {
            name: f"{value.cents / 100:.2f}" if isinstance(value, Amount) else value
            for name, value in self.values.items()
        }
