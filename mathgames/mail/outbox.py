"""Where there is no mail server, each mail becomes a file that any mail program opens."""

import hashlib
from collections.abc import Sequence

from django.conf import settings
from django.core.mail import EmailMessage
from django.core.mail.backends.base import BaseEmailBackend
from django.utils import timezone

from mathgames.files import write_atomically


class OutboxBackend(BaseEmailBackend):
    def send_messages(self, email_messages: Sequence[EmailMessage]) -> int:
        settings.OUTBOX_DIR.mkdir(mode=0o700, exist_ok=True)  # someone may have tidied it away
        for email_message in email_messages:
            message = email_message.message()
            digest = hashlib.sha256(message["Message-ID"].encode()).hexdigest()[:12]
            name = f"{timezone.now():%Y%m%d-%H%M%S-%f}-{digest}.eml"  # sorts oldest first
            content = message.as_bytes(linesep="\r\n")  # type: ignore[call-arg]
            write_atomically(settings.OUTBOX_DIR / name, content)
        return len(email_messages)
