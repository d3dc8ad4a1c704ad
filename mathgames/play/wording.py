"""Write phrases and amounts as a school's language and locale do."""

from dataclasses import dataclass
from decimal import Decimal

from babel import numbers
from django.utils.translation import gettext

from classrooms.models import School
from mathgames.maths.phrases import Amount, Phrase


@dataclass(frozen=True)
class Wording:
    locale: str
    currency: str

    @classmethod
    def of(cls, school: School) -> "Wording":
        return cls(school.locale, school.currency)

    @property
    def decimal_sign(self) -> str:
        return numbers.get_decimal_symbol(self.locale)

    def amount(self, value: int, decimals: bool = False) -> str:
        """Real money in hundredths, or else a plain number."""
        if not decimals:
            return str(value)
        return numbers.format_currency(Decimal(value) / 100, self.currency, locale=self.locale)

    def say(self, phrase: Phrase) -> str:
        return gettext(phrase.text) % {
            name: self.amount(value.cents, decimals=True) if isinstance(value, Amount) else value
            for name, value in phrase.values.items()
        }
