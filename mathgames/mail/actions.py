from django.db import transaction

from mathgames.mail.models import Mail
from mathgames.mail.tasks import queue


def post(
    *,
    school_id: int,
    to: str,
    subject: str,
    text: str,
    html: str = "",
    headers: dict[str, str] | None = None,
) -> Mail:
    """Owe a mail. It is sent only if the caller's transaction commits."""
    mail = Mail.objects.create(
        school_id=school_id,
        to=to,
        subject=" ".join(subject.split()),  # a newline in a name must not start a header
        text=text,
        html=html,
        headers=headers or {},
    )
    transaction.on_commit(lambda: queue(mail.pk))
    return mail
