"""A class as a CSV file that can be imported again."""

import csv
import io

from classrooms.models import Classroom
from classrooms.names import by_name
from classrooms.rosters.reading.cells import guard

# Never translated: scripts and the import rely on them. The number keeps namesakes apart.
_HEADINGS = ["number", "first_name", "last_name", "class_name", "guardian_emails"]


def class_csv(classroom: Classroom) -> bytes:
    text = io.StringIO()
    writer = csv.writer(text, quoting=csv.QUOTE_NONNUMERIC)
    writer.writerow(_HEADINGS)
    pupils = classroom.pupils.prefetch_related("guardianships__guardian")
    for number, pupil in enumerate(by_name(pupils), start=1):
        emails = sorted(filter(None, (tie.guardian.email for tie in pupil.guardianships.all())))
        cells = [pupil.first_name, pupil.last_name, classroom.name, ", ".join(emails)]
        writer.writerow([number, *map(guard, cells)])
    return text.getvalue().encode("utf-8-sig")  # Excel needs the mark to see that it is UTF-8
