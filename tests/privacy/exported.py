import csv
import io
import zipfile

from django.urls import reverse

from tests.clients import client_of
from tests.reports.helpers import pdf_words


class Export:
    """The ZIP file of a pupil, a class or the school, as an administrator downloads it."""

    def __init__(self, head, kind, record=None):
        address = reverse(f"{kind}-data-export", args=[record.pk] if record else [])
        self.response = client_of(head).post(address)
        with zipfile.ZipFile(io.BytesIO(self.response.getvalue())) as archive:
            self.files = {name: archive.read(name) for name in archive.namelist()}
        self.text = " ".join(
            f"{name} {pdf_words(content) if name.endswith('.pdf') else content.decode()}"
            for name, content in self.files.items()
        )

    def rows(self, name):
        return list(csv.DictReader(io.StringIO(self.files[name].decode("utf-8-sig"), newline="")))
