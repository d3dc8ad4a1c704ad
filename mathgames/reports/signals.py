"""Apart from mailing.py, since every process imports this as it starts."""

from django.db.models import F

from mathgames.mail.models import Mail
from mathgames.reports.models import Digest


def stop_digests_to_former_teachers(action: str, **_signal: object) -> None:
    """A digest that waits for the mail server must not reach one who has left the class."""
    if action in {"post_remove", "post_clear"}:
        waiting = Digest.objects.filter(mail__status=Mail.Status.WAITING)
        former = waiting.exclude(classroom__teachers=F("teacher"))
        Mail.objects.filter(digest__in=former).delete()
