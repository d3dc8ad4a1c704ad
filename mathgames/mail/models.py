import uuid

from django.db import models
from django.utils import timezone
from django.utils.translation import gettext_lazy as _


class Mail(models.Model):
    class Status(models.TextChoices):
        WAITING = "waiting", _("Waiting")
        SENT = "sent", _("Sent")
        FAILED = "failed", _("Failed")

    school = models.ForeignKey("classrooms.School", models.CASCADE, related_name="mails")
    # Set on the mails that let a guardian in, so that their address goes when they do.
    guardian = models.ForeignKey(
        "classrooms.Guardian", models.CASCADE, null=True, blank=True, related_name="mails"
    )
    # Gives every try the same Message-ID, by which a mailbox can drop a repeat.
    token = models.UUIDField(default=uuid.uuid4, editable=False)
    to = models.TextField()
    subject = models.TextField()
    text = models.TextField()
    html = models.TextField(blank=True)
    headers = models.JSONField(default=dict)

    status = models.CharField(max_length=10, choices=Status, default=Status.WAITING)
    created_at = models.DateTimeField(default=timezone.now)
    # No worker may take the mail before this. It is both the lease and the back-off.
    due_at = models.DateTimeField(default=timezone.now)
    tries = models.PositiveSmallIntegerField(default=0)
    sent_at = models.DateTimeField(null=True, blank=True)
    was_saved_as_file = models.BooleanField(default=False)  # for want of a mail server
    reason = models.TextField(blank=True)  # why the last try failed

    class Meta:
        indexes = [models.Index(fields=["status", "due_at"], name="mail_due")]

    def __str__(self) -> str:
        return f"{self.subject} to {self.to}"
