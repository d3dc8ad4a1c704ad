"""What counts as time spent practising, for goals and for reports alike."""

from django.db.models import BigIntegerField, Q, Sum, Value
from django.db.models.functions import Least

from mathgames.maths.outcomes import TRIED

# A question left open for longer than this was not being worked on.
LONGEST_TRY_MILLISECONDS = 60_000


def practised_milliseconds() -> Sum:
    """An aggregate over attempts. Rushed answers and idle minutes add nothing."""
    capped = Least("milliseconds", Value(LONGEST_TRY_MILLISECONDS), output_field=BigIntegerField())
    return Sum(capped, filter=Q(outcome__in=TRIED), default=0)
