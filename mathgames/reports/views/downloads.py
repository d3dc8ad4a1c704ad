import re

from django.http import HttpResponse
from django.utils.http import content_disposition_header

_TYPES = {
    "csv": "text/csv; charset=utf-8",
    "pdf": "application/pdf",
    "xlsx": "application/vnd.openxmlformats-officedocument.spreadsheetml.sheet",
}


def download(content: bytes | memoryview, name: str, ending: str) -> HttpResponse:
    filename = re.sub(r"\W+", "-", name).strip("-")
    disposition = content_disposition_header(True, f"{filename}.{ending}")
    return HttpResponse(
        bytes(content), content_type=_TYPES[ending], headers={"Content-Disposition": disposition}
    )
