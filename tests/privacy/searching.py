"""Read all that is stored, knowing nothing of the models: each table, and each file of mail."""

import email
import email.policy

from django.conf import settings
from django.contrib.sessions.models import Session
from django.db import connection

from tests.reports.helpers import pdf_words


def everything_stored():
    """Text by place: a table's name, that name and "PDF", "sessions" or "outbox"."""
    stored = {}
    for table, rows in all_rows().items():
        values = [value for row in rows for value in row]
        stored[table] = " ".join(str(value) for value in values if not isinstance(value, bytes))
        stored[f"{table} PDF"] = " ".join(pdf_words(v) for v in values if isinstance(v, bytes))
    stored["sessions"] = " ".join(str(each.get_decoded()) for each in Session.objects.all())
    stored["outbox"] = " ".join(map(_mail_words, settings.OUTBOX_DIR.glob("*")))
    return stored


def places_of(*texts):
    return {
        place
        for place, stored in everything_stored().items()
        if any(text.casefold() in stored.casefold() for text in texts)
    }


def all_rows():
    rows = {}
    with connection.cursor() as cursor:
        for table in connection.introspection.table_names():
            cursor.execute(f"SELECT * FROM {connection.ops.quote_name(table)} ORDER BY 1")
            rows[table] = cursor.fetchall()
    return rows


def _mail_words(path):
    message = email.message_from_bytes(path.read_bytes(), policy=email.policy.default)
    bodies = [part.get_content() for part in message.walk() if not part.is_multipart()]
    return " ".join([*message.values(), *bodies])
